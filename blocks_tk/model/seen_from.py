"""A match with one player's seat first, since the view and the keys belong to the first seat."""

from typing import Any

from blocks_tk.model.events import Event, Locked
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Action
from blocks_tk.model.solo import Events, Result


def order_from(seat: int, players: int) -> list[int]:
    return [seat, *(each for each in range(players) if each != seat)]


class SeenFrom:
    """`order` lists the seats of `match` as they are shown. All else is the match's own."""

    def __init__(self, match: Any, order: list[int]) -> None:
        self._match, self._order = match, order

    def __getattr__(self, name: str) -> Any:
        return getattr(self._match, name)

    @property
    def players(self) -> list[Model]:
        return [self._match.players[seat] for seat in self._order]

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(self._match.wins[seat] for seat in self._order)

    @property
    def round_winner(self) -> int | None:
        return self._place(self._match.round_winner)

    def result(self, player: int = 0) -> Result:
        result: Result = self._match.result(self._order[player])
        return result

    def send(self, player: int, action: Action, down: bool) -> Events:
        return self.reseated(self._match.send(self._order[player], action, down))

    def reseated(self, events: Events) -> Events:
        return [(self._order.index(seat), self._aimed(event)) for seat, event in events]

    def _aimed(self, event: Event) -> Event:
        if isinstance(event, Locked):
            return event._replace(victim=self._place(event.victim))
        return event

    def _place(self, seat: int | None) -> int | None:
        return None if seat is None else self._order.index(seat)
