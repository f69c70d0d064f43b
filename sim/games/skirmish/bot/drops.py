"""Where to bring down a ship, a pod or a teleport, and with which stunts."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import tau

import numpy as np

from sim.engine.players import Choice
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.bot.chart import FAR, UNSEEN
from sim.games.skirmish.bot.destinations import last_known, rivals
from sim.games.skirmish.bot.objective import able_fighters, evacuees, must_leave, needs_ammo
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.strikes import upwind_of
from sim.games.skirmish.bot.worth import hit_worth
from sim.games.skirmish.odds.scatter import LandingOdds, ScatterOdds, landing_odds, pod_odds, teleport_odds
from sim.games.skirmish.rules.landing.hatches import beside, no_way_out
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.stunts import Stunt, declared, stunts_of
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import on_top, room_for
from sim.games.skirmish.rules.shooting.guns import firings
from sim.games.skirmish.rules.state import Skirmish
from sim.table.shapes import Array, Floats
from sim.table.terrain import Point, Spot, bearing_to
from sim.words import count, percent

SHORTLIST = 4  # the spots under the open sky whose exact odds it works out
ROOFED_SHORTLIST = 2
SPACING = 4  # inches between them
SPOKE_WIDTH = 2  # inches to either side of a clock direction, within which a waypoint stands for it
INLAND_WORTH = 0.015  # each inch from the table's edge, in making a shortlist
INLAND_ENOUGH = 12
FIGHTING_RANGE = 8  # inches from the nearest enemy
ZONE_WON = 6  # the inches of walking that each spare fighter in a zone adds to it

# These are for each passenger, on the scale of the ground's worth.
OVERSHOOT = 0.5
OBSTRUCTED = 0.03
CRASH = 1.5
SNATCH = 0.4
HEAVY_FLAK = 0.05  # from this much, it thinks of coming in hot

LEAST_FEAR = 0.5  # of a crash, before its caution is added
POT_SHOT = 0.25  # about the chance that a watcher hits a ship on its way in
HOT_FLAK = 0.4  # about the share of those hits that are left by each -2 to hit

Policy = Mapping[str, bool]  # the stunts that a bot always, or never, flies


def _walk_left(state: Skirmish, outlook: Outlook, craft: Craft | None) -> Floats:
    """For each waypoint, how far it is from where the craft's load is needed."""
    chart = outlook.chart
    own = able_fighters(state)
    if craft and craft.kind == "supply" and own:
        fetchers = [each for each in own if needs_ammo(each)] or own
        return np.asarray(np.mean([chart.costs(each.at) for each in fetchers], axis=0))
    if must_leave(state) and evacuees(state):
        walks = np.sort([chart.costs(each.at) for each in evacuees(state)], axis=0)
        # The nearest, with one to spare. It counts double, since the ship waits under fire.
        return np.asarray(2 * walks[: must_leave(state) + 1].mean(axis=0))
    to_zones = []
    for zone, foes in zip(state.scenario.objective.zones, rivals(outlook), strict=True):
        if chart.inside(zone).any():
            friends = sum(zone.holds(each.at) for each in own)
            to_zones.append(chart.costs(chart.middle(zone)) + ZONE_WON * max(0, friends - foes))
    if to_zones:
        return np.asarray(np.min(to_zones, axis=0))
    if outlook.foes:
        return np.asarray(np.abs(outlook.nearest_foe - FIGHTING_RANGE))
    return chart.apart(last_known(state, outlook))


def _ground(state: Skirmish, outlook: Outlook, craft: Craft | None) -> Floats:
    """What it is worth to come down on each waypoint."""
    walk = np.minimum(_walk_left(state, outlook, craft), FAR / 2)
    return np.asarray(-outlook.temperament.haste * walk - outlook.temperament.caution * outlook.danger / 2)


def _shortlist(
    outlook: Outlook, ground: Floats, among: Array, craft: Craft | None, most: int = SHORTLIST
) -> list[Spot]:
    """The best spots, well apart, but none where no one could get out of the craft."""
    chart = outlook.chart
    worth = ground + INLAND_WORTH * chart.inland.clip(0, INLAND_ENOUGH)
    left = np.where(among, worth, -np.inf)
    found: list[Spot] = []
    while len(found) < most and np.isfinite(left.max()):
        best = int(left.argmax())
        spot = chart.places[best]
        if craft and no_way_out(outlook.state, craft, spot):
            left[best] = -np.inf
        else:
            found.append(spot)
            left[chart.apart(spot) < SPACING] = -np.inf
    return found


def _worth_by_ring(outlook: Outlook, ground: Floats, odds: ScatterOdds, among: Array) -> Floats:
    """The ground's mean worth at each whole number of inches of scatter."""
    chart = outlook.chart
    spread = odds.spread
    size = len(odds.distances)
    at_aim = ground[chart.nearest(odds.aim)]
    if not among.any():
        return np.full(size, at_aim)
    centre = spread.centre(odds.aim)
    if spread.directions:
        among = _on_spokes(outlook, centre, spread.directions, among)
    rings = np.rint(chart.apart((*centre, odds.aim[2]))[among]).astype(int)
    counts = np.bincount(rings)
    totals = np.bincount(rings, weights=ground[among])
    known = counts.nonzero()[0]
    means = np.interp(range(size), known, totals[known] / counts[known])
    means[0] = at_aim
    return np.asarray(means)


def _on_spokes(outlook: Outlook, centre: Point, directions: int, among: Array) -> Array:
    """Those of the waypoints that lie beside a bearing which a scatter can take; all, if none does."""
    east, north = (np.array(outlook.chart.places)[:, :2] - centre).T
    gap = tau / directions
    turn = np.abs((np.arctan2(east, north) + gap / 2) % gap - gap / 2)
    near = among & (np.hypot(east, north) * np.sin(turn) <= SPOKE_WIDTH)
    return np.asarray(near if near.any() else among)


def _with_upwind(state: Skirmish, spots: list[Spot], craft: Craft | None) -> list[Spot]:
    """The spots, and for each the aim from which the wind carries a miss towards it."""
    aims = (upwind_of(state, spot) for spot in spots)
    upwind = [on_top(state, aim) for aim in aims if aim]
    if craft:
        room = room_for(state, craft)
        upwind = [spot for spot in upwind if not room.refusal(spot) and not no_way_out(state, craft, spot)]
    return [*spots, *upwind]


def _expected(outlook: Outlook, ground: Floats, odds: ScatterOdds, among: Array) -> float:
    """The worth of a drop, over all the ways that it may scatter or go wrong."""
    worth = float(_worth_by_ring(outlook, ground, odds, among) @ odds.distances) - OVERSHOOT * odds.off_table
    if isinstance(odds, LandingOdds):
        crash = odds.crash
        if outlook.state.rules.obstructed_landing == "crash":
            crash += odds.obstructed
        worth -= OBSTRUCTED * odds.obstructed + CRASH * (LEAST_FEAR + outlook.temperament.caution) * crash
    return worth


def _clear(state: Skirmish, outlook: Outlook, craft: Craft) -> Array:
    """The waypoints on which a craft has room to come down."""
    clear = outlook.chart.clear_for(craft.radius, craft.height)
    for hull in state.hulls(but=craft.name):
        clear = clear & (outlook.chart.apart(hull.at) > hull.radius + craft.radius)
    return clear


def drop_point(state: Skirmish, outlook: Outlook, pod: Craft | None) -> tuple[Point, str]:
    """Where to aim a pod or, with no pod, the teleporter; and its odds in words."""
    ground = _ground(state, outlook, pod)
    among = _clear(state, outlook, pod) if pod else outlook.chart.open_sky
    middle = (state.table.width / 2, state.table.depth / 2, 0)
    spots = _with_upwind(state, _shortlist(outlook, ground, among, pod), pod) or [middle]
    drops = [pod_odds(state, pod, spot) if pod else teleport_odds(state, spot) for spot in spots]
    best = max(drops, key=lambda odds: _expected(outlook, ground, odds, among))
    return best.aim[:2], f"{percent(1 - best.off_table, 0)} to stay on the table"


def _stunts_flown(policy: Policy, wanted: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The wanted stunts, with those that the bot always flies and without those that it never does."""
    named = dict.fromkeys([*wanted, *policy])
    return tuple(each for each in named if policy.get(each, True))


def landings(state: Skirmish, outlook: Outlook, ship: Craft, policy: Policy) -> Iterator[Choice]:
    """The ways to land a ship, best first."""
    ground = _ground(state, outlook, ship)
    clear = _clear(state, outlook, ship)
    best_in_the_open = ground[clear].max(initial=-np.inf)
    roofed = outlook.chart.hangars(ship.radius, ship.height) & (ground > best_in_the_open)
    approaches: list[tuple[LandingOdds, float, Choice]] = []
    for lz in _with_upwind(state, _shortlist(outlook, ground, clear, ship), ship):
        approaches += _approaches(state, outlook, ship, lz, policy, roofed=False)
    for lz in _shortlist(outlook, ground, roofed, ship, most=ROOFED_SHORTLIST):
        approaches += _approaches(state, outlook, ship, lz, policy, roofed=True)
    rated = [(_expected(outlook, ground, odds, clear) + bonus, choice) for odds, bonus, choice in approaches]
    for _, choice in sorted(rated, key=lambda each: -each[0]):
        yield choice
    if anywhere := room_for(state, ship).nearest((0, 0)):
        yield Choice(Land(anywhere, _stunts_flown(policy)), "Lands wherever there is room")


def _flak(state: Skirmish, outlook: Outlook, ship: Craft, watchers: list[Fighter]) -> float:
    """What the watchers' pot shots at a landing ship cost, for each passenger."""
    blows = [gun.blow(each.profile) for each in watchers for gun in firings(state.rules, each)[:1]]
    harm = sum(hit_worth(state, ship, blow) for blow in blows)
    return outlook.temperament.caution * harm * POT_SHOT / max(1, len(state.aboard(ship.name)))


def _can_snatch(state: Skirmish, ship: Craft, lz: Spot) -> bool:
    """Whether all who must still leave could board as soon as the ship is down."""
    if must_leave(state) <= 0:
        return False
    landed = replace(ship, at=lz)
    return sum(beside(state, landed, each, each.at) for each in evacuees(state)) >= must_leave(state)


def _stunts_to_try(
    known: list[Stunt], roofed: bool, under_fire: bool, can_snatch: bool
) -> Iterator[tuple[str, ...]]:
    """Sets of at most three: one stunt to get under a roof, one for the occasion, and one to land nearer."""
    ways_in = [(each.name,) for each in known if each.under_cover]
    evasions = [(each.name,) for each in known if under_fire and each.to_hit < 0]
    snatches = [(each.name,) for each in known if can_snatch and each.lifts_off]
    aids = [(each.name,) for each in known if each.precise or each.deviation < 0 or each.modifier < 0]
    for way_in, extra, aid in product(ways_in if roofed else [()], [(), *evasions, *snatches], [(), *aids]):
        yield way_in + extra + aid


def _approaches(
    state: Skirmish, outlook: Outlook, ship: Craft, lz: Spot, policy: Policy, roofed: bool
) -> Iterator[tuple[LandingOdds, float, Choice]]:
    """Each set of stunts that might pay at an LZ: its odds, and its worth apart from where it ends up."""
    covers = outlook.lines.cover[:, outlook.chart.nearest(lz)]
    watchers = [each for each, cover in zip(outlook.foes, covers, strict=True) if cover != UNSEEN]
    flak = _flak(state, outlook, ship, watchers)
    heading = bearing_to(lz, (state.table.width / 2, state.table.depth / 2))
    worth_trying = _stunts_to_try(
        list(stunts_of(state.rules).values()),
        roofed=roofed,
        under_fire=flak > HEAVY_FLAK,
        can_snatch=_can_snatch(state, ship, lz),
    )
    for wanted in worth_trying:
        stunts = _stunts_flown(policy, wanted)
        try:
            odds = landing_odds(state, ship, lz, stunts)
        except Refused:
            continue
        flown = declared(state.rules, stunts)
        to_hit = sum(each.to_hit for each in flown)
        bonus = -flak * (1 + odds.sloppy) * min(1 / POT_SHOT, HOT_FLAK ** (-to_hit / 2))
        snatch = any(each.lifts_off for each in flown)
        if snatch:
            bonus += SNATCH * odds.on_target
        reason = _why(odds, len(watchers), roofed=roofed, snatch=snatch)
        yield odds, bonus, Choice(Land(lz, stunts, heading), reason)


def _why(odds: LandingOdds, watchers: int, roofed: bool, snatch: bool) -> str:
    if roofed:
        site = "Under the roof"
    elif snatch:
        site = "Snatch and go"
    else:
        site = "Good ground"
    seen = f"seen by {count(watchers, 'enemy', 'enemies')}" if watchers else "and out of the enemy's sight"
    return f"{site}: {percent(odds.on_target + odds.clear, 0)} to land clear, {seen}"
