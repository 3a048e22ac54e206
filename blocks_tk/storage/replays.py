"""The file of a replay or saved game, as `docs/files.md` lays it out. It may come from anyone."""

import json
import os
from binascii import crc32
from collections.abc import Iterator
from pathlib import Path

from blocks_tk.i18n import N_, Message, Refusal
from blocks_tk.model.recording import Recording, Replay
from blocks_tk.model.rules import REVISION
from blocks_tk.model.solo import Events
from blocks_tk.storage.entries import Entry, count, entry_of, header_of, outcome
from blocks_tk.storage.files import cause_of, write_atomic
from blocks_tk.storage.values import InvalidValue

EXTENSION = ".blocks"
MAGIC = b"BLOCKS "
VERSION = 3  # The earlier ones are the same, but lack some fields and the online mode.

MAX_HOURS = 48
MAX_INPUTS = 5_000_000
_MAX_MEGABYTES = 16

_MAX_BYTES = _MAX_MEGABYTES * 2**20
_MAX_HEADER = 2**20  # room for the longest fumen
_CHECKSUM = 4
_CONTINUING = bytes(range(0x80, 0x100))  # every input has exactly one byte that is not of these
_STEPS_BETWEEN_CHECKS = 64

_CUT = Message("This replay is cut short. Get a complete copy of it.")
_ALTERED = Message("This replay has been altered or damaged. Get a fresh copy of it.")
_MISMATCH = Message("This replay has been altered: its inputs do not give its result.")
_NEWER = Message("This replay is from a newer version of Blocks. Update to open it.")


class Unreadable(Refusal):
    """Refused, though the file itself may be sound: it must be left as it is."""


def write_replay(path: Path, entry: Entry) -> None:
    """Raises OSError, or Refusal for a game that is past a limit."""
    write_atomic(path, pack(entry))


def read_bytes(path: Path) -> bytes:
    """A file's content, unless it is too large to be any of ours."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device might never end
            raise Unreadable("{path} is not a file.", path=path)
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size <= _MAX_BYTES:
                return file.read()
    except FileNotFoundError:
        raise Unreadable("There is no file {path}.", path=path) from None
    except OSError as error:
        cause = cause_of(error)
        raise Unreadable("Cannot read {path}: {cause}.", path=path, cause=cause) from None
    raise Refusal("This file is larger than the limit of {size} MB.", size=_MAX_MEGABYTES)


def pack(entry: Entry) -> bytes:
    log = entry.replay.log
    _check_limits(entry.replay)
    fields = {**header_of(entry), "log_bytes": len(log)}
    line = json.dumps(fields, separators=(",", ":")).encode()
    body = b"%s%d\n%s\n%s" % (MAGIC, VERSION, line, log)
    return body + _checksum(body)


def unpack(data: bytes, id: str) -> Entry:
    line, newline, rest = _after_version(data).partition(b"\n")
    log, intact = rest[:-_CHECKSUM], _checksum(data[:-_CHECKSUM]) == data[-_CHECKSUM:]
    if len(line) > _MAX_HEADER:
        raise Refusal(_ALTERED)
    if not newline:
        raise Refusal(_CUT)
    try:
        fields = json.loads(line.decode("ascii"))
        log_bytes = count(fields, "log_bytes")
    except (ValueError, RecursionError):
        raise Refusal(_ALTERED) from None
    if not intact or log_bytes != len(log):
        raise Refusal(_CUT if len(rest) < log_bytes + _CHECKSUM else _ALTERED)
    try:
        if count(fields, "rules") > REVISION:
            raise Unreadable(_NEWER)
        entry = entry_of(id, fields, log)
    except InvalidValue as error:
        if error.name in ("mode", "options"):  # as a later version may add
            raise Unreadable(_NEWER) from None
        text = N_("This replay is damaged: its “{name}” is not valid.")
        raise Refusal(text, name=error.name) from None
    _check_limits(entry.replay)
    return entry


def verifying(entry: Entry, recording: Recording, steps: Iterator[Events]) -> Iterator[Events]:
    """Pass on the `steps` by which `recording` follows the replay, and check how it comes out."""
    try:
        for number, events in enumerate(steps):
            if number % _STEPS_BETWEEN_CHECKS == 0 and _overshoots(entry, recording):
                break
            yield events
    except ValueError:
        raise Refusal(_MISMATCH) from None
    if recording.replay() != entry.replay or outcome(recording) != (entry.results, entry.digest):
        raise Refusal(_MISMATCH)


def _overshoots(entry: Entry, recording: Recording) -> bool:
    """These figures never fall, so a false claim need not be played to its end."""
    now, claimed = recording.game.result(), entry.results[0]
    return now.pieces > claimed.pieces or now.ms > claimed.ms or now.keys > claimed.keys


def _after_version(data: bytes) -> bytes:
    first, newline, rest = data.partition(b"\n")
    if not data:
        raise Refusal("This file is empty.")
    if MAGIC.startswith(data):
        raise Refusal(_CUT)
    if not first.startswith(MAGIC):
        raise Refusal("This file is not a Blocks replay.")
    digits = first.removeprefix(MAGIC)
    version = int(digits) if digits.isdigit() and len(digits) < 10 else 0
    if version > VERSION:
        raise Unreadable(_NEWER)
    if not version:
        raise Refusal(_ALTERED)
    if not newline:
        raise Refusal(_CUT)
    return rest


def _check_limits(replay: Replay) -> None:
    if replay.length > MAX_HOURS * 3_600_000:
        raise Refusal("This game is longer than the limit of {n} hours.", n=MAX_HOURS)
    if len(replay.log) > MAX_INPUTS and len(replay.log.translate(None, _CONTINUING)) > MAX_INPUTS:
        raise Refusal("This game has more than the limit of {n:,} inputs.", n=MAX_INPUTS)


def _checksum(body: bytes) -> bytes:
    return crc32(body).to_bytes(_CHECKSUM, "big")
