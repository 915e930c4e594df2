"""Plumbing that knows nothing of Wordle: errors, limits, files, the state folder and the machine."""
