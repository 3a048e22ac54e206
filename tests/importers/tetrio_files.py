"""Small TETR.IO files, in both layouts, for the tests and the benchmark."""

import json
from collections import Counter
from pathlib import Path

from blocks_tk.i18n import Refusal
from blocks_tk.importers import finish, tetrio
from blocks_tk.importers.tetrio.document import read_events
from blocks_tk.importers.tetrio.game import FrameGame
from blocks_tk.importers.tetrio.options import read_options
from blocks_tk.model.played_game import Side
from blocks_tk.model.rerun import SideAt
from tests.storage.games import ODD_VALUES, mutated

LEAGUE = Path(__file__).parents[1] / "cases/league-v19-synthetic.ttrm"
SEED = 1802965139  # deals JLZTSOI first
DATE, SECONDS = "2030-01-01T00:00:00.000Z", 1_893_456_000
KEYS = {
    "l": "moveLeft",
    "r": "moveRight",
    "s": "softDrop",
    "d": "hardDrop",
    "c": "rotateCW",
    "z": "rotateCCW",
    "f": "rotate180",
    "h": "hold",
}


def key(letter, frame, down=True, subframe=0, **more):
    data = {"key": KEYS[letter], "subframe": subframe, **more}
    return {"frame": frame, "type": "keydown" if down else "keyup", "data": data}


def taps(letters, start=0, every=2):
    """One tap every so many frames."""
    return [
        key(letter, start + every * index + (not down), down)
        for index, letter in enumerate(letters)
        for down in (True, False)
    ]


def attack(frame, rows, name=1, **more):
    """An attack that arrives and is confirmed in the same frame."""
    data = {"type": "garbage", "amt": rows, "iid": name, **more}
    kinds = "interaction", "interaction_confirm"
    return [{"frame": frame, "type": "ige", "data": {"type": k, "data": data}} for k in kinds]


def quad(start=20):
    """Four rows of garbage rise, and the I clears them 22 frames after `start`, as piece seven."""
    return [*attack(0, 4, column=9), *taps("ddddddcrrrrd", start)]


def stream(events, end=None, **options):
    """A stream whose totals are the importer's own, so they prove nothing about its counting."""
    end = events[-1]["frame"] + 1 if end is None else end
    events = [*events, {"frame": end, "type": "end", "data": {}}]
    options = {"seed": SEED, **options}
    game = FrameGame(*read_options(options, "custom"), options["seed"], SECONDS)
    list(game.play(*read_events(events)))
    tally, sizes = game.position.tally, ("", "singles", "doubles", "triples", "quads")
    clears = Counter(
        ("", "minitspin", "tspin")[move.outcome.clear.spin] + sizes[move.outcome.clear.lines]
        for move in game.moves
        if move.outcome.rows
    )
    totals = {"piecesplaced": tally.pieces, "lines": tally.lines, "holds": game.holds}
    results = {"stats": totals | {"clears": dict(clears)}, "gameoverreason": "clear"}
    return {"events": events, "options": options, "results": results}


def changed(stream, part, **values):
    return stream | {part: stream[part] | values}


def solo(stream, mode=None, name="ann"):
    return {"gamemode": mode, "ts": DATE, "users": [{"username": name}], "replay": stream}


def match(*rounds):
    """Each round maps names to streams."""
    rounds = [[{"username": n, "replay": s} for n, s in each.items()] for each in rounds]
    return {"gamemode": "league", "ts": DATE, "replay": {"rounds": rounds}}


def old_stream(stream, name="ann", board=None):
    *events, end = stream["events"]
    events = [
        event | {"data": {"type": "ige", "data": event["data"]}}
        if event["type"] == "ige"
        else event
        for event in events
    ]
    full = {"frame": 0, "type": "full", "data": {"options": stream["options"] | {"username": name}}}
    export = {"stats": stream["results"]["stats"], "options": {"g": 20}, "game": {"board": board}}
    return {"events": [full, *events, end | {"data": {"reason": "winner", "export": export}}]}


def old_solo(stream, mode="40l", board=None):
    data = old_stream(stream, board=board)
    return {"gametype": mode, "ts": DATE, "user": {"username": "ann"}, "data": data}


def old_match(*rounds):
    data = [{"replays": [old_stream(s, n) for n, s in each.items()]} for each in rounds]
    return {"gametype": "league", "ts": DATE, "data": data}


def encoded(file):
    return json.dumps(file).encode()


def read(file):
    """`file` is its JSON, or its bytes."""
    return finish(tetrio.IMPORTER.read(file if isinstance(file, bytes) else encoded(file)))


class Stream(Side):
    @property
    def moves(self):
        return self.record.moves

    def at(self, ms):
        return SideAt(self, ms)


def side(game, round=0, player=0):
    """Both count from 0. Raises the Refusal of a side that cannot be used."""
    found = game.rounds[round]
    if player in found.refusals:
        raise Refusal(found.refusals[player])
    return Stream(*found.sides[player])


def play(events, end=None, **options):
    return side(read(solo(stream(events, end, **options))))


def refusal(file, round=0, player=0):
    try:
        side(read(file), round, player)
    except Refusal as error:
        return str(error)
    raise AssertionError("the stream was not refused")


def samples():
    """Files that between them use every part of the reader."""
    handling = {"das": 3, "arr": 0, "dcd": 1, "sdf": 41, "irs": "hold", "ihs": "hold"}
    options = {"hasgarbage": True, "allow180": True, "gincrease": 0.1, "garbageincrease": 0.1}
    options |= {"openerphase": 14, "b2bchaining": True, "garbagecap": 8, "locktime": 30}
    keys = [*taps("llldrrrdhcsd"), *attack(30, 2, ackiid=0, column=3), *taps("fdzd", 60)]
    challenger = stream([*keys, key("l", 70, hoisted=True)], 120, handling=handling, **options)
    levels = {"levels": True, "startinglevel": 2, "levelspeed": 0.42, "gravitymay20g": False}
    levels |= {"levelstatic": False, "levelstaticspeed": 10, "levelgbase": 0.65, "gspeed": 0.007}
    blitz = stream(taps("lldrrdcd"), **levels)
    players = {"ann": challenger, "bob": blitz}
    files = (
        solo(blitz, "blitz"),
        solo(challenger),
        old_solo(challenger),
        match(players),
        old_match(players),
    )
    return [encoded(file) for file in files]


ODD_NUMBERS = [float("nan"), float("inf"), 5e-324, 1e-9, 0.5, 9, 41, 1000, 10_000, 215_999, 1e308]


def mutation(data, rng):
    """Of the bytes or, more often, of up to three values, which leaves the JSON well formed."""
    if rng.random() < 0.25:
        return mutated(data, rng)
    root = json.loads(data)
    for _ in range(rng.randint(1, 3)):
        inner = root
        while inner:
            name = rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
            if isinstance(inner[name], dict | list) and inner[name] and rng.random() < 0.95:
                inner = inner[name]
            elif inner is root and rng.random() < 0.9:
                continue  # most of the reader lies deeper
            else:
                if rng.random() < 0.1:
                    del inner[name]
                else:
                    inner[name] = json.loads(json.dumps(rng.choice(ODD_VALUES + ODD_NUMBERS)))
                break
    return encoded(root)


def play_all(data):
    """Raises the first refusal, but only after every other stream has been shown."""
    tetrio.IMPORTER.recognises(data)
    rounds = read(data).rounds
    for each in (each for round in rounds for each in round.sides if each):
        SideAt(each, each.result.ms // 2)
    for round in rounds:
        for refusal in round.refusals.values():
            raise Refusal(refusal)
