"""What can be set, and how each setting is read from text."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar, cast

from blocks_tk.assets import asset
from blocks_tk.i18n import LANGUAGES, N_, Message
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import MODES
from blocks_tk.model.pieces import KINDS
from blocks_tk.storage import ini
from blocks_tk.storage.bindings import (
    ALIASES,
    DEFAULT_KEYS,
    KEYS,
    TOOL_SCHEMES,
    is_pad,
    schemes_beside,
)

FORMAT = 2
THEMES = tuple(sorted(path.stem for path in asset("themes").glob("*.json")))
_FLAGS = dict.fromkeys(("on", "yes", "true", "1"), True)
_FLAGS |= dict.fromkeys(("off", "no", "false", "0"), False)
LONGEST_REPEAT_MS = 1000
BRUSHES = {**{kind: kind for kind in KINDS}, "grey": GREY, "eraser": EMPTY}  # what each paints
_UNITS = {"ms": 1.0, "毫秒": 1.0} | dict.fromkeys(("frames", "frame", "f", "帧"), 1000 / 60)
_MOVED = "tetrio", "name"  # a setting of version 1 that `player.json` now holds
# Each old default, and the keys of which the first that is free takes its place.
_OLD_DUEL_KEYS = (
    ("duel_1", "hard_drop", "space", "f g v tab"),
    ("duel_1", "hold", "c", "r t g"),
    ("duel_2", "hard_drop", "enter", "space"),
)
_T = TypeVar("_T")


class Setting(NamedTuple, Generic[_T]):
    name: ini.Name
    default: _T
    read: Callable[[str], _T]  # raises ValueError or LookupError
    allowed: str  # as a comment in the file says it
    values: Collection[_T] = ()
    exact: bool = False  # `read` is given the text as typed, and not folded


SETTINGS: dict[ini.Name, Setting[Any]] = {}


def _add(setting: Setting[_T]) -> Setting[_T]:
    SETTINGS[setting.name] = setting
    return setting


def _flag(section: str, key: str, default: bool) -> Setting[bool]:
    return _add(Setting((section, key), default, _FLAGS.__getitem__, "on, off", (False, True)))


def _word(section: str, key: str, default: str, words: Collection[str]) -> Setting[str]:
    def read(text: str) -> str:
        """The exact spelling comes first, since two themes may differ only in case."""
        return text if text in words else {ini.fold(word): word for word in words}[ini.fold(text)]

    return _add(Setting((section, key), default, read, ", ".join(words), words, exact=True))


def _number(section: str, key: str, default: int, values: Collection[int]) -> Setting[int]:
    def read(text: str) -> int:
        if text in _FLAGS and len(values) == 2:
            return int(_FLAGS[text])
        number = float(text.removesuffix("ms").removesuffix("%"))
        if not number.is_integer() or int(number) not in values:
            raise ValueError(text)
        return int(number)

    unbroken = isinstance(values, range) and values.step == 1
    allowed = f"{min(values)}–{max(values)}" if unbroken else ", ".join(map(str, values))
    return _add(Setting((section, key), default, read, allowed, values))


def milliseconds(text: str) -> int:
    """A time as a player types it, at 60 frames a second. Raises ValueError.

    >>> milliseconds("100"), milliseconds("100 ms"), milliseconds("6f"), milliseconds("1,5 F")
    (100, 100, 100, 25)
    """
    text = ini.fold(text).replace(",", ".")
    unit = next((unit for unit in _UNITS if text.endswith(unit)), "")
    ms = float(text.removesuffix(unit)) * _UNITS.get(unit, 1)
    if not 0 <= ms < LONGEST_REPEAT_MS + 0.5:
        raise ValueError(text)
    return round(ms)


def _handling(section: str, key: str, default: int) -> Setting[Any]:
    if isinstance(default, bool):
        return _flag(section, key, default)
    allowed, values = f"0–{LONGEST_REPEAT_MS} ms, or frames as in 6f", range(LONGEST_REPEAT_MS + 1)
    return _add(Setting((section, key), default, milliseconds, allowed, values))


def _read_keys(text: str) -> tuple[str, ...]:
    keys = [ALIASES.get(key, key) for key in text.replace(",", " ").replace("、", " ").split()]
    if not KEYS.issuperset(keys):
        raise ValueError(text)
    return tuple(dict.fromkeys(keys))


VERSION = _number("blocks", "version", FORMAT, range(1, FORMAT + 1))
LANGUAGE = _word("display", "language", "auto", ("auto", *LANGUAGES))
THEME = _word("display", "theme", "dark", THEMES)
GHOST = _flag("display", "ghost", True)
PREVIEWS = _number("display", "previews", 5, range(6))
VISUAL_EFFECTS = _word("display", "effects", "full", ("full", "light", "none"))
REDUCED_MOTION = _flag("display", "reduced_motion", False)
KEEP_KEY_HELP = _flag("display", "keep_key_help", False)
EFFECTS = _number("sound", "effects", 70, range(101))
MUSIC = _number("sound", "music", 40, range(101))
MUTED = _flag("sound", "muted", False)
HANDLINGS = tuple(
    {key: _handling(section, key, default) for key, default in Handling()._asdict().items()}
    for section in ("handling", "handling.duel_2")
)
BINDINGS = {
    scheme: {
        command: _add(Setting((f"keys.{scheme}", command), keys, _read_keys, ""))
        for command, keys in commands.items()
    }
    for scheme, commands in DEFAULT_KEYS.items()
}
WINDOW_WIDTH = _number("window", "width", 0, range(20_001))
WINDOW_HEIGHT = _number("window", "height", 0, range(20_001))
FULL_SCREEN = _flag("window", "full_screen", False)
LAST_MODE = _word("modes", "last", "classic", tuple(MODES))
RESTART_ON_FAULT = _flag("modes", "restart_on_fault", False)
BRUSH = _word("modes", "brush", "grey", BRUSHES)
RELAY = _add(Setting(("network", "relay"), "", str, "", exact=True))
OPTIONS = {
    mode: {
        name: _number("modes", f"{mode}_{name}", option.default, option.values)
        for name, option in about.options.items()
        if option.is_setting
    }
    for mode, about in MODES.items()
}


class Settings:
    def __init__(self) -> None:
        self._values: dict[ini.Name, object] = {}
        self.upgraded: dict[ini.Name, object] = {}  # what differs from a file of an older version

    def __getitem__(self, setting: Setting[_T]) -> _T:
        return cast(_T, self._values.get(setting.name, setting.default))

    def __setitem__(self, setting: Setting[_T], value: _T) -> None:
        self._values[setting.name] = value

    def handlings(self) -> tuple[Handling, ...]:
        return tuple(
            Handling(**{name: self[setting] for name, setting in player.items()})
            for player in HANDLINGS
        )

    def keys(self, scheme: str) -> dict[str, tuple[str, ...]]:
        return {command: self[setting] for command, setting in BINDINGS[scheme].items()}

    def options(self, mode: str) -> dict[str, int]:
        return {name: self[setting] for name, setting in OPTIONS[mode].items()}

    def give_way(self, scheme: str) -> None:
        """Take from the scheme's defaults each key that the player has set for something else."""
        schemes = scheme, *schemes_beside(scheme)
        live = (each for name in schemes for each in BINDINGS[name].values())
        taken = {key for each in live if each.name in self._values for key in self[each]}
        for setting in BINDINGS[scheme].values():
            if setting.name not in self._values and taken.intersection(setting.default):
                self[setting] = tuple(key for key in setting.default if key not in taken)


def written(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def parse(data: bytes) -> tuple[Settings, list[Message]]:
    """The settings in a file, and a message for each line that was left out."""
    settings = Settings()
    problems = [m for line in ini.read(ini.decode(data)) for m in _apply(settings, line)]
    for scheme in TOOL_SCHEMES:  # a tool may be newer than the file
        settings.give_way(scheme)
    if settings[VERSION] < FORMAT:
        _upgrade(settings)
    return settings, problems


def _upgrade(settings: Settings) -> None:
    """Version 1 gave Space and C to the Duel player who lacks the arrows. Chosen keys stay."""
    settings[VERSION], settings.upgraded = FORMAT, {VERSION.name: FORMAT}
    if "left" not in settings[BINDINGS["duel_2"]["left"]]:
        return
    duel = [*BINDINGS["duel_1"].values(), *BINDINGS["duel_2"].values()]
    for scheme, command, old, choices in _OLD_DUEL_KEYS:
        setting, taken = BINDINGS[scheme][command], {key for each in duel for key in settings[each]}
        free = [key for key in choices.split() if key not in taken]
        if free and [key for key in settings[setting] if not is_pad(key)] == [old]:
            keys = tuple(free[0] if key == old else key for key in settings[setting])
            settings[setting] = settings.upgraded[setting.name] = keys


def _apply(settings: Settings, line: ini.IniLine) -> Iterable[Message]:
    section, key = line.name
    where = {"line": line.number, "name": f"[{section[:30]}] {key[:30]}"}
    if line.value is None:
        yield Message('settings.ini, line {line}: this is not "name = value".', line=line.number)
    elif setting := SETTINGS.get(line.name):
        for text in line.readings:
            with suppress(ValueError, LookupError):
                settings[setting] = setting.read(text if setting.exact else ini.fold(text))
                return
        text = N_('settings.ini, line {line}: {name} cannot be "{value}". Using {default}.')
        default = written(settings[setting])
        yield Message(text, **where, value=line.readings[0][:30], default=default)
    elif key and line.name != _MOVED:
        yield Message("settings.ini, line {line}: there is no setting {name}.", **where)
