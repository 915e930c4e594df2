"""Limits on input, set well above real use. docs/limits.md lists them for users."""

MIN_LENGTH = 2
MAX_LENGTH = 12
MAX_TILE_GROUPS = 500
MAX_DEPTH = 30
MAX_WORDS = 1_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 1_000
MAX_FILE_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_WEIGHT = 1e100
# A total is at most MAX_DEPTH * MAX_UNITS, which both an int64 and a float64 hold exactly.
MAX_UNITS = 10**14
MAX_PASTE = 100_000
