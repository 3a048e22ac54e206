"""The first screen: choose something to play."""

from collections.abc import Mapping
from functools import partial

from blocks_tk.coach.roster import STYLES
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.play.personal_best import medals_by_mode
from blocks_tk.controller.screens.base import Menu, option_row, options_of, stepped
from blocks_tk.i18n import N_, _
from blocks_tk.model.modes import BOT, MODES
from blocks_tk.model.options import LEAGUE_RULES
from blocks_tk.model.solo import Result
from blocks_tk.storage import challenge
from blocks_tk.training import journey
from blocks_tk.view import words
from blocks_tk.view.mode_cards import ACTIVITIES, CARDS, mode_name
from blocks_tk.view.option_cards import is_league
from blocks_tk.view.screens import home as view
from blocks_tk.view.screens.home import HomeTile
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow

_WATCH, _CHALLENGE = "watch", "challenge"  # the cards that are neither modes nor routes
_WATCHABLE = [name for name, mode in MODES.items() if mode.watchable]
_TRAINING = [name for name, mode in MODES.items() if mode.players == 1 and not mode.watchable]
_VERSUS = next(name for name, mode in MODES.items() if BOT in mode.seats)
_DUELS = [name for name, mode in MODES.items() if mode.shares_keyboard]
GROUPS = {  # The first card is selected at every launch, so Classic is one key away.
    N_("Home"): [_WATCHABLE[0], "journey", "today", _VERSUS],
    N_("Solo"): [*_WATCHABLE[1:], _WATCH],
    N_("Train"): ["puzzles", "openers", *_TRAINING],
    N_("Friends"): [*_DUELS, "host", "join", _CHALLENGE, "relay"],
}
_GROUPS = list(GROUPS.values())
_VERBS = {  # on the main button; the others have "Play"
    **dict.fromkeys(("puzzles", "openers", "host", "join", "relay"), N_("Open")),
    **{_WATCH: N_("Watch"), _CHALLENGE: N_("Paste"), "today": N_("Train")},
}


class Home(Menu):
    """The rows of this menu are the cards of one group."""

    _group, _watched = 0, "ultra"
    _option: int | None = None  # while it is set, the arrows work the panel's options
    _tab: int | None = None  # while it is set, they move along the top
    _unnamed: Mapping[str, int] = {}  # the last rules that had no name
    _folder: object = None  # of the player who was last shown

    @property
    def chosen(self) -> str:
        return _GROUPS[self._group][self.selected]

    def enter(self) -> None:
        self._saved, self._tab = self.app.library.saves.saved(), None
        self._has_others = len(self.app.players.all()) > 1
        if self._folder != self.app.player.folder:
            self._folder, self._unnamed = self.app.player.folder, {}
            self._group, self.selected, self._option = 0, 0, None
        self.reload()
        if self._option is not None and self._option >= len(self._options()):
            self._option = None

    def reload(self) -> None:
        library, status = self.app.library, self.app.library.training_status()
        self._medals = {mode: each.earned for mode, each in medals_by_mode(library).items()}
        self._day, stage = library.training.today(), journey.stages()[status.next_stage]
        stars, due = sum(status.stars.values()), len(status.due)
        figures = {
            "journey": _("Stars: {count}", count=stars) if stars else "",
            "today": _("{count} due", count=due) if due else "",
            "puzzles": str(status.puzzle_rating) if status.puzzles_tried else "",
        }
        self._tiles = {n: HomeTile(card, figures.get(n, "")) for n, card in ACTIVITIES.items()}
        if stars:
            ahead = _("Next: {title}", title=_(stage.title))
            card = ACTIVITIES["journey"]._replace(tagline=ahead, hue=stage.hue)
            self._tiles["journey"] = self._tiles["journey"]._replace(card=card)

    def rows(self) -> list[MenuRow]:
        return [MenuRow(name, self._action(name)) for name in _GROUPS[self._group]]

    def select(self, index: int) -> None:
        super().select(index)
        self._option = self._tab = None

    def activate(self) -> None:
        if self._tab is None:
            super().activate()
        elif run := self._tabs()[self._tab].run:
            run()

    def scroll(self, direction: int) -> None:
        """Above the first row of cards lie the tabs."""
        cards = len(_GROUPS[self._group])
        below = self.selected + direction * view.columns_for(cards)
        if self._option is not None:
            self._option = (self._option + direction) % len(self._options())
        elif self._tab is not None:
            self._tab = None if direction > 0 else self._tab
        elif below < 0:
            self._tab = self._group
        elif below < cards:
            self.select(below)

    def sideways(self, direction: int) -> None:
        """Step an option or a tab, or move among the cards and on into the next group."""
        columns = view.columns_for(cards := len(_GROUPS[self._group]))
        if self._option is not None:
            self._step_option(self._option, direction)
        elif self._tab is not None:
            if (tab := (self._tab + direction) % len(self._tabs())) < len(_GROUPS):
                self._show_group(tab)
            self._tab = tab
        elif 0 <= self.selected % columns + direction < columns:
            self.select(min(self.selected + direction, cards - 1))
        else:
            self._show_group((self._group + direction) % len(_GROUPS), from_right=direction < 0)

    def buttons(self) -> Buttons:
        yield Button(_("Choose"), ["left", "right"])
        yield Button(_("Import games"), ["i"], self.app.link("import folder"))
        yield Button(_("Quit"), ["q", "pad_back"], self.app.quit)
        if self._options():
            yield Button(_("Change the options"), ["tab", "pad_y"], self._next_option)

    def other_buttons(self) -> Buttons:
        yield from (*self._tabs(), *self._lesser_buttons())
        yield Button("", ["escape"], partial(self.select, self.selected))  # back to the cards

    def paint(self) -> None:
        if self._day != self.app.library.training.today():
            self.reload()
        layer, name, tile = self.layer, self.chosen, self._tile(self.chosen)
        verb = _("Continue") if name in self._saved else _(_VERBS.get(name, N_("Play")))
        buttons = [Button(verb, ["enter"], super().activate), *self._lesser_buttons()]
        options = [
            row._replace(step=partial(self._step_option, index))
            for index, row in enumerate(self._options())
        ]
        marked = [not self._saved.keys().isdisjoint(names) for names in _GROUPS]
        tabs = [tab._replace(keys=[*tab.keys[1:]] * self.app.using_pad) for tab in self._tabs()]
        self.app.backdrop.show(tile.card.hue)
        view.draw_header(layer, tabs, self._group, self._tab, marked, self.app.player.hue)
        view.draw_cards(layer, [*map(self._tile, _GROUPS[self._group])], self, self._tab is None)
        view.draw_panel(layer, tile, options, self._option, buttons)

    def _tabs(self) -> list[Button]:
        """The groups, two other screens, and the player."""
        link, player = self.app.link, self.app.player
        name = player.name if player.given_name or self._has_others else _("Players")
        groups = ((_(title), index) for index, title in enumerate(GROUPS))
        return [
            *(Button(title, [str(n + 1)], partial(self._show_group, n)) for title, n in groups),
            Button(_("Progress"), ["r", "pad_x"], link("progress")),
            Button(_("Settings"), ["s", "pad_start"], link("settings")),
            Button(name, ["p"], link("players")),
        ]

    def _show_group(self, group: int, from_right: bool = False) -> None:
        self._group, self.selected = group, -1
        self.select(view.columns_for(len(_GROUPS[group])) - 1 if from_right else 0)

    def _action(self, name: str) -> Command:
        if name in self._saved:
            return self.app.link("resume", self._saved[name])
        others = {_WATCH: self._watch, _CHALLENGE: self._accept_challenge}
        return partial(self._play, name) if name in MODES else others.get(name, self.app.link(name))

    def _options(self) -> list[MenuRow]:
        name, prefs = self.chosen, self.app.prefs
        if name == _WATCH:
            return [MenuRow(_("Mode"), value=mode_name(self._watched), step=self._step_watched)]
        if name not in MODES:
            return []
        rows = [option_row(self.app, *option) for option in options_of(name, at_home=True)]
        if MODES[name].players > 1:
            is_on = is_league(prefs.settings.options(name))
            switches = dict.fromkeys(LEAGUE_RULES, int(not is_on))
            row = MenuRow(_("League rules"), None, words.on_off(is_on))
            rows.append(row._replace(step=lambda _direction: prefs.set_options(name, switches)))
        if any(kept.mode == name for kept in prefs.named_rules.values()):
            chosen = prefs.name_of(prefs.new_setup(name)) or _("Unnamed")
            rows.append(MenuRow(_("Rules"), None, chosen, partial(self._step_named, name)))
        return rows

    def _lesser_buttons(self) -> Buttons:
        name, prefs = self.chosen, self.app.prefs
        if name in self._saved:
            yield Button(_("New game"), ["n", "pad_lt"], partial(self._play, name))
        if name == _VERSUS:
            yield Button(_("Rivals"), ["v", "pad_lb"], self.app.link("rivals"))
        if own := name in MODES and options_of(name, at_home=False):
            label = _("Rules") if MODES[name].open_ended else _("Advanced")
            changed = sum(prefs[setting] != setting.default for setting, _card in own)
            changed -= len(LEAGUE_RULES) * is_league(prefs.settings.options(name))
            run = self.app.link("rules", name, partial(self._play, name))
            yield Button(f"{label} ({changed})" if changed else label, ["o", "pad_rb"], run)

    def _next_option(self) -> None:
        """Give the arrows to the next option, or after the last one back to the cards."""
        following = 0 if self._option is None else self._option + 1
        self._option, self._tab = following if following < len(self._options()) else None, None

    def _step_option(self, index: int, direction: int) -> None:
        if step := self._options()[index].step:
            step(direction)
        if self.chosen in MODES:  # other options have another best list
            del self._tiles[self.chosen]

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

    def _tile(self, name: str) -> HomeTile:
        """A mode's is made when it is first shown, since that reads its best list."""
        if name not in self._tiles:
            self._tiles[name] = self._mode_tile(name)
        return self._tiles[name]

    def _mode_tile(self, mode: str) -> HomeTile:
        setup, card, entry = self.app.prefs.new_setup(mode), CARDS[mode], self._saved.get(mode)
        saved = words.so_far(entry.replay.setup, entry.results[0]) if entry else ""
        if setup.rival:
            standing = self.app.prefs.standing()
            rival, rating = standing.even_rival, str(standing.rating) * bool(standing.matches)
            text = N_("{name} ({rating}) should give you an even game. {style}.")
            goal = _(text, name=_(rival.name), rating=rival.rating, style=_(STYLES[rival.style]))
            if entry:  # Continue leads to its own opponent.
                name = words.player_names(entry.replay.setup, given=entry.names)[1]
                card = card._replace(tagline=_("Against {name}", name=name))
            else:
                tagline = _("Against {name}", name=_(rival.name))
                card = card._replace(tagline=tagline, goal=goal, picture=rival.portrait)
            return HomeTile(card, rating, medals=self._medals[mode], saved=saved)
        best = next((game.result for game in self.app.library.best(setup)), None)
        text = words.ranked_result(setup, best) if best else ""
        status = card.medals_for(setup, best or Result())
        return HomeTile(card, text, status, self._medals.get(mode, 0), saved)

    def _watch(self) -> None:
        self.app.open("start", self.app.prefs.new_setup(self._watched), Lineup(watched=True))

    def _play(self, mode: str) -> None:
        self.app.open("new game", self.app.prefs.new_setup(mode))

    def _accept_challenge(self) -> None:
        text = desktop.pasted_text(self.app.root)
        if challenge.mentions_challenge(text):
            self.app.open("new game", self.app.prefs.again(challenge.decode(text)))
            return
        advice = _(
            "Copy a friend's challenge code, then paste it here. "
            "To make a code of your own, finish a game and choose Challenge."
        )
        self.app.ask(_("There is no challenge code on the clipboard"), advice)
