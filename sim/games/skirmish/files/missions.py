"""A mission: who starts where and what they fight for, in terms that fit any table and any gang."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.files.forms import Form, Location
from sim.files.header import LAST, dotted, with_options
from sim.files.scenario import locate
from sim.files.text import parse_toml, read_text
from sim.files.values import Name, Text, choice, number, pair, within
from sim.games.skirmish.files.scenario import MOST_ZONES
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.shipped import ASSETS
from sim.table.terrain import Point

SHIPPED = ASSETS / "missions"
FORMAT = 1

Share = Annotated[float, PlainValidator(number(0, 1))]
_point = pair(number(0, 1), "[x, y], each a share of the table from 0 to 1")


class MissionFile(Form):
    format: Annotated[int, within(1, FORMAT)] = FORMAT
    name: Name = None
    summary: Text = ""
    briefing: Text = ""
    order: Annotated[int, within(0, LAST)] = LAST
    options: Any = None
    objective: Any = None
    side: Any = None


class Goal(Form):
    kind: Annotated[str, PlainValidator(choice("objective", ["break", "hold", "extract"]))] = "break"
    zone: Any = None
    share: Share = 0.5  # of the first gang's fighters on the table, who must be flown out


class Site(Form):
    """A round zone to hold."""

    name: Name = None
    middle: Annotated[Point, PlainValidator(_point)] = (0.5, 0.5)
    radius: Annotated[float, PlainValidator(number(1, 48))] = 4


class Role(Form):
    """How one side starts. Whoever is neither aboard nor in reserve is on the table."""

    deploy: Annotated[tuple[Point, Point], PlainValidator(pair(_point, "two corners"))] = ((0, 0), (1, 1))
    ship: Annotated[str, PlainValidator(choice("start", ["docked", "inbound", "arriving"]))] = "docked"
    aboard: Share = 0
    reserve: Share = 0


@dataclass(frozen=True)
class Mission:
    path: Path
    name: str
    summary: str
    briefing: str  # {first} and {second} stand for the gangs
    order: int
    options: dict[str, object]
    objective: str
    sites: tuple[Site, ...]
    share_out: float
    roles: tuple[Role, ...]


def shipped_missions() -> list[Mission]:
    return sorted(map(_read, SHIPPED.glob("*.toml")), key=lambda each: each.order)


def load_mission(path_or_name: str | Path) -> Mission:
    """Read a mission's file, or a shipped mission. Raises BrokenFile with every fault in the file."""
    known = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    return _read(locate(path_or_name, known, "mission"))


def _read(path: Path) -> Mission:
    place = Location(str(path))
    file = MissionFile.read(parse_toml(read_text(path), str(path)), place)
    options = dict(dotted(place.inside("options").table(file.options)))
    with_options(STOCK_RULES, options.items(), place)
    goal = Goal.read(file.objective, place.inside("objective"))
    sites = tuple(Site.each(goal.zone, goal.place, "zone", MOST_ZONES))
    if (goal.kind == "hold") != bool(sites):
        goal.fault("zone", 'Zones go with kind = "hold", which needs at least one.')
    roles = tuple(Role.each(file.side, place, "side", 2))
    if len(roles) != 2:
        file.fault("side", "A mission needs two [[side]] entries.")
    for role in roles:
        role.need("deploy")
        if role.aboard + role.reserve > 1:
            role.fault("reserve", "With those aboard, that is more than the whole gang.")
    place.refuse_faults()
    return Mission(
        path=path,
        name=file.name or path.stem,
        summary=file.summary,
        briefing=file.briefing,
        order=file.order,
        options=options,
        objective=goal.kind,
        sites=sites,
        share_out=goal.share,
        roles=roles,
    )
