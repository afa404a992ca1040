"""The default method: an axis through the vectors, corrected by signals that tell opposites apart.

`geometry` learns the vectors and word graphs once for a space, and `signals` scores the words for
each set of seeds. docs/methods.md gives the reasons.
"""

from socialsent_lib.methods.blend.geometry import geometry_of
from socialsent_lib.methods.blend.signals import fit

__all__ = ["fit", "geometry_of"]
