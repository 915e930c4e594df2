"""What kernels work on: the words, the pattern table, positions and the memo."""
