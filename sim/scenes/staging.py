"""Plays a scene's steps, and ties each caption to what really happened."""

from dataclasses import dataclass, field
from typing import Any

from sim.catalogue import box_of, game_of
from sim.dice.sources import Dice, Faces, Seeded
from sim.engine.battle import Scenario
from sim.engine.events import Event
from sim.engine.game import Command
from sim.engine.history import History
from sim.lessons import lesson
from sim.lessons.course import SEED
from sim.lessons.cues import BLANK, FACTS, Cue, filled
from sim.scenes.scene import Caption
from sim.table.terrain import Point
from sim.words import listed, plain

LONGEST_WAIT = 60  # commands, while a step waits for its `until`
REFUSAL = "{refusal}"
Moment = tuple[int, int]  # an entry, and a beat of it


@dataclass(frozen=True)
class Step:
    say: str = ""
    look: tuple[str | Point, ...] = ()
    rule: str = ""
    on: Cue | None = None  # the event that it tells of
    refused: Command[Any] | None = None  # a command that the rules must not allow here
    do: tuple[Command[Any], ...] = ()
    until: Cue | None = None  # after `do`, both sides stand idle until this happens
    dice: dict[str, Faces] = field(default_factory=dict)
    bearing: float | None = None


class Misstep(Exception):
    """A step did not go as it is written."""

    def __init__(self, key: str, sentence: str) -> None:
        super().__init__(sentence)
        self.key = key


class Stage:
    def __init__(self, scenario: Scenario) -> None:
        game = game_of(scenario)
        self.rules = scenario.rules
        self.history = History(game, game.set_up(scenario), SEED)
        self.captions: list[Caption] = []
        self._idle = box_of(scenario).teaching().opponents["idle"]()
        self._first = 0  # the first entry of the last step that played
        self._told: Moment = (0, -1)  # how far the captions have got

    @property
    def moments(self) -> dict[Moment, Event]:
        """The events of the last step that played."""
        entries = list(enumerate(self.history.entries))[self._first :]
        return {(index, at): beat.event for index, entry in entries for at, beat in enumerate(entry.beats)}

    def take(self, step: Step) -> None:
        if step.on:
            self._tell(step, step.on)
            return
        here = len(self.history.entries)
        reason = self._refusal(step.refused) if step.refused else ""
        if step.do or step.until:
            self._play(step)
        if step.say:
            text = self._filled(step.say, list(self.moments.values())).replace("\0", reason)
            self.captions.append(Caption(text, here, rule=step.rule, look=step.look))
            self._told = (here, -1)

    def _refusal(self, command: Command[Any]) -> str:
        reason = command.refusal(self.history.state)
        if reason is None:
            raise Misstep("refused", "The rules allow this command here.")
        return reason

    def _play(self, step: Step) -> None:
        self._first = len(self.history.entries)
        dice = lesson.Loaded(lesson.Step("", dice=step.dice, bearing=step.bearing), Seeded(SEED))
        for number, command in enumerate(step.do, 1):
            if why_not := command.refusal(self.history.state):
                raise Misstep("do", f"The rules refuse command {number}. {why_not}")
            self.history.play(command, dice=dice)
        if step.until:
            self._wait(step.until, dice)

    def _wait(self, cue: Cue, dice: Dice) -> None:
        for _ in range(LONGEST_WAIT):
            if cue.first(list(self.moments.values())):
                return
            if self.history.state.result:
                break
            self.history.play(self._idle.decide(self.history.state).command, dice=dice)
        raise Misstep("until", f"Both sides stood idle, and {cue.text} did not happen.")

    def _tell(self, step: Step, cue: Cue) -> None:
        moments = self.moments
        untold = {moment: event for moment, event in moments.items() if moment >= self._told}
        # A second caption stays on the same event only if no later one fits.
        fitting = [moment for moment, event in untold.items() if cue.fits(event)]
        if not fitting:
            rules = dict.fromkeys(event.rule for event in untold.values() if event.line.title)
            instead = (
                f"What is left to tell of is {listed(rules)}." if rules else "Nothing is left to tell of."
            )
            raise Misstep("on", f"{cue.text} does not happen here. {instead}")
        self._told = next((moment for moment in fitting if moment != self._told), self._told)
        event = moments[self._told]
        earlier = [each for moment, each in moments.items() if moment < self._told]
        text = self._filled(about(step.say, event.rule), [event, *reversed(earlier), *untold.values()])
        self.captions.append(Caption(text, *self._told, event, step.rule or event.rule, step.look))

    def _filled(self, text: str, events: list[Event]) -> str:
        text = text.replace(REFUSAL, "\0")
        for blank in BLANK.finditer(text):
            if filled(blank[0], self.rules, events) is None:
                raise Misstep("say", f"Nothing that happened here fills {blank[0]}.")
        return filled(text, self.rules, events) or ""


def about(text: str, rule: str) -> str:
    """With each short blank, such as {total}, written out in full for an event under that rule."""
    return BLANK.sub(lambda blank: f"{{{rule}.{blank[1]}}}" if plain(blank[1]) in FACTS else blank[0], text)
