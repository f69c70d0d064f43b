"""A table from a seed. Every floor on it can be reached, and a ship has room to land."""

from itertools import chain, repeat
from random import Random

from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.files.generating.layout import lay_out
from sim.files.generating.site import Site
from sim.files.imports.made import Made, as_it_stands, bare, ending_like, sections
from sim.files.imports.refit import refit
from sim.table.clearance import clearance
from sim.table.terrain import Point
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
    """Those who have no start on the table are in the ship."""
    text = ""
    for facing, (side, names), (zone, spots) in zip((0, 180), GANGS.items(), site.starts, strict=True):
        text += sections("side", [{"name": side, "deploy": {"rect": zone.rect}}])
        text += sections("side.ship", [{"name": (ship := f"{side} drop ship"), "start": "arriving"}])
        for name, (profile, weapons), at in zip(names, KIT, chain(spots, repeat(None)), strict=False):
            where: Entry = {"at": at, "facing": facing} if at else {"aboard": ship}
            text += sections("side.fighter", [{"name": name, "profile": profile, "weapons": weapons} | where])
    return text
