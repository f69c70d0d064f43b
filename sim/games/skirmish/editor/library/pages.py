"""The gang editor's list of ships and fighters, and the page of each."""

from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.editing.draft import Entry
from sim.files.editing.statements import Address
from sim.files.editing.things import new_name
from sim.games.skirmish.editor import kit
from sim.games.skirmish.editor.library.work import GangWork
from sim.games.skirmish.editor.outfit import fill_fighter, fill_hq, fill_ship
from sim.games.skirmish.files.gangs import GangFile, is_gang
from sim.games.skirmish.files.sides import MOST_CRAFT, MOST_FIGHTERS, FighterForm, HQForm, ShipForm
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.window.describe import portrait
from sim.window.column import Column
from sim.window.editor.inspector import title
from sim.window.editor.sheet import Sheet
from sim.window.editor.shelf import listed_item
from sim.window.widgets import Button
from sim.words import count

MOST = {"fighter": MOST_FIGHTERS, "ship": MOST_CRAFT}


def fill_roster(column: Column, work: GangWork) -> None:
    gang = work.gang
    at, _ = column.item("Name and summary", "", work.select, selected=not work.selection, inset=36)
    draw_icon(column.pen, "flag", at, 15, theme.side_ink(0))
    column.heading("Ships")
    at = listed_item(column, work, ("hq",), gang.hq.name, "HQ ship")
    draw_icon(column.pen, "radio", at, 16, theme.side_ink(0))
    for index, ship in enumerate(gang.ships):
        portrait(column.pen, ship, listed_item(column, work, ("ship", index), ship.name, "drop ship"), 9)
    column.heading(count(len(gang.fighters), "fighter"))
    for index, fighter in enumerate(gang.fighters):
        portrait(
            column.pen, fighter, listed_item(column, work, ("fighter", index), fighter.name, fighter.role), 9
        )


def adding_buttons(work: GangWork) -> list[Button]:
    led = any(each.is_leader for each in work.gang.fighters)
    recruit = {"name": "Ganger"} if led else {"name": "Leader", "profile": "leader"}
    return [
        _adding(work, "Fighter", "fighter", recruit),
        _adding(work, "Drop ship", "ship", {"name": "Drop ship"}),
    ]


def _adding(work: GangWork, label: str, key: str, entry: Entry) -> Button:
    many = sum(address[0] == key for address in work.models)
    full = f"The limit is {MOST[key]}." if many >= MOST[key] else None
    return Button(label, partial(_add, work, key, entry), why_not=full, icon="plus")


def _add(work: GangWork, key: str, entry: Entry) -> None:
    draft = work.draft
    if key == "ship":
        draft = draft.begin(("ship", 0))  # the stock ship, which would otherwise give way
    name = new_name(str(entry["name"]), [each.name for each in work.models.values()])
    draft = draft.append((key,), entry | {"name": name})
    work.edit(draft, [draft.entries((key,))[-1][0]])


def model_buttons(work: GangWork) -> list[Button]:
    """For the selected fighter or ship, if there is one."""
    if not work.selection or work.selection[0] not in work.models:
        return []
    address = work.selection[0]
    model = work.models[address]
    twin = _adding(work, "Duplicate", str(address[0]), work.draft.entry(address) | {"name": model.name})
    last = "A gang has a drop ship." if isinstance(model, Craft) and len(work.gang.ships) == 1 else None
    return [
        twin._replace(key="Ctrl D"),
        Button("Remove", partial(_remove, work, address), "Delete", last, icon="close"),
    ]


def _remove(work: GangWork, address: Address) -> None:
    draft = work.draft.remove(address)
    if not is_gang(draft.tables):
        draft = draft.begin(("hq",))  # so that the file is still taken for a gang
    work.edit(draft, ())


def fill_page(column: Column, work: GangWork) -> None:
    address = work.selection[0] if work.selection else ()
    model = work.models.get(address)
    if isinstance(model, Fighter):
        sheet = Sheet(column, work, address, FighterForm, model.profile)
        title(column, model.name)
        sheet.line("name", "Name")
        fill_fighter(sheet, model)
    elif isinstance(model, Craft):
        sheet = Sheet(column, work, address, ShipForm, model)
        title(column, model.name)
        sheet.line("name", "Name")
        sheet.line("pilot", "Pilot")
        fill_ship(sheet, model)
    elif address == ("hq",):
        title(column, work.gang.hq.name)
        fill_hq(Sheet(column, work, address, HQForm, work.gang.hq))
    elif not (address and kit.inspect(column, work, address)):
        sheet = Sheet(column, work, (), GangFile, work.gang)
        title(column, "The gang")
        sheet.line("name", "Name")
        sheet.prose("summary", "Summary", "A line for the library")
        column.text("Click a card to change it. Every change is saved as you make it.", theme.MUTED, 12.5)
