"""Checks for chapter 10, on face recognition."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require
from ..reference import Cosine, cdist, principal_axes


@exercise(
    "10.1",
    "The squared distance in feature space is k(x, x) + k(x′, x′) − 2k(x, x′).",
    "The cosine kernel is the cosine of the angle between the points, so k(x, x) = 1.",
)
def cosine_distances(rng: Generator, squared_distances: Any) -> None:
    cosines = Cosine()([[1, 0]], [[3, 0], [1, 1]])[0]
    right = 2 - 2 * cosines
    slips = {
        "Those are the squared distances in the plane, not in feature space.": [4, 1],
        "Those are the kernel values. Turn them into squared distances.": cosines,
        "Those are the distances. Square them.": np.sqrt(np.abs(right)),
        "A factor 2 is missing: both k(x, x) and k(x′, x′) are 1.": right / 2,
    }
    compare("the squared distances", squared_distances, right, slips, tolerance=0.03)


@exercise(
    "10.2",
    "Put the scores a·z into (10.3), and give the product a·w a name of its own.",
    "Multiplying the whole of (10.3) by a² does not move its minimum. What is a in scaled_svm?",
)
def scale_and_fine(rng: Generator, matching_C: Any) -> None:
    n, q = rng.integers([200, 3], [400, 8])
    variance, _, Z = principal_axes(rng.gamma(2.0, size=(n, q)) * rng.uniform(0.1, 0.3, q))
    right = 100 / variance.sum()
    slips = {
        "That is the factor on the scores. C changes by its square.": np.sqrt(right),
        "That is upside down: small scores need a large C.": 1 / right,
        "The total variance is the sum over the columns, not their mean.": q * right,
    }
    compare("C", matching_C(Z), right, slips, tolerance=0.01)


@exercise(
    "10.3",
    "The copies of the rows in train are the rows train + n.",
    "np.concatenate joins two arrays of row numbers.",
)
def copies_follow(rng: Generator, with_copies: Any) -> None:
    n, size = rng.integers([20, 12], [30, 18]).tolist()
    train, test = np.split(rng.permutation(n), [size])
    first, second = with_copies(train, test, n)
    for what, found, own, other in [
        ("training", first, train, test),
        ("test", second, test, train),
    ]:
        with part(f"the {what} rows"):
            rows = np.asarray(filled(found))
            is_valid = rows.ndim == 1 and rows.dtype.kind in "iu" and set(rows) <= set(range(2 * n))
            require(is_valid, "Each side is one flat array of integers from 0 to 2n − 1.")
            require(set(rows % n) != set(other), "The training rows come first.")
            require(set(rows % n) <= set(own), "That leaks: a face and its copy are apart.")
            require(len(rows) > len(own), "The copies are missing. Each side is twice as long.")
            is_complete = len(rows) == len(set(rows)) == 2 * len(own)
            require(is_complete, "Use each row from 0 to 2n − 1 exactly once.")


@exercise(
    "10.4",
    "Column c of the result is column c − step of the image, where there is one.",
    "np.clip keeps column numbers inside the image. np.pad with mode='edge' works too.",
)
def shifted_images(rng: Generator, shift: Any) -> None:
    images = rng.uniform(size=rng.integers([2, 5, 8], [5, 8, 12]))

    def moved(step: int, axis: int = 2, mode: Any = "edge") -> Any:
        padded = np.pad(images, [(5, 5) if at == axis else (0, 0) for at in range(3)], mode)
        return padded.take(5 - step + np.arange(images.shape[axis]), axis)

    for step in (2, -1, 0, 1, -2, int(rng.integers(3, 6)), -3):
        slips = {
            "That moves the wrong way: a positive step goes to the right.": moved(-step),
            "That moves up or down. The columns are the last axis.": moved(step, axis=1),
            "What leaves one side wraps around to the other.": moved(step, mode="wrap"),
            "The gap is black. Repeat the edge column.": moved(step, mode="constant"),
        }
        compare(f"the images at step {step}", shift(images, step), moved(step), slips)


@exercise(
    "10.5",
    "Find each training point's distance to its nearest neighbor, other than itself.",
    "np.fill_diagonal can blank out the zeros, and np.quantile does the rest.",
)
def strangers(rng: Generator, stranger_threshold: Any) -> None:
    tenth, q = rng.integers([5, 3], [13, 8])
    n, wanted = 10 * tenth, 9 * tenth
    Z = 10 * rng.gamma(2.0, size=(n, q))
    nearest = np.sort([sorted(row)[1] for row in cdist(Z, Z).tolist()])
    low, high = nearest[wanted - 1] - 1e-6, nearest[wanted] + 1e-6  # any quantile's convention
    threshold = np.asarray(stranger_threshold(Z), dtype=float)
    require(threshold.size == 1, "Return one number, for all the training points together.")
    require(threshold != 0, "Every point has found itself. Leave out the diagonal.")
    require(not low**2 <= threshold <= high**2, "That is a squared distance. Take its root.")
    within = np.sum(nearest <= threshold)
    message = f"{within} of {n} points have a neighbor that near, which is not 90%."
    require(low <= threshold <= high, message)
