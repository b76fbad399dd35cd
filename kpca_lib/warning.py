"""Warnings: their class, a way to show one in a notebook, and the signs of trouble in a fit."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ._input import Array, Request
from .centering import center_gram

__all__ = ["KernelPCAWarning", "expect_warning"]

_GO_BETWEENS = ("kpca_lib", "sklearn", "joblib", "contextlib")
ISOLATED = (
    "The kernel matrix is nearly the identity: most points are similar only to "
    "themselves. Standardize the columns, or lower gamma (γ)."
)
_INDEFINITE = "The kernel is not positive semidefinite on these points"


class KernelPCAWarning(UserWarning):
    """The result was computed, but it is probably not the one you want."""


def warn(message: str) -> None:
    """Warn, and point at the user's own line, however many calls lie in between."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _GO_BETWEENS:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, KernelPCAWarning, stacklevel=level)


@contextmanager
def expect_warning(text: str = "") -> Iterator[None]:
    """Require a `KernelPCAWarning` whose message contains `text`, and print only the message.

    Python prints a warning with a file path that differs from one machine to the next, which a
    notebook with checked outputs cannot have. Any other warning is passed on.
    """
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", KernelPCAWarning)
        yield
    messages = []
    for item in caught:
        if issubclass(item.category, KernelPCAWarning) and text in str(item.message):
            messages.append(str(item.message))
        else:
            warnings.warn_explicit(item.message, item.category, item.filename, item.lineno)
    if not messages:
        raise AssertionError(f"Expected a KernelPCAWarning containing {text!r}, but none came.")
    for message in dict.fromkeys(messages):
        print(f"KernelPCAWarning: {message}")


def review_fit(gram: Any, request: Request, found: Any, trace: float) -> None:
    if most_points_are_isolated(found.column_means, gram.diagonal, gram.weights):
        warn(ISOLATED)
    lowest, highest = found.lowest, found.mu.max(initial=0)
    if gram.sample is not None and lowest < -max(0.01 * highest, gram.floor):
        if isinstance(request, float):
            raise ValueError(f"{_INDEFINITE}, so a fraction of variance has no meaning.")
        warn(
            f"{_INDEFINITE}: the centered matrix has eigenvalues from {lowest:.3g} to "
            f"{highest:.3g}. Only positive ones are kept, and variance ratios have no meaning."
        )
    elif gram.sample is not None:  # only the dense solver sees the whole spectrum, so all use this
        mu = np.linalg.eigvalsh(center_gram(gram.sample))
        share = negative_share(mu[abs(mu) > gram.floor * len(mu) / gram.weights.sum()])
        if share > 0.05:
            warn(
                f"{_INDEFINITE}: small negative eigenvalues make up {share:.0%} of the spectrum of "
                f"{len(mu)} of them. They lower the trace, so variance ratios are too high, and "
                "can add up to more than 1."
            )
    seen = found.mu.sum() / (trace or 1)
    if isinstance(request, float) and 0 < seen < request - 1e-3:
        raise ValueError(f"Only {seen:.0%} of the variance can be told from rounding error in K.")
    review_rank(found.mu, request)


def review_rank(mu: Array, request: Request) -> None:
    if (rank := np.count_nonzero(mu)) == 0:
        warn(
            "The centered kernel matrix has rank 0, so there is no variance to find. The rows "
            "are identical, or the kernel cannot tell them apart because gamma (γ) is tiny or a "
            "large offset drowns them. Standardizing the columns cures both."
        )
    elif isinstance(request, int) and rank < request:
        warn(
            f"n_components is {request}, but the centered kernel matrix has rank {rank} (counting "
            f"positive eigenvalues). Any further columns are zero; ask for at most {rank}."
        )


def most_points_are_isolated(column_means: Array, diagonal: Array, weights: Any = 1) -> bool:
    """Whether most points are ten times as similar to themselves as to all others together."""
    similarity_to_others = len(diagonal) * column_means - weights / np.mean(weights) * diagonal
    return bool(np.mean(np.abs(similarity_to_others) < 0.1 * diagonal) > 0.5)


def negative_share(mu: Array) -> float:
    """Σ|μ| over the negative eigenvalues, divided by Σ|μ| over all."""
    return float(np.maximum(-mu, 0).sum() / (np.abs(mu).sum() or 1))
