"""Several boards at once, as in Dordle, Quordle and Octordle. Start at `search.py`; docs/boards.md has the rules."""
