"""`KernelPCA`: chapter 6 as a scikit-learn estimator. It inherits from transformer.py."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.utils.metaestimators import available_if

from . import _input, preimages
from ._blocks import Table
from ._input import Array, Points
from .own_kernel import as_points
from .solvers import linear
from .solvers.choose import solve_large
from .solvers.dense import DENSE_COPIES, Solution, solve_dense
from .solvers.gram import Gram, as_matrix
from .transformer import Kernel, Transformer, has_kernel_function
from .warning import review_fit


def _has_input_vectors(model: "KernelPCA") -> bool:
    X = getattr(model, "X_fit_", np.zeros((1, 1)))
    is_array = type(X) is np.ndarray and X.ndim == 2 and X.dtype == float
    return has_kernel_function(model) and (is_array or sparse.issparse(X))


@dataclass(eq=False, repr=False)
class KernelPCA(Transformer):
    """Find the directions in which data varies most, in the feature space of a kernel.

    >>> from sklearn.datasets import make_circles
    >>> X, ring = make_circles(200, factor=0.3, noise=0.05, random_state=0)
    >>> model = KernelPCA(n_components=2, kernel="rbf", gamma=8).fit(X)
    >>> model.transform(X[:5]).shape  # the scores of five points
    (5, 2)

    Parameters:
        n_components: A count, a fraction of variance to explain, or None for all nonzero ones.
        kernel: "linear", "poly", "rbf", "laplacian", "sigmoid", "cosine", "precomputed", a
            `kernels.Kernel`, or a function from two sets of points to their kernel matrix.
        gamma: A number; None for 1/d; "scale" for 1 over the sum of the column variances;
            "median" for 1 over the median squared distance. "laplacian" uses its own distance.
        degree: "poly" is (γ x·x′ + coef0)^degree.
        coef0: Also in "sigmoid", which is tanh(γ x·x′ + coef0).
        eigen_solver: "dense", "lanczos", "low_rank", or "auto" for the quickest (chapter 14).
        preimage: "fixed_point" or "distance" (RBF only), "gradient" or "learned" (chapter 9).
            "auto" is exact for the linear kernel, the fixed point for RBF kernels and their sums,
            the gradient method for polynomials and the learned map otherwise.
        ridge: The penalty of the learned map. Like `preimage`, it can be changed after `fit`.
        random_state: Seeds the Lanczos and low-rank solvers.
        max_memory_gb: `fit` refuses a problem that would need more than this.
        progress: Whether to show progress bars.

    Attributes:
        eigenvalues_: μ (q,) of K_c, largest first; zero beyond its rank.
        eigenvectors_: u (n, q) of K_c, as columns. The training scores are √μ·u, with weights too.
        X_fit_: The training points, less any of weight 0. None for a precomputed matrix.
        explained_variance_: μ/n, the variance along each axis.
        explained_variance_ratio_: μ over the trace of K_c.
        n_components_: q, the number of columns that `transform` returns.
        kernel_: The kernel object that was used, or None for a precomputed matrix.
        gamma_: The γ that was used, or None where there is none.
        eigen_solver_: The solver that was used; "linear" for the linear kernel with d < n.
        error_bound_: From the low-rank solver, how much higher an exact μ_j can be. Else None.
        n_features_in_: d, the number of columns at `fit`.
        feature_names_in_: Their names, if X was a DataFrame.
    """

    n_components: int | float | None = None
    _: KW_ONLY
    kernel: Any = "linear"
    degree: int = 3
    coef0: float = 1
    eigen_solver: str = "auto"
    preimage: str = "auto"
    ridge: float = 0.1
    _takes_any_points = True

    def fit(self, X: Points, y: Any = None, sample_weight: Any = None) -> Self:
        """Solve K_c u = μu for the training points X (n, d), or for a precomputed K (n, n).

        A point with a `sample_weight` of 3 counts as three copies, and one of 0 is left out.
        """
        # Read: check the points and the settings. `gram` computes parts of K when it is asked.
        table, kernel = self._read_training(X, sample_weight)
        self._way_back(kernel)  # a wrong name should fail now, not later
        gram = Gram(table.X, table.weights, table.origin, kernel)

        # Solve: the six steps are in solvers/dense.py, and chapter 14 has quicker ways.
        found = self._solve(gram)
        trace = float(gram.weights @ (gram.diagonal - found.column_means))  # of K_c
        review_fit(gram, _input.as_request(self.n_components), found, trace)

        # Keep: nothing is stored before this, so a fit that fails leaves the model as it was.
        self._keep_setting(X, table, kernel)
        self._keep_axes(found.projection, found.mu, trace, gram.weights.sum())
        self.X_fit_, self.eigenvectors_ = gram.X, found.U
        self.eigen_solver_, self.error_bound_ = found.solver, found.error_bound
        self._weights, self._column_means = gram.weights, found.column_means
        self._matrix_range = None if kernel else (float(table.X.min()), float(table.X.max()))
        return self

    def _solve(self, gram: Gram) -> Solution:
        n, solver = len(gram.weights), self.eigen_solver
        if solver not in (known := ("auto", "dense", "lanczos", "low_rank")):
            raise ValueError(f"Unknown eigen_solver {solver!r}. Choose from {known}.")
        q = _input.as_request(self.n_components, most=max(n, gram.weights.sum()))
        is_linear, budget = gram.kernel is not None and gram.kernel.is_linear, self.max_memory_gb
        if is_linear and gram.X.shape[1] < min(n, max(n / 4, 3900 * budget**0.5)):  # d × d fits
            return linear.solve_linear(gram, q, self)
        is_small = n <= (500 if solver == "auto" else 1)
        found = None if is_small or solver == "dense" else solve_large(gram, q, self)
        if found is None:  # the steps of chapter 6
            _input.require_room(f"Kernel PCA on {n:,} points", DENSE_COPIES * n**2, budget)
            found = solve_dense(gram, q)
        if is_linear and not sparse.issparse(gram.X):  # or the axes might dwarf the data
            found.projection = linear.explicit(found.projection)
        return found

    def fit_transform(self, X: Points, y: Any = None, sample_weight: Any = None) -> Array:
        """z_ij = √μ_j u_ij: fit, and return the training scores (n, q) (chapter 5)."""
        self.fit(X, y, sample_weight)
        if sample_weight is not None and len(self._weights) < len(sample_weight):
            return self.transform(X)  # a point of weight 0 has scores too
        return self.eigenvectors_ * np.sqrt(self.eigenvalues_)

    @available_if(_has_input_vectors)
    def inverse_transform(self, Z: Points) -> Array:
        """argmin_x ‖φ(x) − ψ(z)‖²: pre-images (m, d) of the scores Z (m, q) (chapter 9).

        A search starts from the training point that is nearest in scores.
        """
        names = self.get_feature_names_out()
        _input.require_same_order(getattr(Z, "columns", None), names, "The components")
        scores = _input.dense(_input.as_table(Z, "Z", ensure_min_features=0))
        if scores.shape[1] != len(names):
            raise ValueError(f"Z has {scores.shape[1]} columns, but the model has {len(names)}.")
        Z_train = self.eigenvectors_ * np.sqrt(self.eigenvalues_)
        return preimages.find_preimages(self, self._way_back(self._kernel), scores, Z_train)

    @available_if(_has_input_vectors)
    def denoise(self, X: Points) -> Array:
        """The pre-image of each row's projection, searched for from that row (chapter 9).

        Noise shrinks every value of a kernel that falls with distance, so that is undone first.
        """
        return preimages.denoised(self, self._read(X), self._way_back(self._kernel))

    @available_if(_has_input_vectors)
    def score(self, X: Points, y: Any = None, sample_weight: Any = None) -> float:
        """−mean (X − inverse_transform(transform(X)))², over all entries (chapter 9).

        Higher is better. Compare kernels by it only at a fixed number of components below d.
        """
        errors = (self.inverse_transform(self.transform(X)) - _input.dense(X)) ** 2
        w = None if sample_weight is None else _input.as_weights(sample_weight, X, len(errors))
        return -float(np.average(errors.mean(axis=1), weights=w))

    def _as_table(self, X: Any, is_new: bool) -> Table:
        kernel, min_rows = (self._kernel, 1) if is_new else (self.kernel, 2)
        is_function = self._origin is None if is_new else not isinstance(kernel, str | Kernel)
        if kernel in (None, "precomputed"):
            points = as_matrix(X, self._matrix_range if is_new else None)
        elif is_function:
            points = as_points(X, min_rows, to_floats=not is_new or _has_input_vectors(self))
        else:
            points = _input.as_table(X, ensure_min_samples=min_rows)
        return Table(points, progress=self.progress)

    def _way_back(self, kernel: Kernel | None) -> str:
        """The pre-image method, which may have been changed since `fit`."""
        _input.require_number("ridge", self.ridge, positive=True)
        known = ("auto", "fixed_point", "gradient", "distance", "learned")
        if self.preimage not in known:
            raise ValueError(f"Unknown preimage {self.preimage!r}. Choose from {known}.")
        if self.preimage in ("fixed_point", "distance"):
            preimages.gaussians_of(kernel, only_one=self.preimage == "distance")
        if kernel is None or (kernel.is_linear and self.preimage != "learned"):
            return "exact"
        return kernel.way_back if self.preimage == "auto" else self.preimage
