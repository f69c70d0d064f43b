"""What is strewn between the structures: cover, stacks, rubble and sludge."""

from collections.abc import Callable

import shapely

from sim.files.editing.draft import Entry
from sim.games.skirmish.files.generating.site import Lot, Site, shape_of
from sim.table.terrain import Point, toward

TRIES = 40


def _container(site: Site, at: Point) -> Entry:
    turn = 90 * site.pick(2) + round(site.between(-18, 18))
    return {"kind": "container", "rect": Lot.around(at, 4.2, 2).rect, "rotate": turn, "top": 2}


def _crate(site: Site, at: Point) -> Entry:
    side = site.between(1.4, 1.8)
    return {"kind": "container", "rect": Lot.around(at, side, side).rect, "rotate": site.pick(90), "top": 1.5}


def _barricade(site: Site, at: Point) -> Entry:
    axis = 90 if site.chance(0.7) else 0
    bearing = axis + site.between(-25, 25)
    bend = site.between(25, 40)
    if not site.chance(0.6):
        bend = 0
    start = toward(at, bearing, site.between(1.4, 2.2))
    end = toward(at, bearing + 180 + bend, site.between(1.4, 2.2))
    corners = [start, at, end] if bend else [start, end]
    line = [[round(x, 1), round(y, 1)] for x, y in corners]
    return {"kind": "barricade", "line": line, "width": 0.5, "top": 0.9}


def _stack(site: Site, at: Point) -> Entry:
    return {"kind": "pillar", "circle": list(at), "radius": site.between(1, 1.3), "top": 10}


# Each with its names, and how many there are on a 48″ square of middling density.
COVER: list[tuple[Callable[[Site, Point], Entry], tuple[str, ...], float]] = [
    (_container, ("Ore container", "Spares container", "Stalled tanker"), 5),
    (_stack, ("Flare stack", "Chimney"), 1.2),
    (_barricade, ("Barricade", "Road block"), 8),
    (_crate, ("Crate",), 7),
]


def strew(site: Site, density: float) -> None:
    """None of it is walkable, since no ladder leads up it."""
    share = site.table.east * site.table.north / 48**2
    for _ in range(round(3 * share)):
        _patch(site)
    for make, names, many in COVER:
        for _ in range(round(many * share * (0.4 + 1.1 * density))):
            for _ in range(TRIES):
                entry = make(site, site.somewhere(site.table))
                shape = shape_of(entry)
                blocks_a_road = make is _stack and any(road.intersects(shape) for road in site.roads)
                if not blocks_a_road and site.free(shape, site.lane):
                    site.add({"name": site.name(*names)} | entry | {"walkable": False})
                    break


def _patch(site: Site) -> None:
    for _ in range(TRIES * 2):
        at = site.somewhere(site.table)
        size = site.between(1.8, 2.8)
        rim = [toward((0, 0), 40 * corner, size * (0.8 + site.between(0, 3) / 10)) for corner in range(9)]
        outline = [[round(at[0] + x, 1), round(at[1] + 0.75 * y, 1)] for x, y in rim]
        shape = shapely.Polygon(outline)
        if site.free(shape, 0.3) and not any(road.intersects(shape) for road in site.roads):
            kind, name = ("sludge", "Spill") if len(site.ground) % 2 else ("rubble", "Slag heap")
            site.ground.append({"name": site.name(name), "kind": kind, "outline": outline, "difficult": True})
            site.taken.append(shape.buffer(-0.8))
            return
