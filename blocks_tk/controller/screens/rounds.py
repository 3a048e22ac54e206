"""A game's rounds and players: its story, why a round was lost, and ways to review or watch it."""

from functools import partial

from blocks_tk.coach.matches.defeat import Defeat, defeat_of
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import N_, _, clock
from blocks_tk.library.listing import own_seat
from blocks_tk.library.summaries import WHOLE
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Result
from blocks_tk.training import last_chance
from blocks_tk.view import words
from blocks_tk.view.screens.story import draw_story, seat_colour
from blocks_tk.view.toolkit.layer import HEADING, LARGE, SMALL, STRONG, TINY
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.table import Column, draw_table
from blocks_tk.view.toolkit.widgets import Button, Buttons, button_row, heading, label, panel, stat

_GAP, _BUTTON, _CARD, _DEFEAT = 12, 50, 124, 104  # the last three are heights
_COLUMNS = (
    Column(N_("Round"), 0.2),
    Column(N_("Winner"), 0.38),
    Column(N_("Time"), 0.17, "e"),
    Column(N_("Accuracy"), 0.25, "e"),
)


class RoundsScreen(Menu):
    """The first row is the whole game, so a row's index is its round's number."""

    def __init__(self, app: App, game: PlayedGame) -> None:
        super().__init__(app)
        self._game, self._info, self._names = game, game.info, words.names_in(game.info)
        self._seat, self._has_asked = self._own or 0, False
        self._defeats: dict[object, Defeat] = {}  # by round and seat
        self._asked: object = None  # the one that the coach was last asked about

    @property
    def _own(self) -> int | None:
        return own_seat(self._info, self.app.player)

    def reload(self) -> None:
        self._summary = self.app.library.summaries.read(self._info.key)

    def enter(self) -> None:
        if not (self._defeat and self._defeat.line):  # Another screen's job may have cut it short.
            self._asked = None
        super().enter()

    def refresh(self) -> None:
        if (lost := self._lost()) and self._asked != (shown := (self._round, lost[0])):
            self._asked = shown

            def note(found: list[Defeat]) -> None:
                self._defeats[shown] = found[-1]

            self.app.jobs.run(defeat_of, lost[1], then=note)
        super().refresh()

    @property
    def _round(self) -> int:
        """The number of the round on show, or 0 for all of several."""
        return self.selected or int(len(self._game.rounds) == 1)

    @property
    def _defeat(self) -> Defeat | None:
        return self._defeats.get((self._round, lost[0])) if (lost := self._lost()) else None

    def _lost(self) -> tuple[int, GameRecord] | None:
        """The seat and the moves of that round's loser. The chosen side comes first."""
        sides, winner, _refusals = self._game.rounds[self._round - 1]
        seats = sorted(range(len(sides)), key=lambda seat: seat != self._seat)
        losers = ((n, side.record) for n in seats if n != winner and (side := sides[n]))
        return next(losers, None) if self._round and winner is not None else None

    def count(self) -> int:
        return len(self._game.rounds) + 1 if len(self._game.rounds) > 1 else 1

    def activate(self) -> None:
        """Review the chosen side. A player with no name in other games is first asked for it."""
        if self._info.seat is None and not (self.app.player.aliases or self._has_asked):
            sharing.ask_who(self.app, list(self._names), self._review_as)
        else:
            self.app.open("review", self._game, self.selected, self._seat)

    def sideways(self, direction: int) -> None:
        self._seat = max(0, min(self._seat + direction, len(self._names) - 1))

    def other_buttons(self) -> list[Button]:
        review = Button(_("Review"), ["enter", "v"], self.activate)
        watch = self.app.link("viewer", self._game, self.selected, self._seat)
        buttons = [review, Button(_("Watch"), ["w", "pad_x"], watch)]
        lost, defeat = self._lost(), self._defeat
        if lost and defeat and defeat.cause != "no top-out":
            course = last_chance.course(self._game.spec, lost[1], defeat)
            play = self.app.link("exercise", course)
            buttons.append(Button(_("Play the end"), ["l", "pad_rb"], play))
        return buttons

    def buttons(self) -> Buttons:
        yield self.back_button()
        if self.count() > 1:
            yield Button(_("Round"), ["up", "down"])
        if len(self._names) > 1:
            yield Button(_("Side"), ["left", "right"])
        if (count := len(self._names)) > 2:
            following = partial(setattr, self, "_seat", (self._seat + 1) % count)
            yield Button(_("Next player"), ["tab"], following)
        if self._info.seat is None:
            name, is_own = self._names[self._seat], self._seat == self._own
            label = _("I am not {name}", name=name) if is_own else _("I am {name}", name=name)
            changed = self.app.player.claiming(name, not is_own, self._names)
            yield Button(label, ["i", "pad_y"], partial(self.app.update_player, changed))

    def paint(self) -> None:
        layer, body, is_listed = self.layer, self.layer.layout.body, self.count() > 1
        table, rest = body.cut_left(body.width * 0.35, 24)
        is_match = len(self._names) > 1
        rest = rest if is_listed else body if is_match else body.around(600, body.height)
        foot, rest = rest.cut_bottom(_BUTTON, _GAP)
        winners = (
            n for n, each in zip(self._names, self._info.players, strict=True) if each.result.won
        )
        winner = next(winners, "") if len(self._names) > 2 else ""  # The cards show only two.
        note = [words.date(self._info.date), winner and _("{name} wins!", name=winner)]
        heading(layer, self.app.title_of(self._info), words.joined(note))
        button_row(layer, foot, self.other_buttons(), _GAP, lit=True)
        if is_listed:
            draw_table(layer, table, _COLUMNS, self)
        cards, rest = rest.cut_top(_CARD, _GAP)  # Of many players, two show at a time.
        first = max(min(self._seat - self._seat % 2, len(self._names) - 2), 0)
        for seat, box in enumerate(cards.columns(min(len(self._names), 2), _GAP), first):
            self._paint_player(seat, box)
            self._paint_figures(seat, box.inset(16, 6).cut_top(64)[1])
        mark = None
        if lost := self._lost():
            box, rest = rest.cut_bottom(_DEFEAT, _GAP)
            mark = self._paint_defeat(box, *lost)
        room = panel(layer, rest, _("Stack heights, and attacks as bars")).inset(16, 4)
        rounds = {n: self._game.rounds[n - 1] for n in self._game.numbers(self._round)}
        draw_story(layer, room, rounds, self._seat, lambda n: self.select(n * is_listed), mark)

    def _paint_defeat(self, box: Box, seat: int, record: GameRecord) -> int | None:
        """Returns the time of the last chance."""
        layer, defeat, name = self.layer, self._defeat, self._names[seat]
        title = _("Why you lost") if seat == self._own else _("Why {name} lost", name=name)
        room = panel(layer, box, title).inset(16, 0)
        cause = str(defeat.text) if defeat else _("The coach is thinking…")
        y = layer.paragraph(room, cause, SMALL)
        if not defeat or defeat.last_chance is None:
            return None
        ms = record.moves[defeat.last_chance].ms
        text = N_("Last chance: move {number}, {seconds:.1f} s before the end.")
        if defeat.last_chance == len(record.moves) - 1:
            text = N_("Last chance: move {number}, the very last one.")
        text = _(text, number=defeat.last_chance + 1, seconds=(record.moves[-1].ms - ms) / 1000)
        layer.text(room.x, y + 14, text, STRONG, layer.theme.bad, fit=room.width)
        return ms

    def _review_as(self, name: str) -> None:
        self._seat, self._has_asked = self._names.index(name) if name else self._seat, True
        self.activate()

    def _result(self, round: int, seat: int) -> Result:
        if round == WHOLE:
            return self._info.players[seat].result
        side, winner = self._game.rounds[round - 1].sides[seat], self._game.rounds[round - 1].winner
        return (side.result if side else Result())._replace(won=winner == seat)

    def _accuracy(self, round: int, seat: int) -> float | None:
        review = self._summary.review(self._info.player_id(seat), round)
        return review.accuracy if review else None

    def cells(self, round: int) -> list[str]:
        winners = (name for seat, name in enumerate(self._names) if self._result(round, seat).won)
        is_usable = self._game.sides(self._seat, round)
        return [
            str(round) if round else _("All"),
            words.shortened(next(winners, ""), 16),
            clock(self._result(round, self._seat).ms) if is_usable else "",
            words.accuracy(self._accuracy(round, self._seat)) if is_usable else _("Refused"),
        ]

    def _outcome(self, seat: int) -> str:
        round, result = self.selected, self._result(self.selected, seat)
        if len(self._names) == 1:
            outcome = words.solo_result(self._info.is_race, result.score, result.ms)
            return "–" if self._info.is_race and not result.won else outcome
        if round == WHOLE and len(self._game.rounds) > 1:
            return str(self._info.players[seat].wins)
        has_winner = any(self._result(round, each).won for each in range(len(self._names)))
        return _("Won") if result.won else _("Lost") if has_winner else "–"

    def _paint_player(self, seat: int, box: Box) -> None:
        layer, theme, inner, own = self.layer, self.layer.theme, box.inset(16, 12), self._own
        lit, outcome = seat == self._seat, self._outcome(seat)
        layer.plate(box, theme.tint("J") if lit else "", theme.accent if lit else theme.panel)
        layer.hotspot(box, partial(setattr, self, "_seat", seat))
        role = _("Player") if own is None else _("This is you") if seat == own else _("Opponent")
        label(layer, inner.x, inner.y + 10, role, colour=seat_colour(layer, seat, self._seat))
        tone = theme.good if self._result(self.selected, seat).won else theme.dim
        layer.text(inner.right, inner.y + 30, outcome, LARGE, tone, "e", inner.width * 0.3)
        taken = min(layer.width(outcome, LARGE), inner.width * 0.3) + 10
        layer.text(inner.x, inner.y + 34, self._names[seat], HEADING, fit=inner.width - taken)

    def _paint_figures(self, seat: int, box: Box) -> None:
        layer, round, result = self.layer, self.selected, self._result(self.selected, seat)
        if not self._game.sides(seat, round):
            refusal = self._game.rounds[max(round, 1) - 1].refusals[seat]
            layer.paragraph(box._replace(y=box.y - 8), str(refusal), TINY, layer.theme.warn)
            return
        attack = _("Attack/min"), words.attack_rate(result)
        figures = [
            (_("Pieces/s"), words.speed(result)),
            attack if len(self._names) > 1 else (_("Lines"), f"{result.lines:,}"),
            (_("Accuracy"), words.accuracy(self._accuracy(round, seat)) or "–"),
        ]
        for figure, place in zip(figures, box.columns(len(figures), 12), strict=True):
            stat(layer, place, *figure, HEADING.size)
