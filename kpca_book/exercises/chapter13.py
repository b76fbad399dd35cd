"""Checks for chapter 13, on the reader's own data."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, require
from ..reference import RBF, principal_axes


@exercise(
    "13.1",
    "The title is one row above the names, so pandas must skip one row.",
    "The options you need are sep, decimal, encoding, skiprows and na_values.",
)
def from_abroad(rng: Generator, read_abroad: Any) -> None:
    values = rng.uniform(1, 20, (rng.integers(5, 12), 2)).round(2)
    values[rng.integers(len(values)), 1] = np.nan
    rows = "".join(f"{a};{b}\n".replace(".", ",").replace("nan", "n.d.") for a, b in values)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "abroad.csv")
        file.write_text(f"Analyse\nalcool;acidité\n{rows}", encoding="cp1252")
        table = read_abroad(str(file))
    names = list(table.columns)
    require(names != ["Analyse"], "The title was taken for the names. Skip its row.")
    require(len(names) > 1, "The names were not split. Say which separator the file uses.")
    require(names[0] == "alcool", "The row of names was lost. Only the title stands above it.")
    require(names[1] == "acidité", "The accent is garbled, so the encoding is wrong.")
    first, second = (table[name].dtype.kind in "iuf" for name in names)
    require(first, "The numbers were read as text. Say which decimal mark they use.")
    require(second, "One cell of n.d. has turned a column into text. Say that it marks a gap.")
    require(np.nanmax(table) <= 20, "The comma is a decimal mark, not a thousands separator.")
    require(len(table) == len(values), "Keep every row, the one with a gap included.")
    compare("the numbers", table.fillna(-1), np.nan_to_num(values, nan=-1))


@exercise(
    "13.2",
    "Shuffling column a changes a score by v_a times the difference of two of the column's values.",
    "The mean square of the difference of two independent draws is twice their variance.",
)
def loadings(rng: Generator, linear_importance: Any) -> None:
    n, d = rng.integers(200, 260), rng.integers(3, 6)
    X = rng.gamma(2.0, size=(n, d)) @ rng.uniform(-2, 2, (d, d))
    variances, axes, _ = principal_axes(X)
    for j in (0, 1):
        _one_axis(linear_importance, X, axes[:, j], variances[j])


def _one_axis(linear_importance: Any, X: Any, v: Any, variance: float) -> None:
    changes = ((X[:, None] - X) * v) ** 2  # each row takes each other row's value in turn
    right = changes.mean(axis=(0, 1)) / variance
    slips = {
        "A factor 2 is missing: both the old value and the new one vary.": right / 2,
        "Divide by the variance of the scores.": changes.mean(axis=(0, 1)),
        "These columns are not standardized, so their variances count.": right / X.var(axis=0),
        "The change is squared, and so is the loading.": right / v,
    }
    compare("the importances", linear_importance(X, v), right, slips, tolerance=0.01)


@exercise(
    "13.3",
    "The scores stay the same, so each copy must have the old loading divided by √2.",
    "The importance holds the square of the loading, and also the variance of the column.",
)
def two_copies(rng: Generator, share: Any) -> None:
    slips = {
        "The scores are unchanged, but a shuffle leaves the other copy in place.": 1,
        "The squared loading is halved, and so is the variance of the column.": 1 / 2,
        "That is the factor of the loading. The importance is a mean square.": 2**-0.5,
    }
    compare("the share", share, 1 / 4, slips, tolerance=0.02)


@exercise(
    "13.4",
    "In how many of the new columns do two rows of different categories differ?",
    "category[:, None] == category is a matrix that says which pairs share a category.",
)
def categories(rng: Generator, mixed_kernel: Any) -> None:
    n, d, count = rng.integers(9, 15), rng.integers(2, 5), int(rng.integers(3, 6))
    X, codes = rng.gamma(2.0, 0.5, (n, d)), rng.permutation(n) % count
    category = np.array(["clear", "cloudy", "dark", "new cork", "old cork"])
    gamma, one_hot = rng.uniform(0.2, 0.6), np.eye(count)[codes]
    kernel = RBF(gamma)
    slips = {
        "The categories have no effect yet.": kernel(X),
        "Two categories differ in two of the new columns, not in one.": kernel(
            np.hstack([X, one_hot / np.sqrt(2)])
        ),
        "Rows of different categories are less similar, but not by a factor of zero.": kernel(X)
        * (one_hot @ one_hot.T),
        "That numbers the categories, which invents an order.": kernel(np.column_stack([X, codes])),
    }
    found = mixed_kernel(X, category[codes], gamma)
    compare("the Gram matrix", found, kernel(np.hstack([X, one_hot])), slips)
