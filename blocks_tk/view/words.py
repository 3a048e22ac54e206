"""What things are called on screen, and how figures are written."""

from collections.abc import Iterable, Sequence
from time import localtime, strftime

from blocks_tk.coach.roster import BY_NUMBER
from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.finesse import Press
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import BOT, Rank, Setup
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.played_game import GameInfo
from blocks_tk.model.scoring import QUAD
from blocks_tk.model.solo import Result

COMMANDS = {
    "left": N_("Move left"),
    "right": N_("Move right"),
    "soft_drop": N_("Soft drop"),
    "hard_drop": N_("Hard drop"),
    "rotate_cw": N_("Rotate right"),
    "rotate_ccw": N_("Rotate left"),
    "rotate_180": N_("Rotate 180°"),
    "hold": N_("Hold"),
    "pause": N_("Pause"),
    "restart": N_("Restart"),
    "end": N_("End"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Analyse"),
    "gravity": N_("Gravity"),
    "queue": N_("Set pieces"),
    "paste": N_("Paste fumen"),
    "copy": N_("Copy fumen"),
    "previous_page": N_("Previous page"),
    "next_page": N_("Next page"),
    "read_on": N_("Read on"),
    "paint": N_("Paint"),
    "clear": N_("Clear field"),
    "mirror": N_("Mirror"),
    "garbage_1": N_("Garbage +1"),
    "garbage_4": N_("Garbage +4"),
    "auto_garbage": N_("Auto garbage"),
}
GRADES = {
    "best": N_("Best"),
    "good": N_("Good"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
_KEYS = {
    **{"left": "←", "right": "→", "up": "↑", "down": "↓", "space": N_("Space"), "escape": "Esc"},
    **{"comma": "< ,", "period": "> .", "slash": "/", "semicolon": ";", "apostrophe": "'"},
    **{"bracketleft": "[", "bracketright": "]", "equal": "=", "backslash": "\\", "grave": "`"},
    **{"enter": N_("Enter"), "pageup": "PgUp", "pagedown": "PgDn", "backspace": "Bksp"},
    **{"delete": "Del", "pad_left": "(←)", "pad_right": "(→)", "pad_up": "(↑)", "pad_down": "(↓)"},
    **{"pad_start": "(Start)", "pad_back": "(Back)", "command_f": "⌘F", "minus": "-"},
    **{"shift_l": N_("LShift"), "ctrl_l": N_("LCtrl"), "alt_l": N_("LAlt")},
    **{"shift_r": N_("RShift"), "ctrl_r": N_("RCtrl"), "alt_r": N_("RAlt")},
}
_FACINGS = N_("flat"), N_("facing right"), N_("upside down"), N_("facing left")
_CLEARS = {
    Spin.NONE: ("", N_("Single"), N_("Double"), N_("Triple"), N_("Quad")),
    Spin.MINI: (N_("Mini T-spin"), N_("Mini T-spin single"), N_("Mini T-spin double")),
    Spin.FULL: (N_("T-spin"), N_("T-spin single"), N_("T-spin double"), N_("T-spin triple")),
}
_MINI_SPINS = (
    N_("Mini spin"),
    N_("Mini spin single"),
    N_("Mini spin double"),
    N_("Mini spin triple"),
    N_("Mini spin quad"),
)


def on_off(value: object) -> str:
    return _("On") if value else _("Off")


def joined(parts: Iterable[str]) -> str:
    return " · ".join(part for part in parts if part)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def key_name(key: str) -> str:
    if key in _KEYS:
        return _(_KEYS[key])
    if key.startswith("pad_"):
        return f"({key.removeprefix('pad_').upper()})"
    return key.replace("kp_", "Num ").replace("_", " ").title()


def clear_name(spin: Spin, lines: int, any_piece: bool = False) -> str:
    """With `any_piece`, a mini spin need not be a T's."""
    names = _MINI_SPINS if any_piece and spin is Spin.MINI else _CLEARS[spin]
    return _(names[lines]) if lines < len(names) else _(_CLEARS[Spin.NONE][min(lines, QUAD)])


def press_name(press: Press) -> str:
    if press.to_wall:
        return _("Hold ← to the wall") if press.action is Action.LEFT else _("Hold → to the wall")
    return _(COMMANDS[press.action.name.lower()])


def place_name(piece: Piece) -> str:
    """A placement in words, such as `J facing right, column 3`."""
    way = _FACINGS[piece.turn]
    if piece.kind not in "TJL":
        way = N_("upright") if piece.shape.height > piece.shape.width else _FACINGS[0]
    return _("{piece} {way}, column {column}", piece=piece.kind, way=_(way), column=piece.x + 1)


def date(seconds: int) -> str:
    return strftime("%Y-%m-%d %H:%M", localtime(seconds))


def accuracy(percent: float | None) -> str:
    return "" if percent is None else f"{percent:.0f}%"


def ratio(count: float, per: float, decimals: int = 2) -> str:
    return f"{count / per if per > 0 else 0:.{decimals}f}"


def speed(result: Result) -> str:
    return ratio(result.pieces * 1000, result.ms)


def attack_rate(result: Result, decimals: int = 1) -> str:
    return ratio(result.attack * 60_000, result.ms, decimals)


def solo_result(is_race: bool, score: int, ms: int, is_drill: bool = False) -> str:
    """All that places a game in its best list: in a drill, the time as well."""
    if is_race:
        return clock(ms, 3)
    return joined([f"{score}%", clock(ms, 1)]) if is_drill else f"{score:,}"


def ranked_result(setup: Setup, result: Result) -> str:
    """The same for a game of ours. A drill's time counts only once it is finished."""
    if setup.spec.drill and not result.won:
        return f"{result.score}%"
    return solo_result(setup.rank is Rank.TIME, result.score, result.ms, setup.spec.drill)


def outcome(setup: Setup, result: Result) -> str:
    """A result as a challenge compares it. An unfinished race is as good as its lines."""
    if setup.rank is Rank.TIME and not result.won:
        return _("{lines} lines", lines=result.lines)
    return ranked_result(setup, result)


def opponent_name(setup: Setup, given: str = "") -> str:
    """In a match against the computer. An outside bot and a double go by the `given` name."""
    if setup.has_unknown_opponent:
        return given or (_("A double") if setup.rival else _("Outside bot"))
    if setup.rival:
        return _(BY_NUMBER[setup.rival].name)
    return _("Bot, level {level}", level=setup.options["bot"])


def player_names(setup: Setup, watched: bool = False, given: Sequence[str] = ()) -> tuple[str, ...]:
    """Who is in each seat of a match. In a `watched` game the bot has the first seat too."""
    if BOT in setup.spec.seats:
        return _("The bot") if watched else _("You"), opponent_name(setup, "".join(given[1:]))
    if any(given):
        return tuple(name or _("Guest") for name in given)
    return tuple(_("Player {number}", number=n + 1) for n in range(len(given) or setup.players))


def seat_name(name: str, is_rival: object) -> str:
    """A rival in a room is never taken for a person. A second of its kind has a number."""
    own, space, number = name.partition(" ")
    return joined([_(own) + space + number, _("Computer")]) if is_rival else name


def names_in(game: GameInfo) -> tuple[str, ...]:
    given = tuple(each.name for each in game.players)
    if game.setup and game.setup.room and any(given):
        own = (each.is_bot and n != game.seat for n, each in enumerate(game.players))
        return tuple(map(seat_name, given, own))
    if game.setup and len(given) > 1:
        return player_names(game.setup, game.players[0].is_bot, given)
    return given


def so_far(setup: Setup, result: Result) -> str:
    """How far an unfinished game has come."""
    score = _("Score {score}", score=f"{result.score:,}")
    progress = _("{lines} lines", lines=result.lines) if setup.rank is Rank.TIME else score
    return joined([progress, clock(result.ms)])
