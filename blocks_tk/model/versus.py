"""A match: ordinary games on one clock, with the same pieces, trading garbage."""

from copy import copy
from typing import Self

from blocks_tk.model.clock import NEVER, check_ms
from blocks_tk.model.contender import Contender
from blocks_tk.model.events import Event, Locked
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import TAKE, Action, code_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.rng import fork
from blocks_tk.model.solo import Events, Result

BREAK_MS = 2000  # between two rounds
_FIRST_ROUND_STREAM = 100


def contenders_of(setup: Setup, round: int) -> tuple[Contender, ...]:
    """Every field as that round begins."""
    seed = fork(setup.seed, _FIRST_ROUND_STREAM + round - 1) if round > 1 else setup.seed
    return tuple(
        Contender(Model(rules, seed, handling=setup.handlings[n]), n, setup.players, setup.flight)
        for n, rules in enumerate(setup.rules_by_seat)
    )


class Match:
    """Two to eight players' rounds. A top-out counts only when its millisecond ends, so that it
    never matters which player's input came first within one.

    Attacks land when their flight ends. Over a network they may be late, so there each landing is
    an input of its target's, unless `is_punctual` says otherwise.
    """

    def __init__(self, setup: Setup, is_punctual: bool = False) -> None:
        self._setup, self._is_punctual = setup, is_punctual or not setup.spec.online
        self.rounds = setup.options["rounds"]  # that a player must win
        self._people = {n for n in range(setup.players) if not (setup.room and setup.room[n].rival)}
        self.now = self.round = 0
        self.wins = self._late_ms = (0,) * setup.players
        self.over = False
        self.winner: int | None = None
        self.round_winner: int | None = None  # of the last round; None after a draw
        self._earlier = (Result(),) * setup.players
        self._begin_round()

    @property
    def between_rounds(self) -> bool:
        return self._next_round_at is not None

    @property
    def late_ms(self) -> tuple[int, ...]:
        """For each player, the most by which an attack on them has landed late."""
        return tuple(map(max, self._late_ms, (each.late_ms for each in self.contenders)))

    def result(self, player: int = 0) -> Result:
        """Summed over the rounds."""
        total = Result.total((self._earlier[player], Result.of(self.players[player])))
        return total._replace(over=self.over, won=self.winner == player)

    def wait(self) -> int | None:
        if self.over:
            return None
        if self._next_round_at is not None:
            return self._next_round_at - self.now
        if self._is_decided:
            return 1
        waits = [wait for model in self.players if (wait := model.wait()) is not None]
        for each in self.contenders if self._is_punctual else ():
            if (lands := each.next_landing(self.contenders)[0]) < NEVER:
                waits.append(lands - each.now)
        return min(waits, default=None)

    def advance(self, ms: int) -> Events:
        check_ms(ms)
        events: Events = []
        while ms and not self.over:
            step = min(ms, self.wait() or ms)
            self.now, ms = self.now + step, ms - step
            if self._next_round_at is not None:
                if self.now == self._next_round_at:
                    self._earlier = tuple(map(self.result, range(len(self.players))))
                    self._late_ms = self.late_ms
                    self._begin_round()
            elif self._is_decided:
                self._end_round()
            else:
                events += self._play_on(step)
        return events

    def send(self, player: int, action: Action, down: bool) -> Events:
        return self.enter(player, code_of(action, down))

    def enter(self, player: int, code: int) -> Events:
        """Any input, by its code. Raises ValueError if it cannot be made."""
        is_release = code < TAKE and not code & 1
        if (self.over or self.between_rounds) and not is_release:
            return []
        return self._note(player, self.contenders[player].enter(code, self.contenders))

    def copy(self) -> Self:
        twin = copy(self)
        twin._seat(tuple(each.copy() for each in self.contenders))
        return twin

    @property
    def _is_decided(self) -> bool:
        """Nobody need watch a room's rivals play on once the people are out."""
        ended = [seat for seat, model in enumerate(self.players) if model.over]
        has_goal = any(self.players[seat].won for seat in ended)
        return has_goal or len(ended) >= len(self.players) - 1 or self._people.issubset(ended)

    def _play_on(self, ms: int) -> Events:
        events, everyone = list[tuple[int, Event]](), self.contenders
        for each in everyone:
            events += self._note(each.seat, each.advance(ms))
        for each in everyone if self._is_punctual else ():
            while (landing := each.next_landing(everyone))[0] <= each.now:
                each.enter(TAKE + landing[1], everyone)
        return events

    def _note(self, player: int, events: list[Event]) -> Events:
        return [
            (player, e._replace(round=self.round) if isinstance(e, Locked) else e) for e in events
        ]

    def _seat(self, contenders: tuple[Contender, ...]) -> None:
        self.contenders, self.players = contenders, tuple(each.model for each in contenders)

    def _begin_round(self) -> None:
        self.round += 1
        self._seat(contenders_of(self._setup, self.round))
        self._next_round_at: int | None = None

    def _end_round(self) -> None:
        # Nobody wins a round in its countdown.
        living = (each for each in self.contenders if each.model.won or not each.model.over)
        self.round_winner = _sole_best({c.seat: _rank(c.model) for c in living if c.model.ms >= 0})
        self.wins = tuple(wins + (n == self.round_winner) for n, wins in enumerate(self.wins))
        present = [each.seat for each in self.contenders if not each.has_left]
        # A drawn round is played again, unless it was the whole match.
        self.over = max(self.wins) >= self.rounds or self.rounds == 1 or len(present) < 2
        if self.over:
            self.winner = _sole_best({seat: (self.wins[seat],) for seat in present})
        else:
            self._next_round_at = self.now + BREAK_MS


class InstantMatch(Match):
    """Revision 1's match, in which an attack lands as soon as its millisecond ends."""

    _landing: tuple[tuple[int, int], ...] = ()  # the target and the rows of each

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._is_punctual = False

    def wait(self) -> int | None:
        return 1 if self._landing and not self._is_decided else super().wait()

    def _play_on(self, ms: int) -> Events:
        for target, rows in self._landing:
            self.players[target].receive(rows)
        self._landing = ()
        return super()._play_on(ms)

    def _note(self, player: int, events: list[Event]) -> Events:
        for event in events:
            if isinstance(event, Locked) and event.outcome.sent:
                self._landing += ((1 - player, event.outcome.sent),)
        return super()._note(player, events)

    def _begin_round(self) -> None:
        self._landing = ()
        super()._begin_round()


def _rank(model: Model) -> tuple[int, ...]:
    """The goal beats playing on. At a time limit the score decides, and among rivals the stack."""
    if model.won:
        return 1, model.score * (model.rules.goal.time < NEVER)
    return 0, -len(model.position.grid.rows) - model.position.garbage.rows


def _sole_best(ranks: dict[int, tuple[int, ...]]) -> int | None:
    best = [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
    return best[0] if len(best) == 1 else None
