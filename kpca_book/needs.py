"""For the chapters that need a package which the light install leaves out."""

from importlib.util import find_spec


def needs(package: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"This chapter needs {package}, which the others do not. Type this into a new cell, "
            f"run it, and then run all cells again:\n\n    %pip install {package}",
            name=package,
        )
