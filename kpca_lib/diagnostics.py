"""Is this kernel healthy on this data (chapter 11), and what drives a component (chapter 13)?"""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from ._input import Array, Points, dense, from_origin, require_room
from .centering import center_gram
from .estimator import KernelPCA
from .solvers.gram import Gram
from .solvers.linear import explicit
from .spectrum import count_components
from .transformer import unused_settings
from .warning import most_points_are_isolated, negative_share

__all__ = ["Diagnosis", "diagnose", "sensitivity"]

_ADVICE = {
    "nearly linear": "The components are close to those of ordinary PCA. That is safe, and may be "
    "all you need. To look for curved structure, raise gamma or try kernel='rbf', gamma='scale'.",
    "useful": "The kernel sees more than ordinary PCA does, and points still have neighbors. "
    "Whether that helps depends on your task: compare with PCA on held-out data.",
    "nearly the identity": "Points are similar mainly to themselves, so new points will all get "
    "nearly the same scores. Lower gamma (try 'scale'), and standardize columns that have unlike "
    "units.",
    "no variance": "The kernel cannot tell these points apart. Check that the rows differ, "
    "standardize the columns, or raise gamma (try 'scale').",
}
_INDEFINITE = (
    "The kernel is not positive semidefinite here, so the shares count its positive eigenvalues "
    "only. Check its formula, or choose a valid kernel such as 'rbf'."
)


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """What `diagnose` found. Print it for a short report.

    Attributes:
        gamma: The value used, where the kernel was named and has one.
        eigenvalues: All n of K_c, descending, negative ones included.
        centered_trace: Their sum.
        top_10_share: The share of the ten largest in the sum of the positive eigenvalues.
        components_for_90: How many eigenvalues make up 90% of that sum.
        negative_share: Σ|μ| over the negative eigenvalues, divided by Σ|μ| over all.
        linear_likeness: The cosine between K_c and HXXᵀH; None without input vectors.
        identity_likeness: The cosine between K_c and H.
        regime: "nearly linear", "useful", "nearly the identity" or "no variance".
        advice: What to do about it.
    """

    gamma: float | None
    eigenvalues: Array
    centered_trace: float
    top_10_share: float
    components_for_90: int
    negative_share: float
    linear_likeness: float | None
    identity_likeness: float
    regime: str
    advice: str

    def __repr__(self) -> str:
        n = len(self.eigenvalues)
        likeness = "unknown" if self.linear_likeness is None else f"{self.linear_likeness:.3f}"
        rows = {
            "centered trace": f"{self.centered_trace:.4g} ({self.centered_trace / n:.3g} a point)",
            "top-10 share": f"{self.top_10_share:.1%}",
            "components for 90%": f"{self.components_for_90}",
            "negative share": f"{self.negative_share:.1%}",
            "likeness to linear": likeness,
            "likeness to identity": f"{self.identity_likeness:.3f}",
        }
        setting = "" if self.gamma is None else f", gamma = {self.gamma:.3g}"
        lines = [f"Regime: {self.regime} ({n:,} points{setting})"]
        lines += [f"  {name:22}{value}" for name, value in rows.items()]
        return "\n".join(lines + textwrap.wrap(self.advice, 79))


def diagnose(X: Points, *, kernel: Any = "rbf", **settings: Any) -> Diagnosis:
    """K_c between its limits, 2γ·HXXᵀH for small γ and H for large γ (chapter 11).

    The settings are `gamma`, `degree`, `coef0` and `max_memory_gb`, as for `KernelPCA`. It costs
    about as much as a dense fit. The regime goes by the cosine between K_c and each limit.
    """
    model = KernelPCA(kernel=kernel, **settings)
    if unused := unused_settings(model):
        raise ValueError(unused[0])
    table, kernel = model._read_training(X, None)
    model._keep_setting(X, table, kernel)
    gram = Gram(table.X, None, table.origin, kernel)
    n, every, linear, model.X_fit_ = len(gram.weights), slice(None), None, gram.X
    require_room(f"The spectrum of {n:,} points", 4 * n**2, model.max_memory_gb, "or take a subset")
    K = gram.block(every, every)
    mu = np.linalg.eigvalsh(center_gram(K))[::-1].astype(float)
    mu[np.abs(mu) <= gram.floor] = 0
    positive, size = np.maximum(mu, 0), np.linalg.norm(mu) or 1  # the Frobenius norm of K_c
    if hasattr(model, "denoise") and mu.any() and np.isfinite((X := gram.rows(every)).sum()):
        G = center_gram(dense(X @ X.T) if sparse.issparse(X) else (X - X[0]) @ (X - X[0]).T)
        linear = float(np.vdot(center_gram(K), G) / size / (np.linalg.norm(G) or 1))
    identity = float(mu.sum() / size / np.sqrt(n - 1))
    regime = _regime(K, mu, linear, identity)
    indefinite = mu[-1] < -0.01 * mu[0] or negative_share(mu) > 0.05
    return Diagnosis(
        gamma=model.gamma_,
        eigenvalues=mu,
        centered_trace=float(mu.sum()),
        top_10_share=float(positive[:10].sum() / (positive.sum() or 1)),
        components_for_90=count_components(positive, 0.9, positive.sum(), 0),
        negative_share=negative_share(mu),
        linear_likeness=linear,
        identity_likeness=identity,
        regime=regime,
        advice=f"{_INDEFINITE} {_ADVICE[regime]}" if indefinite else _ADVICE[regime],
    )


def _regime(K: Array, mu: Array, linear: float | None, identity: float) -> str:
    if mu[0] <= 0:
        return "no variance"
    if most_points_are_isolated(K.mean(axis=0), K.diagonal()):
        return "nearly the identity"
    # Without vectors, go by the sign of a very wide kernel: entries that are all nearly equal.
    if (0 < mu.sum() < 0.01 * np.trace(K)) if linear is None else linear > 0.99:
        return "nearly linear"
    # Any few points have a flat spectrum, so also ask that they lie far apart in feature space.
    if identity > 0.75 and mu.sum() > 0.9 * np.trace(K) * (1 - 1 / len(K)):
        return "nearly the identity"
    return "useful"


def sensitivity(model: KernelPCA, X: Points) -> Array:
    """s_ja = std(x_a) · rms ∂z_j/∂x_a, with ∇z_j(x) = Σ_i α_ij ∇k(x, x_i) (chapter 13).

    Entry (j, a) of the (q, d) result is how far score j typically moves when input a moves by
    one standard deviation, judged by the slope. The rms is over the rows of X (m, d), and the
    standard deviation is that of the training points. Of a pipeline, pass the `KernelPCA` step.

    This measures slope, not importance. An RBF score falls off in every direction that leads away
    from the data, so a column of noise can outrank real ones. Rank columns by shuffling them.
    """
    if not (isinstance(model, KernelPCA) and hasattr(model, "inverse_transform")):
        raise ValueError("sensitivity needs a KernelPCA on a table of numbers, not a pipeline.")
    new, shares = model._read(X), model._weights / model._weights.sum()
    training = dense(from_origin(model.X_fit_, model._origin))
    spread = np.sqrt(shares @ (training - shares @ training) ** 2)
    if model._kernel.is_linear:  # the slopes are the axes
        return np.abs(explicit(model._projection).coefficients.T) * spread
    alpha = getattr(model._projection, "exact", model._projection).coefficients
    slopes = (alpha.T @ model._kernel.gradient(x, training) for x in dense(new.rows(slice(None))))
    return np.sqrt(sum(slope**2 for slope in slopes) / new.X.shape[0]) * spread
