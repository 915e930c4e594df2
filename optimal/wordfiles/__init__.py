"""Word lists as people save them. One reader serves every command and front end.

`text` and `typed` turn any format into a `Sheet`, `layout` finds the header and the words among them,
`weighting` reads the weights, and `reader` checks the result and says what it skipped.
"""

from optimal.wordfiles.reader import WordList, parse_list, read_list

__all__ = ["WordList", "parse_list", "read_list"]
