"""The Tennessee Eastman process, a published simulation of a chemical plant."""

import numpy as np

from .._input import Array
from ._wheels import read

_MEASURED = """A feed, D feed, E feed, A and C feed, recycle flow, reactor feed, reactor pressure,
reactor level, reactor temperature, purge rate, separator temperature, separator level,
separator pressure, separator underflow, stripper level, stripper pressure, stripper underflow,
stripper temperature, stripper steam flow, compressor work, reactor coolant temperature,
condenser coolant temperature"""
_VALVES = """D feed, E feed, A feed, A and C feed, recycle, purge, separator outlet,
stripper outlet, stripper steam, reactor coolant, condenser coolant"""


def load_tennessee_eastman(fault: int = 0, part: str = "test") -> tuple[Array, list[str]]:
    """One run, with a row every 3 minutes, and the names of its 33 columns.

    The columns are the 22 continuous measurements and the 11 valves; the 19 slower chemical
    analyses are left out. Fault 0 is normal operation, and the faults are 1 to 21. A "test" run has
    960 rows, and its fault starts at row 160. A "train" run has 500 normal rows, or 480 that
    follow the start of the fault.

    The model is by Downs and Vogel (1993), and the runs are by Chiang, Russell and Braatz (2001),
    from the package bibmon. This project's license does not cover them.
    """
    if fault not in range(22) or part not in ("train", "test"):
        raise ValueError(f'Choose a fault from 0 to 21, and "train" or "test": {fault!r}, {part!r}')
    name = f"d{int(fault):02}{'_te' if part == 'test' else ''}.dat"
    table = np.loadtxt(read("tennessee_eastman", f"bibmon/tennessee_eastman/{name}").splitlines())
    if name == "d00.dat":  # the one file that has a column for each time
        table = table.T
    names = [sensor.strip() for sensor in _MEASURED.split(",")]
    names += [f"{valve.strip()} valve" for valve in _VALVES.split(",")]
    return np.hstack([table[:, :22], table[:, 41:]]), names
