"""Garbage and last chances in real matches: `python -m tests.benchmarks.defeats FOLDER`.

FOLDER holds matches of any source. The checks count garbage from the timelines and the moves, and
use nothing of how `as_seen` and `siege_from` count it. It fails if any check does.
"""

import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from time import process_time

from blocks_tk.coach.matches.defeat import MOST_BACK, defeat_of, escape, siege_from
from blocks_tk.i18n import Refusal
from blocks_tk.importers import finish, reading
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.position import playable, spawn
from blocks_tk.model.record import made
from blocks_tk.training.presses import presses_for

SHOWN_MS = 500


def sides_in(folder):
    """Each side of each match once, and whether it lost its round."""
    seen = set()
    for path in filter(Path.is_file, sorted(folder.rglob("*"))):
        with suppress(Refusal):
            game = finish(reading(path.read_bytes(), path.name))
            if len(game.info.players) == 2 and game.info.key not in seen:
                seen.add(game.info.key)
                for round in game.rounds:
                    for seat, side in enumerate(round.sides):
                        if side and side.record.moves:
                            yield side, round.winner == 1 - seat


def used(move):
    """The rows that a move took from those that waited."""
    return move.outcome.risen + max(move.outcome.clear.attack - move.outcome.sent, 0)


def sightings(side):
    """Each check of the garbage that a move is judged with, and whether it holds."""
    moves = side.record.moves
    for index, (move, seen) in enumerate(zip(moves, side.as_seen.moves, strict=True)):
        known, then = seen.before.garbage.rows, move.ms - SHOWN_MS
        since = sum(used(each) for each in moves[:index] if each.ms > then)
        shown = sum(side.timeline.waiting_at(max(then, 0))) - since
        if move.outcome.risen and shown > 0:
            yield "rises that had shown are known", known >= min(shown, move.outcome.risen)
        if known > move.before.garbage.rows:
            there = sum(side.timeline.waiting_at(move.ms - 1))
            is_real = known <= used(move) + move.outcome.position.garbage.rows
            yield "garbage added to a move was there", is_real or known <= there


def through(rules, siege, line):
    position = siege.position
    for count, move in enumerate(line):
        yield (locked := made(rules, siege.after(count, position), move))
        position = locked.outcome.position


def repeats(record, index):
    """Whether the player's own moves give the real fields in the siege."""
    real = record.moves[index:]
    again = through(record.rules, siege_from(record, index), [move.move for move in real])
    pairs = zip(again, real, strict=True)
    return all(a.outcome.position.grid == b.outcome.position.grid for a, b in pairs)


def holes_of(moves):
    risen = (reversed(move.outcome.position.grid.rows[: move.outcome.risen]) for move in moves)
    return [row.index(EMPTY) for rows in risen for row in rows]


def proofs(record, defeat):
    """Each check of a last chance's line, and whether it holds."""
    rules, real = record.rules, record.moves[defeat.last_chance :]
    line = list(through(rules, siege_from(record, defeat.last_chance), defeat.line))

    def is_legal(move):
        choices = playable(move.before.hold, move.before.queue.pieces, True)
        is_dealt = (move.held, move.piece.kind) in choices
        return is_dealt and presses_for(rules, move.before, move.move) is not None

    def lives(move):
        after, cleared = move.outcome.position, bool(move.outcome.rows)
        has_room = spawn(rules, after.grid.bits, after.kind, after_clear=cleared)
        return has_room and not move.outcome.topped_out

    def met(moves):
        return sum(map(used, moves)) + moves[-1].outcome.position.garbage.rows

    yield "lines can be played by keys", all(map(is_legal, line))
    yield "lines outlive the player", len(line) > len(real) and all(map(lives, line))
    yield "lines leave no garbage waiting", not line[-1].outcome.position.garbage.rows
    is_in_time = all(met(line[:n]) >= sum(map(used, real[:n])) for n in range(1, len(real) + 1))
    yield "lines meet all the garbage, in time", is_in_time and met(line) == met(real)
    holes = zip(holes_of(line), holes_of(real), strict=False)
    yield "lines meet the real holes", all(a == b for a, b in holes)
    yield "lines leave the player's way at once", len(real) == 1 or line[0].move != real[0].move


def checks(record, defeat):
    count = len(record.moves)
    indices = range(max(count - MOST_BACK, 0), count)
    for index in indices:
        yield "real moves repeat the real fields", repeats(record, index)
    if defeat.line:
        yield from proofs(record, defeat)
        later = (siege_from(record, index) for index in range(defeat.last_chance + 1, count))
        yield "no later chance is found", not any(escape(record.rules, each) for each in later)


def main(folder):
    results, causes, back, seconds = Counter(), Counter(), [], []
    for side, has_lost in sides_in(folder):
        results.update(sightings(side))
        if has_lost:
            start = process_time()
            *_, defeat = defeat_of(side.record)
            seconds.append(process_time() - start)
            causes[defeat.cause] += 1
            results.update(checks(side.record, defeat))
            if defeat.line:
                back.append(len(side.record.moves) - defeat.last_chance)
    for name in dict.fromkeys(name for name, _holds in results):
        print(f"{name}: {results[name, True]} of {results[name, True] + results[name, False]}")
    print(f"{len(back)} of {causes.total()} lost rounds have a last chance")
    print("causes:", ", ".join(f"{cause} {count}" for cause, count in causes.most_common()))
    for name, values in ("moves from the end", back), ("seconds a round", seconds):
        if len(values) > 1:
            figures = median(values), quantiles(values, method="inclusive", n=10)[-1], max(values)
            print("{}: median {:.3g}, 90th percentile {:.3g}, most {:.3g}".format(name, *figures))
    return int(not all(holds for _name, holds in results))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
