"""Choosing a landing zone and stunts."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_ring
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.lab_map import draw_fire
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.lab.plan import Plan, first_landing
from sim.games.skirmish.odds.scatter import LandingOdds
from sim.games.skirmish.rules.kit import Stunt
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.piloting import STUNTS, Flight, flight_modifiers, stunt_modifier
from sim.games.skirmish.rules.landing.pot_shots import pot_shooters
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.window.advice import Advice
from sim.games.skirmish.window.aiming import Aiming, show_distances, show_outcomes
from sim.games.skirmish.window.tool import Desk
from sim.table.terrain import Point
from sim.window.column import Column
from sim.words import count, level, percent, signed


def show_stunts(
    column: Column, rules: Rules, flight: Flight, choose: Callable[[tuple[Stunt, ...]], object]
) -> None:
    effects = {
        "touch-and-go": "Unload and lift off this turn",
        "hot-and-heavy": f"Shots at the ship are {signed(rules.hot_and_heavy.to_hit)} to hit",
        "precise-placement": "Dead on if under Ld. *Added if over",
        "nifty-flying": "May land under a roof",
    }
    for number, stunt in enumerate(STUNTS, 1):
        note = signed(stunt_modifier(rules, flight, stunt)) + ("*" if stunt == "precise-placement" else "")
        flipped = tuple(each for each in STUNTS if (each in flight.stunts) != (each == stunt))
        flip, title = partial(choose, flipped), rules.rules[stunt].title
        column.toggle(
            title,
            effects[stunt],
            stunt in flight.stunts,
            flip,
            note,
            f"{title} (key {number})\n{rules.explain(stunt)}",
        )
        column.ui.key(str(number), flip)
    column.ui.key("1–4", None, "stunts")


class Landing(Aiming[LandingOdds]):
    lasting = True
    what, verb = "LZ", "Land here"

    def __init__(self, desk: Desk, decision: ChooseLZ) -> None:
        state = desk.match.state
        self.ship = state.craft[decision.ship]
        start = room_for(state, self.ship).nearest((state.table.width / 2, state.table.depth * 0.4))
        super().__init__(desk, start[:2] if start else None)
        self.stunts: tuple[Stunt, ...] = ()
        self.clear, self.heading = self.ship.radius, 0
        self.advice = Advice(
            desk.shell, lambda: Plan(self.state, self.state.craft[self.ship.name], self.stunts)
        )

    def choices(self) -> Hashable:
        return self.stunts, self.desk.view.cut, self.desk.ui.shift

    def assess(self, point: Point) -> LandingOdds:
        """With Nifty Flying, a legal spot under a roof is meant before the roof itself."""
        nifty = "nifty-flying" in self.stunts
        spots = self.desk.view.spots(point, nifty != self.desk.ui.shift)
        ship = self.state.craft[self.ship.name]
        return first_landing(self.state, ship, spots if nifty else spots[:1], self.stunts)

    def command(self, odds: LandingOdds) -> Land:
        return Land(odds.aim, self.stunts, self.heading)

    def turn(self) -> None:
        self.heading = (self.heading + 45) % 360

    def shooters(self) -> list[Fighter]:
        aim = self.odds.aim if self.odds else None
        ship = replace(self.ship, hot="hot-and-heavy" in self.stunts)
        return self.keep(
            "shooters", (aim, ship.hot), lambda: pot_shooters(self.state, ship, aim) if aim else []
        )

    def warning(self) -> str:
        """What to say of a legal LZ that is of no use; nothing of any other."""
        if self.odds is None or self.refusal:
            return ""
        aim = self.odds.aim
        if not self.keep("no way out", aim, lambda: no_way_out(self.state, self.ship, aim)):
            return ""
        return "No one could get out here" if self.state.aboard(self.ship.name) else "No one could board here"

    def under(self, board: SkirmishBoard) -> None:
        super().under(board)
        if self.refusal and not (self.advice and self.advice.goal):
            draw_area(
                board.pen,
                board.camera,
                room_for(self.state, self.ship).region.geometry,
                theme.ON_TARGET,
                0.16,
            )
        elif self.odds and not self.refusal:
            draw_fire(board, self.shooters(), self.odds.aim, self.clear)

    def over(self, board: SkirmishBoard) -> None:
        at = self.refusal[0] if self.refusal else self.point
        colour = theme.HIT if self.refusal else theme.ON_TARGET if self.pinned else theme.TEXT
        board.draw_craft(
            replace(self.ship, heading=self.heading),
            at,
            opacity=0.45 if self.refusal else 1 if self.pinned else 0.85,
        )
        draw_ring(board.pen, board.at(at), board.radius(self.ship), colour, dashed=not self.pinned)
        super().over(board)
        if warning := self.warning():
            board.flag(warning, at, theme.OBSTRUCTED, board.radius(self.ship) + 2, 180)
        if self.pinned and not self.refusal:
            board.flag("Click again to land", at, theme.ON_TARGET, board.radius(self.ship) + 2, 0)

    def cutaway(self) -> Cutaway | None:
        return Cutaway.through(self.point)

    def panel(self, column: Column) -> None:
        rules, ship = self.state.rules, self.state.craft[self.ship.name]
        flight = Flight.of(ship, self.stunts)
        added = sum(each.value for each in flight_modifiers(rules, flight))
        column.title(f"Land {ship.name}")
        pilot = ", ".join(
            [ship.pilot or "The pilot", *(each.replace("-", " ").title() for each in ship.skills)]
        )
        dice = f"two dice {signed(added)}" if added else "two dice"
        column.byline(f"{pilot}: {dice}, roll low", f"Ld {ship.ld}")
        show_stunts(column, rules, flight, partial(setattr, self, "stunts"))
        if self.odds:
            self._show_odds(column, self.odds)
        else:
            column.text(self.refusal[1] if self.refusal else "", theme.HIT)
        self.show_buttons(column)
        if warning := self.warning():
            column.text(f"{warning}: no free spot by the hull is within a walk.", theme.OBSTRUCTED)
        column.ui.key("R", self.turn, "rotate")

    def _show_odds(self, column: Column, odds: LandingOdds) -> None:
        rules = self.state.rules
        crashes = rules.obstructed_landing == "crash"
        show_outcomes(column, self.state, self.ship, odds, "at the last legal point" if self.refusal else "")
        shooters = len(self.shooters())
        seen = (
            f"{count(shooters, 'enemy', 'enemies')} can fire on this LZ"
            if shooters
            else "No enemy can fire on this LZ"
        )
        column.y += 3
        column.text(
            f"{seen} ({level(odds.aim[2])}). If the check is over {rules.landing.mishap_above}:",
            theme.MUTED,
            12,
        )
        sloppy = "Pot shots" if shooters and rules.pot_shots_at == "lz" else "Sloppy"
        column.tiles(
            (sloppy, percent(odds.sloppy), theme.SIDES[1]),
            ("Crash" + (" (mishap)" if crashes else ""), percent(odds.crash), theme.HIT),
        )
        show_distances(column, odds)
