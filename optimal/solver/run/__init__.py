"""What bounds a run, and what outlives it: time, memory and checkpoints."""
