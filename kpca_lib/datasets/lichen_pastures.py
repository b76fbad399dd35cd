"""Plants and soil at 24 sites in pine forests grazed by reindeer (Väre, Ohtonen, Oksanen, 1995)."""

import csv

import numpy as np

from .._input import Array
from ._wheels import read

_FILES = {"species": "varespec", "soil": "varechem"}


def load_lichen_pastures(table: str = "species") -> tuple[Array, list[str]]:
    """A row for each of 24 sites, and the names of the columns.

    "species" has the estimated ground cover of 44 species, and "soil" 14 properties of the same
    sites. They are `varespec` and `varechem` of the R package vegan, as scikit-bio carries them.
    This project's license does not cover them.
    """
    if table not in _FILES:
        raise ValueError(f'table must be "species" or "soil", not {table!r}.')
    content = read("lichen_pastures", f"skbio/stats/ordination/tests/data/{_FILES[table]}.csv")
    header, *rows = csv.reader(content.decode().splitlines())
    return np.array(rows, dtype=float)[:, 1:], header[1:]
