"""Stopping a notebook with a message for its reader."""

from importlib.util import find_spec


class Stop(ValueError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, under which the message would be lost."""
        return [str(self)]


def stop_if(problem: object, message: str) -> None:
    if problem:
        raise Stop(message) from None


def needs(package: str) -> None:
    """For a package that the light install leaves out."""
    stop_if(
        find_spec(package) is None,
        f"This chapter needs {package}, which the others do not. Type this into a new cell, "
        f"run it, and then run all cells again:\n\n    %pip install {package}",
    )
