"""A replay's text: JSON, perhaps packed by LZ-String, round a stream of bits in Base64."""

import json
import re
import string
from base64 import b64decode
from enum import IntEnum
from io import StringIO
from typing import NamedTuple

from blocks_tk.i18n import Refusal
from blocks_tk.storage import ini
from blocks_tk.storage.values import InvalidValue, require

MAX_CHARACTERS = 1_000_000  # packed or not; a Sprint of 1000 lines has about 40,000

_CODE = re.compile(r"N4IgxiBc[A-Za-z0-9+-]*")  # every packed replay begins with `{"c":{`
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"
_BITS = {ord(digit): f"{value:06b}" for value, digit in enumerate(_DIGITS)}
_WRAPS_AT, _END = 4094, 4095  # of an effect's time, which has 12 bits


class EffectKind(IntEnum):
    LEFT, RIGHT, TO_LEFT_WALL, TO_RIGHT_WALL, TURN_LEFT, TURN_RIGHT, HALF_TURN, DROP = range(8)
    SOFT_DROP, FALL, HOLD, GARBAGE, SOLID_ROW, GARBAGE_BAR, REPEAT, OTHER = range(8, 16)


_ARGUMENT_BITS = {EffectKind.GARBAGE: 9, EffectKind.GARBAGE_BAR: 5, EffectKind.REPEAT: 1}


class JstrisEffect(NamedTuple):
    """What happened, and not which key did it: gravity and auto shift are written down too."""

    ms: int
    kind: EffectKind
    argument: int


def is_jstris(data: bytes) -> bool:
    text = _unbroken(ini.decode(data[:MAX_CHARACTERS]))
    return bool(_CODE.search(text)) or '"softDropId":' in text


def load(data: bytes) -> object:
    """The parsed JSON. Either form may be broken over lines, and have words round it."""
    text = ini.decode(data)
    try:
        if len(text) <= MAX_CHARACTERS and (code := _CODE.search(text := _unbroken(text))):
            text = _unpacked(code[0])
        if len(text) <= MAX_CHARACTERS:
            return json.JSONDecoder().raw_decode(text, text.index('{"'))[0]
    except (ValueError, LookupError, RecursionError):
        raise Refusal("This Jstris replay is cut short or damaged. Copy all of it.") from None
    raise Refusal("This Jstris replay is over the limit of {n:,} characters.", n=MAX_CHARACTERS)


def _unbroken(text: str) -> str:
    """Without the gaps that a chat or an editor adds. A link spells "+" as a space or "%2B"."""
    if "+" not in text and '"softDropId"' not in text:
        text = re.sub(r"(?<=\S) +(?=\S)", lambda spaces: "+" * len(spaces[0]), text)
    return re.sub(r"[\s>\u200b]+", "", text).replace("%2B", "+")


def effects_of(digits: str) -> list[JstrisEffect]:
    try:
        bits = StringIO("".join(f"{byte:08b}" for byte in b64decode(digits, validate=True)))
    except ValueError:
        raise InvalidValue("d") from None

    def take(count: int) -> int:
        require(len(taken := bits.read(count)) == count, "d")
        return int("0" + taken, 2)

    effects, ms = list[JstrisEffect](), 0
    # Where the last word has no room for the mark of the end, the bits just stop.
    while len(head := bits.read(16)) == 16 and (time := int(head[:12], 2)) != _END:
        ms += (time - ms) % _WRAPS_AT
        kind = EffectKind(int(head[12:], 2))
        if kind is EffectKind.OTHER and take(4) == 0:  # the player was idle for so long
            ms += take(16)
        elif kind in (EffectKind.OTHER, EffectKind.SOLID_ROW):
            raise Refusal("This Jstris game changes its field or pieces, which Blocks cannot play.")
        else:
            effects.append(JstrisEffect(ms, kind, take(_ARGUMENT_BITS.get(kind, 0))))
    require(all(more % 16 < 10 for _ms, kind, more in effects if kind is EffectKind.GARBAGE), "d")
    return effects


def _unpacked(code: str) -> str:
    """LZ-String is LZW whose codes 0 and 1 bring a new character, and whose code 2 is the end."""
    bits = StringIO(code.translate(_BITS))
    words, text, last = ["", "", ""], StringIO(), ""

    def take(count: int) -> int:
        return int(bits.read(count)[::-1], 2)

    while (number := take((len(words) - (not last)).bit_length())) != 2:
        if number < 2:
            words.append(chr(take(16 if number else 8)))
            number = len(words) - 1
        word = last + last[0] if number == len(words) else words[number]
        if last:
            words.append(last + word[0])
        text.write(last := word)
        if text.tell() > MAX_CHARACTERS:
            break
    return text.getvalue()
