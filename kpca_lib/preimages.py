"""Ways back from feature space to input space (chapter 9).

The target is ψ = Σ_i w_i φ(x_i), and its pre-image is the x that minimizes ‖φ(x) − ψ‖².
Throughout, X (n, d) holds the training points, and W (m, n) the weights of m targets.
If the training points were weighted, `shares` (n,) holds those weights over their sum.
"""

from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from ._blocks import Table, map_blocks, row_blocks
from ._input import Array, as_count, as_table, dense, require_number, require_room
from .kernels import RBF, Kernel
from .solvers.linear import explicit

__all__ = [
    "distance_preimages",
    "expansion_weights",
    "fixed_point_preimages",
    "gradient_preimages",
    "learned_preimages",
    "rescaled_scores",
]


def expansion_weights(Z: Array, alpha: Array, shares: Array | None = None) -> Array:
    """w = β + (1 − Σ_i β_i)/n with β = Σ_j z_j α_j, for scores Z (m, q) (chapter 9).

    The second term puts back the mean that centering removed. `alpha` is (n, q).
    """
    alpha = _shaped("alpha", alpha)
    B = _shaped("Z", Z, None, alpha.shape[1]) @ alpha.T
    return B + (1 - B.sum(axis=1, keepdims=True)) * (1 / len(alpha) if shares is None else shares)


def rescaled_scores(
    Z: Array, kernel_means: Array, alpha: Array, column_means: Array, shares: Array | None = None
) -> Array:
    """(z + b)/c − b: the scores Z (m, q) as they were before noise shrank φ(x) by c (chapter 9).

    b holds the mean's coordinates along the axes, and c compares φ(x) with the mean in the one
    direction that the axes leave out of it. `kernel_means` (m,) is mean_i k(x, x_i).
    """
    grand_mean = np.average(column_means, weights=shares)
    b = (column_means - grand_mean) @ alpha
    height = grand_mean - b @ b  # squared, of the principal subspace above the origin
    overlap = kernel_means - (Z + b) @ b
    # A point that the kernel cannot see, or sees on the wrong side, has no size to restore.
    c = np.divide(overlap, height, out=np.ones(len(Z)), where=np.minimum(overlap, height) > 1e-12)
    return (Z + b) / c[:, None] - b


def fixed_point_preimages(kernel: Kernel, X: Array, W: Array, start: Array) -> Array:
    """x ← Σ_i w_i k(x, x_i) x_i / Σ_i w_i k(x, x_i), from the rows of `start` (chapter 9).

    The denominator is the overlap φ(x)·ψ, which the pre-image maximizes. Where it vanishes, the
    search starts from the nearest training point instead. Negative weights can make a step
    overshoot, so a step that lowers the overlap is halved. For a sum of RBF kernels, each term
    pulls in proportion to its γ.
    """
    X, W, start = _search_input(X, W, start)
    terms = gaussians_of(kernel)
    steepest, height = max(gamma for _, gamma in terms), sum(c for c, _ in terms)

    def overlap_and_pull(W: Array, points: Array) -> tuple[Any, Any]:
        parts = [(gamma, c / height * W * RBF(gamma).matrix(points, X)) for c, gamma in terms]
        return sum(part.sum(axis=1) for _, part in parts), sum(g * part for g, part in parts)

    points = start.copy()
    overlap, pull = overlap_and_pull(W, points)
    stranded = overlap <= 1e-12
    points[stranded] = X[cdist(points[stranded], X).argmin(axis=1)]
    overlap[stranded], pull[stranded] = overlap_and_pull(W[stranded], points[stranded])

    moving, damping = np.flatnonzero(overlap > 1e-12), np.ones((len(points), 1))
    for _ in range(500):
        if moving.size == 0:
            break
        total = pull[moving].sum(axis=1, keepdims=True)
        step = damping[moving] * np.sign(total) * (pull[moving] @ X / total - points[moving])
        new_overlap, new_pull = overlap_and_pull(W[moving], points[moving] + step)
        better = new_overlap >= (1 - 1e-12) * overlap[moving]
        points[moving[better]] += step[better]
        overlap[moving[better]], pull[moving[better]] = new_overlap[better], new_pull[better]
        damping[moving[~better]] /= 2
        moving = moving[steepest * (step**2).sum(axis=1) > 1e-14]
    return points


def gradient_preimages(kernel: Kernel, X: Array, W: Array, start: Array) -> Array:
    """Minimize k(x, x) − 2 Σ_i w_i k(x, x_i) by L-BFGS, from the rows of `start` (chapter 9).

    A search that ends worse off than the nearest training point is repeated from that point.
    """
    X, W, start = _search_input(X, W, start)
    # The optimizer's tolerances are absolute, so it gets lengths and costs in the data's units.
    length = np.sqrt(X.var(axis=0).sum()) or 1.0
    unit = np.abs(kernel.squared_lengths(X)).mean() or 1.0

    def cost(move: Array, origin: Array, w: Array) -> tuple[float, Array]:
        x = origin + length * move
        others = np.vstack([X, x])
        value = kernel.matrix(x[None], others)[0] @ np.append(-2 * w, 1)
        slope = np.append(-2 * w, 2) @ kernel.gradient(x, others)  # x is in k(x, x) twice
        return value / unit, slope * length / unit

    options = {"maxiter": 500, "ftol": 1e-14, "gtol": 1e-9}
    stay, points = np.zeros(X.shape[1]), start.copy()
    for row, nearest in enumerate(X[cdist(start, X).argmin(axis=1)]):
        for origin in (start[row], nearest):
            found = minimize(cost, stay, (origin, W[row]), "L-BFGS-B", jac=True, options=options)
            points[row] = origin + length * found.x
            if found.fun <= cost(stay, nearest, W[row])[0]:
                break
    return points


def distance_preimages(
    kernel: Kernel, X: Array, feature_distances: Array, n_neighbors: int = 10
) -> Array:
    """‖x − x_i‖² = −log(1 − D_i²/2)/γ, solved for x by least squares (chapter 9).

    `feature_distances` (m, n) holds the squared distances D_i² = ‖ψ − φ(x_i)‖². Only the
    `n_neighbors` smallest of each row are used, and x is sought in the flat that they span.
    Where they hardly spread, errors are magnified. So such directions are left out, and x stays
    as near to their center as it should be to them.
    """
    ((height, gamma),) = gaussians_of(kernel, only_one=True)
    X, n_neighbors = _shaped("X", X), as_count("n_neighbors", n_neighbors)
    feature_distances = _shaped("feature_distances", feature_distances, None, len(X))
    points = np.empty((len(feature_distances), X.shape[1]))
    for row, squared in enumerate(feature_distances / height):
        nearest = np.argsort(squared, kind="stable")[:n_neighbors]
        # No two images of the RBF map are √2 apart, so such a distance has no counterpart.
        nearest = nearest[: max(1, np.count_nonzero(squared[nearest] < 2 - 1e-6))]
        wanted = -np.log(np.maximum(1 - squared[nearest] / 2, 1e-12)) / gamma
        center = X[nearest].mean(axis=0)
        spokes = X[nearest] - center
        excess = (spokes**2).sum(axis=1) - wanted
        step = np.linalg.lstsq(2 * spokes, excess - excess.mean(), rcond=0.01)[0]
        points[row] = center + step * np.sqrt(np.clip(wanted.mean() / (step @ step or 1), 0, 1))
    return points


def learned_preimages(
    Z_train: Array, X: Array, Z: Array, ridge: float, weights: Array | None = None
) -> Array:
    """x = x̄ + g(z)ᵀ(G + ridge·I)⁻¹(X − x̄): kernel ridge regression on scores (chapter 9).

    G is the RBF Gram matrix of the training scores Z_train (n, q), with γ one over their total
    variance, and g(z) holds that kernel's values between a row of Z (m, q) and Z_train.
    A training point with a weight has its ridge divided by it.
    """
    require_number("ridge", ridge, positive=True)
    X = _shaped("X", X)
    Z_train = _shaped("Z_train", Z_train, len(X))
    Z = _shaped("Z", Z, None, Z_train.shape[1])
    spread = (Z_train - np.average(Z_train, axis=0, weights=weights)) ** 2
    on_scores = RBF(1 / (np.average(spread, axis=0, weights=weights).sum() or 1.0))
    G, mean = on_scores.matrix(Z_train, Z_train), np.average(X, axis=0, weights=weights)
    G[np.diag_indices(len(X))] += ridge if weights is None else ridge / weights
    M = cho_solve(cho_factor(G, overwrite_a=True), X - mean)
    blocks = row_blocks(len(Z), len(X))
    return mean + np.vstack([on_scores.matrix(Z[rows], Z_train) @ M for rows in blocks])


def denoised(model: Any, noisy: Table, method: str) -> Array:
    """For `KernelPCA.denoise`: score the noisy rows, rescale, and search from them."""
    fitted, q, far = model._projection, model.n_components_, model._kernel.far_value
    width, Z_train = len(fitted.coefficients), model.eigenvectors_ * np.sqrt(model.eigenvalues_)
    if far is None:
        Z = noisy.map_rows(fitted.scores, width, q)
        return find_preimages(model, method, Z, Z_train, noisy)
    both = noisy.map_rows(lambda X: np.column_stack(fitted.scores_and_overlaps(X)), width, q + 1)
    means, full = model._column_means - far, getattr(fitted, "exact", fitted)
    training = (full.coefficients, means, full.mean_coefficients)
    Z = rescaled_scores(both[:, :-1], both[:, -1] - far, *training)
    if method == "learned":  # a map must learn from the kind of scores that it will be given
        Z_train = rescaled_scores(Z_train, means, *training)
    return find_preimages(model, method, Z, Z_train, noisy)


def find_preimages(model: Any, method: str, Z: Array, Z_train: Array, start: Any = None) -> Array:
    """Hand a fitted model to a method. A search begins at `start`, or at the nearest point."""
    (n, d), kernel = model.X_fit_.shape, model._kernel
    held = len(Z) * d + {"exact": 0, "learned": n * (3 * n + d)}.get(method, n * d)
    advice = "use fewer rows, or set preimage='gradient' in place of the learned map"
    require_room(f"The {method} pre-image map", held, model.max_memory_gb, advice)
    origin = 0 if model._origin is None else dense(model._origin)
    if method == "exact":
        axes = explicit(model._projection)
        return origin + axes.mean + Z @ axes.coefficients.T
    X, fitted = dense(model.X_fit_) - origin, getattr(model._projection, "exact", model._projection)
    if method == "learned":
        return origin + learned_preimages(Z_train, X, Z, model.ridge, model._weights)

    def search(rows: slice) -> Array:
        to_training = cdist(Z[rows], Z_train, "sqeuclidean")
        if method == "distance":
            # Pythagoras: ψ lies in the subspace, and each φ(x_i) has a part outside it.
            to_mean = kernel.squared_lengths(X) - 2 * model._column_means + fitted.mean_square
            outside = to_mean - (Z_train**2).sum(axis=1)
            return distance_preimages(kernel, X, to_training + outside)
        first = X[to_training.argmin(axis=1)] if start is None else dense(start.rows(rows))
        W = expansion_weights(Z[rows], fitted.coefficients, fitted.mean_coefficients)
        climb = gradient_preimages if method == "gradient" else fixed_point_preimages
        return climb(kernel, X, W, first)

    found = map_blocks(search, row_blocks(len(Z), n), model.progress, wide=True)
    return origin + np.vstack(list(found))


def gaussians_of(kernel: Any, only_one: bool = False) -> list[tuple[float, float]]:
    terms = [(c, gamma) for c, gamma in getattr(kernel, "gaussians", None) or [] if c and gamma]
    if not terms or (only_one and len(terms) > 1):
        raise ValueError("This way back is for the RBF kernel only. Use 'gradient' or 'learned'.")
    return terms


def _search_input(X: Array, W: Array, start: Array) -> tuple[Array, Array, Array]:
    X = _shaped("X", X)
    W = _shaped("W", W, None, len(X))
    return X, W, _shaped("start", start, len(W), X.shape[1])


def _shaped(name: str, values: Array, rows: int | None = None, columns: Any = None) -> Array:
    """`values` as a float table of the given size, where None stands for any."""
    table = dense(as_table(values, name, ensure_min_features=0))
    expected = (rows or len(table), table.shape[1] if columns is None else columns)
    if table.shape != expected:
        raise ValueError(f"{name} must have shape {expected}, not {table.shape}.")
    return table
