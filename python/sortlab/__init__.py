"""Parallel sorts for NumPy, PyTorch, CuPy and JAX arrays. docs/python.md is the manual."""
from ._c import DeviceError, Error, InvalidError, OutOfMemoryError, UnsupportedError, library
from ._results import results
from ._sorting import argsort, lexsort, merge, sort, topk

__all__ = ["DeviceError", "Error", "InvalidError", "OutOfMemoryError", "UnsupportedError",
           "argsort", "lexsort", "merge", "results", "sort", "topk"]
__version__: str = library.sortlab_version().decode()
