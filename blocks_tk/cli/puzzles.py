"""`puzzles`, `solve` and `analyse`: positions, and the moves to make in them."""

from argparse import Namespace
from collections.abc import Sequence

from blocks_tk.cli.printing import meter, move_fields, print_json
from blocks_tk.cli.sources import content_of, game_and_seat, pages_in
from blocks_tk.coach.bot import perfect_clear
from blocks_tk.coach.bot.perfect_clear import MOST_ROWS, NODES, GaveUp
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.i18n import N_, Refusal, _
from blocks_tk.importers import reading
from blocks_tk.importers.opening import open_data
from blocks_tk.library.reviews import record_to_review
from blocks_tk.library.studies import check_move, study_of
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position, opening
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage import fumen
from blocks_tk.training import content
from blocks_tk.training.conditions import exercise_of

_LINE = "{id:8}  {theme:13}  {rating:>6}  {pieces:>6}  {hold:4}  {queue:7}  {goal}"


def puzzles(args: Namespace) -> int:
    listed = [_fields(puzzle) for puzzle in content.puzzles()]
    if args.json:
        print_json(listed)
        return 0
    print(_LINE.format_map({name: name for name in listed[0]}))
    print(*(_LINE.format_map(fields) for fields in listed), sep="\n")
    return 0


def _fields(puzzle: content.Puzzle) -> dict[str, object]:
    exercise = exercise_of(puzzle)
    return {
        **{name: puzzle[name] for name in ("id", "theme", "rating")},
        "board": exercise.position.grid.board(),
        "hold": exercise.position.hold,
        "queue": puzzle["queue"],
        "solution": [*map(move_fields, exercise.solution)],
        "goal": str(exercise.goal.statement()),
        "pieces": exercise.goal.pieces,
    }


def solve(args: Namespace) -> int:
    start = fumen.start_with_pieces(pages_in(args.source))
    bits = _stack(start.board)
    try:
        with meter(_("Solving")) as tell:
            moves = perfect_clear.solve(
                MODERN, bits, start.queue, start.hold, nodes=NODES, progress=tell
            )
    except GaveUp:
        text = N_("The search gave up after {n:,} steps. A perfect clear may exist.")
        raise Refusal(text, n=NODES) from None
    if args.json:
        print_json({"solvable": bool(moves), "solution": [*map(move_fields, moves)]})
    elif moves:
        print(_("A perfect clear, with each cell as x,y from the bottom left:"))
        print(*(_line(number, move) for number, move in enumerate(moves, 1)), sep="\n")
    else:
        print(_("These pieces make no perfect clear within {n} rows.", n=MOST_ROWS))
    return 0


def analyse(args: Namespace) -> int:
    if not (rated := best_moves(*_position(args))):
        raise Refusal("There is no move here: the piece has no room.")
    moves = []
    for line, loss, likelihood, _name in rated:
        steps = [move_fields(each.move) for each in line]
        figures = {"value": 0 - round(loss or 0, 2), "attack": line[0].outcome.clear.attack}
        moves.append({**steps[0], **figures, "likelihood": round(likelihood, 4), "line": steps})
        if not args.json:
            print(_("Value {value} · Attack {attack} · {likelihood:.0%} of people", **moves[-1]))
            print(*(_line(number, each.move) for number, each in enumerate(line, 1)), sep="\n")
    if args.json:
        print_json({"moves": moves})
    return 0


def _position(args: Namespace) -> tuple[GameRecord, Position]:
    if isinstance(pages := open_data(*(content := content_of(args.source))), list):
        if args.round not in (None, 1) or args.player not in (None, "1"):
            raise Refusal("A fumen has only one round and one player.")
        return study_of(pages, args.move)[1:3]
    record = record_to_review(*game_and_seat(reading(*content), args), args.round)
    check_move(args.move, len(record.moves))
    return record, record.moves[args.move - 1].before


def _stack(board: Sequence[str]) -> int:
    """The stack without its full rows. It refuses one about which the solver can prove nothing."""
    geometry = MODERN.geometry
    bits, _full = geometry.cleared(opening(MODERN, board=board).grid.bits)
    height = geometry.stack_height(bits)
    if height > MOST_ROWS:
        text = N_("This stack is {height} rows high, and the solver takes at most {n}.")
        raise Refusal(text, height=height, n=MOST_ROWS)
    if perfect_clear.floats(geometry, bits):
        raise Refusal("This stack floats above an empty row, as none can in a game.")
    return bits


def _line(number: int, move: Move) -> str:
    cells = " ".join(f"{x},{y}" for x, y in sorted(move.cells))
    line = f"{number:4}  {move.piece.kind}  {cells}"
    return _("{move}  (hold first)", move=line) if move.held else line
