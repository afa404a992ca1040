"""Learn what words connote in your own text: induce, compare and apply sentiment lexicons."""

import lazy_loader

__version__ = "0.2.0"

# The public names are listed in __init__.pyi. Each loads on first use, so that
# `socialsent --help` does not wait for pandas and numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
