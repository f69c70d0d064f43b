"""A learner's way through one lesson. How far they have got is read from the game, not from their clicks."""

from itertools import dropwhile
from typing import Any, NamedTuple

from sim.catalogue import bot_for, box_of, game_of
from sim.dice.sources import Dice, Seeded
from sim.engine.events import Event
from sim.engine.game import Command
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
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.opponent = lesson, opponent(lesson)
        self.game = game_of(lesson.scenario)
        self.history = History(self.game, self.game.set_up(lesson.scenario), SEED)
        self.finished: list[Finished] = []
        self.index = 0
        self.answered: str | None = None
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

    def text(self, text: str) -> str:
        return filled(text, self.lesson.scenario.rules, self.events) or ""

    @property
    def pause(self) -> Event | None:
        """What the animation stops short of. Once a question is answered, its own event is let through."""
        events = self.events
        held = self.step.before.first(events) if self.step and self.step.before else None
        if held is None or self.answered is None:
            return held
        later = dropwhile(lambda event: event is not held, events)
        return next((event for event in later if event.line.title and event is not held), None)

    def dice(self) -> Dice:
        """For the next command."""
        return self._dice(self.finished)

    def follow(self) -> None:
        """Catch up with whatever has been played, undone or redone."""
        entries = self.history.entries
        if len(entries) == len(self._read) and entries[-1] is self._read[-1]:
            return
        finished, same = self._finished(entries), self.events
        undone = len(finished) < len(self.finished)
        self._read, self.finished = entries, finished
        if undone:
            self._go(self._task(finished))
        elif self.events != same or self.index < self._first:
            self._go(self._first)
        task = self._task(finished)
        has_example = task < len(self.lesson.steps) and self.lesson.steps[task].example
        self.astray = bool(has_example) and self._example(entries) is None
        if self.astray:
            self._go(task)

    def next(self) -> None:
        """On from a step that only tells or asks; past a task, by its example."""
        if self.step is None:
            return
        if not self.step.until:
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
        self.index, self.answered = index, None
        self._settle()

    def _settle(self) -> None:
        while self.step and not self._fits(self.step):
            self.index += 1

    def _fits(self, step: Step) -> bool:
        texts, cues = (step.say, step.answer, step.because), (*step.only_if, *filter(None, [step.before]))
        told = all(filled(text, self.lesson.scenario.rules, self.events) is not None for text in texts)
        return told and all(cue.first(self.events) for cue in cues)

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
        return (
            Loaded(self.lesson.steps[task], Seeded(SEED)) if task < len(self.lesson.steps) else Seeded(SEED)
        )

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
        trial = History(self.game, self.history.start, SEED, entries)
        while not trial.state.result and (commands or trial.state.side):
            theirs = bool(trial.state.side)
            command = self.opponent.decide(trial.state).command if theirs else commands.pop(0)
            if theirs or command.refusal(trial.state) is None:
                entry = trial.play(command, human=not theirs, dice=self._dice(finished))
                if task.done_by([beat.event for beat in entry.beats]):
                    return trial.entries
        return None
