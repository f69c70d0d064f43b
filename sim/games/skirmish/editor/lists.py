"""The list of each side's ships and fighters, and the ways to add to it."""

from functools import partial
from typing import TYPE_CHECKING

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address
from sim.files.editing.things import new_name
from sim.games.skirmish.files.generating import GANGS, KIT
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.window.describe import portrait
from sim.table.terrain import Point, bearing_to
from sim.window.column import Column
from sim.window.editor.palette import Stock
from sim.window.editor.placing import Shaping, Standing, appended
from sim.window.editor.shelf import add_side, in_hand, listed_item
from sim.window.widgets import Button
from sim.words import count, level

if TYPE_CHECKING:
    from sim.games.skirmish.editor.gangs import Forces

STAGES = {"docked": "docked", "inbound": "inbound", "aloft": "arriving", "landed": "landed"}


def whereabouts(model: Fighter | Craft) -> str:
    if isinstance(model, Craft):
        return STAGES[model.stage]
    return {"table": level(model.at[2]), "aboard": "aboard"}.get(model.place, "reserve")


def fill_sides(column: Column, forces: "Forces") -> None:
    work = forces.work
    for side, gang in enumerate(forces.state.sides):
        column.heading(gang.name, count(len(forces.state.gang(side)), "fighter"), theme.side_ink(side))
        at = listed_item(
            column, work, ("side", side), gang.hq.name if gang.hq else "No HQ ship", "side and HQ"
        )
        draw_icon(column.pen, "radio", at, 16, theme.side_ink(side))
        for address, model in forces.models.items():
            if model.side == side:
                portrait(
                    column.pen, model, listed_item(column, work, address, model.name, whereabouts(model)), 9
                )
        fighters: Address = "side", side, "fighter"
        recruiting = Standing(work, f"{gang.name} fighter", fighters, partial(_recruit, forces, side))
        column.buttons(
            in_hand(work, "Fighter", recruiting, "Click the table for each new fighter"),
            Button("Ship", partial(_add_ship, forces, side), icon="plus", tip="Another drop ship"),
            height=30,
        )
        if not forces.state.gang(side):
            tip = "Six fighters along their edge of the table. Import brings in your own."
            column.buttons(Button(f"A stock gang for {gang.name}", partial(_add_gang, forces, side), tip=tip))
        column.y += 4
    add_side(column, work)


def _facing(forces: "Forces", at: Point) -> int:
    table = forces.work.table
    return round(bearing_to(at, (table.width / 2, table.depth / 2)) / 45) % 8 * 45


def _recruit(forces: "Forces", side: int, at: Point) -> Entry:
    """Named and armed as the stock gang's next."""
    index, names, taken = len(forces.state.gang(side)), list(GANGS.values())[side], forces.names()
    profile, weapons = KIT[index] if index < len(KIT) else KIT[2]
    name = next((each for each in names[index:] if each not in taken), None) or new_name("Ganger", taken)
    where = forces.stand(("side", side, "fighter"), at)
    return {"name": name, "profile": profile, "weapons": weapons, **where, "facing": _facing(forces, at)}


def _add_gang(forces: "Forces", side: int) -> None:
    work, taken = forces.work, forces.names()
    draft, y = work.draft, work.table.depth - 1.5 if side else 1.5
    spots = forces.gang_at(side, [(work.table.width / 2 + 2.5 * (n - 2.5), y) for n in range(len(KIT))])
    for name, (profile, weapons), at in zip(list(GANGS.values())[side], KIT, spots, strict=True):
        entry = {"name": new_name(name, taken), "profile": profile, "weapons": weapons, "at": at}
        draft = draft.append(("side", side, "fighter"), entry | {"facing": 180 if at and side else None})
    work.edit(draft)


def _add_ship(forces: "Forces", side: int) -> None:
    draft, ships = forces.work.draft, ("side", side, "ship")
    if (*ships, 0) in forces.models:
        draft = draft.begin((*ships, 0))  # the stock ship, which would otherwise give way
    draft, address = appended(draft, ships, {"name": new_name("Drop ship", forces.names())})
    forces.work.edit(draft, [address])


def zoning(forces: "Forces", side: int | None = None) -> Shaping:
    """For a zone to hold, or for a side's deployment zone."""

    def add(draft: Draft, entry: Entry) -> tuple[Draft, Address]:
        if side is not None:
            return draft.put(("side", side, "deploy"), {"rect": entry["rect"]}), ("side", side, "deploy")
        draft = draft.change(("objective",), {"kind": "hold", "side": None, "fighters": None})
        return appended(draft, ("objective", "zone"), entry)

    name, size = ("Zone", (6, 6)) if side is None else ("Deployment zone", (24, 6))
    return Shaping(forces.work, Stock(name, "rect", size, {}, "", "zone"), add)
