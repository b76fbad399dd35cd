"""Checks for chapter 12, on finding bugs."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require
from ..reference import RBF, center_gram, center_rows, centered_eigenpairs, pdist


def _lopsided(rng: Generator) -> Any:
    n, d = rng.integers(10, 18), rng.integers(5, 10)
    return rng.gamma(2.0, size=(n, d)) * rng.uniform(0.4, 0.8, d)


def _letters(names: Any) -> set[str]:
    letters = {str(name).upper() for name in filled(names)}
    require(letters <= set("PQRS"), 'Name the programs by their letters, like ["P", "Q"].')
    require("Q" not in letters, "Q only has the other sign, which is just as good.")
    return letters


@exercise(
    "12.1",
    "For each program, add up the scores. Then add up their squares, and compare with μ.",
    "The true scores are the numbers less their mean, with either sign.",
)
def four_reports(rng: Generator, not_centered: Any, wrong_length: Any) -> None:
    with part("those that break (12.1)"):
        first = _letters(not_centered)
        require(first == {"P"}, "Add up each row of scores again. Only one sum is not zero.")
    with part("those that break (12.2)"):
        second = _letters(wrong_length)
        require("P" not in second, "P's squares do add up to the eigenvalue that it reports.")
        require("R" in second, "Add up the squares of R's scores, with their divisor.")
        require(
            "S" in second, "S has the right scores, but look at the eigenvalue that it reports."
        )


@exercise(
    "12.2",
    "Take only 60 images, and look at the shape of Z. Which number is the count of points?",
    "Every program in this book wants one point in each row.",
)
def images_as_rows(rng: Generator, as_table: Any) -> None:
    images = rng.random((rng.integers(5, 40), 8, 8))
    right = np.array([image.ravel() for image in images])
    found = np.asarray(as_table(images))
    require(found.ndim == 2, "A table has two axes. Flatten each image.")
    slips = {
        "Each image is still a column. It must be a row.": right.T,
        "The shape is right, but reshaping has mixed the images. Transpose instead.": (
            right.T.reshape(right.shape)
        ),
    }
    if found.shape == right.shape and np.allclose(np.sort(found), np.sort(right)):
        compare("the dot products of the rows", found @ found.T, right @ right.T)  # any pixel order
    else:
        compare("the table", found, right, slips)


@exercise(
    "12.3",
    "The code computes mu and U, and never uses them.",
    "Equation (12.2) says how long each plotted column must be.",
)
def what_to_plot(rng: Generator, coordinates: Any) -> None:
    K = RBF(rng.uniform(0.1, 0.4))(_lopsided(rng))
    Kc, (mu, U) = center_gram(K), centered_eigenpairs(K, 2)
    slips = {
        "Those are still columns of K_c: similarities to the first two points.": Kc[:, :2],
        "Those are the unit eigenvectors, whose squared lengths are 1, not μ.": U,
        "Those columns have the length μ. Their squared length should be μ.": Kc @ U,
    }
    compare("the coordinates", coordinates(Kc), Kc @ U / np.sqrt(mu), slips, any_sign=True)


@exercise(
    "12.4",
    "Is an eigenvector a row of U, or a column? Which of the two does U[::-1] reverse?",
    "The first column kept belongs to the eigenvalue zero. What are its entries?",
    "Perpendicular unit columns stay so when you write them upside down.",
)
def wrong_axis(rng: Generator, failed: Any) -> None:
    names = set(filled(failed))
    known = {"centered", "lengths", "replay", "batch", "offset", "units"}
    require(names <= known, 'Give a list of the names that audit uses, like ["batch", "units"].')
    require("lengths" not in names, "The columns of U are still perpendicular unit vectors.")
    require("batch" not in names, "Each new point is still scored from its own row alone.")
    require(not names & {"offset", "units"}, "Offset and units look only at the eigenvalues.")
    require("replay" in names, "One is missing: (12.3) holds only for true eigenvectors.")
    require("centered" in names, "One is missing: which eigenvector has the eigenvalue zero?")


def _median_rule(X: Any) -> float:
    return float(1 / np.median(pdist(X, "sqeuclidean")))


def _program(rule: Any = _median_rule, skip: int = 0) -> Any:
    def program(X: Any, q: int) -> Any:
        kernel = RBF(rule(X))
        mu, U = centered_eigenpairs(kernel(X), len(X) - 1)
        mu, U = mu[skip : skip + q], U[:, skip : skip + q]

        def transform(new: Any) -> Any:
            return center_rows(kernel(new, X), kernel(X).mean(axis=0)) @ U / np.sqrt(mu)

        return mu, transform(X), transform

    return program


@exercise(
    "12.6",
    "With q = n − 1 nothing is dropped, so the scores keep all distances in feature space.",
    "The squared distance between two RBF images is 2 − 2k(x, x′). Compute it from X alone.",
)
def true_distances(rng: Generator, keeps_distances: Any) -> None:
    X = _lopsided(rng)
    require(
        keeps_distances(_program(), X),
        "It rejects a correct program. Ask for n − 1 components, and allow for rounding.",
    )
    faulty = {
        "with half the γ": _program(lambda X: _median_rule(X) / 2),
        "with twice the γ": _program(lambda X: _median_rule(X) * 2),
        "that skips the first component": _program(skip=1),
    }
    for fault, program in faulty.items():
        require(not keeps_distances(program, X), f"It accepts a program {fault}.")
    fixed = _program(lambda _: _median_rule(X))  # right for X, and for nothing else
    require(
        keeps_distances(fixed, X) and not keeps_distances(fixed, 3 * X),
        "It must judge the program on the X that it is given.",
    )
