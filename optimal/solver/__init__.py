"""Searches: what to ask, on which threads, for how long. `analysis.py` is the way in."""
