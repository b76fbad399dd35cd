"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import KernelPCA
from sklearn.metrics.pairwise import rbf_kernel

from kpca_book.checker import verdict


def columns(images):
    return np.column_stack([image.ravel() for image in images])


def leading(Kc):
    return np.linalg.eigh(Kc)[1][:, [-1, -2]]


def keeps(program, X, q, compare=np.allclose):
    squared = pdist(X, "sqeuclidean")
    found = pdist(program(X, q)[1], "sqeuclidean")
    return compare(found, 2 - 2 * np.exp(-squared / np.median(squared)))


def keeps_all(program, X, compare=np.allclose):
    return keeps(program, X, len(X) - 1, compare)


def not_shorter(found, true):
    return all(found > true - 1e-9)


def same_gram_matrix(program, X):
    Z = program(X, len(X) - 1)[2](X)
    H = np.eye(len(X)) - 1 / len(X)
    return np.allclose(Z @ Z.T, H @ rbf_kernel(X, gamma=1 / np.median(pdist(X) ** 2)) @ H)


OWN_POINTS = np.random.default_rng(0).random((9, 8))


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("12.1", [[1], [3, 4]], "letters"),
        ("12.1", [["P"], ["Q", "R", "S"]], "other sign"),
        ("12.1", [["P", "R"], ["S"]], "Only one sum"),
        ("12.1", [["P"], ["P", "R", "S"]], "P's squares"),
        ("12.1", [["P"], ["S"]], "divisor"),
        ("12.1", [["P"], ["R"]], "S has the right scores"),
        ("12.2", [lambda images: images], "Flatten"),
        ("12.2", [columns], "still a column"),
        ("12.2", [lambda images: columns(images).reshape(len(images), -1)], "mixed"),
        ("12.3", [lambda Kc: Kc[:, :2]], "still columns"),
        ("12.3", [leading], "unit eigenvectors"),
        ("12.3", [lambda Kc: Kc @ leading(Kc)], "the length μ"),
        ("12.4", [["12.1"]], "names that audit uses"),
        ("12.4", [["lengths", "replay"]], "still perpendicular"),
        ("12.4", [["batch", "replay"]], "own row"),
        ("12.4", [["units"]], "only at the eigenvalues"),
        ("12.4", [["centered"]], "true eigenvectors"),
        ("12.4", [["replay"]], "eigenvalue zero"),
        ("12.6", [lambda program, X: keeps(program, X, 5)], "rejects a correct"),
        ("12.6", [lambda program, X: keeps(program, X, 5, lambda a, b: all(a < b))], "half the γ"),
        ("12.1", [["S"], [...]], "Only one sum"),
        ("12.1", [[...], ["R"]], "S has the right scores"),
        ("12.2", [lambda images: images.reshape(64, -1)], "Expected the shape"),
        ("12.2", [lambda images: images.reshape(64, 64)], "ValueError"),
        ("12.2", [lambda images: images[:, 0]], "Expected the shape"),
        ("12.3", [lambda Kc: leading(Kc) * np.linalg.eigvalsh(Kc)[-1] ** 0.5], "is off"),
        ("12.6", [lambda program, X: keeps_all(program, X, not_shorter)], "twice the γ"),
        ("12.6", [lambda program, X: keeps_all(program, OWN_POINTS)], "the X that it is given"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_a_check_of_gamma_alone_misses_a_skipped_component(told):
    def knows_gamma(program, X):
        squared = np.square(X[:, None] - X).sum(axis=2)
        K = np.exp(-squared / np.median(pdist(X, "sqeuclidean")))
        H = np.eye(len(X)) - 1 / len(X)
        return np.isclose(np.linalg.eigvalsh(H @ K @ H), program(X, 1)[0]).any()

    told("12.6", [knows_gamma], "skips the first")


def test_another_order_of_the_pixels_is_right_too():
    assert verdict("12.2", lambda images: [image.T.ravel() for image in images]) == "right."


@pytest.mark.parametrize(
    "number, answers",
    [
        ("12.1", ["p", {"S", "R"}]),
        ("12.2", [lambda images: images.reshape(-1, 64)]),
        ("12.2", [lambda images: columns(images).T]),
        ("12.3", [lambda Kc: KernelPCA(2, kernel="precomputed").fit_transform(Kc) * [1, -1]]),
        ("12.4", [("replay", "centered")]),
        ("12.6", [same_gram_matrix]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
