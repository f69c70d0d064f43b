"""A learner's way through one lesson. How far they have got is read from the game, not from their clicks."""

from dataclasses import replace
from itertools import dropwhile
from typing import Any, NamedTuple

from sim.catalogue import bot_for, box_of, game_of
from sim.dice.sources import Dice, Seeded
from sim.engine.battle import Battle
from sim.engine.events import Event
from sim.engine.game import Begin, Command
from sim.engine.history import Entry, History
from sim.engine.players import TEMPERAMENTS, Player
from sim.lessons.cues import filled
from sim.lessons.lesson import Lesson, Loaded, Step

SEED = 1
OPPONENTS = ("idle", "gentle", *TEMPERAMENTS)
Entries = tuple[Entry[Any], ...]


def opponent(lesson: Lesson) -> Player:
    easy = box_of(lesson.scenario).teaching().opponents.get(lesson.opponent)
    return easy() if easy else bot_for(lesson.scenario, lesson.opponent)


class Finished(NamedTuple):
    step: int  # a task
    entries: int  # how long the history was once it was done


class Course:
    def __init__(self, lesson: Lesson, seed: int = SEED, start: Battle | None = None) -> None:
        """With `start`, it takes up a game that is under way."""
        self.lesson = lesson
        self.opponent = opponent(lesson)
        self.game = game_of(lesson.scenario)
        if start is None:
            self.history = History(self.game, self.game.set_up(lesson.scenario), seed)
        else:
            self.history = History(self.game, start, seed, (Entry(Begin(), start, (), human=False),))
        self.finished: list[Finished] = []
        self.index = 0
        self.answered = False
        self.wrong: list[str] = []  # the answers tried so far
        self.marks: dict[int, bool] = {}  # for each question met, whether the first answer was right
        self._half_rolled = False  # the last command is waiting for real dice
        self.astray = False  # the task can no longer be done from here
        self._read: Entries = self.history.entries
        self._settle()

    @property
    def step(self) -> Step | None:
        """None once the lesson is over."""
        return self.lesson.steps[self.index] if self.index < len(self.lesson.steps) else None

    @property
    def events(self) -> list[Event]:
        """Those of the command that finished the last task."""
        beats = self._read[self.finished[-1].entries - 1].beats if self.finished else ()
        return [beat.event for beat in beats]

    @property
    def untaught(self) -> frozenset[str]:
        """The panels that no step so far has shown."""
        return self.lesson.hidden.difference(*(step.shows for step in self.lesson.steps[: self.index + 1]))

    @property
    def awaits_dice(self) -> bool:
        """Whether the step tells of real dice that are still to be rolled."""
        step = self.step
        if not (self._half_rolled and step and step.before and self._fits(step)):
            return self._half_rolled
        # An answer that turns on a later event cannot be judged yet.
        known = {pick.rule for pick in step.before.picks}
        return any(pick.rule not in known for cue in step.right_if for pick in cue.picks)

    def text(self, text: str) -> str:
        return filled(text, self.history.state.rules, self.events) or ""

    def answer_to(self, step: Step) -> str:
        cases = zip(step.choices, step.right_if, strict=False)
        return next((choice for choice, cue in cases if cue.first(self.events)), self.text(step.answer))

    def answer(self, choice: str) -> None:
        """A wrong one leaves the question open."""
        assert self.step
        self.answered = choice == self.answer_to(self.step)
        self.marks.setdefault(self.index, self.answered)
        if not self.answered:
            self.wrong.append(choice)

    def practice(self, seed: int) -> "Course":
        """A try at the lesson's practice, on the dice of that seed."""
        lesson = self.lesson
        taught = Course(lesson)
        while taught.step and len(taught.finished) < lesson.practice_after:
            taught.next()
        hidden = lesson.hidden.difference(*(step.shows for step in lesson.steps))
        return Course(replace(lesson, steps=lesson.practice, hidden=hidden), seed, taught.history.state)

    @property
    def pause(self) -> Event | None:
        """What the animation stops short of. Once a question is answered, its own event is let through."""
        events = self.events
        held = self.step.before.first(events) if self.step and self.step.before else None
        if self.awaits_dice:
            return None
        if held is None or not self.answered:
            return held
        later = dropwhile(lambda event: event is not held, events)
        return next((event for event in later if event.line.title and event is not held), None)

    def dice(self) -> Dice:
        """For the next command."""
        return self._dice(self.finished)

    def follow(self, half_rolled: Entry[Any] | None = None) -> None:
        """Catch up with what has been played, undone or redone, and with a command that wants real dice."""
        entries = (*self.history.entries, half_rolled) if half_rolled else self.history.entries
        if len(entries) == len(self._read) and entries[-1] is self._read[-1]:
            return
        finished, same = self._finished(entries), self.events
        undone = len(finished) < len(self.finished)
        rolled_on = self._half_rolled and finished == self.finished
        self._read = entries
        self.finished = finished
        self._half_rolled = half_rolled is not None
        if undone:
            self._go(self._task(finished))
        elif rolled_on:
            self._settle()
        elif self.events != same or self.index < self._first:
            self._go(self._first)
        task = self._task(finished)
        has_example = task < len(self.lesson.steps) and self.lesson.steps[task].example
        # Until its verdict is ruled out, a practice may need no further task.
        ends = any(step.verdict for step in self.lesson.steps[self.index : task])
        self.astray = bool(has_example) and not (half_rolled or ends) and self._example(entries) is None
        if self.astray:
            self._go(task)

    def next(self) -> None:
        """On from a step that only tells or asks; past a task, by its example."""
        if self.step is None:
            return
        if not (self.step.until or self.step.verdict):
            self._go(self.index + 1)
        elif not self.step.example:
            self._go(len(self.lesson.steps))
        else:
            self.history.become(self._example(self._read) or self._example(self._fresh_start()) or self._read)
            self.follow()

    def back(self) -> None:
        earlier = [index for index in range(self._first, self.index) if self._fits(self.lesson.steps[index])]
        if earlier and not self.astray:
            self._go(earlier[-1])
        elif self.astray or not self.finished:
            self.try_again()
        else:
            self._rewind(self._read[: self.finished[-2].entries if len(self.finished) > 1 else 1])

    def try_again(self) -> None:
        self._rewind(self._fresh_start())

    def _rewind(self, entries: Entries) -> None:
        self.history.become(entries)
        self.follow()

    def _fresh_start(self) -> Entries:
        """Where this task began; or, if it cannot be done from there, where the examples alone lead."""
        begun = self._read[: self.finished[-1].entries if self.finished else 1]
        if self._example(begun) or not self.finished:
            return begun
        entries = self._read[:1]
        for _ in self.finished:
            entries = self._example(entries) or entries
        return entries

    @property
    def _first(self) -> int:
        return self.finished[-1].step + 1 if self.finished else 0

    def _go(self, index: int) -> None:
        self.index = index
        self.answered = False
        self.wrong = []
        self._settle()

    def _settle(self) -> None:
        while self.step and not self._half_rolled and not self._fits(self.step):
            self.index += 1

    def _fits(self, step: Step) -> bool:
        texts, cues = (step.say, step.answer, step.because), (*step.only_if, *filter(None, [step.before]))
        told = all(filled(text, self.history.state.rules, self.events) is not None for text in texts)
        answerable = not step.right_if or any(cue.first(self.events) for cue in step.right_if)
        return told and answerable and all(cue.first(self.events) for cue in cues)

    def _task(self, finished: list[Finished]) -> int:
        steps, first = self.lesson.steps, finished[-1].step + 1 if finished else 0
        return next((index for index in range(first, len(steps)) if steps[index].until), len(steps))

    def _finished(self, entries: Entries) -> list[Finished]:
        finished: list[Finished] = []
        for length, entry in enumerate(entries[1:], 2):
            task = self._task(finished)
            if task < len(self.lesson.steps) and self.lesson.steps[task].done_by(
                [beat.event for beat in entry.beats]
            ):
                finished.append(Finished(task, length))
        return finished

    def _dice(self, finished: list[Finished]) -> Dice:
        task = self._task(finished)
        seeded = Seeded(self.history.seed)
        return Loaded(self.lesson.steps[task], seeded) if task < len(self.lesson.steps) else seeded

    def _example(self, entries: Entries) -> Entries | None:
        """The game after the next task's example, or the part still to do; None if that does not do it."""
        finished = self._finished(entries)
        task = self._task(finished)
        example = self.lesson.steps[task].example if task < len(self.lesson.steps) else ()
        tries = (self._tried(entries, finished, list(example[done:])) for done in range(len(example)))
        return next(filter(None, tries), None)

    def _tried(
        self, entries: Entries, finished: list[Finished], commands: list[Command[Any]]
    ) -> Entries | None:
        task = self.lesson.steps[self._task(finished)]
        trial = History(self.game, self.history.start, self.history.seed, entries)
        while not trial.state.result and (commands or trial.state.side):
            theirs = bool(trial.state.side)
            command = self.opponent.decide(trial.state).command if theirs else commands.pop(0)
            if theirs or command.refusal(trial.state) is None:
                entry = trial.play(command, human=not theirs, dice=self._dice(finished))
                if task.done_by([beat.event for beat in entry.beats]):
                    return trial.entries
        return None
