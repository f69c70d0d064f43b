"""Divides a table into streets and lots, and decides what each lot holds."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import shapely

from sim.games.skirmish.files.generating import clutter, links, structures
from sim.games.skirmish.files.generating.site import Lot, Site, point_on, shape_of
from sim.games.skirmish.rules.settings import Rules
from sim.table.terrain import Point, apart

LOT = 9  # the least side of one
BLOCK = 32  # anything longer has a road through it
ROAD = 3.2
ON_FOOT = 3  # of each gang
# Dealt in turn, so that even a small table has variety: what is built, and its storeys.
DECK = (
    (structures.building, 3),
    (structures.ruin, 2),
    (structures.building, 1),
    (structures.tanks, 2),
    (structures.building, 2),
    (structures.building, 1),
    (structures.tanks, 3),
    (structures.building, 2),
    (structures.shelter, 1),
    (structures.ruin, 1),
    (structures.tanks, 1),
)


def lay_out(luck: Random, density: float, size: Point, rules: Rules) -> Site:
    site = Site(luck, table=Lot(0, 0, size[0], size[1]), lane=2 * rules.fighter.radius + 0.3)
    lots = sorted(_lots(site, site.table), key=lambda lot: apart(lot.middle, site.table.middle))
    hull = rules.ship.radius
    # A yard near the middle and a pad further out, and more of each on a large table, are kept for landing.
    for index in range(max(1, round(len(lots) / 7))):
        roomy = sorted(lots[len(lots) // 3 :] if index else lots[:4], key=lambda lot: -min(lot.size))
        lot = roomy[site.pick(len(roomy) // 3)]
        lots.remove(lot)
        if index % 2:
            structures.pad(site, lot.inset(site.lane), rules.move.step or 0.05)
        else:
            site.ground.append(
                {"name": site.name("Yard"), "kind": "paving", "rect": lot.inset(0.2).rect, "cut": 1.5}
            )
            site.roads.append(shapely.box(*lot))
        site.taken.append(shapely.Point(lot.middle).buffer(min(hull + 0.3, min(lot.size) / 2 - site.lane)))
    chosen = site.shuffled(len(lots))[: max(1, round(len(lots) * (0.25 + 0.75 * density)))]
    for turn, index in enumerate(chosen):
        build, storeys = DECK[turn % len(DECK)]
        build(site, lots[index].inset(site.lane - 0.1), storeys)
    links.ladders(site)
    links.spans(site, density)
    deep = min(8, size[1] / 4)
    for zone in site.table._replace(north=deep), site.table._replace(south=size[1] - deep):
        site.starts.append((zone, list(islice(_starts(site, zone), ON_FOOT))))
    clutter.strew(site, density)
    return site


def _starts(site: Site, zone: Lot) -> Iterator[Point]:
    """Open ground near the middle of a deployment zone, which is then kept clear."""
    rows = [round(zone.south + zone.size[1] * share, 1) for share in (0.15, 0.38, 0.62, 0.85)]
    grid = [(across / 2, up) for across in range(2, int(2 * zone.east) - 1) for up in rows]
    for at in sorted(grid, key=lambda at: apart(at, zone.middle)):
        spot = shapely.Point(at)
        if site.free(spot, site.lane * 0.6):
            site.taken.append(spot.buffer(0.8))
            yield at


def _lots(site: Site, area: Lot) -> Iterator[Lot]:
    """An area, halved again and again until it is too small to halve."""
    axis = 1 if area.size[1] + site.between(-1, 1) > area.size[0] else 0
    if area.size[axis] < 2 * LOT:
        axis = 1 - axis
    low = area[axis]
    high = area[axis + 2]
    long = area.size[axis]
    if long < 2 * LOT:
        yield area
        return
    gap = ROAD / 2 if long > BLOCK else 0
    slack = min(long / 2 - LOT - gap, long * 0.09)
    cut = round((low + high) / 2 + site.between(-slack, slack), 1)
    if gap:
        # It runs on to the middle of any road that it meets.
        ends = max(0, area[1 - axis] - gap), min(site.table[3 - axis], area[3 - axis] + gap)
        line = [point_on(axis, cut, end) for end in ends]
        road = {"name": site.name("Road"), "kind": "road", "line": line, "width": ROAD}
        site.ground.append(road)
        site.roads.append(shape_of(road))
    if axis == 0:
        halves = [area._replace(east=cut - gap), area._replace(west=cut + gap)]
    else:
        halves = [area._replace(north=cut - gap), area._replace(south=cut + gap)]
    for half in halves:
        yield from _lots(site, half)
