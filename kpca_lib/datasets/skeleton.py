"""Simulated motion capture: stick figures that walk, run and wave (chapter 17)."""

import numpy as np
from scipy.spatial.transform import Rotation

from .._input import Array, as_count, require_number

# Each joint's parent, and the bone from the parent at rest: meters forward, leftward and upward.
_SKELETON = {
    "pelvis": ("pelvis", (0, 0, 0)),
    "neck": ("pelvis", (0, 0, 0.52)),
    "head": ("neck", (0, 0, 0.2)),
    "left shoulder": ("neck", (0, 0.19, -0.03)),
    "left elbow": ("left shoulder", (0, 0, -0.3)),
    "left wrist": ("left elbow", (0, 0, -0.27)),
    "right shoulder": ("neck", (0, -0.19, -0.03)),
    "right elbow": ("right shoulder", (0, 0, -0.3)),
    "right wrist": ("right elbow", (0, 0, -0.27)),
    "left hip": ("pelvis", (0, 0.1, -0.05)),
    "left knee": ("left hip", (0, 0, -0.43)),
    "left ankle": ("left knee", (0, 0, -0.42)),
    "right hip": ("pelvis", (0, -0.1, -0.05)),
    "right knee": ("right hip", (0, 0, -0.43)),
    "right ankle": ("right knee", (0, 0, -0.42)),
}
_JOINTS = list(_SKELETON)
_PARENTS = [_JOINTS.index(parent) for parent, _ in _SKELETON.values()]
_BONES = np.array([bone for _, bone in _SKELETON.values()], dtype=float)
_ROLL, _PITCH, _YAW = range(3)  # positive roll swings a hanging limb leftward, and pitch backward
_FRAMES_A_SECOND = 30

# Degrees: lean, mean and swing of the thigh, least and extra bend of the knee, arm swing, elbow.
_WALK = np.array([3, 8, 22, 8, 52, 18, 30])
_RUN = np.array([9, 17, 29, 22, 72, 28, 70])


def make_motions(
    n_performers: int = 12, n_frames: int = 60, *, noise: float = 0.01, random_state: int | None = 0
) -> Array:
    """x_joint = x_parent + R·bone: simulated poses (performers, 3 actions, frames, 15 joints, 3).

    Each performer walks, runs and waves, in that order, at 30 frames a second, with a build, a
    posture and a style of their own. Coordinates are meters forward, leftward and upward from the
    pelvis, with a normal error of standard deviation `noise`. The joints are pelvis, neck, head;
    shoulder, elbow, wrist (left, then right); hip, knee, ankle (left, then right).
    """
    n_performers = as_count("n_performers", n_performers)
    n_frames = as_count("n_frames", n_frames)
    require_number("noise", noise)
    if noise < 0:
        raise ValueError(f"noise must not be negative, but is {noise!r}.")
    seconds = np.arange(n_frames) / _FRAMES_A_SECOND
    poses = np.empty((n_performers, 3, n_frames, len(_JOINTS), 3))
    for takes, rng in zip(
        poses, np.random.default_rng(random_state).spawn(n_performers), strict=True
    ):
        bones = _BONES * rng.normal(1, 0.06) * rng.normal(1, 0.04, 3)
        posture = rng.normal(0, 3, _BONES.shape)
        actions = [_gait(seconds, 0, rng), _gait(seconds, 1, rng), _wave(seconds, rng)]
        takes[:] = [_forward_kinematics(bones, angles + posture) for angles in actions]
        takes += rng.normal(0, noise, takes.shape)
    return poses


def _forward_kinematics(bones: Array, angles: Array) -> Array:
    """Positions (frames, joints, 3), from each bone's turn relative to its parent, in degrees."""
    turns = Rotation.from_euler("xyz", angles.reshape(-1, 3), degrees=True).as_matrix()
    R = turns.reshape(*angles.shape, 3)
    positions = np.zeros(angles.shape)
    for joint, parent in list(enumerate(_PARENTS))[1:]:
        R[:, joint] = R[:, parent] @ R[:, joint]
        positions[:, joint] = positions[:, parent] + R[:, joint] @ bones[joint]
    return positions


def _gait(seconds: Array, running: int, rng: np.random.Generator) -> Array:
    """Angles for a style near the walk or the run. A brisk walk looks much like a lazy run."""
    blend = running + rng.normal(0, 0.25) + rng.normal(0, 0.4, len(_WALK))
    lean, thigh, stride, knee, kick, arm, elbow = np.abs(_WALK + blend * (_RUN - _WALK))
    phase = _phase(seconds, 1.35 if running else 0.9, rng)
    angles, turn = _at_rest(len(seconds))
    turn["neck"][_PITCH], turn["neck"][_YAW] = lean, 6 * np.sin(phase)
    for side, outward, own in [("left", 1, phase), ("right", -1, phase + np.pi)]:
        turn[f"{side} knee"][_PITCH] = -thigh - stride * np.sin(own)
        turn[f"{side} ankle"][_PITCH] = knee + kick * np.cos((own + 0.2) / 2) ** 4
        turn[f"{side} elbow"][_ROLL] = 8 * outward
        turn[f"{side} elbow"][_PITCH] = arm * np.sin(own)
        turn[f"{side} wrist"][_PITCH] = -elbow * (1 - 0.25 * np.sin(own))
    return angles


def _wave(seconds: Array, rng: np.random.Generator) -> Array:
    """Angles for standing and waving one hand, which is the left for one performer in three."""
    side, outward = ("left", 1) if rng.random() < 1 / 3 else ("right", -1)
    lift, bend, sweep = rng.normal([85, 70, 28], [22, 12, 5])
    phase = _phase(seconds, 1.5, rng)
    angles, turn = _at_rest(len(seconds))
    turn[f"{side} elbow"][_ROLL] = outward * (lift + 8 * np.cos(phase))
    turn[f"{side} wrist"][_ROLL] = outward * (bend + sweep * np.sin(phase))
    return angles


def _phase(seconds: Array, cycles_a_second: float, rng: np.random.Generator) -> Array:
    return 2 * np.pi * (rng.random() + cycles_a_second * rng.normal(1, 0.1) * seconds)


def _at_rest(n_frames: int) -> tuple[Array, dict[str, Array]]:
    """Zero angles (frames, joints, 3), and views (3, frames) by the joint where each bone ends."""
    angles = np.zeros((n_frames, len(_JOINTS), 3))
    return angles, dict(zip(_JOINTS, angles.transpose(1, 2, 0), strict=True))
