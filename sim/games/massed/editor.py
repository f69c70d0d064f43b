"""The editor's part for a massed battle: units, objectives, kinds of stand and weapons."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import shapely

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.errors import Refused
from sim.files.editing import outlines
from sim.files.editing.draft import Draft, Entry, entry_of
from sim.files.editing.statements import Address
from sim.files.editing.things import Thing, new_name, thing_of
from sim.files.forms import Location
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.figures import draw_stand
from sim.games.massed.files.kit import Kit, KitKeys, StandForm, WeaponForm, read_kit, stock_kit
from sim.games.massed.files.scenario import MOST_STANDS, Muster, ObjectiveForm, SideForm, UnitForm
from sim.games.massed.rules.placing import check_place
from sim.games.massed.rules.scenario import Objective, Scenario
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.table.terrain import Point
from sim.window.column import Column, chips
from sim.window.editor import forces
from sim.window.editor.inspector import fill_place, number_cell, title
from sim.window.editor.named import Shelf, fill_shelves, heading_of
from sim.window.editor.palette import Stock, common
from sim.window.editor.placing import Standing
from sim.window.editor.sheet import Sheet, cells
from sim.window.editor.shelf import add_side, in_hand, listed_item
from sim.words import count, find

OBJECTIVES: Address = ("objective",)
INFANTRY = 6
VEHICLES = 3


@lru_cache(2)
def kit_of(draft: Draft) -> Kit:
    keys = {key: value for key, value in entry_of(draft.tables).items() if key in KitKeys.model_fields}
    return read_kit(KitKeys.read(keys, Location("")), stock_kit())


class Forces(forces.Forces):
    blank = (
        'format = 1\ngame = "massed"\nname = "My battlefield"\n\n[table]\nwidth = 120\ndepth = 90\n\n'
        '[[side]]\nname = "Guard"\n\n[[side]]\nname = "Raiders"\n'
    )
    palette = (
        *common("Block", "Tank", "Outline", "Wall", "Barricade", "Container"),
        Stock("Wood", "circle", (8, 8), {"kind": "wood"}, "Soft cover for the stands inside it.", "ground"),
        Stock("Ruins", "rect", (8, 6), {"kind": "ruin"}, "Hard cover for the stands inside it.", "ground"),
        Stock("Orchard", "rect", (10, 7), {"kind": "orchard"}, "Soft cover, as a wood is.", "ground"),
        Stock("Trench", "rect", (8, 4), {"kind": "trench"}, "Hard cover, as ruins are.", "ground"),
        Stock("Field", "rect", (12, 8), {"kind": "field"}, "It changes only the look.", "ground"),
        Stock("Hill", "circle", (14, 14), {"kind": "hill"}, "It changes only the look.", "ground"),
        Stock("Track", "line", (10, 0), {"kind": "track", "width": 4}, "It changes only the look.", "ground"),
        Stock(
            "Railway", "line", (10, 0), {"kind": "railway", "width": 3}, "It changes only the look.", "ground"
        ),
        *common("Road", "Paving", "Rubble", "Sludge"),
    )
    ground_note = "woods and ruins give cover"
    climbs = False
    scenario: Scenario
    units: dict[Address, Unit]

    def _unit(self, address: Address, entry: Entry) -> Unit | None:
        work = self.work
        side = int(address[1])
        name = str(entry.get("name") or f"{self.scenario.sides[side].name} {int(address[3]) + 1}")
        form = UnitForm.read({key: each for key, each in entry.items() if each is not None}, Location(""))
        return Muster(work.table, self.scenario.rules, kit_of(work.draft)).unit(form, side, name)

    def things(self) -> Iterator[Thing]:
        assert isinstance(self.work.scenario, Scenario)
        draft = self.work.draft
        self.scenario = self.work.scenario
        self.units = {}
        for index, (address, entry) in enumerate(draft.entries(OBJECTIVES), 1):
            shape = shapely.MultiPoint(outlines.points_of(entry)).convex_hull.buffer(1.5)
            yield thing_of(address, "model", entry, f"Objective {index}", shape)
        for side in range(len(self.scenario.sides)):
            for address, entry in draft.entries(("side", side, "unit")):
                if unit := self._unit(address, entry):
                    self.units[address] = unit
                    reach = unit.radii(self.scenario.rules).max() + 0.7
                    shape = shapely.MultiPoint(unit.points).convex_hull.buffer(reach, 4)
                    yield Thing(address, "model", unit.name, entry | {"facing": unit.facing}, shape)
                else:
                    yield thing_of(address, "model", entry, f"Unit {int(address[3]) + 1}")

    def _draw(self, pen: Pen, units: Sequence[Unit], entries: Sequence[Entry]) -> None:
        forms = (ObjectiveForm.read(each, Location("")) for each in entries)
        objectives = tuple(
            Objective(each.name or "Objective", each.at, each.points) for each in forms if each.at
        )
        state = Massed.of(replace(self.scenario, units=tuple(units), objectives=objectives))
        board = MassedBoard(pen, self.work.view.camera, state)
        board.draw_objectives()
        board.draw_units()
        for unit in state.on_table:
            if tag := board.tags.get(unit.name):
                pen.chip(unit.name, tag.center, theme.INK, theme.side_ink(unit.side), 11)
        board.name_things()
        board.labels.draw()

    def draw(self, pen: Pen, hidden: Collection[Address]) -> None:
        units = [unit for address, unit in self.units.items() if address not in hidden]
        self._draw(
            pen,
            units,
            [entry for address, entry in self.work.draft.entries(OBJECTIVES) if address not in hidden],
        )

    def draw_model(self, pen: Pen, address: Address, keys: Entry) -> None:
        entry = self.work.draft.entry(address) | keys
        if address[0] == "objective":
            self._draw(pen, [], [entry])
        elif unit := self._unit(address, entry):
            self._draw(pen, [unit], [])

    def stand(self, address: Address, point: Point) -> Entry:
        entry = self.work.draft.entry(address)
        x, y = next(iter(outlines.points_of(entry)), point)
        keys = outlines.shifted(entry, (point[0] - x, point[1] - y)) or {"at": list(point)}
        self._check(address, entry | keys, point)
        return keys

    def _check(self, address: Address, entry: Entry, point: Point) -> None:
        if not self.work.table.holds(point):
            raise Refused("That is off the table.")
        if address[0] == "side" and (unit := self._unit(address, entry)):
            others = [each for where, each in self.units.items() if where != address]
            check_place(self.work.table, self.scenario.rules, unit, others)

    def _raised(self, side: int, kind: str, at: Point) -> Entry:
        many = VEHICLES if kit_of(self.work.draft).profiles[kind].vehicle else INFANTRY
        entry = {"name": new_name(kind.capitalize(), self.names()), "stands": {kind: many}, "at": list(at)}
        self._check(("side", side, "unit", -1), entry, at)
        return entry

    def _objective(self, at: Point) -> Entry:
        self._check(OBJECTIVES, {}, at)
        return {"name": new_name("Objective", self.names()), "at": list(at)}

    def names(self) -> list[str]:
        return [each.name for each in self.work.things if each.sort == "model"]

    def unready(self) -> str | None:
        armed = {unit.side for unit in self.units.values()}
        bare = [side.name for index, side in enumerate(self.scenario.sides) if index not in armed]
        return f"{bare[0]} have no units yet. Add some under Forces." if bare else None

    def fill_sides(self, column: Column) -> None:
        work = self.work
        kinds = kit_of(self.work.draft).profiles
        for side, army in enumerate(self.scenario.sides):
            entries = work.draft.entries(("side", side, "unit"))
            column.heading(army.name, count(len(entries), "unit"), theme.side_ink(side))
            draw_icon(
                column.pen,
                "flag",
                listed_item(column, work, ("side", side), army.name, "side"),
                14,
                theme.side_ink(side),
            )
            for address, _ in entries:
                unit = self.units.get(address)
                at = listed_item(
                    column, work, address, work.at[address].name, count(unit.models, "stand") if unit else ""
                )
                if unit:
                    draw_stand(column.pen, at, 9, side, unit.kind)
            tools = {
                kind: Standing(
                    work, f"{army.name} {kind}", ("side", side, "unit"), partial(self._raised, side, kind)
                )
                for kind in kinds
            }
            held = [kind for kind, tool in tools.items() if work.tool and work.tool.name == tool.name]
            chips(column, army.name, {kind: f"+ {kind}" for kind in kinds}, held, partial(self._take, tools))
        add_side(column, work)

    def _take(self, tools: dict[str, Standing], kind: str) -> None:
        self.work.take_up(tools[kind])

    def fill_objective(self, column: Column) -> None:
        work = self.work
        column.heading("Objectives")
        for address, entry in work.draft.entries(OBJECTIVES):
            points = count(round(outlines.number(entry, "points", 1)), "point")
            at = listed_item(column, work, address, work.at[address].name, points)
            draw_icon(column.pen, "flag", at, 14, theme.CREAM)
        column.buttons(
            in_hand(work, "Objective", Standing(work, "Objective", OBJECTIVES, self._objective)), height=30
        )

    def _shelves(self) -> list[Shelf]:
        kit = kit_of(self.work.draft)
        stock = stock_kit()
        return [
            Shelf("stand", "Kinds of stand", "kind of stand", kit.profiles, stock.profiles, {"move": 10}),
            Shelf("weapon", "Weapons", "weapon", kit.weapons, stock.weapons, {"range": 50}),
        ]

    def fill_kit(self, column: Column) -> None:
        fill_shelves(column, self.work, self._shelves())

    def inspect(self, column: Column, address: Address) -> bool:
        work = self.work
        if thing := work.at.get(address):
            unit = self.units.get(address)
            sheet = Sheet(column, work, address, UnitForm if address[0] == "side" else ObjectiveForm, unit)
            title(column, thing.name, theme.side_ink(unit.side) if unit else theme.TEXT)
            sheet.line("name", "Name", thing.name)
            fill_place(column, work, thing)
            if address[0] == "side":
                self._fill_stands(column, sheet, unit)
            else:
                cells(column, sheet.cell("points", "Points a turn", usual=1), across=3)
        elif address in [("side", side) for side in range(len(self.scenario.sides))]:
            army = self.scenario.sides[int(address[1])]
            title(column, army.name, theme.side_ink(int(address[1])))
            Sheet(column, work, address, SideForm, army).line("name", "Name")
        elif (usual := heading_of(column, work, self._shelves(), address)) is None:
            return False
        elif address[0] == "weapon":
            sheet = Sheet(column, work, address, WeaponForm, usual)
            sheet.numbers(range="Range", dice="Dice", to_hit="To hit", save="Save: Its modifier, 0 or less")
        else:
            sheet = Sheet(column, work, address, StandForm, usual)
            save = sheet.cell("save", "Save", "From 1 to 6, or none", usual.save or "none")
            cells(column, *sheet.row(move="Move", assault="Assault", morale="Morale"), save)
            stock = stock_kit().profiles.get(usual.name)
            sheet.flag("vehicle", "A vehicle", usual=bool(stock and stock.vehicle))
            sheet.flag("psyker", "A psyker", usual=bool(stock and stock.psyker))
            sheet.many(
                "weapons",
                "Weapons",
                list(kit_of(work.draft).weapons),
                [e.name for e in stock.weapons] if stock else [],
            )
        return True

    def _fill_stands(self, column: Column, sheet: Sheet, unit: Unit | None) -> None:
        kinds = kit_of(self.work.draft).profiles
        given = sheet.entry.get("stands")
        stands = given if isinstance(given, dict) else {}
        # Stands that were placed one by one fall into ranks when their number changes.
        reformed = {"places": None, "at": list(unit.centre)} if unit and "places" in sheet.entry else {}

        def muster(kind: str, many: float) -> None:
            now = self.work.draft.entry(sheet.address).get("stands")
            kept = {
                name: n
                for name, n in ((now if isinstance(now, dict) else {}) | {kind: round(many)}).items()
                if n
            }
            if not kept:
                raise Refused("A unit needs a stand. To be rid of it, remove it.")
            sheet.set(stands=kept, **reformed)

        column.heading("Stands", "0 takes a kind out")
        row = [
            number_cell(kind, outlines.number(stands, kind), 0, MOST_STANDS, partial(muster, kind))
            for kind in stands
        ]
        for start in range(0, len(row), 2):
            cells(column, *row[start : start + 2], across=2)
        others = {kind: f"+ {kind}" for kind in kinds if not find(kind, stands)}
        chips(column, "Stands", others, (), lambda kind: muster(kind, 1))
        ranks = number_cell(
            "Ranks",
            unit.ranks if unit else 1,
            1,
            MOST_STANDS,
            lambda n: sheet.set(ranks=round(n), **reformed),
        )
        cells(column, ranks, across=3)
