"""The best game so far, as something to beat."""

from contextlib import suppress
from functools import cached_property

from blocks_tk.i18n import _
from blocks_tk.model.clock import NEVER
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Rank, Setup
from blocks_tk.model.recording import moves_of
from blocks_tk.model.solo import Result
from blocks_tk.storage.records import Record
from blocks_tk.storage.replays import read_replay
from blocks_tk.storage.store import Store
from blocks_tk.view import words
from blocks_tk.view.game.hud import Figure


class PersonalBest:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._setup, self._rank = setup, setup.rank
        self.record = next(iter(store.records.best(setup.mode, setup.variant)), None)
        self._racing = self._rank is Rank.TIME and setup.rules.goal.lines < NEVER
        self._behind_ms: int | None = None

    @property
    def text(self) -> str:
        return words.merit(self._setup, self.record.score, self.record.ms) if self.record else ""

    def is_beaten_by(self, game: Record) -> bool:
        best = self.record.merit if self.record else None
        return bool(game.merit) and (best is None or (game.merit or 0) > best)

    def note(self, move: Locked) -> None:
        if self._racing and self._splits and move.outcome.rows:
            lines = min(move.outcome.position.tally.lines, len(self._splits))
            self._behind_ms = move.ms - self._splits[lines - 1]

    def figures(self, result: Result, with_score: bool) -> list[Figure]:
        """The pace in a race, else the best score if the panel has room for it."""
        if self._racing and self._splits:
            gap = self._behind_ms
            if gap is None:
                return [Figure(_("Against your best"), "–")]
            text = f"{gap / 1000:+.2f}".replace("-", "−")
            return [Figure(_("Against your best"), text, "bad" if gap > 0 else "good")]
        if self._rank is Rank.SCORE and with_score:
            best = self.record.score if self.record else 0
            tone = "warn" if result.score > best else "text"
            return [Figure(_("Best score"), f"{max(best, result.score):,}", tone)]
        return []

    @cached_property
    def _splits(self) -> list[int]:
        """When the best game cleared each of its lines."""
        if self.record:
            with suppress(ValueError):  # without its replay there is only no pace to show
                moves = moves_of(read_replay(self.record.replay).replay)
                return [move.ms for move in moves for _row in move.outcome.rows]
        return []
