"""Any file that a user saves, as rows of cells. Word lists and past answers are both read from these.

`reader` tells the format and fills a `Table`. What the cells mean is for its callers to say.
"""
