"""Where to bring down a ship, a pod or a teleport, and with which stunts."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sim.errors import Refused
from sim.skirmish.bot.chart import FAR, UNSEEN
from sim.skirmish.bot.choice import Choice
from sim.skirmish.bot.errands import evacuees, last_known, must_leave, needs_ammo, rivals
from sim.skirmish.bot.outlook import Outlook
from sim.skirmish.bot.worth import hit_worth
from sim.skirmish.landing import Land
from sim.skirmish.models import Craft
from sim.skirmish.odds import LandingOdds, ScatterOdds, landing_odds, pod_odds, teleport_odds
from sim.skirmish.placing import room_for
from sim.skirmish.state import Skirmish
from sim.table.shapes import Array, Floats
from sim.table.terrain import Point, Spot, bearing_to, gap
from sim.words import percent

SHORTLIST, SPACING = 4, 4
# These are for each passenger, on the scale of the ground's worth.
OVERSHOOT, OBSTRUCTED, CRASH = 0.5, 0.03, 1.5
PRECISE, HOT, NIFTY, TOUCH_AND_GO = "precise-placement", "hot-and-heavy", "nifty-flying", "touch-and-go"


def _ground(state: Skirmish, outlook: Outlook, craft: Craft | None) -> Floats:
    """What it is worth to come down on each waypoint."""
    chart, temperament = outlook.chart, outlook.temperament
    own = [each for each in state.deployed(state.side) if each.able]
    zones = state.scenario.objective.zones
    if craft and craft.kind == "supply" and own:
        walk = np.mean([chart.costs(each.at) for each in list(filter(needs_ammo, own)) or own], axis=0)
    elif must_leave(state) and evacuees(state):
        walks = np.sort([chart.costs(each.at) for each in evacuees(state)], axis=0)
        walk = 2 * walks[: must_leave(state) + 1].mean(axis=0)
    elif wanted := [
        (zone, foes) for zone, foes in zip(zones, rivals(outlook), strict=True) if chart.inside(zone).any()
    ]:
        ways = [
            chart.costs(chart.middle(zone)) + 6 * max(0, sum(zone.holds(each.at) for each in own) - foes)
            for zone, foes in wanted
        ]
        walk = np.min(ways, axis=0)
    elif outlook.foes:
        walk = np.abs(outlook.nearest_foe - 8)
    else:
        walk = chart.apart(last_known(state, outlook))
    return np.asarray(
        -temperament.haste * np.minimum(walk, FAR / 2) - temperament.caution * outlook.danger / 2
    )


def _shortlist(outlook: Outlook, ground: Floats, among: Array, most: int = SHORTLIST) -> Iterator[Spot]:
    chart = outlook.chart
    left = np.where(among, ground + 0.015 * chart.inland.clip(0, 12), -np.inf)
    for _ in range(most):
        if np.isfinite(left[best := int(left.argmax())]):
            yield chart.places[best]
            left[chart.apart(chart.places[best]) < SPACING] = -np.inf


def _expected(outlook: Outlook, ground: Floats, odds: ScatterOdds, among: Array) -> float:
    """The ground's worth, over the rings that scatter may end on."""
    chart, size = outlook.chart, len(odds.distances)
    rings = np.rint(chart.apart(odds.aim)[among]).astype(int)
    counts = np.bincount(rings, minlength=size)
    found = counts.nonzero()[0]
    aim = ground[chart.nearest(odds.aim)]
    means = (
        np.interp(range(size), found, np.bincount(rings, ground[among])[found] / counts[found])
        if len(found)
        else np.full(size, aim)
    )
    means[0] = aim
    worth = float(means @ odds.distances) - OVERSHOOT * odds.off_table
    if isinstance(odds, LandingOdds):
        worth -= OBSTRUCTED * odds.obstructed + CRASH * (0.5 + outlook.temperament.caution) * odds.crash
    return worth


def _clear(state: Skirmish, outlook: Outlook, craft: Craft) -> Array:
    clear = outlook.chart.clear_for(craft.radius, craft.height)
    for hull in state.hulls(but=craft.name):
        clear = clear & (outlook.chart.apart(hull.at) > hull.radius + craft.radius)
    return clear


def drop_point(state: Skirmish, outlook: Outlook, pod: Craft | None) -> tuple[Point, str]:
    """For a pod, or with none for the teleporter. The words say how good it is."""
    ground = _ground(state, outlook, pod)
    among = _clear(state, outlook, pod) if pod else outlook.chart.open_sky
    odds_at: Callable[[Spot], ScatterOdds] = (
        partial(pod_odds, state, pod) if pod else partial(teleport_odds, state)
    )
    spots = list(_shortlist(outlook, ground, among)) or [(state.table.width / 2, state.table.depth / 2, 0)]
    odds = max(map(odds_at, spots), key=lambda each: _expected(outlook, ground, each, among))
    return odds.aim[:2], f"{percent(1 - odds.off_table, 0)} to stay on the table"


def landings(state: Skirmish, outlook: Outlook, ship: Craft) -> Iterator[Choice]:
    chart, ground, clear = outlook.chart, _ground(state, outlook, ship), _clear(state, outlook, ship)
    sites: list[tuple[Spot, tuple[str, ...]]] = [(spot, ()) for spot in _shortlist(outlook, ground, clear)]
    roofed = chart.hangars(ship.radius, ship.height) & (ground > ground[clear].max(initial=-np.inf))
    sites += [(spot, (NIFTY,)) for spot in _shortlist(outlook, ground, roofed, 2)]
    if anywhere := None if clear.any() else room_for(state, ship).nearest((0, 0)):
        sites.append((anywhere, ()))
    rated = []
    for lz, needed in sites:
        seen = (outlook.lines.cover[:, chart.nearest(lz)] != UNSEEN).tolist()
        watchers = [each for each, sees in zip(outlook.foes, seen, strict=True) if sees]
        flak = sum(
            max((hit_worth(state, ship, gun.blow(each.profile)) for gun in each.guns), default=0)
            for each in watchers
        )
        flak *= outlook.temperament.caution / 4 / max(1, len(state.aboard(ship.name)))
        at_hand = sum(
            gap(ship.body(lz), state.body(each)) <= state.rules.length("landing.reach")
            for each in evacuees(state)
        )
        extras: list[tuple[str, ...]] = [()]
        extras += [(HOT,)] * (flak > 0.05) + [(TOUCH_AND_GO,)] * (0 < must_leave(state) <= at_hand)
        for stunts in ((*needed, *extra, *precise) for extra in extras for precise in ((), (PRECISE,))):
            try:
                odds = landing_odds(state, ship, lz, stunts)
            except Refused:
                break
            worth = _expected(outlook, ground, odds, clear) - flak * (1 + odds.sloppy) * (
                0.4 if HOT in stunts else 1
            )
            worth += 0.4 * odds.on_target * (TOUCH_AND_GO in stunts)
            rated.append((worth, lz, stunts, odds.on_target, len(watchers)))
    for _, lz, stunts, on_target, watched in sorted(rated, reverse=True):
        site = (
            "Under the roof" if NIFTY in stunts else "Snatch and go" if TOUCH_AND_GO in stunts else "Best LZ"
        )
        seen_by = f"in sight of {watched}" if watched else "and no one in sight of it"
        heading = bearing_to(lz, (state.table.width / 2, state.table.depth / 2))
        yield Choice(Land(lz, stunts, heading), f"{site}: {percent(on_target, 0)} on target, {seen_by}")
    if anywhere := room_for(state, ship).nearest((0, 0)):
        yield Choice(Land(anywhere), "The only place to land")
