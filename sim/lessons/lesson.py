"""A lesson: a small scenario, and steps that tell, ask, or wait for something to happen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, Generic

from sim.dice.sources import ARTILLERY, Ask, Dice, Faces
from sim.engine.battle import B, Scenario
from sim.engine.events import Event
from sim.engine.game import Command
from sim.engine.players import Player
from sim.files.forms import Form
from sim.lessons.cues import Cue
from sim.table.terrain import Point

MOST_COMMANDS = 20  # in one example
WHOLE_TABLE = "table"  # a step that points at this has its card beside the table
PANELS = ("forces", "log", "tools", "odds", "advice")  # that a lesson of any game can hold back
# For each key that names a command: the other keys that it needs, and how to make it from the form.
Commands = Mapping[str, tuple[tuple[str, ...], Callable[[Any], Sequence[Command[Any]]]]]


@dataclass(frozen=True)
class Teaching(Generic[B]):
    """What a game gives its lessons."""

    form: type[Form]  # of one command in an example
    commands: Commands
    opponents: Mapping[str, Callable[[], Player]]  # easy ones, besides its bots
    pointable: Callable[[B], list[str]]  # the names that a step can point at
    biggest_die: int
    panels: tuple[str, ...] = ()  # its own that a lesson can hold back, as `Desk.shows` names them


@dataclass(frozen=True)
class Step:
    say: str
    # Models, pieces, controls, cues or points of the table. The first that is on the screen is pointed at.
    points: tuple[str | Point, ...] = ()
    # These are about the events that ended the last task.
    only_if: tuple[Cue, ...] = ()
    before: Cue | None = None  # the animation stops short of this event
    choices: tuple[str, ...] = ()  # with these it is a question
    answer: str = ""
    right_if: tuple[Cue, ...] = ()  # in place of `answer`: one for each choice, and the first to fit is right
    because: str = ""
    # With `until` it is a task, done when one command brings about all of these.
    until: tuple[Cue, ...] = ()
    hint: str = ""
    example: tuple[Command[Any], ...] = ()
    dice: Mapping[str, Faces] = field(default_factory=dict)  # by rule
    bearing: float | None = None
    shows: tuple[str, ...] = ()  # panels that are on the screen from here on
    verdict: str = ""  # with this heading it ends a try at the practice

    def done_by(self, events: Sequence[Event]) -> bool:
        return all(cue.first(events) for cue in self.until)


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    recap: str
    scenario: Scenario
    steps: tuple[Step, ...]
    opponent: str = "idle"
    hidden: frozenset[str] = frozenset()  # the panels that it opens without
    practice: tuple[Step, ...] = ()
    practice_after: int = 0  # how many of its tasks are already done when the practice begins
    paced: bool = False  # whether the game takes commands only during a task


class Loaded:
    """A step's dice. Each rule's faces are used in order, over and over, so no other roll shifts them."""

    def __init__(self, step: Step, otherwise: Dice) -> None:
        self.step, self.otherwise = step, otherwise
        self._faces = {rule: cycle(faces) for rule, faces in step.dice.items()}

    def faces(self, ask: Ask) -> Faces:
        if ask.rule not in self._faces or ask.sides == ARTILLERY:
            return self.otherwise.faces(ask)
        return tuple(min(face, ask.sides) for face in islice(self._faces[ask.rule], ask.dice))

    def bearing(self, ask: Ask) -> float:
        return self.otherwise.bearing(ask) if self.step.bearing is None else self.step.bearing % 360
