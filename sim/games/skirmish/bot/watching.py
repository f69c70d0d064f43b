"""What overwatch is worth to a fighter where it stands, and which way to face."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import UNSEEN
from sim.games.skirmish.bot.objective import enemy_has_a_turn
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import firepower, has_heavy_gun
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.state import Skirmish
from sim.table.shapes import Floats
from sim.table.terrain import bearing_to

INTERRUPTING = 1.15  # against a shot in its own turn: a mover who is pinned loses this turn and the next
MOVES = 0.7  # the chance that an enemy moves in its turn
SETTLED = 0.25  # that of one who has a heavy gun, is on watch, or is pinned
HOLDING = 0.45  # and of one who is in a zone
STRIDE = 1.5  # how many walks an enemy is likely to go, since some run
GLIMPSE = 1.3  # a way crosses several waypoints, so it is seen more often than any one of them
FLEETING = 0.7  # what is left of a shot at one who comes into view
LANDING = 0.06  # the worth of watching for a craft that is on its way down
NEAR_THE_PRIZE = 10  # the inches from its goal within which it is likely to land
WELL_COVERED = 0.4  # the share of those LZs that a watcher must have a shot at


class Watch(NamedTuple):
    worth: float
    facing: float
    expecting: str  # as in "Watches for …"


@lru_cache(64)
def best_watch(outlook: Outlook, fighter: Fighter) -> Watch | None:
    """None if there is no one to watch for."""
    if not fighter.guns or not enemy_has_a_turn(outlook.state):
        return None
    watches = [_for_movers(outlook, fighter), _for_a_landing(outlook, fighter)]
    return max(filter(None, watches), default=None)


def _for_movers(outlook: Outlook, fighter: Fighter) -> Watch | None:
    if not outlook.foes:
        return None
    state = outlook.state
    ranges, covers, _ = outlook.chart.sight(fighter.at, state.hulls())
    shots = firepower(state.rules, fighter)[ranges, covers]
    ways = _ways(outlook)
    in_view = ways @ (shots > 0)
    on_the_way = (ways @ shots) / np.maximum(in_view, 1e-9)
    here = outlook.lines_to(fighter)
    now = firepower(state.rules, fighter)[here.range, here.their_cover][:, 0]
    seen = here.their_cover[:, 0] != UNSEEN
    worths = np.where(seen, np.maximum(now, on_the_way), FLEETING * on_the_way) * outlook.prizes[:, 0]
    worths = INTERRUPTING * worths - outlook.upkeep(fighter)
    chances = _restless(outlook) * np.where(now > 0, 1, np.minimum(1, GLIMPSE * in_view))

    # A row for facing each enemy. The shot goes to whichever in the arc moves first.
    bearings = np.array([bearing_to(fighter.at, each.at) for each in outlook.foes])
    off = np.abs((bearings - bearings[:, None] + 180) % 360 - 180)
    watched = chances * (off <= state.rules.shooting.arc / 2)
    fires = 1 - (1 - watched).prod(axis=1)
    worth = fires * (watched @ worths) / np.maximum(watched.sum(axis=1), 1e-9)
    best = int(worth.argmax())
    likeliest = outlook.foes[int((watched[best] * worths).argmax())]
    return Watch(float(worth[best]), float(bearings[best]), likeliest.name)


@lru_cache(8)
def _ways(outlook: Outlook) -> Floats:
    """A row for each enemy, which shares 1 among the waypoints that it might move to."""
    rows = [
        outlook.chart.costs(each.at) <= STRIDE * allowance(outlook.state, each)[0] for each in outlook.foes
    ]
    ways = np.array(rows, float)
    return np.asarray(ways / np.maximum(1, ways.sum(axis=1, keepdims=True)))


@lru_cache(8)
def _restless(outlook: Outlook) -> Floats:
    return np.array([_chance_of_moving(outlook.state, each) for each in outlook.foes])


def _chance_of_moving(state: Skirmish, enemy: Fighter) -> float:
    if state.engaged(enemy):
        return 0
    if enemy.pinned or enemy.overwatch or has_heavy_gun(enemy):
        return SETTLED
    return HOLDING if any(zone.holds(enemy.at) for zone in state.scenario.objective.zones) else MOVES


def _for_a_landing(outlook: Outlook, fighter: Fighter) -> Watch | None:
    """A craft comes down by those whom it is to fly out, or by a zone."""
    state = outlook.state
    coming = (
        each for each in state.fleet(1 - fighter.side) if each.stage in ("inbound", "aloft", "overshot")
    )
    craft = next((each for each in coming if each.kind != "supply"), None)
    if craft is None:
        return None
    chart = outlook.chart
    likely = [chart.middle(zone) for zone in state.scenario.objective.zones] or [
        each.at for each in outlook.foes
    ]
    ranges, covers, _ = chart.sight(fighter.at, state.hulls())
    covered = firepower(state.rules, fighter)[ranges, covers] > 0
    for spot in likely:
        lzs = chart.clear_for(craft.radius, craft.height) & (chart.apart(spot) <= NEAR_THE_PRIZE)
        if lzs.any() and covered[lzs].mean() >= WELL_COVERED:
            middle = float(chart.x[lzs & covered].mean()), float(chart.y[lzs & covered].mean())
            return Watch(LANDING, bearing_to(fighter.at, middle), f"{craft.name} to land")
    return None
