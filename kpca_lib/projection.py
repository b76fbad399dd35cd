"""A fitted model: the axes and the mean in feature space. Every solver ends in one of these."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import row_norms

from ._input import Array, Points, dense
from ._saving import record


@record("projection")
class Projection:
    """v_j = Σ_i α_ij φ(x_i) and φ̄ = Σ_i p_i φ(x_i), for training points or landmarks x_i."""

    kernel: Any  # None if precomputed; the points are then the columns that count
    points: Points
    coefficients: Array  # α (n, q)
    offset: Array  # b_j = φ̄·v_j (q,)
    mean_coefficients: Array  # p (n,), which is 1/n without weights
    mean_square: float  # ‖φ̄‖², the grand mean of K

    def scores_and_overlaps(self, X: Points) -> tuple[Array, Array]:
        """z_j(x) = (φ(x) − φ̄)·v_j = Σ_i α_ij k(x, x_i) − b_j (chapter 6), and φ(x)·φ̄."""
        K_new = self.kernel.matrix(X, self.points) if self.kernel else dense(X[:, self.points])
        return K_new @ self.coefficients - self.offset, K_new @ self.mean_coefficients

    def scores(self, X: Points) -> Array:
        return self.scores_and_overlaps(X)[0]

    def errors(self, X: Points) -> Array:
        """‖φ(x) − φ̄‖² − Σ_j z_j(x)², by Pythagoras (chapter 9)."""
        Z, overlaps = self.scores_and_overlaps(X)
        to_mean = self.kernel.squared_lengths(X) - 2 * overlaps + self.mean_square
        return np.maximum(to_mean - row_norms(Z, squared=True), 0)


@record("feature projection")
class FeatureProjection:
    """The same where the features f(x) can be written down, which is ordinary PCA (chapter 1)."""

    coefficients: Array  # the axes v_j, as columns
    mean: Array
    features: Any = None  # the function f, or None for f(x) = x

    def scores(self, X: Points) -> Array:
        return ((self.features or dense)(X) - self.mean) @ self.coefficients

    def errors(self, X: Points) -> Array:
        """From the residual itself, since a difference of two large squares would lose it."""
        F = (self.features or dense)(X) - self.mean
        return row_norms(F - F @ self.coefficients @ self.coefficients.T, squared=True)
