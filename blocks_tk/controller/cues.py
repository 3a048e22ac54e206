"""Which sound an event makes."""

from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.scoring import QUAD

_SOUNDS = {
    Cue.SHIFTED: "shift",
    Cue.TURNED: "turn",
    Cue.HELD: "hold",
    Cue.LEVELLED_UP: "level",
    Cue.TOPPED_OUT: "garbage",  # the results have their own, longer sounds
    Cue.FINISHED: "go",
}


def sound_of(event: Event) -> str:
    if not isinstance(event, Locked):
        return _SOUNDS[event]
    clear = event.outcome.clear
    if clear.perfect:
        return "perfect"
    if clear.spin:
        return "spin"
    if clear.lines:
        return "quad" if clear.lines >= QUAD else "clear"
    if event.outcome.risen:
        return "garbage"
    return "drop" if event.hard_drop else "lock"
