"""Two gangs, a table and a mission, written as an ordinary scenario that is deployed and ready."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import shapely

from sim.engine.rulebook import Value
from sim.errors import BadInput
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import dotted, written
from sim.files.forms import key_of
from sim.files.header import FORMAT, settings_among
from sim.files.house import merge
from sim.files.kinds import ROSTERS, WORKBOOKS
from sim.files.layers import layer_of
from sim.files.options import Options
from sim.files.scenario import find_scenario, load_scenario, parse_scenario
from sim.files.terrain import TableKeys
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.bot.chart import Chart, chart_of
from sim.games.skirmish.bot.deploying import line_up
from sim.games.skirmish.files.enlisting import enlisted
from sim.games.skirmish.files.gangs import Gang, is_gang_file
from sim.games.skirmish.files.generating import DENSITY, generated
from sim.games.skirmish.files.imports.made import USUAL_SIZE, Made
from sim.games.skirmish.files.missions import Mission, Role
from sim.games.skirmish.files.numbers import change_weapon, write_numbers
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.postgame.gang import is_captive
from sim.games.skirmish.rules.scenario import Objective, Scenario, Zone, skirmish
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.deployment import Infiltrating, infiltrates, infiltrators
from sim.games.skirmish.rules.turn.turn import Acting
from sim.table.terrain import Point
from sim.words import count, listed

LABEL = "Quick battle"
GROWTH = 0.1  # the share of the table by which a deployment zone grows, when it is too small
Corners = tuple[Point, Point]


class Field(NamedTuple):
    """The scenario whose table is fought over."""

    name: str
    text: str
    folder: Path = Path()  # where its picture is

    @property
    def label(self) -> str:
        """What stands for the battle's file, so that the picture is found."""
        return str(self.folder / LABEL)


def is_roster(path: Path) -> bool:
    return path.suffix.lower() in (*ROSTERS, *WORKBOOKS)


def holds_gang(path: Path) -> bool:
    return is_roster(path) or is_gang_file(path)


def field_of(path_or_name: str | Path) -> Field:
    """The table of a skirmish. Raises BadInput for a broken file, or one of another game."""
    path = find_scenario(path_or_name)
    scenario = skirmish(load_scenario(path))
    return Field(f"the table of {scenario.name}", scenario.source, path.parent)


def generated_field(seed: int) -> Field:
    made = generated(None, seed, DENSITY, (USUAL_SIZE, USUAL_SIZE), gangs=False)
    return Field(f"table {seed}", made.text)


@dataclass
class _Text:
    """The battle's file while it is being made."""

    head: Entry
    table: str
    options: dict[str, object]
    kit: dict[str, Entry]
    sides: list[Entry]
    objective: Entry

    def written(self) -> str:
        tables = {"options": self.options, **self.kit, "side": self.sides, "objective": self.objective}
        sections = [text for key, value in tables.items() for text in _sections((key,), value)]
        return "\n".join([written(self.head), self.table, *sections])


def battle(
    gangs: Sequence[Gang], field: Field, mission: Mission, options: Options | None = None, whole: bool = False
) -> Made:
    """The scenario of that battle. The settings among `options` are written into it.

    With `whole`, so is all the rest but rules in Python, so that the file is played with no options.
    """
    text = _mustered(gangs, field, mission)
    given = Options() if options is None else options
    rules = Options(settings_among(given, STOCK_RULES), given.house)
    scenario = skirmish(parse_scenario(text.written(), field.label, rules))
    text.options = dict(_settings(scenario))
    notes = [note for gang in gangs for note in _handicaps(gang)]
    on_foot = [_embark(scenario, side, mission, text.sides[side], notes) for side in (0, 1)]
    objective = _objective(scenario, mission, len(on_foot[0]), text.objective)
    state = _deployed(replace(scenario, objective=objective), mission, on_foot, text.sides)
    for side in text.sides:
        for entry in side["fighter"]:
            fighter = state.fighters[entry["name"]]
            if fighter.place == "table":
                entry["at"] = fighter.at if fighter.at[2] else fighter.at[:2]
                entry["facing"] = round(fighter.facing)
    if whole:
        _write_in(text, skirmish(parse_scenario(text.written(), field.label, given)), field)
    return Made(text.written(), str(text.head["summary"]), tuple(notes))


def _handicaps(gang: Gang) -> Iterator[str]:
    """What earlier battles cost a gang in this one."""
    if gang.absent:
        absent = (f"{each.name} ({'captive' if is_captive(each) else 'laid up'})" for each in gang.absent)
        yield f"{gang.name} fight without {listed(list(absent))}."
    if gang.damage:
        lost = [f"{system.capitalize()} −{points}" for system, points in gang.damage.items()]
        yield f"{gang.hq.name} is still damaged: {listed(lost)}."


def _write_in(text: _Text, wanted: Scenario, field: Field) -> None:
    """Add the kit and stunts of a scenario's house rules to its text, with what was set by name."""
    for house in wanted.house:
        tables = dict(layer_of(house, wanted.game, []).tables)
        for name, entry in tables.pop("weapon", {}).items():
            change_weapon(text.kit, name, entry)
        merge(text.kit, tables)
    write_numbers(wanted, text.sides, text.kit, text.objective)
    filed = parse_scenario(text.written(), field.label).rules.values
    text.options |= {name: value for name, value in wanted.rules.values.items() if value != filed[name]}


def _mustered(gangs: Sequence[Gang], field: Field, mission: Mission) -> _Text:
    """The table and both gangs, with no one placed yet."""
    text = _Text({}, _table_of(field), {}, {}, [], {})
    for gang in gangs:
        if not gang.fighters:
            raise BadInput(f"{gang.name} has no fighters.")
        if len(gang.absent) == len(gang.fighters):
            raise BadInput(f"All of {gang.name} are captives. To free one, remove that injury in the editor.")
        side, kit = enlisted(gang, {"side": text.sides, **text.kit})
        cards = zip(side["fighter"], gang.fighters, strict=True)
        side["fighter"] = [entry for entry, fighter in cards if fighter not in gang.absent]
        for system, lost in gang.damage.items():
            side["hq"][system] = max(1 if system == "speed" else 0, getattr(gang.hq, system) - lost)
        text.sides.append(side)
        for table, entries in kit.items():
            text.kit.setdefault(table, {}).update(entries)
    first, second = (side["name"] for side in text.sides)
    text.options = {"deployment.reserves": "fixed", **mission.options}
    text.head = {
        "format": FORMAT,
        "name": f"{first} v {second}"[:LONGEST_NAME].strip(),
        "summary": f"{mission.name}, on {field.name}.",
        "briefing": mission.briefing.replace("{first}", first).replace("{second}", second),
    }
    return text


def _table_of(field: Field) -> str:
    """The lines of a scenario that describe its table."""
    kept = []
    for line in Draft(field.text, field.name).lines:
        if line.address and key_of(str(line.address[0])) in TableKeys.model_fields:
            kept.append(f"\n{line.text}" if line.is_header else line.text)
    return "".join(kept).lstrip()


def _sections(address: tuple[str, ...], value: Any) -> Iterator[str]:
    """A table or a list of them as TOML, with a header for each that holds more than a line's worth."""
    for entry in value if isinstance(value, list) else [value]:
        inner = {key: each for key, each in entry.items() if _is_section(address, key, each)}
        header = f"[[{dotted(address)}]]" if isinstance(value, list) else f"[{dotted(address)}]"
        own = {key: each for key, each in entry.items() if key not in inner}
        if own or isinstance(value, list) or (len(address) > 1 and not inner and address[0] != "side"):
            yield f"{header}\n{written(own)}"
        for key, each in inner.items():
            yield from _sections((*address, key), each)


def _is_section(address: tuple[str, ...], key: str, value: object) -> bool:
    if address in (("side",), ("objective",)):
        return key in ("hq", "ship", "fighter", "zone")
    return len(address) == 1 and isinstance(value, dict)


def _settings(scenario: Scenario) -> dict[str, Value]:
    """Each of the stock settings that the mission or the player has changed."""
    values = scenario.rules.values
    return {name: values[name] for name, stock in STOCK_RULES.values.items() if values[name] != stock}


def _landers(scenario: Scenario, side: int) -> list[Craft]:
    """A side's ships that have room to land on the table."""
    state = Skirmish.of(scenario)
    ships = [each for each in state.fleet(side) if each.kind == "ship"]
    return [each for each in ships if each.seats and room_for(state, each).nearest((0, 0))]


def _embark(scenario: Scenario, side: int, mission: Mission, entry: Entry, notes: list[str]) -> list[str]:
    """Start a side's ships and seat its passengers, in its entry. Returns those who start on the table."""
    role = mission.roles[side]
    name = scenario.sides[side].name
    gang = [each for each in scenario.fighters if each.side == side]
    ships = _landers(scenario, side)
    if not ships:
        if mission.objective == "extract" and side == 0:
            raise BadInput(f"No ship of {name} can land on this table and fly anyone out. Choose another.")
        if role.aboard or role.reserve:
            notes.append(f"No ship of {name} can bring anyone down on this table, so all start on foot.")
        return [each.name for each in gang]
    seats = [ship.name for ship in ships for _ in range(ship.seats)]
    aboard, reserve = _from_orbit(gang, role)
    if len(aboard) + len(reserve) > len(seats):
        spare = len(aboard) + len(reserve) - len(seats)
        notes.append(f"{name} have {count(len(seats), 'seat')}, which leaves {spare} more on foot.")
    seated = dict(zip(aboard, seats, strict=False))
    reserve = reserve[: len(seats) - len(seated)]
    for fighter in entry["fighter"]:
        if fighter["name"] in seated:
            fighter["aboard"] = seated[fighter["name"]]
    for ship in entry["ship"]:
        if ship["name"] == ships[0].name or ship["name"] in seated.values():
            ship["start"] = role.ship
    return [each.name for each in gang if each.name not in seated and each.name not in reserve]


def _from_orbit(gang: list[Fighter], role: Role) -> tuple[list[str], list[str]]:
    """Those whom the mission wants aboard, and in reserve. Infiltrators have gone ahead."""
    passengers = [each for each in gang if not infiltrates(each)]
    passengers.sort(key=lambda each: not each.is_leader)
    names = [each.name for each in passengers]
    aboard = names[: int(role.aboard * len(gang))]
    rest = names[len(aboard) :]
    # Every other one first, so that the leader stays to call, and both halves have some of the best.
    reserve = (rest[1::2] + rest[::2][::-1])[: int(role.reserve * len(gang))]
    return aboard, reserve


def _objective(scenario: Scenario, mission: Mission, on_foot: int, entry: Entry) -> Objective:
    """The mission's objective on this table. It is written into `entry` too."""
    entry["kind"] = mission.objective
    if mission.objective == "extract":
        if not on_foot:
            raise BadInput(f"{mission.name} leaves no one on the table to be flown out.")
        fighters = max(1, min(ceil(mission.share_out * on_foot), _landers(scenario, 0)[0].seats))
        entry |= {"side": scenario.sides[0].name, "fighters": fighters}
        return Objective("extract", side=0, fighters=fighters)
    if not mission.sites:
        return Objective()
    entry["zone"] = []
    zones = []
    for number, site in enumerate(mission.sites, 1):
        name = site.name or f"Zone {number}"
        middle = _near_a_floor(chart_of(scenario), _on_table(scenario, site.middle), site.radius)
        entry["zone"].append({"name": name, "circle": middle, "radius": site.radius})
        zones.append(Zone(name, shapely.Point(middle).buffer(site.radius)))
    return Objective("hold", tuple(zones))


def _on_table(scenario: Scenario, shares: Point) -> Point:
    return round(shares[0] * scenario.table.width, 1), round(shares[1] * scenario.table.depth, 1)


def _near_a_floor(chart: Chart, point: Point, radius: float) -> Point:
    """The point, or else the nearest spot for a fighter, if none is well within the radius."""
    if not chart.places or chart.apart(point).min() < radius / 2:
        return point
    return chart.places[int(chart.apart(point).argmin())][:2]


def _zone(scenario: Scenario, role: Role, growth: int) -> Corners:
    """A side's deployment zone, grown that many times."""
    xs, ys = zip(*role.deploy, strict=True)
    margin = GROWTH * growth
    low = max(0, min(xs) - margin), max(0, min(ys) - margin)
    high = min(1, max(xs) + margin), min(1, max(ys) + margin)
    return _on_table(scenario, low), _on_table(scenario, high)


def _deployed(scenario: Scenario, mission: Mission, on_foot: list[list[str]], sides: list[Entry]) -> Skirmish:
    """Both sides as the bot would deploy them. Their zones are written into their entries."""
    free = scenario.rules.changed({"deployment.reserves": "free"})
    growth = [0, 0]
    while True:
        zones = {}
        for side, role in enumerate(mission.roles):
            low, high = _zone(scenario, role, growth[side])
            sides[side]["deploy"] = {"rect": [low, high]}
            zones[side] = Zone("Deployment zone", shapely.box(*low, *high))
        state = Skirmish.of(replace(scenario, rules=free, deployment=zones))
        for side, names in enumerate(on_foot):
            state = _set_up(state, side, Acting("deployment"), names)
        crowded = [side for side in (0, 1) if len(state.deployed(side)) < len(on_foot[side])]
        if not crowded:
            break
        growth[crowded[0]] += 1
        if growth[crowded[0]] * GROWTH > 1:
            raise BadInput(f"The table has no room for all of {scenario.sides[crowded[0]].name} to stand.")
    for side in 0, 1:
        names = [each.name for each in infiltrators(replace(state, side=side))]
        state = _set_up(state, side, Infiltrating("deployment"), names)
    return state


def _set_up(state: Skirmish, side: int, step: Acting, names: list[str]) -> Skirmish:
    state = replace(state, side=side, stack=(step,))
    order = line_up(state, names)
    return order.plan(state) if order.fighters else state
