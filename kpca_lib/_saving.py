"""A pickled model holds its public parameters and plain values, and so opens in later versions."""

from dataclasses import dataclass
from typing import Any, dataclass_transform

FORMAT = 3  # raise it when a saved name changes, and teach upgrade.py the step
_classes: dict[str, Any] = {}


@dataclass_transform()
def record(name: str) -> Any:
    """Make a dataclass that is saved as a dictionary, under a name that outlives the class."""
    return lambda cls: _classes.setdefault(name, dataclass(cls))


def plain(value: Any) -> Any:
    for name, cls in _classes.items():
        if type(value) is cls:
            return {"record": name} | {k: plain(getattr(value, k)) for k in cls.__match_args__}
    return value


def restored(value: Any) -> Any:
    if not (isinstance(value, dict) and "record" in value):
        return value
    return _classes[value["record"]](**{k: restored(v) for k, v in value.items() if k != "record"})
