"""Choosing, measuring and wrapping type."""

import re
import sys
import tkinter as tk
from functools import cached_property

_LATIN = ("Segoe UI", "Inter", "Noto Sans", "Cantarell", "Ubuntu", "Noto Sans CJK SC")
_CHINESE = (
    *("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans"),
    *("WenQuanYi", "Droid Sans Fallback", "Sarasa", "AR PL", "Noto Serif CJK", "SimSun"),
)
# A line may break after a word, or after a Chinese character and its closing punctuation.
_UNBREAKABLE = r"[“（]?(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]{1,24})[，。、；：！？）”]*\s*|\s+"
_WORD = r"\S{1,24}\s*|\s+"  # the same for ASCII text, and much quicker to compile


class Fonts:
    """A cache of fonts, since Tk opens one slowly. It is emptied when the scale changes."""

    def __init__(self, widget: tk.Misc) -> None:
        self._tk = widget.tk
        self._language = self._family = ""
        self._names: dict[tuple[int, bool], str] = {}

    @property
    def has_chinese(self) -> bool:
        """Windows and macOS always ship a Chinese font. A Tk without Xft sees none of these."""
        return sys.platform in ("win32", "darwin") or self._find(_CHINESE) is not None

    def reset(self, language: str) -> None:
        for name in self._names.values():
            self._tk.call("destroy", f".{name}")
            self._tk.call("font", "delete", name)
        self._names.clear()
        self._language, self._family = language, ""

    def get(self, pixels: int, bold: bool) -> str:
        if (pixels, bold) not in self._names:
            self._family = self._family or self._choose_family()
            weight = "bold" if bold else "normal"
            options = "-family", self._family, "-size", -max(pixels, 6), "-weight", weight
            name = self._names[pixels, bold] = str(self._tk.call("font", "create", *options))
            # Tk closes a font that nothing uses, and opens it again for every measurement.
            self._tk.call("label", f".{name}", "-font", name)
        return self._names[pixels, bold]

    def width(self, font: str, text: str) -> int:
        return int(self._tk.call("font", "measure", font, text))

    def wrap(self, font: str, text: str, width: float) -> list[str]:
        """Break `text` into lines. Tk breaks only at spaces, which Chinese does not have."""
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for part in re.findall(_WORD if paragraph.isascii() else _UNBREAKABLE, paragraph):
                if line and self.width(font, (line + part).rstrip()) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += part
            lines.append(line)
        return lines

    def _choose_family(self) -> str:
        family = self._find(_CHINESE if self._language == "zh" else _LATIN)
        return family or str(self._tk.call("font", "configure", "TkDefaultFont", "-family"))

    @cached_property
    def _installed(self) -> list[str]:
        return sorted(map(str, self._tk.splitlist(self._tk.call("font", "families"))))

    def _find(self, wanted: tuple[str, ...]) -> str | None:
        exact = (name for name in wanted if name in self._installed)
        if wanted is _LATIN:
            return next(exact, None)
        related = (have for name in wanted for have in self._installed if have.startswith(name))
        return next(exact, None) or next(related, None)
