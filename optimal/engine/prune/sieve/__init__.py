"""The sieve: the scans of all of a set's groups, hundreds at a time. Start at `sieve.py`."""
