"""A table from a seed. Every floor on it can be reached, and a ship has room to land."""

from random import Random

from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.games.skirmish.files.generating.layout import lay_out
from sim.games.skirmish.files.generating.site import Site
from sim.games.skirmish.files.imports.made import Made, as_it_stands, bare, sections
from sim.games.skirmish.files.imports.refit import refit
from sim.table.clearance import clearance
from sim.table.terrain import Point
from sim.words import count, find, inches, percent

DENSITY = 0.6
SMALLEST = 18
LARGEST = 120
SEEDS = 10**6
GANGS = {
    "Raiders": ("Vex", "Brand", "Ilse", "Corin", "Mags", "Pike"),
    "Wardens": ("Orla", "Dunn", "Saskia", "Teague", "Rook", "Wren"),
}
SHIPS = "Kestrel", "Bulwark"
KIT = (
    ("leader", ["boltgun", "sword"]),
    ("heavy", ["heavy stubber"]),
    ("ganger", ["lasgun"]),
    ("ganger", ["shotgun"]),
    ("ganger", ["autogun"]),
    ("juve", ["autopistol"]),
)
read_seed = values.whole(0, 10**9 - 1)
read_density = values.number(0, 1)
read_side = values.number(SMALLEST, LARGEST)


def generated(text: str | None, seed: int, density: float, size: Point, gangs: bool = True) -> Made:
    """The scenario on a new table. With `gangs`, one that has no fighters is made ready to play."""
    start = text or bare(f"Table {seed}", width=size[0], depth=size[1])
    old, _ = as_it_stands(start)
    site = lay_out(Random(seed), density, size, old.rules)
    terrain = sections("terrain", site.terrain) + sections("ground", site.ground)
    made, table, notes = refit(start, size, terrain, f"seed {seed}, at density {density:g}")
    if gangs and not old.fighters:
        made = _with_gangs(Draft(made), site).text
    room = clearance(table, old.rules.ship.radius, old.rules.ship.height, old.rules.landing.step)
    found = (
        f"A table {inches(size[0], 2)} by {inches(size[1], 2)}, with {count(len(table.pieces), 'piece')} on "
        f"{count(len(table.levels), 'level')}. "
        f"A ship can land on {percent(room.region.geometry.area / (size[0] * size[1]), 0)} of it."
    )
    return Made(made, found, tuple(notes))


def _with_gangs(draft: Draft, site: Site) -> Draft:
    """Sides that are there already keep their own names, zones and ships."""
    for index, (called, names) in enumerate(GANGS.items()):
        side = ("side", index)
        zone, spots = site.starts[index]
        others = [str(entry.get("name")) for _, entry in draft.entries(("side",))]
        if index >= len(others):
            draft = draft.append(("side",), {"name": "Rivals" if find(called, others) else called})
        given = draft.entry(side)
        rest: Entry = {}  # where those who have no spot on the table start
        if "deploy" not in given:
            draft = draft.put((*side, "deploy"), {"rect": zone.rect})
        if "ship" not in given:
            rest["aboard"] = SHIPS[index]
            draft = draft.append((*side, "ship"), {"name": SHIPS[index], "start": "arriving"})
        places: list[Entry] = [{"at": at, "facing": 180 * index} for at in spots]
        places += [rest] * (len(names) - len(places))
        for name, (profile, weapons), place in zip(names, KIT, places, strict=False):
            if place or given.get("hq") is not False:
                fighter = {"name": name, "profile": profile, "weapons": weapons}
                draft = draft.append((*side, "fighter"), fighter | place)
    return draft
