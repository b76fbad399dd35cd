"""Checks for chapter 10, on face recognition."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from kpca_lib.kernels import Cosine

from ..checker import exercise
from ..judging import compare, require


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
    compare("the squared distances", squared_distances, right, slips, tolerance=0.01)


@exercise(
    "10.2",
    "Put the scores a·z into (10.3), and give the product a·w a name of its own.",
    "Multiplying the whole of (10.3) by a² does not move its minimum. What is a in scaled_svm?",
)
def scale_and_fine(rng: Generator, matching_C: Any) -> None:
    Z = rng.normal(size=(400, 4)) * [0.3, 0.2, 0.1, 0.05]
    right = 100 / PCA().fit(Z).explained_variance_.sum()
    slips = {
        "That is the factor on the scores. C changes by its square.": np.sqrt(right),
        "That is upside down: small scores need a large C.": 1 / right,
        "The total variance is the sum over the columns, not their mean.": 4 * right,
    }
    compare("C", matching_C(Z), right, slips, tolerance=0.02)


@exercise(
    "10.3",
    "The copies of the rows in train are the rows train + n.",
    "np.concatenate joins two arrays of row numbers.",
)
def copies_follow(rng: Generator, with_copies: Any) -> None:
    n = int(rng.integers(20, 30))
    train, test = np.split(rng.permutation(n), [14])
    first, second = (np.asarray(rows) for rows in with_copies(train, test, n))
    every = np.sort(np.concatenate([first, second]))
    require(len(every) > n, "The copies are missing. Each side should be twice as long.")
    require(np.array_equal(every, np.arange(2 * n)), "Use each row from 0 to 2n − 1 exactly once.")
    require(not set(first % n) & set(second % n), "That leaks: a face and its copy are apart.")
    require(set(first % n) == set(train), "The training rows come first, with their originals.")


@exercise(
    "10.4",
    "Column c of the result is column c − step of the image, where there is one.",
    "np.clip keeps column numbers inside the image. np.pad with mode='edge' works too.",
)
def shifted_images(rng: Generator, shift: Any) -> None:
    images = rng.uniform(size=(3, 6, 9))

    def moved(down: int, right: int, mode: Any = "nearest") -> Any:
        return ndimage.shift(images, (0, down, right), order=0, mode=mode)

    for step in (2, -1, 0):
        slips = {
            "That moves the wrong way: a positive step goes to the right.": moved(0, -step),
            "That moves up or down. The columns are the last axis.": moved(step, 0),
            "What leaves one side wraps around to the other.": moved(0, step, "grid-wrap"),
            "The gap is black. Repeat the edge column.": moved(0, step, "constant"),
        }
        compare(f"the images at step {step}", shift(images, step), moved(0, step), slips)


@exercise(
    "10.5",
    "Find each training point's distance to its nearest neighbor, other than itself.",
    "np.fill_diagonal can blank out the zeros, and np.quantile does the rest.",
)
def strangers(rng: Generator, stranger_threshold: Any) -> None:
    Z = 10 * rng.normal(size=(100, 5))
    nearest = NearestNeighbors(n_neighbors=1).fit(Z).kneighbors()[0]
    threshold = np.asarray(stranger_threshold(Z), dtype=float)
    require(threshold.size == 1, "Return one number, for all the training points together.")
    require(threshold != 0, "Every point has found itself. Leave out the diagonal.")
    is_squared = 89 <= np.sum(nearest**2 <= threshold) <= 91
    require(not is_squared, "That is a squared distance. Take its root.")
    within = np.sum(nearest <= threshold)
    require(89 <= within <= 91, f"{within} of 100 points have a neighbor that near, not 90.")
