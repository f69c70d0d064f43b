"""Choosing a point for something that scatters. The odds follow the mouse until a click pins the point."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from sim.engine.battle import B
from sim.engine.events import Event
from sim.engine.game import Command
from sim.errors import Refused
from sim.orbit.odds import ScatterOdds
from sim.table.spread import to_scale
from sim.table.table import Table
from sim.table.terrain import Point, apart
from sim.window.play.tool import Desk, Tool
from sim.window.widgets import Button

Odds = TypeVar("Odds", bound=ScatterOdds)
GRIP = 1.2  # a click within this many inches of the pinned point confirms it


class Aiming(Tool[B], Generic[B, Odds]):
    what = "aim point"
    verb = "Fire"

    def __init__(self, desk: Desk[B], table: Table, point: Point | None = None) -> None:
        super().__init__(desk)
        self.point = point or (table.width / 2, table.depth / 2)  # the last legal one
        self.grip = to_scale(GRIP, table.unit)
        self.pinned = False
        self.odds: Odds | None = None
        self.refusal: tuple[Point, str] | None = None

    def assess(self, point: Point) -> Odds:
        raise NotImplementedError

    def command(self, odds: Odds) -> Command[B]:
        raise NotImplementedError

    def choices(self) -> Hashable:
        """All else that the odds depend on."""
        return None

    @property
    def pointer(self) -> Point | None:
        return self.desk.pointer

    def update(self) -> None:
        point = self.point if self.pinned else self.pointer or self.point
        found = self._try(point, "here")
        self.refusal = (point, found) if isinstance(found, str) else None
        if isinstance(found, str):
            found = self._try(self.point, "last")
        else:
            self.point = point
        self.odds = None if isinstance(found, str) else found
        self.hint = (
            f"Click the {self.what} again, or press Enter."
            if self.pinned
            else f"Choose the {self.what}. The odds follow the mouse."
        )

    def _try(self, point: Point, name: str) -> Odds | str:
        def work() -> Odds | str:
            try:
                return self.assess(point)
            except Refused as refusal:
                return str(refusal)

        return self.keep(name, (point, self.choices()), work)

    def click(self) -> None:
        if (point := self.pointer) is None:
            return
        if self.pinned and apart(point, self.point) <= self.grip:
            self.confirm()
        elif isinstance(found := self._try(point, "here"), str):
            self.pinned = False
        else:
            self.point, self.pinned, self.odds = point, True, found

    def confirm(self) -> None:
        if self.refusal or self.odds is None:
            raise Refused(self.refusal[1] if self.refusal else f"Choose the {self.what} first.")
        self.match.give(self.command(self.odds))

    def unpin(self) -> None:
        self.pinned = False

    def traces(self) -> list[Event]:
        return []

    def tips(self, model: Any) -> bool:
        return False

    def confirming(self) -> Button:
        """The button that gives the command. The keys that place the point are listed with it."""
        ui = self.desk.ui
        ui.key("Click", None, f"{'move' if self.pinned else 'place'} {self.what}")
        if self.pinned:
            ui.key("Esc", self.unpin, "unpin")
        why_not = self.refusal[1] if self.refusal else None
        return Button(self.verb, self.confirm, "Enter", why_not, primary=True, share=2)
