"""What the app asks of a screen."""

from blocks_tk.controller.input.keyboard import Key
from blocks_tk.view.toolkit.layer import Layer


class Screen:
    """One of the app's stack. Only the top one gets events, and it is refreshed after each."""

    layer: Layer  # the topmost one, which takes the mouse
    repeats = True  # whether held arrows repeat, as in a menu
    is_game = False  # whether a game is played on it, so that background work must wait
    overlay = False  # whether the screen beneath stays in view, dimmed

    @property
    def click_context(self) -> object:
        """A value that changes whenever the buttons do, which cuts a double click short."""
        return self

    def build(self) -> None:
        """Create the screen's layers on an empty Canvas."""

    def draw(self) -> None:
        """Bring the items up to date."""

    def refresh(self) -> None:
        """Redraw after an event. A screen that moves by itself also sets the app's alarm here."""
        self.draw()

    def press(self, key: Key) -> bool:
        """Handle a key. Returns whether it meant something here."""
        return False

    def shortcut(self, name: str) -> bool:
        """Undo, redo, copy or paste by its usual keys. Returns whether it meant something here."""
        return False

    def release(self, key: Key) -> None:
        """A key went up."""

    def scroll(self, direction: int) -> None:
        """↑ or ↓ was pressed, or the mouse wheel turned."""

    def drag(self, x: float, y: float, first: bool) -> None:
        """The mouse button is down outside every hotspot."""

    def tick(self) -> None:
        """The app's alarm rang."""

    def interrupt(self) -> None:
        """The window lost the focus, or a gamepad was unplugged."""

    def reload(self) -> None:
        """Read what the screen shows again, since the library has changed."""

    def relabel(self) -> None:
        """The player changed between keyboard and gamepad."""

    def enter(self) -> None:
        """The screen is now on top."""

    def leave(self) -> None:
        """The screen is no longer on top."""

    def close(self) -> None:
        """The screen is gone for good."""
