"""Centering in feature space, with kernel values alone (chapter 6)."""

import numpy as np

from ._input import Array, Points, require_same_order

__all__ = ["center_gram", "center_rows"]


def center_gram(K: Points) -> Array:
    """K_c = HKH for a Gram matrix K (n, n), in O(n²) operations (chapter 6)."""
    if hasattr(K, "index") and hasattr(K, "columns"):
        require_same_order(K.index, K.columns, "The rows and the columns of K")
    gram = np.asarray(K, dtype=float)
    if gram.ndim != 2 or gram.shape[0] != gram.shape[1]:
        raise ValueError(f"K has shape {gram.shape}, not (n, n). For new points use center_rows.")
    return center_rows(gram, gram.mean(axis=0))


def center_rows(
    K_new: Points, column_means: Points, copy: bool = True, weights: Array | None = None
) -> Array:
    """k_c(x, x_i) = k(x, x_i) − mean_l k(x, x_l) − mean_l K_li + mean K (chapter 6).

    K_new is (m, n): m points against the n training points. `column_means` is `K.mean(axis=0)`
    of the training Gram matrix, since every point is centered on the *training* mean.
    With `copy=False`, a float array K_new is overwritten, which saves time and memory.
    If the training points have `weights`, every mean is weighted, `column_means` included.
    """
    if hasattr(K_new, "columns") and hasattr(column_means, "keys"):
        require_same_order(K_new.columns, column_means.keys(), "The columns and their means")
    rows, means = np.array(K_new, float, copy=copy or None), np.asarray(column_means, float)
    if rows.ndim != 2 or means.shape != rows.shape[1:]:
        raise ValueError(f"K_new {rows.shape} must be (m, n), for {means.shape} column means.")
    rows -= np.average(rows, axis=1, weights=weights)[:, None]  # the row means
    rows += np.average(means, weights=weights) - means  # the grand mean, and the column means
    return rows
