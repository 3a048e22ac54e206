"""The options of a mode that do not fit on the home screen. Each change is saved at once."""

from functools import partial
from itertools import count

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import Menu, option_row, options_of
from blocks_tk.i18n import Refusal, _
from blocks_tk.model.modes import Setup
from blocks_tk.view import words
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.screens.settings import FORM_ROW, draw_note, draw_options
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow, heading, menu

_LONGEST_COLUMN = 10


class RulesMenu(Menu):
    def __init__(self, app: App, mode: str, play: Command) -> None:
        super().__init__(app)
        self._mode, self._play = mode, play
        self._options = options_of(mode, at_home=False)

    @property
    def _setup(self) -> Setup:
        return self.app.prefs.new_setup(self._mode)

    @property
    def _name(self) -> str:
        return self.app.prefs.name_of(self._setup)

    def rows(self) -> list[MenuRow]:
        return [option_row(self.app, *option) for option in self._options]

    def buttons(self) -> Buttons:
        yield self.back_button()
        yield Button(_("Play"), ["p", "pad_start"], partial(self.app.back, self._play))
        reset = partial(self.app.prefs.reset, [setting for setting, _card in self._options])
        yield Button(_("Reset"), ["r", "pad_back"], reset)
        if self._name:
            yield Button(_("Rename"), ["k", "pad_x"], self._ask_name)
            yield Button(_("Delete"), ["delete", "pad_y"], self._ask_forget)
        elif self._setup.spec.open_ended:
            yield Button(_("Name and save"), ["k", "pad_x"], self._ask_name)

    def paint(self) -> None:
        """If there are many options, a second column takes the picture's place."""
        layer, body, rows = self.layer, self.layer.layout.body, self.rows()
        heading(
            layer,
            _("Rules") if self._setup.spec.open_ended else _("Advanced"),
            words.joined([mode_name(self._mode), self._name]),
        )
        if len(rows) <= _LONGEST_COLUMN:
            draw_options(layer, CARDS[self._mode].picture, rows, self)
            return
        length = -(-len(rows) // 2)
        both = body._replace(height=min(body.height - 70, FORM_ROW * length))
        for first, column in zip((0, length), both.columns(2, 16), strict=True):
            own = rows[first : first + length]
            layer.plate(column)
            menu(layer, column._replace(height=column.height * len(own) / length), own, self, first)
        draw_note(layer, both, rows[self.selected].hint)

    def _ask_name(self) -> None:
        prefs, warned = self.app.prefs, {self._name}

        def keep(typed: str) -> None:
            name = " ".join(typed.split())
            if prefs.saved_rules.is_taken(name) and name not in warned:
                warned.add(name)
                raise Refusal("Another set of rules has this name. Confirm again to replace it.")
            prefs.saved_rules.keep(name, self._setup, self._name)
            prefs.reload_named_rules()

        names = (_("My rules {number}", number=number) for number in count(1))
        free = next(name for name in names if name not in prefs.named_rules)
        hint = _("You can pick them by this name on the home screen.")
        self.app.open("prompt", _("Name these rules"), hint, self._name or free, keep)

    def _ask_forget(self) -> None:
        def forget() -> None:
            self.app.prefs.saved_rules.forget(self._name)
            self.app.prefs.reload_named_rules()

        text = _("Games and personal bests with these rules stay in Progress.")
        title = _("Delete “{name}”?", name=self._name)
        self.app.ask(title, text, [Button(_("Delete"), ["y"], forget)])
