"""The left-hand panel: the palette, and the rows of the lists of forces."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.files.editing.statements import Address
from sim.files.editing.things import new_name
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.editor.editing import Editing
from sim.window.editor.hooks import Tool
from sim.window.editor.placing import Laddering, Shaping, appended
from sim.window.editor.sprites import draw_sample
from sim.window.editor.work import Work
from sim.window.ui import Hotspot
from sim.window.widgets import Button, card, split

ACROSS, TILE = 3, 88


def _take(work: Work, tool: Tool) -> None:
    work.take_up(None if _held(work, tool) else tool)


def _held(work: Work, tool: Tool) -> bool:
    return work.tool is not None and work.tool.name == tool.name


def in_hand(work: Work, label: str, tool: Tool, tip: str = "") -> Button:
    return Button(label, partial(_take, work, tool), icon="plus", on=_held(work, tool), tip=tip)


def fill_palette(column: Column, work: Work) -> None:
    pen, offered = column.pen, work.forces.palette
    for heading, flat in ("Terrain", False), ("Ground", True):
        stocks = [each for each in offered if (each.sort == "ground") == flat]
        column.heading(heading, work.forces.ground_note if flat else "")
        across = len(stocks) if flat and len(stocks) == 4 else ACROSS
        for start in range(0, len(stocks), across):
            row = split(column.take(TILE - 20 * flat, 5), [1] * across, 5)
            for rect, stock in zip(row, stocks[start:], strict=False):
                tool = Laddering(work) if stock.sort == "ladder" else Shaping(work, stock)
                spot = Hotspot(stock.name, rect, partial(_take, work, tool), f"{stock.name}\n{stock.about}")
                card(column.ui, spot, _held(work, tool))
                window = FRect(rect.left + 3, rect.top + 3, rect.width - 6, rect.height - 23)
                pen.box(window, theme.mix(theme.of_height(0), theme.CARD, 0.35), 4)
                draw_sample(pen, window, stock)
                pen.text(stock.name, (rect.centerx, rect.bottom - 10.5), 12, anchor="center")


def listed_item(column: Column, work: Editing, address: Address, name: str, note: str = "") -> Point:
    """Gives the place for its icon."""
    choose = partial(work.reveal, address)
    at_fault = any(fault.address == address for fault in work.faults)
    note, ink = ("fault", theme.HIT) if at_fault else (note, theme.MUTED)
    return column.item(name, "", choose, selected=address in work.selection, note=note, chip=ink, inset=36)[0]


def add_side(column: Column, work: Work) -> None:
    def add() -> None:
        taken = [side.name for side in work.scenario.sides]
        draft, address = appended(
            work.draft, ("side",), {"name": new_name("Wardens" if taken else "Raiders", taken)}
        )
        work.edit(draft, [address])

    if len(work.draft.entries(("side",))) < 2:
        column.text("A game needs two sides. A bare table is enough for odds.", theme.MUTED, 12.5)
        column.buttons(Button("Add a side", add, icon="plus"))
