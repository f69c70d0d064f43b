"""The right-hand panel: whatever is selected, or else the scenario; and the faults."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.errors import Refused
from sim.files import values
from sim.files.editing import outlines, things
from sim.files.editing.keys import as_text, figure, option_address, read
from sim.files.editing.review import Fault
from sim.files.editing.things import Thing
from sim.files.header import Header
from sim.files.ruins import COMPASS
from sim.files.terrain import GroundForm, LadderForm, TableForm, TerrainForm
from sim.table.table import Unit
from sim.table.terrain import GroundKind, Land, PieceKind
from sim.window.column import Column
from sim.window.editor import actions
from sim.window.editor.editing import Editing
from sim.window.editor.gestures import angle_of
from sim.window.editor.options import Options
from sim.window.editor.sheet import Cell, Sheet, cells
from sim.window.editor.work import Work
from sim.window.house.panel import ask_for_rules
from sim.window.ruled import not_stock
from sim.window.widgets import Button
from sim.words import count

POINTS = {side: "".join(word[0] for word in side.split("-")).upper() for side in COMPASS}


def fill_inspector(column: Column, work: Work) -> None:
    thing = work.chosen[0] if work.chosen else None
    if len(work.selection) > 1:
        title(column, f"{len(work.selection)} things")
        column.text("Drag any of them to move them all. Shift-click adds one, or takes it out.")
        column.text(", ".join(each.name for each in work.chosen[:40]), theme.MUTED, 12.5)
    elif thing and thing.sort in PAGES:
        PAGES[thing.sort](column, work, thing)
    elif not (work.selection and work.forces.inspect(column, work.selection[0])):
        _scenario(column, work)


def _scenario(column: Column, work: Work) -> None:
    sheet, rules = Sheet(column, work, (), Header, work.scenario), work.scenario.rules
    title(column, "The scenario")
    sheet.line("name", "Name")
    sheet.prose("summary", "Summary", "A line for the menu")
    sheet.prose("briefing", "Briefing", "The briefing, for the players")
    column.heading("Table", "inches" if work.table.unit == "in" else "centimetres")
    table = Sheet(column, work, ("table",), TableForm, work.table)
    table.numbers(width="Width: West to east", depth="Depth: South to north")
    table.one("land", "Land", get_args(Land), work.table.land)
    if work.table.picture:
        column.buttons(Button("Take the picture off the table", partial(table.set, picture=None)))
    work.forces.fill_objective(column)
    changed = len(not_stock(rules))
    column.heading("Rules", f"{changed} changed" if changed else "all stock")
    column.buttons(Button("House rules", partial(ask_for_rules, work.shell, Options(work))))


def number_cell(
    label: str, value: float, low: float, high: float, then: Callable[[float], object], unit: Unit = "in"
) -> Cell:
    def commit(text: str) -> None:
        try:
            number = values.number(low, high)(figure(text, unit))
        except ValueError as fault:
            raise Refused(str(fault)) from None
        then(number)

    return Cell(label, as_text(float(value)), commit)


def fill_place(column: Column, work: Work, thing: Thing) -> None:
    """Where it is, which way it is turned, and what it measures."""
    if not (points := outlines.points_of(thing.entry)):
        return
    way, far, angle = outlines.way_of(thing.entry), values.FARTHEST, angle_of([thing])
    cornered = way in ("rect", "outline")
    x, y = map(min, zip(*points, strict=True)) if cornered else points[0]
    corner = "of its south-west corner"
    column.heading("Place", {"rect": corner, "outline": corner, "line": "of its start"}.get(way or "", ""))
    row = [
        number_cell("x", x, -far, far, lambda to: actions.move(work, (to - x, 0)), work.table.unit),
        number_cell("y", y, -far, far, lambda to: actions.move(work, (0, to - y)), work.table.unit),
        number_cell(
            "Facing" if thing.sort == "model" else "Turned",
            angle,
            -360,
            360,
            lambda to: actions.turn(work, to - angle),
        ),
    ]
    cells(column, *row[: 2 + thing.turns], across=3)

    def resize(measurement: str, length: float) -> None:
        entry = work.draft.entry(thing.address)
        work.change({thing.address: outlines.resized(entry, measurement, length)})

    if sizes := outlines.sizes(thing.entry):
        row = [
            number_cell(name, size, outlines.LEAST, far, partial(resize, name), work.table.unit)
            for name, size in sizes.items()
        ]
        sheet = Sheet(column, work, thing.address, TerrainForm)
        if way == "rect":
            row.append(sheet.cell("cut", "Corner cut", "How much is cut off each corner", 0))
        elif way == "circle":
            row.append(sheet.cell("sides", "Sides", "6 makes a hexagon", "round"))
        cells(column, *row, across=3)


def title(column: Column, text: str, colour: theme.Colour = theme.TEXT) -> None:
    column.pen.text(text, column.take(26, 8).midleft, 20, colour, bold=True, room=column.rect.width)


def _named(column: Column, work: Work, thing: Thing, sheet: Sheet) -> None:
    title(column, thing.name)
    sheet.line("name", "Name", thing.name)
    fill_place(column, work, thing)


def _terrain(column: Column, work: Work, thing: Thing) -> None:
    sheet, ruin = Sheet(column, work, thing.address, TerrainForm), "storeys" in thing.entry
    _named(column, work, thing, sheet)

    def height(key: str, text: str) -> None:
        now, to = (
            work.at[thing.address],
            read(TerrainForm, key, figure(text, work.table.unit)) if text.strip() else None,
        )
        keys: dict[str, object] = {key: to or None}
        if key == "top" and not to and "storeys" not in now.entry:
            raise Refused("A piece needs a top above the ground.")
        if key == "top" and to and now.spans:
            keys = things.raised(now, max(to - now.top, -now.base))
        elif key == "storeys":
            keys |= {"top": None} if to else {"top": now.top, "open": None}
        work.change(things.heightened(now, work.things, keys))

    column.heading("Height", "above the table")
    row = [
        sheet.cell("base", "Base", "There is open space below this", 0),
        sheet.cell("top", "Top", "", thing.top),
        sheet.cell("storeys", "Storeys", "Makes it a ruin, with that many floors", "solid"),
    ]
    cells(column, *(cell._replace(commit=partial(height, cell.label.lower())) for cell in row))
    if work.forces.climbs:
        sheet.flag("walkable", "Models may stand and land on it", usual=True)
    if (thing.base and not ruin) or thing.entry.get("pillars"):
        sheet.flag("pillars", "Pillars down to the ground")
    if (thing.walkable and work.forces.climbs) or "ladders" in thing.entry:
        sheet.many("ladders", "Ladders", POINTS, ["south"] if ruin else [])
    if ruin:
        sheet.many("open", "Open sides", POINTS, note="pillars in place of a wall")
    else:
        sheet.one("kind", "Looks like", {"": "auto"} | {each: each for each in get_args(PieceKind)})


def _ladder(column: Column, work: Work, thing: Thing) -> None:
    at = next(iter(outlines.points_of(thing.entry)), None)
    sheet = Sheet(
        column, work, thing.address, LadderForm, next((e for e in work.table.ladders if e.at == at), None)
    )
    _named(column, work, thing, sheet)
    column.heading("Height", "it joins every floor between")
    sheet.numbers(3, base="From", top="To")


def _ground(column: Column, work: Work, thing: Thing) -> None:
    sheet = Sheet(column, work, thing.address, GroundForm)
    _named(column, work, thing, sheet)
    sheet.one("kind", "Kind", get_args(GroundKind), "road")
    sheet.flag("difficult", "Difficult ground", "It slows movement")


PAGES = {"terrain": _terrain, "ladder": _ladder, "ground": _ground}


def selection_buttons(work: Work) -> list[Button]:
    remove = partial(actions.remove, work)
    if not work.chosen:
        listed = [address for address in work.selection if isinstance(address[-1], int)]
        if not listed:
            return []
        return [Button("Remove this side" if listed[0][:-1] == ("side",) else "Remove", remove, "Delete")]

    def turn() -> None:
        actions.turn(work, -15 if work.shell.ui.shift else 15)

    buttons = [
        Button("Duplicate", partial(actions.duplicate, work), "Ctrl D", share=1.5),
        Button("Remove", remove, "Delete", share=1.4),
    ]
    if len(work.chosen) > 1 or work.chosen[0].turns:
        buttons.insert(0, Button("Turn", turn, "R", tip="Shift turns it back"))
    return buttons


def fill_faults(column: Column, work: Editing) -> None:
    for fault in work.faults[:50]:
        where = _where(work, fault)
        key = fault.key * (not fault.sentence.startswith(f"{where} "))  # "Vex is off the table" needs none
        title = " · ".join(filter(None, (where, key))) or "The file"
        unknown = fault.sentence.startswith("Unknown key") or (
            fault.address == ("options",) and bool(fault.key)
        )
        mend = partial(_drop_key, work, fault) if unknown else partial(_go_to, work, fault)
        tip = "Click to take this key out of the file" if unknown else ""
        at, _ = column.item(
            title, fault.sentence, mend, inset=34, tip=tip, note="remove" if unknown else "", chip=theme.HIT
        )
        draw_icon(column.pen, "warning", at, 15, theme.HIT)
    if more := len(work.faults[50:]):
        column.text(f"And {count(more, 'more fault')}.", theme.MUTED)


def _where(work: Editing, fault: Fault) -> str:
    return work.name_at(fault.address) or fault.where[:1].upper() + fault.where[1:]


def _drop_key(work: Editing, fault: Fault) -> None:
    option = fault.address == ("options",)
    work.edit(
        work.draft.remove(option_address(work.draft, fault.key) if option else (*fault.address, fault.key))
    )


def _go_to(work: Editing, fault: Fault) -> None:
    """A fault in a hole or an HQ ship is shown on the page of its piece or its side."""
    address = fault.address
    whole = work.name_at(address) or (
        address[2:] and not work.name_at(address[:2]) and isinstance(address[-1], int)
    )
    if address[1:]:
        work.reveal(address if whole else address[:2])
    else:
        work.select()
