"""Kernels: Python that Numba compiles once, to plain machine code that later runs load without it.

`kernels.py` has the decorators, `compiler.py` makes the code, and `cache.py` keeps and loads it.
"""
