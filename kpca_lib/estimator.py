"""`KernelPCA`: the six steps of chapter 6, as a scikit-learn estimator. Start at `fit`."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ._support.base import Base
from ._support.checks import advice_if_memory_runs_out, as_request
from ._support.gram import Gram
from ._support.points import as_table
from ._support.setup import KernelChoice
from ._support.table import Table
from ._support.troubles import review_fit
from ._support.types import Array, Points
from .centering import center_rows
from .preimages import WayBack, choose_method, rescaled_scores
from .solvers import solve_fast
from .solvers.problem import Report
from .spectrum import column_signs, eigh, inverse_root, keep_largest

__all__ = ["KernelPCA"]


def _has_kernel_function(model: "KernelPCA") -> bool:
    return getattr(model, "kernel_", model.kernel) not in (None, "precomputed")


def _has_input_vectors(model: "KernelPCA") -> bool:
    is_fitted = hasattr(model, "_setup")
    return _has_kernel_function(model) and (not is_fitted or model._setup.reader.has_vectors)


class KernelPCA(Base):
    """Find the directions in which data varies most, in the feature space of a kernel.

    >>> from sklearn.datasets import make_circles
    >>> X, ring = make_circles(200, factor=0.3, noise=0.05, random_state=0)
    >>> model = KernelPCA(n_components=2, kernel="rbf", gamma=8).fit(X)
    >>> model.transform(X[:5]).shape  # the scores of five points
    (5, 2)

    Parameters
    ----------
    n_components
        A count, a fraction of variance to explain, or None for all nonzero components.
    kernel
        "linear", "poly", "rbf", "laplacian", "sigmoid", "cosine", "precomputed", a
        `kernels.Kernel`, or a function from two sets of points to their kernel matrix.
    gamma
        A number; None for 1/d; "scale" for 1 over the sum of the column variances; "median" for
        1 over the median squared distance. For "laplacian" both rules use its own distance.
    degree, coef0
        "poly" is (γ x·x′ + coef0)^degree, and "sigmoid" is tanh(γ x·x′ + coef0).
    eigen_solver
        "dense", "lanczos", "low_rank", or "auto" for the quickest (chapter 14).
    preimage
        "fixed_point" or "distance" (RBF only), "gradient" or "learned" (chapter 9). "auto" is
        exact for the linear kernel, the fixed point for RBF, the gradient method for polynomials
        and the learned map otherwise. It can be changed without fitting again.
    ridge
        The penalty of the learned map. It can be changed without fitting again.
    random_state
        Seeds the Lanczos and low-rank solvers.
    max_memory_gb
        `fit` refuses a problem that would need more than this.
    progress
        Whether to show progress bars.

    Attributes
    ----------
    eigenvalues_
        μ (q,) of K_c, largest first; zero beyond its rank.
    eigenvectors_
        u (n, q) of K_c, as columns.
    explained_variance_
        μ/n, the variance along each axis.
    explained_variance_ratio_
        μ over the trace of K_c.
    n_components_
        q, the number of columns that `transform` returns.
    kernel_
        The kernel object that was used, or None for a precomputed matrix.
    gamma_
        The γ that was used, or None where there is none.
    eigen_solver_
        The solver that was used; "linear" for the linear kernel with d < n.
    error_bound_
        From the low-rank solver, a certificate: the exact μ_j lies between `eigenvalues_[j]` and
        that plus this bound. None from the others.
    n_features_in_
        d, the number of columns at `fit`.
    feature_names_in_
        Their names, if X was a DataFrame.
    """

    def __init__(
        self,
        n_components: int | float | None = None,
        *,
        kernel: KernelChoice = "linear",
        gamma: float | str | None = None,
        degree: int = 3,
        coef0: float = 1,
        eigen_solver: str = "auto",
        preimage: str = "auto",
        ridge: float = 0.1,
        random_state: int | None = 0,
        max_memory_gb: float = 8,
        progress: bool = False,
    ) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.eigen_solver = eigen_solver
        self.preimage = preimage
        self.ridge = ridge
        self.random_state = random_state
        self.max_memory_gb = max_memory_gb
        self.progress = progress

    @advice_if_memory_runs_out()
    def fit(self, X: Points, y: Any = None) -> Self:
        """Solve K_c u = μu for the training points X (n, d), or for a precomputed K (n, n)."""
        gram, q = self._read_training_set(X)  # checked points, and a way to compute their K

        if found := solve_fast(gram, q, self.eigen_solver, self.random_state, self.progress):
            mu, U, column_means, report = found  # chapter 14's detour, mainly for large problems
        else:
            K = gram.whole()  # 1. compare all pairs
            column_means = K.mean(axis=0)
            Kc = center_rows(K, column_means, copy=False)  # 2. center, by all four terms
            mu, U = eigh(Kc)  # 3. solve
            report = Report("dense", lowest=mu[0])
            trace, rounding = gram.trace(column_means), gram.floor(column_means)
            mu, U = keep_largest(mu, U, q, trace, rounding)  # 4. keep the largest
        signs = column_signs(U, report.tolerance)
        U *= signs  # 5. fix the signs
        alpha = U * inverse_root(mu)  # 6. make the axes unit vectors

        # The rest is bookkeeping. Warnings come first, so a failed fit leaves the model as it was.
        troubles = review_fit(gram, as_request(self.n_components), mu, column_means, report.lowest)
        kept = gram.for_keeping()
        self._store(gram.setup, mu, gram.trace(column_means), gram.n, troubles)
        self._check_columns(X, gram.table, reset=True)
        self.eigenvectors_, self._alpha, self._column_means = U, alpha, column_means
        self.eigen_solver_, self.error_bound_ = report.solver, report.error_bound
        self._gram, self._shortcut = kept, report.shortcut and report.shortcut.with_signs(signs)
        return self

    def transform(self, X: Points) -> Array:
        """z_j(x) = Σ_i α_ij k_c(x, x_i): scores (m, q) of the points X (m, d) (chapter 6).

        With a precomputed kernel, X is the (m, n) matrix of new against training points.
        """

        def scores(K_new: Array) -> Array:  # K_new = kernel(X, training points), by blocks
            return center_rows(K_new, self._column_means, copy=False) @ self._alpha

        # A fast solver may have left a shortcut to the same scores, which spares K_new.
        new, q = self._read(X), self.n_components_
        return self._gram.map_kernel_rows(new, scores, q, self._shortcut, self.progress)

    def fit_transform(self, X: Points, y: Any = None) -> Array:
        """z_ij = √μ_j u_ij: fit, and return the training scores (n, q) (chapter 5)."""
        return self.fit(X)._training_scores()

    @available_if(_has_input_vectors)
    def inverse_transform(self, Z: ArrayLike) -> Array:
        """argmin_x ‖φ(x) − ψ(z)‖²: pre-images (m, d) of the scores Z (m, q) (chapter 9).

        A search starts from the training point that is nearest in scores.
        """
        check_is_fitted(self)
        scores = as_table(Z, name="Z", min_columns=0)
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"Z has {scores.shape[1]} columns, but the model has {self.n_components_} "
                "components. Pass scores, as transform returns them."
            )
        return self._preimages(scores)

    @available_if(_has_input_vectors)
    def denoise(self, X: ArrayLike) -> Array:
        """The pre-image of each row's projection, searched for from that row (chapter 9).

        Noise shrinks every value of a kernel that falls with distance, so that is undone first.
        """
        new = self._read(X)
        Z, kernel_means = self._scores_and_kernel_means(new)
        if getattr(self.kernel_, "_falls_with_distance", False):
            Z = rescaled_scores(Z, kernel_means, self._alpha, self._column_means)
        return self._preimages(Z, start=new)

    @available_if(_has_kernel_function)
    def reconstruction_error(self, X: Points) -> Array:
        """k_c(x, x) − Σ_j z_j(x)²: squared distance to the principal subspace (chapter 9).

        One value a row, measured in feature space, the part outside the training span included.
        """
        new, kernel = self._read(X), self._setup.kernel
        assert kernel is not None
        Z, kernel_means = self._scores_and_kernel_means(new)
        diagonal = new.stack(lambda points: kernel.diagonal(points)[:, None], 1, 1)[:, 0]
        to_mean = diagonal - 2 * kernel_means + self._column_means.mean()
        return np.maximum(to_mean - (Z**2).sum(axis=1), 0)

    @available_if(_has_input_vectors)
    def score(self, X: ArrayLike, y: Any = None) -> float:
        """−mean (X − inverse_transform(transform(X)))², over all entries (chapter 9).

        Higher is better. Compare kernels by it only at a fixed number of components below d.
        """
        rebuilt = self._preimages(self._scores_and_kernel_means(self._read(X))[0])
        return -float(np.mean((as_table(X) - rebuilt) ** 2))

    def _read_training_set(self, X: Points) -> tuple[Gram, int | float | None]:
        settings = {"gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}
        gram = Gram(X, self.kernel, self.max_memory_gb, **settings)
        choose_method(self.preimage, self.ridge, gram.setup.public_kernel)
        return gram, as_request(self.n_components, gram.n)

    def _training_scores(self) -> Array:
        return self.eigenvectors_ * np.sqrt(self.eigenvalues_)

    def _scores_and_kernel_means(self, new: Table) -> tuple[Array, Array]:
        def both(K_new: Array) -> Array:
            Z = center_rows(K_new, self._column_means) @ self._alpha
            return np.column_stack([Z, K_new.mean(axis=1)])

        width = self.n_components_ + 1
        found = self._gram.map_kernel_rows(new, both, width, self._shortcut, self.progress)
        return found[:, :-1], found[:, -1]

    def _preimages(self, Z: Array, start: Table | None = None) -> Array:
        method = choose_method(self.preimage, self.ridge, self.kernel_)
        if method == "exact" and self._gram.is_narrow and self._shortcut:  # it holds the axes
            return self._setup.origin + self._shortcut.mean + Z @ self._shortcut.V.T
        X = self._gram.vectors(self.max_memory_gb, for_learned_map=method == "learned")
        Z_train = self._training_scores()
        to_mean = self._gram.centered_diagonal(self._column_means)
        kernel = self._setup.kernel if method == "gradient" else self.kernel_
        way_back = WayBack(kernel, X, Z_train, self._alpha, to_mean, method, self.ridge)
        return self._setup.origin + way_back(Z, start.dense_rows if start else None, self.progress)
