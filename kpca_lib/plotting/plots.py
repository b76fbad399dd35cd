"""Plots that come back in many chapters. Each draws on the axes that it is given."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import QuadContourSet
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .._input import Array
from .style import COLORS, MARKERS, literal


def scatter_classes(
    ax: Axes,
    points: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str] | None = None,
    *,
    equal: bool = True,
    **style: Any,
) -> None:
    """Scatter points (n, 2), or (n, 3) on 3-D axes, with a color and a marker for each class.

    `names`, in the order of the sorted labels, adds a legend. `equal` gives flat axes one scale.
    `style` goes to `ax.scatter`.
    """
    coordinates, classes = np.asarray(points, dtype=float), np.asarray(labels)
    dimension = 3 if ax.name == "3d" else 2
    if coordinates.shape != (len(classes), dimension):
        raise ValueError(
            f"Expected points of shape {(len(classes), dimension)}, one for each label, "
            f"not {coordinates.shape}."
        )
    for index, label in enumerate(np.unique(classes)):
        look: dict[str, Any] = {
            "color": COLORS[index % len(COLORS)],
            "marker": MARKERS[index % len(MARKERS)],
            "label": None if names is None else literal(names[index]),
            "s": 16,
            "linewidths": 0,
        }
        ax.scatter(*coordinates[classes == label].T, **(look | style))
    if equal and dimension == 2:
        ax.set_aspect("equal")
    if names is not None:
        ax.legend()


def plot_field(
    ax: Axes,
    function: Callable[[Array], ArrayLike],
    around: ArrayLike,
    *,
    margin: float = 0.15,
    signed: bool = True,
) -> QuadContourSet:
    """Draw a function of the plane as a contour map that covers the points `around` (n, 2).

    `function` maps points (m, 2) to m values. A `signed` map is red above zero and blue below.
    `margin` is the room around the points, as a share of their extent.
    """
    points = np.asarray(around, dtype=float)
    pad = margin * np.ptp(points, axis=0).max()
    low, high = points.min(axis=0) - pad, points.max(axis=0) + pad
    x, y = np.meshgrid(*np.linspace(low, high, 80).T)
    values = np.asarray(function(np.column_stack([x.ravel(), y.ravel()]))).reshape(x.shape)
    top = np.abs(values).max()
    levels = MaxNLocator(14).tick_values(*((-top, top) if signed else (values.min(), values.max())))
    ax.set_aspect("equal")
    return ax.contourf(x, y, values, levels=levels, cmap="RdBu_r" if signed else "viridis")


def plot_matrix(
    ax: Axes, matrix: ArrayLike, *, signed: bool = False, limit: float | None = None
) -> AxesImage:
    """Draw a matrix as a heat map with a color bar.

    A `signed` map is centered on zero. `limit` fixes the top of the scale, to compare matrices.
    """
    values = np.asarray(matrix, dtype=float)
    top = limit or (np.abs(values).max() if signed else values.max()) or 1.0
    bottom = -top if signed else min(values.min(), 0)
    colors = "RdBu_r" if signed else "viridis"
    image = ax.imshow(values, cmap=colors, vmin=bottom, vmax=top, interpolation="nearest")
    ax.figure.colorbar(image, cax=ax.inset_axes((1.04, 0, 0.05, 1)))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True))
    return image


def plot_images(
    axes: Sequence[Axes], images: ArrayLike, label: str = "", *, signed: bool = False
) -> None:
    """Draw images (m, height, width) on a row of m axes, with `label` to the left of the row.

    Pixels run from black at 0 to white at 1. `signed` images, such as eigenfaces, are centered
    on zero and scaled one by one.
    """
    for ax, image in zip(axes, np.asarray(images, dtype=float), strict=True):
        top = (np.abs(image).max() or 1.0) if signed else 1.0
        ax.imshow(image, cmap="RdBu_r" if signed else "gray", vmin=-top if signed else 0, vmax=top)
        ax.set(xticks=[], yticks=[], frame_on=False)
    axes[0].set_ylabel(literal(label), rotation=0, ha="right", va="center")
