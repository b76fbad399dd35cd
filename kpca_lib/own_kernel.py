"""A user's own kernel. Points reach it as they were given, and rows of numbers as floats.

The solvers compute K a block at a time, and new points arrive later. So k(x, y) must depend on x
and y alone, and must not change after `fit`. Either fault would be silent, so each has a guard.
"""

from collections.abc import Mapping, Set
from contextlib import suppress
from copy import copy, deepcopy
from threading import RLock
from typing import Any

import numpy as np
from scipy import sparse

from ._input import PRECISION, Array, Points, count, take
from ._saving import record
from .kernels import FACTS, Kernel

_EXPECTED_FORM = (
    "A callable kernel takes two sets of points, rows of numbers as floats, and returns their "
    "matrix of shape (len(X), len(Y)); for example, lambda X, Y: (X @ Y.T + 1) ** 2."
)
_one_call_at_a_time = RLock()  # a user's function need not be safe on threads


@record("own kernel")
class OwnKernel(Kernel):
    function: Any  # or an instance of a subclass of Kernel
    precision: float = PRECISION
    witnesses: Points = None  # a few points,
    testimony: Any = None  # and their matrix at `fit`

    def __post_init__(self) -> None:
        if isinstance(self.function, Kernel):
            vars(self).update({name: getattr(self.function, name) for name in [*FACTS, "gradient"]})

    def __call__(self, X: Points, Y: Points = None) -> Array:
        function = self.function.matrix if isinstance(self.function, Kernel) else self.function
        Y, lent = X if Y is None else Y, X.copy()  # the function may work in place
        try:
            with _one_call_at_a_time:
                K: Any = function(lent, lent if Y is X else Y.copy())
                K = np.ma.array(K.toarray() if sparse.issparse(K) else K, copy=True)
            K = np.asarray((K if K.dtype.kind in "fc" else K.astype(float)).filled(np.nan))
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            raise ValueError(f"The kernel failed with {error!r}. {_EXPECTED_FORM}") from error
        if K.shape != (count(X), count(Y)):
            raise ValueError(f"The kernel returned shape {K.shape}. {_EXPECTED_FORM}")
        if not np.isfinite(K).all() or np.abs(K.imag).max() > 1e-5 * np.abs(K).max():
            raise ValueError("The kernel returned NaN, infinity or complex numbers.")
        return K.real

    def matrix(self, X: Points, Y: Points) -> Array:
        return self(X, Y).astype(float, copy=False)

    def require_unchanged(self) -> None:
        slack = max(100 * self.precision, 1e-9) * np.abs(self.testimony).max()
        if np.abs(self(self.witnesses) - self.testimony).max() > slack:
            raise ValueError("The kernel gives other values than it did at fit, so fit again.")

    def private_copy(self, points: Points) -> Points:
        """Objects are copied too, unless they refuse or the kernel knows them by identity."""
        few = slice(0, None, count(points) // 5 + 1)
        with suppress(Exception):  # open files, locks and lookups each fail in their own way
            copies = deepcopy(points)
            if np.allclose(self(take(points, few), take(copies, few)), self(take(points, few))):
                return copies
        return copy(points)


def tried_out(function: Any, sample: Points) -> OwnKernel:
    with suppress(Exception):  # an object that cannot be copied still has the second guard
        function = deepcopy(function)
    K = (kernel := OwnKernel(function))(sample)
    kernel.precision = max(float(np.finfo(K.dtype).eps), PRECISION)
    # A square root inside the kernel can raise a rounding error to its own root.
    slack, half = max(4 * np.sqrt(kernel.precision), 1e-5) * np.abs(K).max(), (len(K) + 1) // 2
    for i, j in [np.s_[:half, -half:], np.s_[:3, :2], np.s_[-2:, -2:]]:
        if np.abs(kernel(take(sample, i), take(sample, j)) - K[i, j]).max() > slack:
            raise ValueError(
                "The kernel's value for two points depends on the batch that they come in, or on "
                "chance. Work out any median or scale beforehand, from the training points."
            )
    # A value of middling size is the first to show a change, so such a pair joins the witnesses.
    middling = divmod(np.abs(np.abs(K) - np.abs(K).max() / 2).argmin(), len(K))
    kernel.witnesses = kernel.private_copy(take(sample, np.unique([0, len(K) - 1, *middling])))
    kernel.testimony = kernel(kernel.witnesses)
    return kernel


def as_points(X: Any, min_rows: int, to_floats: bool = True) -> Points:
    """Rows of numbers as floats, if that loses no digit. Anything else in a container to cut."""
    is_frame = hasattr(X, "columns") and hasattr(X, "iloc")
    if isinstance(X, str | bytes | Mapping | Set) and not sparse.issparse(X):
        raise ValueError(f"X is a {type(X).__name__}. Pass a list, with one item for each point.")
    if not (is_frame or sparse.issparse(X)):
        X = np.asanyarray(X) if len(getattr(X, "shape", ())) > 1 else list(X)
    if count(X) < min_rows:
        raise ValueError(f"X has {count(X)} points, but at least {min_rows} are needed.")
    if sparse.issparse(X):
        return X.tocsr().astype(float)
    with suppress(ValueError, TypeError):  # rows of unlike lengths
        values = np.asarray(X)
        kinds = {dtype.kind for dtype in X.dtypes} if is_frame else {values.dtype.kind}
        is_table = values.ndim == 2 and kinds <= set("biuf") and not np.ma.is_masked(X)
        if to_floats and is_table and (values.dtype.kind not in "iu" or abs(values).max() < 2**53):
            return values.astype(float, copy=False)
    return X
