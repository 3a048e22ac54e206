"""A writer of Jstris replays, and games that our bot plays for it."""

import json
import string
from base64 import b64encode
from functools import cache
from itertools import islice
from random import Random

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.search import Budget
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.importers.jstris.game import pieces_of
from blocks_tk.importers.jstris.text import EffectKind
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord, made
from blocks_tk.model.rules import Goal
from blocks_tk.model.rulesets import MODERN
from blocks_tk.training.presses import presses_for

SPRINT_20, CHEESE_10 = 1 << 16 | 2, 3 << 16 | 1
START, STEP_MS = 1_700_000_000_000, 70

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"
_EFFECTS = {  # of a tap, and what follows if the key is held
    Action.LEFT: ["LEFT", "TO_LEFT_WALL"],
    Action.RIGHT: ["RIGHT", "TO_RIGHT_WALL"],
    Action.ROTATE_CW: ["TURN_RIGHT"],
    Action.ROTATE_CCW: ["TURN_LEFT"],
    Action.HOLD: ["HOLD"],
    Action.HARD_DROP: ["DROP"],
    Action.SOFT_DROP: ["", "SOFT_DROP FALL SOFT_DROP"],
}


def events(script):
    """Each word is an effect's name, and after a colon its further bits."""
    words = (word.partition(":") for word in script.split())
    return [(STEP_MS * n, EffectKind[name], bits) for n, (name, _, bits) in enumerate(words, 1)]


def stream(events, ended=True):
    bits = "".join(f"{ms % 4094:012b}{kind:04b}{more}" for ms, kind, more in events)
    bits += "1" * 12 * ended
    bits += "0" * (-len(bits) % 32)
    return b64encode(int("0" + bits, 2).to_bytes(len(bits) // 8)).decode()


def replay(events, ended=True, **settings):
    end = START + (events[-1][0] if events else 1)
    usual = {"v": 3.3, "softDropId": 4, "gameStart": START, "gameEnd": end, "seed": "a"}
    return {"c": {**usual, "m": SPRINT_20, "r": 0, **settings}, "d": stream(events, ended)}


def as_json(replay):
    return json.dumps(replay, separators=(",", ":"), ensure_ascii=False).replace("/", "\\/")


def packed(text):
    """As LZ-String's `compressToEncodedURIComponent` does it."""
    codes, unwritten, bits, written, word = {}, set(), [], 0, ""

    def put(number, width):
        bits.append(f"{number:0{width}b}"[::-1])

    def write(word):
        nonlocal written
        width = (2 + written).bit_length()
        if word in unwritten:
            unwritten.remove(word)
            is_wide = ord(word) > 255
            put(is_wide, width)
            put(ord(word), 16 if is_wide else 8)
            written += 1
        else:
            put(codes[word], width)
        written += 1

    for character in text:
        if character not in codes:
            codes[character] = 3 + len(codes)
            unwritten.add(character)
        if word + character in codes:
            word += character
        else:
            write(word)
            codes[word + character], word = 3 + len(codes), character
    write(word)
    put(2, (2 + written).bit_length())
    whole = "".join(bits) + "0" * 5
    return "".join(_DIGITS[int(whole[n : n + 6], 2)] for n in range(0, len(whole) - 5, 6))


@cache
def bot_game(mode, seed="a", most_bent=None):
    """The script of a finished game, and its moves as our own model made them."""
    is_cheese, rng = mode == CHEESE_10, Random(seed)
    rules = MODERN._replace(goal=Goal(dug=10) if is_cheese else Goal(lines=20))
    bot = StrongBot(GameRecord(rules, Aim.DIG if is_cheese else Aim.CLEAR, ()), Budget(8, 2, 4))
    pieces = pieces_of(seed, 2 * is_cheese if most_bent is None else most_bent)
    position = opening(rules, queue="".join(islice(pieces, 200)))
    script, moves, supply = [], [], 10 * is_cheese
    while not rules.goal.is_met(position.tally.lines, position.tally.dug):
        while supply and position.grid.grey_rows.bit_count() < 6:
            hole, supply = rng.randrange(10), supply - 1
            position = position._replace(grid=position.grid.raised(rules.geometry, [hole]))
            script.append(f"GARBAGE:00001{hole:04b}")
        move = bot.suggest(VisibleState.of(rules, position)).moves[0]
        for key in presses_for(rules, position, move):
            script += _EFFECTS[key.action][: 1 + key.to_wall]
        moves.append(made(rules, position, move))
        position = moves[-1].outcome.position
    return " ".join(script), moves


def finished(mode=SPRINT_20, **settings):
    return replay(events(bot_game(mode)[0]), m=mode, **settings)
