"""A table from a seed. Every floor on it can be reached, and a ship has room to land."""

from random import Random

import shapely

from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.files.generating.layout import lay_out
from sim.files.generating.site import Lot, Site
from sim.files.imports.made import Made, as_it_stands, bare, ending_like, sections
from sim.files.imports.refit import refit
from sim.table.clearance import clearance
from sim.table.terrain import Point, apart
from sim.words import count, inches, percent

DENSITY = 0.6
SMALLEST, LARGEST = 18, 120
SEEDS = 10**6
GANGS = {
    "Raiders": ("Vex", "Brand", "Ilse", "Corin", "Mags", "Pike"),
    "Wardens": ("Orla", "Dunn", "Saskia", "Teague", "Rook", "Wren"),
}
KIT = (
    ("leader", ["boltgun", "sword"]),
    ("heavy", ["heavy stubber"]),
    ("ganger", ["lasgun"]),
    ("ganger", ["shotgun"]),
    ("ganger", ["autogun"]),
    ("juve", ["autopistol"]),
)
ON_FOOT = 3  # of each gang; the rest are in its ship
read_seed, read_density = values.whole(0, 10**9 - 1), values.number(0, 1)
read_side = values.number(SMALLEST, LARGEST)


def generated(text: str | None, seed: int, density: float, size: Point, gangs: bool = True) -> Made:
    """The scenario on a new table. With `gangs`, one that has no sides gets two and is ready to play."""
    start = text or bare(f"Table {seed}", *size)
    old = as_it_stands(start)[0]
    site = lay_out(Random(seed), density, size, old.rules)
    if gangs and not old.sides:
        draft = Draft(start).remove(("side",)).change(("table",), {"width": size[0], "depth": size[1]})
        start = draft.text + ending_like(start, _gangs(site))
    terrain = sections("terrain", site.terrain) + sections("ground", site.ground)
    made, table, notes = refit(start, size, terrain, f"seed {seed}, at density {density:g}")
    radius, height, step = map(old.rules.length, ("ship.radius", "ship.height", "landing.step"))
    room = clearance(table, radius, height, step)
    found = (
        f"A table {inches(size[0], 2)} by {inches(size[1], 2)}, with {count(len(site.terrain), 'piece')} on "
        f"{count(len(table.levels), 'level')}. "
        f"A ship can land on {percent(room.region.geometry.area / (size[0] * size[1]), 0)} of it."
    )
    return Made(made, found, tuple(notes))


def _gangs(site: Site) -> str:
    text, (width, depth) = "", site.table.size
    for index, (side, names) in enumerate(GANGS.items()):
        edge, inward = (depth, -1) if index else (0, 1)
        zone = Lot(0, edge, width, edge + inward * min(8, depth / 4))
        text += sections("side", [{"name": side, "deploy": {"rect": zone.rect}}])
        text += sections("side.ship", [{"name": (ship := f"{side} drop ship"), "start": "arriving"}])
        fighters, spots = list[Entry](), _muster(site, zone)
        for name, (profile, weapons) in zip(names, KIT, strict=True):
            where: Entry = {"at": spots.pop(0), "facing": 180 * index} if spots else {"aboard": ship}
            fighters.append({"name": name, "profile": profile, "weapons": weapons} | where)
        text += sections("side.fighter", fighters)
    return text


def _muster(site: Site, zone: Lot) -> list[Point]:
    """Open ground near the middle of a deployment zone."""
    (x, y), spots = zone.middle, list[Point]()
    rows = [round(y + zone.size[1] * share, 1) for share in (-0.35, -0.15, 0.05, 0.25)]
    grid = [(float(across), up) for across in range(1, int(zone.east)) for up in rows]
    for at in sorted(grid, key=lambda at: apart(at, (x, y))):
        apart_enough = len(spots) < ON_FOOT and all(apart(at, other) >= 2 for other in spots)
        if apart_enough and site.free(shapely.Point(at), site.lane * 0.8):
            spots.append(at)
    return spots
