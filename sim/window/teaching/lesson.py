"""A lesson in the window: the game screen, with a coach."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.engine.history import Entry
from sim.files.save import Save
from sim.lessons.course import Course
from sim.lessons.lesson import Lesson, Step
from sim.lessons.progress import note_finished
from sim.window.column import Column
from sim.window.play.screen import GameScreen
from sim.window.play.tool import Aftermath, Tool
from sim.window.shell import Shell
from sim.window.teaching.bubble import GREEN, RED, Speech, draw_bubble
from sim.window.teaching.contents import Contents
from sim.window.ui import Ui
from sim.window.widgets import Button
from sim.words import find

STUCK = 15  # seconds on one task before its hint is shown
BANNER = 120  # the room that the winner's name takes at the top of the table


class Waiting(Tool[Any]):
    hint = "The game waits while you read."

    def panel(self, column: Column) -> None:
        column.title("Paused")
        column.byline(self.hint)


class LessonScreen(GameScreen):
    names_rules = False  # a lesson tells of its own

    def __init__(self, shell: Shell, lesson: Lesson, contents: Callable[[], Contents]) -> None:
        self.course, self.contents = Course(lesson), contents
        super().__init__(shell, Save(self.course.history))
        self.match.players[1] = "coach"
        self.match.bots["coach"], self.match.loaded_dice = self.course.opponent, self.course.dice
        self._on: tuple[int, bool] | None = None
        self._new_task, self._waiting = False, Waiting(self.desk)
        self._stuck, self._tucked, self._following = 0.0, False, contents().after(lesson.id)
        self._follow()

    def _changed(self, entry: Entry[Any] | None) -> None:
        super()._changed(entry)
        self.course.follow()
        step = self.course.step
        self._tucked |= bool(entry and step and step.until and not step.example)  # free play has begun
        self._follow()

    @property
    def tool(self) -> Tool[Any]:
        tool, playback = super().tool, self.match.playback
        if playback.queue and not playback.held:
            return self._watching  # a key meant for the coach's next words must not reach the game
        step = self.course.step
        if step and step.choices and self.course.answered is None and tool is not self.desk.opened:
            return self._waiting  # the usual panel could give the answer away
        paused = playback.held or (self.bots_wait and not playback.queue)
        return self._waiting if paused and tool is self._watching else tool

    def _follow(self) -> None:
        """Bring the screen into line with the step."""
        course, step = self.course, self.course.step
        self.bots_wait = step is None or not step.until or course.astray
        self.match.playback.hold = course.pause
        if self._on != (course.index, course.astray):
            self._on, self._stuck, self._tucked = (course.index, course.astray), 0, False
            self._new_task = bool(step and step.until and not course.astray)
            if step is None:
                self.shell.later(partial(note_finished, course.lesson.id), lambda _: None)

    def _move(self, move: Callable[[], None]) -> None:
        """Back, on or again. If that changes the game, or goes back to a pause in it, play that part anew."""
        course, match, entries = self.course, self.match, self.match.history.entries
        match.playback.hold = None
        move()
        changed = match.history.entries[-1] is not entries[-1]
        onward = changed and bool(course.finished) and len(match.history.entries) > len(entries)
        if changed:
            match.jump(lambda: None)
        pause = course.pause
        queued = any(beat.event is pause for beat in match.playback.queue)
        if onward or (pause and not queued and course.answered is None):
            super()._changed(match.entries[-1])
            match.replay_last()
        self._follow()

    def _answer(self, choice: str) -> None:
        self.course.answered = choice
        self._follow()

    def _next(self) -> None:
        self._move(self.course.next)

    def tick(self, seconds: float) -> bool:
        if self._new_task and not self.match.playback.queue:
            self._new_task, self.shell.stale = False, True
            if isinstance(self.desk.opened, Aftermath):  # it hides the controls that the task needs
                self.desk.open(None)
        hinted = self._stuck >= STUCK
        self._stuck += (
            STUCK if self.shell.notice and self.shell.notice[2] == theme.HIT else self.shell.elapsed
        )
        return super().tick(seconds) or hinted != (self._stuck >= STUCK)

    def speech(self) -> Speech | None:
        """Nothing while the dice are falling."""
        course, step, playback = self.course, self.course.step, self.match.playback
        if playback.queue and not playback.held:
            return None
        if step is None:
            lessons = Button("All lessons", lambda: self.shell.ask(self.contents()))
            onward = Button("Main menu", self.shell.go_home, "Enter")
            if self._following:
                onward = Button("Next lesson", partial(self._begin, self._following), "Enter")
            return Speech(
                "Lesson finished",
                course.text(course.lesson.recap) or course.lesson.title,
                "",
                [[lessons, onward]],
                GREEN,
            )
        say, onward = course.text(step.say), Button("Next", self._next, "Enter")
        if course.astray:
            again = [
                Button("Show me", self._next),
                Button("Try again", partial(self._move, course.try_again), "Enter"),
            ]
            return Speech(
                "Not this time",
                "That is allowed, but this lesson needs something else.",
                course.text(step.hint) or say,
                [again],
            )
        if step.until:
            if self._stuck >= STUCK and step.example:
                return Speech("Your move", say, course.text(step.hint), [[Button("Show me", self._next)]])
            return Speech("Your move", say)
        if not step.choices:
            return Speech("Lesson", say, "", [[onward]])
        return self._question(step, onward)

    def _question(self, step: Step, onward: Button) -> Speech:
        course = self.course
        say, answer = course.text(step.say), course.text(step.answer)
        if course.answered is None:
            labels = list(dict.fromkeys((*step.choices, answer)))
            digits = all(each in set("0123456789") for each in labels)
            choices = [
                Button(each, partial(self._answer, each), each if digits else str(number))
                for number, each in enumerate(labels, 1)
            ]
            numbers = all(each[-1].isdigit() and len(each) < 7 for each in labels)
            if numbers and not digits:  # a key's number beside another number would only confuse
                choices = [each._replace(key="") for each in choices]
            # The dice are shown if the question speaks of them.
            held = course.pause if step.before and f"{{{step.before.text}." in step.say else None
            rows = [choices] if numbers else [[each] for each in choices]
            return Speech("Predict", say, "", rows, faces=held.roll.faces if held and held.roll else ())
        label, colour = ("Right", GREEN) if course.answered == answer else ("Not quite", RED)
        return Speech(label, f"Answer: {answer}", course.text(step.because), [[onward]], colour)

    def _begin(self, lesson: str) -> None:
        self.contents().begin(lesson)

    def draw(self, ui: Ui) -> None:
        speech, step = self.speech(), self.course.step
        # The coach has the first claim on keys, though it is drawn last.
        for each in (each for row in (speech.buttons if speech else ()) for each in row if each.key):
            ui.key(each.key, each.action)
        ui.lent = set(ui.keys)
        super().draw(ui)
        ui.lent, covered = set(), []
        if speech and not self._tucked:
            target = self.target(ui, step) if step and not self.course.astray else None
            close = (
                partial(setattr, self, "_tucked", True)
                if step and step.until and not self.course.astray
                else None
            )
            banner = BANNER * bool(self.match.shown.result)
            below = FRect(self.area.left, self.area.top + banner, self.area.width, self.area.height - banner)
            covered = draw_bubble(ui, below, speech, target, self.view.crowd(), close)
        self.shell.stale |= covered != self.desk.covered  # the table's labels make way in the next frame
        self.desk.covered = covered

    def target(self, ui: Ui, step: Step) -> FRect | None:
        controls = {each.name.removeprefix("Roster: "): each.rect for each in ui.spots if each.rect}
        for given in step.points:
            point = self.course.text(given) if isinstance(given, str) else given
            if on_table := self.view.locate(point, self.course.events):
                return on_table
            if isinstance(point, str) and (control := find(point, controls)):
                return controls[control].inflate(6, 6)
        return None

    def draw_left(self, ui: Ui, rect: FRect, tool: Tool[Any], looks: object) -> None:
        course, pen = self.course, ui.pen
        if self.folded["left"]:
            super().draw_left(ui, rect, tool, looks)
            return
        pen.box(rect, theme.PANEL)
        column, steps = Column(ui, rect.inflate(-32, -12)), len(course.lesson.steps)
        column.heading("Lesson", f"step {course.index + 1} of {steps}" if course.step else "finished")
        draw_meter(pen, column.take(6, 10), course.index / steps, theme.CREAM)
        over = None if course.step else "The lesson is finished."
        column.buttons(
            Button("Back", partial(self._move, course.back), "Backspace"),
            Button("Skip this step", self._next, why_not=over),
        )
        restart = Button("Restart", partial(self._begin, course.lesson.id))
        column.buttons(restart, Button("All lessons", lambda: self.shell.ask(self.contents())))
        if self._tucked and (speech := self.speech()):
            column.text(speech.text, theme.CREAM)
        super().draw_left(ui, FRect(rect.left, column.y, rect.width, rect.bottom - column.y), tool, looks)
