"""The front page of the web book."""

from ..notebook import ROOT
from ..page_blocks import Block, markdown_blocks
from .contents import chapters, page_of, parts
from .downloads import LIGHT_WHEEL
from .hosted import published_at
from .quarto import ASSETS

_HOSTED = (
    "To install nothing, choose **Open in Colab** at the top of a chapter, which needs a Google "
    "account. **Open in Binder** needs none, but can take minutes to start, and keeps no work."
)


def home_blocks() -> list[Block]:
    """assets/home.md with the preface's playground, the contents and the README's credits."""
    playground = next(b.live for b in chapters()[0].blocks if "kpca-playground" in b.live)
    text = (ASSETS / "home.md").read_text("utf-8")
    hosted = _HOSTED if published_at() else ""
    text = text.format(contents=_contents(), hosted=hosted, wheel=LIGHT_WHEEL)
    blocks = [
        Block("html", b.text.replace("<playground>", playground)) if b.text[0] == "<" else b
        for b in markdown_blocks(text)
    ]
    readme = page_of(ROOT / "README.md").blocks
    return blocks + readme[[b.text for b in readme].index("License and data") :]


def _contents() -> str:
    lines = []
    for part, pages in parts().items():
        lines += [f"\n### {part}\n"]
        for page in pages:
            question = page.blocks[1].text.strip("*")
            lines += [f"- [**{page.title}**]({page.source})<br>{question}"]
    return "\n".join(lines)
