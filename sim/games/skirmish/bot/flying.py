"""Where to land a ship, and with which stunts: every way that the landing can go, at its exact chance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from sim.dice.exact import chances
from sim.dice.rolls import Cup
from sim.engine.players import Choice
from sim.errors import Refused
from sim.games.skirmish.bot.chart import UNSEEN
from sim.games.skirmish.bot.drops import OBSTRUCTED, OVERSHOOT, Rings, clear_spots, shortlist, with_upwind
from sim.games.skirmish.bot.errands import Errand, errand_of
from sim.games.skirmish.bot.flak import Damage, Exposure, Flak, added
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.odds.scatter import LandingOdds, landing_odds
from sim.games.skirmish.rules.events.support import Mishap
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.piloting import (
    Flight,
    check_odds,
    landing_check,
    roll_mishap,
    touches_and_goes,
)
from sim.games.skirmish.rules.landing.stunts import Stunt, declared, flying, stunts_of
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.scattering import distance_odds
from sim.table.shapes import Floats
from sim.table.terrain import Spot, bearing_to
from sim.words import count, percent

SHORTLIST = 2  # LZs of each sort whose exact odds it works out: the nearest, the safest, and so on
LONGEST_WAIT = 3  # the enemy turns on the ground whose fire it counts
WORTH_A_STUNT = 0.05  # it does not think of one that could gain less

Policy = Mapping[str, bool]  # the stunts that a bot always, or never, flies


class Way(NamedTuple):
    """How a landing goes, apart from its scatter."""

    mishap: Mishap | None
    leaves: bool  # in the same turn


@lru_cache(256)
def _ways(rules: Rules, flight: Flight) -> dict[Way, Floats]:
    """For each way, the chance of it together with each whole number of inches of scatter."""

    def fly(cup: Cup) -> tuple[Way, int]:
        roll, dice = landing_check(rules, cup, flight)
        rolled = roll_mishap(rules, cup, roll.total)
        return Way(rolled[1] if rolled else None, touches_and_goes(rules, flight, roll.total)), dice

    dice_by_way: dict[Way, dict[int, Fraction]] = defaultdict(dict)
    for (way, dice), chance in chances(fly).items():
        dice_by_way[way][dice] = chance
    found = {}
    for way, dice_odds in dice_by_way.items():
        distances = distance_odds(rules, dice_odds)
        found[way] = np.array([float(distances.get(inches, 0)) for inches in range(max(distances) + 1)])
    return found


class Fire:
    """What the enemy's fire costs a ship on some spots, by the stunts that it flies."""

    def __init__(self, errand: Errand, exposure: Exposure, turns_down: Floats) -> None:
        self.errand = errand
        self.exposure = exposure
        self.turns_down = turns_down
        self._flak: dict[tuple[str, ...], Flak] = {}
        self._costs: dict[tuple[Flak, Way], Floats] = {}

    def flak(self, stunts: tuple[str, ...]) -> Flak:
        errand = self.errand
        rules = errand.state.rules
        evasions = tuple(each.name for each in declared(rules, stunts) if each.to_hit)
        if evasions not in self._flak:
            ship = flying(rules, errand.ship, evasions)
            self._flak[evasions] = Flak(errand.state, errand.outlook, ship, self.exposure)
        return self._flak[evasions]

    def cost(self, stunts: tuple[str, ...], way: Way) -> Floats:
        flak = self.flak(stunts)
        if (flak, way) not in self._costs:
            coming_in = flak.on_the_way_in
            if way.mishap == "sloppy":
                coming_in = added(coming_in, flak.pot_shots)
            in_all = coming_in if way.leaves else self.after_waiting(flak, coming_in)
            self._costs[flak, way] = self.errand.cost(coming_in, in_all)
        return self._costs[flak, way]

    @cached_property
    def at_the_edge(self) -> float:
        """The cost to a ship that comes back from an overshoot, when its stunts have worn off."""
        inland = self.errand.outlook.chart.inland
        return float(self.cost((), STAYS)[inland <= inland.min() + self.errand.ship.radius].mean())

    def after_waiting(self, flak: Flak, before: Damage) -> Damage:
        """A stunt guards the ship only in the first enemy turn."""
        damage = added(before, flak.on_the_ground)
        for turn in range(2, min(LONGEST_WAIT, int(self.turns_down.max())) + 1):
            damage = np.where(self.turns_down >= turn, added(damage, self.flak(()).on_the_ground), damage)
        return damage


STAYS = Way(mishap=None, leaves=False)


class Site:
    """One LZ, and what each set of stunts is worth there."""

    def __init__(self, errand: Errand, anywhere: Fire, lz: Spot, roofed: bool) -> None:
        self.errand = errand
        self.anywhere = anywhere
        self.lz = lz
        self.roofed = roofed
        state = errand.state
        outlook = errand.outlook
        self.waypoint = outlook.chart.nearest(lz)
        exposure = Exposure.at(state, outlook, errand.ship, lz)
        self.here = Fire(errand, exposure, errand.turns_down[[self.waypoint]])
        self.rings = Rings(state, outlook, lz, clear_spots(state, outlook, errand.ship))

    def stunts_to_try(self) -> Iterator[tuple[str, ...]]:
        errand = self.errand
        fire = float(self.here.cost((), STAYS)[0])
        haste = errand.leaving[self.waypoint] - errand.staying[self.waypoint]
        return _stunts_to_try(
            list(stunts_of(errand.state.rules).values()),
            roofed=self.roofed,
            under_fire=fire > WORTH_A_STUNT,
            worth_leaving=fire + haste > WORTH_A_STUNT,
        )

    def worth(self, stunts: tuple[str, ...], odds: LandingOdds) -> float:
        errand = self.errand
        rules = errand.state.rules
        worth = -errand.load * (OVERSHOOT * odds.off_table + OBSTRUCTED * odds.obstructed)
        worth -= odds.off_table * self.anywhere.at_the_edge
        if rules.obstructed_landing == "crash":
            worth -= errand.crash_cost * odds.obstructed
        for way, distances in _ways(rules, Flight.of(errand.ship, stunts)).items():
            worth += float(self._by_ring(stunts, way, len(distances)) @ distances)
        return worth

    def _by_ring(self, stunts: tuple[str, ...], way: Way, size: int) -> Floats:
        """The worth of a landing that goes that way, for each whole number of inches of scatter."""
        errand = self.errand
        if way.mishap == "crash":
            return self.rings.means(errand.staying, size) - errand.crash_cost
        ground = errand.leaving if way.leaves else errand.staying
        calm = way._replace(mishap=None)
        here = float(self.here.cost(stunts, calm)[0])
        means = self.rings.means(ground - self.anywhere.cost(stunts, calm), size)
        means[0] = ground[self.waypoint] - here
        # Pot shots are aimed at the LZ, wherever the ship ends up.
        return means - (float(self.here.cost(stunts, way)[0]) - here)

    def why(self, stunts: tuple[str, ...], odds: LandingOdds) -> str:
        watchers = int((self.here.exposure.cover != UNSEEN).sum())
        seen = (
            f"seen by {count(watchers, 'enemy', 'enemies')}" if watchers else "and out of the enemy's sight"
        )
        gains = [self._gain(each, stunts, odds) for each in declared(self.errand.state.rules, stunts)]
        sentences = [f"{percent(odds.on_target + odds.clear, 0)} to land clear, {seen}", *gains]
        if mishap := odds.sloppy + odds.crash:
            sentences.append(f"The risk of a mishap is {percent(mishap, 0)}")
        return ". ".join(sentences)

    def _gain(self, stunt: Stunt, stunts: tuple[str, ...], odds: LandingOdds) -> str:
        """What one of the stunts is flown for."""
        errand = self.errand
        rules = errand.state.rules
        others = tuple(each for each in stunts if each != stunt.name)
        if stunt.under_cover and self.roofed:
            return f"{stunt.title} gets it in under the roof"
        if stunt.lifts_off:
            ways = _ways(rules, Flight.of(errand.ship, stunts))
            away = sum(distances.sum() for way, distances in ways.items() if way.leaves)
            return f"{stunt.title} is {percent(away, 0)} to be away at once, {errand.why_leave}"
        if stunt.to_hit:
            return f"{stunt.title} {self._fire_saved(others, stunts)}"
        without = float(check_odds(rules, Flight.of(errand.ship, others)).distances.get(0, 0))
        return f"{stunt.title} makes it {percent(odds.on_target, 0)} to be dead on, not {percent(without, 0)}"

    def _fire_saved(self, without: tuple[str, ...], stunts: tuple[str, ...]) -> str:
        flaks = self.here.flak(without), self.here.flak(stunts)
        cold, hot = (self.here.after_waiting(each, each.on_the_way_in)[:, 0] for each in flaks)
        if cold[-1] >= WORTH_A_STUNT:
            return f"cuts the risk of being shot down from {percent(cold[-1], 0)} to {percent(hot[-1], 0)}"
        return f"cuts the risk of damage from {percent(1 - cold[0], 0)} to {percent(1 - hot[0], 0)}"


def landings(state: Skirmish, outlook: Outlook, ship: Craft, policy: Policy) -> Iterator[Choice]:
    """The ways to land a ship, best first."""
    rated = []
    for site in _sites(errand_of(state, outlook, ship)):
        for stunts in dict.fromkeys(_stunts_flown(policy, each) for each in site.stunts_to_try()):
            try:
                odds = landing_odds(state, ship, site.lz, stunts)
            except Refused:
                continue
            rated.append((site.worth(stunts, odds), site, stunts, odds))
    for _, site, stunts, odds in sorted(rated, key=lambda each: -each[0]):
        heading = bearing_to(site.lz, (state.table.width / 2, state.table.depth / 2))
        yield Choice(Land(site.lz, stunts, heading), site.why(stunts, odds))
    if anywhere := room_for(state, ship).nearest((0, 0)):
        yield Choice(Land(anywhere, _stunts_flown(policy)), "Lands wherever there is room")


def _sites(errand: Errand) -> list[Site]:
    """The best LZs for a ship that leaves at once and for one that stays, and any better under a roof."""
    state = errand.state
    outlook = errand.outlook
    ship = errand.ship
    fire = Fire(errand, Exposure.anywhere(outlook, ship), errand.turns_down)
    clear = clear_spots(state, outlook, ship)
    bold = np.maximum(errand.leaving, errand.staying) / errand.load
    safe = (errand.staying - fire.cost((), STAYS)) / errand.load
    in_the_open = []
    under_a_roof = []
    for ground in (bold, safe):
        in_the_open += shortlist(outlook, ground, clear, ship, SHORTLIST)
        better = outlook.chart.hangars(ship.radius, ship.height) & (
            ground > ground[clear].max(initial=-np.inf)
        )
        under_a_roof += shortlist(outlook, ground, better, ship, SHORTLIST)
    in_the_open = with_upwind(state, list(dict.fromkeys(in_the_open)), ship)
    sites = [Site(errand, fire, lz, roofed=False) for lz in in_the_open]
    return sites + [Site(errand, fire, lz, roofed=True) for lz in dict.fromkeys(under_a_roof)]


def _stunts_flown(policy: Policy, wanted: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The wanted stunts, with those that the bot always flies and without those that it never does."""
    named = dict.fromkeys([*wanted, *policy])
    return tuple(each for each in named if policy.get(each, True))


def _stunts_to_try(
    known: list[Stunt], roofed: bool, under_fire: bool, worth_leaving: bool
) -> Iterator[tuple[str, ...]]:
    """Each set with at most one stunt to get under a roof, to dodge fire, to leave, and to land nearer."""
    ways_in = [(each.name,) for each in known if each.under_cover]
    evasions = [(each.name,) for each in known if under_fire and each.to_hit < 0]
    getaways = [(each.name,) for each in known if worth_leaving and each.lifts_off]
    aids = [(each.name,) for each in known if each.precise or each.deviation < 0 or each.modifier < 0]
    for parts in product(ways_in if roofed else [()], [(), *evasions], [(), *getaways], [(), *aids]):
        yield sum(parts, ())
