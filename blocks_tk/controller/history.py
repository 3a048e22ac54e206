"""Undo and redo, without limit."""

from blocks_tk.model.recording import Recording


class History:
    def __init__(self, recording: Recording) -> None:
        self._moments = [recording.snapshot()]
        self._now = 0

    def add(self, recording: Recording, amend: bool = False) -> None:
        """Forget what was undone. With `amend`, this moment takes the place of the last."""
        self._now += not amend
        self._moments[self._now :] = [recording.snapshot()]

    def undo(self) -> Recording:
        self._now = max(self._now - 1, 0)
        return self._moments[self._now]()

    def redo(self) -> Recording:
        self._now = min(self._now + 1, len(self._moments) - 1)
        return self._moments[self._now]()
