"""The piloting phase: move a ship, or close with another to ram, board, grapple or dock."""

from functools import partial

from sim.draw import theme
from sim.draw.marks import draw_arrow
from sim.errors import refusal
from sim.frozen import replace
from sim.games.fleet.draw.chart import GUTTER, RAISED
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.odds import boarding_odds
from sim.games.fleet.rules.boarding import Board, Dock, Grapple
from sim.games.fleet.rules.gunnery import can_target, to_hit
from sim.games.fleet.rules.piloting import Move, Ram, check_pilot, check_tow, toward
from sim.games.fleet.rules.rounds import pilots
from sim.games.fleet.rules.ships import SURFACE, Ship, Site, level
from sim.games.fleet.window.describe import show_model
from sim.games.fleet.window.forecast import show_boarding, show_ram
from sim.games.fleet.window.tool import Tool
from sim.window.column import Column
from sim.window.widgets import Button, segments
from sim.words import percent

Closing = Ram | Board | Grapple | Dock
ACTIONS: dict[str, type[Closing]] = {"Board": Board, "Ram": Ram, "Grapple": Grapple, "Dock": Dock}


class Piloting(Tool):
    target = ""  # once it is clicked
    chosen = ""  # action

    def ready(self) -> list[Ship]:
        return self.keep("ready", None, lambda: list(pilots(self.state)))

    def spent(self) -> list[str]:
        return [each.name for each in self.state.fleet(self.state.side) if each.piloted]

    @property
    def ship(self) -> Ship | None:
        return self.state.ships.get(self.desk.selected)

    @property
    def other(self) -> Ship | None:
        """The ship that it would close with: an enemy, or any hulk."""
        ship = self.ship
        other = self.state.ships.get(self.target) or self.desk.pointed
        if (
            not ship
            or not isinstance(other, Ship)
            or other.name == ship.name
            or refusal(check_pilot, self.state, ship)
        ):
            return None
        return other if other.side != ship.side or other.dead else None

    def update(self) -> None:
        self.keep("target", self.desk.selected, self._let_go)
        super().update()
        if not self.ship and (fleet := self.state.fleet(self.state.side)):
            self.desk.selected = next((each for each in fleet if each.crew), fleet[0]).name
        self.hint = (
            "Choose what to do, then press Enter."
            if self.target
            else "Click a row to move there, or a ship to ram, board or grapple it."
        )

    def _let_go(self) -> None:
        self.target = self.chosen = ""

    def action(self, ship: Ship, other: Ship) -> tuple[str, Closing]:
        """The one chosen, or else the first that is allowed, or else the likeliest to be meant."""
        allowed = self.keep(
            "allowed",
            (ship.name, other.name),
            lambda: [
                label
                for label, kind in ACTIONS.items()
                if not kind(ship.name, other.name).refusal(self.state)
            ],
        )
        label = self.chosen or next(iter(allowed), "Grapple" if other.dead else "Ram")
        return label, ACTIONS[label](ship.name, other.name)

    def pick(self, model: Ship | Site) -> None:
        again = model.name == self.target
        self.target = ""
        self.desk.pointed = model
        if self.ship and (other := self.other):
            self.target = other.name
            self.chosen = self.chosen if again else ""
        elif isinstance(model, Ship) and model.side == self.state.side:
            self.desk.select(model.name)

    def click(self) -> None:
        if isinstance(self.desk.pointed, Ship):
            self.pick(self.desk.pointed)
        elif self.target:
            self._let_go()
        elif self.ship and self.desk.level is not None:
            self.match.give(Move(self.ship.name, toward(self.ship, self.desk.level)))

    def right_click(self) -> None:
        self._let_go()

    def tips(self, model: Ship | Site) -> bool:
        return self.other is None

    def panel(self, column: Column) -> None:
        state = self.state
        ship = self.ship
        other = self.other
        if ship and other:
            self._show_closing(column, ship, other)
            return
        column.title("Pilot your ships")
        column.byline(
            "You move first this round" if state.first == state.side else "The enemy has moved",
            f"{len(self.ready())} to go",
        )
        if ship:
            show_model(column, state, ship)
            if reason := refusal(check_pilot, state, ship):
                column.text(reason, theme.MUTED, 12.5)
            self.show_orders(column, ship)
        if state.turn == 1 and state.scenario.briefing:
            column.heading("Briefing")
            column.text(state.scenario.briefing, theme.MUTED, 12.5)

    def _show_closing(self, column: Column, ship: Ship, other: Ship) -> None:
        state = self.state
        (label, command) = self.action(ship, other)
        column.title(f"{ship.name} closes with…")
        show_model(column, state, other)
        choose = partial(setattr, self, "chosen")
        segments(column.ui, column.take(30), "Action", {each: each for each in ACTIONS}, label, choose)
        if self.target:
            column.ui.key("Esc", self._let_go, "back")
            for each in ACTIONS:
                column.ui.key(str(list(ACTIONS).index(each) + 1), partial(choose, each))
            column.ui.key("1–4", None, "action")
        if reason := command.refusal(state):
            column.text(reason, theme.HIT, bold=True)
        elif isinstance(command, Ram):
            show_ram(column, state, ship, other)
        elif isinstance(command, Board):
            odds = self.keep(
                "odds",
                command,
                partial(boarding_odds, state.rules, ship, other, state.last_round - state.turn),
            )
            show_boarding(column, state, ship, other, odds)
        elif isinstance(command, Dock):
            column.text(
                f"No roll is needed. {ship.name} can then move, fight and jump with {other.name} aboard."
            )
        else:
            unable = refusal(check_tow, state.rules, ship, other)
            column.text(f"No roll is needed. {other.name} cannot then power up without leave.")
            column.text(
                unable or f"From next round {ship.name} tows it wherever it moves.",
                theme.OBSTRUCTED if unable else theme.ON_TARGET,
            )
        if other.side == ship.side and self.target:
            column.buttons(
                Button(f"Give {other.name} orders", partial(self.desk.select, other.name)), height=28
            )

    def footer(self) -> list[list[Button]]:
        ship = self.ship
        other = self.other
        if ship and other and self.target:
            label, command = self.action(ship, other)
            return [
                [
                    Button("Back", self._let_go),
                    self.order(f"{label} {other.name}", command, "Enter", primary=True, share=3),
                ]
            ]
        hold = [self.order("Hold", Move(ship.name, ship.su), "H", tip="Stay in this SU.")] if ship else []
        return [[*hold, *self.last_buttons()]]

    def lit(self) -> dict[int, bool]:
        """The rows that it can move to, and whether each is pointed at."""
        ship = self.ship
        state = self.state
        if not ship or self.target:
            return {}
        rows = range(SURFACE, state.scenario.depth + 1)
        reach = self.keep(
            "reach", ship.name, lambda: [su for su in rows if not Move(ship.name, su).refusal(state)]
        )
        return {su: su == self._level for su in reach}

    @property
    def _level(self) -> int | None:
        """The row under the mouse, or the nearest to it in reach."""
        ship = self.ship
        su = self.desk.level
        return None if not ship or su is None or isinstance(self.desk.pointed, Ship) else toward(ship, su)

    def over(self, board: Starmap) -> None:
        ship = self.ship
        other = self.other
        su = self._level
        if not ship or ship.name not in board.cells:
            return
        start = board.at(ship.name)
        if other and other.name in board.chart.spots:
            label, command = self.action(ship, other)
            reason = command.refusal(self.state)
            board.frame(other, theme.HIT if reason else theme.CREAM)
            if reason:
                board.labels.say(reason, board.at(other.name))
            else:
                draw_arrow(board.pen, *board.line_between(ship, other), theme.CREAM)
                words = f"{label}: press Enter" if self.target else f"Click to {label.lower()}…"
                board.labels.add(words, board.at(other.name), theme.CREAM, theme.INK, clear=24, prefer=0)
        elif su is not None and not self.target:
            if reason := Move(ship.name, su).refusal(self.state):
                board.labels.say(reason, self.desk.ui.mouse)
                return
            row = board.chart.rows[su]
            half = board.cells[ship.name].width / 2
            x = min(max(self.desk.ui.mouse[0], row.left + GUTTER + half), row.right - half)
            end = x, row.centery - RAISED * board.zoom
            if su != ship.su:
                board.draw_model(ship, end, 0.55)
                draw_arrow(board.pen, start, end, theme.CREAM)
            words = f"Move to {level(su)}" if su != ship.su else "Hold here"
            if su != self.desk.level:
                words += f": it moves only {ship.design.move}"
            board.labels.add(words, end, theme.CREAM, theme.INK, clear=20, prefer=180 if su < ship.su else 0)
            if self.desk.shows("odds"):
                self._show_reach(board, replace(ship, su=su))

    def _show_reach(self, board: Starmap, ship: Ship) -> None:
        """Its chance to hit each enemy from there, as they stand now."""
        gunnery = self.keep("gunnery", None, lambda: replace(self.state, now="gunnery"))
        for each in board.models:
            if isinstance(each, Ship) and can_target(gunnery, ship, each):
                board.tag(each, percent(to_hit(self.state.rules, ship, each).chance, 0), theme.CLEAR)
