"""The sides, with their HQ ships, craft and fighters."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, get_args

from pydantic import PlainValidator
from shapely import box

from sim.errors import BadInput
from sim.files import values
from sim.files.forms import Form
from sim.files.named import look_up
from sim.files.shapes import Shape
from sim.files.terrain import Lost
from sim.files.values import Angle, Feet, Flag, Name, Names, choice, number, several, within
from sim.games.skirmish.files.kit import USUAL_PROFILE, Kit, ProfileForm, stock_kit
from sim.games.skirmish.files.traits import traits_named
from sim.games.skirmish.rules.kit import STOCK_RULES, Skill
from sim.games.skirmish.rules.models import HQ, Battery, Craft, Fighter, Side, Stage
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import fighter_body
from sim.table.standing import footing, overlap
from sim.table.table import Table
from sim.table.terrain import Body
from sim.words import count, plain

MOST_FIGHTERS = 200
MOST_CRAFT = 20
MOST_XP = 9999
STARTS: dict[str, Stage] = {"docked": "docked", "inbound": "inbound", "arriving": "aloft", "landed": "landed"}

Size = Annotated[float, PlainValidator(number(0.5, 12))]


class SideForm(Form):
    name: Name = None
    deploy: Any = None
    hq: Any = None
    ship: Any = None
    fighter: Any = None


def _orbit(given: object) -> int:
    try:
        return int(replace(STOCK_RULES.settings["travel.time"], name="An orbit").read(values.name(given)))
    except BadInput as fault:
        raise ValueError(str(fault)) from None


class HQForm(Form):
    name: Name = None
    communications: Annotated[int, within(0, 12)] = 0
    speed: Annotated[int, within(1, 20)] = 0
    targeting: Annotated[int, within(0, 12)] = 0
    armour: Annotated[int, within(1, 12)] = 0
    orbit: Annotated[int, PlainValidator(_orbit)] = 0
    weapons: Names = None
    teleporter: Flag = False
    scanner: Flag = True
    drop_pods: Annotated[int, within(0, MOST_CRAFT)] = 0
    supply_pods: Annotated[int, within(0, MOST_CRAFT)] = 0


class ShipForm(Form):
    name: Name = None
    pilot: Name = None
    ld: Annotated[int, within(1, 12)] = 0
    skills: Annotated[tuple[Skill, ...], PlainValidator(several(choice("skill", get_args(Skill)), 8))] = ()
    speed: Annotated[int, within(1, 20)] = 0
    armour: Annotated[int, within(1, 20)] = 0
    hull: Annotated[int, within(1, 12)] = 0
    damage: Annotated[int, within(0, 12)] = 0
    seats: Annotated[int, within(0, 40)] = 0
    radius: Size = 0
    height: Size = 0
    ejector_save: Annotated[int, within(1, 7)] = 0
    start: Annotated[str, PlainValidator(choice("start", STARTS))] = ""
    rolls: Annotated[int, within(0, 60)] = 0
    at: Feet = None
    facing: Angle = 0
    must_survive: Flag = False


class FighterForm(ProfileForm):
    name: Name = None
    profile: Name = None
    weapons: Names = None
    armour: Name = None
    skills: Names = None
    wargear: Names = None
    injuries: Names = None
    xp: Annotated[int, within(0, MOST_XP)] = 0
    at: Feet = None
    facing: Angle = 0
    aboard: Name = None


@dataclass
class Muster:
    """Gathers the sides one by one, and keeps their names and their bases apart."""

    table: Table
    lost: list[Lost]
    rules: Rules
    kit: Kit
    sides: list[Side] = field(default_factory=list)
    craft: list[Craft] = field(default_factory=list)
    fighters: list[Fighter] = field(default_factory=list)
    deployment: dict[int, Zone] = field(default_factory=dict)
    _bodies: list[Body] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)

    def add(self, form: SideForm) -> None:
        side = len(self.sides)
        name = form.name or f"Side {side + 1}"
        if any(plain(other.name) == plain(name) for other in self.sides):
            form.fault("name", f"Both sides are called {name}.")
        given = None if isinstance(form.hq, bool) else form.hq
        hq = HQForm.read(given, form.place.inside("hq"))
        self.sides.append(Side(name, None if form.hq is False else self._hq(hq)))
        if form.deploy is not None:
            deploy = Shape.read(form.deploy, form.place.inside("deploy"))
            if zone := read_zone(deploy, f"{name} deployment", self.table):
                self.deployment[side] = zone

        ships = form.ship
        if ships is True or (ships is None and form.hq is not False):
            ships = [{}]  # one stock ship
        for ship in ShipForm.each(ships, form.place, "ship", MOST_CRAFT):
            self.craft.append(self._ship(ship, side))
        pods: list[tuple[Literal["pod", "supply"], str, int]]
        pods = [("pod", "drop pod", hq.drop_pods), ("supply", "supply pod", hq.supply_pods)]
        for kind, word, many in pods:
            for index in range(1, many + 1):
                called = self._name(hq, None, f"{name} {word} {index}" if many > 1 else f"{name} {word}")
                self.craft.append(Craft.stock_pod(self.rules, called, side, kind))
        for fighter in FighterForm.each(form.fighter, form.place, "fighter", MOST_FIGHTERS):
            self.fighters.append(self._fighter(fighter, side))

    def _hq(self, form: HQForm) -> HQ:
        known = self.kit.support_weapons
        wanted = stock_kit().support_weapons if form.weapons is None else form.weapons
        found = [look_up(form, "weapons", "support weapon", each, known) for each in wanted]
        names = [each for each in found if each]
        if len(set(names)) < len(names):
            form.fault("weapons", "An HQ ship carries one of each. Give a second its own [support_weapon].")
        numbers = "communications", "speed", "targeting", "armour", "orbit"
        given = form.given("name", *numbers, "teleporter", "scanner")
        return replace(HQ.stock(self.rules), batteries=tuple(Battery(known[each]) for each in names), **given)

    def _ship(self, form: ShipForm, side: int) -> Craft:
        name = self._name(form, form.name, f"{self.sides[side].name} drop ship")
        start = _start_of(form)
        ship = replace(
            Craft.stock_ship(self.rules, name, side),
            stage=STARTS[start],
            heading=form.facing % 360,
            skills=tuple(dict.fromkeys(form.skills)),
            **form.given("pilot", "ld", "speed", "armour", "hull", "damage", "seats", "radius", "height"),
            **form.given("ejector_save", "rolls", "at", "must_survive"),
        )
        if ship.damage >= ship.hull and not form.spoilt("hull"):
            form.fault("damage", f"That would wreck a ship with {count(ship.hull, 'hull point')}.")
        if form.spoilt("start"):
            return ship
        for key, needs in (("rolls", "inbound"), ("at", "landed")):
            if form.has(key) and start != needs:
                form.fault(key, f"This key is for a ship that starts {needs}, and this one starts {start}.")
        if start == "docked" and self.sides[side].hq is None:
            form.fault("start", 'The side has no HQ ship to dock at. Say "inbound", "arriving" or "landed".')
        if start == "landed":
            form.need("at")
            if form.at:
                self._stand(form, ship.body(), self.rules.landing.step)
        return ship

    def _fighter(self, form: FighterForm, side: int) -> Fighter:
        form.need("name")
        name = self._name(form, form.name, "The fighter")
        kit = self.kit
        role = look_up(form, "profile", "profile", form.profile or USUAL_PROFILE, kit.profiles)
        role = role or USUAL_PROFILE
        profile = replace(kit.profiles[role], **form.given(*ProfileForm.model_fields))
        carried = [look_up(form, "weapons", "weapon", each, kit.weapons) for each in form.weapons or ()]
        knife = [] if "knife" in carried else ["knife"]
        weapons = tuple(kit.weapons[each] for each in carried + knife if each)
        armour = form.armour and look_up(form, "armour", "armour", form.armour, kit.armour)
        save = kit.armour[armour] if armour else None
        fighter = Fighter(
            name,
            side,
            role,
            profile,
            weapons,
            save,
            facing=form.facing % 360,
            armour=armour or "",
            skills=traits_named(form, "skills", "skill", kit.skills),
            wargear=traits_named(form, "wargear", "wargear", kit.wargear),
            injuries=form.injuries or (),
            xp=form.xp,
        )
        if form.at and form.aboard:
            form.fault("aboard", "A fighter is either at a point or aboard a craft, not both.")
        if form.at:
            self._stand(form, fighter_body(self.rules, form.at, name), self.rules.move.step)
            return replace(fighter, place="table", at=form.at)
        if form.aboard:
            craft = self._seat(form, form.aboard, side)
            return replace(fighter, place="aboard", craft=craft, reinforcement=True)
        if self.sides[side].hq is None and not form.has("aboard"):
            form.fault("at", "The side has no HQ ship to wait on, so the fighter needs at or aboard.")
        return replace(fighter, place="hq", reinforcement=True)

    def _seat(self, form: FighterForm, given: str, side: int) -> str:
        fleet = {craft.name: craft for craft in self.craft if craft.side == side}
        name = look_up(form, "aboard", f"craft of {self.sides[side].name}", given, fleet)
        if name and sum(other.craft == name for other in self.fighters) >= fleet[name].seats:
            form.fault("aboard", f"{name} is full: it has {count(fleet[name].seats, 'seat')}.")
        return name or ""

    def _name(self, form: Form, given: str | None, usual: str) -> str:
        """The name given, which must be new, or else the usual one, numbered if need be."""
        if given and plain(given) in self._names:
            form.fault("name", f"Another fighter or craft is already called {given}.")
        name = given or usual
        copies = 1
        while not given and plain(name) in self._names:
            copies += 1
            name = f"{usual} {copies}"
        self._names.add(plain(name))
        return name

    def _stand(self, form: Form, body: Body, step: float) -> None:
        why = footing(self.table, body, step)
        if why and not ("mid-air" in why and any(each.might_carry(body.at) for each in self.lost)):
            form.fault("at", f"{body.name} {why}.")
        elif other := next((other for other in self._bodies if overlap(body, other)), None):
            form.fault("at", f"{body.name} overlaps {other.name}.")
        self._bodies.append(body)


def _start_of(ship: ShipForm) -> str:
    """How a ship starts: as it says, or else as its other keys imply."""
    if ship.start:
        return ship.start
    if ship.has("at"):
        return "landed"
    return "inbound" if ship.has("rolls") else "docked"


def read_zone(form: Shape, name: str, table: Table, level: float | None = None) -> Zone | None:
    shape = form.polygon()
    if shape is None:
        return None
    if not shape.intersection(box(0, 0, table.width, table.depth)).area:
        form.fault("", "The zone is off the table.")
    return Zone(name, shape, level)
