"""`errdex import`: makes a catalog from hand-written code."""

from errdex.adopt.module import Adoption, adopt

__all__ = ["Adoption", "adopt"]
