"""What a skirmish's tools share, beyond any game's."""

from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import Point, Spot
from sim.window.play import tool
from sim.window.play.match import Match
from sim.window.shell import Shell
from sim.window.viewport import Viewport


class Desk(tool.Desk[Skirmish]):
    pointed: Fighter | Craft | None

    def __init__(self, shell: Shell, match: Match[Skirmish]) -> None:
        super().__init__(shell, match)
        self.view = Viewport(match.state.table)
        self.heat = True
        self.pointer: Point | None = None  # on the table

    def select(self, name: str) -> None:
        super().select(name)
        if (model := self.match.state.fighters.get(name)) and model.place == "table":
            self.view.bring_into_view(model.at)

    def spots(self) -> list[Spot]:
        """The levels under the mouse, the likeliest meant first."""
        return self.view.spots(self.pointer, self.ui.shift) if self.pointer else []


class Tool(tool.Tool[Skirmish]):
    desk: Desk

    def cutaway(self) -> Cutaway | None:
        """What the side view should show."""
        return None
