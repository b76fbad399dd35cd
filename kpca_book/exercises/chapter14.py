"""Checks for chapter 14, on scaling up."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, require
from ..reference import RBF, Laplacian, center_gram, principal_axes


def _summary(F: Any) -> tuple[int, Any, Any]:
    return len(F), F.mean(axis=0), len(F) * np.cov(F.T, bias=True)


def _leftovers(K: Any, chosen: Any) -> Any:
    explained = K[chosen] * np.linalg.solve(K[np.ix_(chosen, chosen)], K[chosen])
    return K.diagonal() - explained.sum(axis=0)


@exercise(
    "14.1",
    "W has the rows (1, 1/4) and (1/4, 1), and north has the similarities k = (1/2, 1/2).",
    "Solve Wβ = k. By symmetry both entries of β are equal, and ‖f‖² is β·k.",
    "Can any feature tell north from south?",
)
def two_landmarks(rng: Generator, leftover: Any, certificate: Any) -> None:
    K = RBF(np.log(2) / 2)([[1, 0], [0, 1], [-1, 0], [0, -1]])
    right = _leftovers(K, [0, 2])[1]
    slips = {
        "That is ‖f‖², the part that the landmarks explain. Subtract it from k(x, x).": 1 - right,
        "The landmarks' images are not perpendicular, so W⁻¹ is needed.": 1 / 2,
        "That is the leftover's length. The diagonal of E holds its square.": np.sqrt(right),
    }
    compare("the leftover", leftover, right, slips, tolerance=0.01)
    slips = {
        "The trace adds up all the leftovers, and south has one too.": right,
        "The landmarks themselves have no leftover.": 4 * right,
    }
    compare("the certificate", certificate, 2 * right, slips, tolerance=0.01)


@exercise(
    "14.2",
    "The joint mean lies between the two, nearer to that of the larger batch.",
    "In (14.6), ΔΔᵀ is a matrix: np.outer(shift, shift).",
    "For the question: how far apart are floating-point numbers near 10¹⁹? Ask np.spacing.",
)
def merging(rng: Generator, merge: Any) -> None:
    d, (n_A, n_B) = rng.integers(2, 6), rng.choice(range(4, 20), 2, replace=False)
    first, second = rng.gamma(2.0, size=(n_A, d)), rng.normal(-1, 1, (n_B, d))
    A, B, (n, mean, S) = _summary(first), _summary(second), _summary(np.vstack([first, second]))
    found = merge(A, B)
    require(len(found) == 3, "Return three things: the count, the mean and the scatter.")
    compare("the count", found[0], n)
    slips = {"The batches differ in size, so weight their means.": (A[1] + B[1]) / 2}
    compare("the mean", found[1], mean, slips)
    within, shift = A[2] + B[2], B[1] - A[1]
    slips = {
        "The two means differ, and that adds to the scatter.": within,
        "The last term needs its weight n_A n_B / n.": within + np.outer(shift, shift),
        "ΔΔᵀ is an outer product, not a dot product.": within + np.trace(S - within),
        "That is the covariance. The scatter is not divided by n.": S / n,
    }
    compare("the scatter", found[2], S, slips)


@exercise(
    "14.3",
    "Only the frequencies change: draw them with rng.standard_cauchy, and multiply by γ.",
    "Expand cos(ω₁δ₁ + ω₂δ₂). The two frequencies are independent, and a sine averages to zero.",
    "An entry of FFᵀ is an average of m/2 cosines. Find their variance from cos² = (1 + cos 2θ)/2.",
)
def other_waves(rng: Generator, laplacian_features: Any) -> None:
    n, d, m = rng.integers(8, 13), rng.integers(2, 5), 2 * int(rng.integers(7000, 9000))
    gamma = rng.uniform(4, 20)
    X = rng.uniform(0, 1.5 / gamma, (n, d))
    F = np.asarray(laplacian_features(X, gamma, m, rng), dtype=float)
    require(F.shape != (len(X), 2 * m), "That makes 2m features. Draw m/2 frequencies.")
    require(F.shape == (len(X), m), f"Expected n rows of m features, {(len(X), m)}, not {F.shape}.")
    lengths = (F**2).sum(axis=1)
    require(np.allclose(lengths, 1, atol=0.05), "Each row must have length 1. Scale by √(2/m).")
    slips = {
        "Those are normal frequencies, which give the RBF kernel.": RBF(gamma)(X),
        "The factor √(2γ) belongs to the RBF kernel. Here it is γ.": Laplacian(np.sqrt(2 * gamma))(
            X
        ),
        "The frequencies are not multiplied by γ.": Laplacian(1)(X),
    }
    compare("FFᵀ", F @ F.T, Laplacian(gamma)(X), slips, tolerance=0.05)


@exercise(
    "14.4",
    "In pivoted_cholesky, only the line that picks p has to change, and what is returned.",
    "For the explanation, count how many landmarks each rule spends on outliers.",
)
def greedy(rng: Generator, greedy_pivots: Any) -> None:
    X, m = rng.gamma(2.0, 0.5, (rng.integers(35, 50), rng.integers(2, 5))), int(rng.integers(7, 12))
    kernel = RBF(rng.uniform(0.1, 0.6))
    rows = list(greedy_pivots(X, kernel, m))
    are_rows = len(rows) == m and all(np.ndim(row) == 0 and row in range(len(X)) for row in rows)
    require(are_rows, "Return the m row numbers of the pivots, not the points or the features.")
    require(len(set(rows)) == m, "A pivot is repeated. Update the leftovers after each step.")
    rows = list(map(int, rows))
    for step in range(1, m):
        left = _leftovers(kernel(X), rows[:step])
        require(
            left[rows[step]] > left.max() - 1e-5,
            f"Pivot {step + 1} does not have the largest leftover, given those before it.",
        )


@exercise(
    "14.5",
    "np.linalg.qr(Z)[0] has perpendicular unit columns with the same span as Z.",
    "Scores have mean zero, so HQ = Q, and K serves as well as K_c.",
)
def polishing(rng: Generator, polish: Any) -> None:
    K = RBF(rng.uniform(0.1, 0.3))(rng.gamma(2.0, size=(rng.integers(40, 60), 4)))
    features = np.linalg.solve(np.linalg.cholesky(K[:8, :8]), K[:8]).T  # of eight landmarks
    Z = principal_axes(features)[2][:, : rng.integers(2, 6)]
    projected = Z.T @ center_gram(K) @ Z
    right = np.sort(np.linalg.eigvals(np.linalg.solve(Z.T @ Z, projected)).real)[::-1]
    slips = {
        "Put the largest first.": right[::-1],
        "The columns of Q must have length 1, and scores do not.": np.linalg.eigvalsh(projected)[
            ::-1
        ],
        "That is only the diagonal of QᵀK_cQ. Take its eigenvalues.": (
            projected.diagonal() / (Z**2).sum(axis=0)
        ),
    }
    compare("the estimates", polish(K, Z), right, slips)
