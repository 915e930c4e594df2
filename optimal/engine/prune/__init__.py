"""The techniques that save the search work, one to a file. None changes a result."""
