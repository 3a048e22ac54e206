"""The Journey's map. Every stage is open, and the next one is marked."""

from blocks_tk.controller.app import App
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import _
from blocks_tk.model.stage import JourneyStage
from blocks_tk.training import journey, lessons, puzzles
from blocks_tk.view.screens import journey as view
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow, heading


def start_stage(app: App, id: str) -> None:
    stage, log = journey.stages()[id], app.library.training
    if stage.kind == "lesson":
        app.open("exercise", lessons.course(log, id))
    elif stage.kind == "puzzle":
        app.open("exercise", puzzles.stage_course(log, stage))
    else:
        app.open("start", app.prefs.new_setup(stage.mode, stage.options), Lineup(stage=stage))


class JourneyMap(Menu):
    _next: JourneyStage | None = None

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._stars: journey.Stars = {}
        self._stages, self._worlds = [*journey.stages().values()], dict[str, list[JourneyStage]]()
        for stage in self._stages:
            self._worlds.setdefault(_(journey.world_name(stage.world)), []).append(stage)

    def reload(self) -> None:
        """Step on from a stage that has just earned its first star."""
        status, before = self.app.library.training_status(), self._stars
        self._stars = status.stars
        ahead, id = journey.stages()[status.next_stage], self._stages[self.selected].id
        if ahead is not self._next:
            self._next, self.selected = ahead, self._stages.index(ahead)
        elif self._stars[id] and not before[id]:
            self.sideways(1)

    def rows(self) -> list[MenuRow]:
        return [MenuRow(each.title, self.app.link("stage", each.id)) for each in self._stages]

    def scroll(self, direction: int) -> None:
        self.sideways(direction * len(self._stages) // len(self._worlds))

    def sideways(self, direction: int) -> None:
        self.select((self.selected + direction) % len(self._stages))

    def buttons(self) -> Buttons:
        return self.back_button(), Button(_("Choose"), ["left", "right"])

    def paint(self) -> None:
        layer, stage, stars = self.layer, self._stages[self.selected], self._stars
        total = _("Stars: {count} of {total}", count=sum(stars.values()), total=3 * len(stars))
        skip = _("Beat a world's last rival to skip that world.")
        self.app.backdrop.show(stage.hue)
        heading(layer, _("Journey"), f"{total} · {skip}")
        view.draw_map(layer, self._worlds, stars, (self._next or stage).id, self)
        view.draw_goal(layer, stage, stars[stage.id], Button(_("Play"), ["enter"], self.activate))
