"""What some tests need besides pytest. Where it is missing, they are skipped and say why."""

import sys
from functools import cache

import pytest

from scripts.check import LINUX_NEEDS

REMEDY = "`python scripts/check.py` installs it"


@cache
def _is_met(name):
    (need,) = (need for need in LINUX_NEEDS if need.name == name)
    return sys.platform != "linux" or bool(need.is_met())


def on_linux(*names):
    """Skip the test unless these of `LINUX_NEEDS` are installed. Other systems need none."""
    for name in names:
        if not _is_met(name):
            pytest.skip(f"needs {name}; {REMEDY}")


def chinese_font():
    on_linux("the font Noto Sans CJK")


def pygame():
    from blocks_tk.controller.platform import sdl

    sdl.configure()
    if not sdl.load():
        pytest.skip(f"needs pygame-ce; {REMEDY}")
