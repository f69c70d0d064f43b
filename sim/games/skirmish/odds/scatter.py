"""Exact odds for an aim point. Each is the share of a `Spread` that ends in some area."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from sim.games.skirmish.odds.salvo import Salvo
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import plan_approach
from sim.games.skirmish.rules.landing.piloting import Flight, check_odds
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top, room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.odds import ScatterOdds
from sim.orbit.scattering import orbital_spread, spread_of
from sim.table.marker import Marker
from sim.table.spread import Spread, settled
from sim.table.terrain import Point, Spot


@dataclass(frozen=True, kw_only=True)
class LandingOdds(ScatterOdds):
    clear: float
    obstructed: float
    sloppy: float = 0
    crash: float = 0
    path: tuple[Point, ...] = ()  # to be flown under cover

    @property
    def overshoot(self) -> float:
        return self.off_table


@dataclass(frozen=True, kw_only=True)
class StrikeOdds(ScatterOdds):
    """With several blasts, the figures of scatter and `levels` are for each one alone."""

    marker: Marker
    levels: dict[float, float]  # the chance of bursting at each height
    hit: dict[str, float]  # at least once, for each fighter and landed ship
    salvo: Salvo = field(compare=False, repr=False)

    @property
    def radius(self) -> float:
        return self.marker.radius

    @property
    def any_enemy(self) -> float:
        return self.salvo.any_hit[0]

    @property
    def any_friend(self) -> float:
        return self.salvo.any_hit[1]

    @property
    def out(self) -> dict[str, float]:
        """Each fighter's chance of being taken out of action, by the hits or by a fall."""
        return {name: chance for name, chance in self.salvo.out.items() if name in self.salvo.state.fighters}


@lru_cache(512)
def landing_spread(rules: Rules, flight: Flight) -> Spread:
    return spread_of(rules, check_odds(rules, flight).distances)


def scatter_odds(state: Skirmish, aim: Spot, spread: Spread) -> ScatterOdds:
    return ScatterOdds(aim=aim, spread=spread, edges=spread.off_edges(state.table, aim))


def _coming_down(state: Skirmish, craft: Craft, aim: Spot, spread: Spread) -> LandingOdds:
    edges = spread.off_edges(state.table, aim)
    clear = spread.misses_in(room_for(state, craft).region, aim)
    obstructed = 1 - spread.on_target - clear - sum(edges.values())
    if obstructed < 1e-12:  # float noise, where nothing is in the way
        obstructed = 0.0
    return LandingOdds(aim=aim, spread=spread, edges=edges, clear=clear, obstructed=settled(obstructed))


def landing_odds(state: Skirmish, ship: Craft, lz: Point | Spot, stunts: tuple[str, ...] = ()) -> LandingOdds:
    """Raises `Refused` for an illegal LZ."""
    approach = plan_approach(state, ship, lz, stunts)
    check = check_odds(state.rules, approach.flight)
    odds = _coming_down(state, ship, approach.lz, landing_spread(state.rules, approach.flight))
    return replace(odds, sloppy=float(check.sloppy), crash=float(check.crash), path=approach.path)


def pod_odds(state: Skirmish, pod: Craft, point: Point | Spot) -> LandingOdds:
    """A pod may be aimed anywhere, so even on target it may have to shift."""
    spread = orbital_spread(state.rules, state.hq(pod.side).targeting, state.rules.pod.deviation)
    return _coming_down(state, pod, on_top(state, point), spread)


def teleport_odds(state: Skirmish, point: Point | Spot) -> ScatterOdds:
    spread = orbital_spread(state.rules, state.hq(state.side).targeting, state.rules.teleport.deviation)
    return scatter_odds(state, on_top(state, point), spread)


def strike_odds(
    state: Skirmish, weapon: SupportWeapon, targeting: int, point: Point | Spot, heading: float = 0
) -> StrikeOdds:
    aim = on_top(state, point)
    spread = orbital_spread(state.rules, targeting, weapon.deviation)
    salvo = Salvo(state, weapon, targeting, aim, heading)
    return StrikeOdds(
        aim=aim,
        spread=spread,
        edges=spread.off_edges(state.table, aim),
        marker=weapon.marker(heading),
        levels=spread.levels(state.table, aim),
        hit=salvo.hit,
        salvo=salvo,
    )
