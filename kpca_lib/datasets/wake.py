"""The simulated wake of a cylinder in a channel, by the lattice Boltzmann method (chapter 17).

The flow is benchmark 2D-2 of Schäfer and Turek (1996). In cylinder diameters, the channel is 22
long and 4.1 wide, and the cylinder's center is at (2, 2). The inflow is parabolic, and the Reynolds
number of its mean speed is 100. This remakes the stored file, in about a minute:

    python -c "from kpca_lib.datasets import wake; wake.remake()"
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._input import Array

_STORED = Path(__file__).with_suffix(".npz")
_DIAMETER, _SPEED, _REYNOLDS = 20, 0.05, 100  # in cells, and in cells a step
_STEPS_A_UNIT = round(_DIAMETER / _SPEED)  # the mean flow moves one diameter in a unit of time
_SNAPSHOT_STEPS = [*range(800, 4801, 800), *range(24000, 24000 + 102 * 40, 40)]
_PROBE_EVERY = 20
_ROUNDING = 0.02  # of the stored vorticity

# A cell holds nine populations of particles: one at rest, and one flying to each neighbor.
_C = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])  # reversed, these are the opposites
_W = np.outer([1, 4, 1], [1, 4, 1]).reshape(9, 1, 1) / 36


def load_wake() -> dict[str, Array]:
    """Simulated "vorticity" ∂v/∂x − ∂u/∂y (108, 41, 120) at the "times" (108,), and a "probe".

    Units are the cylinder's diameter and the mean speed. A snapshot covers 0 < y < 4.1 (rows) and
    1 < x < 13 (columns), is rounded to 0.02, and is zero inside the cylinder. The first 6 show the
    start, and the other 102 three cycles of the settled wake. The probe records the sideways speed
    v near (4, 2) at the "probe_times".
    """
    with np.load(_STORED) as stored:
        return {**stored, "vorticity": _ROUNDING * stored["vorticity"]}


def _equilibrium(density: Array, u: Array) -> Array:
    """f_i = w_i (ρ + 3 c_i·u + 9/2 (c_i·u)² − 3/2 u·u), the form for incompressible flow."""
    along = np.tensordot(_C, u, 1)
    return _W * (density - 1.5 * (u**2).sum(axis=0) + along * (3 + 4.5 * along))


def _flow(solid: NDArray[np.bool_], inflow: Array, viscosity: float) -> Iterator[Array]:
    """The velocity (2, rows, columns) at each step, in a channel fed from the left by `inflow`."""
    # Populations arrive from a neighbor. If that is a wall, a cell gets its own opposite one back.
    wall = np.pad(solid, 1, constant_values=True)
    i, y, x = np.indices((9, *solid.shape))
    from_y, from_x = y - _C[i, 1], x - _C[i, 0]
    bounced = wall[from_y + 1, from_x + 1] | solid
    origin = np.where(bounced, [8 - i, y, x], [i, from_y, from_x])
    source = np.ravel_multi_index(tuple(origin), i.shape)
    push = 6 * _W[6:, 0] * inflow  # the left wall moves, and so lets the fluid in

    u = np.array([inflow[:, None] * ~solid, np.zeros(solid.shape)])
    f = _equilibrium(np.ones(solid.shape), u)
    while True:
        density, u = f.sum(axis=0), np.tensordot(_C.T, f, 1) * ~solid
        yield u
        f -= (f - _equilibrium(density, u)) / (3 * viscosity + 0.5)  # collide
        # The outlet copies its neighbor, at the density that lets sound waves leave.
        leaving = 1 + np.sqrt(3) * (u[0, :, -2] - inflow).mean()
        f[..., -1] = f[..., -2] + _W[:, 0] * (leaving - density[:, -2])
        f = f.ravel()[source]  # stream
        f[6:, :, 0] += push


def _benchmark() -> Iterator[Array]:
    """The benchmark's velocity at each step, in units of the mean speed."""
    y, x = (np.indices((round(4.1 * _DIAMETER), 22 * _DIAMETER)) + 0.5) / _DIAMETER
    inflow = 6 * _SPEED * y[:, 0] * (4.1 - y[:, 0]) / 4.1**2
    for u in _flow(np.hypot(x - 2, y - 2) < 0.5, inflow, _SPEED * _DIAMETER / _REYNOLDS):
        yield u / _SPEED


def _vorticity(u: Array) -> Array:
    """∂v/∂x − ∂u/∂y for 1 < x < 13, one value from each block of four cells."""
    across, up = u[..., _DIAMETER : 13 * _DIAMETER]
    dv = (up[:, 1::2] - up[:, ::2]).reshape(-1, 2, 6 * _DIAMETER).mean(axis=1)
    du = (across[1::2] - across[::2]).reshape(-1, 6 * _DIAMETER, 2).mean(axis=2)
    return _DIAMETER * (dv - du)


def _simulate(n_steps: int) -> dict[str, Any]:
    """The stored arrays, as far as `n_steps` of the solver reach."""
    times, vorticity, probe = [], [], []
    for step, u in enumerate(islice(_benchmark(), n_steps + 1)):
        if step % _PROBE_EVERY == 0:
            probe.append(u[1, 2 * _DIAMETER, 4 * _DIAMETER])
        if step in _SNAPSHOT_STEPS:
            times.append(step / _STEPS_A_UNIT)
            vorticity.append(_vorticity(u))
    return {
        "times": np.array(times),
        "vorticity": np.round(np.array(vorticity) / _ROUNDING).astype(np.int16),
        "probe_times": np.arange(len(probe)) * _PROBE_EVERY / _STEPS_A_UNIT,
        "probe": np.round(probe, 5),
    }


def remake() -> None:
    """Run the solver, and overwrite the file that `load_wake` reads."""
    np.savez_compressed(_STORED, **_simulate(_SNAPSHOT_STEPS[-1]))
