"""The first screen: choose a mode."""

from collections.abc import Mapping
from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keymap import Keymap
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.screens.base import Menu, option_row, stepped
from blocks_tk.i18n import _
from blocks_tk.model.modes import MODES, Rank, Setup
from blocks_tk.storage import challenge
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import LAST_MODE, OPTIONS
from blocks_tk.view import words
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.option_cards import OPTION_CARDS
from blocks_tk.view.screens import home as home_view
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row

_CONTINUE, _WATCH = "continue", "watch"
_WATCHABLE = [name for name, mode in MODES.items() if mode.watchable]


class Home(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._names: list[str] = []
        self._watched = "ultra"
        self._option = 0
        self._unnamed: Mapping[str, int] = {}
        self._last_played: object = None

    def enter(self) -> None:
        store, last = self.app.store, self.app.prefs[LAST_MODE]
        name = self._names[self.selected] if self._names else last
        self._saved = store.saved()
        self._names = [*([_CONTINUE] if self._saved else []), *MODES, _WATCH]
        self.reload()
        # Coming back from a game or starting up, lead with what was last played.
        played = last, [entry.id for entry in self._saved.values()]
        if played != self._last_played or name not in self._names:
            fresh_start = self._last_played is None
            name = _CONTINUE if last in self._saved or (fresh_start and self._saved) else last
        self._last_played, self.selected = played, self._names.index(name)

    def reload(self) -> None:
        self._bests = {mode: self._best(mode) for mode in MODES}

    def select(self, index: int) -> None:
        if index != self.selected:
            self._option = 0
        super().select(index)

    def rows(self) -> list[Row]:
        return [self._row(name) for name in self._names]

    def sideways(self, direction: int) -> None:
        options = self._options()
        if options and (step := options[self._option].step):
            step(direction)

    def buttons(self) -> list[Button]:
        return [*self._footer(), *self._rules_button()]

    def _footer(self) -> list[Button]:
        app = self.app
        more = Button(_("Next option"), ["tab", "pad_y"], self._next_option)
        return [
            Button(_("Records"), ["r", "pad_x"], app.go.records),
            Button(_("Settings"), ["s", "pad_start"], app.go.settings),
            Button(_("How to play"), ["h", "pad_lb"], app.go.guide),
            Button(_("Paste a challenge"), ["v"], self._accept_challenge),
            Button(_("Quit"), ["q", "pad_back"], app.quit),
            *([more] if len(self._options()) > 1 else []),
        ]

    def shortcut(self, name: str) -> bool:
        if name == "paste":
            self._accept_challenge()
        return name == "paste"

    def paint(self, layer: Layer) -> None:
        name, rows = self._names[self.selected], self.rows()
        mode = {_CONTINUE: next(iter(self._saved), ""), _WATCH: self._watched}.get(name, name)
        label = _("Continue") if name == _CONTINUE else _("Watch") if name == _WATCH else _("Play")
        home_view.draw_modes(layer, rows, self.selected, self.select)
        options = self._options()
        home_view.draw_choice(layer, CARDS[mode].picture, options, self._option)
        if not options:
            keys = Keymap(self.app.prefs.settings, MODES[mode].seats).legend(
                self.app.prefs.new_setup(mode).rules.actions
            )
            home_view.draw_keys(layer, keys[:4], self.app.cap_of)
        home_view.draw_start(layer, label, self.app.cap_of(["enter"]), self.activate)
        for button in self._rules_button():
            home_view.draw_rules_button(layer, button, self.app.cap_of)
        widgets.bar(layer, self._footer(), self.app.cap_of)

    def _row(self, name: str) -> Row:
        app = self.app
        if name == _CONTINUE:
            entry = next(iter(self._saved.values()))
            return Row(_("Continue"), partial(app.go.resume, entry), hint=_describe(entry))
        if name == _WATCH:
            return Row(_("Watch the bot"), self._watch, hint=_("See how the coach would play"))
        title, hint = _(CARDS[name].name), _(CARDS[name].summary)
        return Row(title, partial(self._play, name), self._bests[name], hint=hint)

    def _options(self) -> list[Row]:
        name = self._names[self.selected]
        if name == _WATCH:
            return [Row(_("Mode"), value=mode_name(self._watched), step=self._step_watched)]
        own = [option for option in OPTIONS.get(name, {}) if OPTION_CARDS[option].at_home]
        rows = [option_row(self.app, name, option) for option in own]
        if any(kept.mode == name for kept in self.app.prefs.named_rules.values()):
            chosen = self.app.prefs.name_of(self.app.prefs.new_setup(name)) or _("Unnamed")
            rows.append(Row(_("Rules"), None, chosen, partial(self._step_named, name)))
        return [
            row._replace(step=partial(self._step_option, index, row))
            for index, row in enumerate(rows)
        ]

    def _rules_button(self) -> list[Button]:
        """One button, or none for a mode whose options are all in the panel."""
        name = self._names[self.selected]
        run = partial(self.app.go.rules, name, partial(self._play, name))
        options = OPTIONS.get(name, {})
        own = [options[option] for option in options if not OPTION_CARDS[option].at_home]
        changed = sum(self.app.prefs[setting] != setting.default for setting in own)
        label = _("Rules changed: {count}", count=changed) if changed else _("Change the rules")
        return [Button(label, ["o", "pad_rb"], run)] if own else []

    def _next_option(self) -> None:
        self._option = (self._option + 1) % len(self._options())

    def _step_option(self, index: int, row: Row, direction: int) -> None:
        if row.step:
            row.step(direction)
        mode, self._option = self._names[self.selected], index
        self._bests[mode] = self._best(mode)

    def _step_named(self, mode: str, direction: int) -> None:
        """Rules that have no name stay among the choices, so that a slip does not lose them."""
        prefs = self.app.prefs
        named = [kept.options for kept in prefs.named_rules.values() if kept.mode == mode]
        current = prefs.settings.options(mode)
        self._unnamed = self._unnamed if current in named else current
        unnamed = [self._unnamed] if self._unnamed and self._unnamed not in named else []
        prefs.set_options(mode, stepped([*unnamed, *named], current, direction))

    def _step_watched(self, direction: int) -> None:
        self._watched = stepped(_WATCHABLE, self._watched, direction)

    def _best(self, mode: str) -> str:
        setup = self.app.prefs.new_setup(mode)
        best = self.app.store.records.best(mode, setup.variant)
        return words.merit(setup, best[0].score, best[0].ms) if best and best[0].merit else ""

    def _watch(self) -> None:
        self.app.go.start(self.app.prefs.new_setup(self._watched), watched=True)

    def _play(self, mode: str) -> None:
        self._start(self.app.prefs.new_setup(mode))

    def _accept_challenge(self) -> None:
        text = desktop.pasted_text(self.app.root)
        if not challenge.mentions_challenge(text):
            advice = _(
                "Copy a friend's challenge code, then paste it here. "
                "To make a code of your own, finish a game and choose Challenge."
            )
            self.app.go.ask(_("There is no challenge code on the clipboard"), advice)
        else:
            self._start(self.app.prefs.again(challenge.decode(text)))

    def _start(self, setup: Setup) -> None:
        app, saved = self.app, self._saved.get(setup.mode)
        start = partial(app.go.start, setup)
        if saved and not saved.is_blank:
            choices = [
                Button(_("Continue"), ["c"], partial(app.go.resume, saved)),
                Button(_("New game"), ["n"], start),
            ]
            app.go.ask(_("You have an unfinished game"), _describe(saved), choices)
        else:
            start()


def _describe(entry: Entry) -> str:
    result = entry.results[0]
    name = mode_name(entry.replay.setup.mode)
    timed = entry.replay.setup.rank is Rank.TIME
    score = _("Score {score}", score=f"{result.score:,}")
    progress = _("{lines} lines", lines=result.lines) if timed else score
    return words.joined([name, progress, words.clock(result.ms)])
