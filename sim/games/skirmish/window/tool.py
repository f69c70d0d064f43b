"""What a skirmish's tools share, beyond any game's."""

from collections.abc import Callable
from typing import TypeVar

from sim.engine.game import Command
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.movement import Face
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.card import WIDTH as CARD_WIDTH
from sim.games.skirmish.window.card import float_card
from sim.table.terrain import Spot, bearing_to
from sim.window.bars import TOP
from sim.window.play import tool
from sim.window.play.match import Match
from sim.window.shell import Shell
from sim.window.viewport import Viewport

Order = TypeVar("Order", bound=Command[Skirmish])


class Desk(tool.Desk[Skirmish]):
    pointed: Fighter | Craft | None

    def __init__(self, shell: Shell, match: Match[Skirmish]) -> None:
        super().__init__(shell, match)
        self.view = Viewport(match.state.table)
        self.heat = True

    def select(self, name: str) -> None:
        super().select(name)
        if (model := self.match.state.fighters.get(name)) and model.place == "table":
            self.view.bring_into_view(model.at)

    def show_card(self, fighter: Fighter) -> None:
        """Over the roster, where it hides neither table nor odds; or beside it, if the mouse is there."""
        state, camera = self.match.shown, self.view.camera
        table = camera.rect
        corners = [
            (0, TOP + 4),
            table.topleft,
            (table.left, table.bottom),
            (table.right - CARD_WIDTH, table.top),
            (table.right - CARD_WIDTH, table.bottom),
        ]
        models = [each for each in state.on_table if each.name in (fighter.name, self.selected)]
        keep_clear = [self.ui.mouse, *(camera.to_screen(each.at) for each in models)]
        if not self.pointer:
            del corners[0]
        float_card(self.ui, state.rules, fighter, corners, keep_clear)

    def spots(self) -> list[Spot]:
        """The levels under the mouse, the likeliest meant first."""
        return self.view.spots(self.pointer, self.ui.shift) if self.pointer else []


class Tool(tool.Tool[Skirmish]):
    desk: Desk

    def fighter(self) -> Fighter | None:
        """The selected fighter, if it is on the table and its side is to play."""
        fighter = self.state.fighters.get(self.desk.selected)
        return fighter if fighter and fighter.side == self.state.side and fighter.place == "table" else None

    def face_pointer(self) -> None:
        fighter = self.fighter()
        if fighter and self.desk.pointer:
            self.match.give(Face(fighter.name, bearing_to(fighter.at, self.desk.pointer)))

    def at_pointer(self, order_for: Callable[[Spot], Order]) -> Order | None:
        """The order for the first level under the mouse that allows it, or else for the likeliest level."""
        orders = [] if self.desk.pointed else map(order_for, self.desk.spots())
        return min(orders, key=lambda each: bool(each.refusal(self.state)), default=None)

    def cutaway(self) -> Cutaway | None:
        """What the side view should show."""
        return None
