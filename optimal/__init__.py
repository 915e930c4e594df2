"""An exact Wordle solver whose claims anyone can check.

>>> from optimal import Game, solve
>>> solve(Game.named("original"), opener="salet").total
7920
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
