"""A rival's hands and eyes: an uneven pace, and a delay before it sees garbage."""

from collections import defaultdict, deque
from functools import partial
from math import exp, tanh
from random import Random

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.levels import pilot_for
from blocks_tk.coach.bot.pilot import Pilot, Plan, Planner, sight_of
from blocks_tk.coach.bot.routes import tap_ms
from blocks_tk.coach.bot.search import BeamBot
from blocks_tk.coach.roster import BY_NUMBER, RIVALS, Rival
from blocks_tk.coach.worker import Worker
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Inputs
from blocks_tk.model.modes import Double, Setup
from blocks_tk.model.pieces import Piece
from blocks_tk.model.played_game import REACTION_MS
from blocks_tk.model.position import Tally
from blocks_tk.model.rng import fork
from blocks_tk.model.solo import Game
from blocks_tk.training.rivals.choosing import LEARNED_FROM, is_pressed, plan_of

_STREAM = 300
_USUAL_DOUBT, _THOUGHT = 0.5, 1.2  # The logarithm of a piece's time rises by so much with doubt.
_CHANCE = 0.46  # its deviation besides, at one piece a second; faster players vary less
_STEADINESS = {"quads": 0.85}  # Stacking for quads is routine, so its pace varies less.
_HURRY = 0.8  # of the time, under pressure
_LOOKING = 0.4  # the share of a piece's time that passes before its first key
_TAPS = 12  # that would fill a piece's time
_CATCH_UP = 12  # pieces, over which time that was lost or gained evens out
_DEPTH_FOR = (300, 500, 680)  # the attack, in 1,000 pieces, from which a double looks deeper
_FAR_BEHIND = 4000  # thousandths of a row; a strong double then plays its best, however that digs
_SLOWED = 1.5  # times as long for each piece, with a head start


class RivalPilot(Pilot):
    def __init__(
        self, setup: Setup, player: int, rival: Rival, worker: Worker | None = None
    ) -> None:
        slowed = _SLOWED if setup.head_start else 1
        super().__init__(setup, player, BeamBot(setup), round(1000 / rival.pace * slowed), worker)
        self._rival, self._seed = rival, fork(setup.seed, _STREAM + player)
        self._waiting = deque([(0, 0)])  # when it looked, and the rows that waited then
        self._chosen: Plan | None = None  # while it still looks at the field
        self._began = self._behind_ms = 0
        self._model: Model | None = None

    def inputs(self, game: Game) -> Inputs:
        self._waiting.append((game.now, game.players[self._player].position.garbage.rows))
        while self._waiting[1][0] <= game.now - REACTION_MS:
            self._waiting.popleft()
        return super().inputs(game)

    def _character(self, model: Model) -> Rival:
        """Whose choice the next move is."""
        return self._rival

    def _question(self, model: Model, now: int) -> tuple[Planner, VisibleState]:
        sight = sight_of(model, now)
        seen = min(sight.waiting, *(rows for _ms, rows in self._waiting))
        planner = partial(plan_of, self._setup, self._character(model), self._seed)
        return planner, sight._replace(waiting=seen)

    def _begin(self, model: Model, piece: Piece, now: int) -> None:
        super()._begin(model, piece, now)
        if model is self._model:  # The break between two rounds is no time for a piece.
            self._behind_ms += now - self._began - self._piece_ms
        self._model, self._began, self._key_at, self._chosen = model, now, now, None

    def _think(self, game: Game, model: Model, piece: Piece) -> Plan | None:
        """The first plan for a piece decides its time, and waits out the first part of that."""
        if chosen := self._chosen:
            self._chosen = None
            return chosen
        plan = super()._think(game, model, piece)
        if plan is None or self._plans > 1:
            return plan
        ms = self._time_for(plan, is_pressed(model.rules, self._question(model, game.now)[1]))
        look_ms = min(round(_LOOKING * ms), (self._hurry_at - self._began) // 3)
        self._key_at, self._drop_at = self._began + look_ms, self._began + ms
        self._tap_ms, self._chosen = max(ms // _TAPS, tap_ms(model.rules)), plan
        return None

    def _time_for(self, plan: Plan, is_hurried: bool) -> int:
        deviation = _CHANCE * self._rival.pace**-0.25 * _STEADINESS.get(self._rival.style, 1)
        chance = Random(fork(self._seed, self._began)).gauss(-(deviation**2) / 2, deviation)
        owed = tanh(self._behind_ms / self._piece_ms / _CATCH_UP)
        share = exp(chance + _THOUGHT * (plan.doubt - _USUAL_DOUBT) - owed)
        return round(self._piece_ms * share * (_HURRY if is_hurried else 1))


class DoublePilot(RivalPilot):
    """It attacks while it is behind its player's attack, and digs while it is behind in that."""

    def __init__(self, setup: Setup, player: int, double: Double, worker: Worker | None) -> None:
        depth = 1 + sum(double.attack >= least for least in _DEPTH_FOR)
        own = RIVALS[0]._replace(pace=1000 / double.piece_ms, depth=depth, slips=4 / depth)
        super().__init__(setup, player, own, worker)
        self._double, self._last_tally = double, Tally()
        self._owed_attack = self._owed_digging = 0  # in thousandths of a row

    def _begin(self, model: Model, piece: Piece, now: int) -> None:
        super()._begin(model, piece, now)
        tally = model.position.tally
        last, self._last_tally = self._last_tally if tally.pieces else tally, tally
        has_garbage = bool(model.position.grid.grey_rows)
        self._owed_attack += self._double.attack - 1000 * (tally.attack - last.attack)
        self._owed_digging += self._double.digging * has_garbage - 1000 * (tally.dug - last.dug)

    def _character(self, model: Model) -> Rival:
        digs = self._owed_digging > 0
        if self._owed_attack < 0:
            return self._rival._replace(style="meek" if digs else "idle", depth=1)
        if self._rival.depth >= LEARNED_FROM and self._owed_attack > _FAR_BEHIND:
            return self._rival._replace(style="all-round")
        return self._rival._replace(style="digging" if digs else "stacking")


def opponent_in(setup: Setup, player: int, worker: Worker | None = None) -> Pilot:
    """Whoever the setup names: a double, a rival, or else a level of the bot."""
    if setup.double:
        return DoublePilot(setup, player, setup.double, worker)
    if setup.rival:
        return RivalPilot(setup, player, BY_NUMBER[setup.rival], worker)
    return pilot_for(setup, player, setup.options["bot"], worker)


class Crew:
    """The rivals of a room. Each thinks in a process of its own, so that none waits for another."""

    def __init__(self) -> None:
        self._workers = defaultdict[int, Worker](Worker)

    def pilot_for(self, setup: Setup, seat: int) -> Pilot | None:
        rival = BY_NUMBER.get(setup.room[seat].rival)
        return rival and RivalPilot(setup, seat, rival, self._workers[seat])

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].close()
