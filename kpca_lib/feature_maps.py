"""Explicit feature maps: tables Φ whose rows have a kernel as their inner product."""

from math import comb, sqrt

import numpy as np
from scipy.special import gammaln, xlogy

from ._input import Array, Points, as_count, as_table, dense, require_number

__all__ = ["polynomial_features", "taylor_features"]


def polynomial_features(X: Points, degree: int = 2, gamma: float = 1, coef0: float = 1) -> Array:
    """Φ with ΦΦᵀ = (γ XXᵀ + c)^degree, where c = `coef0` (chapter 2).

    X is (n, d) and Φ is (n, C(d + degree, degree)), lowest degree first. With the defaults and
    d = 2 the columns are 1, √2 x₁, √2 x₂, x₁², √2 x₁x₂, x₂².
    """
    degree = as_count("degree", degree)
    require_number("gamma", gamma, positive=True)
    require_number("coef0", coef0)
    if coef0 < 0:
        raise ValueError(f"With coef0={coef0} below zero, the kernel has no real feature map.")
    points = _checked(X, degree)
    # The binomial theorem gives (γ x·x′)^m the weight C(degree, m) c^(degree − m).
    m = np.arange(degree + 1)
    log_choices = gammaln(degree + 1) - gammaln(m + 1) - gammaln(degree - m + 1)
    return _weighted_powers(sqrt(gamma) * points, (log_choices + xlogy(degree - m, coef0))[None])


def taylor_features(X: Points, gamma: float = 1.0, max_degree: int = 10) -> Array:
    """Φ with ΦΦᵀ → exp(−γ‖x − x′‖²) as `max_degree` grows (chapter 3).

    In one dimension, column m is exp(−γx²) √((2γ)^m / m!) x^m. X is (n, d) and Φ is
    (n, C(d + max_degree, d)), lowest degree first.
    """
    require_number("gamma", gamma, positive=True)
    max_degree = as_count("max_degree", max_degree, minimum=0)
    points = _checked(X, max_degree)
    # The series of exp gives (2γ x·x′)^m the weight 1/m!, and each side brings its envelope.
    weights = -gammaln(np.arange(max_degree + 1) + 1) - 2 * gamma * (points**2).sum(axis=1)[:, None]
    return _weighted_powers(sqrt(2 * gamma) * points, weights)


def _checked(X: Points, degree: int) -> Array:
    points = dense(as_table(X))
    n, d = points.shape
    if (count := comb(d + degree, d)) > 10**6 or n * count > 10**8:
        raise ValueError(
            f"Degree {degree} in {d} dimensions needs {min(count, 10**18):,} features or more for "
            f"each of {n:,} points. The limits are 10⁶ features and 10⁸ numbers. Use the kernel."
        )
    return points


def _weighted_powers(X: Array, log_weights: Array) -> Array:
    """Features of Σ_m w_m (x·x′)^m, from log w (n, degrees) or one such row for all points.

    Lengths and weights meet as logarithms, since either alone can overflow where the feature
    does not. The columns for (u·u′)^m of a unit vector u are Π u_a^(p_a) √(m!/Π p_a!).
    """
    length = np.linalg.norm(X, axis=1, keepdims=True)
    with np.errstate(over="ignore"):
        sizes = np.exp(log_weights / 2 + xlogy(np.arange(log_weights.shape[1]), length))
    if not np.isfinite(sizes).all():
        raise ValueError("The features overflow. Standardize the columns, or lower the degree.")
    unit, columns = X / np.where(length > 0, length, 1), np.ones((len(X), 1))
    last, power, blocks = np.zeros(1, dtype=int), np.zeros(1), [sizes[:, :1]]
    for m in range(1, sizes.shape[1]):
        # Each column is an earlier one times a coordinate, from its last one on.
        parent, axis = np.nonzero(last[:, None] <= np.arange(X.shape[1]))
        last, power = axis, np.where(axis == last[parent], power[parent] + 1, 1)
        columns = columns[:, parent] * unit[:, axis] * np.sqrt(m / power)
        blocks.append(sizes[:, [m]] * columns)
    return np.hstack(blocks)
