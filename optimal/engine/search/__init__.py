"""The branch and bound search. Start at `search.py`."""
