"""A lesson in the window: the game screen, with a coach."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, NoReturn

from pygame import FRect

from sim.dice.sources import Dice
from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.engine.history import Entry
from sim.errors import Refused
from sim.files.save import Save
from sim.lessons.course import Course
from sim.lessons.lesson import WHOLE_TABLE, Lesson, Step
from sim.lessons.progress import note_finished
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.play.refereeing import Referee
from sim.window.play.screen import GameScreen
from sim.window.play.tool import Aftermath, Tool
from sim.window.shell import Shell
from sim.window.teaching.bubble import (
    GREEN,
    Speech,
    Surroundings,
    draw_bubble,
    draw_card,
    draw_mark,
    height_of,
)
from sim.window.teaching.coach import asking, judging, names_in, scatter_paths, subjects
from sim.window.teaching.contents import Contents
from sim.window.ui import Ui
from sim.window.widgets import Button
from sim.words import find

STUCK = 15  # seconds on one task before its hint is shown
BANNER = 120  # the room that the winner's name takes at the top of the table
ALWAYS_ON_TOP = ("Undo", "Redo", "Help", "Menu")  # the top bar's buttons that are not among its tools
FOR_LOOKING = ("Tab", "Wheel", "?")  # the keys that are listed while the game waits


class Practice(NamedTuple):
    """One try."""

    seed: int
    own_dice: bool = False
    marks: tuple[bool, ...] = ()  # of the tries before it


class _NotYet(Refused):
    """The game may not run ahead of the card."""


class Waiting(Tool[Any]):
    hint = "The game waits while you read."

    def panel(self, column: Column) -> None:
        column.title("Paused")
        column.byline(self.hint)


class LessonScreen(GameScreen):
    names_rules = False  # a lesson tells of its own

    def __init__(
        self, shell: Shell, lesson: Lesson, contents: Callable[[], Contents], practice: Practice | None = None
    ) -> None:
        self.lesson = lesson
        self.contents = contents
        self.practice = practice
        self.course = Course(lesson).practice(practice.seed) if practice else Course(lesson)
        super().__init__(shell, Save(self.course.history))
        self.match.players[1] = "coach"
        self.match.bots["coach"] = self.course.opponent
        self.match.loaded_dice = self._dice
        self.match.real_dice = bool(practice and practice.own_dice)
        self.match.on_progress = self._catch_up
        self._task_done = False
        self._dock = 0.0  # the height of the card, when it was last in the left panel
        self._on: tuple[int, bool] | None = None
        self._new_task, self._waiting = False, Waiting(self.desk)
        self._stuck, self._tucked, self._following = 0.0, False, contents().after(lesson.id)
        self._follow()

    def _changed(self, entry: Entry[Any] | None) -> None:
        super()._changed(entry)
        self._catch_up()
        step = self.course.step
        self._tucked |= bool(entry and step and step.until and not step.example)  # free play has begun

    def _catch_up(self) -> None:
        pending = self.match.pending
        step = self.course.step
        self.course.follow(pending.entry if pending else None)
        if step and step.until and self.course.step is not step:
            self._task_done = True
            self.shell.ask(None)  # it may have been done in a dialog, which would hide the card
        self._follow()

    @property
    def _reading(self) -> bool:
        """Whether the card has something to say before the game may go on."""
        step = self.course.step
        return bool(step and not step.until and not self.course.awaits_dice)

    @property
    def _locked(self) -> bool:
        """A lesson that holds no panel back may invite play on any step."""
        return self._reading and (self.lesson.paced or bool(self.practice))

    def _not_yet(self) -> NoReturn:
        over = self.course.step and self.course.step.verdict
        raise _NotYet(
            "This try is over: press Again for another." if over else "Not yet: read the card first."
        )

    def _dice(self) -> Dice:
        """Every command asks for these first, so none can run ahead of the card."""
        if self._locked and not self.match.pending:
            self._not_yet()
        return self.course.dice()

    @property
    def tool(self) -> Tool[Any]:
        tool, playback = super().tool, self.match.playback
        if playback.queue and not playback.held:
            return self._watching  # a key meant for the coach's next words must not reach the game
        step = self.course.step
        asks = step and step.choices and not self.course.answered and tool is not self.desk.opened
        if self._reading and (asks or self.match.pending):
            return self._waiting  # the usual panel could give the answer away
        paused = playback.held or (self.bots_wait and not playback.queue)
        return self._waiting if paused and tool is self._watching else tool

    def _follow(self) -> None:
        """Bring the screen into line with the step."""
        course, step = self.course, self.course.step
        self.bots_wait = step is None or not step.until or course.astray
        self.match.playback.hold = course.pause
        self.desk.untaught = course.untaught
        self.desk.quizzing = any(each.choices for each in course.lesson.steps[course.index :])
        if self._on != (course.index, course.astray):
            self._on, self._stuck, self._tucked = (course.index, course.astray), 0, False
            self._new_task = bool(step and step.until and not course.astray)
            if step is None and not self.practice:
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
        if onward or (pause and not queued and not course.answered):
            super()._changed(match.entries[-1])
            match.replay_last()
        self._follow()

    def _answer(self, choice: str) -> None:
        self.course.answer(choice)
        self._follow()

    def _next(self) -> None:
        if not self.course.awaits_dice:
            self._move(self.course.next)
            return
        while self.course.awaits_dice:
            self.match.answer(None)

    def tick(self, seconds: float) -> bool:
        if self._new_task and not self.match.playback.queue:
            self._new_task, self.shell.stale = False, True
            if isinstance(self.desk.opened, Aftermath):  # it hides the controls that the task needs
                self.desk.open(None)
        if self._task_done:
            self._task_done = False
            if isinstance(self.desk.opened, Referee):
                self.desk.open(None)
        hinted = self._stuck >= STUCK
        self._stuck += (
            STUCK if self.shell.notice and self.shell.notice[2] == theme.HIT else self.shell.elapsed
        )
        try:
            busy = super().tick(seconds)
        except _NotYet:  # a phase that was left to the bot waits for the card too
            busy = False
        return busy or hinted != (self._stuck >= STUCK)

    def speech(self) -> Speech | None:
        """Nothing while the dice are falling."""
        course = self.course
        step = course.step
        playback = self.match.playback
        if playback.queue and not playback.held:
            return None
        if course.awaits_dice:
            return Speech("Your dice", "Roll what the right panel asks for, and enter it there.")
        if self.practice and (step is None or step.verdict):
            return judging(course, self.practice.marks, self._ways_on())
        if step is None:
            recap = course.text(course.lesson.recap) or course.lesson.title
            invitation = "Now try it yourself, on fresh dice." if course.lesson.practice else ""
            return Speech("Lesson finished", recap, invitation, self._ways_on(), GREEN)
        say = course.text(step.say)
        onward = Button("Next", self._next, "Enter")
        show_me = Button("Show me", self._next)
        if course.astray and self.practice:
            words = "The game has gone another way, so this try is over."
            return Speech("Not this time", words, course.text(step.hint), self._ways_on())
        if course.astray:
            again = Button("Try again", partial(self._move, course.try_again), "Enter")
            words = "That is allowed, but this lesson needs something else."
            return Speech("Not this time", words, course.text(step.hint) or say, [[show_me, again]])
        if step.until:
            if self._stuck >= STUCK and step.example:
                return Speech("Your move", say, course.text(step.hint), [[show_me]])
            return Speech("Your move", say)
        if step.choices:
            return asking(course, step, self._answer, onward)
        return Speech("Practice" if self.practice else "Lesson", say, "", [[onward]])

    def _ways_on(self) -> list[list[Button]]:
        """Enter leads to the practice, and then repeats it with the same kind of dice."""
        practises = bool(self.course.lesson.practice)
        key = "N" if practises else "Enter"
        onward = Button("Main menu", self.shell.go_home, key)
        if self._following:
            onward = Button("Next lesson", partial(self._begin, self._following), key)
        leaving = [Button("All lessons", lambda: self.shell.ask(self.contents())), onward]
        if not practises:
            return [leaving]
        own = self.match.real_dice
        again = Button("Again" if self.practice else "Practise", partial(self._practise, own), "Enter")
        other = Button(
            "With the computer's dice" if own else "With my own dice", partial(self._practise, not own)
        )
        return [[again, other._replace(share=1.4)], leaving]

    def _practise(self, own_dice: bool) -> None:
        marks = (*self.practice.marks, *self.course.marks.values()) if self.practice else ()
        practice = Practice(secrets.randbits(32), own_dice, marks)
        self.shell.show(LessonScreen(self.shell, self.lesson, self.contents, practice))

    def _begin(self, lesson: str) -> None:
        self.contents().begin(lesson)

    def _top_buttons(self) -> list[Button]:
        buttons = super()._top_buttons()
        return [each for each in buttons if self.desk.shows("tools") or each.label in ALWAYS_ON_TOP]

    def draw(self, ui: Ui) -> None:
        speech = self.speech()
        # The coach has the first claim on keys, though it is drawn last.
        for each in (each for row in (speech.buttons if speech else ()) for each in row if each.key):
            ui.key(each.key, each.press)
        ui.lent = set(ui.keys)
        super().draw(ui)
        ui.lent = set()
        if self._locked:  # a click would pin a point, and ask for the next
            table = self.area.scale_by(0.5)
            ui.spots = [
                each._replace(click=self._not_yet) if each.rect.contains(table) else each for each in ui.spots
            ]
        covered = self._draw_card(ui, speech) if speech else []
        self.shell.stale |= covered != self.desk.covered  # the table's labels make way in the next frame
        self.desk.covered = covered

    def draw_foot(self, ui: Ui, hint: str) -> None:
        """It does not ask for a click that would be refused."""
        if self._locked and self.speech():
            hint = Waiting.hint
            ui.hints = {key: does for key, does in ui.hints.items() if key in FOR_LOOKING}
        super().draw_foot(ui, hint)

    @property
    def _docked(self) -> bool:
        """Whether the card stands in the left panel, because all of the table is wanted."""
        step = self.course.step
        chooses = self.practice and step and step.until
        whole = step and WHOLE_TABLE in step.points and not self.course.astray
        return bool(self._tucked or chooses or whole or self.course.awaits_dice)

    def _draw_card(self, ui: Ui, speech: Speech) -> list[FRect]:
        """Gives what it covers of the table."""
        course = self.course
        step = None if course.astray or course.awaits_dice else course.step
        target = self.target(ui, step) if step else None
        if target:
            draw_mark(ui.pen, target)
        if self._tucked or (self._docked and not self.folded["left"]):
            return [target] if target else []
        told = self._places(subjects(course, step) if step else ())
        middles = self.view.crowd()
        models = [each for each in self._places(names_in(course)) if any(map(each.collidepoint, middles))]
        crowd = [*middles, *(each.center for each in self._places(scatter_paths(course.events)))]
        close = partial(setattr, self, "_tucked", True) if step and step.until else None
        banner = BANNER * bool(self.match.shown.result)
        below = FRect(self.area.left, self.area.top + banner, self.area.width, self.area.height - banner)
        return draw_bubble(ui, below, speech, Surroundings(target, told, models, crowd), close)

    def _places(self, points: Iterable[str | Point]) -> list[FRect]:
        events = self.course.events
        return list(filter(None, (self.view.locate(each, events) for each in points)))

    def target(self, ui: Ui, step: Step) -> FRect | None:
        controls = {each.name.removeprefix("Roster: "): each.rect for each in ui.spots if each.rect}
        for given in (each for each in step.points if each != WHOLE_TABLE):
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
        column = Column(ui, rect.inflate(-32, -12))
        steps = len(course.lesson.steps)
        lessons = Button("All lessons", lambda: self.shell.ask(self.contents()))
        restart = partial(self._begin, course.lesson.id)
        goes_on = course.awaits_dice or (course.step and not course.step.verdict)
        over = None if goes_on else "There is no step left."
        skip = Button("Skip this step", self._next, why_not=over)
        if self.practice:
            column.heading("Practice", "your own dice" if self.match.real_dice else "fresh dice")
            column.buttons(Button("Start again", partial(self._practise, self.match.real_dice)), skip)
            column.buttons(Button("Repeat the lesson", restart), lessons)
        else:
            column.heading("Lesson", f"step {course.index + 1} of {steps}" if course.step else "finished")
            draw_meter(pen, column.take(6, 10), course.index / steps, theme.CREAM)
            column.buttons(Button("Back", partial(self._move, course.back), "Backspace"), skip)
            column.buttons(Button("Restart", restart), lessons)
        if self._docked and (speech := self.speech()):
            self._dock = height_of(pen, speech, column.rect.width)
            draw_card(ui, FRect(column.rect.left, column.y + 4, column.rect.width, self._dock), speech)
        if self._docked:  # it keeps its room while the dice fall, so that nothing below it jumps
            column.y += self._dock + 10
        if self.desk.shows("forces"):
            rest = FRect(rect.left, column.y, rect.width, rect.bottom - column.y)
            super().draw_left(ui, rest, tool, looks)
