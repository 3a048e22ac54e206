"""The places that a screen can go to. It names them here, and knows no other screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from blocks_tk.controller.input.keymap import Grace
from blocks_tk.controller.screen import Screen
from blocks_tk.model.modes import Mode, Setup
from blocks_tk.model.position import Position
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import Entry
from blocks_tk.view.toolkit.widgets import Button

if TYPE_CHECKING:
    from blocks_tk.coach.review.grading import Verdict
    from blocks_tk.controller.play.subject import Subject


class Ending(NamedTuple):
    """A game that has just ended."""

    entry: Entry
    recording: Recording
    old_best: Result | None = None
    new_best: bool = False
    watched: bool = False
    game_screen: Screen | None = None  # to go back to; the game is then not yet a record


class Pausable(Protocol):
    """What the pause shows of the game beneath it."""

    def pause_choices(self) -> Sequence[Button]: ...
    def legends(self) -> Mapping[str, Sequence[Button]]: ...


class Navigator(Protocol):
    """`navigation.py` implements it."""

    def home(self) -> None: ...
    def start(
        self, setup: Setup, watched: bool = False, replacing: Screen | None = None
    ) -> None: ...
    def resume(self, entry: Entry) -> None: ...
    def pause(self, game: Pausable, any_key: bool, grace: Grace | None) -> None: ...
    def results(self, ending: Ending, replacing: Screen) -> None: ...
    def watch(self, entry: Entry) -> None: ...
    def review(self, game: "Entry | Subject") -> None: ...
    def retry(
        self,
        mode: Mode,
        game: GameRecord,
        verdicts: "Sequence[Verdict]",
        solved: Callable[[int], object],
    ) -> None: ...
    def play_from(self, mode: Mode, rules: Rules, position: Position) -> None: ...
    def edit_pieces(self, hold: str, apply: Callable[[str, str], None]) -> None: ...
    def rules(self, mode: str, play: Callable[[], object]) -> None: ...
    def records(self, medals: bool = False) -> None: ...
    def guide(self) -> None: ...
    def settings(self) -> None: ...
    def keys(self) -> None: ...
    def handling(self) -> None: ...
    def ask(
        self, title: str, text: str, choices: Sequence[Button] = (), aside: bool = False
    ) -> None: ...
    def prompt(self, title: str, hint: str, text: str, accept: Callable[[str], object]) -> None: ...
    def close(self) -> None: ...
