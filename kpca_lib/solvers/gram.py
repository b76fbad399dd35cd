"""The Gram matrix K: computed only where a solver asks for it, or given by the user and checked."""

from typing import Any

import numpy as np

from .. import _input
from .._blocks import row_blocks
from .._input import PRECISION, Array, Points, count, dense, finite, from_origin, take

SMALL = 2000  # up to this many points, going on to rounding error costs little
_FROM_DISTANCES = "For distances D, the kernel is −D²/2: -D**2 / 2, or -D / 2 if already squared."


class Gram:
    def __init__(self, X: Points, weights: Array | None, origin: Points, kernel: Any) -> None:
        """Bookkeeping; step 1 is `block`. Without a kernel, X is the matrix itself."""
        weights = np.ones(count(X)) if weights is None else weights
        self.kept: Any = slice(None) if weights.all() else np.flatnonzero(weights)
        self.kernel, self.origin, self.weights = kernel, origin, weights[self.kept]
        self.X: Points = None  # a private copy
        self.whole: Any = None  # all of K, if it is at hand
        self.sample: Any = None  # K on up to 500 points, if the kernel may not be valid
        n = len(self.weights)
        self.tolerance = 1e-13 if n <= SMALL else 1e-6  # of each μ_j, relative to itself
        few = np.linspace(0, n - 1, min(n, 500)).round().astype(int)
        if kernel is None:
            stored = float(np.finfo(X.dtype).eps) if X.dtype.kind == "f" else 0
            self.precision = max(stored, PRECISION)
            require_gram(X, self.precision)
            self.whole = X if weights.all() else X[self.kept][:, self.kept]
            self.sample = self.block(few, few)
        else:
            X, self.precision = take(X, self.kept), kernel.precision
            self.X = kernel.private_copy(X) if origin is None else X.astype(float)
            if not kernel.is_valid:
                self.sample = finite(self.block, few, few)
                require_gram(self.sample, self.precision)
                self.whole = self.sample if len(few) == n else None
        if self.whole is None:
            blocks = (self.rows(slice(i, i + 4096)) for i in range(0, n, 4096))
            self.diagonal = np.concatenate([finite(kernel.squared_lengths, A) for A in blocks])
        else:
            self.diagonal = self.whole.diagonal().astype(float)
        # Up to `floor`, an eigenvalue is rounding error (chapter 12). That goes by K, not K_c.
        # Errors of computing can line up and grow like n. Those of storing in float16 cannot.
        typical = 0 if self.sample is None else abs(self.sample.mean())
        sizes = self.weights * np.maximum(abs(self.diagonal), typical)
        computing = min(self.precision, float(np.finfo(np.float32).eps)) * sizes.sum()
        self.floor = max(computing, self.precision * float(np.linalg.norm(sizes)))

    def rows(self, which: Any) -> Points:
        return from_origin(take(self.X, which), self.origin)

    def block(self, rows: Any, columns: Any) -> Array:
        """That part of K, as a new array."""
        if self.whole is None:
            left, is_same = self.rows(rows), np.array_equal(rows, columns)
            return self.kernel.matrix(left, left if is_same else self.rows(columns))
        i, j = (rows, columns) if isinstance(rows, slice) else (rows[:, None], columns[:, None])
        return (dense(self.whole[i, columns]) + dense(self.whole[j, rows]).T) / 2  # evens out noise


def as_matrix(K: Any, fitted_range: Any = None) -> Points:
    """The training matrix, or new rows for one whose lowest and highest entries are known."""
    if len(getattr(K, "shape", ())) == 1:
        raise ValueError(
            "A precomputed kernel is a matrix, but this is a vector. One new point is a matrix of "
            f"one row. If it comes from pdist, squareform unpacks it. {_FROM_DISTANCES}"
        )
    if not fitted_range and hasattr(K, "index") and hasattr(K, "columns"):
        _input.require_same_order(K.index, K.columns, "The rows and the columns of the matrix")
    K = _input.as_table(K, ensure_min_samples=1 if fitted_range else 2)
    if fitted_range and fitted_range[1] < -1e-5 * fitted_range[0] and K.max() > -1e-3 * K.min():
        raise ValueError(f"These look like distances, unlike the matrix at fit. {_FROM_DISTANCES}")
    return K


def require_gram(K: Points, precision: float) -> None:
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A precomputed kernel must be square, but it has shape {K.shape}.")
    lowest, highest = float(K.min()), float(K.max())
    slack = max(1e-5, precision) * max(highest, -lowest)  # it may have been computed in float32
    if any(np.abs(dense(K[r]) - dense(K[:, r]).T).max() > slack for r in row_blocks(*K.shape)):
        raise ValueError(
            "The kernel matrix is not symmetric, but k(x, y) must equal k(y, x). Is only one "
            "triangle filled in? Are rows and columns in different orders? Or is it a graph of "
            "neighbors, whose links run one way? Each needs another repair."
        )
    if lowest >= -slack and K.diagonal().max() < slack:
        raise ValueError(
            "The matrix is zero on the diagonal and positive elsewhere. If large values mean "
            "alike, as in a graph of neighbors, it lacks each point's similarity to itself. If "
            f"they mean far apart, it holds distances. {_FROM_DISTANCES}"
        )
