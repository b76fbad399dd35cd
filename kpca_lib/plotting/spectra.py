"""Plots of what `diagnostics.diagnose` finds (chapter 11)."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..diagnostics import Diagnosis
from .style import COLORS, literal

_SHADES = {"nearly linear": COLORS[0], "nearly the identity": COLORS[3]}


def plot_spectrum(ax: Axes, diagnosis: Diagnosis, count: int = 50, label: str = "") -> None:
    """Draw the `count` largest eigenvalues of K_c on a log scale, and negative ones as crosses.

    `label` names the curve in a legend.
    """
    mu = diagnosis.eigenvalues
    positive, negative = mu[mu > 0][:count], -mu[mu < 0][::-1][:count]
    (line,) = ax.plot(
        np.arange(len(positive)) + 1, positive, ".-", linewidth=1, label=literal(label)
    )
    if len(negative):
        ranks = np.arange(len(negative)) + 1
        ax.plot(ranks, negative, "x", color=line.get_color(), label="size of the negative ones")
    ax.set(xlabel="component $j$", ylabel=r"eigenvalue $\mu_j$", yscale="log")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    if label or len(negative):
        ax.legend()


def plot_gamma_sweep(ax: Axes, diagnoses: Iterable[Diagnosis]) -> None:
    """Draw diagnoses of one data set against their γ, with the two limiting regimes shaded."""
    sweep = sorted(diagnoses, key=lambda report: report.gamma or 0)
    gammas = np.array([report.gamma or 0 for report in sweep])
    if len(sweep) < 2 or not gammas.all():
        raise ValueError("Pass two or more, as in [diagnose(X, gamma=g) for g in (0.1, 1, 10)].")
    curves = {
        "likeness to linear": [report.linear_likeness for report in sweep],
        "top-10 share": [report.top_10_share for report in sweep],
        "centered trace / $n$": [report.eigenvalues.mean() for report in sweep],
        "likeness to identity": [report.identity_likeness for report in sweep],
    }
    for (name, values), color, style in zip(
        curves.items(), COLORS[:4], ["-", "--", ":", "-."], strict=True
    ):
        ax.plot(gammas, np.array(values, dtype=float), style, color=color, label=name)
    edges = np.concatenate([gammas[:1], np.sqrt(gammas[:-1] * gammas[1:]), gammas[-1:]])
    for regime, color in _SHADES.items():
        for order, i in enumerate(np.flatnonzero([report.regime == regime for report in sweep])):
            entry = regime if order == 0 else None
            ax.axvspan(edges[i], edges[i + 1], color=color, alpha=0.12, linewidth=0, label=entry)
    ax.set(xscale="log", xlabel=r"$\gamma$", ylabel="share or cosine", xlim=gammas[[0, -1]])
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
