"""What things are called on screen, and how figures are written."""

from collections.abc import Callable, Iterable, Mapping

from blocks_tk.i18n import N_, _
from blocks_tk.model.finesse import Press
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import MODES, Rank
from blocks_tk.model.pieces import Spin
from blocks_tk.model.scoring import QUAD

MODE_WORDS = {
    "classic": (N_("Classic"), N_("The original game: wide, calm and simple")),
    "marathon": (N_("Marathon"), N_("Clear lines while the pieces fall ever faster")),
    "sprint": (N_("Sprint"), N_("Clear the lines as fast as you can")),
    "ultra": (N_("Ultra"), N_("Score all you can in two minutes")),
    "dig": (N_("Dig"), N_("Dig down through the grey rows")),
    "zen": (N_("Zen"), N_("No hurry, and no way to lose")),
    "retro": (N_("Retro"), N_("The strict console rules of 1989")),
    "practice": (N_("Practice"), N_("Undo, paint the field, ask for a hint")),
    "finesse": (N_("Finesse"), N_("Learn the fewest presses for every move")),
    "versus": (N_("Versus"), N_("Bury the bot before it buries you")),
    "duel": (N_("Duel"), N_("Two players at one computer")),
    "watch": (N_("Watch the bot"), N_("See how the coach would play")),
}
OPTIONS = {
    "lines": N_("Lines"),
    "level": N_("Starting level"),
    "rows": N_("Grey rows"),
    "gravity": N_("Gravity"),
    "bot": N_("Opponent"),
    "rounds": N_("Rounds to win"),
    "handicap": N_("Handicap"),
}
COMMANDS = {
    "left": N_("Move left"),
    "right": N_("Move right"),
    "soft_drop": N_("Soft drop"),
    "hard_drop": N_("Drop"),
    "rotate_cw": N_("Turn right"),
    "rotate_ccw": N_("Turn left"),
    "rotate_180": N_("Half turn"),
    "hold": N_("Hold"),
    "pause": N_("Pause"),
    "restart": N_("Restart"),
    "end": N_("End"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "gravity": N_("Gravity"),
    "queue": N_("Set pieces"),
    "paste": N_("Paste fumen"),
    "copy": N_("Copy fumen"),
    "previous_page": N_("Previous page"),
    "next_page": N_("Next page"),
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
    **{
        "comma": "< ,",
        "period": "> .",
        "slash": "/",
        "semicolon": ";",
        "apostrophe": "'",
        "minus": "-",
    },
    **{"bracketleft": "[", "bracketright": "]", "equal": "=", "backslash": "\\", "grave": "`"},
    **{"enter": N_("Enter"), "pageup": "PgUp", "pagedown": "PgDn", "backspace": "Bksp"},
    **{"delete": "Del", "pad_left": "(←)", "pad_right": "(→)", "pad_up": "(↑)", "pad_down": "(↓)"},
    **{"pad_start": "(Start)", "pad_back": "(Back)", "command_f": "⌘F"},
    **{"shift_l": N_("LShift"), "ctrl_l": N_("LCtrl"), "alt_l": N_("LAlt")},
    **{"shift_r": N_("RShift"), "ctrl_r": N_("RCtrl"), "alt_r": N_("RAlt")},
}
_CLEARS = {
    Spin.NONE: ("", N_("Single"), N_("Double"), N_("Triple"), N_("Quad")),
    Spin.MINI: (N_("Mini T-spin"), N_("Mini T-spin single"), N_("Mini T-spin double")),
    Spin.FULL: (N_("T-spin"), N_("T-spin single"), N_("T-spin double"), N_("T-spin triple")),
}


def mode_name(mode: str) -> str:
    return _(MODE_WORDS[mode][0])


def on_off(value: object) -> str:
    return _("On") if value else _("Off")


def option_value(name: str, value: int) -> str:
    if name == "gravity":
        return on_off(value)
    if name == "handicap":
        player = 1 if value < 0 else 2
        text = _("Player {player}: {rows} rows", player=player, rows=abs(value))
        return text if value else _("None")
    if name == "bot":
        return _("Level {level}", level=value)
    return _("Endless") if (name, value) == ("lines", 0) else str(value)


def variant_name(options: Mapping[str, int]) -> str:
    """The options worth a mention, such as `40 lines`."""
    phrases: dict[str, Callable[[int], str]] = {
        "lines": lambda n: _("{lines} lines", lines=n) if n else _("Endless"),
        "rows": lambda n: _("{rows} rows", rows=n),
        "level": lambda n: _("From level {level}", level=n),
        "bot": lambda n: _("Level {level}", level=n),
        "rounds": lambda n: _("First to {rounds}", rounds=n) if n > 1 else "",
    }
    return joined(phrase(options[name]) for name, phrase in phrases.items() if name in options)


def joined(parts: Iterable[str]) -> str:
    return " · ".join(part for part in parts if part)


def key_name(key: str) -> str:
    if key in _KEYS:
        return _(_KEYS[key])
    if key.startswith("pad_"):
        return f"({key.removeprefix('pad_').upper()})"
    return key.replace("kp_", "Num ").replace("_", " ").title()


def clear_name(spin: Spin, lines: int) -> str:
    names = _CLEARS[spin]
    return _(names[lines]) if lines < len(names) else _(_CLEARS[Spin.NONE][min(lines, QUAD)])


def press_name(press: Press) -> str:
    if press.to_wall:
        return _("Hold ← to the wall") if press.action is Action.LEFT else _("Hold → to the wall")
    return _(COMMANDS[press.action.name.lower()])


def clock(ms: int, decimals: int = 0) -> str:
    minutes, ms = divmod(max(ms, 0), 60_000)
    start = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    fraction = f".{ms % 1000:03}"[: decimals + 1] if decimals else ""
    return f"{start}:{ms // 1000:02}{fraction}"


def ratio(count: float, per: float, decimals: int = 2) -> str:
    return f"{count / per if per > 0 else 0:.{decimals}f}"


def merit(mode: str, score: int, ms: int) -> str:
    """The figure by which games of `mode` are ranked."""
    if MODES[mode].rank is Rank.TIME:
        return clock(ms, 3)
    return f"{score}%" if mode == "finesse" else f"{score:,}"
