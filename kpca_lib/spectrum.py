"""The eigenvalues μ and eigenvectors u of K_c, and what to do with them: steps 3 to 5."""

import numpy as np
from scipy import linalg

from ._input import Array, Request


def eigenpairs(Kc: Array, weights: Array, q: Request = None) -> tuple[Array, Array]:
    """Solutions of K_c u = μu in ascending order: all, or the last q (chapter 5). Kc is spoiled.

    With weights w on the diagonal of W the equation is K_c W u = μu, and Σ_i w_i u_i² = 1.
    That is the symmetric problem of the matrix √W K_c √W, whose eigenvectors are √W u.
    """
    n, root = len(Kc), np.sqrt(weights)[:, None]
    Kc *= root
    Kc *= root.T
    if isinstance(q, int) and q < n / 20:  # a few take half the time, but ties can lose some
        mu, U = linalg.eigh(Kc, subset_by_index=(n - q, n - 1))
        if len(mu) == q:
            return mu, U / root
    mu, U = linalg.eigh(Kc.T, overwrite_a=True, driver="evd")
    return mu, U / root


def keep_largest(mu: Array, U: Array, q: Request, trace: float, floor: float) -> tuple[Array, ...]:
    """μ₁ ≥ … ≥ μ_q and their eigenvectors, from pairs in ascending order as they are found.

    An eigenvalue up to `floor` is negative or rounding error, so it has no axis. If the request
    reaches that far, the remaining eigenvalues and columns are zero.
    """
    mu, U = mu[::-1], U[:, ::-1]
    q = q if isinstance(q, int) else count_components(mu, q, trace, floor)
    real = int(np.sum(mu[:q] > floor))
    return np.pad(mu[:real], (0, q - real)), np.pad(U[:, :real], [(0, 0), (0, q - real)])


def count_components(mu: np.ndarray, q: Request, trace: float, floor: float) -> int:
    """For descending eigenvalues: a given count, all above the floor, or a share of `trace`."""
    real = mu[mu > floor]
    if not isinstance(q, float):
        return q or len(real)
    return min(int(np.sum(np.cumsum(real) < q * trace)) + 1, len(real))


def column_signs(U: Array, tolerance: float = 0) -> Array:
    """+1 or −1 for each column: the sign of its entry of largest absolute value (chapter 6).

    Of two such entries the first wins, so that an error of about `tolerance` does not decide.
    """
    size = np.abs(U)
    extreme = np.argmax(size >= (1 - 1e-9 - 10 * tolerance) * size.max(axis=0), axis=0)
    return np.where(U[extreme, np.arange(U.shape[1])] < 0, -1.0, 1.0)
