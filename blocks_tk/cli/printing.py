"""What the commands print: figures as text or JSON, and how far a long command has come."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic

from blocks_tk.model.pieces import Move
from blocks_tk.terminal import harmless

_FIRST_AFTER, _THEN_EVERY = 0.5, 0.1  # seconds


def report(figures: Mapping[str, object], as_json: bool) -> None:
    """Print one JSON object, or a line for each figure."""
    if as_json:
        print_json(figures)
        return
    width = max(map(len, figures), default=0)
    for name, value in figures.items():
        print(f"{name:{width}}  {cell(value)}")


def print_table(rows: Sequence[Mapping[str, object]], as_json: bool) -> None:
    """Print a JSON list, or columns under the keys of the first row."""
    if as_json:
        print_json(rows)
        return
    lines = [[*rows[0]], *([harmless(cell(value)) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_json(value: object) -> None:
    print(json.dumps(value))


def fields_of(source: object, *names: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in names}


def move_fields(move: Move) -> dict[str, object]:
    return {"piece": move.piece.kind, "cells": sorted(move.cells), "held": move.held}


def cell(value: object) -> str:
    """A value as a table shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


@contextmanager
def meter(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share that is done. Quick work and pipes show nothing."""
    due, line = monotonic() + _FIRST_AFTER, ""

    def show(share: float) -> None:
        nonlocal due, line
        if monotonic() >= due and sys.stderr.isatty():
            due, line = monotonic() + _THEN_EVERY, f"{label} {min(share, 1):4.0%}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:  # a Chinese character is two columns wide
            print(f"\r{'  ' * len(line)}\r", end="", file=sys.stderr, flush=True)
