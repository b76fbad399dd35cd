"""SciPy's iterative eigensolvers on the library's tiles, as rivals of its own iteration."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh, lobpcg

from kpca_lib._blocks import one_blas_thread
from kpca_lib._input import Array
from kpca_lib.kernels import RBF
from kpca_lib.solvers.gram import Gram
from kpca_lib.solvers.lanczos import tiled


@dataclass
class SciPyOnTiles:
    q: int
    gamma: float
    solver: str  # "eigsh" or "lobpcg"

    def fit_transform(self, X: Array) -> Array:
        n, times = len(X), tiled(Gram(X, None, np.zeros((1, X.shape[1])), RBF(self.gamma)))

        def centered_product(V: Array) -> Array:
            V = V.reshape(n, -1)
            W = times(V - V.mean(axis=0))
            return W - W.mean(axis=0)

        Kc = LinearOperator((n, n), centered_product, matmat=centered_product, dtype=float)
        start = np.random.default_rng(0).standard_normal((n, self.q + 6))
        # An eigenvalue's error goes with the square of the residual, so these tolerances suffice.
        with one_blas_thread():
            if self.solver == "eigsh":
                mu, U = eigsh(Kc, self.q, which="LA", v0=start[:, 0], tol=1e-4)
            else:
                mu, U = lobpcg(Kc, start, tol=1e-2, maxiter=200)
        leading = np.argsort(-mu)[: self.q]
        self.eigenvalues_ = mu[leading]
        return U[:, leading] * np.sqrt(self.eigenvalues_)
