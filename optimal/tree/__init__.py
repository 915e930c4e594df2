"""The public Tree, the shipped ones, and results as a notebook shows them."""
