"""The thread that waits for the disk, so that the window never does."""

from collections.abc import Callable
from queue import Queue
from threading import Thread

Job = Callable[[], object]


class Writer:
    """Runs jobs in order. One that fails is passed to `failed`, and the rest go on."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self._jobs: Queue[Job | None] = Queue()
        self._thread = Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    def run(self, job: Job) -> None:
        self._jobs.put(job)

    def flush(self) -> None:
        if self._thread.is_alive():
            self._jobs.join()

    def close(self) -> None:
        self.flush()
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception as error:
                self._failed(error)
            finally:
                self._jobs.task_done()
