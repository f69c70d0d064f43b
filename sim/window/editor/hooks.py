"""What the editor asks of a game, and of a tool."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import ClassVar, NamedTuple

from shapely.geometry.base import BaseGeometry

from sim.draw.pen import Pen
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address
from sim.files.editing.things import Thing
from sim.table.terrain import Point, Spot
from sim.window.column import Column
from sim.window.editor.palette import Stock


class Tool:
    """Something in hand, which takes the table's clicks. Points are the table's, and not yet snapped."""

    name = hint = ""

    def click(self, point: Point) -> None:
        raise NotImplementedError

    def drag(self, start: Point, point: Point) -> None:
        """The mouse has moved with its button down."""

    def drop(self, point: Point) -> None:
        self.click(point)

    def finish(self) -> bool:
        """On Enter or a right click. Say whether there was anything to finish."""
        return False

    def step_back(self) -> bool:
        return False

    def draw(self, pen: Pen, point: Point | None) -> None:
        """`point` is where the mouse is, if it is over the table."""


class Survey(NamedTuple):
    clear: BaseGeometry  # shaded on the table
    cut_off: list[Spot]  # floors with no way up


class SurveyWords(NamedTuple):
    """What a game calls the clear area that its survey finds."""

    name: str
    none: str  # when there is none of it
    tip: str
    key_help: str


class Hooks:
    """All that differs between games: the sides, their models and kit, and the objectives."""

    blank: ClassVar[str]  # the text of a new scenario
    palette: ClassVar[tuple[Stock, ...]]
    ground_note: ClassVar[str] = "flat, and blocks nothing"  # over the palette's kinds of ground
    climbs: ClassVar[bool] = True  # whether its models ever leave the ground
    imports: ClassVar[bool] = False  # whether it can `bring_in` and `generate`
    survey_words: ClassVar[SurveyWords | None] = None  # if it has a `survey`

    def things(self) -> Iterator[Thing]:
        """The models and zones that are on the table."""
        raise NotImplementedError

    def draw(self, pen: Pen, hidden: Collection[Address]) -> None:
        """Those things, but for the hidden ones."""
        raise NotImplementedError

    def draw_model(self, pen: Pen, address: Address, keys: Entry) -> None:
        """As it would stand with these keys."""
        raise NotImplementedError

    def stand(self, address: Address, point: Point) -> Entry:
        """The keys that put a model at or near a point, or `Refused`."""
        raise NotImplementedError

    def fill_sides(self, column: Column) -> None:
        raise NotImplementedError

    def fill_kit(self, column: Column) -> None:
        raise NotImplementedError

    def fill_objective(self, column: Column) -> None:
        raise NotImplementedError

    def inspect(self, column: Column, address: Address) -> bool:
        """Fill the inspector, and say whether the address was one of this game's."""
        raise NotImplementedError

    def without(self, draft: Draft, address: Address) -> Draft:
        return draft.remove(address)

    def bring_in(self, path: Path) -> None:
        """Offer to import a roster or a map."""
        raise NotImplementedError

    def generate(self) -> None:
        """Offer to make a table from a seed."""
        raise NotImplementedError

    def names(self) -> list[str]:
        """Those that a new model may not have."""
        return []

    def unready(self) -> str | None:
        """Why a scenario with no faults still cannot be played."""
        return None

    def survey(self) -> tuple[object, Callable[[], Survey]] | None:
        """What the survey depends on, and the slow job that makes it."""
        return None
