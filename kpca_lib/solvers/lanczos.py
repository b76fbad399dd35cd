"""Block Lanczos: the leading eigenpairs from a few products of K with blocks of vectors."""

from typing import Any

import numpy as np
from scipy.linalg import qr
from sklearn.utils import check_random_state
from tqdm import tqdm

from .._blocks import map_blocks, one_blas_thread, slices
from .._input import Array, Request, require_room
from ..spectrum import column_signs, keep_largest
from .dense import Solution, unit_axes
from .gram import SMALL, Gram

TILE = 240  # a tile stays in the cache while it serves both as itself and as its mirror image


def tiled(gram: Gram, progress: bool = False) -> Any:
    """V → KV for blocks of vectors V (n, b), from the tiles of one triangle: about n²/2 numbers."""
    n = len(gram.weights)
    tile = TILE if n > SMALL / 2 else n
    store = np.empty(n * (n + tile) // 2)  # in one piece, which the system hands out faster

    def fill(columns: slice) -> tuple[slice, Array]:
        start, width = columns.start * (columns.start + tile) // 2, columns.stop - columns.start
        band = store[start:][: columns.stop * width].reshape(-1, width)  # down to the diagonal
        for rows in slices(columns.stop, 4 * tile):
            band[rows] = gram.block(rows, columns)
        return columns, band

    def times(V: Array) -> Array:
        def band_times(stored: tuple[slice, Array]) -> Array:
            columns, band = stored
            part = np.empty((columns.stop, V.shape[1]))
            part[columns] = band[columns] @ V[columns]
            for rows in slices(columns.start, tile):
                np.matmul(band[rows], V[columns], out=part[rows])
                part[columns] += band[rows].T @ V[rows]
            return part

        V, product = np.ascontiguousarray(V), np.zeros(V.shape)
        for part in map_blocks(band_times, bands):
            product[: len(part)] += part
        return product

    bands = list(map_blocks(fill, slices(n, tile)[::-1], progress))
    return times


def solve_lanczos(gram: Gram, request: Request, model: Any, most: float = np.inf) -> Any:
    """K_c u = μu within span{V, K_c V, …} for a random block V, or None if q exceeds `most`."""
    n, times = len(gram.weights), None
    q = min(request if isinstance(request, int) else 16, n - 1)
    width = 8 if q <= 6 or n <= SMALL else 16
    while q <= most:
        width, what = max(width, q // 8), f"Kernel PCA on {n:,} points"
        require_room(what, lanczos_size(n, q, width), model.max_memory_gb)
        times = times or tiled(gram, model.progress)
        mu, U, lowest, means = _iterate(gram, model, times, q, width)
        trace = gram.weights @ (gram.diagonal - means)
        missing = 0 if isinstance(request, int) else (request or 1) * trace - mu.sum()
        # A block finds as many copies of an eigenvalue as it has random vectors, and no more.
        first, last = mu[: max(q - width + 1, 0)], mu[width - 2 : -1]
        is_tie = first - last < 1e-4 * first
        if np.any(is_tie & (last > max((1 + 1e-6) * mu[-1], gram.floor))):
            width *= 2
        elif (missing > 0 or request is None) and mu[-1] > gram.floor and q < n - 1:
            # No later eigenvalue is above mu[-1], so it takes at least that many more.
            q = min(max(2 * q, q + 1 + int(missing / mu[-1])), n - 1)
        else:
            mu, U = keep_largest(mu[::-1], U[:, ::-1], request, trace, gram.floor)
            U *= column_signs(U, gram.tolerance)
            return Solution("lanczos", mu, U, means, unit_axes(gram, mu, U, means), lowest)
    return None


def lanczos_size(n: int, q: int, width: int = 16) -> int:
    """Numbers held: the triangle, the basis, and as much again during a restart."""
    return n * (n + TILE) // 2 + 2 * n * min(n, 4 * q + 20 * width)


def _iterate(gram: Gram, model: Any, times: Any, q: int, width: int) -> Any:
    """The top q eigenvalues and eigenvectors, the lowest eigenvalue met, and K's column means."""
    n, rng = len(gram.weights), check_random_state(model.random_state)
    root = np.sqrt(gram.weights)[:, None]  # with weights, the matrix is √W K √W, as in spectrum.py
    limit, due = min(n, 4 * q + 20 * width), 2 * q + 3 * width
    Q, T = np.empty((limit, n)), np.empty((limit, limit))  # orthonormal rows, and QKQᵀ
    # Row 0 is the constant vector. The others are perpendicular to it, and on such vectors K
    # and K_c have the same quadratic form. So leaving row 0 out of T does all the centering.
    start = rng.standard_normal((min(width, n), n)).T
    start[:, 0] = 1
    V, m, recent, lowest = qr(root * start, mode="economic")[0], 0, 0, 0.0
    with one_blas_thread(), tqdm(desc="Lanczos products", disable=not model.progress) as bar:
        for _ in range(1000):
            W = root * times(root * V)
            bar.update()
            if m == 0:
                column_means = W[:, 0] / (root[:, 0] * (V[:, 0] @ root))
            new, m = slice(m, m + V.shape[1]), m + V.shape[1]
            Q[new], T[:m, new] = V.T, 0
            # KV has parts along the last two blocks only. The second pass removes rounding.
            for rows in (slice(recent, m), slice(0, m)):
                parts = Q[rows] @ W
                T[rows, new] += parts
                W -= (parts.T @ Q[rows]).T
            T[new, :m], recent = T[:m, new].T, new.start
            V, R = qr(W, mode="economic")

            if m >= due or (m + width > limit and m > q):
                # The test costs m³ and a vector n², so on small problems it comes less often.
                due = m + max(3 * width * (n <= SMALL), min(m // 3, 4 * m**3 // n**2))
                mu, S = np.linalg.eigh(T[1:m, 1:m])
                lowest = min(lowest, mu[0])
                mu, S = mu[::-1], np.vstack([np.zeros(m - 1), S[:, ::-1]])
                # Only the newest block leads out of the basis, so this is ‖K_c u − μu‖.
                residuals = np.linalg.norm(R @ S[new, :q], axis=0)
                if m == n or np.all(residuals <= gram.tolerance * abs(mu[:q]) + gram.floor / 10):
                    return mu[:q], Q[:m].T @ S[:, :q] / root, lowest, column_means
            V = _new_directions(V, R, Q[:m], gram.floor, rng)[:, : n - m]
            if m + V.shape[1] > limit:  # restart from the better half of what has been found
                kept = limit // 2
                Q[1:kept], T[1:kept, 1:kept] = S[:, : kept - 1].T @ Q[:m], np.diag(mu[: kept - 1])
                m, recent, due = kept, 0, due - m + kept
    raise ValueError("The eigenvalues are too crowded for Lanczos. Use eigen_solver='dense'.")


def _new_directions(V: Array, R: Array, Q: Array, floor: float, rng: Any) -> Array:
    """V, made safely perpendicular to the rows of Q if it came from a nearly singular VR."""
    sizes = np.linalg.svd(R, compute_uv=False)
    if sizes[-1] <= floor:
        # K has run out of new directions. Noise far below the floor supplies fresh ones.
        V = V @ R + rng.standard_normal(V.shape) * (floor / 100 or 1) / np.sqrt(len(V))
        V = qr(V - Q.T @ (Q @ V), mode="economic")[0]
    elif sizes[0] < 100 * sizes[-1]:
        return V
    return qr(V - Q.T @ (Q @ V), mode="economic")[0]
