"""Resizing, shared by the image loaders so that both give the same pixels."""

import numpy as np
from PIL import Image

from .._input import Array

_MAX_PIXELS = 10**9


def check_size(size: tuple[int, int], images: int) -> None:
    if np.shape(size) != (2,) or np.asarray(size).dtype.kind not in "iu" or min(size) < 1:
        raise ValueError(f"size must be (height, width) in pixels, such as (64, 64), not {size!r}.")
    if images * int(size[0]) * int(size[1]) > _MAX_PIXELS:
        raise ValueError(
            f"{images:,} images of size {size} pass the limit of 8 GB. Lower the size."
        )


def resize(gray: Array, size: tuple[int, int]) -> Array:
    """A gray image in [0, 1], stretched to `size` = (height, width)."""
    height, width = size
    if gray.shape == (height, width):
        return gray
    image = Image.fromarray(np.asarray(gray, np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR), float).clip(0, 1)
