"""A `Table` for a Dask array: each chunk becomes an ordinary `Table` on its worker."""

from contextlib import nullcontext
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from .._blocks import Table
from .._input import Points, as_table, from_origin


def as_dask_table(X: Any, min_rows: int, progress: bool) -> Table:
    if X.ndim != 2 or not X.shape[0] >= min_rows:  # an unknown length is NaN
        raise ValueError(
            f"Expected a 2D Dask array of at least {min_rows} rows, not shape {X.shape}. "
            "If its length is unknown, call X.compute_chunk_sizes() first."
        )

    def checked(chunk: Any, block_info: Any = None) -> Points:
        return as_table(chunk, first_row=block_info[0]["array-location"][0][0])

    X = X.rechunk({0: tuple(filter(None, X.chunks[0])), 1: -1})
    return DaskTable(X.map_blocks(checked, meta=np.empty((0, 0), X.dtype)), progress=progress)


class DaskTable(Table):
    def rows(self, which: Any) -> Points:
        return from_origin(self.X[which].compute(), self.origin)

    def total(self, function: Any, width: int = 1) -> Any:
        from dask import delayed
        from tqdm.dask import TqdmCallback

        chunks, ends = self.X.to_delayed().ravel(), np.cumsum(self.X.chunks[0])[:-1]
        weights = [None] * len(chunks) if self.weights is None else np.split(self.weights, ends)
        origin = self.origin  # so that no task carries the whole table along
        on_chunk = delayed(lambda chunk, w: Table(chunk, w, origin).total(function, width))
        parts = list(map(on_chunk, chunks, weights))
        while len(parts) > 1:  # in pairs, so that no worker holds more than a few sums
            parts = [reduce(add, parts[i : i + 2]) for i in range(0, len(parts), 2)]
        with TqdmCallback(desc="chunks") if self.progress else nullcontext():
            return parts[0].compute()

    def map_rows(self, function: Any, width: int, q: int) -> Any:
        origin, shape = self.origin, (self.X.chunks[0], (q,))
        return self.X.map_blocks(
            lambda X: Table(X, None, origin).map_rows(function, width, q), chunks=shape, dtype=float
        )
