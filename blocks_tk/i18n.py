"""Translation of what the player reads."""

import gettext
import os
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from blocks_tk.assets import asset

if sys.platform == "win32":
    import ctypes
elif sys.platform == "darwin":
    import plistlib

LANGUAGES = {"en": "English", "zh": "简体中文"}
_WINDOWS_CHINESE = 0x04
_FIELD = r"(\{\w[^{}]*\})"
_CHINESE_FROM, _CHINESE_TO = "\u4e00", "\u9fff"
_SIGNS = set("%°←→↑↓")  # they are spaced as letters are

_catalog = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _catalog
    _catalog = gettext.translation("blocks", asset("locale"), [code], fallback=True)


def _(text: str, /, **values: object) -> str:
    """`text` in the player's language, with its {fields} filled in."""
    translated = _catalog.gettext(text) if text else ""
    if not values:
        return translated
    return translated.format(**values) if translated == text else _spaced(translated, values)


def _spaced(template: str, values: Mapping[str, object]) -> str:
    """Chinese takes a space beside Latin letters and digits, which a field may or may not hold."""
    text = ""
    for part in re.split(_FIELD, template):
        part = part.format_map(values)
        low, high = sorted((text[-1:], part[:1]))
        is_latin = (low.isascii() and low.isalnum()) or low in _SIGNS
        text += " " * (is_latin and _CHINESE_FROM <= high <= _CHINESE_TO) + part
    return text


def N_(text: str) -> str:
    """Mark `text` for the catalogue, to be translated when it is shown."""
    return text


class Message:
    """A sentence that is translated when shown, so it can be made before a language is chosen."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return _(self.text, **self.values)

    def __repr__(self) -> str:
        return f"Message({self.text!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)


NOTHING = Message("")


def joined(*parts: Message) -> Message:
    """Sentences one after another."""
    first, *rest = [part for part in parts if part.text] or [NOTHING]
    return Message("{first} {second}", first=first, second=joined(*rest)) if rest else first


class Refusal(ValueError):
    """Bad input from a player. `args[0]` is the `Message` that names the cause."""

    def __init__(self, cause: object, /, **values: object) -> None:
        super().__init__(Message(cause, **values) if isinstance(cause, str) else cause)


def clock(ms: int, decimals: int = 0) -> str:
    minutes, ms = divmod(max(ms, 0), 60_000)
    start = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    fraction = f".{ms % 1000:03}"[: decimals + 1] if decimals else ""
    return f"{start}:{ms // 1000:02}{fraction}"


def day(seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def system_language(environ: Mapping[str, str] = os.environ) -> str:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((environ[name] for name in names if environ.get(name)), None)
    code = (locale or _desktop_language())[:2].lower()
    return code if code in LANGUAGES else "en"


def _desktop_language() -> str:
    """Windows and macOS set no locale variable for a program started from its icon."""
    language = "en"
    if sys.platform == "win32":
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFF == _WINDOWS_CHINESE:
            language = "zh"
    elif sys.platform == "darwin":
        with suppress(OSError, ValueError, LookupError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            language = str(plistlib.loads(preferences.read_bytes())["AppleLanguages"][0])
    return language
