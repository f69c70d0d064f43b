"""A fleet action's file as a whole, and its objective."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import PlainValidator

from sim.files.forms import Form, Location
from sim.files.header import Header
from sim.files.named import look_up
from sim.files.terrain import TableKeys
from sim.files.values import Name, choice, within
from sim.games.fleet.files import numbers  # noqa: F401 (it registers them)
from sim.games.fleet.files.forces import MOST_PEOPLE, Level, Muster, SideForm, read_types
from sim.games.fleet.rules.scenario import DEEPEST, DEPTH, Objective, Scenario
from sim.games.fleet.rules.ships import STOCK_RULES

Kind = Literal["battle", "evacuate", "prize"]
KEYS = {"battle": (), "evacuate": ("side", "people"), "prize": ("ship", "home")}


class FleetFile(Header):
    battles: Annotated[int, within(1, 2)] = 1
    space: Any = None
    type: Any = None
    side: Any = None
    objective: Any = None


class SpaceForm(Form):
    planet: Name = None
    depth: Annotated[int, within(2, DEEPEST)] = DEPTH


class ObjectiveForm(Form):
    kind: Annotated[Kind, PlainValidator(choice("objective", KEYS))] = "battle"
    side: Name = None
    people: Annotated[int, within(1, MOST_PEOPLE)] = 1
    ship: Name = None
    home: Level = None


def read(tables: object, place: Location, title: str, options: Mapping[str, object]) -> Scenario:
    file = FleetFile.read(tables, place)
    for key in filter(file.has, TableKeys.model_fields):
        file.fault(key, "A fleet action has no table. Its map is under [space].")
    rules = file.rulebook(STOCK_RULES, options)
    space = SpaceForm.read(file.space, place.inside("space"))
    muster = Muster(
        read_types(file),
        DEEPEST if space.spoilt("depth") else space.depth,
        2 if file.spoilt("battles") else file.battles,
    )
    for side in SideForm.each(file.side, place, "side", 2):
        muster.add(side)
    return Scenario(
        name=file.name or title,
        rules=rules,
        briefing=file.briefing,
        planet=space.planet or "",
        depth=space.depth,
        battles=file.battles,
        sides=tuple(muster.sides),
        ships=tuple(muster.ships),
        sites=tuple(muster.sites),
        wing=muster.designs["wing"],
        designs=muster.designs,
        objective=_objective(ObjectiveForm.read(file.objective, place.inside("objective")), muster),
    )


def _objective(form: ObjectiveForm, muster: Muster) -> Objective:
    for kind, keys in KEYS.items():
        for key in keys:
            if form.has(key) and form.kind != kind and not form.spoilt("kind"):
                form.fault(key, f'This key goes with kind = "{kind}".')
    form.need(*KEYS[form.kind])
    sides = {side.name: index for index, side in enumerate(muster.sides)}
    ships = {ship.name: ship for ship in muster.ships}
    name = None
    if form.kind == "evacuate" and form.side:
        name = look_up(form, "side", "side", form.side, sides)
    elif form.kind == "prize" and form.ship:
        name = look_up(form, "ship", "ship", form.ship, ships)
    if name and form.kind == "evacuate":
        people = sum(each.full for each in muster.sites if each.kind == "city" and each.side == sides[name])
        if form.people > people:
            form.fault("people", f"The cities of {name} hold only {people:,} people.")
        return Objective("evacuate", sides[name], people=form.people)
    if name and form.kind == "prize":
        if (form.home or 0) > muster.depth:
            form.fault("home", f"The map ends at {muster.depth} SU.")
        return Objective("prize", 1 - ships[name].side, ship=name, home=form.home or 0)
    return Objective()
