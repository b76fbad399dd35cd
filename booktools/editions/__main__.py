"""Build editions into _build/: python -m booktools.editions [site] [pdf] [slides] [students]"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..notebook import ROOT
from .decks import decks
from .downloads import LIGHT_WHEEL, build_light_wheel, build_pack, zipped
from .handouts import build_handouts
from .hosted import build_colab, published_at
from .pdf import build_pdf
from .site import build_site
from .slides import build_slides

BUILD = ROOT / "_build"


def build_student_pack(stage: Path) -> dict[str, Path]:
    pack = build_pack(stage, solutions=False)
    return {"students": pack, "book/kernel-pca-students.zip": zipped(pack, "kernel-pca")}


def build_hosted(stage: Path) -> dict[str, Path]:
    home = published_at()
    return {"colab": build_colab(stage, home)} if home else {}


# A builder fills an empty folder, and says what to keep and where.
EDITIONS: dict[str, list[Callable[[Path], dict[str, Path]]]] = {
    "site": [
        lambda stage: {"book": build_site(stage)},
        lambda stage: {"book/kernel-pca.zip": zipped(build_pack(stage, True), "kernel-pca")},
        lambda stage: {f"book/{LIGHT_WHEEL}": build_light_wheel(stage)},
        build_hosted,
    ],
    "pdf": [lambda stage: {"book/kernel-pca.pdf": build_pdf(stage)}],
    "slides": [
        lambda stage: {"book/slides": build_slides(stage, decks())},
        lambda stage: {"book/handouts": build_handouts(stage, decks())},
    ],
    "students": [build_student_pack],
}


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(EDITIONS):
        sys.exit(f"There is no edition {unknown.pop()!r}. Choose from {', '.join(EDITIONS)}.")
    everything = not wanted or "site" in wanted  # the site holds the others, and links to them
    builders = [
        b for name, group in EDITIONS.items() if everything or name in wanted for b in group
    ]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        # All are built before any is replaced, so a failure leaves the last build as it was.
        built = list(pool.map(lambda build: build(Path(tempfile.mkdtemp(dir=scratch))), builders))
        for name, result in (item for results in built for item in results.items()):
            target = BUILD / name
            if target.is_dir():
                shutil.rmtree(target)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(result, target)
            print(f"Wrote {target.relative_to(ROOT)}")


if __name__ == "__main__":
    main(sys.argv[1:])
