"""Work in other processes, as the window runs it: urgent jobs, and the library's queue."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from blocks_tk.coach.bot.levels import pilot_for
from blocks_tk.coach.bot.outside import Opponent, OutsidePilot
from blocks_tk.coach.worker import Job, Worker
from blocks_tk.controller.app import App
from blocks_tk.controller.platform.timing import Alarm, now_ms
from blocks_tk.controller.play.session import Seat
from blocks_tk.i18n import Message, Refusal
from blocks_tk.library.background import Background, Batch, WatchedFolder
from blocks_tk.model.modes import BOT, Setup
from blocks_tk.training.rivals.pilot import opponent_in

_T = TypeVar("_T")
_POLL_MS, _WATCH_MS = 50, 3000


class Jobs:
    """Runs the jobs that the player waits for, one at a time: a new one cancels the last."""

    def __init__(self, app: App) -> None:
        self.worker, self.opponent = Worker(), Opponent(app.against or "")
        self._deliver: Callable[[], None] = lambda: None
        self._alarm = Alarm(app.root, lambda: app.act(self._deliver))

    def run(
        self,
        function: Callable[..., Iterator[_T]],
        *args: object,
        then: Callable[[list[_T]], None],
        failed: Callable[[], None] = lambda: None,
        every_ms: int = 10,
    ) -> Job[_T]:
        """`then` gets what `function(*args)` yields, in batches. A failure is also shown."""
        job = self.worker.submit(function, *args)

        def deliver() -> None:
            try:
                results = job.poll()
            except Refusal:
                failed()
                raise
            if not job.done:
                self._alarm.set(every_ms)
            if results:
                then(results)

        self._deliver = deliver
        self._alarm.set(every_ms)
        return job

    def bot_seat(self, setup: Setup, player: int) -> Seat:
        """The opponent, or in a person's seat the coach."""
        if setup.spec.seats[player] != BOT:
            return pilot_for(setup, player, None, self.worker)
        if setup.has_external_bot:
            return OutsidePilot(setup, player, self.opponent, live=True)
        return opponent_in(setup, player, self.worker)

    def close(self) -> None:
        self._alarm.cancel()
        self.worker.close()
        self.opponent.close()


class BackgroundJobs:
    """Polls the queue and the watched folder. Reviews give way to a game and to urgent jobs."""

    def __init__(self, app: App) -> None:
        self._app, self.queue = app, Background(app.library)
        self.watched = WatchedFolder(app.library)
        self._arrivals: Batch | None = None
        self._looked_at = -_WATCH_MS
        self._alarm = Alarm(app.root, self.poll)

    def add(self, batch: Batch) -> None:
        self.queue.add(batch)
        self.poll()

    def poll(self) -> None:
        app = self._app
        if not (app.is_playing or self._arrivals) and now_ms() - self._looked_at >= _WATCH_MS:
            self._looked_at = now_ms()
            if news := self.watched.news():
                self.queue.add(arrivals := Batch(news))
                self._arrivals = arrivals
        is_awaited = "jobs" in vars(app) and app.jobs.worker.busy  # the coach, by the player
        if self.queue.poll(reviews_too=not (app.is_playing or is_awaited)):
            self._alarm.set(_POLL_MS)
        if self._arrivals and self._arrivals.is_over:
            self._report(self._arrivals)

    def close(self) -> None:
        self._alarm.cancel()
        self.queue.close()

    def _report(self, batch: Batch) -> None:
        self._arrivals, toasts = None, self._app.toasts
        self.watched.save()
        if batch.added:
            toasts.add(Message("New games from your folder: {count}", count=batch.added))
        for path, cause in batch.refused[:3]:
            toasts.add(Message("{path} is not listed. {reason}", path=path.name, reason=cause))
