"""What the notebooks need beside the library: checks of their claims, and of your exercises."""

from .checker import check
from .claims import claim
from .stops import needs, stop_if

__all__ = ["check", "claim", "needs", "stop_if"]
