"""All that a game gives the game screen."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from pygame import FRect

from sim.dice.sources import Ask
from sim.engine.battle import B, Scenario
from sim.engine.events import Event
from sim.engine.game import Command
from sim.engine.history import Entry
from sim.files.save import Save
from sim.table.terrain import Point
from sim.window.bars import draw_top
from sim.window.column import Column
from sim.window.log import LogRow, is_told
from sim.window.play.match import Match
from sim.window.play.real_dice import TypingDice
from sim.window.play.refereeing import Referee
from sim.window.play.reviewing import Ending, Watching
from sim.window.play.setup import Setup, Start
from sim.window.play.supposing import Supposing
from sim.window.play.tool import Desk, Tool
from sim.window.shell import Screen, Shell
from sim.window.stage import Stage
from sim.window.ui import Ui
from sim.window.widgets import Button


class View(Generic[B]):
    setup: ClassVar[type[Setup]] = Setup
    supposing: ClassVar[type[Supposing[Any]]] = Supposing  # its part in "What if?"
    about: ClassVar[str]  # a turn in brief, for the help
    keys: ClassVar[Mapping[str, Mapping[str, str]]]  # its own, under "Playing" and "Looking"
    has_table = True  # if not, it has the left panel's room too, and shows its own dice and ending

    def __init__(self, shell: Shell, match: Match[B]) -> None:
        self.desk: Desk[B] = Desk(shell, match)

    @staticmethod
    def duration(event: Event) -> float:
        """The seconds for which an event is on show."""
        if event.roll:
            return 0.75
        return 0.35 if is_told(event) else 0

    # Every view has these three.
    def tool_for(self, state: B) -> Tool[B]:
        """For the decision that a player must now make."""
        raise NotImplementedError

    def draw(self, ui: Ui, area: FRect, tool: Tool[B], line: LogRow | None) -> None:
        """`match.shown`, the tool's marks, the beat being played back, and the log line being pointed at."""
        raise NotImplementedError

    def fill_roster(self, column: Column, tool: Tool[B]) -> None:
        raise NotImplementedError

    def on_show(self) -> "View[B]":
        """The view that the screen uses just now: this one, or another with the same desk."""
        return self

    def watching(self) -> Tool[B]:
        """For while dice fall, or a bot plays."""
        return Watching(self.desk)

    def ending(self, buttons: Callable[[], list[list[Button]]]) -> Tool[B]:
        return Ending(self.desk, buttons)

    def draw_top(self, ui: Ui, state: B, bot: bool, buttons: Sequence[Button]) -> None:
        draw_top(ui, state, bot, buttons)

    def look(self, ui: Ui, area: FRect) -> None:
        """Before anything is drawn, find what the mouse is on."""

    def roster_looks(self) -> Hashable:
        """What the roster depends on, besides the state, the tool and the selection."""
        return None

    def fill_roster_foot(self, column: Column) -> None:
        """What stays put beneath the roster, `roster_foot` tall."""

    roster_foot: float = 0

    def tick(self, seconds: float) -> bool:
        """Say whether it wants another frame."""
        return False

    def buttons(self) -> list[Button]:
        """For the top bar."""
        return []

    def take_keys(self, ui: Ui) -> str:
        """Those that no tool has taken. Gives any hint that replaces the tool's."""
        return ""

    def changed(self, entry: Entry[B] | None) -> None:
        """After a command or, with None, after an undo or the like."""
        self.desk.open(None)

    def milestone(self, events: Sequence[Event]) -> Event | None:
        """The one of a command's events, if any, that earns a dot on a replay's timeline."""
        return None

    def referee(self) -> Tool[B]:
        return Referee(self.desk)

    def typing(self, ask: Ask) -> Tool[B]:
        return TypingDice(self.desk, ask)

    def locate(self, point: str | Point, events: Sequence[Event]) -> FRect | None:
        """For a lesson: where a named thing, a point or the first of some events is on the screen."""
        return None

    def crowd(self) -> list[Point]:
        """For a lesson: the points of the screen that its words should not cover."""
        return []


class QuickBattle(Screen):
    """Where a player makes a game out of two forces, a table and a mission."""

    def enter(self) -> None:
        """Show the screen, as it was last left."""
        raise NotImplementedError

    def show_library(self) -> None:
        """Show the player's forces."""
        raise NotImplementedError

    def open_file(self, path: Path) -> None:
        """Bring in the force that a file holds, and choose it."""
        raise NotImplementedError


class Screens(NamedTuple):
    """What a game gives the window."""

    view: type[View[Any]]
    lab: Callable[[Shell, Scenario], Screen] | None = None  # opens its scatter lab
    quick_battle: Callable[[Shell, Start], QuickBattle] | None = None
    holds_force: Callable[[Path], bool] = lambda path: False  # whether a file is for its quick battle
    giving_up: tuple[str, Command[Any]] | None = None  # its word for conceding, and the command
    stage: type[Stage[Any]] = Stage  # how it is shown on a projector
    # Offers to keep a side's force in the library, given a finished campaign and its number for that side.
    keep_force: Callable[[Shell, Save, int], object] | None = None
