"""What stands on one lot: a building, a ruin, tanks, a shelter or a landing pad."""

from sim.files.editing.draft import Entry
from sim.files.ruins import SLAB
from sim.files.terrain import STOREY
from sim.games.skirmish.files.generating.site import Lot, Site, shape_of

HOUSES = "Pump house", "Workshop", "Depot", "Bunkhouse", "Boiler house", "Works office", "Foundry", "Store"
ROOMS = "Control room", "Radio room", "Hoist tower", "Lookout", "Winch room"
RUINS = "Old hab", "Burnt mill", "Broken chapel", "Gutted block"
TANKS = "Crude tank", "Water tank", "Settling tank", "Fuel tank", "Slurry tank"


def _plot(site: Site, lot: Lot, least: float, most: float) -> Lot:
    wide, deep = (site.between(min(least, side), min(most, side)) for side in lot.size)
    west, south = site.somewhere(Lot(lot.west, lot.south, lot.east - wide, lot.north - deep))
    return Lot(west, south, west + wide, south + deep)


def _block(name: str, plot: Lot, cut: float, top: float) -> Entry:
    return {"name": name, "kind": "building", "rect": plot.rect, "cut": cut, "top": top}


def building(site: Site, lot: Lot, storeys: int) -> None:
    """Perhaps with a room on its roof, in a corner that leaves a way round."""
    plot = _plot(site, lot, least=7, most=10.5)
    top = STOREY * min(storeys, 2)
    site.add(_block(site.name(*HOUSES), plot, 0.7, top), top)
    wide, deep = plot.size
    if min(wide, deep) >= 7 and (storeys > 2 or site.chance(0.4)):
        size = (min(4.2, wide - 3.2), min(4, deep - 3.2))
        roof = plot.inset(0.8)
        east = site.chance(0.5)
        north = site.chance(0.7)
        west = roof.east - size[0] if east else roof.west
        south = roof.north - size[1] if north else roof.south
        room = _block(site.name(*ROOMS), Lot(west, south, west + size[0], south + size[1]), 0.5, top + STOREY)
        site.terrain.append(room | {"base": top, "ladders": ["west" if east else "east"]})
        site.taken.append(shape_of(room))


def ruin(site: Site, lot: Lot, storeys: int) -> None:
    storeys = min(storeys, 2)
    plot = _plot(site, lot, least=7, most=11)
    entry = {"name": site.name(*RUINS), "rect": plot.rect, "storeys": storeys}
    site.add(entry, *(STOREY * floor for floor in range(storeys, 0, -1)))


def tanks(site: Site, lot: Lot, storeys: int) -> None:
    """One, or two in a long lot."""
    wide, deep = lot.size
    x, y = lot.middle
    if max(wide, deep) <= 11.5:
        parts = [lot]
    elif wide > deep:
        parts = [lot._replace(east=x - 1.2), lot._replace(west=x + 1.2)]
    else:
        parts = [lot._replace(north=y - 1.2), lot._replace(south=y + 1.2)]
    for index, part in enumerate(parts):
        most = min(3.8, min(part.size) / 2)
        radius = site.between(most * 0.8, most)
        top = STOREY * max(1, storeys - index)
        middle = list(site.somewhere(part.inset(radius)))
        site.add(
            {"name": site.name(*TANKS), "kind": "tank", "circle": middle, "radius": radius, "top": top}, top
        )


def shelter(site: Site, lot: Lot, _: int) -> None:
    plot = _plot(site, lot, least=5.5, most=8)
    top = STOREY + 1
    roof = {"kind": "canopy", "rect": plot.rect, "base": top - SLAB, "top": top, "pillars": True}
    site.add({"name": site.name("Truck shelter", "Fuel canopy", "Loading bay")} | roof, top)


def pad(site: Site, lot: Lot, top: float) -> None:
    radius = round(min(4.7, min(lot.size) / 2 + 0.4), 1)
    middle = [round(part, 1) for part in lot.middle]
    site.add(
        {
            "name": site.name("Landing pad"),
            "kind": "pad",
            "circle": middle,
            "radius": radius,
            "sides": 8,
            "top": top,
        }
    )
