"""A game's part in "What if?": what can be changed besides the dice, and how an outcome is shown."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from pygame import FRect

from sim.draw.pen import Pen
from sim.engine.battle import B
from sim.engine.events import Event, Line
from sim.engine.game import Command
from sim.engine.history import Entry
from sim.window.column import Column
from sim.window.log import is_told
from sim.window.playback import Playback
from sim.window.stage import Moment, Shot, Stage, Subject, framing, together
from sim.window.ui import Ui

LARGE, PLAIN = 32, 21  # sizes of type: for the back of a room, and for the rest
ENLARGED = 1.5  # the labels and tokens on the table


class Version(NamedTuple, Generic[B]):
    """One way that a command went. One that the rules refuse has no events, and the state before it."""

    state: B
    events: Sequence[Event]
    refusal: str = ""


class Supposing(Generic[B]):
    """As it stands, only the dice can be changed. A game's view may name a subclass that offers more."""

    def __init__(self, stage: Stage[B], real: Entry[B], beat: int, changed: Callable[[], object]) -> None:
        """The stage starts just before the command, and `beat` is the one asked about.

        `changed` is to be called after each choice.
        """
        self.before = stage.start
        self.real = real
        self.beat = beat
        self.changed = changed
        self.stage = stage
        self.whole_table = False
        self.shot = Shot(0, 0, 1)  # as last drawn

    def commands(self) -> list[Command[B]]:
        """The command as it might have been, after any that set the scene for it."""
        return [self.real.command]

    def fill(self, column: Column) -> None:
        """Offer the game's own choices."""

    def caption(self, events: Sequence[Event], others: Sequence[Event]) -> Line:
        """An outcome in a few words: the last thing that the other version lacks.

        What befell those whom the roll was about comes before the rest.
        """
        told = [each for each in events if is_told(each)]
        alike = [each.line for each in others]
        told = [each for each in told if each.line not in alike] or told
        theirs = list(filter(self._concerns_them, told))
        return (theirs or told)[-1].line if told else Line("Nothing happens")

    def watched(self, events: Sequence[Event]) -> list[Subject]:
        """What must be in view of one version."""
        theirs = filter(self._concerns_them, events)
        return [subject for each in theirs for subject in self.stage.subjects(each, events)]

    def _concerns_them(self, event: Event) -> bool:
        """Whether it befell those whom the roll was about."""
        asked = self.real.beats[self.beat].event
        return bool({asked.actor, asked.target} & {event.actor, event.target} - {""})

    def draw(self, ui: Ui, rect: FRect, shown: Version[B], other: Version[B]) -> Pen:
        """The table after one version, framed to take in both. Gives the pen, for further marks."""
        surface = ui.pen.surface
        pen = Pen(surface.subsurface(ui.pen.pixels(rect).clip(surface.get_rect())), ui.pen.scale * ENLARGED)
        subjects = [*self.watched(shown.events), *self.watched(other.events)]
        moments = [(self.before, ()), (shown.state, shown.events), (other.state, other.events)]
        action = together(self.stage.find(state, each, past) for state, past in moments for each in subjects)
        if self.whole_table or not action:
            action = self.stage.whole
        self.shot = framing(self.stage, action, pen.area)
        cast = [each for each in subjects if isinstance(each, str) and each]
        at_rest: Playback[B] = Playback(lambda event: 0)
        moment = Moment(shown.state, self.before, at_rest, shown.events, cast, None, pen.area)
        self.stage.draw(pen, self.shot, moment)
        return pen

    def take_clicks(self, ui: Ui, rect: FRect) -> None:
        """On the imagined table, as last drawn."""
