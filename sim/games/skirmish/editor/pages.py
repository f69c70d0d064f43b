"""The inspector's pages for a side, a ship, a fighter and the objective."""

from collections.abc import Mapping
from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.editing.draft import Draft
from sim.files.editing.statements import Address
from sim.games.skirmish.editor.gangs import Gangs
from sim.games.skirmish.editor.lists import STAGES, zoning
from sim.games.skirmish.editor.outfit import fill_fighter, fill_hq, fill_ship
from sim.games.skirmish.files.scenario import ObjectiveForm, ZoneForm
from sim.games.skirmish.files.sides import FighterForm, HQForm, ShipForm, SideForm
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.turn.victory import aim_of
from sim.window.column import Column, chips
from sim.window.editor.inspector import fill_place, title
from sim.window.editor.placing import Standing
from sim.window.editor.sheet import Sheet, cells
from sim.window.editor.shelf import in_hand, listed_item
from sim.window.widgets import segments
from sim.words import level

OBJECTIVES = {"break": "Break the enemy", "hold": "Hold zones", "extract": "Fly out"}


def inspect(column: Column, gangs: Gangs, address: Address) -> bool:
    work, model = gangs.work, gangs.models.get(address)
    if isinstance(model, Fighter):
        _fighter(column, gangs, address, model)
    elif isinstance(model, Craft):
        _ship(column, gangs, address, model)
    elif zone := work.at.get(address):
        sheet = Sheet(column, work, address, ZoneForm, zone)
        title(column, zone.name)
        if address[0] == "objective":
            sheet.line("name", "Name")
            cells(
                column, sheet.cell("level", "Level", "The height of the floor that counts", "any"), across=3
            )
        fill_place(column, work, zone)
    elif address[:2] in [("side", side) for side in range(len(gangs.state.sides))]:
        _side(column, gangs, int(address[1]))
    else:
        return False
    return True


def _fighter(column: Column, gangs: Gangs, address: Address, fighter: Fighter) -> None:
    work = gangs.work
    sheet = Sheet(column, work, address, FighterForm, fighter.profile)
    title(column, fighter.name, theme.side_ink(fighter.side))
    sheet.line("name", "Name")

    def send(where: str) -> None:
        if where == " ":
            work.prompt(Standing(work, fighter.name, address))
        else:
            sheet.set(at=None, facing=None, aboard=where or None)

    column.heading("Starts", level(fighter.at[2]) if fighter.place == "table" else "")
    fleet = {each.name: f"aboard {each.name}" for each in gangs.state.fleet(fighter.side) if each.seats}
    on = " " if fighter.place == "table" else fighter.craft
    chips(column, "Starts", {" ": "on the table", "": "in reserve"} | fleet, [on], send)
    if thing := work.at.get(address):
        fill_place(column, work, thing)
    fill_fighter(sheet, fighter)


def _ship(column: Column, gangs: Gangs, address: Address, ship: Craft) -> None:
    work = gangs.work
    sheet = Sheet(column, work, address, ShipForm, ship)

    def renamed(draft: Draft, keys: Mapping[str, object]) -> Draft:
        return gangs.rebooked(draft, ship, str(keys["name"])) if keys.get("name") else draft

    def start(stage: str) -> None:
        if stage == "landed":
            work.prompt(Standing(work, ship.name, address))
        else:
            sheet.set(start=stage, at=None, facing=None, rolls=None)

    sheet.also = renamed
    title(column, ship.name, theme.side_ink(ship.side))
    sheet.line("name", "Name")
    sheet.line("pilot", "Pilot")
    column.heading("Starts", "arriving lands in the first turn")
    segments(column.ui, column.take(30), "Starts", {e: e for e in STAGES.values()}, STAGES[ship.stage], start)
    if thing := work.at.get(address):
        fill_place(column, work, thing)
    fill_ship(sheet, ship)


def _side(column: Column, gangs: Gangs, side: int) -> None:
    work, gang, goal = gangs.work, gangs.state.sides[side], gangs.state.scenario.objective
    sheet = Sheet(column, work, ("side", side), SideForm, gang)

    def renamed(draft: Draft, keys: Mapping[str, object]) -> Draft:
        if not keys.get("name"):
            return draft
        # Craft with no name of their own are called after their side.
        for craft in gangs.state.fleet(side):
            if craft.name.startswith(f"{gang.name} ") and craft.name not in _own_names(draft, side):
                draft = gangs.rebooked(draft, craft, craft.name.replace(gang.name, str(keys["name"]), 1))
        flying = goal.kind == "extract" and goal.side == side
        return draft.change(("objective",), {"side": keys["name"]}) if flying else draft

    sheet.also = renamed
    title(column, gang.name, theme.side_ink(side))
    sheet.line("name", "Name")
    again = ("side", side, "deploy") in work.at
    column.buttons(
        in_hand(work, "Redraw its deployment zone" if again else "Deployment zone", zoning(gangs, side))
    )
    column.heading("HQ ship")
    flip = partial(sheet.set, hq=False if gang.hq else None)
    column.toggle("In orbit", "It holds reserves, and fires on call", gang.hq is not None, flip)
    if gang.hq:
        fill_hq(Sheet(column, work, ("side", side, "hq"), HQForm, gang.hq))


def _own_names(draft: Draft, side: int) -> list[object]:
    return [entry.get("name") for _, entry in draft.entries(("side", side, "ship"))]


def fill_objective(column: Column, gangs: Gangs) -> None:
    work, state = gangs.work, gangs.state
    sheet = Sheet(column, work, ("objective",), ObjectiveForm)
    kind, zones = sheet.value("kind", "break"), [e for e in work.things if e.address[0] == "objective"]

    def choose(new: str) -> None:
        if new == kind:
            return
        if new == "hold":
            work.prompt(zoning(gangs))
        elif new == "extract":
            side = state.sides[0].name if state.sides else None
            sheet.set(zone=None, kind=new, side=side, fighters=max(1, len(state.deployed(0)) // 2))
        else:
            work.edit(work.draft.remove(("objective",)))

    column.heading("Objective")
    segments(column.ui, column.take(30), "Objective", OBJECTIVES, kind, choose)
    for zone in zones:
        at = listed_item(column, work, zone.address, zone.name, level(zone.base) * ("level" in zone.entry))
        draw_icon(column.pen, "flag", at, 14, theme.CREAM)
    if kind == "hold":
        column.buttons(in_hand(work, "Another zone", zoning(gangs)), height=30)
    elif kind == "extract" and state.sides:
        column.text(aim_of(state), size=12.5)
        sheet.one("side", "Who must get out", [side.name for side in state.sides])
        sheet.numbers(3, fighters="How many")
