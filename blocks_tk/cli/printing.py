"""Figures as lines of text or as JSON."""

import json
from collections.abc import Mapping

from blocks_tk.model.pieces import Move


def report(figures: Mapping[str, object], as_json: bool) -> None:
    """Print one JSON object, or a line for each figure."""
    if as_json:
        print_json(figures)
        return
    width = max(map(len, figures), default=0)
    for name, value in figures.items():
        print(f"{name:{width}}  {cell(value)}")


def print_json(value: object) -> None:
    print(json.dumps(value))


def move_fields(move: Move) -> dict[str, object]:
    return {"piece": move.piece.kind, "cells": sorted(move.cells)}


def cell(value: object) -> str:
    """A value as a table shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
