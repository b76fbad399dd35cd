"""Checks for chapter 12, on finding bugs."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist

from kpca_lib import KernelPCA
from kpca_lib.centering import center_gram
from kpca_lib.kernels import RBF

from ..checker import exercise
from ..judging import compare, require


def _lopsided(rng: Generator, n: int) -> Any:
    return rng.gamma(2.0, size=(n, 3)) * [0.8, 0.4, 0.6]


@exercise(
    "12.1",
    "For each program, add up the scores. Then add up their squares, and compare with μ.",
    "The true scores are the numbers less their mean, with either sign.",
)
def four_reports(rng: Generator, not_centered: Any, wrong_length: Any) -> None:
    first, second = (
        {str(name).upper() for name in names} for names in (not_centered, wrong_length)
    )
    require(first | second <= set("PQRS"), 'Name the programs by their letters, like ["P", "Q"].')
    require("Q" not in first | second, "Q only has the other sign, which is just as good.")
    require(first == {"P"}, "Add up each row of scores again. Only one sum is not zero.")
    require("P" not in second, "P's squares do add up to the eigenvalue that it reports.")
    require("R" in second, "Add up the squares of R's scores, with their divisor.")
    require("S" in second, "S has the right scores, but look at the eigenvalue that it reports.")


@exercise(
    "12.2",
    "Take 65 images, and look at the shape of Z. Which number is the count of points?",
    "Every program in this book wants one point in each row.",
)
def images_as_rows(rng: Generator, as_table: Any) -> None:
    images = rng.random((7, 3, 4))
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
    K = RBF(0.5)(_lopsided(rng, 15))
    model = KernelPCA(2, kernel="precomputed").fit(K)
    Kc, U = center_gram(K), model.eigenvectors_
    slips = {
        "Those are still columns of K_c: similarities to the first two points.": Kc[:, :2],
        "Those are the unit eigenvectors, whose squared lengths are 1, not μ.": U,
        "Those columns have the length μ. Their squared length should be μ.": Kc @ U,
    }
    compare("the coordinates", coordinates(Kc), model.transform(K), slips, any_sign=True)


@exercise(
    "12.4",
    "Is an eigenvector a row of U, or a column? Which of the two does U[::-1] reverse?",
    "The first column kept belongs to the eigenvalue zero. What are its entries?",
    "Perpendicular unit columns stay so when you write them upside down.",
)
def wrong_axis(rng: Generator, failed: Any) -> None:
    names = set(failed)
    known = {"centered", "lengths", "replay", "batch", "offset", "units"}
    require(names <= known, 'Give a list of the names that audit uses, like ["batch", "units"].')
    require("lengths" not in names, "The columns of U are still perpendicular unit vectors.")
    require("batch" not in names, "Each new point is still scored from its own row alone.")
    require(not names & {"offset", "units"}, "Offset and units look only at the eigenvalues.")
    require("replay" in names, "One is missing: (12.3) holds only for true eigenvectors.")
    require("centered" in names, "One is missing: which eigenvector has the eigenvalue zero?")


def _program(factor: float = 1, drop_first: bool = False) -> Any:
    def program(X: Any, q: int) -> Any:
        gamma = factor / float(np.median(pdist(X, "sqeuclidean")))
        count = min(q + drop_first, len(X) - 1)
        model = KernelPCA(count, kernel="rbf", gamma=gamma).fit(X)

        def transform(new: Any) -> Any:
            return model.transform(new)[:, int(drop_first) :]

        return model.eigenvalues_[int(drop_first) :], transform(X), transform

    return program


@exercise(
    "12.6",
    "With q = n − 1 nothing is dropped, so the scores keep all distances in feature space.",
    "The squared distance between two RBF images is 2 − 2k(x, x′). Compute it from X alone.",
)
def true_distances(rng: Generator, keeps_distances: Any) -> None:
    X = rng.gamma(2.0, size=(12, 8))
    require(
        keeps_distances(_program(), X),
        "It rejects a correct program. Ask for n − 1 components, and allow for rounding.",
    )
    require(not keeps_distances(_program(factor=0.5), X), "It accepts a program with half the γ.")
    require(
        not keeps_distances(_program(drop_first=True), X),
        "It accepts a program that skips the first component.",
    )
