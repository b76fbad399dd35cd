"""Dot products and distances between all the rows of two tables, both dense or both sparse."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import manhattan_distances
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from ._input import Array, Points, dense


def dot_products(X: Points, Y: Points) -> Array:
    return safe_sparse_dot(X, Y.T, dense_output=True)


def rbf_exponent(X: Points, Y: Points, gamma: float) -> Array:
    """−γ‖x − y‖² = 2γ x·y − γ‖x‖² − γ‖y‖², with an error that is negligible beside 1."""
    b = gamma * row_norms(Y, squared=True)
    if b.max() > 1e3:  # expanding the square would cancel more than three digits
        return -gamma * sums_of_powers(X, Y, power=2)
    a = gamma * row_norms(X, squared=True)
    if sparse.issparse(X) or X.shape[1] > min(len(a), len(b)) / 2:
        exponent = 2 * gamma * dot_products(X, Y) - a[:, None] - b
    else:  # two more columns bring the norms into the product, which spares passes over it
        left = np.column_stack([2 * gamma * X, -a, np.ones(len(a))])
        exponent = left @ np.column_stack([Y, np.ones(len(b)), -b]).T
    exponent[exponent > 0] = 0
    return exponent


def sums_of_powers(X: Points, Y: Points, power: int) -> Array:
    """Σ_a |x_a − y_a|^power, for a power of 1 or 2, by subtracting."""
    if not sparse.issparse(X):
        return cdist(X, Y, "cityblock" if power == 1 else "sqeuclidean")
    if power == 1:
        X, Y = (sparse.csr_matrix((A.data, A.indices, A.indptr), A.shape) for A in (X, Y))  # int32
        return manhattan_distances(X, Y)
    return np.array([row_norms(Y - X[np.full(Y.shape[0], i)], True) for i in range(X.shape[0])])


def unit_rows(X: Points) -> Points:
    """x/‖x‖, at any scale. A row of zeros stays as it is."""
    largest = dense(abs(X).max(axis=1)).reshape(-1, 1)  # over this, no square can underflow
    X = X / np.where(largest > 0, largest, 1)
    X = X / np.maximum(row_norms(X), 1)[:, None]
    return X.tocsr() if sparse.issparse(X) else X
