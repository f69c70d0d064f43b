"""Puts a new table under a scenario, and fits its fighters, ships and zones to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from sim.files import values
from sim.files.editing import outlines
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address
from sim.files.forms import Location
from sim.files.terrain import TableKeys, read_table
from sim.files.text import parse_toml
from sim.games.skirmish.files.imports.made import LABEL, as_it_stands, checked, ending_like
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import fighter_body
from sim.table.clearance import clearance
from sim.table.shapes import closest, disc, without
from sim.table.standing import floor_area, footing, overlap, room
from sim.table.table import Table
from sim.table.terrain import Body, Point, Spot, apart
from sim.words import count, inches, listed

TERRAIN = "terrain", "ladder", "ground"
ORIGIN = "# This table comes from "
SPARE = 0.1
Changes = Iterator[tuple[Address, Entry]]


class Refitted(NamedTuple):
    text: str
    table: Table
    notes: list[str]


def refit(text: str, size: Point, terrain: str, origin: str, picture: str = "") -> Refitted:
    """The scenario with this `terrain`, given as TOML, in place of its own."""
    old, faults = as_it_stands(text)
    draft = Draft(re.sub(rf"(?m)^{ORIGIN}.*\n", "", text), LABEL)
    gone = sum(len(draft.entries((key,))) for key in TERRAIN)
    notes = [f"This replaces the scenario's {count(gone, 'piece')} of terrain and ground."] if gone else []
    if old.table.picture:
        notes.append("The table's old picture is taken off it.")
    for key in TERRAIN:
        draft = draft.remove((key,))
    keys = {"width": size[0], "depth": size[1]}
    draft = draft.change(("table",), keys | {"picture": picture or None})
    place = Location(LABEL)
    table, _ = read_table(TableKeys.read(parse_toml(terrain, LABEL) | {"table": keys}, place))
    place.refuse_faults()
    gain = table.width / old.table.width, table.depth / old.table.depth
    for address, changes in [*_zones(draft, table, gain, notes), *_models(draft, old, table, gain, notes)]:
        draft = draft.change(address, changes)
    added = f"\n\n{ORIGIN}{origin}." + (terrain or "\n")
    text = draft.text.rstrip() + ending_like(draft.text, added)
    return Refitted(text, checked(text, faults).table, notes)


def _zones(draft: Draft, table: Table, gain: Point, notes: list[str]) -> Changes:
    zones = draft.entries(("objective", "zone"))
    zones += [zone for side, _ in draft.entries(("side",)) for zone in draft.entries((*side, "deploy"))]
    if zones and gain != (1, 1):
        notes.append("The zones are stretched to the new size of table.")
    for address, zone in zones:
        if not outlines.points_of(zone):
            continue
        if gain != (1, 1):
            zone = _stretched(zone, gain)
        level = outlines.number(zone, "level")
        if "level" in zone and not floor_area(table, level).intersection(outlines.footprint(zone)).area:
            zone = zone | {"level": None}
            name = zone.get("name", "A zone")
            notes.append(f"{name} has no floor at {inches(level)} now, so every level of it counts.")
        yield address, zone


def _stretched(zone: Entry, gain: Point) -> Entry:
    x, y = outlines.middle(zone)
    for measurement, length in outlines.sizes(zone).items():
        by = {"Width": gain[0], "Depth": gain[1]}.get(measurement, min(gain))
        zone = zone | outlines.resized(zone, measurement, length * by)
    now = outlines.middle(zone)
    return zone | outlines.shifted(zone, (x * gain[0] - now[0], y * gain[1] - now[1]))


def _standing(draft: Draft, kind: str) -> Iterator[tuple[int, int, Address, Entry, Spot]]:
    """Each ship or fighter that the file places: its side, index, address, entry and spot."""
    for side, (owner, _) in enumerate(draft.entries(("side",))[:2]):
        for index, (address, model) in enumerate(draft.entries((*owner, kind))):
            with suppress(ValueError):
                yield side, index, address, model, values.spot(model.get("at"))


def _models(draft: Draft, old: Scenario, table: Table, gain: Point, notes: list[str]) -> Changes:
    rules = old.rules
    placed: list[Body] = []
    moved: list[str] = []
    lifted: list[str] = []
    for kind in "ship", "fighter":
        for side, index, address, model, was in _standing(draft, kind):
            near = was if gain == (1, 1) else (round(was[0] * gain[0], 1), round(was[1] * gain[1], 1), was[2])
            if kind == "ship":
                fleet = [each for each in old.craft if each.side == side]
                if index >= len(fleet):
                    continue  # its side is at fault
                craft = fleet[index]
                body = Body(near, craft.radius, craft.height, craft.name)
                spot = _berth(table, body, placed, rules.landing.step)
            else:
                body = fighter_body(rules, near, str(model.get("name")))
                spot = standing_place(table, body, placed, rules.move.step)
            if spot is None:
                lifted.append(body.name)
                yield address, {"at": None} | ({"start": "arriving"} if kind == "ship" else {})
                continue
            if spot != was:
                moved.append(body.name)
                yield address, {"at": list(spot if spot[2] else spot[:2])}
            placed.append(body._replace(at=spot))
    if moved:
        notes.append(f"Moved to fit the new table: {listed(moved)}.")
    if lifted:
        notes.append(f"Taken off the table, which has no room for them: {listed(lifted)}.")


def _near(area: BaseGeometry, at: Spot, level: float) -> Spot | None:
    """Well inside the area, so that its place can be a round number and it is not perched on a lip."""
    inner = area.buffer(-SPARE)
    if inner.is_empty:
        return None
    x, y = closest(inner, at)
    return round(x, 1), round(y, 1), level


def _berth(table: Table, ship: Body, others: list[Body], step: float) -> Spot | None:
    clear = clearance(table, ship.radius, ship.height, step, tuple(others))
    if clear.refusal(ship.at) is None and table.highest(ship.at).height == ship.at[2]:
        return ship.at
    spots = filter(None, (_near(area, ship.at, level) for level, area in clear.levels.items()))
    return min(spots, key=lambda spot: apart(spot, ship.at), default=None)


def standing_place(table: Table, body: Body, others: list[Body], step: float) -> Spot | None:
    """Where it is if it can stand there, and else on the ground, so that no one is left stranded."""
    if footing(table, body, step) is None and not any(overlap(body, other) for other in others):
        return body.at
    crowd = (disc(other.at, other.radius + body.radius, 16) for other in others)
    return _near(without(room(table, 0.0, body.radius, body.height, step), crowd), body.at, 0.0)
