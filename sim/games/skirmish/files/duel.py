"""Two stock gangers on a bare table, with the rules and kit of a scenario."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from sim.files import given
from sim.files.forms import Location
from sim.files.header import settings_among
from sim.files.layers import layer_of
from sim.files.numbers import numbers_of, with_numbers
from sim.files.options import Options
from sim.files.text import parse_toml
from sim.games.skirmish.files.kit import USUAL_PROFILE, Kit, ProfileForm, read_kit, stock_kit
from sim.games.skirmish.files.scenario import SkirmishFile
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.models import Fighter, Side
from sim.games.skirmish.rules.scenario import Scenario
from sim.table.table import Table

T = TypeVar("T")
LONGEST_RANGE = 1000
ROOM = 100  # inches of table around the two, so that no blast scatters off it


class Ganger(NamedTuple):
    """What a ganger has, by the names that were typed."""

    weapons: Iterable[str] = ()
    skills: Iterable[str] = ()
    wargear: Iterable[str] = ()
    armour: str | None = None
    bs: int | None = None


def kit_of(scenario: Scenario) -> Kit:
    """All the kit that a scenario and its house rules know of, whether or not anyone carries it."""
    faults: list[str] = []
    layers = tuple(layer_of(each, scenario.game, faults) for each in scenario.house)
    place = Location(scenario.name, faults, layers)
    tables = parse_toml(scenario.source, scenario.name) if scenario.source else {}
    kit = read_kit(SkirmishFile.read(tables, place), stock_kit())
    place.refuse_faults()
    profiles = dict(kit.profiles)
    for path, value in scenario.numbers.items():
        name, _, key = path.rpartition(".")
        if name in profiles and key in ProfileForm.model_fields:
            figure: dict[str, Any] = {key: value}
            profiles[name] = replace(profiles[name], **figure)
    return replace(kit, profiles=profiles)


def duel(scenario: Scenario, attacker: Ganger, target: Ganger, apart: float = 0) -> Scenario:
    """The two face each other, with that many inches between their bases. They are Attacker and Target."""
    kit = kit_of(scenario)
    north = ROOM + apart + 2 * scenario.rules.fighter.radius
    fighters = (
        replace(_fighter(kit, "Attacker", 0, attacker), at=(ROOM, ROOM, 0)),
        replace(_fighter(kit, "Target", 1, target), at=(ROOM, north, 0), facing=180),
    )
    pair = Scenario(
        name="Duel",
        table=Table(2 * ROOM, north + ROOM),
        rules=scenario.rules,
        sides=(Side("Attackers", None), Side("Targets", None)),
        fighters=fighters,
    )
    carried = {each.name for fighter in fighters for each in fighter.weapons}
    known = numbers_of(pair)
    changed = {
        name: value
        for name, value in scenario.numbers.items()
        if name in known and name.rpartition(".")[0] in carried
    }
    return with_numbers(pair, changed)


def firing_range(
    scenario: Scenario, attacker: Ganger, target: Ganger, apart: float, mode: str | None
) -> Scenario:
    """A duel at a distance. To offer a choice of `mode`, the attacker has every load for its first weapon."""
    pair = duel(scenario, attacker, target, given.number("The range", apart, 0, LONGEST_RANGE))
    if mode is None:
        return pair
    kit = kit_of(scenario)
    shooter = pair.fighters[0]
    gun = shooter.weapons[0]
    loads = tuple(each for each in kit.weapons.values() if gun.launches and each.launched_as == gun.launches)
    packs = tuple(Trait(each.needs) for each in gun.modes if each.needs)
    loaded = replace(shooter, weapons=shooter.weapons + loads, wargear=shooter.wargear + packs)
    return replace(pair, fighters=(loaded, pair.fighters[1]))


def under(scenario: Scenario, options: Options) -> Scenario:
    """The scenario with the options' house rules and settings. Their other numbers are left for the duel."""
    settings = Options(settings_among(options, scenario.rules), options.house)
    return replace(scenario, rules=settings.over(scenario.rules), house=options.house)


def _fighter(kit: Kit, name: str, side: int, ganger: Ganger) -> Fighter:
    weapons = _named("weapon", ganger.weapons, kit.weapons)
    if kit.weapons["knife"] not in weapons:
        weapons.append(kit.weapons["knife"])
    profile = kit.profiles[USUAL_PROFILE]
    if ganger.bs is not None:
        profile = replace(profile, bs=given.whole("Ballistic Skill", ganger.bs, 0, 10))
    armour = "" if ganger.armour is None else given.named("armour", ganger.armour, kit.armour)
    return Fighter(
        name,
        side,
        USUAL_PROFILE,
        profile,
        tuple(weapons),
        save=kit.armour.get(armour),
        armour=armour,
        place="table",
        skills=tuple(dict.fromkeys(_named("skill", ganger.skills, kit.skills))),
        wargear=tuple(dict.fromkeys(_named("wargear", ganger.wargear, kit.wargear))),
    )


def _named(what: str, names: Iterable[str], known: Mapping[str, T]) -> list[T]:
    return [known[given.named(what, name, known)] for name in given.names(names)]
