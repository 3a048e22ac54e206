"""A file as a `PlayedGame`. A stream that cannot be played again exactly is refused alone."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from blocks_tk.i18n import N_, Message, Refusal
from blocks_tk.importers import Reading
from blocks_tk.importers.tetrio import document
from blocks_tk.importers.tetrio.document import (
    FRAMES_A_SECOND,
    Document,
    KeyEvent,
    StreamEvent,
    StreamJson,
)
from blocks_tk.importers.tetrio.game import FrameGame, ms_at
from blocks_tk.importers.tetrio.options import Options, filled, read_options
from blocks_tk.importers.tetrio.rules import aim_of, handling_of, rules_of
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Spin
from blocks_tk.model.played_game import GameInfo, Participant, PlayedGame, Round, Side, StoredRules
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Result
from blocks_tk.storage.values import InvalidValue, find, whole
from blocks_tk.terminal import plain_name

MAX_HOURS = 6  # of all streams together

_LABELS = {"league": N_("League"), "sprint": N_("40 lines"), "blitz": N_("Blitz")}
_NEAREST_MODES = {Aim.ATTACK: "versus", Aim.CLEAR: "sprint", Aim.SCORE: "ultra"}
_ID_DIGITS = 20
_LAG_FRAMES = 120  # by which the loser's copy of the winner's stream may end early
_CLOCKS_DIFFER_MS = 50  # TETR.IO's clock stops about a frame after the last lock
_SPINS = {Spin.NONE: "", Spin.MINI: "minitspin", Spin.FULL: "tspin"}
_SIZES = {1: "singles", 2: "doubles", 3: "triples", 4: "quads"}
_CELLS = {"None": EMPTY, "gb": GREY}


class _Script(NamedTuple):
    """A stream whose events have been checked."""

    seed: int
    events: list[StreamEvent]
    frames: int
    parts: StreamJson


def read(data: bytes) -> Reading:
    file = document.load(data)
    scripts = [[_script(parts) for parts in players] for players in file.rounds]
    sound = [each for players in scripts for each in players if isinstance(each, _Script)]
    if sum(script.frames for script in sound) > MAX_HOURS * 3600 * FRAMES_A_SECOND:
        raise Refusal("This game is longer than the limit of {n} hours.", n=MAX_HOURS)
    # Each player's own copy of a match may list the two in another order.
    digests = sorted(_digest(each) for players in scripts for each in _shared(players))
    key = sha256(b"".join(digests)).hexdigest()[:_ID_DIGITS]
    return _played(data, file, scripts, key)


def stored_rules(stored: StoredRules) -> GameRecord:
    """The values may be pasted text, so they are checked as a file's are."""
    rules = rules_of(filled(Options(), Options(**stored["tetrio"])._asdict()))
    return GameRecord(rules, aim_of(rules), ())


def _played(
    data: bytes, file: Document, scripts: list[list[_Script | Message]], key: str
) -> Reading:
    names, rounds = _names(file), []
    handlings: dict[int, Handling] = {}
    for number, players in enumerate(scripts, 1):
        sides: list[Side | None] = [None] * len(players)
        refusals: dict[int, Message] = {}
        for seat, script in enumerate(players):
            try:
                done = (number - 1 + seat / len(players)) / len(scripts)
                sides[seat], handlings[seat] = yield from _side(file, script, number, done)
            except Refusal as refusal:
                refusals[seat] = Message(
                    "Round {round} of {name} (player {player}) cannot be used: {cause}.",
                    round=number,
                    name=names[seat],
                    player=seat + 1,
                    cause=refusal.args[0],
                )
        # A player whose stream is refused has won if the other has lost.
        winner = _leader([2 * side.result.won if side else 1 for side in sides])
        rounds.append(Round(tuple(sides), winner, refusals))
    if not handlings:
        raise Refusal(rounds[0].refusals[0])
    wins = [sum(round.winner == seat for round in rounds) for seat in range(len(names))]

    def player(seat: int) -> Participant:
        total = Result.total(side.result for round in rounds if (side := round.sides[seat]))
        result = total._replace(over=True, won=_leader(wins) == seat)
        return Participant(names[seat], result, wins[seat], handling=handlings.get(seat))

    everyone, label = tuple(map(player, range(len(names)))), _LABELS.get(file.kind, N_("Custom"))
    is_race, extension = file.kind == "sprint", document.EXTENSIONS[len(names) > 1]
    info = GameInfo(key, "tetrio", file.kind, file.date, everyone, None, label, is_race)
    return PlayedGame(info, tuple(rounds), f"imports/{file.date}-{key}{extension}", data)


def _side(
    file: Document, script: _Script | Message, round: int, done: float
) -> Generator[float, None, tuple[Side, Handling]]:
    """It yields `done`, the share of the file that came before, as it plays."""
    if isinstance(script, Message):
        raise Refusal(script)
    options, handling = read_options(script.parts.options, file.kind)
    game = FrameGame(options, handling, script.seed, 0 if file.is_old else file.date)
    for share in game.play(script.events, script.frames):
        yield done + share / sum(map(len, file.rounds))
    _check_totals(game, script.parts.totals, script.parts.board)
    moves = [move._replace(round=round) for move in game.moves]
    record = GameRecord(game.rules, aim_of(game.rules), moves)
    changed = dict(sorted(options._asdict().items() - Options()._asdict().items()))
    stored = {"mode": _NEAREST_MODES[record.aim], "tetrio": changed}
    return Side(record, _result(game, script), game.timeline, stored), handling_of(handling)


def _leader(scores: Sequence[int]) -> int | None:
    best = max(scores)
    return scores.index(best) if best and scores.count(best) == 1 else None


def _script(parts: StreamJson) -> _Script | Message:
    """A damaged stream becomes the cause of its refusal."""
    try:
        events, frames = document.read_events(parts.events)
        return _Script(whole(parts.options, "seed"), events, frames, parts._replace(events=None))
    except Refusal as refusal:
        cause: Message = refusal.args[0]
        return cause


def _shared(players: Sequence[_Script | Message]) -> Iterator[_Script]:
    """A round's streams, cut to what both players' copies have. They differ in how they end."""
    sound = [each for each in players if isinstance(each, _Script)]
    lost = (event for each in sound if each.parts.ending != "winner" for event in each.events)
    drops = (e.frame for e in lost if isinstance(e, KeyEvent) and e.action is Action.HARD_DROP)
    end = max(drops, default=0)
    for each in sound:
        last = end - _LAG_FRAMES * (each.parts.ending == "winner")
        keys = [e for e in each.events if isinstance(e, KeyEvent) and e.down and e.frame <= last]
        yield each._replace(events=[*keys]) if len(players) > 1 else each


def _digest(script: _Script) -> bytes:
    """Only plain numbers go in, so that an id outlives a change to our own classes."""
    numbers = [[-1.0 if n is None else float(n) for n in event] for event in script.events]
    return sha256(repr((script.seed, numbers)).encode()).digest()


def _names(file: Document) -> list[str]:
    """A player with no name, or with the same as another, goes by a number."""
    names = [plain_name(each.name) if isinstance(each.name, str) else "" for each in file.rounds[0]]
    return [
        name if name and name not in names[:seat] else f"#{seat + 1}"
        for seat, name in enumerate(names)
    ]


def _result(game: FrameGame, script: _Script) -> Result:
    """The score and the time are those that the player saw, if the file states them."""
    tally, parts = game.position.tally, script.parts
    score = _stated(find(parts.totals, "score"), 0, 2**53, tally.score)
    ms = game.ms if game.over else ms_at(script.frames)
    ms = _stated(parts.ms, ms, ms + _CLOCKS_DIFFER_MS, ms)
    won = parts.ending in ("winner", "clear")
    return Result(score, tally.lines, tally.pieces, ms, tally.attack, game.keys, True, won)


def _stated(value: object, least: int, most: int, played: int) -> int:
    return round(value) if isinstance(value, int | float) and least <= value <= most else played


def _check_totals(game: FrameGame, totals: object, board: object) -> None:
    """Raises Refusal for the first figure that differs. Only the old layout has a last board."""
    tally = game.position.tally
    _compare(totals, "piecesplaced", tally.pieces)
    _compare(totals, "lines", tally.lines)
    # TETR.IO may not count a hold that ends the game.
    if find(totals, "holds") != game.holds - 1 or not game.over:
        _compare(totals, "holds", game.holds, default=game.holds)
    clears = Counter((move.outcome.clear.spin, move.outcome.clear.lines) for move in game.moves)
    for spin, prefix in _SPINS.items():
        for lines, size in _SIZES.items():
            _compare(find(totals, "clears"), prefix + size, clears[spin, lines], default=0)
    if game.rules.garbage.cancels:
        figures = {"attack": tally.attack, "sent": game.garbage.sent, "cleared": tally.dug}
        for name, played in figures.items():
            _compare(find(totals, "garbage"), name, played, default=played)
    if board is not None and _rows(board) != game.position.grid.board():
        raise Refusal("its keys do not give the last field that the file states")


def _compare(totals: object, name: str, played: int, default: int | None = None) -> None:
    if (stated := whole(totals, name, default=default)) != played:
        text = N_("its keys give {played} for the total “{name}”, but the file states {stated}")
        raise Refusal(text, name=name, played=played, stated=stated)


def _rows(board: object) -> list[str]:
    """The stored rows from the highest filled one down, in our letters."""
    if not isinstance(board, list) or not all(isinstance(row, list) for row in board):
        raise InvalidValue("board")
    rows = ["".join(_CELLS.get(cell, cell.upper()) for cell in map(str, row)) for row in board]
    return rows[next((y for y, row in enumerate(rows) if row.strip(EMPTY)), len(rows)) :]
