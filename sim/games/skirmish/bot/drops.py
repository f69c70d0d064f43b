"""Where to bring down a ship, a pod or a teleport, and with which stunts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from sim.engine.players import Choice
from sim.errors import Refused
from sim.games.skirmish.bot.chart import FAR, UNSEEN
from sim.games.skirmish.bot.errands import evacuees, last_known, must_leave, needs_ammo, rivals
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import hit_worth
from sim.games.skirmish.odds.scatter import LandingOdds, ScatterOdds, landing_odds, pod_odds, teleport_odds
from sim.games.skirmish.rules.landing.hatches import beside, no_way_out
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.state import Skirmish
from sim.table.shapes import Array, Floats
from sim.table.terrain import Point, Spot, bearing_to
from sim.words import count, percent

SHORTLIST, SPACING = 4, 4
# These are for each passenger, on the scale of the ground's worth.
OVERSHOOT, OBSTRUCTED, CRASH, SNATCH = 0.5, 0.03, 1.5, 0.4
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


def _shortlist(
    outlook: Outlook, ground: Floats, among: Array, craft: Craft | None, most: int = SHORTLIST
) -> list[Spot]:
    """The best spots, well apart, but none where no one could get out of the craft."""
    chart = outlook.chart
    left = np.where(among, ground + 0.015 * chart.inland.clip(0, 12), -np.inf)
    found: list[Spot] = []
    while len(found) < most and np.isfinite(left[best := int(left.argmax())]):
        spot = chart.places[best]
        if craft and no_way_out(outlook.state, craft, spot):
            left[best] = -np.inf
        else:
            found.append(spot)
            left[chart.apart(spot) < SPACING] = -np.inf
    return found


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
        crash = odds.crash + odds.obstructed * (outlook.state.rules.obstructed_landing == "crash")
        worth -= OBSTRUCTED * odds.obstructed + CRASH * (0.5 + outlook.temperament.caution) * crash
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
    spots = _shortlist(outlook, ground, among, pod) or [(state.table.width / 2, state.table.depth / 2, 0)]
    odds = max(map(odds_at, spots), key=lambda each: _expected(outlook, ground, each, among))
    return odds.aim[:2], f"{percent(1 - odds.off_table, 0)} to stay on the table"


def _under(policy: Mapping[str, bool], *wished: str) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys((*wished, *policy)) if policy.get(each, True))


def landings(state: Skirmish, outlook: Outlook, ship: Craft, policy: Mapping[str, bool]) -> Iterator[Choice]:
    ground, clear = _ground(state, outlook, ship), _clear(state, outlook, ship)
    roofed = outlook.chart.hangars(ship.radius, ship.height) & (ground > ground[clear].max(initial=-np.inf))
    sites: list[tuple[Spot, tuple[str, ...]]] = [(lz, ()) for lz in _shortlist(outlook, ground, clear, ship)]
    sites += [(lz, (NIFTY,)) for lz in _shortlist(outlook, ground, roofed, ship, 2)]
    rated = [
        (_expected(outlook, ground, odds, clear) + bonus, choice)
        for lz, needed in sites
        for odds, bonus, choice in _approaches(state, outlook, ship, lz, needed, policy)
    ]
    yield from (choice for _, choice in sorted(rated, key=lambda each: -each[0]))
    if anywhere := room_for(state, ship).nearest((0, 0)):
        yield Choice(Land(anywhere, _under(policy)), "Lands wherever there is room")


def _approaches(
    state: Skirmish,
    outlook: Outlook,
    ship: Craft,
    lz: Spot,
    needed: tuple[str, ...],
    policy: Mapping[str, bool],
) -> Iterator[tuple[LandingOdds, float, Choice]]:
    """Each set of stunts that might pay at an LZ: its odds, and its worth apart from where it ends up."""
    covers = outlook.lines.cover[:, outlook.chart.nearest(lz)]
    watchers = [each for each, cover in zip(outlook.foes, covers, strict=True) if cover != UNSEEN]
    blows = [each.guns[0].blow(each.profile) for each in watchers if each.guns]
    flak = outlook.temperament.caution * sum(hit_worth(state, ship, blow) for blow in blows) / 4
    flak /= max(1, len(state.aboard(ship.name)))
    landed = replace(ship, at=lz)
    stranded = evacuees(state) if must_leave(state) else []
    at_hand = sum(beside(state, landed, each, each.at) for each in stranded)
    extras: list[tuple[str, ...]] = [()]
    extras += [(HOT,)] * (flak > 0.05) + [(TOUCH_AND_GO,)] * (0 < must_leave(state) <= at_hand)
    heading = bearing_to(lz, (state.table.width / 2, state.table.depth / 2))
    seen = (
        f"seen by {count(len(watchers), 'enemy', 'enemies')}" if watchers else "and out of the enemy's sight"
    )
    for stunts in (
        _under(policy, *needed, *extra, *precise) for extra in extras for precise in ((), (PRECISE,))
    ):
        try:
            odds = landing_odds(state, ship, lz, stunts)
        except Refused:
            return
        bonus = SNATCH * odds.on_target * (TOUCH_AND_GO in stunts)
        bonus -= flak * (1 + odds.sloppy) * (0.4 if HOT in stunts else 1)
        site = "Under the roof" if needed else "Snatch and go" if TOUCH_AND_GO in stunts else "Good ground"
        yield (
            odds,
            bonus,
            Choice(
                Land(lz, stunts, heading),
                f"{site}: {percent(odds.on_target + odds.clear, 0)} to land clear, {seen}",
            ),
        )
