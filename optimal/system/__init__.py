"""What the package takes from outside, and does not take on trust: the machine, its caches, and packed files."""
