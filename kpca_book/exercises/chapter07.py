"""Checks for chapter 7, on the components of rings."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, require
from ..reference import RBF, Polynomial, cdist, centered_eigenpairs, make_rings, pdist


def _radial_place(radii: tuple[float, ...], kernel: Any) -> int:
    """Which component of clean rings has the most variance between the rings, counting from 1."""
    points, _ = make_rings(radii, 16, noise=0, even=True)
    _, U = centered_eigenpairs(kernel(points), 5)
    spread = U.reshape(len(radii), 16, -1).mean(axis=1).std(axis=0)
    return int(spread.argmax()) + 1 if spread.max() > 1e-6 else len(spread) + 1


@exercise(
    "7.1",
    "The squared distance between points an angle δ apart is 2 − 2 cos δ.",
    "The eigenvalue of wave h is the first row of K dotted with cos hδ, for δ = 0°, 60°, … 300°.",
)
def six_points(rng: Generator, row: Any, mu: Any) -> None:
    hexagon, _ = make_rings((1,), 6, noise=0, even=True)
    slips = {"The kernel takes the squared distance.": 2.0 ** -cdist(hexagon, hexagon)[0]}
    compare("the row", row, RBF(np.log(2))(hexagon)[0], slips, tolerance=0.006)
    right = centered_eigenpairs(RBF(np.log(2))(hexagon), 5)[0][::2]
    slips = {
        "Those are the strengths μ/n. An eigenvalue is a sum over the row, not a mean.": right / 6,
        "The point's similarity to itself, 1, belongs in each sum.": right - 1,
    }
    compare("the eigenvalues", mu, right, slips, tolerance=0.006)


@exercise(
    "7.2",
    "Here m₂ = (5 + R²)/3 and m₄ = (17 + R⁴)/3.",
    "The radial variance must beat both pairs. Against h = 2 you get a quadratic equation in R².",
)
def how_far_out(rng: Generator, R: Any) -> None:
    def place(outer: float) -> int:
        return _radial_place((1, 2, outer), Polynomial())

    R = float(filled(R))
    require(2 < R < 1000, "R is the radius of the outermost ring, a number a little above 2.")
    if place(R - 0.01) > 1 and place(R + 0.01) == 1:
        return
    root = np.sqrt(R)
    require(not place(root - 0.03) > place(root + 0.03) == 1, "That is R². Take its root.")
    require(
        (place(R - 0.03), place(R + 0.03)) != (5, 3),
        "There the radial component passes the h = 1 pair. It must beat the h = 2 pair too.",
    )
    require(place(R) == 1, "At that R a pair of waves still comes first.")
    require(False, "At that R the radial component is first, but a smaller R would do.")


@exercise(
    "7.3",
    "cdist(Z, Z) holds every distance twice. np.triu_indices(len(Z), 1) picks each pair once.",
    "np.corrcoef of two lists returns a 2 × 2 table. You want an entry off its diagonal.",
)
def two_plots(rng: Generator, plot_match: Any) -> None:
    def r(first: Any, second: Any) -> Any:
        a, b = first - first.mean(), second - second.mean()
        return np.sum(a * b) / (np.linalg.norm(a) * np.linalg.norm(b))

    Z = rng.gamma(2.0, size=(rng.integers(10, 20), 2))
    other = 3 * Z @ [[0.6, 0.8], [-0.8, 0.6]] + rng.normal(size=Z.shape)
    slips = {
        "That compares coordinates, which change when a plot is turned.": r(Z, other),
        "Use the distances, not their squares.": r(pdist(Z) ** 2, pdist(other) ** 2),
        "That counts each point's zero distance to itself.": r(cdist(Z, Z), cdist(other, other)),
    }
    compare("the correlation", plot_match(Z, other), r(pdist(Z), pdist(other)), slips)
    Z, other = np.array([[[0.0, 0], [1, 0], [4, 1]], [[0, 0], [4, 1], [1, 0]]])
    right = r(pdist(Z), pdist(other))
    slips = {"Keep the sign: it is negative when near pairs have become far ones.": -right}
    compare("the correlation", plot_match(Z, other), right, slips)


@exercise(
    "7.4",
    "A thin band is almost one ring. In what order do the waves of one ring come?",
    "Each wave number from 1 up has a cosine and a sine. What does centering do to h = 0?",
)
def annulus(rng: Generator, waves: Any) -> None:
    points, _ = make_rings((1,), 100, noise=0.2, even=True)  # fewer points have the same waves
    _, U = centered_eigenpairs(RBF(1.5)(points), 6)
    right = np.abs(np.fft.rfft(U, axis=0)).argmax(axis=0)
    slips = {
        "Waves come in pairs, a cosine and a sine.": np.arange(1, 7),
        "The constant would come first, but centering removes it.": [0, *right[:-1]],
        "Those count the red and blue lobes. One red and one blue make one wave.": 2 * right,
    }
    compare("the wave numbers", waves, right, slips)


@exercise(
    "7.5",
    "PC3 is column 2 of quadratic_scores(points). It separates if its gap is positive.",
    "For the explanation: (7.6) needs uncorrelated features. How close are 49/9 and 14/3?",
)
def random_angles(rng: Generator, third_separates: Any) -> None:
    def rings(*radii: float, even: bool = True) -> tuple[Any, Any]:
        count, seed = int(rng.integers(20, 30)), int(rng.integers(1000))
        return make_rings(radii, count, noise=0.01, even=even, random_state=seed)

    def says(points: Any, labels: Any) -> bool:
        order = rng.permutation(len(points))
        answer = third_separates(points[order], labels[order])
        require(not isinstance(answer, float), "Return True or False, not the size of the gap.")
        return bool(answer)

    require(
        not says(*rings(1, 2, 10)), "For radii 1, 2 and 10 it is PC1 that separates. Ask about PC3."
    )
    require(
        says(*rings(1.5, 3, 4.5)),
        "PC3 does separate even rings of radii 1.5, 3 and 4.5. It is column 2 of the scores.",
    )
    require(says(*rings(1, 2, 3)), "PC3 does separate even rings of radii 1, 2 and 3. Use gamma=1.")
    require(not says(*rings(0.3, 0.6, 1)), "For radii 0.3, 0.6 and 1 it is PC5 that separates.")
    for end in (0, -1):  # a point of the middle ring trades labels with an inner or an outer one
        points, labels = rings(1, 2, 3)
        labels[[end, len(labels) // 2]] = labels[[len(labels) // 2, end]]
        require(not says(points, labels), "Two labels overlap on PC3 here. Both gaps must be open.")
    points, labels = rings(1, 2, 3, even=False)
    third = centered_eigenpairs(Polynomial()(points), 3)[1][:, 2]
    right = np.count_nonzero(np.diff(labels[third.argsort()])) == 2
    require(says(points, labels) == right, "That fails at random angles. Use the sample's own PC3.")


@exercise(
    "7.6",
    "Scaling both radii only rescales γ, so fix the outer one at 1.",
    "For each inner radius, scan γ and divide the radial variance by that of the best h = 1 wave.",
)
def never_first(rng: Generator, ratio: Any) -> None:
    def can_lead(inner: float) -> bool:
        return any(_radial_place((inner, 1), RBF(gamma)) == 1 for gamma in np.geomspace(1, 8, 16))

    ratio = float(filled(ratio))
    require(0 < ratio < 1, "Divide the inner radius by the outer, for a number between 0 and 1.")
    require(can_lead(ratio - 0.01), "At that ratio no γ puts the radial component first.")
    require(not can_lead(ratio + 0.01), "A larger inner ring can still come first. Scan γ finely.")
