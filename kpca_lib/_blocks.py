"""Cut work into blocks, and run the blocks on as many threads as NumPy's BLAS would use."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, partial, reduce
from operator import add
from threading import Lock, local
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from ._input import Array, Points, count, finite, from_origin, take

_blas = cache(lambda: ThreadpoolController().select(user_api="blas"))
_owner_of_the_limit, _this_thread = Lock(), local()


@dataclass
class Table:
    """Checked points, read a block at a time, since there may be many."""

    X: Points  # still the user's own
    weights: Array | None = None
    origin: Points = None  # a row that is subtracted from every row
    progress: bool = False

    def rows(self, which: Any) -> Points:
        return from_origin(take(self.X, which), self.origin)

    def sample(self, size: int, rng: np.random.Generator) -> Points:
        """Rows in random order, drawn as if each were repeated as often as its weight says."""
        ends, tickets = None, count(self.X)
        if self.weights is not None:
            unit = max(self.weights[self.weights > 0].min(initial=1), self.weights.sum() / 1e15)
            ends = np.cumsum(self.weights / unit).round()
            tickets = int(ends[-1])
        drawn = rng.choice(tickets, min(size, tickets), replace=False)
        rows = drawn if ends is None else np.searchsorted(ends, drawn, side="right")
        in_order, places = np.unique(rows, return_inverse=True)  # which a disk or Dask prefers
        return self.rows(in_order)[places]

    def total(self, function: Callable[[Points, Array], Any], width: int = 1) -> Any:
        """Σ function(block, its weights), where that makes width × width numbers."""

        def on_block(rows: slice) -> Any:
            ones = np.ones(rows.stop - rows.start)
            return function(self.rows(rows), ones if self.weights is None else self.weights[rows])

        blocks = self._blocks(min(width, 2**19 // width))  # at least as many rows as features
        return reduce(add, map_blocks(on_block, blocks, self.progress, wide=width > 2048))

    def map_rows(self, function: Callable[[Points], Array], width: int, q: int) -> Any:
        """function(all rows), with q columns. A block takes `width` numbers a row on the way."""
        result = np.empty((count(self.X), q))

        def fill(rows: slice) -> None:
            result[rows] = finite(function, self.rows(rows)).reshape(result[rows].shape)

        list(map_blocks(fill, self._blocks(width), self.progress))
        return result

    def _blocks(self, width: int) -> list[slice]:
        copied = self.origin.size if isinstance(self.origin, np.ndarray) else 1
        return row_blocks(count(self.X), max(width, copied))


def slices(n: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def row_blocks(n: int, width: int) -> list[slice]:
    """Slices of n rows such that a block of `width` columns takes about 4 MB, or 16 rows."""
    return slices(n, max(16, 2**19 // max(width, 1)))


def map_blocks(function: Callable, blocks: Sequence, bar: bool = False, wide: bool = False) -> Any:
    """`function` of each block, in order. A block a core is quickest, unless they are `wide`."""
    with one_blas_thread() if len(blocks) >= 4 and not wide else nullcontext(1) as threads:
        # MKL and OpenMP keep a limit for each thread, so each worker sets its own.
        with ThreadPoolExecutor(threads, initializer=partial(_blas().limit, limits=1)) as pool:
            results = (pool.map if threads > 1 else map)(function, blocks)
            yield from tqdm(results, "blocks of rows", len(blocks)) if bar else results


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """Keep the BLAS to one thread, since idle ones spin. Yields how many threads this frees."""
    if not _owner_of_the_limit.acquire(blocking=False):  # it holds for the whole process
        yield getattr(_this_thread, "freed", 1)
        return
    try:
        seen = [blas["num_threads"] for blas in _blas().info()]  # not Apple's Accelerate
        _this_thread.freed = min(seen, default=os.cpu_count() or 1)
        with _blas().limit(limits=1):
            yield _this_thread.freed
    finally:
        _this_thread.freed = 1
        _owner_of_the_limit.release()
