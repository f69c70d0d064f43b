"""What a game hands to the shared packages, and how they find it again from a name or a scenario."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from sim.errors import BadInput

if TYPE_CHECKING:
    from sim.campaign.joining import Campaigning
    from sim.draw.pictures import Pictures
    from sim.engine.battle import Battle, Scenario, Wargame
    from sim.engine.options import Seat
    from sim.engine.players import Player
    from sim.files.scenario import Reader
    from sim.lessons.lesson import Teaching
    from sim.playtest.matchup import Matchup
    from sim.terminal.commands import Commands
    from sim.window.editor.forces import Forces
    from sim.window.play.view import Screens

FIRST = "first"  # the setting that names the side to go first, unless the sides roll for that


class Box(ABC):
    """One game, with all its parts. Each method imports its part, so that none is loaded until wanted."""

    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]
    unit: ClassVar[str] = "in"  # of the lengths in its files
    editable: ClassVar[bool] = False  # whether it has an `editor`
    has_library: ClassVar[bool] = False  # of forces in files of their own

    @abstractmethod
    def game(self) -> "Wargame[Any]":
        """Its rules, for the engine."""

    @abstractmethod
    def bot(self, temperament: str) -> "Player":
        """A new computer player."""

    @abstractmethod
    def reader(self) -> "Reader":
        """The function that reads its scenario files."""

    @abstractmethod
    def matchup(self, scenario: "Scenario") -> "Matchup":
        """That scenario between two bots, with what a playtest measures."""

    def waiting_for(self, state: "Battle") -> str | None:
        """A word for what the side to play must decide."""
        return state.phase

    def seat(self) -> "Seat[Any] | None":
        """The view and the options for a player's own bot."""
        return None

    def pictures(self) -> "Pictures[Any]":
        self._lacks("pictures")

    def screens(self) -> "Screens":
        self._lacks("window")

    def teaching(self) -> "Teaching[Any]":
        self._lacks("lessons")

    def campaigning(self) -> "Campaigning[Any, Any]":
        self._lacks("place in a campaign")

    def editor(self) -> "type[Forces]":
        raise BadInput(self.why_no_editor())

    def commands(self) -> "Commands | None":
        """What it adds to `hotlz`."""
        return None

    def checked_force(self, path: Path) -> tuple[str, str] | None:
        """The name and size of the force in a file, or None if it is no such file. Raises BrokenFile."""
        return None

    def library(self) -> list[tuple[str, str, Path]]:
        """The name, a few words and the file of each force in its library that can be fielded."""
        return []

    def force_file(self, path_or_name: str) -> tuple[Path, str]:
        """The path and the text of a force: a file, a roster or a name in the library. Raises BrokenFile."""
        self._lacks("library")

    def why_no_editor(self) -> str | None:
        if self.editable:
            return None
        advice = "Copy its file, and change that as text."
        return f"A {self.title.lower()} has no terrain for the editor. {advice}"

    def _lacks(self, part: str) -> NoReturn:
        raise BadInput(f"A {self.title.lower()} has no {part}.")


GAMES: dict[str, Box] = {}  # by name, as `sim.games` hands them over


def offer(*boxes: Box) -> None:
    for box in boxes:
        GAMES[box.name] = box


def boxes() -> Iterator[Box]:
    return iter(GAMES.values())


def usual_game() -> str:
    """The game of a file that names none: the first."""
    return next(iter(GAMES))


def box_of(scenario: "Scenario") -> Box:
    return GAMES[scenario.game]


def game_named(name: str) -> "Wargame[Any]":
    return GAMES[name].game()


def game_of(scenario: "Scenario") -> "Wargame[Any]":
    return box_of(scenario).game()


def seat_of(scenario: "Scenario") -> "Seat[Any]":
    box = box_of(scenario)
    return box.seat() or box._lacks("view or options")


def bot_for(scenario: "Scenario", temperament: str) -> "Player":
    return box_of(scenario).bot(temperament)
