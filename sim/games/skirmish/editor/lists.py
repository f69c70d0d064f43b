"""The list of each side's ships and fighters, and the ways to add to it."""

from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address
from sim.files.editing.things import new_name
from sim.games.skirmish.editor.gangs import Gangs
from sim.games.skirmish.files.enlisting import joined
from sim.games.skirmish.files.gangs import Gang, library
from sim.games.skirmish.files.generating import GANGS, KIT
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.window.describe import portrait
from sim.table.terrain import Point, bearing_to
from sim.window.column import Column
from sim.window.editor.palette import Stock
from sim.window.editor.picker import Option, Picker
from sim.window.editor.placing import Shaping, Standing, appended
from sim.window.editor.shelf import add_side, in_hand, listed_item
from sim.window.widgets import Button, button
from sim.words import count, level

STAGES = {"docked": "docked", "inbound": "inbound", "aloft": "arriving", "landed": "landed"}


def whereabouts(model: Fighter | Craft) -> str:
    if isinstance(model, Craft):
        return STAGES[model.stage]
    return {"table": level(model.at[2]), "aboard": "aboard"}.get(model.place, "reserve")


def fill_sides(column: Column, gangs: Gangs) -> None:
    work = gangs.work
    for side, gang in enumerate(gangs.state.sides):
        column.heading(gang.name, count(len(gangs.state.gang(side)), "fighter"), theme.side_ink(side))
        at = listed_item(
            column, work, ("side", side), gang.hq.name if gang.hq else "No HQ ship", "side and HQ"
        )
        draw_icon(column.pen, "radio", at, 16, theme.side_ink(side))
        for address, model in gangs.models.items():
            if model.side == side:
                portrait(
                    column.pen, model, listed_item(column, work, address, model.name, whereabouts(model)), 9
                )
        fighters: Address = "side", side, "fighter"
        recruiting = Standing(work, f"{gang.name} fighter", fighters, partial(_recruit, gangs, side))
        column.buttons(
            in_hand(work, "Fighter", recruiting, "Click the table for each new fighter"),
            Button("Ship", partial(_add_ship, gangs, side), icon="plus", tip="Another drop ship"),
            height=30,
        )
        if not gangs.state.gang(side):
            tip = "Six fighters along their edge of the table. Import brings in your own."
            column.buttons(Button(f"A stock gang for {gang.name}", partial(_add_gang, gangs, side), tip=tip))
        tip = "Its fighters join this side. A side with none takes its name and its ships too."
        label = f"A gang from the library for {gang.name}"
        button(
            column.ui,
            column.take(32),
            Button("A gang from the library", partial(_pick_gang, gangs, side), tip=tip),
            name=label,
        )
        column.y += 4
    add_side(column, work)


def _facing(gangs: Gangs, at: Point) -> int:
    table = gangs.work.table
    return round(bearing_to(at, (table.width / 2, table.depth / 2)) / 45) % 8 * 45


def _recruit(gangs: Gangs, side: int, at: Point) -> Entry:
    """Named and armed as the stock gang's next."""
    index, names, taken = len(gangs.state.gang(side)), list(GANGS.values())[side], gangs.names()
    profile, weapons = KIT[index] if index < len(KIT) else KIT[2]
    name = next((each for each in names[index:] if each not in taken), None) or new_name("Ganger", taken)
    where = gangs.stand(("side", side, "fighter"), at)
    return {"name": name, "profile": profile, "weapons": weapons, **where, "facing": _facing(gangs, at)}


def _add_gang(gangs: Gangs, side: int) -> None:
    work, taken = gangs.work, gangs.names()
    draft, y = work.draft, work.table.depth - 1.5 if side else 1.5
    spots = gangs.gang_at(side, [(work.table.width / 2 + 2.5 * (n - 2.5), y) for n in range(len(KIT))])
    for name, (profile, weapons), at in zip(list(GANGS.values())[side], KIT, spots, strict=True):
        entry = {"name": new_name(name, taken), "profile": profile, "weapons": weapons, "at": at}
        draft = draft.append(("side", side, "fighter"), entry | {"facing": 180 if at and side else None})
    work.edit(draft)


def _pick_gang(gangs: Gangs, side: int) -> None:
    choices: dict[str, Gang] = {}
    for shelved in library():
        if shelved.gang and shelved.gang.fighters:
            choices[new_name(shelved.name, choices) if shelved.name in choices else shelved.name] = (
                shelved.gang
            )
    options = [
        Option(name, f"{count(len(gang.fighters), 'fighter')}. {gang.summary}")
        for name, gang in choices.items()
    ]
    shell = gangs.work.shell
    shell.ask(
        Picker(shell, "A gang from the library", options, lambda name: _enlist(gangs, side, choices[name]))
    )


def _enlist(gangs: Gangs, side: int, gang: Gang) -> None:
    """Along the side's edge. Any who have no room there wait in reserve."""
    work = gangs.work
    many = len(gang.fighters)
    inset = 4 if gangs.state.gang(side) else 1.5
    y = work.table.depth - inset if side else inset
    gap = min(2.5, (work.table.width - 2) / many)
    points = [(work.table.width / 2 + gap * (index - (many - 1) / 2), y) for index in range(many)]
    places = [{"at": at, "facing": 180 if at and side else None} for at in gangs.gang_at(side, points)]
    work.edit(joined(work.draft, side, gang, places))


def _add_ship(gangs: Gangs, side: int) -> None:
    draft, ships = gangs.work.draft, ("side", side, "ship")
    if (*ships, 0) in gangs.models:
        draft = draft.begin((*ships, 0))  # the stock ship, which would otherwise give way
    draft, address = appended(draft, ships, {"name": new_name("Drop ship", gangs.names())})
    gangs.work.edit(draft, [address])


def zoning(gangs: Gangs, side: int | None = None) -> Shaping:
    """For a zone to hold, or for a side's deployment zone."""

    def add(draft: Draft, entry: Entry) -> tuple[Draft, Address]:
        if side is not None:
            return draft.put(("side", side, "deploy"), {"rect": entry["rect"]}), ("side", side, "deploy")
        draft = draft.change(("objective",), {"kind": "hold", "side": None, "fighters": None})
        return appended(draft, ("objective", "zone"), entry)

    name, size = ("Zone", (6, 6)) if side is None else ("Deployment zone", (24, 6))
    return Shaping(gangs.work, Stock(name, "rect", size, {}, "", "zone"), add)
