"""Kernels: small objects that turn two sets of points into their matrix of k(x, y).

`kernel(X, Y)` has shape (len(X), len(Y)), and `kernel(X)` is the Gram matrix. Kernels combine
with `+` and `*`, with each other and with nonnegative numbers (chapter 4). To add a named kernel,
write a dataclass like `Laplacian` but without `is_built_in`, as the manual shows.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Real
from operator import add, mul
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from . import _input, _pairwise
from ._input import PRECISION, Array, Points

__all__ = ["RBF", "Cosine", "Kernel", "Laplacian", "Linear", "Polynomial", "Sigmoid"]


class Facts:
    """What may be known about a kernel's formula. Each fact buys speed or a better method."""

    is_valid = False  # every Gram matrix is positive semidefinite
    ignores_shift = False  # moving all points by one vector leaves K_c as it is
    is_linear = False  # φ(x) = x
    is_built_in = False  # `matrix` takes sparse rows too, and needs no trial before use
    distance_power = 2  # the rules for γ measure Σ_a |x_a − y_a|^power
    way_back = "learned"  # the pre-image method that "auto" takes (chapter 9)
    far_value: float | None = None  # if k falls with distance, the value that it falls to
    gaussians: Any = None  # pairs (c, γ), if k = Σ c·exp(−γ‖x − y‖²)


NAMED: dict[str, Any] = {}  # every class that declares a name
FACTS = [name for name in vars(Facts) if not name.startswith("_")]


class Kernel(Facts, ABC):
    """k(x, y) = φ(x)·φ(y) for some feature map φ (chapter 4). A subclass defines `matrix`."""

    precision = PRECISION

    @abstractmethod
    def matrix(self, X: Array, Y: Array) -> Array:
        """k(x, y) for float arrays X (m, d) and Y (n, d), as an (m, n) array."""

    def __call__(self, X: Points, Y: Points = None) -> Array:
        """`matrix`, with its input and its result checked."""
        left, right = (getattr(points, "columns", None) for points in (X, Y))
        _input.require_same_order(left, right, "The columns of X and Y")
        is_sparse = sparse.issparse(X) or sparse.issparse(Y)
        A = self._floats(X, "X", is_sparse)
        B = A if Y is None else self._floats(Y, "Y", is_sparse)
        if A.shape[1] != B.shape[1]:
            raise ValueError(f"X has {A.shape[1]} columns and Y has {B.shape[1]}. They must agree.")
        return _input.finite(self.matrix, A, B)

    def diagonal(self, X: Points) -> Array:
        """k(x, x) for each row of X, without forming the whole Gram matrix."""
        return _input.finite(self.squared_lengths, self._floats(X, "X", sparse.issparse(X)))

    def squared_lengths(self, X: Points) -> Array:  # ‖φ(x)‖²: `diagonal`, without its checks
        blocks = (_input.take(X, slice(i, i + 32)) for i in range(0, _input.count(X), 32))
        return np.concatenate([self.matrix(A, A).diagonal().copy() for A in blocks])

    def gradient(self, x: Array, Y: Array) -> Array:
        """∂k(x, y)/∂x for one point x (d,) and each row y of Y, as (n, d) (chapter 9)."""
        spread = np.ptp(Y, axis=0)  # central differences, unless a subclass knows the formula
        steps = np.diag(1e-6 * np.where(spread > 0, spread, 1.0))
        ahead, behind = x + steps, x - steps
        return (self.matrix(ahead, Y) - self.matrix(behind, Y)).T / np.diag(ahead - behind)

    def __add__(self, other: Kernel | float) -> Kernel:
        return _Combination(self, add, other)

    def __mul__(self, other: Kernel | float) -> Kernel:
        return _Combination(self, mul, other)

    __radd__, __rmul__ = __add__, __mul__

    def __init_subclass__(cls, name: str = "") -> None:
        NAMED.update({name: cls} if name else {})
        # What was known about an older formula does not hold for a new `matrix`.
        order = [vars(ancestor) for ancestor in cls.__mro__]
        newer = order[: next(i for i, names in enumerate(order) if "matrix" in names) + 1]
        for fact in [*FACTS, "squared_lengths", "gradient"]:
            if not any(fact in names for names in newer):
                setattr(cls, fact, getattr(Kernel, fact))

    def __post_init__(self) -> None:
        for name, value in vars(self).items() if type(self) in NAMED.values() else []:
            if name == "degree":
                object.__setattr__(self, name, _input.as_count(name, value))
            elif name in ("gamma", "coef0"):
                _input.require_number(name, value, positive=name == "gamma")

    def _floats(self, X: Any, name: str, is_sparse: bool) -> Points:
        table = _input.as_table(X, name)
        if is_sparse and self.is_built_in:
            return _input.from_origin(table, sparse.csr_array((1, table.shape[1])))
        return _input.dense(table)


@dataclass(frozen=True)
class Linear(Kernel, name="linear"):
    """k(x, y) = x·y, which makes kernel PCA plain PCA (chapter 5)."""

    is_valid = ignores_shift = is_linear = is_built_in = True
    way_back = "gradient"  # for its sums and products; its own way back is exact

    def matrix(self, X: Array, Y: Array) -> Array:
        return _pairwise.dot_products(X, Y)

    def squared_lengths(self, X: Points) -> Array:
        return row_norms(X, squared=True)

    def gradient(self, x: Array, Y: Array) -> Array:
        return Y


@dataclass(frozen=True)
class Polynomial(Kernel, name="poly"):
    """k(x, y) = (γ x·y + c)^degree, with c = `coef0` (chapter 2)."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0
    is_built_in, way_back = True, "gradient"
    is_valid = property(lambda self: self.coef0 >= 0)
    ignores_shift = property(lambda self: self.degree == 1)

    def matrix(self, X: Array, Y: Array) -> Array:
        return (self.gamma * _pairwise.dot_products(X, Y) + self.coef0) ** self.degree

    def gradient(self, x: Array, Y: Array) -> Array:
        base = self.gamma * (Y @ x) + self.coef0
        return self.degree * self.gamma * base[:, None] ** (self.degree - 1) * Y


@dataclass(frozen=True)
class RBF(Kernel, name="rbf"):
    """k(x, y) = exp(−γ‖x − y‖²), the Gaussian kernel of width σ = 1/√(2γ) (chapter 3)."""

    gamma: float = 1.0
    is_valid = ignores_shift = is_built_in = True
    way_back, far_value = "fixed_point", 0
    gaussians = property(lambda self: [(1, self.gamma)])

    def matrix(self, X: Array, Y: Array) -> Array:
        exponent = _pairwise.rbf_exponent(X, Y, self.gamma)
        return np.exp(exponent, out=exponent)

    def squared_lengths(self, X: Points) -> Array:
        return np.ones(X.shape[0])

    def gradient(self, x: Array, Y: Array) -> Array:
        toward = Y - x
        return 2 * self.gamma * np.exp(-self.gamma * (toward**2).sum(axis=1))[:, None] * toward


@dataclass(frozen=True)
class Laplacian(Kernel, name="laplacian"):
    """k(x, y) = exp(−γ Σ|x_a − y_a|), on the city-block distance (chapter 4)."""

    gamma: float = 1.0
    is_valid = ignores_shift = is_built_in = True
    distance_power, far_value = 1, 0

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.exp(-self.gamma * _pairwise.sums_of_powers(X, Y, power=1))

    def squared_lengths(self, X: Points) -> Array:
        return np.ones(X.shape[0])


@dataclass(frozen=True)
class Sigmoid(Kernel, name="sigmoid"):
    """k(x, y) = tanh(γ x·y + c), which is not positive semidefinite in general (chapter 4)."""

    gamma: float = 1.0
    coef0: float = 1.0
    is_built_in = True

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.tanh(self.gamma * _pairwise.dot_products(X, Y) + self.coef0)


@dataclass(frozen=True)
class Cosine(Kernel, name="cosine"):
    """k(x, y) = x·y / (‖x‖‖y‖), and 0 if either point is the origin (chapter 4)."""

    is_valid = is_built_in = True

    def matrix(self, X: Array, Y: Array) -> Array:
        return _pairwise.dot_products(_pairwise.unit_rows(X), _pairwise.unit_rows(Y))

    def squared_lengths(self, X: Points) -> Array:
        return row_norms(_pairwise.unit_rows(X)).round()


@dataclass(unsafe_hash=True, repr=False)
class _Combination(Kernel):
    """The sum or product of a kernel and a kernel or number, and what is still known about it."""

    first: Kernel
    combine: Any
    second: Any

    def __post_init__(self) -> None:
        a, b, is_number = self.first, self.second, not isinstance(self.second, Kernel)
        if is_number:
            if not (isinstance(b, Real) and 0 <= float(b) < np.inf):
                raise ValueError(f"A kernel combines with a kernel or a number ≥ 0, not {b!r}.")
            b = Facts()  # a constant is a Gaussian with γ = 0
            b.is_valid = b.is_built_in = b.ignores_shift = True
            b.way_back, b.far_value, b.gaussians = a.way_back, self.second, [(self.second, 0)]
        self.is_valid = a.is_valid and b.is_valid
        self.is_built_in = a.is_built_in and b.is_built_in
        self.way_back = a.way_back if a.way_back == b.way_back else "learned"
        if a.far_value is not None and b.far_value is not None:
            self.far_value = self.combine(a.far_value, b.far_value)
        # Not every product is safe: (x·y)² feels a shift, although x·y does not.
        is_safe = self.combine is add or is_number or self.far_value is not None
        self.ignores_shift = is_safe and a.ignores_shift and b.ignores_shift
        if a.gaussians and b.gaussians:
            products = [(c * d, g + h) for c, g in a.gaussians for d, h in b.gaussians]
            self.gaussians = a.gaussians + b.gaussians if self.combine is add else products

    def matrix(self, X: Array, Y: Array) -> Array:
        second = self.second.matrix(X, Y) if isinstance(self.second, Kernel) else self.second
        return self.combine(self.first.matrix(X, Y), second)

    def __reduce__(self) -> Any:  # pickled as the sum or product that made it
        return self.combine, (self.first, self.second)

    def __repr__(self) -> str:
        return ("({} + {})" if self.combine is add else "{} * {}").format(self.first, self.second)
