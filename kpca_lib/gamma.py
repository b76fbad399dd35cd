"""The rules for γ (chapter 11), the same for every estimator."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import pdist

from ._blocks import Table
from ._pairwise import dot_products, sums_of_powers


def gamma_by_rule(rule: str, table: Table, power: int) -> float:
    """1 over a typical Σ_a |x_a − x′_a|^power: the median, or the mean from the mean."""
    if rule not in ("scale", "median"):
        raise ValueError(f"gamma must be a number, 'scale', 'median' or None, not {rule!r}.")
    distances = np.zeros(0)
    if rule == "median":
        X = table.sample(2000, np.random.default_rng(0))
        if not sparse.issparse(X):
            distances = pdist(X, "cityblock" if power == 1 else "sqeuclidean")
        elif power == 1:
            distances = sums_of_powers(X, X, power)
        else:
            distances = (G := dot_products(X, X)).diagonal() + G.diagonal()[:, None] - 2 * G
    if distances.any():  # without repeated rows, which could make the median 0
        return 1 / float(np.median(distances[distances > 0]))
    return 1 / (_spread(table, power) or 1.0)  # without spread, any γ gives K_c = 0


def _spread(table: Table, power: int) -> float:
    n = table.X.shape[0] if table.weights is None else table.weights.sum()
    mean, mean_square = table.total(lambda X, w: np.array([w @ X, w @ (X * X)])) / n
    if power == 2:  # the table's origin lies among the points, so this does not cancel
        return float(np.maximum(mean_square - mean**2, 0).sum())
    center = sparse.csr_array(mean[None]) if sparse.issparse(table.origin) else mean[None]
    return float(table.total(lambda X, w: w @ sums_of_powers(X, center, power)[:, 0]) / n)
