"""Placing fighters before the first turn."""

from functools import partial

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.games.skirmish.bot.deploying import line_up, to_place
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.deployment import (
    Deploy,
    Infiltrating,
    PlaceAll,
    deployment_zone,
    infiltrators,
    must_drop,
)
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import aim_of
from sim.games.skirmish.window.describe import arms, show_model, whereabouts
from sim.games.skirmish.window.tool import Tool
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import listed


class Deploying(Tool):
    hint = "Click a spot for each fighter in turn, or place them all at once."

    def update(self) -> None:
        if not self.desk.selected:
            self._take_next()

    def _left(self) -> list[str]:
        """Those who have yet to be placed by hand in this step."""
        state = self.state
        done = set()
        for entry in self.match.entries:
            if isinstance(entry.command, Deploy) and entry.state.decision == state.decision:
                done.add(entry.command.fighter)
        return [each.name for each in to_place(state) if each.name not in done]

    def _take_next(self) -> None:
        self.desk.selected = next(iter(self._left()), "")

    def _give(self, order: Deploy) -> None:
        self.match.give(order)
        self._take_next()

    def _place_all(self) -> None:
        work = partial(line_up, self.state, self._left())
        self.desk.shell.work_out(work, partial(self._take_line_up, self.state))

    def _take_line_up(self, asked_in: Skirmish, order: PlaceAll) -> None:
        if self.state is asked_in:
            self.match.give(order)
        self.desk.shell.stale = True

    def fighter(self) -> Fighter | None:
        fighter = self.state.fighters.get(self.desk.selected)
        return fighter if fighter and fighter.side == self.state.side else None

    def placing(self) -> Deploy | None:
        fighter = self.fighter()
        return self.at_pointer(partial(Deploy, fighter.name)) if fighter else None

    def click(self) -> None:
        if order := self.placing():
            self._give(order)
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
        name = state.sides[state.side].name
        if isinstance(state.decision, Infiltrating):
            column.title(f"{name} infiltrate")
            names = listed(each.name for each in infiltrators(state))
            column.text(f"{names} may set up again, anywhere that no enemy sees.")
        else:
            column.title(f"Deploy {name}")
            column.text(f"{aim_of(state)} Place fighters in the shaded zone, or hold them in reserve.")
        if fighter := self.fighter():
            detail = f"{whereabouts(fighter)} · {arms(fighter)}"
            show_model(column, state, fighter, detail)
            if must_drop(state, fighter):
                column.text(f"{fighter.name} must come down from orbit.")
            held = Deploy(fighter.name)
            column.buttons(
                self.order("Hold in reserve", held, "R")._replace(action=partial(self._give, held))
            )
            column.ui.key("Right click", None, "face")
        why_not = None if self._left() else "There is no one left to place."
        tip = "Find cover for all whom you have not placed by hand"
        column.buttons(
            Button("Place all", self._place_all, "P", why_not, tip=tip),
            self.order("Ready", Done(), "E", primary=True),
        )
