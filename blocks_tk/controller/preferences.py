"""The settings in force, and what follows from them."""

import os
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Any, TypeVar

from blocks_tk.i18n import Message, Refusal, system_language
from blocks_tk.library.games import Library
from blocks_tk.library.sparring import Standing, standing
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.modes import BOT, MODES, Mode, Setup
from blocks_tk.model.rules import Rules
from blocks_tk.storage import settings
from blocks_tk.storage.saved_rules import SavedRules
from blocks_tk.storage.settings import Setting
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.view.game.scene import Motion, ViewOptions
from blocks_tk.view.option_cards import describe_options

_T = TypeVar("_T")
_MOST_NAMED = 3
_FIRST_GAMES, _SEASONED, _RECENT_GAMES = 3, 20, 100


class Preferences:
    def __init__(
        self, library: Library, has_chinese: bool, language: str | None, seed: int | None
    ) -> None:
        """`language` holds until another is chosen. With a `seed`, it deals every game."""
        self._library, self._file, self._seed = library, SettingsFile(library.folder), seed
        self.settings, self.problems = self._file.load()
        self._language, self._has_chinese = language, has_chinese
        if not self._has_chinese and "zh" in (self.language_choice, system_language()):
            # Not translated: there is no font to show it in.
            text = "Chinese needs a font, such as Noto Sans CJK, and a Tk that is built with Xft."
            self.problems.append(Message(text))
        self.saved_rules = SavedRules(library.folder)
        self.named_rules: dict[str, Setup] = {}
        try:
            self.named_rules, problems = self.saved_rules.load()
            self.problems += problems[:_MOST_NAMED]
        except Refusal as refusal:
            self.problems.append(refusal.args[0])

    def for_library(self, library: Library) -> "Preferences":
        """Another player's preferences, under the same command line."""
        return Preferences(library, self._has_chinese, self._language, self._seed)

    def __getitem__(self, setting: Setting[_T]) -> _T:
        return self.settings[setting]

    def __setitem__(self, setting: Setting[_T], value: _T) -> None:
        if setting is settings.LANGUAGE:
            self._language = None
        if value != self.settings[setting]:
            self.settings[setting] = value
            self._library.disk.run(partial(self._file.save, {setting.name: value}), self._file.path)

    def new_setup(self, mode: str, options: Mapping[str, int] | None = None) -> Setup:
        """A new game of `mode` with the player's handling and, by default, their options."""
        seed = int.from_bytes(os.urandom(4)) if self._seed is None else self._seed
        chosen = self.settings.options(mode) if options is None else options
        setup = Setup.of(mode, seed, chosen, self.handlings(MODES[mode]))
        if options is None and BOT in setup.spec.seats:
            return setup.against(self.standing().even_rival.number)
        return setup

    def standing(self) -> Standing:
        return standing(self._library, self[settings.OPTIONS["versus"]["bot"]])

    def again(self, setup: Setup) -> Setup:
        """A new game with the rules of `setup`. Only a challenge deals the same pieces again."""
        fresh = self.new_setup(setup.mode, setup.options)._replace(double=setup.double)
        if setup.has_external_bot:
            return fresh.against_external_bot()
        return setup._replace(handlings=fresh.handlings) if setup.challenger else fresh

    def handlings(self, mode: Mode) -> tuple[Handling, ...]:
        """Each seat's handling. In the console game ↓ must be pressed again for each piece."""
        changes = {"soft_drop_carries": False} if mode.console else {}
        return tuple(each._replace(**changes) for each in self.settings.handlings())

    def reset(self, chosen: Iterable[Setting[Any]]) -> None:
        for setting in chosen:
            self[setting] = setting.default

    def set_options(self, mode: str, options: Mapping[str, int]) -> None:
        for name, value in options.items():
            self[settings.OPTIONS[mode][name]] = value

    def reload_named_rules(self) -> None:
        self.named_rules = self.saved_rules.load()[0]

    def name_of(self, setup: Setup) -> str:
        """The name that the player gave to these rules, if any."""
        for name, kept in self.named_rules.items():
            if (kept.mode, kept.options) == (setup.mode, setup.options):
                return name
        return ""

    def describe_options(self, setup: Setup) -> str:
        return self.name_of(setup) or describe_options(setup)

    def is_new_to(self, mode: Mode, rules: Rules) -> bool:
        """Whether the player has finished only a few games lately with that mode's controls."""
        where = "status = 'ended' AND variant NOT NULL AND NOT assisted"
        recent = self._library.index.games(where, limit=_RECENT_GAMES)
        controls = mode.seats[0][0], Action.HARD_DROP in rules.actions
        return sum(_controls(game.mode) == controls for game in recent) < _FIRST_GAMES

    def topics_met(self) -> set[str]:
        """The lessons that the player has begun. Many games, or an imported one, stand for all."""
        index, stars = self._library.index, self._library.training_status().stars
        recent = index.games("mine AND NOT assisted", limit=_SEASONED)
        is_seasoned = len(recent) == _SEASONED or any(game.variant is None for game in recent)
        return {id for id in stars if stars[id] or is_seasoned}

    @property
    def language_choice(self) -> str:
        return self._language or self[settings.LANGUAGE]

    @property
    def language(self) -> str:
        if self.language_choice != "auto":
            return self.language_choice
        return system_language() if self._has_chinese else "en"

    @property
    def view_options(self) -> ViewOptions:
        return ViewOptions(self[settings.GHOST], self[settings.PREVIEWS], self.motion)

    @property
    def motion(self) -> Motion:
        chosen = Motion[self[settings.VISUAL_EFFECTS].upper()]
        return Motion.NONE if self[settings.REDUCED_MOTION] else chosen


@cache
def _controls(mode: str) -> tuple[str, bool]:
    """Its keys, and whether it has a hard drop: Space rotates in Classic, and is idle in Retro."""
    return MODES[mode].seats[0][0], Action.HARD_DROP in Setup.of(mode).rules.actions
