"""The places that a screen can go to. It names them here, and knows no other screen."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from blocks_tk.controller.input.keymap import Grace
from blocks_tk.controller.screen import Screen
from blocks_tk.model.modes import Mode, Setup
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.view.toolkit.widgets import Button

if TYPE_CHECKING:
    from blocks_tk.coach.review.grading import Verdict


class Ending(NamedTuple):
    """A game that has just ended."""

    entry: Entry
    recording: Recording
    old_best: str = ""
    new_best: bool = False
    watched: bool = False


class Navigator(Protocol):
    """`navigation.py` implements it."""

    def home(self) -> None: ...
    def start(
        self, setup: Setup, watched: bool = False, replacing: Screen | None = None
    ) -> None: ...
    def resume(self, entry: Entry) -> None: ...
    def pause(
        self, choices: Callable[[], Sequence[Button]], any_key: bool, grace: Grace | None
    ) -> None: ...
    def results(self, ending: Ending, replacing: Screen) -> None: ...
    def watch(self, entry: Entry) -> None: ...
    def review(self, entry: Entry) -> None: ...
    def retry(
        self, mode: Mode, game: GameRecord, verdict: "Verdict", improved: Callable[[], None]
    ) -> None: ...
    def edit_pieces(self, hold: str, apply: Callable[[str, str], None]) -> None: ...
    def records(self) -> None: ...
    def guide(self) -> None: ...
    def settings(self) -> None: ...
    def keys(self) -> None: ...
    def handling(self) -> None: ...
    def ask(
        self, title: str, text: str, choices: Sequence[Button] = (), aside: bool = False
    ) -> None: ...
    def close(self) -> None: ...
