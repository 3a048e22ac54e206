"""`verify` and `fumen`."""

from argparse import Namespace

from blocks_tk.cli.printing import print_json, report
from blocks_tk.cli.progress import progress
from blocks_tk.cli.sources import read_source
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage.fumen import Page
from blocks_tk.storage.replays import read_replay, verified
from blocks_tk.terminal import harmless


def verify(args: Namespace) -> int:
    try:
        entry = read_replay(args.file)
        with progress(_("Verifying")) as tell:
            result = verified(entry, tell).game.result()
    except Refusal as refusal:
        if args.json:
            unknown = dict.fromkeys(("mode", "score", "lines", "pieces", "ms"))
            print_json({"ok": False, **unknown, "error": str(refusal)})
        raise
    figures = {name: getattr(result, name) for name in ("score", "lines", "pieces", "ms")}
    report({"ok": True, "mode": entry.mode, **figures}, args.json)
    return 0


def fumen(args: Namespace) -> int:
    text = " ".join(args.text)  # an unquoted fumen that a chat broke up
    pages = read_source(text)
    if not isinstance(pages, list):
        raise Refusal(
            Message(
                "This is not a fumen. A fumen is a text code for sharing "
                "positions, and starts with v115@."
            )
        )
    if args.json:
        print_json({"pages": [{"field": page.board} for page in pages]})
        return 0
    for number, page in enumerate(pages, 1):
        title = _("Page {number} of {total}", number=number, total=len(pages))
        print(f"{title}  {harmless(page.comment)}".rstrip(), *_picture(page), "", sep="\n")
    return 0


def _picture(page: Page) -> list[str]:
    """The field, with the page's own piece in small letters."""
    cells = page.piece.cells if page.piece else frozenset()
    height = max(1, len(page.board), *(y + 1 for _x, y in cells))
    blank = [EMPTY * MODERN.geometry.width] * (height - len(page.board))
    rows = [list(row) for row in (*blank, *page.board)]
    for x, y in cells:
        rows[-1 - y][x] = page.piece.kind.lower() if page.piece else EMPTY
    return ["".join(row) for row in rows]
