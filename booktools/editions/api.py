"""The library's reference page, from its docstrings as Griffe reads them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import griffe

from ..notebook import ROOT
from ..page_blocks import Block, markdown_blocks
from .contents import Page, taught

_MODULES = "kernels feature_maps centering preimages diagnostics datasets plotting".split()
_OPENING = """# Library reference

Every public name of `kpca_lib`, with its parameters, attributes and methods.
[The library](library.md) has examples, conventions and limits. Shapes are in parentheses:
n training points, m new ones, d columns and q components."""


class ApiPage(Page):
    @cached_property
    def blocks(self) -> list[Block]:
        library = griffe.load("kpca_lib", search_paths=[ROOT], docstring_parser="google")
        parts = [_OPENING]
        for name in map(str, library.exports or []):
            parts += _entry(library[name], name, "##")
        for module in (library[name] for name in _MODULES):
            parts += [f"## {module.path}", *_docstring(module)]
            for name in map(str, module.exports):
                parts += _entry(module[name], name, "###")
        return list(markdown_blocks("\n\n".join(parts)))


API = ApiPage("docs/api.md")  # there is no such file: the path only anchors its links


def _entry(thing: Any, name: str, hashes: str) -> Iterator[str]:
    yield f"{hashes} {name}"
    if thing.is_function or (thing.is_class and thing.parameters):
        yield f"```python\n{_signature(thing, name)}\n```"
    yield from _docstring(thing)
    if thing.is_class:
        yield from _shared_parameters(thing)
        inherited = {key: m for key, m in thing.inherited_members.items() if _is_hidden(m)}
        for key, member in (inherited | thing.members).items():
            if member.docstring and not key.startswith("_"):
                yield from _entry(member, f"{name}.{key}", f"{hashes}#")


def _shared_parameters(estimator: Any) -> Iterator[str]:
    """An approximate estimator's docstring leaves to KernelPCA's what the two have in common."""
    if any(base.name == "Transformer" for base in estimator.mro()):
        own, exact = _parameters(estimator), _parameters(estimator.package["KernelPCA"])
        if names := [p.name for p in estimator.parameters if p.name in exact.keys() - own]:
            yield "**Parameters as in `KernelPCA`**"
            yield _linked("\n".join(f"- `{name}`: {exact[name]}" for name in names))


def _parameters(thing: Any) -> dict[str, str]:
    sections = thing.docstring.parse("google", warnings=False)
    items = (item for part in sections if part.kind.value == "parameters" for item in part.value)
    return {item.name: " ".join(item.description.split()) for item in items}


def _is_hidden(member: Any) -> bool:
    """Whether it comes from a base class that has no entry of its own."""
    owner = member.final_target.parent
    return owner.name not in map(str, owner.module.exports or [])


def _signature(thing: Any, name: str) -> str:
    words = []
    for parameter in thing.parameters:
        if parameter.kind is griffe.ParameterKind.keyword_only and "*" not in words:
            words.append("*")
        if parameter.kind is griffe.ParameterKind.var_keyword:
            words.append(f"**{parameter.name}")
        elif parameter.name != "self":
            words.append(parameter.name + f"={parameter.default}" * (not parameter.required))
    line = f"{name}({', '.join(words)})"
    return line if len(line) <= 90 else f"{name}(\n    " + ",\n    ".join(words) + ",\n)"


def _docstring(thing: Any) -> Iterator[str]:
    for section in thing.docstring.parse("google", warnings=False) if thing.docstring else []:
        if section.kind.value == "text":
            yield re.sub(
                r"(?ms)^>>> .*?(?=\n\n|\Z)", r"```python\n\g<0>\n```", _linked(section.value)
            )
        else:
            yield f"**{section.kind.value.capitalize()}**"
            items = (
                f"- `{item.name}`: {' '.join(item.description.split())}" for item in section.value
            )
            yield _linked("\n".join(items))


def _linked(text: str) -> str:
    """With chapters as links, and with "values" as code, since prose gets curly quotes."""
    sources = {page.number: page.source for page in taught()}
    text = re.sub(r'(?m)^>>> .*|`.*?`|("[\w ]+")', lambda m: f"`{m[1]}`" if m[1] else m[0], text)
    return re.sub(r"chapter (\d+)", lambda m: f"[{m[0]}](../{sources[int(m[1])]})", text)
