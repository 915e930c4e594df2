"""Word lists as people save them, from the cells that `base.tables` reads.

`layout` and `columns` find the words among the cells, `weighting` reads the weights, `entries` checks the words, and
`reader` takes these steps in turn. `games` puts a game together from such lists.
"""
