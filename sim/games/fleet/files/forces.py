"""A fleet scenario's types of ship, and each side's ships and surface forces."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.files import values
from sim.files.forms import Form
from sim.files.named import entries_of, look_up
from sim.files.values import Flag, Name, choice, several, within
from sim.games.fleet.rules.scenario import DEEPEST
from sim.games.fleet.rules.ships import (
    ATMOSPHERE,
    DESIGNS,
    FRAME,
    QUALITIES,
    SITES,
    SURFACE,
    SYSTEMS,
    Design,
    Quality,
    Ship,
    Side,
    Site,
    SiteKind,
)
from sim.words import count, plain

MOST_SHIPS = 30  # on each side
MOST_SITES = 8  # on each side
MOST_CREW = 50
MOST_WINGS = 48
MOST_PEOPLE = 100_000_000
LIMITS = {"ac": (1, 30), "move": (0, 9), "dice": (0, 12)}
FOOT = {"surface": SURFACE, "atmosphere": ATMOSPHERE}


def level(value: object) -> int:
    word = plain(str(value)[:40])
    if word in FOOT:
        return FOOT[word]
    try:
        return values.whole(0, DEEPEST)(
            word.removesuffix("su").rstrip("-") if isinstance(value, str) else value
        )
    except ValueError:
        raise ValueError(
            f'{values.shown(value)} is not "surface", "atmosphere" or a whole number of SU up to {DEEPEST}.'
        ) from None


Level = Annotated[int | None, PlainValidator(level)]


class TypeForm(Form):
    like: Name = None
    size: Annotated[int, within(1, 8)] = 0
    hull: Annotated[int, within(1, 1000)] = 0
    ac: Annotated[int, within(*LIMITS["ac"])] = 0
    move: Annotated[int, within(*LIMITS["move"])] = 0
    dice: Annotated[int, within(*LIMITS["dice"])] = 0
    crew: Annotated[int, within(1, MOST_CREW)] = 0
    wings: Annotated[int, within(0, MOST_WINGS)] = 0
    fighters: Annotated[int, within(1, 5)] = 0
    jumps: Flag = True
    tools: Flag = True


class SideForm(Form):
    name: Name = None
    ship: Any = None
    surface: Any = None


class ShipForm(Form):
    name: Name = None
    type: Name = None
    at: Level = None
    quality: Annotated[Quality, PlainValidator(choice("quality", QUALITIES))] = "average"
    captain: Name = None
    wingmen: values.Names = None
    hull: Annotated[int, within(0, 1000)] = 0
    crew: Annotated[int, within(0, MOST_CREW)] = 0
    wings: Annotated[int, within(0, MOST_WINGS)] = 0
    damaged: Annotated[tuple[str, ...], PlainValidator(several(choice("system", (*SYSTEMS, FRAME)), 7))] = ()
    jury_rigged: Flag = False
    powered_down: Flag = False
    battle: Annotated[int, within(1, 2)] = 1


class SiteForm(Form):
    name: Name = None
    kind: Annotated[SiteKind | None, PlainValidator(choice("kind", SITES))] = None
    people: Annotated[int, within(1, MOST_PEOPLE)] = 0
    strength: Annotated[int, within(1, 10_000)] = 0
    ac: Annotated[int, within(*LIMITS["ac"])] = 0
    aim: Annotated[int, within(-10, 20)] = 0
    dice: Annotated[int, within(*LIMITS["dice"])] = 0


def read_types(file: Form) -> dict[str, Design]:
    designs = dict(DESIGNS)
    for name, entry, place in entries_of(file, "type", designs):
        form = TypeForm.read(entry, place)
        base = form.like and look_up(form, "like", "type of ship", form.like, designs)
        if name not in designs and not form.has("like"):
            form.fault("like", 'A new type starts from another, such as like = "frigate".')
        given = {key: value for key, value in form.given().items() if key != "like"}
        design = replace(designs.get(base or name, DESIGNS["frigate"]), name=name, **given)
        if design.hull % design.fighters:
            form.fault("hull", f"{design.hull} cannot be shared equally among {design.fighters} fighters.")
        else:
            designs[name] = design
    return designs


@dataclass
class Muster:
    """The sides, ships and sites that have been read so far."""

    designs: dict[str, Design]
    depth: int
    battles: int
    sides: list[Side] = field(default_factory=list)
    ships: list[Ship] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def add(self, form: SideForm) -> None:
        form.need("name")
        side = len(self.sides)
        name = form.name or f"Side {side + 1}"
        if any(plain(each.name) == plain(name) for each in self.sides):
            form.fault("name", f"Both sides are called {name}.")
        self.sides.append(Side(name))
        ships = [self._ship(each, side) for each in ShipForm.each(form.ship, form.place, "ship", MOST_SHIPS)]
        if not form.ship or (ships and not any(each.powered for each in ships)):
            form.fault("ship", f"{name} need a [[side.ship]] that starts the first battle under power.")
        self.ships += ships
        self.sites += [
            self._site(each, side) for each in SiteForm.each(form.surface, form.place, "surface", MOST_SITES)
        ]

    def _claim(self, form: Form, key: str, name: str | None) -> str:
        if name and plain(name) in self.names:
            form.fault(key, f"The name {name} is used twice.")
        self.names.add(plain(name or ""))
        return name or ""

    def _ship(self, form: ShipForm, side: int) -> Ship:
        form.need("name", "type", "at")
        known = form.type and look_up(form, "type", "type of ship", form.type, self.designs)
        design = self.designs[known or "frigate"]
        name = self._claim(form, "name", form.name)
        if form.at and form.at > self.depth:
            form.fault("at", f"The map ends at {self.depth} SU. Set depth under [space] for more.")
        if form.battle > self.battles:
            form.fault("battle", "There is only one battle. Set battles = 2 at the top of the file.")
        wingmen = tuple(self._claim(form, "wingmen", each) for each in form.wingmen or ())
        given = form.given()
        ship = replace(
            Ship.new(name, side, design, form.at or 0),
            hull=form.hull if "hull" in given else design.hull,
            crew=form.crew if "crew" in given else design.crew,
            wings=form.wings if "wings" in given else design.wings,
            quality=form.quality,
            captain=form.captain or "",
            wingmen=wingmen,
            damaged=tuple(dict.fromkeys(form.damaged)),
            drive="jury-rigged" if form.jury_rigged else "sound",
            off=form.powered_down,
            stage="present" if form.battle == 1 else "waiting",
        )
        ship = replace(ship, fighters=ship.fighters_at(ship.hull))
        if known:
            _check_fit(form, ship)
        return ship

    def _site(self, form: SiteForm, side: int) -> Site:
        form.need("name", "kind")
        kind = form.kind or "troops"
        for key in ("strength", "aim", "dice") if kind == "city" else ("people",):
            if form.has(key) and form.kind:
                form.fault(
                    key,
                    "A city has people and an ac, and no guns."
                    if kind == "city"
                    else "Only a city has people.",
                )
        stock: dict[str, Any] = SITES[kind] | form.given("strength", "ac", "aim", "dice")
        stock["strength"] = stock["full"] = form.people or stock["strength"]
        return Site(name=self._claim(form, "name", form.name), side=side, kind=kind, **stock)


def _check_fit(form: ShipForm, ship: Ship) -> None:
    design = ship.design
    for key in "hull", "crew", "wings":
        most = getattr(design, key)
        if getattr(ship, key) > most:
            form.fault(key, f"The type {design.name} has at most {most}. A [type] of your own can have more.")
    if len(ship.wingmen) >= ship.fighters:
        form.fault("wingmen", f"It has {count(ship.fighters - 1, 'wingman', 'wingmen')} to name.")
    if ship.drive != "sound" and not design.jumps:
        form.fault("jury_rigged", f"The type {design.name} has no jump drive.")
