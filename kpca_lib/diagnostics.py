"""Is this kernel healthy on this data (chapter 11), and what drives a component (chapter 13)?"""

import textwrap
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._support.checks import check_memory
from ._support.gram import Gram, dense_size
from ._support.setup import KernelChoice
from ._support.troubles import is_indefinite, most_points_are_isolated, negative_share
from ._support.types import Array, Points
from .centering import center_gram
from .estimator import KernelPCA
from .kernels import Linear
from .spectrum import count_components

__all__ = ["Diagnosis", "diagnose", "sensitivity"]

# Cosines between K_c and its two limits; chapter 11 shows what happens beyond them.
_LIKE_LINEAR, _LIKE_IDENTITY = 0.99, 0.75

_ADVICE = {
    "nearly linear": (
        "The components are close to those of ordinary PCA. That is safe, and may be all you "
        "need. To look for curved structure, raise gamma or try kernel='rbf', gamma='scale'."
    ),
    "useful": (
        "The kernel sees more than ordinary PCA does, and points still have neighbors. Whether "
        "that helps depends on your task: compare with PCA on held-out data."
    ),
    "nearly the identity": (
        "Points are similar mainly to themselves, so new points will all get nearly the same "
        "scores. Lower gamma (try 'scale'), and standardize columns that have unlike units."
    ),
    "no variance": (
        "The kernel cannot tell these points apart. Check that the rows differ, standardize the "
        "columns, or raise gamma (try 'scale')."
    ),
}
_INDEFINITE = (
    "The kernel is not positive semidefinite here, so the shares count its positive eigenvalues "
    "only. Check its formula, or choose a valid kernel such as 'rbf'."
)


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """What `diagnose` found. Print it for a short report.

    Attributes
    ----------
    gamma
        The value used, where the kernel was named and has one.
    eigenvalues
        All n of K_c, descending, negative ones included.
    centered_trace
        Their sum.
    top_10_share
        The share of the ten largest in the sum of the positive eigenvalues.
    components_for_90
        How many eigenvalues make up 90% of that sum.
    negative_share
        Σ|μ| over the negative eigenvalues, divided by Σ|μ| over all.
    linear_likeness
        The cosine between K_c and HXXᵀH; None without input vectors.
    identity_likeness
        The cosine between K_c and H.
    regime
        "nearly linear", "useful", "nearly the identity" or "no variance".
    advice
        What to do about it.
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


def diagnose(
    X: Points,
    *,
    kernel: KernelChoice = "rbf",
    gamma: float | str | None = None,
    degree: int = 3,
    coef0: float = 1,
    max_memory_gb: float = 8,
) -> Diagnosis:
    """K_c between its limits, 2γ·HXXᵀH for small γ and H for large γ (chapter 11).

    The arguments are those of `KernelPCA`, except that the kernel is RBF unless you name another.
    It costs about as much as a dense fit. The regime goes by the cosine between K_c and each limit:
    above 0.99 is nearly linear, and above 0.75 nearly the identity. Shares of variance are
    reported but decide nothing, since no range of them marks a good kernel.
    """
    gram = Gram(X, kernel, max_memory_gb, gamma=gamma, degree=degree, coef0=coef0)
    if gram.setup.unused:
        raise ValueError(gram.setup.unused[0])
    what = f"The whole spectrum of {gram.n:,} points"
    check_memory(what, dense_size(gram.n), max_memory_gb, "or diagnose a random subset")
    K = gram.whole()
    mu = np.linalg.eigvalsh(center_gram(K))[::-1].astype(float)
    mu[np.abs(mu) <= gram.floor(K.mean(axis=0))] = 0
    positive = np.maximum(mu, 0)
    size = float(np.linalg.norm(mu)) or 1.0  # the Frobenius norm of K_c
    linear = _cosine_with_linear(gram, K, size) if mu.any() else None
    identity = float(mu.sum() / size / np.sqrt(len(K) - 1))

    regime = _regime(K, mu, linear, identity)
    indefinite = is_indefinite(mu[-1], mu[0], negative_share(mu))
    return Diagnosis(
        gamma=gram.setup.gamma,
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


def _cosine_with_linear(gram: Gram, K: Array, size: float) -> float | None:
    if gram.kernel is None or not gram.table.has_vectors:
        return None
    is_dense = isinstance(gram.points, np.ndarray)
    linear = center_gram(Linear()(gram.points - gram.points[0] if is_dense else gram.points))
    return float(np.vdot(center_gram(K), linear) / size / (np.linalg.norm(linear) or 1))


def _regime(K: Array, mu: Array, linear: float | None, identity: float) -> str:
    if mu[0] <= 0:
        return "no variance"
    if most_points_are_isolated(K.mean(axis=0), K.diagonal()):
        return "nearly the identity"
    # Without vectors, go by the sign of a very wide kernel: entries that are all nearly equal.
    if (0 < mu.sum() < 0.01 * np.trace(K)) if linear is None else linear > _LIKE_LINEAR:
        return "nearly linear"
    # Any few points have a flat spectrum, so also ask that they lie far apart in feature space.
    if identity > _LIKE_IDENTITY and mu.sum() > 0.9 * np.trace(K) * (1 - 1 / len(K)):
        return "nearly the identity"
    return "useful"


def sensitivity(model: KernelPCA, X: ArrayLike) -> Array:
    """s_ja = std(x_a) · rms ∂z_j/∂x_a, with ∇z_j(x) = Σ_i α_ij ∇k(x, x_i) (chapter 13).

    Entry (j, a) of the (q, d) result is how far score j typically moves when input a moves by
    one standard deviation, judged by the slope. The rms is over the rows of X (m, d), and the
    standard deviation is that of the training points. In a pipeline, pass the fitted `KernelPCA`
    step and the data as it reaches that step.

    This measures slope, not importance. An RBF score falls off in every direction that leads away
    from the data, so a column of noise can outrank real ones. Rank columns by shuffling them.
    """
    if not (isinstance(model, KernelPCA) and hasattr(model, "inverse_transform")):
        raise ValueError(
            "sensitivity needs a KernelPCA on a table of numbers: not a whole pipeline, a "
            "precomputed kernel or a kernel on strings."
        )
    new, kernel = model._read(X), model._setup.kernel
    if (
        model._gram.is_narrow and model._shortcut
    ):  # the slopes are the axes, and the points may not have been kept
        return np.abs(model._shortcut.V.T) * model._gram.column_spread
    assert kernel is not None
    training, points = model._gram.vectors(model.max_memory_gb), new.dense_rows(slice(None))
    squares = sum((model._alpha.T @ kernel.gradient(x, training)) ** 2 for x in points)
    return np.sqrt(squares / len(points)) * training.std(axis=0)
