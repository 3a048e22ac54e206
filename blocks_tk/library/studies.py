"""A position to analyse, from a fumen or into one. What a fumen lacks is JSON in its comment."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.coach.review.candidates import replayed
from blocks_tk.coach.review.hindsight import without_garbage
from blocks_tk.i18n import Refusal
from blocks_tk.importers import rules_of
from blocks_tk.importers.fumen import record_of
from blocks_tk.model.dealing import Queue
from blocks_tk.model.garbage import Garbage
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import MODES, Aim, Mode
from blocks_tk.model.pieces import Move
from blocks_tk.model.played_game import StoredRules
from blocks_tk.model.position import Position, Tally
from blocks_tk.model.record import GameRecord
from blocks_tk.model.scoring import Chain
from blocks_tk.storage.fumen import NOTE, Page, page_of, start_with_pieces
from blocks_tk.storage.fumen_codec import Quiz
from blocks_tk.storage.values import part, require
from blocks_tk.training.notation import format_moves, parse_moves
from blocks_tk.training.variations import COACH, PLAYED, Branch

_BACK, _AHEAD = 50, 200  # moves of a game before the one that is opened, and after it
_MOST = 1000  # No larger number matters on an untimed board, and one could make it hang.
_DAMAGE = LookupError, TypeError, ValueError, ArithmeticError, RecursionError, AttributeError


class Study(NamedTuple):
    """The arguments of the analysis board. The lines are the search's, in which nothing rises."""

    mode: Mode
    record: GameRecord
    position: Position
    origin: StoredRules | None = None  # without it, a copy has the mode's usual rules
    better: Sequence[Move] = ()
    played: Sequence[Move] = ()  # where the record does not have it

    def tree(self) -> Branch:
        """The position's node. If the record has it, the moves around it are in the tree."""
        (rules, aim, moves), position = self.record, self.position
        positions = *(move.before for move in moves), position
        keys = [(each.grid, each.tally.pieces, each.queue.pieces[:5]) for each in positions]
        at = keys.index(keys[-1])
        rounds = [move.round for move in moves[at : at + 1]]
        past = [move for move in moves[:at][-_BACK:] if move.round in rounds]
        coming = [move for move in moves[at:][:_AHEAD] if move.round in rounds]
        coming[:1] = (move._replace(before=position) for move in coming[:1])
        game = GameRecord(rules, Aim.SURVIVE if self.mode.drill else aim, past + coming)
        node = Branch(game, past[0].before if past else position)
        for _move in past:
            node = node.branches[0]
        for steps, name in ((self.played, PLAYED), (self.better, COACH)):
            if line := replayed(rules, node.position, steps):
                node.play(line, name)
        return node

    def page(self, node: Branch) -> Page:
        """The node's position, with the coach's line and the first other one."""
        position, geometry = node.position, self.record.rules.geometry
        lines = {each.name == COACH: each.line for each in reversed(node.branches)}
        better = lines.get(True) or (node.rated[0].line if node.rated else ())
        name = next(name for name, mode in MODES.items() if mode == self.mode)
        note = {
            "rules": self.origin or {"mode": name, "options": {}},
            "aim": self.record.aim.name,
            "waiting": position.garbage.waiting,
            "holes": position.garbage.risen(geometry.visible, geometry.width)[1],
            "chain": position.chain,
            "tally": position.tally._replace(score=0),
            "better": format_moves(without_garbage(better)),
            "played": format_moves(without_garbage(lines.get(False, ()))),
        }
        page = page_of(position)
        return page._replace(comment=page.comment + NOTE + json.dumps(note, separators=(",", ":")))


def study_of(pages: Sequence[Page], number: int = 1) -> Study:
    """The position of a fumen's move, counted from 1. Raises Refusal."""
    places = [n for n, page in enumerate(pages) if page.piece and page.locks] or [0]
    check_move(number, len(places))
    page, start = pages[places[number - 1]], start_with_pieces(pages, places[number - 1])
    if page.piece and page.locks and not Quiz.parse(page.comment):
        record = record_of(pages)  # It is a game, as the review takes it.
        return Study(MODES["practice"], record, record.moves[number - 1].before)
    game = rules_of({"mode": "practice", "options": {}})
    grid, _full = Grid.parse(game.rules.geometry, start.board).cleared(game.rules.geometry)
    position = Position(grid, Queue(start.queue, 0), Garbage(0), start.hold)
    if NOTE not in page.comment:
        return Study(MODES["practice"], game, position)
    try:
        return _noted(position, page.comment.partition(NOTE)[2])
    except _DAMAGE:
        raise Refusal("This copied position is damaged, or from a newer version.") from None


def check_move(number: int, last: int) -> None:
    if number > last:
        raise Refusal("There is no move {number}. The last is {last}.", number=number, last=last)


def _noted(position: Position, text: str) -> Study:
    note = json.loads(text, parse_int=lambda digits: max(0, min(int(digits), _MOST)))
    origin, rows = part(note, "rules", dict), position.grid.board()
    game = rules_of(origin)._replace(aim=Aim[note["aim"]])
    waiting, holes, chain, tally = (note[name] for name in ("waiting", "holes", "chain", "tally"))
    geometry = game.rules.geometry
    require(all(isinstance(each, int) for each in (*waiting, *holes, *chain, *tally)), "numbers")
    require(all(waiting) and all(hole < geometry.width for hole in holes), "garbage")
    garbage, grid = Garbage(0, tuple(waiting), holes=tuple(holes)), Grid.parse(geometry, rows)
    position = Position(grid, position.queue, garbage, position.hold, Chain(*chain), Tally(*tally))
    better, played = (parse_moves(geometry, note[name]) for name in ("better", "played"))
    return Study(MODES[origin["mode"]], game, position, origin, better, played)
