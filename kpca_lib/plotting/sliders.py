"""A slider over figures drawn beforehand, so that it needs no running kernel and no network."""

import base64
import io
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from PIL import Image

_MAX_FRAMES = 50

_ON_INPUT = (
    "const box = this.closest('.kpca-slider'), frame = JSON.parse(box.dataset.frames)[this.value];"
    "Object.assign(box.querySelector('img'), {src: frame.src, alt: frame.caption});"
    "box.querySelector('span').textContent = frame.caption;"
    "this.setAttribute('aria-valuetext', frame.caption);"
)


@dataclass(frozen=True, repr=False)
class _Slider:
    captions: list[str]
    frames: list[bytes]
    start: int

    def __repr__(self) -> str:
        return f"<Slider: {'; '.join(self.captions)}>"

    def _repr_png_(self) -> bytes:
        return self.frames[self.start]

    def _repr_html_(self) -> str:
        frames = [
            {"caption": caption, "src": f"data:image/png;base64,{base64.b64encode(png).decode()}"}
            for caption, png in zip(self.captions, self.frames, strict=True)
        ]
        # One visible image, so a viewer that strips scripts still shows the opening frame.
        caption, source = escape(self.captions[self.start]), frames[self.start]["src"]
        return (
            f'<div class="kpca-slider" data-frames="{escape(json.dumps(frames))}">\n'
            f'<img src="{source}" alt="{caption}" style="display:block;max-width:100%">\n'
            # Two fixed columns, so that the track stays put as the caption changes.
            '<label style="display:grid;grid-template-columns:repeat(2,minmax(0,20em));gap:0.6em;'
            'align-items:start;text-align:left" data-prevent-swipe>'
            f'<input type="range" min="0" max="{len(frames) - 1}" value="{self.start}" '
            # The browser must not restore the handle alone, nor JupyterLab take the arrow keys.
            'autocomplete="off" data-lm-suppress-shortcuts="true" '
            f'style="width:100%;height:1.5em;margin:0" oninput="{_ON_INPUT}">'
            f"<span>{caption}</span></label>\n</div>"
        )


def slider(
    draw: Callable[[Any], Figure], values: Iterable[Any], label: str = "{}", *, start: Any = None
) -> _Slider:
    """Show the figure `draw(value)` for each of up to 50 values, under a slider.

    `label` is a format for the caption, such as "γ = {:g}". The slider opens on the value
    `start`, by default the first, and that frame is what a printed page shows.
    """
    stops = list(values)
    if not 1 <= len(stops) <= _MAX_FRAMES:
        raise ValueError(f"A slider takes 1 to {_MAX_FRAMES} values, not {len(stops)}.")
    if start is not None and start not in stops:
        raise ValueError(f"start={start!r} is not one of the slider's values.")
    captions = [label.format(value) for value in stops]
    frames = [_render(draw(value)) for value in stops]
    return _Slider(captions, frames, 0 if start is None else stops.index(start))


def _render(figure: Figure) -> bytes:
    if not isinstance(figure, Figure):
        raise ValueError(f"draw must return the figure that it made, not {figure!r}.")
    full, small = io.BytesIO(), io.BytesIO()
    # A fixed margin, since a tight crop would make the frames jump.
    figure.savefig(full, format="png", bbox_inches=figure.bbox_inches.padded(0.06))
    plt.close(figure)
    # A palette makes a frame about a third of the size.
    palette = Image.open(full).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    palette.save(small, format="png", optimize=True)
    return small.getvalue()
