"""Placing fighters before the first turn."""

from functools import partial

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.turn.deployment import Deploy, deployment_zone
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import aim_of
from sim.games.skirmish.window.describe import arms, show_model, whereabouts
from sim.games.skirmish.window.tool import Tool
from sim.window.column import Column


class Deploying(Tool):
    hint = "Click a fighter, then a spot in the shaded zone."

    def fighter(self) -> Fighter | None:
        fighter = self.state.fighters.get(self.desk.selected)
        return fighter if fighter and fighter.side == self.state.side else None

    def placing(self) -> Deploy | None:
        fighter = self.fighter()
        return self.at_pointer(partial(Deploy, fighter.name)) if fighter else None

    def click(self) -> None:
        if order := self.placing():
            self.match.give(order)
        else:
            super().click()

    def right_click(self) -> None:
        self.face_pointer()

    def under(self, board: SkirmishBoard) -> None:
        zone = self.keep("zone", None, partial(deployment_zone, self.state, self.state.side))
        draw_area(board.pen, board.camera, zone.shape, theme.side_ink(self.state.side), 0.16)

    def over(self, board: SkirmishBoard) -> None:
        if (order := self.placing()) and order.to:
            if reason := order.refusal(self.state):
                board.labels.say(reason, board.at(order.to))
            else:
                board.draw_fighter(self.state.fighters[order.fighter], order.to, dimmed=True)

    def panel(self, column: Column) -> None:
        state = self.state
        column.title(f"Deploy {state.sides[state.side].name}")
        column.text(f"{aim_of(state)} Place fighters in the shaded zone, or hold them in reserve.")
        if fighter := self.fighter():
            detail = f"{whereabouts(fighter)} · {arms(fighter)}"
            show_model(column, state, fighter, detail)
            column.buttons(self.order("Hold in reserve", Deploy(fighter.name), "R"))
            column.ui.key("Right click", None, "face")
        column.buttons(self.order("Ready", Done(), "E", primary=True))
