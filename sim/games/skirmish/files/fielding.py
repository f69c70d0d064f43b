"""Puts lasting gangs in the places and seats of a scenario's own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sim.files.editing.draft import Entry
from sim.games.skirmish.files.enlisting import unused
from sim.games.skirmish.files.imports.replacing import Post, handed_out
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import HQ, Craft, Fighter, Side
from sim.games.skirmish.rules.postgame.gang import LastingGang
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.settings import Rules
from sim.words import plain


def named_apart(gangs: Sequence[LastingGang]) -> list[LastingGang]:
    """The gangs, with a number after any name that an earlier one has."""
    sides: set[str] = set()
    taken: set[str] = set()
    apart = []
    for gang in gangs:
        fighters = tuple(replace(each, name=unused(each.name, taken)) for each in gang.fighters)
        gang = replace(gang, name=unused(gang.name, sides), fighters=fighters)
        if gang.own_ships:
            names = {each.name: unused(each.name, taken) for each in gang.ships}
            ships = tuple(replace(each, name=names[each.name]) for each in gang.ships)
            gang = replace(gang, ships=ships, wrecked=tuple(names.get(each, each) for each in gang.wrecked))
        apart.append(gang)
    return apart


def fielded(scenario: Scenario, gangs: Sequence[LastingGang]) -> Scenario:
    """It has no source, since reading its file again would bring back the file's own gangs."""
    gangs = named_apart(gangs)
    taken = {plain(each.name) for gang in gangs for each in gang.fighters}
    taken |= {plain(each.name) for gang in gangs if gang.own_ships for each in gang.ships}
    names: dict[str, str] = {}
    for side, gang in enumerate(gangs):
        fleet = _fleet(scenario, side, gang, taken)
        names |= {old: each.name for old, each in fleet.items()}
        names[scenario.sides[side].name] = gang.name
        scenario = _with_gang(scenario, side, gang, fleet)
    goal = scenario.objective
    if goal.kind == "extract":
        stranded = sum(each.side == goal.side and not each.reinforcement for each in scenario.fighters)
        goal = replace(goal, fighters=min(goal.fighters, stranded))
    weapons = {each.name: each.weapon for side in scenario.sides if side.hq for each in side.hq.batteries}
    return replace(
        scenario,
        briefing=_retold(scenario.briefing, names),
        objective=goal,
        support_weapons={**scenario.support_weapons, **weapons},
        source="",
        numbers={},
    )


def _retold(text: str, names: dict[str, str]) -> str:
    """A text with new names in place of old."""
    old = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({old})(?!\w)", lambda found: names[found[1]], text)


def _with_gang(scenario: Scenario, side: int, gang: LastingGang, fleet: dict[str, Craft]) -> Scenario:
    hq = scenario.sides[side].hq
    if hq:
        hq = gang.worn(_own_hq(gang.hq, hq, scenario.rules) if gang.own_ships and gang.hq else hq)
    can_ferry = hq is not None and (hq.teleporter or any(each.seats for each in fleet.values()))
    posts = [_post_of(each) for each in scenario.fighters if each.side == side and each.place != "hq"]
    fighters = []
    roles = [each.role for each in gang.fit]
    for fighter, post in zip(gang.fit, handed_out(posts, scenario, side, roles, can_ferry), strict=True):
        if post or hq:
            fighters.append(_at_post(replace(fighter, side=side), post, fleet))
    sides = list(scenario.sides)
    sides[side] = Side(gang.name, hq)
    fighters += [each for each in scenario.fighters if each.side != side]
    craft = [*fleet.values(), *(each for each in scenario.craft if each.side != side)]
    return replace(
        scenario,
        sides=tuple(sides),
        fighters=tuple(sorted(fighters, key=lambda each: each.side)),
        craft=tuple(sorted(craft, key=lambda each: each.side)),
    )


def _post_of(fighter: Fighter) -> Post:
    keys: Entry = {} if fighter.craft else {"at": fighter.at, "facing": fighter.facing}
    return Post(fighter.role, fighter.craft, keys)


def _at_post(fighter: Fighter, post: Post | None, fleet: dict[str, Craft]) -> Fighter:
    if post is None:
        return replace(fighter, place="hq", reinforcement=True)
    if post.craft:
        return replace(fighter, place="aboard", craft=fleet[post.craft].name, reinforcement=True)
    x, y, *height = post.keys["at"]
    return replace(fighter, place="table", at=(x, y, height[0] if height else 0), facing=post.keys["facing"])


def _own_hq(hq: HQ, filed: HQ, rules: Rules) -> HQ:
    """A gang's file is read under the stock rules, so whatever these add to the stock ship is added to it."""
    return replace(
        hq,
        communications=hq.communications + rules.hq.communications - STOCK_RULES.hq.communications,
        speed=max(1, hq.speed + rules.hq.speed - STOCK_RULES.hq.speed),
        targeting=hq.targeting + rules.hq.targeting - STOCK_RULES.hq.targeting,
        armour=max(1, hq.armour + rules.hq.armour - STOCK_RULES.hq.armour),
        orbit=filed.orbit or hq.orbit,
        teleporter=hq.teleporter or filed.teleporter,
        scanner=hq.scanner and filed.scanner,
    )


def _fleet(scenario: Scenario, side: int, gang: LastingGang, taken: set[str]) -> dict[str, Craft]:
    """The side's craft, each under the name of the scenario's craft that it stands for."""
    fleet = {each.name: each for each in scenario.craft if each.side == side}
    berths = [each for each in fleet.values() if each.kind == "ship"]
    own = [each.name for each in berths[: len(gang.ships)]] if gang.own_ships else []
    if gang.own_ships:
        whole_first = sorted(gang.ships, key=lambda each: each.name in gang.wrecked)
        for berth, ship in zip(berths, whole_first, strict=False):
            fleet[berth.name] = _in_berth(_own_ship(ship, scenario.rules), berth)
        whole = sum(each.name not in gang.wrecked for each in gang.ships)
        wrecked = berths[whole : len(gang.ships)]
    else:
        wrecked = sorted(berths, key=lambda each: each.name not in gang.wrecked)[: len(gang.wrecked)]
    for berth in wrecked:
        if _is_needed(scenario, berth):
            stock = Craft.stock_ship(scenario.rules, "Borrowed ship", side)
            damaged = replace(stock, damage=scenario.rules.post_game.borrowed_damage, borrowed=True)
            fleet[berth.name] = _in_berth(damaged, berth)
        else:
            del fleet[berth.name]
    for old, craft in fleet.items():
        if craft.borrowed or old not in own:
            # A pod is named after its side.
            name = _retold(craft.name, {scenario.sides[side].name: gang.name})
            fleet[old] = replace(craft, name=unused(name, taken))
    return fleet


def _own_ship(ship: Craft, rules: Rules) -> Craft:
    """As `_own_hq`."""
    return replace(
        ship,
        ld=ship.ld + rules.pilot.ld - STOCK_RULES.pilot.ld,
        speed=max(1, ship.speed + rules.ship.speed - STOCK_RULES.ship.speed),
        armour=ship.armour + rules.ship.armour - STOCK_RULES.ship.armour,
        hull=max(1, ship.hull + rules.ship.hull - STOCK_RULES.ship.hull),
    )


def _in_berth(ship: Craft, berth: Craft) -> Craft:
    """A ship that starts as the scenario's does. It has that one's size and seats, so everything fits."""
    return replace(
        ship,
        side=berth.side,
        radius=berth.radius,
        height=berth.height,
        seats=berth.seats,
        stage=berth.stage,
        rolls=berth.rolls,
        at=berth.at,
        heading=berth.heading,
        damage=min(max(ship.damage, berth.damage), ship.hull - 1),
        must_survive=berth.must_survive,
    )


def _is_needed(scenario: Scenario, ship: Craft) -> bool:
    """Whether the battle could not be fought without a ship."""
    gang = [each for each in scenario.fighters if each.side == ship.side]
    goal = scenario.objective
    return (
        ship.stage != "docked"
        or ship.must_survive
        or (goal.kind == "extract" and goal.side == ship.side)
        or any(each.craft == ship.name for each in gang)
        or not any(each.place == "table" for each in gang)
    )
