"""A massed battle's file: its sides, their units and the objectives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from sim.errors import refusal
from sim.files import values
from sim.files.forms import Form, Location
from sim.files.header import Header
from sim.files.named import look_up
from sim.files.terrain import read_table
from sim.files.values import Angle, At, Name, Points, within
from sim.games.massed.files import numbers  # noqa: F401 (it registers them)
from sim.games.massed.files.kit import Kit, KitKeys, read_kit, stock_kit
from sim.games.massed.rules.movement.formation import ranked
from sim.games.massed.rules.placing import check_place
from sim.games.massed.rules.scenario import Objective, Scenario
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import STOCK_RULES, Profile, Side, Stand, Unit
from sim.table.table import Table
from sim.table.terrain import Point
from sim.words import count, plain

MOST_UNITS = 60
MOST_STANDS = 30  # in a unit
LARGEST_ARMY = 400
MOST_OBJECTIVES = 20


class MassedFile(Header, KitKeys):
    side: Any = None
    objective: Any = None


class SideForm(Form):
    name: Name = None
    unit: Any = None


class UnitForm(Form):
    name: Name = None
    stands: Any = None
    at: At = None
    facing: Angle = 0
    ranks: Annotated[int, within(1, MOST_STANDS)] = 0
    places: Points = None


class ObjectiveForm(Form):
    name: Name = None
    at: At = None
    points: Annotated[int, within(1, 20)] = 1


def read(tables: object, place: Location, title: str, options: Mapping[str, object]) -> Scenario:
    file = MassedFile.read(tables, place)
    rules = file.rulebook(STOCK_RULES, options)
    kit = read_kit(file, stock_kit())
    muster = Muster(read_table(file, "cm")[0], rules, kit)
    for side in SideForm.each(file.side, place, "side", 2):
        muster.add(side)
    return Scenario(
        name=file.name or title,
        table=muster.table,
        rules=rules,
        sides=tuple(muster.sides),
        units=tuple(muster.units),
        objectives=_objectives(file, muster.table),
        briefing=file.briefing,
    )


@dataclass
class Muster:
    """Gathers the sides one by one, and keeps their names and their stands apart."""

    table: Table
    rules: Rules
    kit: Kit
    sides: list[Side] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)

    def add(self, form: SideForm) -> None:
        side = len(self.sides)
        name = form.name or f"Side {side + 1}"
        if any(plain(other.name) == plain(name) for other in self.sides):
            form.fault("name", f"Both sides are called {name}.")
        self.sides.append(Side(name))
        for number, entry in enumerate(UnitForm.each(form.unit, form.place, "unit", MOST_UNITS), 1):
            if unit := self.unit(entry, side, entry.name or f"{name} {number}"):
                if reason := refusal(check_place, self.table, self.rules, unit, self.units):
                    entry.fault("places" if entry.places else "at", reason)
                self.units.append(unit)
        stands = sum(len(each.stands) for each in self.units if each.side == side)
        if stands > LARGEST_ARMY:
            form.fault("unit", f"There are {stands:,} stands, and the limit is {LARGEST_ARMY} a side.")

    def unit(self, form: UnitForm, side: int, name: str) -> Unit | None:
        if plain(name) in self._names:
            form.fault("name", f"Another unit is called {name}.")
        self._names.add(plain(name))
        form.need("stands")
        if not form.has("places"):
            form.need("at")
        profiles = self._profiles(form)
        if not profiles or form.spoilt("at", "places", "facing", "ranks"):
            return None
        facing = form.facing % 360 if form.has("facing") else 180.0 * side
        ranks = form.ranks or _usual_ranks(len(profiles))
        places: list[Point] = list(form.places or ())
        if form.places is not None and form.has("at"):
            form.fault("at", "Give at or places, not both.")
        elif form.places is not None and len(places) != len(profiles):
            form.fault(
                "places", f"{count(len(places), 'place')} will not do for {count(len(profiles), 'stand')}."
            )
        elif form.at:
            radius = max(each.radius(self.rules) for each in profiles)
            places = [
                (x, y) for x, y in ranked(len(profiles), radius, form.at, facing, ranks).round(6).tolist()
            ]
        if len(places) != len(profiles):
            return None
        return Unit(name, side, tuple(map(Stand, profiles, places)), facing, ranks)

    def _profiles(self, form: UnitForm) -> list[Profile]:
        """One for each stand; none if any is at fault."""
        if not isinstance(form.stands, dict) or not form.stands:
            if form.stands is not None:
                example = '{ "guard infantry" = 8 }'
                form.fault("stands", f"{values.shown(form.stands)} is not kinds and numbers, like {example}.")
            return []
        found = list[Profile]()
        before = len(form.place.faults)
        for given, many in form.stands.items():
            try:
                kind = look_up(form, "stands", "kind of stand", values.name(given), self.kit.profiles)
                number = values.whole(1, MOST_STANDS)(many)
                if kind:
                    found += [self.kit.profiles[kind]] * number
            except ValueError as fault:
                form.fault("stands", str(fault))
        if len(found) > MOST_STANDS:
            form.fault(
                "stands", f"There are {len(found):,} stands, and the limit is {MOST_STANDS} in a unit."
            )
        return found if len(form.place.faults) == before else []


def _usual_ranks(stands: int) -> int:
    if stands <= 4:
        return 1
    return 2 if stands <= 12 else 3


def _objectives(file: MassedFile, table: Table) -> tuple[Objective, ...]:
    found = []
    for number, form in enumerate(
        ObjectiveForm.each(file.objective, file.place, "objective", MOST_OBJECTIVES), 1
    ):
        form.need("at")
        if form.at and not table.holds(form.at):
            form.fault("at", "The objective is off the table.")
        elif form.at:
            found.append(Objective(form.name or f"Objective {number}", form.at, form.points))
    return tuple(found)
