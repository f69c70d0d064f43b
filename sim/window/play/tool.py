"""A tool is one thing that the player is doing: its side panel, its marks on the table and its clicks."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from pygame import FRect

from sim.engine.battle import B
from sim.engine.events import Event
from sim.engine.game import Command
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.play.match import Match
from sim.window.shell import Shell
from sim.window.widgets import Button

T = TypeVar("T")


class Desk(Generic[B]):
    """What the tools share."""

    def __init__(self, shell: Shell, match: Match[B]) -> None:
        self.shell, self.ui, self.match = shell, shell.ui, match
        self.opened: Tool[B] | None = None  # in place of the tool that the decision calls for
        self.selected = ""
        self.traces: list[Event] = []
        self.pointer: Point | None = None  # on the table
        self.pointed: Any = None  # on the table or in a list
        self.pointed_in_list = ""  # for the next frame
        self.covered: list[FRect] = []  # what will be drawn over the table, and so is no place for a label
        self.untaught: frozenset[str] = frozenset()  # the panels that a lesson has yet to reach
        self.quizzing = False  # whether a lesson has a question to come

    def shows(self, panel: str) -> bool:
        """Always, outside a lesson. `Teaching.panels` has the names."""
        return panel not in self.untaught

    def open(self, tool: "Tool[B] | None") -> None:
        self.opened = tool
        self.ui.scrolled.pop("decision", None)

    def select(self, name: str) -> None:
        self.selected, self.traces = name, []


class Tool(Generic[B]):
    hint = ""
    lasting = False  # whether it is found as it was left, after an undo

    def __init__(self, desk: Desk[B]) -> None:
        self.desk, self.match = desk, desk.match
        self._kept: dict[str, tuple[B, Hashable, Any]] = {}

    @property
    def state(self) -> B:
        return self.match.state

    def update(self) -> None:
        """Follow the mouse and the state, before anything is drawn."""

    def panel(self, column: Column) -> None:
        raise NotImplementedError

    def footer(self) -> list[list[Button]]:
        """Rows of buttons that stay put at the foot of the panel, for what is clicked often."""
        return []

    def under(self, board: Any) -> None:
        """Draw beneath the models, on whatever the game's view draws with."""

    def over(self, board: Any) -> None:
        """Draw above the models."""

    def click(self) -> None:
        """The table was clicked."""
        if self.desk.pointed:
            self.pick(self.desk.pointed)

    def right_click(self) -> None:
        pass

    def pick(self, model: Any) -> None:
        """A model was clicked, on the table or in a list."""
        self.desk.select(model.name)

    def tips(self, model: Any) -> bool:
        """Whether a model under the mouse gets a tooltip, which could cover the tool's own labels."""
        return True

    def traces(self) -> list[Event]:
        """The events whose marks stay on the table."""
        return self.desk.traces

    def spent(self) -> list[str]:
        """The models that have nothing left to do."""
        return []

    def order(self, label: str, command: Command[B], key: str = "", **looks: Any) -> Button:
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


class Aftermath(Tool[B]):
    """What came of a command, shown once its dice have fallen. The game waits until it is closed."""

    left: float | None = None  # seconds until it closes itself

    def close(self) -> None:
        self.desk.open(None)

    def click(self) -> None:
        self.close()

    def pick(self, model: Any) -> None:
        self.close()
        super().pick(model)
