"""An imported game: choose your name and a round, then review or watch it."""

from collections.abc import Callable
from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.play.imported import ImportedGame
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import _
from blocks_tk.storage.imports import WHOLE, seat_of
from blocks_tk.view import words
from blocks_tk.view.screens import imported as imported_view
from blocks_tk.view.screens.imported import PlayerCard, RoundRow
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row


class ImportedScreen(Menu):
    """The first row is the whole game, so that a row's index is its round."""

    def __init__(self, app: App, game: ImportedGame) -> None:
        super().__init__(app)
        self._game, self._seats = game, range(len(game.names))
        self._seat = seat_of(app.prefs.tetrio_name, game.names)
        if len(game.names) == 1:  # it may be somebody else's, so it replaces no name
            self._seat, app.prefs.tetrio_name = 0, app.prefs.tetrio_name or game.names[0]

    def enter(self) -> None:
        self._accuracies = [self._game.accuracies(seat) for seat in self._seats]
        rounds = range(self._game.rounds + 1 if self._game.rounds > 1 else 1)
        self._rounds = [self._row(round) for round in rounds]

    def rows(self) -> list[Row]:
        return [Row("", partial(self._as_player, self._review))] * len(self._rounds)

    def sideways(self, direction: int) -> None:
        if len(self._seats) > 1:
            self._choose(int(direction > 0))

    def buttons(self) -> list[Button]:
        return [*self._actions(), *self._footer()]

    def _actions(self) -> list[Button]:
        return [
            Button(_("Review"), ["enter", "v", "pad_a"], partial(self._as_player, self._review)),
            Button(_("Watch"), ["w", "pad_x"], partial(self._as_player, self._watch)),
        ]

    def _footer(self) -> list[Button]:
        return [
            self.back_button(),
            *([Button(_("Round"), ["up", "down"])] if len(self._rounds) > 1 else []),
            *([Button(_("Choose your name"), ["left", "right"])] if len(self._seats) > 1 else []),
        ]

    def paint(self, layer: Layer) -> None:
        game, cap_of, listed = self._game, self.app.cap_of, len(self._rounds) > 1
        widgets.heading(layer, words.tetrio_title(game.kind), words.date(game.date))
        widgets.bar(layer, self._footer(), cap_of)
        imported_view.draw_actions(layer, self._actions(), listed, cap_of)
        if listed:
            imported_view.draw_rounds(layer, self._rounds, self.selected, self.select)
        cards = [self._card(seat) for seat in self._seats]
        imported_view.draw_players(layer, cards, self._seat, listed, self._choose)

    def _row(self, round: int) -> RoundRow:
        """The figures are the chosen player's."""
        game, seat, winner = self._game, self._seat or 0, self._game.winner(round)
        outcome = "" if winner is None else _("{name} won", name=game.names[winner])
        refused = any(round in (number, WHOLE) for number, _seat in game.refusals)
        usable = game.usable(round, seat)
        return RoundRow(
            _("Round {number}", number=round) if round else _("Whole match"),
            outcome,
            None if winner is None or self._seat is None else winner == seat,
            game.result(round, seat) if usable else None,
            self._accuracies[seat].get(round),
            "" if not refused else _("Partly refused") if usable else _("Refused"),
        )

    def _card(self, seat: int) -> PlayerCard:
        game, round = self._game, self.selected
        streams, result = list(game.usable(round, seat).values()), game.result(round, seat)
        if len(self._seats) == 1:
            outcome = words.tetrio_result(game.kind, result)
        elif round == WHOLE and game.rounds > 1:
            outcome = str(game.wins(seat))
        else:
            outcome = _("Won") if result.won else "–" if game.winner(round) is None else _("Lost")
        card = PlayerCard(game.names[seat], outcome, result, self._accuracies[seat].get(round))
        if not streams:
            return card._replace(refusal=str(game.refusals[round or 1, seat]))
        last = streams[-1]
        rows = last.at(last.result.ms).position.grid.rows
        return card._replace(rows=rows, attacks=last.record.rules.garbage.cancels)

    def _choose(self, seat: int) -> None:
        if len(self._seats) > 1:
            self._seat, self.app.prefs.tetrio_name = seat, self._game.names[seat]
            self.enter()

    def _as_player(self, action: Callable[[int], object]) -> None:
        def choose(seat: int) -> None:
            self._choose(seat)
            action(seat)

        if self._seat is not None:
            action(self._seat)
            return
        names = enumerate(self._game.names)
        choices = [Button(name, [str(seat + 1)], partial(choose, seat)) for seat, name in names]
        self.app.go.ask(_("Which player are you?"), _("Blocks remembers your name."), choices)

    def _review(self, seat: int) -> None:
        """Somebody else's solo game is reviewed too, but its mistakes are not the player's."""
        subject = self._game.subject(self.selected, seat)
        if seat_of(self.app.prefs.tetrio_name, self._game.names) != seat:
            sides = tuple(side._replace(own=False) for side in subject.sides)
            subject = subject._replace(sides=sides, usual=None)
        self.app.go.review(subject)

    def _watch(self, seat: int) -> None:
        self.app.go.watch(self._game.footage(self.selected, seat, partial(self._review, seat)))
