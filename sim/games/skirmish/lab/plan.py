"""What is to come down, and what for: everything but the aim point."""

from dataclasses import dataclass
from typing import Literal

from sim.errors import Refused
from sim.games.skirmish.odds.scatter import (
    LandingOdds,
    StrikeOdds,
    landing_odds,
    landing_spread,
    pod_odds,
    strike_odds,
)
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import crashes_if_obstructed
from sim.games.skirmish.rules.landing.piloting import Flight
from sim.games.skirmish.rules.landing.stunts import goes_under_cover
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.scenario import Scenario, Zone
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.scattering import orbital_spread
from sim.table.marker import Marker
from sim.table.spread import Spread
from sim.table.standing import floors
from sim.table.terrain import Point, Spot
from sim.words import count, degrees, inches

Goal = Literal["clear", "near", "unseen"]
StrikeGoal = Literal["hits", "out"]
Odds = LandingOdds | StrikeOdds
REACH = 8.0  # from the middle of a stock hull: its rim, getting out, and one move


@dataclass(frozen=True)
class Plan:
    """It belongs to the side whose turn it is. A strike has goals of its own, and ignores `goal`."""

    state: Skirmish
    load: Craft | SupportWeapon
    stunts: tuple[str, ...] = ()
    goal: Goal = "clear"
    objective: Point = (0, 0)
    reach: float = REACH
    heading: float = 0  # of a strip
    strike_goal: StrikeGoal = "hits"

    @property
    def blasts(self) -> int:
        return self.load.blasts if isinstance(self.load, SupportWeapon) else 1

    @property
    def marker(self) -> Marker:
        """The shape of the blast, or of the hull."""
        if isinstance(self.load, SupportWeapon):
            return self.load.marker(self.heading)
        return Marker(self.load.radius)

    @property
    def ship(self) -> Craft | None:
        return self.load if isinstance(self.load, Craft) and self.load.kind == "ship" else None

    @property
    def is_strike(self) -> bool:
        return isinstance(self.load, SupportWeapon)

    @property
    def place(self) -> str:
        return "LZ" if self.ship else "aim point"

    @property
    def targeting(self) -> int:
        return self.state.hq(self.state.side).targeting

    @property
    def deviation(self) -> int:
        return self.state.rules.pod.deviation if isinstance(self.load, Craft) else self.load.deviation

    @property
    def spread(self) -> Spread:
        if self.ship:
            return landing_spread(self.state.rules, Flight.of(self.ship, self.stunts))
        return orbital_spread(self.state.rules, self.targeting, self.deviation)

    @property
    def crashes_if_obstructed(self) -> bool:
        return isinstance(self.load, Craft) and crashes_if_obstructed(self.state.rules, self.load)

    @property
    def approximate(self) -> bool:
        """Whether the chance of its goal rests on the grid."""
        return not self.is_strike and self.goal != "clear"

    def spots(self, point: Point) -> list[Spot]:
        """The levels that could be aimed at, lowest first."""
        top = on_top(self.state, point)
        under = floors(self.state.table, point) if goes_under_cover(self.state.rules, self.stunts) else []
        return [*sorted((*point, each.height) for each in under if each.height < top[2]), top]

    def odds(self, aim: Point | Spot) -> Odds:
        """Raises `Refused` for an illegal aim. With no height, the lowest legal level is meant."""
        if isinstance(self.load, SupportWeapon):
            return strike_odds(self.state, self.load, self.targeting, aim, self.heading)
        if not self.ship:
            return pod_odds(self.state, self.load, aim)
        spots = [aim] if len(aim) == 3 else self.spots(aim)
        return first_landing(self.state, self.load, spots, self.stunts)

    @property
    def title(self) -> str:
        return self.load.name if isinstance(self.load, Craft) else self.load.name.capitalize()

    @property
    def about(self) -> str:
        ship = self.ship
        if ship:
            flown = " + ".join(self.state.rules.rules[each].title for each in self.stunts) or "no stunts"
            text = f"Ld {ship.ld}, {flown}"
            if ship.damage:
                text += f", {count(ship.damage, 'hull point')} lost"
            return text
        text = f"Targeting {self.targeting}, deviation {self.deviation}"
        if isinstance(self.load, SupportWeapon):
            text += f", {pattern_of(self.load, self.heading)}"
        return text

    @property
    def aim_of(self) -> str:
        """The goal, as the label of its figure."""
        if self.is_strike:
            return "Enemies out, less friends" if self.strike_goal == "out" else "Enemies hit, less friends"
        near = f"Within {inches(self.reach)} of the objective"
        return {"clear": "A clear landing", "near": near, "unseen": "Unseen by the enemy"}[self.goal]


def pattern_of(weapon: SupportWeapon, heading: float) -> str:
    """A weapon's markers, in a few words."""
    text = f"radius {inches(weapon.radius, 2)}"
    if weapon.length:
        text += f", a strip of {inches(weapon.length, 2)} at {degrees(heading)}"
    if weapon.blasts > 1:
        text += f", {weapon.blasts} blasts"
    return text


def first_landing(state: Skirmish, ship: Craft, spots: list[Spot], stunts: tuple[str, ...]) -> LandingOdds:
    """The odds at the first legal LZ of several; with none, the reason against the first."""
    refusals = []
    for spot in spots:
        try:
            return landing_odds(state, ship, spot, stunts)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def usual_objective(scenario: Scenario) -> Point:
    """In the scenario's first zone, or else the middle of the table."""
    if not scenario.objective.zones:
        return scenario.table.width / 2, scenario.table.depth / 2
    return heart_of(scenario.objective.zones[0])


def heart_of(zone: Zone) -> Point:
    inside = zone.shape.representative_point()
    return round(inside.x, 1), round(inside.y, 1)
