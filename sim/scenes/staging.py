"""Plays a scene's steps, and ties each caption to what really happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sim.catalogue import box_of, game_of
from sim.dice.sources import Dice, Faces, Seeded
from sim.engine.battle import Scenario
from sim.engine.events import Event
from sim.engine.game import Begin, Command
from sim.engine.history import Entry, History
from sim.errors import BadInput
from sim.lessons import lesson
from sim.lessons.course import SEED
from sim.lessons.cues import Cue
from sim.scenes.blanks import Blanks, models_of
from sim.scenes.scene import Caption
from sim.table.terrain import Point
from sim.words import listed

LONGEST_WAIT = 60  # commands, while a step waits for its `until`
LONGEST_DELAY = 6  # and while a command waits for its time
Moment = tuple[int, int]  # an entry, and a beat of it


@dataclass(frozen=True)
class Step:
    say: str = ""
    look: tuple[Point, ...] = ()  # kept in view, besides the models that it names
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
    def __init__(self, scenario: Scenario, dice: Dice) -> None:
        """`dice` are for the rolls that open the game."""
        game = game_of(scenario)
        start = game.set_up(scenario)
        begun = game.apply(start, Begin(), dice)
        self.history = History(game, start, SEED, (Entry(Begin(), begun.state, begun.beats, human=False),))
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
        refusal = None
        if step.refused:
            refusal = step.refused.refusal(self.history.state)
            if refusal is None:
                raise Misstep("refused", "The rules allow this command here.")
        here = self._play(step) if step.do or step.until else len(self.history.entries)
        if step.say:
            blanks = Blanks(self.history.before(here), list(self.moments.values()), refusal=refusal)
            self._told = (here, -1)
            self._caption(step, blanks)

    def _play(self, step: Step) -> int:
        """Returns the entry at which the step's own commands begin."""
        self._first = len(self.history.entries)
        dice = loaded(step.dice, step.bearing)
        given = [self._give(command, number, dice) for number, command in enumerate(step.do, 1)]
        if step.until:
            self._wait(step.until, dice)
        return given[0] if given else self._first

    def _give(self, command: Command[Any], number: int, dice: Dice) -> int:
        """Both sides stand idle until the command's time comes. Returns its entry."""
        reasons: list[str] = []
        while why_not := command.refusal(self.history.state):
            reasons.append(why_not)
            if len(reasons) > LONGEST_DELAY or self.history.state.result:
                first, *later = dict.fromkeys(reasons)
                then = f" After a wait: {later[0]}" if later else ""
                raise Misstep("do", f"The rules refuse command {number}. {first}{then}")
            self._stand_idle(dice)
        self.history.play(command, dice=dice)
        return len(self.history.entries) - 1

    def _wait(self, cue: Cue, dice: Dice) -> None:
        while not cue.first(list(self.moments.values())):
            if len(self.history.entries) - self._first > LONGEST_WAIT or self.history.state.result:
                raise Misstep("until", f"Both sides stood idle, and {cue.text} did not happen.")
            self._stand_idle(dice)

    def _stand_idle(self, dice: Dice) -> None:
        self.history.play(self._idle.decide(self.history.state).command, human=False, dice=dice)

    def _tell(self, step: Step, cue: Cue) -> None:
        moments = self.moments
        untold = {moment: event for moment, event in moments.items() if moment >= self._told}
        fitting = [moment for moment, event in untold.items() if cue.fits(event)]
        if not fitting:
            rules = dict.fromkeys(event.rule for event in untold.values() if event.line.title)
            instead = f"What is left to tell of is {listed(rules) or 'nothing'}."
            raise Misstep("on", f"{cue.text} does not happen here. {instead}")
        # A second caption stays on the same event only if no later one fits.
        self._told = next((moment for moment in fitting if moment != self._told), self._told)
        entry, at = self._told
        beat = self.history.entries[entry].beats[at]
        earlier = [event for moment, event in moments.items() if moment <= self._told]
        self._caption(step, Blanks(beat.state, [*reversed(earlier), *untold.values()], beat.event))

    def _caption(self, step: Step, blanks: Blanks) -> None:
        try:
            text = blanks.fill(step.say)
        except BadInput as fault:
            raise Misstep("say", str(fault)) from None
        entry, beat = self._told
        event = blanks.own
        named = [name for name in models_of(blanks.state) if name in text]
        caption = Caption(
            text,
            entry,
            beat=beat if event else None,
            event=event,
            rule=step.rule or (event.rule if event else ""),
            look=(*named, *step.look),
            refusal=blanks.refusal,
        )
        self.captions.append(caption)


def loaded(dice: Mapping[str, Faces], bearing: float | None = None) -> Dice:
    return lesson.Loaded(lesson.Step("", dice=dice, bearing=bearing), Seeded(SEED))
