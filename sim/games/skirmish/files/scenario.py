"""A skirmish's file as a whole, and its objective."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import PlainValidator

from sim.errors import BrokenFile
from sim.files.forms import Form, Location
from sim.files.header import Header
from sim.files.named import look_up
from sim.files.shapes import Shape
from sim.files.terrain import read_table
from sim.files.values import Height, Name, choice, within
from sim.games.skirmish.files import numbers  # noqa: F401 (it registers them)
from sim.games.skirmish.files.gangs import is_gang
from sim.games.skirmish.files.kit import KitKeys, read_kit, stock_kit
from sim.games.skirmish.files.sides import MOST_FIGHTERS, Muster, SideForm, read_zone
from sim.games.skirmish.files.stunts import with_stunt
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.scenario import Objective, Scenario, Zone
from sim.table.standing import floor_area
from sim.words import count, inches

MOST_ZONES = 20
Kind = Literal["break", "hold", "extract"]
BELONGS_TO = {"zone": "hold", "side": "extract", "fighters": "extract"}


class SkirmishFile(Header, KitKeys):
    stunt: Any = None
    side: Any = None
    objective: Any = None


class ObjectiveForm(Form):
    kind: Annotated[Kind, PlainValidator(choice("objective", ["break", "hold", "extract"]))] = "break"
    zone: Any = None
    side: Name = None
    fighters: Annotated[int, within(1, MOST_FIGHTERS)] = 1


class ZoneForm(Shape):
    name: Name = None
    level: Height = None


def read(tables: object, place: Location, title: str, options: Mapping[str, object]) -> Scenario:
    if isinstance(tables, dict) and is_gang(tables):
        said = "This is a gang, not a scenario: it has no [table]. `hotlz battle` plays it."
        raise BrokenFile([f"{place.where}: {said}"])
    file = SkirmishFile.read(tables, place)
    rules = file.rulebook(STOCK_RULES, options, rule_tables={"stunt": with_stunt})
    kit = read_kit(file, stock_kit())
    table, lost = read_table(file)
    muster = Muster(table, lost, rules, kit)
    for side in SideForm.each(file.side, place, "side", 2):
        muster.add(side)
    return Scenario(
        name=file.name or title,
        table=muster.table,
        rules=rules,
        sides=tuple(muster.sides),
        fighters=tuple(muster.fighters),
        craft=tuple(muster.craft),
        objective=_objective(ObjectiveForm.read(file.objective, place.inside("objective")), muster),
        deployment=muster.deployment,
        support_weapons=kit.support_weapons,
        briefing=file.briefing,
    )


def _objective(form: ObjectiveForm, muster: Muster) -> Objective:
    for key, kind in BELONGS_TO.items():
        if form.has(key) and form.kind != kind and not form.spoilt("kind"):
            form.fault(key, f'This key goes with kind = "{kind}".')
    entries = enumerate(ZoneForm.each(form.zone, form.place, "zone", MOST_ZONES), 1)
    zones = tuple(filter(None, (_zone(entry, number, muster) for number, entry in entries)))
    if form.kind == "hold" and not form.zone:
        form.fault("zone", "There is nothing to hold. Add an [[objective.zone]].")
    if form.kind != "extract":
        return Objective(form.kind, zones)
    form.need("side", "fighters")
    sides = {side.name: index for index, side in enumerate(muster.sides)}
    name = look_up(form, "side", "side", form.side, sides) if form.side else None
    if not name:
        return Objective()
    stranded = sum(each.side == sides[name] and not each.reinforcement for each in muster.fighters)
    if form.fighters > stranded:
        form.fault("fighters", f"{name} have only {count(stranded, 'fighter')} on the table to get out.")
    return Objective("extract", side=sides[name], fighters=form.fighters)


def _zone(form: ZoneForm, number: int, muster: Muster) -> Zone | None:
    zone = read_zone(form, form.name or f"Zone {number}", muster.table, form.level)
    if zone and zone.level is not None and not muster.lost:
        levels = (level for level in muster.table.levels if abs(level - zone.level) < 0.5)
        if not any(floor_area(muster.table, level).intersects(zone.shape) for level in levels):
            form.fault("level", f"The zone has no floor at {inches(zone.level, 2)}.")
    return zone
