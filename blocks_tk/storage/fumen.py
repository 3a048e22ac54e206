"""Fumen, the text in which players share positions and games, as links and chats carry it.

Nothing marks a fumen's end. A chat may break it at any digit, and words are made of the same
letters, so what follows a break is judged by whether it starts as real pages do.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Start
from blocks_tk.model.pieces import Piece
from blocks_tk.model.position import Position
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage import fumen_codec as codec
from blocks_tk.storage.entries import MAX_QUEUE
from blocks_tk.storage.fumen_codec import WIDTH, Quiz
from blocks_tk.storage.fumen_codec import Page as Page

MAX_CHARACTERS = 500_000
MAX_PAGES = 20_000
NOTE = ";blocks="  # in a comment, before what else a copied position keeps
NOT_A_FUMEN = Message(
    "This is not a fumen. A fumen is a text code for sharing positions, and starts with v115@."
)

_MOST_TRIED = 3
_LINE = 47  # Writers put a question mark after this many characters.

_MARK = re.compile(r"[vmd]\s*+([0-9]\s*+[0-9]\s*+[0-9])\s*+@", re.I)
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # from full width
# Escapes, invisible joiners, and the marks of a quoted line.
_NOISE = re.compile(r"[\\\u00ad\u200b-\u200f\u2060\ufeff]|(?<=\n)[> ]+")
_BODY = re.compile(r"([A-Za-z0-9+/?\s]*+)([^A-Za-z0-9+/]*+)([A-Za-z0-9+/]*+)")
_MOVE_DIGITS = 3
_LONGEST_PATCH = 2 * WIDTH
_ENOUGH_RUNS = 6  # Words hardly ever spell so many likely runs in a row.
# One or two small letters that make no syllable, before a capital or a figure.
_HUMP = re.compile(r"(?<![a-z])[b-hj-np-tv-x]{1,2}(?=[A-Z0-9])")
_LONG_WORD, _LETTERS_PER_HUMP = 16, 8


class _FumenText(NamedTuple):
    version: str
    digits: str  # They may run on into the words after the fumen.
    breaks: dict[int, str]  # the word that starts at each offset where the digits were broken
    stray: str  # the foreign characters that ended the digits
    beyond: str  # the word after those


def decode(text: str) -> list[Page]:
    """The first whole fumen in `text`, which may be a link or a chat message."""
    _check_characters(len(text))
    refusals = []
    for found in islice(_find(text), _MOST_TRIED):
        try:
            return _read(found)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else Refusal(NOT_A_FUMEN)


def encode(pages: Iterable[Page]) -> str:
    """It takes no more pages once they are over a limit."""
    parts, length = ["v115@"], 0
    for digits in codec.write(_fitting(pages)):
        parts.append(digits)
        length += len(digits)
        _check_characters(length)
    if not length:
        raise Refusal("There is no move to copy yet.")
    text = "".join(parts)
    text = "?".join(text[first : first + _LINE] for first in range(0, len(text), _LINE))
    _check_characters(len(text))
    return text


def check_length(count: int) -> None:
    """Refuse so many pages, or moves, before the work of making them."""
    if count > MAX_PAGES:
        raise Refusal("This fumen is over the limit of {n:,} pages.", n=MAX_PAGES)


def pages_of(moves: Iterable[Locked]) -> list[Page]:
    """A page for each move."""
    taken = islice(moves, MAX_PAGES + 1)
    pages = [Page(tuple(move.before.grid.board()), _modern(move.piece)) for move in taken]
    check_length(len(pages))
    return pages


def page_of(position: Position) -> Page:
    quiz = Quiz(position.hold, position.queue.pieces[:MAX_QUEUE])
    return Page(tuple(position.grid.board()), comment=quiz.comment())


def start_of(pages: Sequence[Page], index: int) -> Start:
    """A page to play from, with its quiz's pieces or else those of the pages from it on."""
    board, quiz = pages[index].board, Quiz.parse(pages[index].comment)
    if quiz and quiz.queue:
        return Start(board, quiz.queue[:MAX_QUEUE], quiz.hold)
    shown = [(page.piece.kind, page.locks) for page in pages[index:] if page.piece]
    # A piece that is shown on its way down, over several pages, counts once.
    kinds = [a for (a, locks), (b, _) in pairwise([*shown, ("", True)]) if locks or a != b]
    return Start(board, "".join(kinds[:MAX_QUEUE]))


def start_with_pieces(pages: Sequence[Page], index: int = 0) -> Start:
    if not (start := start_of(pages, index)).queue:
        raise Refusal("This fumen names no pieces. Give it a quiz comment, such as #Q=[I](T)SZ.")
    return start


def _read(found: _FumenText) -> list[Page]:
    version = found.version
    if version not in codec.CELLS:
        raise Refusal("Fumen version {n} is not supported; 115 and 110 are.", n=version)
    cells = codec.CELLS[version]
    reader = codec.PageReader(found.digits, cells, found.breaks)
    pages: list[Page] = []
    while True:
        n = len(pages) + 1
        try:
            pages.append(reader.page())
        except EOFError:
            raise Refusal("This fumen is cut short at page {n}. Copy all of it.", n=n) from None
        except ValueError:
            raise Refusal("This fumen is damaged at page {n}. Copy it again.", n=n) from None
        check_length(n)
        if reader.resting_at and _ends_at(found, reader.resting_at, cells):
            return pages


def _fitting(pages: Iterable[Page]) -> Iterator[Page]:
    last_comment = ""
    for count, page in enumerate(pages, 1):
        check_length(count)
        board, piece, _, comment = page
        cells = piece.cells if piece else ()
        sticks_out = any(x >= WIDTH for x, _y in cells)
        if sticks_out or any(len(row) != WIDTH for row in board):
            raise Refusal("A fumen holds only a field that is 10 columns wide.")
        if any(y >= codec.HEIGHT for _x, y in cells) or len(board) > codec.HEIGHT:
            raise Refusal("A fumen holds only 23 rows, and this stack is higher.")
        if comment != last_comment and len(codec.escaped(comment)) > codec.MAX_COMMENT:
            raise Refusal("This comment is too long for a fumen.")
        last_comment = comment
        yield page


def _modern(piece: Piece) -> Piece:
    """The same cells as a piece of MODERN, whatever rule set it is from."""
    shapes = MODERN.geometry.shapes[piece.kind]
    turns = [turn for turn, shape in enumerate(shapes) if shape.cells == piece.shape.cells]
    turn = piece.turn if piece.turn in turns else turns[0]
    return codec.piece_at(piece.kind, turn, piece.x, piece.y)


def _check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Refusal("This fumen is over the limit of {n:,} characters.", n=MAX_CHARACTERS)


def mentions_fumen(text: str) -> bool:
    return bool(_MARK.search(_cleaned(text[:MAX_CHARACTERS])))


def _find(text: str) -> Iterator[_FumenText]:
    """Each fumen in order, except a link's label that shortens the fumen in the link."""
    _, *parts = _MARK.split(_cleaned(text))
    fumens = map(_found, parts[::2], parts[1::2])
    if not (fumen := next(fumens, None)):
        return
    for following in fumens:
        shortened = fumen.stray.startswith(("…", "..."))
        if not (shortened and following.digits.startswith(fumen.digits)):
            yield fumen
        fumen = following
    yield fumen


def _ends_at(fumen: _FumenText, offset: int, cells: int) -> bool:
    """Whether the fumen is over, given that a page ends at `offset`."""
    if offset == len(fumen.digits):
        return not _goes_on(fumen.beyond, fumen.beyond, cells)
    word = fumen.breaks.get(offset)
    return word is not None and not _goes_on(word, fumen.digits[offset : offset + 2 * cells], cells)


def _cleaned(text: str) -> str:
    text = unquote(unquote(text))  # twice, for a link that was wrapped in another
    return _NOISE.sub("", text.translate(_NARROW))


def _found(version: str, text: str) -> _FumenText:
    body, stray, beyond = next(_BODY.finditer(text)).groups()
    words: list[list[str]] = []
    length = len("v115@")
    for gap, digits in re.findall(r"([?\s]*+)([^?\s]*+)", body):
        if not words or gap != "?" or length % _LINE:
            words.append([])
        words[-1].append(digits)
        length += len(digits)
    joined = ["".join(word) for word in words]
    breaks = dict(zip(accumulate(map(len, joined), initial=0), joined, strict=False))
    return _FumenText("".join(version.split()), "".join(joined), breaks, stray, beyond)


def _goes_on(word: str, digits: str, cells: int) -> bool:
    """Whether `digits`, which start with `word`, are more pages, be they whole, cut or damaged."""
    field = _field_runs(digits, cells)
    if field == [(0, cells)]:  # An unchanged field is spelled "vh", but so is the start of "vhs".
        return not re.fullmatch(r"..[a-z]{1,4}", word)
    likely = _count_likely(field)
    if likely >= _ENOUGH_RUNS or _is_scrambled(word):
        return True
    if not likely or digits[: 2 * len(field) + _MOVE_DIGITS].islower():
        return False
    # Fewer runs count only if they start or end as most fields do.
    (top, _), (bottom, last_length) = field[0], field[-1]
    if sum(length for _, length in field) == cells:
        rests_on_floor = bottom == 0 and WIDTH <= last_length < 2 * WIDTH
        return rests_on_floor or (top == 0 and likely == len(field))
    cut_short = top == 0 and likely >= max(2, len(word) // 2)
    return cut_short and bool(re.search(r"[a-z][A-Z0-9]", word))


def _field_runs(digits: str, cells: int) -> list[tuple[int, int]]:
    field, total = [], 0
    for change, length in codec.runs(digits, cells):
        field.append((change, length))
        total += length
        if total >= cells:
            break
    return field


def _count_likely(field: list[tuple[int, int]]) -> int:
    """How many of the first runs are as players draw them. Words paint far larger patches."""
    last = None
    for count, (change, length) in enumerate(field):
        if change == last or (change and length > _LONGEST_PATCH):
            return count
        last = change
    return len(field)


def _is_scrambled(word: str) -> bool:
    """Whether it is spelled as digits are. This tells a page that is damaged at its very start."""
    if word.islower():
        return False
    humps = len(_HUMP.findall(word))
    if len(word) >= _LONG_WORD:
        return humps * _LETTERS_PER_HUMP >= len(word)
    # A short one must end as most moves do. A "v" or "h" may be what is left of "vh".
    return len(word) > 4 and word[-1] in "ABHIJ" and humps + (word[0] in "vh") >= 2
