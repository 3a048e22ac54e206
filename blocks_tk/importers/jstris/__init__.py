"""Jstris replays of Sprint and Cheese, as a file or a pasted code. See `docs/importers.md`.

A replay states no totals. It is trusted only if it ends exactly on its goal, at its stated time.
"""

from hashlib import sha256

from blocks_tk.i18n import N_, Message, Refusal
from blocks_tk.importers import Importer, Reading
from blocks_tk.importers.jstris import text
from blocks_tk.importers.jstris.game import EffectGame, pieces_of
from blocks_tk.model.modes import Aim
from blocks_tk.model.played_game import GameInfo, Participant, PlayedGame, Round, Side, StoredRules
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Goal, Levels
from blocks_tk.model.rulesets import MODERN
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import LAST_DATE
from blocks_tk.storage.values import InvalidValue, number, part, require, whole

_EXTENSION = ".jstris"
_CLOCKS_DIFFER_MS = 250
_LONGEST_MS, _LONGEST_SEED = 6 * 3_600_000, 100
_SPRINT, _CHEESE = 1, 3
_GAMES = {  # by the file's numbers for the mode and its length
    (_SPRINT, 1): (40, N_("40 lines")),
    (_SPRINT, 2): (20, N_("20 lines")),
    (_SPRINT, 3): (100, N_("100 lines")),
    (_SPRINT, 4): (1000, N_("1000 lines")),
    (_CHEESE, 1): (10, N_("Cheese 10")),
    (_CHEESE, 2): (18, N_("Cheese 18")),
    (_CHEESE, 3): (100, N_("Cheese 100")),
}
# These are Jstris's own names, so they are not translated.
_OTHER_MODES = {2: "Practice", 4: "Survival", 5: "Ultra", 6: "Map", 7: "20TSD", 8: "PC Mode"}
_OTHER_MODES |= {9: "Usermode", 100: "Live"}
_OTHER_RULES = {1: "Big mode", 2: "Pentomino", 3: "MPH"}
_UNTRUSTED = N_(
    "This Jstris game does not reach its goal at its stated time. "
    "It is unfinished or damaged, so its moves cannot be trusted."
)


def _read(data: bytes) -> Reading:
    try:
        root = text.load(data)
        settings = part(root, "c", dict)
        kind, length = _game_of(settings)
        start, end = (whole(settings, name, 1000 * LAST_DATE) for name in ("gameStart", "gameEnd"))
        goal, label = _GAMES[kind, length]
        stored = {"mode": "sprint" if kind == _SPRINT else "dig", "jstris": goal}
        require(len(seed := part(settings, "seed", str)) <= _LONGEST_SEED, "seed")
        require(0 < end - start <= _LONGEST_MS, "gameEnd")
        pieces = pieces_of(seed, 0 if kind == _SPRINT else 1 if settings["v"] < 3.3 else 2)
        game = EffectGame(_rules(stored).rules, pieces, whole(settings, "softDropId", 4))
        effects = text.effects_of(part(root, "d", str))
    except InvalidValue as cause:
        raise Refusal("This Jstris replay is damaged: {cause}.", cause=cause) from None
    if not effects or abs(effects[-1].ms - (end - start)) > _CLOCKS_DIFFER_MS:
        raise Refusal(_UNTRUSTED)
    key = sha256(f"{seed!a} {start} {end}".encode()).hexdigest()[:20]
    mode, ms = "sprint" if kind == _SPRINT else "cheese", max(end - start, effects[-1].ms)

    def played() -> Reading:
        yield from game.play(effects)
        if not game.is_finished or game.moves[-1].ms < ms - _CLOCKS_DIFFER_MS:
            raise Refusal(_UNTRUSTED)
        score, lines, pieces, attack, _dug = game.position.tally
        result = Result(score, lines, pieces, ms, attack, game.keys, over=True, won=True)
        side = Side(_rules(stored)._replace(moves=game.moves), result, game.timeline, stored)
        date, players = end // 1000, (Participant("", result),)
        info = GameInfo(key, "jstris", mode, date, players, None, label, is_race=True, seat=0)
        return PlayedGame(info, (Round((side,)),), f"imports/{date}-{key}{_EXTENSION}", data)

    return played()


def _game_of(settings: object) -> tuple[int, int]:
    """The numbers of the mode and its length. What Blocks cannot play is refused by name."""
    if (version := number(settings, "v", 1000)) < 3 or version >= 4:
        raise Refusal("Blocks reads version 3 of Jstris replays, and this is {n}.", n=version)
    kind, length = divmod(whole(settings, "m"), 2**16)
    kind, rules = kind or _SPRINT, whole(settings, "r", default=0)
    if kind not in (_SPRINT, _CHEESE):
        name: object = _OTHER_MODES.get(kind, f"#{kind}")
    elif (kind, length) not in _GAMES:
        name = Message("an endless game or one of another length")
    elif rules:
        name = _OTHER_RULES.get(rules, f"#{rules}")
    elif whole(settings, "rnd", default=0) or whole(settings, "bbs", default=0):
        name = Message("custom pieces")
    else:
        return kind, length
    raise Refusal("Blocks reads Jstris's usual Sprint and Cheese, but not {name}.", name=name)


def _rules(stored: StoredRules) -> GameRecord:
    goal, is_cheese = int(stored["jstris"]), stored["mode"] == "dig"
    rules = MODERN._replace(levels=Levels(), goal=Goal(dug=goal) if is_cheese else Goal(lines=goal))
    return GameRecord(rules, Aim.DIG if is_cheese else Aim.CLEAR, ())


IMPORTER = Importer(text.is_jstris, _read, _rules, (_EXTENSION,), ("sprint", "cheese"))
