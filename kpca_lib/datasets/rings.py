"""Concentric rings, the book's running example."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._input import Array, as_count


def make_rings(
    radii: Sequence[float] = (1, 3),
    n_per_ring: int = 100,
    *,
    noise: float = 0.1,
    even: bool = False,
    random_state: int | None = 0,
) -> tuple[Array, NDArray[np.int_]]:
    """Points (n, 2) on rings around the origin, and the index in `radii` of each point's ring.

    Angles are uniformly random, or equally spaced if `even`. `noise` is the standard deviation
    of a normal error in the radius.
    """
    n_per_ring = as_count("n_per_ring", n_per_ring)
    rng = np.random.default_rng(random_state)
    ring = np.repeat(np.arange(len(radii)), n_per_ring)
    radius = np.asarray(radii, dtype=float)[ring] + rng.normal(0, noise, len(ring))
    turns = np.arange(len(ring)) / n_per_ring if even else rng.random(len(ring))
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), ring
