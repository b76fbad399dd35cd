"""Labeled images from a folder that has one subfolder for each class."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from .._input import Array
from ..warning import warn
from ._resize import check_size, resize

# Pillow cannot read HEIC by itself. It is listed so that such photos raise and are not skipped.
_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif"),
    *(".jp2", ".pgm", ".ppm", ".pbm", ".pnm", ".heic", ".heif"),
}
_LAYOUT = "Expected one subfolder for each class, as in photos/cats/1.jpg and photos/dogs/1.jpg."


def load_image_folder(
    path: str | os.PathLike[str], size: tuple[int, int] = (64, 64)
) -> tuple[Array, NDArray[np.str_]]:
    """Upright gray images (n, height, width) in [0, 1], and each one's folder name as its label.

    Images are stretched to `size` = (height, width), and transparency becomes white. They come
    in natural order, 2 before 10. Hidden files and files of other types are skipped. A folder
    inside a class folder is a class of its own, labeled like "cats/young".
    """
    root = Path(path).expanduser()
    if not root.is_dir():
        raise FileNotFoundError(f"{root} is not a folder. {_LAYOUT}")
    found = list(_image_files(root))
    files = [file for file in found if file.parent != root]
    if not files:
        fault = "has images but no class folders" if found else "has no images"
        raise ValueError(f"{root} {fault}. {_LAYOUT}")
    check_size(size, len(files))
    if loose := [file.name for file in found if file.parent == root]:
        warn(
            f"Skipped {len(loose)} image(s) outside any class folder, such as {loose[0]}. {_LAYOUT}"
        )
    images = np.fromiter((_read_gray(file, size) for file in files), (float, size), len(files))
    labels = [_composed(file.parent.relative_to(root).as_posix()) for file in files]
    return images, np.array(labels)


def _image_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir(), key=_natural_order):
        if entry.name.startswith(".") or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _image_files(entry)
        elif entry.suffix.lower() in _SUFFIXES:
            yield entry


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", _composed(path.name).casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], path.name


def _composed(name: str) -> str:
    """macOS can store é as two characters, which would not equal the é that a user types."""
    return unicodedata.normalize("NFC", name)


def _read_gray(file: Path, size: tuple[int, int]) -> Array:
    large = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    try:
        # Given a path, Pillow maps the file into memory, and then scrambles a rotated TIFF.
        with large, file.open("rb") as stream, Image.open(stream) as stored:
            stored.draft(None, (4 * max(size),) * 2)  # a JPEG can shrink while it is decoded
            ImageOps.exif_transpose(stored, in_place=True)
            pixels, white = _gray_pixels(stored)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"Cannot read {file}: {error}. Replace, convert or remove it.") from error
    if not 0 <= pixels.min() <= pixels.max() <= white:
        raise ValueError(f"{file} has pixels of unknown range. Save it with 8 or 16 bits a pixel.")
    return resize(np.divide(pixels, white, dtype=float if pixels.shape == size else "f"), size)


def _gray_pixels(image: Image.Image) -> tuple[NDArray, int]:
    """The pixels, and the value that stands for white."""
    # Pillow's own conversion would clip these two kinds of pixel to 8 bits.
    if image.mode == "F":
        return np.asarray(image), 1
    if image.mode.startswith("I"):
        pixels = np.asarray(image)
        # 32 bits are what an array of plain integers is saved with, so they imply no range.
        is_bytes = image.format == "TIFF" and image.mode == "I" and pixels.max() <= 255
        white = 255 if is_bytes else 65535
        return np.where(pixels == image.info.get("transparency"), white, pixels), white
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray((image.convert("RGB") if image.mode == "LAB" else image).convert("L")), 255
