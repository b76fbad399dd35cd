"""A playground that computes kernel PCA in the page, with no running kernel and no network."""

import json
import re
from dataclasses import dataclass
from html import escape
from math import log10
from pathlib import Path
from string import Template

from kpca_lib import KernelPCA
from kpca_lib.plotting.sliders import display_live

from .samples import samples
from .still import still_picture

_HERE = Path(__file__).parent
_MODULES = ["eigen.js", "kpca.js", "views.js", "model.js", "points.js", "main.js"]
_KERNELS = ["linear", "poly", "rbf", "laplacian"]


@dataclass(frozen=True, repr=False)
class Playground:
    page: str
    png: bytes

    def __repr__(self) -> str:
        return "<Playground>"

    def _ipython_display_(self) -> None:
        display_live(self.png, repr(self), self.frame())

    def frame(self) -> str:
        """It keeps styles and keys apart. Where scripts run, it replaces the picture before it."""
        # The page sits on the div, from which a wary viewer drops it without a trace.
        opening = "<script>document.write(frameElement.parentNode.dataset.page)</script>"
        return (
            f'<div class="kpca-playground" data-page="{escape(self.page)}">\n'
            '<iframe title="Kernel PCA playground" '
            'style="display:none;width:100%;max-width:900px;border:0" '
            f'srcdoc="{escape(opening)}"></iframe>\n</div>'
        )


def playground(data: str = "circles", kernel: str = "rbf", gamma: float = 4) -> Playground:
    """The playground, opened on these settings. Its polynomial kernel is (x·x′ + 1)² at first."""
    data_sets = samples()
    if data not in data_sets or kernel not in _KERNELS or not 1e-3 <= gamma <= 1e3:
        raise ValueError(
            f"Choose data from {list(data_sets)}, a kernel from {_KERNELS}, "
            "and a gamma from 0.001 to 1000."
        )
    start = {"data": data, "kernel": kernel, "logGamma": round(log10(gamma), 9), "degree": 2}
    start |= {"tool": "move", "component": 1, "centered": True}
    listed = {name: sample.as_json() for name, sample in data_sets.items()}
    setup = json.dumps({"start": start, "samples": listed}, separators=(",", ":"))

    # Joined into one module, the files need no imports.
    program = "\n".join((_HERE / name).read_text("utf-8") for name in _MODULES)
    program = re.sub(r"(?m)^import .*\n", "", program)
    page = Template((_HERE / "page.html").read_text("utf-8"))

    options = {"linear": {}, "poly": {"gamma": 1, "degree": 2}}.get(kernel, {"gamma": gamma})
    picture = still_picture(data_sets[data], KernelPCA(kernel=kernel, **options))
    return Playground(page.substitute(setup=setup, program=program), picture)
