"""Fumen, the text in which players share positions and games."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from itertools import accumulate, dropwhile, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.modes import Start
from blocks_tk.model.pieces import Piece
from blocks_tk.model.position import Position
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage.header import MAX_QUEUE
from blocks_tk.storage.quiz import Quiz

MAX_CHARACTERS = 500_000
MAX_PAGES = 20_000

_HEIGHTS = {"115": 23, "110": 21}
_MARK = re.compile(r"[vmd]\s*(\d\s*\d\s*\d)\s*@", re.I)
_NOISE = re.compile(r"[\\\u00ad\u200b-\u200f\u2060\ufeff]|(?<=\n)>+")  # escapes, joiners, quoting
_DIGITS = re.compile(r"[A-Za-z0-9+/?\s]*")
_WORD = re.compile(r"[A-Z]?[a-z]{1,14}|[A-Z0-9]{1,5}[a-z]?")
_MOST_TRIED = 3


class Page(NamedTuple):
    board: tuple[str, ...] = ()  # top-down without empty top rows, and without the piece
    piece: Piece | None = None  # one of MODERN's
    locks: bool = True
    comment: str = ""


def decode(text: str) -> list[Page]:
    """The first fumen in `text`, which may be a link or a whole chat message."""
    if len(text) > MAX_CHARACTERS:
        raise _too_long()
    _, *parts = _MARK.split(_cleaned(text))
    if not parts:
        raise Refusal(Message("This is not a fumen. A fumen starts with v115@."))
    refusals = []
    # A link's label may show a shortened fumen before the whole one.
    for version, rest in list(zip(parts[::2], parts[1::2], strict=True))[:_MOST_TRIED]:
        try:
            return _pages("".join(version.split()), rest)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def mentions_fumen(text: str) -> bool:
    return bool(_MARK.search(_cleaned(text[:MAX_CHARACTERS])))


def encode(pages: Sequence[Page]) -> str:
    _need_library()
    from blocks_tk.storage import fumen_codec as codec

    if not pages:
        raise Refusal(Message("There is no move to copy yet."))
    if len(pages) > MAX_PAGES:
        raise _too_many_pages()
    sheets = []
    for board, piece, locks, comment in pages:
        right, top = (
            (piece.x + piece.shape.width, piece.y + piece.shape.height) if piece else (0, 0)
        )
        if right > codec.WIDTH or any(len(row) != codec.WIDTH for row in board):
            raise Refusal(Message("A fumen holds only a field that is 10 columns wide."))
        if max(top, len(board)) > codec.HEIGHT:
            raise Refusal(Message("A fumen holds only 23 rows, and this stack is higher."))
        if len(codec.escaped(comment)) > codec.MAX_COMMENT:
            raise Refusal(Message("This comment is too long for a fumen."))
        field = "".join(board).rjust(codec.WIDTH * codec.HEIGHT, EMPTY) + EMPTY * codec.WIDTH
        sheets.append(codec.Sheet(field, codec.Mino(*piece[:4]) if piece else None, locks, comment))
    text = "v115@" + codec.write(sheets)
    text = "?".join(text[first : first + 47] for first in range(0, len(text), 47))
    if len(text) > MAX_CHARACTERS:
        raise _too_long()
    return text


def pages_of(moves: Iterable[Locked]) -> list[Page]:
    """A page for each move."""
    return [Page(tuple(move.before.grid.board()), _modern(move.piece)) for move in moves]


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


def _cleaned(text: str) -> str:
    text = unquote(unquote(text))  # twice, for a link that was wrapped in another
    return _NOISE.sub("", unicodedata.normalize("NFKC", text))


def _pages(version: str, text: str) -> list[Page]:
    if version not in _HEIGHTS:
        raise Refusal(Message("Fumen version {n} is not supported; 115 and 110 are.", n=version))
    _need_library()
    from blocks_tk.storage import fumen_codec as codec

    chunks = _DIGITS.findall(text)[0].replace("?", "").split()
    # Spaces may break up a fumen, but words may also follow it.
    starts = zip(accumulate(map(len, chunks), initial=0), chunks, strict=False)
    words = {offset for offset, chunk in starts if _WORD.fullmatch(chunk)}
    reader = codec.Reader("".join(chunks), _HEIGHTS[version])
    pages: list[Page] = []
    before_word = None
    try:
        for field, mino, locks, comment in reader.sheets():
            board = dropwhile(lambda row: not row.strip(EMPTY), codec.rows_of(field)[:-1])
            pages.append(Page(tuple(board), _piece(*mino) if mino else None, locks, comment))
            if len(pages) > MAX_PAGES:
                break
            if reader.resting_at in words:
                before_word = len(pages)
    except (EOFError, ValueError) as error:
        if before_word != len(pages):
            raise _broken(len(pages) + 1, cut=isinstance(error, EOFError)) from None
    if len(pages) > MAX_PAGES:
        raise _too_many_pages()
    if not pages:
        raise _broken(1, cut=True)
    return pages


def _piece(kind: str, turn: int, x: int, y: int) -> Piece:
    shapes = MODERN.geometry.shapes[kind]
    return Piece(kind, turn % len(shapes), x, y, shapes[turn % len(shapes)])


def _modern(piece: Piece) -> Piece:
    """The same cells as a piece of MODERN, whatever rule set it is from."""
    shapes = MODERN.geometry.shapes[piece.kind]
    turns = [turn for turn, shape in enumerate(shapes) if shape.cells == piece.shape.cells]
    return _piece(piece.kind, piece.turn if piece.turn in turns else turns[0], piece.x, piece.y)


def _need_library() -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # of the escapes in its source
            import py_fumen  # noqa: F401
    except ImportError:
        raise Refusal(Message("Fumens need py-fumen. Get it with: pip install py-fumen")) from None


def _broken(page: int, *, cut: bool) -> Refusal:
    if cut:
        return Refusal(Message("This fumen is cut short at page {n}. Copy all of it.", n=page))
    return Refusal(Message("This fumen is damaged at page {n}. Copy it again.", n=page))


def _too_long() -> Refusal:
    return Refusal(Message("This fumen is over the limit of {n:,} characters.", n=MAX_CHARACTERS))


def _too_many_pages() -> Refusal:
    return Refusal(Message("This fumen is over the limit of {n:,} pages.", n=MAX_PAGES))
