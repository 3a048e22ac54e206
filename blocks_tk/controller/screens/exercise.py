"""The tasks of a course, one after another: lessons, puzzles, openers or the player's mistakes."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse

from blocks_tk.coach.matches.diagnosis import SKILLS
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.play.session import Session
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import Message, Refusal, _, joined
from blocks_tk.importers import rules_of
from blocks_tk.library import matches
from blocks_tk.library.matches import MatchRound
from blocks_tk.model.events import Locked
from blocks_tk.model.finesse import Press
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import CELLS, Piece
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Events, Solo
from blocks_tk.storage.bindings import is_pad
from blocks_tk.training import drills, journey, mistakes, presses
from blocks_tk.training.attempt import COLUMNS, PLACE, Attempt
from blocks_tk.training.course import Course, Task, TaskOutcome
from blocks_tk.training.presses import Demo
from blocks_tk.view.game import outline
from blocks_tk.view.game.scene import ViewOptions
from blocks_tk.view.medals import draw_stars
from blocks_tk.view.mode_cards import ACTIVITIES
from blocks_tk.view.screens.exercise import TaskCard, draw_card, draw_pad
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, cross

_IDLE_MS = 1000


def todays_training(app: App) -> "ExerciseScreen":
    """It begins with a drill on what the diagnosis names, and has puzzles on that too."""
    log, rounds = app.library.training, matches.usual_rounds(app.library)
    if not (skill := matches.diagnosis_of(rounds).skill):
        return ExerciseScreen(app, mistakes.session(log, rules_of))
    first = [next(_drill(app, skill, rounds))]
    return ExerciseScreen(app, mistakes.session(log, rules_of, first, SKILLS[skill].theme))


def start_drill(app: App, skill: str, rounds: Sequence[MatchRound]) -> "ExerciseScreen":
    return ExerciseScreen(app, _drill(app, skill, rounds))


def _drill(app: App, skill: str, rounds: Sequence[MatchRound]) -> Course:
    stored = app.library.summaries.read(rounds[-1].game.key).rules if rounds else None
    rules = rules_of(stored).rules if stored else Setup.of("versus").rules
    gap = next((gap for gap in matches.diagnosis_of(rounds).gaps if gap.skill == skill), None)
    return drills.course(app.library.training, skill, gap, rules, app.prefs.new_setup("zen").seed)


class ExerciseScreen(GameScreen):
    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app)
        self._course = course
        self._grace: GracePeriod | None = None
        if not (task := next(course, None)):
            raise Refusal("There is nothing to train here.")
        self._begin(task)

    def _begin(self, task: Task) -> None:
        self.attempt = Attempt(self.app.jobs.run, task, self._show_ruling)
        self._demo: Demo | None = None
        self.rules, self._announced = task.exercise.rules, False
        game, card = self._new_game(self.rules), ACTIVITIES["journey"]
        if task.stage:
            card = card._replace(hue=journey.stages()[task.stage].hue)
        self.area = PlayArea(self, task.mode.alone, game, card)

    def _new_game(self, rules: Rules) -> Solo:
        handling = self.app.prefs.handlings(self.attempt.task.mode)[0]
        return presses.untimed_game(rules, self.attempt.task.exercise.position, handling)

    @property
    def _is_playing(self) -> bool:
        return not (self.attempt.ruling or self._demo)

    @property
    def _is_running(self) -> bool:
        """Whether time passes. It waits for the first move, so the player can read and think."""
        return self._is_playing and self.area.game.players[0].keys > 0

    @property
    def click_context(self) -> object:
        return self.attempt, len(self.attempt.moves), self._demo

    # Running

    def enter(self) -> None:
        self._release_keys()

    def close(self) -> None:
        self.attempt.give_up()
        self.attempt.stop()

    def restart(self) -> None:
        self.attempt.give_up()
        self.attempt.start()
        self._demo, self._announced = None, False
        self.area.replace_game(self._new_game(self.rules))
        self.relabel()

    def interrupt(self) -> None:
        """Pause, but only if the piece would fall or lock by itself."""
        if self._is_running and self.area.game.wait() is not None:
            super().interrupt()
        elif self.area.session:
            self._release_keys()

    def _release_keys(self) -> None:
        """Go on with no key down, since their releases were not heard."""
        for action in self.area.game.players[0].pressed:
            self.area.game.send(0, action, False)
        self.area.run()

    def tick(self) -> None:
        if self._is_running:
            super().tick()
        elif self._demo and self.area.session and not self._demo.wait(now_ms()):
            if key := self._demo.take(now_ms()):
                self.area.session.play(partial(presses.press, key=key))
            else:
                self.restart()

    def wait(self, session: Session) -> int:
        """How long to sleep. The game stands still after a ruling, and between a demo's keys."""
        if self._demo:
            return self._demo.wait(now_ms())
        return session.wait() if self._is_running else _IDLE_MS

    def press(self, key: Key) -> bool:
        command = self.area.keymap.meaning(key)[1]
        if self._is_playing and command and command != "restart" and key.name != "escape":
            self._start_clock()
            return super().press(key)
        if command == "pause" and key.name != "escape":
            self.area.pause()
        elif self._demo and self.area.keymap.is_move(key.name):
            self.restart()
        elif not (self._grace and self._grace.swallows(key)):
            return BaseScreen.press(self, key) or bool(command)
        return True

    def release(self, key: Key) -> None:
        if self._is_running:
            super().release(key)

    def drag(self, x: float, y: float, first: bool) -> None:
        """A click in the field brings the piece over that column, or over the outline there."""
        model, cell = self.area.game.players[0], self.area.view.panels[0].field.cell_at(x, y)
        if first and cell and (piece := model.piece) and self._is_playing:
            same = (p for p in self._outlined() if p.kind == piece.kind)
            aims = (p for p in same if 0 <= cell[0] - p.x < p.shape.width)
            steps = next((aim.x for aim in aims), cell[0] - (piece.shape.width - 1) // 2) - piece.x
            for _step in range(abs(steps)):
                self._click(Press(Action.RIGHT if steps > 0 else Action.LEFT))

    def _click(self, key: Press) -> None:
        if self._demo:
            self.restart()
        elif self._is_playing and self.area.session:
            self._start_clock()
            self.area.session.play(partial(presses.press, key=key))

    def _start_clock(self) -> None:
        if self.area.session and not self._is_running:
            self.area.session.forget_time()

    def react(self, events: Events) -> None:
        for _player, event in events:
            if isinstance(event, Locked):
                self._receive_garbage(event)
            if isinstance(event, Locked) and self._is_playing:
                self.attempt.add(event)
                self._grace = GracePeriod(self.area.keymap) if self.attempt.ruling else None
        if self.area.game.over and self._is_playing:
            self.attempt.end(self.area.game.result().won)
        if events:
            self._show_ruling()

    def _receive_garbage(self, move: Locked) -> None:
        exercise = self.attempt.task.exercise
        made = move.before.tally.pieces - exercise.position.tally.pieces
        if rows := sum(exercise.arrivals[made : made + 1]):
            self.area.game.players[0].receive(rows)

    def _show_ruling(self) -> None:
        ruling = self.attempt.ruling
        if ruling and ruling.solved is not None and not self._announced:
            self._announced = True
            self.app.sound.play("win" if ruling.solved else "fault")
            if ruling.solved:
                self.area.view.panels[0].reactions.end(str(ruling.title), won=True)
                self.app.alarm.set(1)
        if self.area.session:
            self.draw()
            self.relabel()

    # What the player can ask for

    def buttons(self) -> list[Button]:
        """The card's buttons. The first is the main one, unless the try is still going on."""
        attempt, ruling = self.attempt, self.attempt.ruling
        again = Button(_("Try again"), self.area.keymap.keys("restart"), self.restart)
        onward = Button(str(attempt.task.onward), ["n", "pad_rb"], self._next)
        has_solution = bool(attempt.task.exercise.solution)
        show = [Button(_("Show me"), ["s", "pad_y"], self._show)] * has_solution
        back, skip = self.back_button(), onward._replace(label=_("Skip"))
        if self._demo:
            return [Button(_("My go"), ["enter"], self.restart), back]
        if ruling is None:
            help = [Button(_("Hint"), ["h", "pad_x"], self._hint), *show] if show else []
            buttons = [*help * attempt.may_help, again, skip, back]
            is_move = self.area.keymap.is_move
            return [each._replace(keys=[*filterfalse(is_move, each.keys)]) for each in buttons]
        if ruling.solved is None:  # the verdict is a moment away, and must be heard first
            return [back]
        if ruling.solved:
            return [onward._replace(keys=["enter", *onward.keys]), again, back]
        go_on = [Button(_("One more piece"), ["g", "pad_x"], self._go_on)] * ruling.may_go_on
        return [again._replace(keys=["enter", *again.keys]), *show, skip, *go_on, back]

    def _hint(self) -> None:
        self.attempt.hint()
        self.relabel()

    def _show(self) -> None:
        self.attempt.note(TaskOutcome.FAILED)
        self.restart()
        self._demo = Demo(self.attempt.task.exercise, now_ms())
        self.area.replace_game(self._new_game(presses.for_demonstration(self.rules)))
        self.relabel()

    def _go_on(self) -> None:
        self.attempt.ruling, self._announced = None, False
        self.area.game.players[0].load(self.attempt.moves[-1].outcome.position)
        self._release_keys()
        self.relabel()

    def _next(self) -> None:
        self.close()
        try:
            task = next(self._course)
        except StopIteration as end:
            self.app.back()
            if end.value and not self.app.closed:
                self.app.ask(_("Well done!"), str(end.value))
            return
        self._begin(task)
        self.area.run()
        self.app.rebuild()

    # Drawing

    def view_options(self) -> ViewOptions:
        """Show the previews and the ghost whatever the settings say, as an exercise needs them."""
        rules, geometry = self.rules, self.rules.geometry
        rows = min(geometry.visible + CELLS, geometry.height) * rules.clutch  # A piece may rise.
        return self.app.prefs.view_options._replace(ghost=True, previews=rules.previews, rows=rows)

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        return str(self.attempt.task.title), str(self.attempt.task.place), ()

    def draw(self, events: Events | None = None) -> None:
        panel, model = self.area.view.panels[0], self.area.game.players[0]
        dealt = self.attempt.task.exercise.still_dealt(model.position)
        panel.shows_piece = dealt > 0 and not self.attempt.ruling
        panel.most_previews = max(dealt - 1, 0)
        super().draw(events)

    def paint(self) -> None:
        layer, sides, keymap = self.layer, self.area.view.panels[0].sides, self.area.keymap
        layer.key_label = self._key_label
        if self.area.session:
            self._paint_marks(layer)
        draw_card(layer, sides, self._card())
        if stage := self.attempt.task.stage:
            window, earned = layer.layout.window, self.app.library.training_status().stars[stage]
            draw_stars(layer, window.right - 84, window.y + 38, 20, earned)
        if not self.attempt.ruling:
            caps = {a: self._key_label(keymap.keys(a.name.lower())) for a in self.rules.actions}
            lit = self._demo.coming if self._demo else self._due_press()
            draw_pad(layer, sides, caps, lit, self._click)
            layer.hotspot(sides.hold, partial(self._click, Press(Action.HOLD)))

    def _key_label(self, keys: Sequence[str]) -> str:
        """The first key on the device in use. In play, a gamepad reaches the rest by its menu."""
        own = [key for key in keys if is_pad(key) == self.app.using_pad]
        if self.app.using_pad and not own and self._is_playing:
            own = [key for key in self.area.keymap.keys("pause") if is_pad(key)]
        return self.app.key_label((own or keys)[:1])

    def _paint_marks(self, layer: Layer) -> None:
        attempt, field = self.attempt, self.area.view.panels[0].field
        if height := attempt.task.exercise.height:
            outline.level(layer, field, height)
        for cell in field.geometry.cells(attempt.ruling.cells) if attempt.ruling else ():
            cross(layer, field.area_of(*cell))
        for piece in self._outlined():
            outline.outline(layer, field, piece, 1 if attempt.ruling else attempt.task.outline)
        if (move := attempt.hinted) and attempt.hints == COLUMNS:
            outline.columns(layer, field, move.piece)
        elif move and attempt.hints == PLACE:
            outline.outline(layer, field, move.piece)

    def _outlined(self) -> Sequence[Piece]:
        """The outlines to show. After a miss they are those that were missed, even if faded."""
        attempt, exercise = self.attempt, self.attempt.task.exercise
        if not attempt.ruling:
            shown = attempt.task.outline and not self._demo
            return exercise.goal.outline(exercise, attempt.moves) if shown else ()
        missed = not attempt.ruling.solved and attempt.moves and not attempt.moves[-1].outcome.rows
        return exercise.goal.outline(exercise, attempt.moves[:-1]) if missed else ()

    def _due_press(self) -> Press | None:
        """The button to light up: the hard drop, once the ghost lies on an outline."""
        model = self.area.game.players[0]
        ghost = model.piece and self.rules.geometry.dropped(model.position.grid.bits, model.piece)
        fits = ghost and any(ghost.cells == piece.cells for piece in self._outlined())
        return Press(Action.HARD_DROP) if fits else None

    def _card(self) -> TaskCard:
        attempt, task, ruling = self.attempt, self.attempt.task, self.attempt.ruling
        main, *others = self.buttons()
        goal, news = str(task.exercise.goal.statement()), str(attempt.news)
        if ruling:
            tone = {True: "good", False: "bad", None: "accent"}[ruling.solved]
            lit, rest = (None, [main]) if ruling.solved is None else (main, others)
            return TaskCard(str(ruling.title), tone, (str(ruling.text), goal, "", news), lit, rest)
        heading, text = str(task.heading), str(task.text)
        if self._demo:
            news = str(joined(Message("Watch the keys."), attempt.news))
            return TaskCard(heading, "accent", (text, goal, "", news), main, others)
        left = max(task.exercise.goal.pieces - len(attempt.moves), 1)
        count = _("Pieces to place: {count}", count=left) if task.exercise.goal.pieces > 1 else ""
        news = str(joined(attempt.hint_text(self.area.game.players[0].hold_used), attempt.news))
        return TaskCard(heading, "accent", (text, goal, count, news), None, [main, *others])
