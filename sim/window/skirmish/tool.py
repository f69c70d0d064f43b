"""A tool is one thing that the player is doing: its side panel, its marks on the table and its clicks."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from sim.draw.skirmish.board import Board
from sim.draw.skirmish.side import Cutaway
from sim.engine.events import Event
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.state import Command, Skirmish
from sim.table.terrain import Point, Spot
from sim.window.column import Column
from sim.window.shell import Shell
from sim.window.skirmish.match import Match
from sim.window.viewport import Viewport
from sim.window.widgets import Button

T = TypeVar("T")


class Desk:
    """What the tools share."""

    def __init__(self, shell: Shell, match: Match) -> None:
        self.shell, self.ui, self.match = shell, shell.ui, match
        self.view = Viewport(match.state.table)
        self.opened: Tool | None = None  # in place of the tool that the decision calls for
        self.selected = ""
        self.traces: list[Event] = []
        self.heat = True
        self.pointer: Point | None = None  # on the table
        self.pointed: Fighter | Craft | None = None  # on the table or in a list
        self.pointed_in_list = ""  # for the next frame

    def open(self, tool: "Tool | None") -> None:
        self.opened = tool
        self.ui.scrolled.pop("decision", None)

    def select(self, name: str) -> None:
        self.selected, self.traces = name, []
        if (model := self.match.state.fighters.get(name)) and model.place == "table":
            self.view.bring_into_view(model.at)

    def spots(self) -> list[Spot]:
        """The levels under the mouse, the likeliest meant first."""
        return self.view.spots(self.pointer, self.ui.shift) if self.pointer else []


class Tool:
    hint = ""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.match = desk, desk.match
        self._kept: dict[str, tuple[Skirmish, Hashable, Any]] = {}

    @property
    def state(self) -> Skirmish:
        return self.match.state

    def update(self) -> None:
        """Follow the mouse and the state, before anything is drawn."""

    def panel(self, column: Column) -> None:
        raise NotImplementedError

    def footer(self) -> list[list[Button]]:
        """Rows of buttons that stay put at the foot of the panel, for what is clicked often."""
        return []

    def under(self, board: Board) -> None:
        """Draw beneath the models."""

    def over(self, board: Board) -> None:
        """Draw above the models."""

    def click(self) -> None:
        """The table was clicked at `desk.pointer`."""
        if self.desk.pointed:
            self.pick(self.desk.pointed)

    def right_click(self) -> None:
        pass

    def pick(self, model: Fighter | Craft) -> None:
        """A model was clicked, on the table or in a list."""
        self.desk.select(model.name)

    def tips(self, model: Fighter | Craft) -> bool:
        """Whether a model under the mouse gets a tooltip, which could cover the tool's own labels."""
        return True

    def traces(self) -> list[Event]:
        """The events whose marks stay on the table."""
        return self.desk.traces

    def spent(self) -> list[str]:
        """The fighters who have nothing left to do."""
        return []

    def cutaway(self) -> Cutaway | None:
        """What the side view should show."""
        return None

    def order(self, label: str, command: Command, key: str = "", **looks: Any) -> Button:
        """A button that gives a command, or says why it cannot."""
        why_not = self.keep(label, command, partial(command.refusal, self.state))
        return Button(label, partial(self.match.give, command), key, why_not, **looks)

    def keep(self, name: str, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out again only when the state or the key has changed."""
        kept = self._kept.get(name)
        if kept is None or kept[0] is not self.state or kept[1] != key:
            kept = self._kept[name] = self.state, key, work()
        value: T = kept[2]
        return value
