"""Chapter 19's places for a reader's own data give the right map, or say what is wrong."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

from booktools.notebook import ROOT, read_cells

CELLS = [c.source for c in read_cells(ROOT / "notebooks/19_molecules_and_species.ipynb", "code")]
TABLE = np.array([[9, 1, 0], [4, 4, 1], [0, 2, 7]])


def run(space, *openings):
    for opening in openings:
        (cell,) = [cell for cell in CELLS if cell.startswith(opening)]
        exec(cell, space)
    return space


@pytest.fixture
def chapter(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().draw_without_rendering())
    with plt.rc_context(), np.printoptions():
        yield run({}, "import matplotlib", "# Chore: load the tools", "# Chore: take the names")
    plt.close("all")


@pytest.mark.parametrize(
    "sites, names",
    [
        (TABLE, ["1", "2", "3"]),
        (pd.DataFrame(TABLE, index=["x", "y", "x"]), ["x", "y", "x"]),
        (dict(zip(["a", "$b$^", "c"], TABLE.tolist(), strict=True)), ["a", r"\$b\$^", "c"]),
    ],
)
def test_three_named_sites_lie_at_their_dissimilarities(chapter, sites, names):
    drawn = run(chapter | {"my_sites": sites}, "# Figure: the map of your sites")
    assert [text.get_text() for text in drawn["ax"].texts] == names
    np.testing.assert_allclose(pdist(drawn["my_map"]), [9 / 19, 17 / 19, 12 / 18])


@pytest.mark.parametrize(
    "sites, message",
    [
        (TABLE * [[1], [0], [1]], "Site 2 is empty"),
        (pd.DataFrame(TABLE).replace(7, np.nan), "Site 2 has 'nan'"),
        (pd.DataFrame(TABLE).assign(name=list("abc")), "Site 0 has 'a'"),
        (-TABLE, "Site 1 has '-9'"),
        ({"a": [1, 2], "b": [1], "c": [2, 1]}, "Site b has not as many"),
        (TABLE[:2], "three sites or more"),
        (np.ones((4, 2)), "All the sites are the same"),
    ],
)
def test_a_table_without_a_map_says_why(chapter, sites, message):
    with pytest.raises(ValueError, match=message):
        run(chapter | {"my_sites": sites}, "# Figure: the map of your sites")


@pytest.mark.parametrize("text", ["C1CC", "CC O", "", "ethanol"])
def test_a_mistyped_molecule_is_named(chapter, text):
    with pytest.raises(ValueError, match=f"'{text}' is not the SMILES string"):
        chapter["parse"](text)


def test_a_drawing_has_its_charges_and_fits_its_axes(chapter):
    ax = plt.subplots()[1]
    _, places = chapter["draw_molecule"](ax, "[NH3+]" + "C" * 25 + "(=O)[O-]")
    assert {"NH$_3$$^{+}$", "O$^{-}$"} <= {text.get_text() for text in ax.texts}
    assert np.all(np.abs(places) < [ax.get_xlim()[1], ax.get_ylim()[1]])
