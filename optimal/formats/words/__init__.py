"""Word lists as people save them. One reader serves every command and front end.

`formats` chooses the function that turns a file into a `CellGrid` of cells. `layout` and `columns` find the words among
them, `weighting` reads the weights, `entries` checks the words, and `reader` takes these steps in turn.
"""
