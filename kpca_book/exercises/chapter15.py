"""Checks for chapter 15, on point clouds."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require


@exercise(
    "15.1",
    "The rule keeps the fewest leading eigenvalues whose sum reaches that share of the total.",
    "For the explanation: how far, in feature space, is a point at a distance r off the wall?",
)
def by_share(rng: Generator, count_for_share: Any) -> None:
    mu = np.sort(5 * rng.gamma(0.5, size=rng.integers(30, 60)))[::-1]
    for share in (rng.uniform(0.5, 0.8), 0.95):
        right = min(q for q in range(len(mu) + 1) if mu[q:].sum() <= (1 - share) * mu.sum())
        slips = {
            "One short: that is an index, or a count that stays just below the share.": right - 1,
            "Divide by the sum of all the eigenvalues, to get shares.": 1,
        }
        compare("the count", count_for_share(mu, share), right, slips)


@exercise(
    "15.2",
    "Put the point at (1, 0). By symmetry it moves to the mean of its patch.",
    "For small angles u, cos u ≈ 1 − u²/2, and the weight is 1 − u²/θ².",
    "Integrate the weight, and the weight times u², from −θ to θ.",
)
def shrinking(rng: Generator, shrunk_radius: Any) -> None:
    theta = rng.uniform(0.1, 0.35)
    u = np.linspace(-theta, theta, 2001)
    loss = 1 - np.average(np.cos(u), weights=1 - (u / theta) ** 2)
    slips = {
        "That is for equal weights. Near neighbors count for more.": 1 - np.cos(u).mean(),
        "The factor 1/2 of cos u ≈ 1 − u²/2 is missing.": 2 * loss,
        "That is how much the circle shrinks. Return the radius that is left.": 1 - loss,
    }
    compare("the radius", 1 - shrunk_radius(theta), loss, slips, tolerance=0.02)


@exercise(
    "15.3",
    "Only x₃ moves, by (1 − a)x₃. The three slopes are 1, 1 and a.",
    "Only the term moved/s′² knows of the wrong level. Set the derivative in a to zero.",
)
def wrong_noise_level(rng: Generator, chosen_factor: Any) -> None:
    a = np.linspace(-4, 1, 50_001)

    def best(weight: float, slope: float) -> float:
        return float(a[np.argmin(weight * (1 - a) ** 2 + slope * a)])

    for ratio in (rng.uniform(0.6, 0.9), rng.uniform(1.1, 1.4)):
        slips = {
            "The ratio is upside down: it is s′/s.": best(ratio**2, 2),
            "The estimate has the noise variance in it, so square the ratio.": best(1 / ratio, 2),
            "The divergence counts twice in (15.4).": best(ratio**-2, 1),
            "Nothing keeps a from being negative.": abs(best(ratio**-2, 2)),
        }
        compare("the factor", chosen_factor(ratio), best(ratio**-2, 2), slips, tolerance=0.01)


@exercise(
    "15.4",
    "Ask np.spacing(np.float32(5_000_000)) how far apart such numbers are.",
    "Subtract a point near the cloud, while the numbers still have all their digits.",
)
def on_the_map(rng: Generator, split_origin: Any) -> None:
    points = rng.gamma(2.0, size=(rng.integers(30, 60), 3)) + rng.uniform(1e5, 9e6, 3)
    found = split_origin(points)
    require(len(found) == 2, "Return two things: the points to save, and the origin.")
    too_far = "The saved numbers are too large. Take a nearer origin."
    limit = 2**15  # below it, rounding to float32 moves a number by less than 0.001
    with part("the points"):
        local = np.asarray(filled(found[0]), dtype=float)
        require(
            local.shape == points.shape, "Return the points to save first, and then the origin."
        )
        lost = np.ptp(points - local, axis=0).max()
        require(lost < 2, "Subtract the same origin from every point.")
        require(lost < 2e-3, "Digits were lost before the subtraction. Subtract first, then round.")
    with part("the origin"):
        origin = np.asarray(filled(found[1]), dtype=float)
        require(origin.size == 3, "The origin is a point, with one number for each column.")
        if found[0] is not ...:
            is_restored = np.abs(local + origin - points).max() < 1e-3
            require(is_restored, "Adding the origin must restore the points.")
        require(np.abs(points - origin).max() < limit, too_far)
    if found[0] is not ...:
        require(np.abs(local).max() < limit, too_far)
