"""Checked access to parsed JSON. Each function raises InvalidValue, which names the value."""

from typing import Any, TypeVar

from blocks_tk.i18n import Message, Refusal

_T = TypeVar("_T")


class InvalidValue(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(Message("“{name}” is missing or not valid", name=name))
        self.name = name


def require(holds: object, name: str) -> None:
    if not holds:
        raise InvalidValue(name)


def find(values: object, *path: str) -> Any:
    """What lies at `path` in nested objects, or None."""
    for name in path:
        values = values.get(name) if isinstance(values, dict) else None
    return values


def part(values: object, name: str, kind: type[_T]) -> _T:
    value = find(values, name)
    if type(value) is not kind:
        raise InvalidValue(name)
    return value


def number(values: object, name: str, most: float, default: float | None = None) -> float:
    """A number from 0 to `most`. NaN fails the comparison, as it should."""
    value = values.get(name) if isinstance(values, dict) else None
    if (type(value) is int or type(value) is float) and 0 <= value <= most:
        return float(value)
    if value is None and default is not None:
        return float(default)
    raise InvalidValue(name)


def whole(values: object, name: str, most: int = 2**53, default: int | None = None) -> int:
    """Some programs save 3 as 3.0, so that counts as whole."""
    if (value := number(values, name, most, default)).is_integer():
        return int(value)
    raise InvalidValue(name)
