"""Aiming what comes from orbit: strikes, pods, the teleporter and the scanner."""

from collections.abc import Callable, Hashable
from functools import partial

from sim.draw import theme
from sim.draw.marks import draw_aim, draw_ring
from sim.errors import BadInput, Refused
from sim.files import given
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.markers import draw_marker
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.side_view import Beam
from sim.games.skirmish.lab.goals import hits
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds, pod_odds, strike_odds, teleport_odds
from sim.games.skirmish.rules.calling.calls import Sweep
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Command, Skirmish
from sim.games.skirmish.rules.strikes.pods import sweep_check
from sim.games.skirmish.window.advice import Advice
from sim.games.skirmish.window.aiming import Aiming, Odds, show_outcomes
from sim.games.skirmish.window.describe import portrait, support_weapon, whereabouts
from sim.games.skirmish.window.tool import Desk, Tool
from sim.orbit.odds import ScatterOdds
from sim.table.terrain import Point
from sim.window import boxes
from sim.window.column import Column
from sim.window.play.scattering import show_distances
from sim.window.widgets import Button, button, split
from sim.words import level, percent

MOST_LISTED = 3
TURN = 15  # degrees by which one press turns a strip


def show_any_hit(column: Column, odds: StrikeOdds) -> None:
    column.tiles(
        ("Any enemy", percent(odds.any_enemy), theme.ON_TARGET),
        ("Any friend", percent(odds.any_friend), theme.HIT),
    )


def show_heading(column: Column, heading: float, turn_to: Callable[[float], object]) -> None:
    """A strip looks the same from either end, so its heading runs up to 180°."""

    def turn(to: float) -> None:
        turn_to(to % 180)

    def typed(text: str) -> None:
        try:
            turn(given.number("The heading", float(text.strip().rstrip("°") or 0), -360, 360))
        except (ValueError, BadInput):
            raise Refused("A heading is a number of degrees, clockwise from the top of the table.") from None

    left, middle, right = split(column.labelled("Heading", "Of the strip, clockwise from north"), [1, 1.2, 1])
    anticlockwise = partial(turn, heading - TURN)
    clockwise = partial(turn, heading + TURN)
    button(column.ui, left, Button(f"−{TURN}°", anticlockwise))
    boxes.box(column.ui, middle, "Strip's heading", f"{heading:g}°", typed)
    button(column.ui, right, Button(f"+{TURN}°", clockwise))
    column.ui.key("R", clockwise, "turn the strip")
    column.ui.key("Shift R", anticlockwise)


def show_hits(column: Column, state: Skirmish, odds: StrikeOdds, most: int) -> None:
    likeliest = sorted(((chance, name) for name, chance in odds.hit.items() if chance), reverse=True)
    foes, friends = hits(state, odds)
    column.heading("Who may be hit", f"on average {foes:.2f} enemies, {friends:.2f} friends")
    show_any_hit(column, odds)
    for chance, name in likeliest[:most]:
        model = state.model(name)
        friend = model.side == state.side
        where = level(model.at[2]) if isinstance(model, Craft) else whereabouts(model)
        chip = theme.HIT if friend else theme.ON_TARGET
        if friend:
            where += ", one of yours"
        out = f"{percent(odds.salvo.out[name])} {'wrecked' if isinstance(model, Craft) else 'out'}"
        icon, _ = column.item(name, f"{out} · {where}", note=percent(chance), chip=chip)
        portrait(column.pen, model, icon)
    # The rows keep their room, so that nothing below them jumps as the mouse moves.
    column.y += 44 * max(0, most - len(likeliest))


class FromOrbit(Aiming[Odds]):
    def __init__(self, desk: Desk, name: str, order_for: Callable[[Point], Command]) -> None:
        super().__init__(desk)
        self.name, self.order_for, self.hq = name, order_for, self.state.hq(self.state.side)

    def command(self, odds: Odds) -> Command:
        return self.order_for(odds.aim[:2])

    def over(self, board: SkirmishBoard) -> None:
        super().over(board)
        if self.pinned:
            board.flag("Click again to confirm", self.point, theme.ON_TARGET, 2 * board.inch, 0)

    def introduce(self, column: Column, title: str, about: str) -> None:
        column.title(title)
        column.byline(about, f"Targeting {self.hq.targeting}")


class StrikeAiming(FromOrbit[StrikeOdds]):
    def __init__(self, desk: Desk, name: str, order_for: Callable[[Point, float], Command]) -> None:
        """`order_for` takes the aim point and the heading."""
        super().__init__(desk, name, lambda point: order_for(point, self.heading))
        self.weapon = self.state.battery(self.state.side, name).weapon
        self.heading = 0.0
        self.advice = Advice(desk.shell, lambda: Plan(self.state, self.weapon, heading=self.heading))

    def choices(self) -> Hashable:
        return self.heading

    def assess(self, point: Point) -> StrikeOdds:
        return strike_odds(self.state, self.weapon, self.hq.targeting, point, self.heading)

    def under(self, board: SkirmishBoard) -> None:
        super().under(board)
        if self.weapon.length and self.odds and self.advice and self.advice.survey:
            draw_marker(board, self.odds.aim, self.odds.marker)

    def cutaway(self) -> Cutaway | None:
        if self.odds is None:
            return None
        beam = Beam(self.odds.aim, self.odds.marker.east_west, self.weapon.penetrating, struck=False)
        return Cutaway.through(self.point, beam)

    def panel(self, column: Column) -> None:
        self.introduce(
            column,
            f"Aim the {self.name}",
            support_weapon(self.state.rules, self.weapon),
        )
        if self.weapon.length:
            show_heading(column, self.heading, partial(setattr, self, "heading"))
        if (odds := self.odds) and (cut := self.cutaway()) and self.desk.shows("odds"):
            show_hits(column, self.state, odds, MOST_LISTED)
            column.heading(
                "Side view",
                f"on target it bursts {'at ground level' if not odds.aim[2] else level(odds.aim[2])}",
            )
            draw_cutaway(column.pen, column.take(104), self.state, cut)
            column.tiles(
                ("On target", percent(odds.on_target), theme.ON_TARGET),
                ("Off the table", percent(odds.off_table), theme.OVERSHOOT),
            )
            if self.desk.shows("distances"):
                show_distances(column, odds)
        self.show_buttons(column)


class PodAiming(FromOrbit[LandingOdds]):
    verb = "Drop here"

    def __init__(self, desk: Desk, name: str, order_for: Callable[[Point], Command]) -> None:
        super().__init__(desk, name, order_for)
        self.advice = Advice(desk.shell, lambda: Plan(self.state, self.state.craft[name]))

    def assess(self, point: Point) -> LandingOdds:
        return pod_odds(self.state, self.state.craft[self.name], point)

    def over(self, board: SkirmishBoard) -> None:
        board.draw_craft(self.state.craft[self.name], self.point, opacity=0.8)
        pod = self.state.craft[self.name]
        lz = self.odds.aim if self.odds and self.odds.on_target else None
        if lz and self.keep("no way out", lz, lambda: no_way_out(self.state, pod, lz)):
            board.flag("No one could get out here", self.point, theme.OBSTRUCTED, board.radius(pod) + 2, 180)
        super().over(board)

    def panel(self, column: Column) -> None:
        self.introduce(column, f"Aim {self.name}", "It settles on the nearest clear point")
        if self.odds and self.desk.shows("odds"):
            show_outcomes(column, self.state, self.state.craft[self.name], self.odds)
            if self.desk.shows("distances"):
                show_distances(column, self.odds)
        self.show_buttons(column)


class TeleportAiming(FromOrbit[ScatterOdds]):
    verb = "Teleport"

    def assess(self, point: Point) -> ScatterOdds:
        return teleport_odds(self.state, point)

    def panel(self, column: Column) -> None:
        self.introduce(column, "Aim the teleporter", self.name)
        if self.odds and self.desk.shows("odds"):
            column.figure("On target", percent(self.odds.on_target), theme.ON_TARGET)
            column.figure(
                "Off the table", percent(self.odds.off_table), theme.OVERSHOOT, "they stay in reserve"
            )
            if self.desk.shows("distances"):
                show_distances(column, self.odds)
        self.show_buttons(column)


class Sweeping(Tool):
    hint = "Click the middle of the sweep."

    def click(self) -> None:
        if self.desk.pointer:
            self.match.give(Sweep(self.desk.pointer))

    def over(self, board: SkirmishBoard) -> None:
        if point := self.desk.pointer:
            draw_ring(
                board.pen,
                board.at(point),
                self.state.rules.sweep.radius * board.inch,
                theme.ON_TARGET,
                dashed=True,
            )
            draw_aim(board.pen, board.at(point), 11, theme.ON_TARGET)

    def panel(self, column: Column) -> None:
        column.title("Scanner sweep")
        column.text(self.state.rules.explain("sweep"))
        column.figure("Locks on", percent(sweep_check(self.state).chance), theme.ON_TARGET)
        column.y += 6
        column.buttons(Button("Cancel", lambda: self.desk.open(None), "Esc"))
