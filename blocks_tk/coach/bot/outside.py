"""Someone else's bot, asked for moves through the bot protocol (TBP). Our pilot presses the keys.

Each question is a whole `start`, `suggest` and `stop`. The protocol has no message for rising
garbage, some bots play their own suggestion, and some think and grow until they are stopped.
"""

import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

from blocks_tk.coach.bot import protocol
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.pilot import BRISK_MS, Pilot, Plan, sight_of
from blocks_tk.coach.bot.program import BotProcess, quoted
from blocks_tk.coach.bot.protocol import Packet
from blocks_tk.coach.bot.routes import Routes
from blocks_tk.coach.bot.search import BeamBot, Budget
from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Inputs
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Move, Piece, Spin
from blocks_tk.model.position import Position, playable
from blocks_tk.model.reach import moves_in
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Game

_MORE_TIME = (0.05, 0.25)  # seconds, for a bot that has no move yet
_MOST_MOVES = 100  # of one suggestion
_MOST_PASSES = 10  # positions in a row for which it names no move
_NEAR_TOP = 4  # rows; games differ in how a piece appears and moves up there
Suggestions = Future[list[Move]]
_Questions = SimpleQueue[tuple[Position, bool, float, Suggestions] | None]  # None ends them
_THINKING_SHARE = 0.3  # of a piece's time; the keys need the rest


class OutsideBot:
    """Asks a bot's process for moves. Every call may wait, and raises Refusal if the bot fails."""

    def __init__(self, program: BotProcess, rules: Rules) -> None:
        self.program, self._rules = program, rules
        self._least_think, self._passes = 0.0, 0
        self.name = quoted(program.expect("info").get("name", ""))
        program.ask(protocol.rules_packet(rules), "ready")

    def moves(self, position: Position, may_hold: bool = True, think: float = 0) -> list[Move]:
        """Its legal moves, if any, the best first, after it has had `think` seconds."""
        rules, may_hold = self._rules, VisibleState.of(self._rules, position, may_hold).may_hold
        start = protocol.start_packet(rules, position, may_hold)
        for attempt, seconds in enumerate((max(think, self._least_think), *_MORE_TIME)):
            if named := self._suggestion(start, seconds):
                if attempt:
                    self._least_think = _MORE_TIME[0]
                break
        legal = legal_moves(rules, position, may_hold, named)
        height = rules.geometry.stack_height(position.grid.bits)
        near_top = height > rules.geometry.visible - _NEAR_TOP
        self._passes = 0 if named or near_top else self._passes + 1
        if self._passes >= _MOST_PASSES:
            silent = Message(
                "The outside bot names no moves: it had none {n} times in a row.", n=_MOST_PASSES
            )
            raise Refusal(self.program.fail(silent))
        if named and not legal and not near_top:
            move = _described(rules, named[0])
            raise Refusal("The outside bot named an impossible move: {move}", move=move)
        return legal

    def _suggestion(self, start: Packet, think: float) -> list[object]:
        self.program.send(start)
        time.sleep(think)
        answer = self.program.ask({"type": "suggest"}, "suggestion")
        self.program.send({"type": "stop"})
        moves = answer.get("moves") or []
        return moves[:_MOST_MOVES] if isinstance(moves, list) else [moves]


def stand_in(setup: Setup, sight: VisibleState) -> Move | None:
    """A move for a bot that has none. It looks no further than the piece in play."""
    line = BeamBot(setup, Budget(0, 1)).suggest(sight)
    return line and line.moves[0]


def legal_moves(
    rules: Rules, position: Position, may_hold: bool, named: list[object]
) -> list[Move]:
    """Those `named` moves that the rules allow, matched by cells since bots misname spins."""
    in_sight = position.queue.pieces[: 1 + rules.previews]
    allowed = {
        move.cells: move._replace(held=held)
        for held, kind in reversed(playable(position.hold, in_sight, may_hold))
        for move in moves_in(rules, position, kind, half_turns=True)
    }
    legal = []
    for value in named:
        with suppress(ValueError, KeyError):
            legal.append(allowed[protocol.read_move(rules.geometry, value).cells])
    return legal


def _described(rules: Rules, value: object) -> str:
    with suppress(ValueError):
        move = protocol.read_move(rules.geometry, value)
        return quoted(" ".join(map(str, (move.piece.kind, *sorted(move.cells)))))
    return quoted(json.dumps(value))


class Opponent:
    """An outside bot behind a thread, so that nobody has to wait for it.

    It outlasts a pause and a rematch. After a failure, the next `start` runs the command again.
    """

    def __init__(self, command: str) -> None:
        self.command, self.name = command, ""
        self._program: BotProcess | None = None
        self._questions: _Questions = SimpleQueue()
        self._unstarted: Refusal | None = None

    def start(self, rules: Rules) -> None:
        """A failure to start is raised by `check`, as any other is."""
        if self._program and not self._program.failure:
            return
        self.close()
        try:
            self._program, self._unstarted = BotProcess(self.command), None
        except Refusal as refusal:
            self._unstarted = refusal
            return
        self._questions = SimpleQueue()
        args = self._program, rules, self._questions
        Thread(target=self._serve, args=args, daemon=True).start()

    def ask(self, position: Position, may_hold: bool, think: float) -> Suggestions:
        """The bot gets `think` seconds. If it fails, the answer holds no move."""
        answer: Suggestions = Future()
        self._questions.put((position, may_hold, think, answer))
        return answer

    def check(self) -> None:
        if self._unstarted:
            raise self._unstarted
        if self._program and self._program.failure:
            raise Refusal(self._program.failure)

    def close(self) -> None:
        if self._program:
            self._questions.put(None)
            self._program.close()
            self._program = None

    def _serve(self, program: BotProcess, rules: Rules, questions: _Questions) -> None:
        with _failing(program):
            bot = OutsideBot(program, rules)
            self.name = bot.name
        for position, may_hold, think, answer in iter(questions.get, None):
            moves = []
            with _failing(program):
                moves = [] if program.failure else bot.moves(position, may_hold, think)
            answer.set_result(moves)


@contextmanager
def _failing(program: BotProcess) -> Iterator[None]:
    """Make any exception the program's failure, which `Opponent.check` then raises."""
    try:
        yield
    except Exception as error:
        unforeseen = Message("Something went wrong: {error}", error=repr(error))
        program.fail(error.args[0] if isinstance(error, Refusal) else unforeseen)


class OutsidePilot(Pilot):
    def __init__(self, setup: Setup, player: int, opponent: Opponent, live: bool) -> None:
        """A `live` game goes on while the bot thinks. Any other waits for it."""
        super().__init__(setup, player, BeamBot(setup), BRISK_MS)
        self._opponent, self._live = opponent, live
        self._asked: tuple[Position, Suggestions] | None = None
        self.stand_ins = 0  # the moves that were chosen for it
        opponent.start(setup.rules)

    def inputs(self, game: Game) -> Inputs:
        self._opponent.check()
        return super().inputs(game)

    def _think(self, game: Game, model: Model, piece: Piece) -> Plan | None:
        if self._asked is None or self._asked[0] is not model.before:
            think = self._seconds_to_think(game.now) if self._live else 0
            answer = self._opponent.ask(model.position, not model.hold_used, think)
            self._asked = model.before, answer
        answer = self._asked[1]
        if self._live and not answer.done():
            return None
        moves, self._asked = answer.result(), None
        self._opponent.check()
        self._plans += 1
        if plan := _first_in_reach(model, game.now, moves):
            return plan
        self.stand_ins += 1
        move = stand_in(self._setup, sight_of(model, game.now))
        return move and _first_in_reach(model, game.now, [move])

    def _seconds_to_think(self, now: int) -> float:
        """A bot that is behind its pace makes up the time by thinking less."""
        piece_ms = min(self._piece_ms, BRISK_MS)
        left_ms = min((self._drop_at or 0) - now, piece_ms)
        return max(left_ms - piece_ms * (1 - _THINKING_SHARE), 0) / 1000


def _first_in_reach(model: Model, now: int, moves: Sequence[Move]) -> Plan | None:
    """The first of `moves` that keys can still make, now that the piece has fallen a little."""
    routes = Routes(model.rules, sight_of(model, now))
    for move in moves:
        for spin in map(Spin, range(move.spin, -1, -1)):
            if (keys := routes.to(move._replace(spin=spin))) is not None:
                return Plan(move._replace(spin=spin), keys)
    return None
