"""Which solver to take for a large problem (chapter 14)."""

from typing import Any

import numpy as np

from .._blocks import one_blas_thread
from .._input import Request
from .dense import DENSE_COPIES, Solution
from .gram import SMALL, Gram
from .lanczos import lanczos_size, solve_lanczos
from .low_rank import solve_low_rank


def solve_large(gram: Gram, request: Request, model: Any) -> Solution | None:
    """Try a low rank, then Lanczos, while each promises to beat the next. None means dense."""
    if (solver := model.eigen_solver) != "auto":
        return (solve_lanczos if solver == "lanczos" else solve_low_rank)(gram, request, model)
    n, q = len(gram.weights), request if isinstance(request, int) else 16
    is_valid, room = gram.sample is None, model.max_memory_gb * 1e9 / 8
    if is_valid and min(lanczos_size(n, q), DENSE_COPIES * n**2) > room:
        return solve_low_rank(gram, request, model)
    few = n / 12 - 15 if n <= SMALL else n / 6.5  # Lanczos wins for few components
    if DENSE_COPIES * n**2 > room:
        few = np.inf
    elif request is None or (n < 1000 and not is_valid):
        few = 0  # only the dense solver is sure to meet the lowest eigenvalue of a doubtful kernel
    if is_valid and (n > SMALL or (n >= 1000 and q > few)):
        # A factor of rank r costs about n·r², Lanczos n²(40 + q), and the dense solver n³/4.
        rank = np.sqrt(n * (40 + q)) if q <= few else n / 2
        with one_blas_thread():
            if found := solve_low_rank(gram, request, model, worthwhile=rank):
                return found
    return solve_lanczos(gram, request, model, most=few)
