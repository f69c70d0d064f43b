"""A game's part in "What if?": what can be changed besides the dice, and how an outcome is shown."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

import pygame
from pygame import FRect

from sim.draw import theme
from sim.draw.pictures import picture_of
from sim.engine.battle import B
from sim.engine.events import Event, Line
from sim.engine.game import Command
from sim.engine.history import Entry
from sim.window.column import Column
from sim.window.log import is_told
from sim.window.ui import Ui

LARGE, PLAIN = 32, 21  # sizes of type: for the back of a room, and for the rest


class Version(NamedTuple, Generic[B]):
    """One way that a command went. One that the rules refuse has no events, and the state before it."""

    state: B
    events: Sequence[Event]
    refusal: str = ""


class Supposing(Generic[B]):
    """As it stands, only the dice can be changed. A game's view may name a subclass that offers more."""

    def __init__(self, before: B, real: Entry[B], beat: int, changed: Callable[[], object]) -> None:
        """`beat` is the one asked about. `changed` is to be called after each choice."""
        self.before = before
        self.real = real
        self.beat = beat
        self.changed = changed

    def commands(self) -> list[Command[B]]:
        """The command as it might have been, after any that set the scene for it."""
        return [self.real.command]

    def fill(self, column: Column) -> None:
        """Offer the game's own choices."""

    def caption(self, events: Sequence[Event], others: Sequence[Event]) -> Line:
        """An outcome in a few words: the last thing that the other version lacks.

        What befell those whom the roll was about comes before the rest.
        """
        asked = self.real.beats[self.beat].event
        names = {asked.actor, asked.target} - {""}
        told = [each for each in events if is_told(each)]
        alike = [each.line for each in others]
        told = [each for each in told if each.line not in alike] or told
        theirs = [each for each in told if names & {each.actor, each.target}]
        return (theirs or told)[-1].line if told else Line("Nothing happens")

    def draw(self, ui: Ui, rect: FRect, shown: Version[B], other: Version[B]) -> None:
        """The table after one version. The other is given so that both can be framed alike."""
        room = ui.pen.pixels(rect)
        picture = picture_of(shown.state, room.width, shown.events)
        ui.pen.box(rect, theme.BACKDROP)
        ui.pen.stamp(pygame.transform.smoothscale(picture, picture.get_rect().fit(room).size), rect.center)

    def take_clicks(self, ui: Ui, rect: FRect) -> None:
        """On the imagined table, as last drawn."""
