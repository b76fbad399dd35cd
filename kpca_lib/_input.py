"""The door: what a user passes is checked here, once, and trusted afterward."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import assert_all_finite, check_array

Array: TypeAlias = NDArray[np.float64]
Points: TypeAlias = Any  # a dense or sparse table or, for a user's own kernel, any sequence
Request: TypeAlias = int | float | None  # a count of components, a fraction of variance, or all
PRECISION = 10 * float(np.finfo(float).eps)  # the relative error of a kernel value in float64
USE_LESS = "fit on a random subset, or use NystromKernelPCA"


class _NotNumbersError(ValueError, TypeError):
    """A ValueError like all bad input, and the TypeError that scikit-learn's checks ask for."""


def as_table(X: Any, name: str = "X", first_row: int = 0, **limits: int) -> Points:
    """X as an array or CSR matrix of finite numbers, one point a row. It may share X's memory."""
    labels = list(X.columns) if hasattr(X, "columns") else None
    if labels and hasattr(X, "iloc"):
        if len({isinstance(label, str) for label in labels}) > 1:
            raise ValueError(f"{name}'s column names are of mixed types. Make all of them text.")
        for label, column in X.loc[:, [dtype.kind in "OmM" for dtype in X.dtypes]].items():
            _require_numbers(column, f"Column {label!r}")
    elif not sparse.issparse(X):
        X = X.astype(float).filled(np.nan) if np.ma.is_masked(X) else np.asarray(X)
        if X.dtype.kind in "OmM":
            _require_numbers(X, name)
    types = [np.dtype(code) for code in "dfe?bBhHiIlL"]  # they become floats a block at a time
    table = check_array(X, "csr", dtype=types, ensure_all_finite=False, input_name=name, **limits)
    try:
        assert_all_finite(table)
    except ValueError:
        rows, columns = ((table != table) + (abs(table) == np.inf)).nonzero()
        row = np.bincount(rows).argmax()  # one bad point spoils every row of a kernel matrix
        column = int(columns[rows == row][0])
        fault = "a missing value (NaN)" if np.isnan(table[row, column]) else "infinity"
        place = f"row {first_row + row}, column {column if labels is None else labels[column]!r}"
        raise ValueError(f"{name} has {fault} in {place}. Mend it, or drop that point.") from None
    return table


def _require_numbers(values: Any, what: str) -> None:
    try:
        if values.dtype.kind in "mM":  # NumPy would count them in some unit
            raise TypeError("Turn dates into numbers, such as seconds.")
        values.astype(float)
    except (TypeError, ValueError) as error:
        raise _NotNumbersError(f"{what} holds text, dates or pd.NA, not numbers. {error}") from None


def as_weights(sample_weight: Any, X: Any, n: int) -> Array:
    if hasattr(sample_weight, "iloc") and hasattr(X, "iloc"):
        require_same_order(sample_weight.index, X.index, "The rows of sample_weight and of X")
    weights: Array = np.ma.filled(np.ma.asarray(sample_weight, dtype=float), np.nan)
    if weights.shape != (n,) or not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise ValueError(f"sample_weight must be {n} finite numbers ≥ 0, and not all zero.")
    return np.where(weights > 1e-16 * weights.max(), weights, 0)  # less would vanish in any sum


def require_same_order(labels: Any, expected: Any, what: str) -> None:
    """Refuse a label that has moved. None stands for no labels, and 0, 1, 2… may do so too."""
    if labels is None or expected is None:
        return
    ours, theirs = list(map(str, labels)), list(map(str, expected))
    counting = any(side == list(map(str, range(len(side)))) for side in (ours, theirs))
    shared = set(ours) & set(theirs) if not counting or set(ours) == set(theirs) else set()
    for one, other in zip(ours, theirs, strict=False):
        if one != other and (one in shared or other in shared):
            raise ValueError(f"{what} need the same order, but {one!r} replaces {other!r}.")


def as_request(q: Any, most: float = np.inf) -> Request:
    if isinstance(q, Integral) and not isinstance(q, bool) and int(q) > 0:
        return int(min(int(q), most))
    if q is None or (isinstance(q, Real) and 0 < float(q) < 1):
        return None if q is None else float(q)
    raise ValueError(f"n_components must be a count, a fraction below 1, or None, not {q!r}.")


def require_number(name: str, value: Any, positive: bool = False) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and (0 if positive else -np.inf) < value < np.inf):
        kind = "positive" if positive else "finite"
        raise ValueError(f"{name} must be a {kind} number, not {value!r}.")


def as_count(name: str, value: Any, minimum: int = 1) -> int:
    """A whole number, which a grid made by NumPy may hold as 2.0."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 or value < minimum:
        raise ValueError(f"{name} must be an integer of at least {minimum}, not {value!r}.")
    return int(float(value))


def require_room(what: str, numbers: float, max_memory_gb: float, advice: str = USE_LESS) -> None:
    """Refuse `what`, which would hold so many float64 numbers at once, if they do not fit."""
    if (needed := 8 * numbers / 1e9) > max_memory_gb:
        size = f"{needed:,.1f}" if needed >= 1 else f"{needed:.2g}"
        raise ValueError(
            f"{what} needs about {size} GB of memory, and max_memory_gb is "
            f"{max_memory_gb:g}. Raise it, {advice}."
        )


def finite(formula: Callable[..., Array], *points: Points) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        values = formula(*points)
    if not np.isfinite(values).all():
        raise ValueError("The kernel overflows on these points. Standardize, or lower the degree.")
    return values


def origin_among(X: Points, sample: Points, may_be_sparse: bool) -> Points:
    """A row to measure from, so that an offset drowns no digits. That is not centering K."""
    used = np.unique(sample.indices) if sparse.issparse(X) else slice(None)
    origin = np.zeros((1, X.shape[1]))
    origin[0, used] = np.sort(dense(sample[:, used]), axis=0)[count(sample) // 2]
    is_sparse = may_be_sparse and sparse.issparse(X) and X.nnz < 0.1 * count(X) * X.shape[1]
    return sparse.csr_array(origin) if is_sparse else origin


def from_origin(points: Points, origin: Points) -> Points:
    """A new table of floats, sparse if the origin is. Without an origin, the points as they are."""
    if sparse.issparse(origin):
        return sparse.csr_array(points, dtype=float) - origin[np.zeros(count(points), dtype=int)]
    return points if origin is None else dense(points) - origin


def take(points: Points, which: Any) -> Points:
    """Some rows of a table, or some items of a list."""
    if isinstance(points, list) and not isinstance(which, slice):
        return [points[i] for i in which]
    return points.iloc[which] if hasattr(points, "iloc") else points[which]


def count(points: Points) -> int:
    return points.shape[0] if hasattr(points, "shape") else len(points)


def dense(block: Any) -> Array:
    return np.asarray(block.toarray() if sparse.issparse(block) else block, dtype=float)
