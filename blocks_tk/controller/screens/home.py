"""The first screen: choose something to play."""

from collections.abc import Mapping
from functools import partial

from blocks_tk.controller.platform import desktop
from blocks_tk.controller.play.personal_best import medals_by_mode
from blocks_tk.controller.play.recorder import Lineup
from blocks_tk.controller.screens.base import Menu, option_row, stepped
from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.modes import MODES, Aim, Rank, Setup
from blocks_tk.model.solo import Result
from blocks_tk.storage import challenge
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.fumen import mentions_fumen
from blocks_tk.storage.settings import LAST_MODE, OPTIONS, RESTART_ON_FAULT
from blocks_tk.view import medals, words
from blocks_tk.view.mode_cards import ACTIVITIES, CARDS, mode_name
from blocks_tk.view.option_cards import OPTION_CARDS, OptionCard
from blocks_tk.view.screens import home as view
from blocks_tk.view.screens.home import HomeTile
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow

_CONTINUE, _WATCH, _CHALLENGE = "continue", "watch", "challenge"  # the cards that are no routes
_WATCHABLE = [name for name, mode in MODES.items() if mode.watchable]
_TRAINING = [name for name, mode in MODES.items() if mode.players == 1 and not mode.watchable]
GROUPS = {
    N_("Solo"): _WATCHABLE,
    N_("Train"): ["learn", "today", "puzzles", "openers", *_TRAINING, "import", _WATCH, "guide"],
    N_("Matches"): [*(name for name, mode in MODES.items() if mode.players > 1), _CHALLENGE],
}
_GROUPS = list(GROUPS.values())
_VERBS = {  # on the main button; a mode has "Play"
    **dict.fromkeys(("learn", "puzzles", "openers", "import"), N_("Open")),
    **{_CONTINUE: N_("Continue"), _WATCH: N_("Watch"), _CHALLENGE: N_("Paste")},
    **{"today": N_("Train"), "guide": N_("Read")},
}
_RESTART_CARD = OptionCard(N_("Restart on a fault"), words.on_off)
_FIRST_LESSONS = 5  # that are offered to a player who has finished no game


class Home(Menu):
    """The rows of this menu are the cards of one group, and then the saved game if there is one."""

    chosen = ""  # the name of the selected card
    _group, _watched = 0, "ultra"
    _option: int | None = None  # while it is set, the arrows work the panel's options
    _unnamed: Mapping[str, int] = {}  # the last rules that had no name
    _last_played: tuple[object, ...] = ()

    def enter(self) -> None:
        last, self._saved = self.app.prefs[LAST_MODE], self.app.library.saves.saved()
        self._has_others = len(self.app.players.all()) > 1
        self.reload()
        # Coming back from a game or starting up, lead with what was last played.
        played = self.app.player.folder, last, [entry.id for entry in self._saved.values()]
        if played != self._last_played:
            is_new_player = self._last_played[:1] != played[:1]
            self._unnamed = {} if is_new_player else self._unnamed
            goes_on = last in self._saved or (is_new_player and self._saved)
            self._group = next(index for index, names in enumerate(_GROUPS) if last in names)
            self.chosen, self._option = _CONTINUE if goes_on else last, None
        self._last_played = played
        if self._option is not None and self._option >= len(self._options()):
            self._option = None
        self.selected = self._names.index(self.chosen)

    def reload(self) -> None:
        library = self.app.library
        self._medals = {mode: each.earned for mode, each in medals_by_mode(library).items()}
        self._tiles = {mode: self._tile(mode) for mode in MODES}
        status = library.training_status()
        self._day, self._due = library.training.today(), len(status.due)
        self._lessons, self._daily_waits = status.lessons_done, status.daily_waits
        figures = {
            "learn": _("{count} finished", count=self._lessons) if self._lessons else "",
            "today": _("{count} due", count=self._due) if self._due else "",
            "puzzles": str(status.puzzle_rating) if status.puzzles_tried else "",
        }
        self._tiles |= {n: HomeTile(card, figures.get(n, "")) for n, card in ACTIVITIES.items()}

    @property
    def _names(self) -> list[str]:
        return [*_GROUPS[self._group], *([_CONTINUE] if self._saved else [])]

    def rows(self) -> list[MenuRow]:
        return [MenuRow(name, self._action(name)) for name in self._names]

    def select(self, index: int) -> None:
        super().select(index)
        self.chosen, self._option = self._names[index], None

    def scroll(self, direction: int) -> None:
        if self._option is not None:
            self._option = (self._option + direction) % len(self._options())
            return
        columns = view.columns_for(cards := len(_GROUPS[self._group]))
        column = self.selected % columns if self.selected < cards else 0
        stops = [*range(column, cards, columns), *range(cards, len(self._names))]
        self.select(stepped(stops, self.selected, direction))

    def sideways(self, direction: int) -> None:
        """Step an option, or move among the cards and on into the next group."""
        if self._option is not None:
            self._step_option(self._option, direction)
            return
        columns = view.columns_for(cards := len(_GROUPS[self._group]))
        if self.selected < cards and 0 <= self.selected % columns + direction < columns:
            self.select(min(self.selected + direction, cards - 1))
        else:
            self._show_group((self._group + direction) % len(_GROUPS), from_right=direction < 0)

    def buttons(self) -> Buttons:
        train = _("Train ({count} due)", count=self._due) if self._due else _("Today's training")
        yield Button(_("Choose"), ["left", "right"])
        yield Button(_("Learn"), ["h", "pad_lb"], self.app.link("learn"))
        yield Button(train, ["t", "pad_lt"], self.app.link("today"))
        yield Button(_("Import games"), ["i"], self.app.link("import folder"))
        yield Button(_("Paste a challenge"), ["v"], self._accept_challenge, "paste")
        yield Button(_("Quit"), ["q", "pad_back"], self.app.quit)
        if self._options():
            yield Button(_("Change the options"), ["tab", "pad_y"], self._next_option)

    def shortcut(self, name: str) -> bool:
        """A fumen is left for the analysis board."""
        return not mentions_fumen(desktop.pasted_text(self.app.root)) and super().shortcut(name)

    def other_buttons(self) -> Buttons:
        yield from (*self._tabs(), self._player_button(), *self._rules_button())
        yield self._suggestion()[2]
        yield Button("", ["escape"], partial(self.select, self.selected))  # back to the cards

    def paint(self) -> None:
        if self._day != self.app.library.training.today():
            self.reload()
        layer, name, hue = self.layer, self.chosen, self.app.player.hue
        tile = self._tiles[next(iter(self._saved)) if name == _CONTINUE else name]
        start = Button(_(_VERBS.get(name, N_("Play"))), ["enter"], self.activate)
        options = [
            row._replace(step=partial(self._step_option, index))
            for index, row in enumerate(self._options())
        ]
        self.app.backdrop.show(tile.card.hue)
        view.draw_header(layer, self._tabs(), self._group, self._player_button(), hue)
        view.draw_cards(layer, [self._tiles[each] for each in _GROUPS[self._group]], self)
        view.draw_suggestion(layer, *self._suggestion(), name == _CONTINUE)
        view.draw_panel(layer, tile, options, self._option, [start, *self._rules_button()])

    def _tabs(self) -> list[Button]:
        tabs = [
            Button(_(title), [str(index + 1)], partial(self._show_group, index))
            for index, title in enumerate(GROUPS)
        ]
        tabs.append(Button(_("Progress"), ["r", "pad_x"], self.app.link("progress")))
        return [*tabs, Button(_("Settings"), ["s", "pad_start"], self.app.link("settings"))]

    def _player_button(self) -> Button:
        player = self.app.player
        label = player.name if player.given_name or self._has_others else _("Players")
        return Button(label, ["p"], self.app.link("players"))

    def _suggestion(self) -> tuple[str, str, Button]:
        """The one thing that the strip under the cards suggests: its label, text and button."""
        link = self.app.link
        if entry := next(iter(self._saved.values()), None):
            button = Button(_("Continue"), ["c"], link("resume", entry))
            return _("Your unfinished game"), _describe(entry), button
        if self._due:
            text = _("Your own mistakes due: {count}", count=self._due)
            return _("Today"), text, Button(_("Train"), ["t", "pad_lt"], link("today"))
        if self._lessons < _FIRST_LESSONS and not any(self._tiles[mode].best for mode in MODES):
            label = _("Next lesson") if self._lessons else _("First lesson")
            button = Button(label, ["l", "pad_rt"], link("lesson"))
            return _("New here?"), _("Learn it in a minute"), button
        if self._daily_waits:
            button = Button(_("Solve it"), ["d", "pad_rt"], link("daily puzzle"))
            return _("Today"), _("Puzzle of the day"), button
        earned, total = sum(self._medals.values()), len(medals.NAMES) * len(self._medals)
        text = _("{earned} of {total} earned", earned=earned, total=total)
        return _("Medals"), text, Button(_("See them"), ["e"], link("medals"))

    def _show_group(self, group: int, from_right: bool = False) -> None:
        self._group, self.selected = group, -1
        self.select(view.columns_for(len(_GROUPS[group])) - 1 if from_right else 0)

    def _action(self, name: str) -> Command:
        if name == _CONTINUE:
            return self.app.link("resume", next(iter(self._saved.values())))
        others = {_WATCH: self._watch, _CHALLENGE: self._accept_challenge}
        return partial(self._play, name) if name in MODES else others.get(name, self.app.link(name))

    def _options(self) -> list[MenuRow]:
        name, prefs = self.chosen, self.app.prefs
        if name == _WATCH:
            return [MenuRow(_("Mode"), value=mode_name(self._watched), step=self._step_watched)]
        own = ((setting, OPTION_CARDS[n]) for n, setting in OPTIONS.get(name, {}).items())
        rows = [option_row(self.app, setting, card) for setting, card in own if card.at_home]
        if name in MODES and MODES[name].aim is Aim.CLEAR:
            rows.append(option_row(self.app, RESTART_ON_FAULT, _RESTART_CARD))
        if any(kept.mode == name for kept in prefs.named_rules.values()):
            chosen = prefs.name_of(prefs.new_setup(name)) or _("Unnamed")
            rows.append(MenuRow(_("Rules"), None, chosen, partial(self._step_named, name)))
        return rows

    def _rules_button(self) -> list[Button]:
        """One button, or none for a mode whose options are all in the panel."""
        name = self.chosen
        run = self.app.link("rules", name, partial(self._play, name))
        options = OPTIONS.get(name, {})
        own = [options[option] for option in options if not OPTION_CARDS[option].at_home]
        changed = sum(self.app.prefs[setting] != setting.default for setting in own)
        label = _("Rules changed: {count}", count=changed) if changed else _("Change the rules")
        return [Button(label, ["o", "pad_rb"], run)] if own else []

    def _next_option(self) -> None:
        """Give the arrows to the next option, or after the last one back to the cards."""
        following = 0 if self._option is None else self._option + 1
        self._option = following if following < len(self._options()) else None

    def _step_option(self, index: int, direction: int) -> None:
        if step := self._options()[index].step:
            step(direction)
        if self.chosen in MODES:  # other options have another best list
            self._tiles[self.chosen] = self._tile(self.chosen)

    def _step_named(self, mode: str, direction: int) -> None:
        """Go to the next named rules. Unnamed ones stay a choice, so a slip cannot lose them."""
        prefs = self.app.prefs
        named = [kept.options for kept in prefs.named_rules.values() if kept.mode == mode]
        current = prefs.settings.options(mode)
        self._unnamed = self._unnamed if current in named else current
        unnamed = [self._unnamed] if self._unnamed and self._unnamed not in named else []
        prefs.set_options(mode, stepped([*unnamed, *named], current, direction))

    def _step_watched(self, direction: int) -> None:
        self._watched = stepped(_WATCHABLE, self._watched, direction)

    def _tile(self, mode: str) -> HomeTile:
        setup, card = self.app.prefs.new_setup(mode), CARDS[mode]
        best = next((game.result for game in self.app.library.best(setup)), None)
        text = words.ranked_result(setup, best) if best else ""
        status = card.medals_for(setup, best or Result())
        return HomeTile(card, text, status, self._medals.get(mode, 0))

    def _watch(self) -> None:
        self.app.open("start", self.app.prefs.new_setup(self._watched), Lineup(watched=True))

    def _play(self, mode: str) -> None:
        self._start(self.app.prefs.new_setup(mode))

    def _accept_challenge(self) -> None:
        text = desktop.pasted_text(self.app.root)
        if not challenge.mentions_challenge(text):
            advice = _(
                "Copy a friend's challenge code, then paste it here. "
                "To make a code of your own, finish a game and choose Challenge."
            )
            self.app.ask(_("There is no challenge code on the clipboard"), advice)
        else:
            self._start(self.app.prefs.again(challenge.decode(text)))

    def _start(self, setup: Setup) -> None:
        app, saved = self.app, self._saved.get(setup.mode)
        start = app.link("ready" if setup.spec.shares_keyboard else "start", setup)
        if saved and not saved.is_blank:
            choices = [
                Button(_("Continue"), ["c"], app.link("resume", saved)),
                Button(_("End it and start a new game"), ["n"], start),
            ]
            warning = _("A new game ends this one. Its replay stays in Progress.")
            app.ask(_("You have an unfinished game"), f"{_describe(saved)}\n{warning}", choices)
        else:
            start()


def _describe(entry: Entry) -> str:
    result = entry.results[0]
    name = mode_name(entry.replay.setup.mode)
    timed = entry.replay.setup.rank is Rank.TIME
    score = _("Score {score}", score=f"{result.score:,}")
    progress = _("{lines} lines", lines=result.lines) if timed else score
    return words.joined([name, progress, clock(result.ms)])
