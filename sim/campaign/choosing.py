"""What a player lays over a plan before it starts: a gang of their own, house rules and settings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sim.campaign.course import checked_against
from sim.campaign.staging import filed_scenario, is_laid, marked, name_in, setting_in, spelt, why_not_set
from sim.catalogue import GAMES
from sim.engine.campaign import SIDES, Plan, PlannedBattle
from sim.engine.rulebook import Value
from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.forms import key_of
from sim.files.numbers import numbers_of
from sim.files.options import Options
from sim.files.text import parse_toml
from sim.words import count, plain, suggest


def open_sides(plan: Plan) -> list[int]:
    """The sides for which the player may bring any gang."""
    return [side for side in SIDES if plan.sides[side].any_gang]


def with_gangs(plan: Plan, paths_or_names: Sequence[str]) -> Plan:
    """With a gang for each of the first of its `open_sides`."""
    sides = open_sides(plan)
    if len(paths_or_names) > len(sides):
        takes = f"only {count(len(sides), 'gang')}" if sides else "no gang"
        raise BadInput(f"{plan.name} takes {takes} from the library.")
    for side, given in zip(sides, paths_or_names, strict=False):
        plan = with_gang(plan, side, given)
    return plan


def with_gang(plan: Plan, side: int, path_or_name: str | Path) -> Plan:
    """With that gang, filed or in the library, for a side that then takes its name. Raises BrokenFile."""
    box = next(GAMES[each.game] for each in plan.battles if GAMES[each.game].has_library)
    path, text = box.force_file(str(path_or_name))
    box.campaigning().enlist(text, str(path))
    name = gang_name(text, path)
    if plain(name) == plain(plan.sides[1 - side].name):
        from sim.files.editing.draft import Draft

        name = f"{name[: values.LONGEST_NAME - 3]} II"
        text = Draft(text).put(("name",), name).text
    sides = list(plan.sides)
    sides[side] = replace(sides[side], name=name, gang=text)
    return replace(plan, sides=(sides[0], sides[1]))


def gang_name(text: str, path: Path) -> str:
    keys = {key_of(key): value for key, value in parse_toml(text, str(path)).items()}
    try:
        return values.name(keys.get("name", path.stem[: values.LONGEST_NAME]))
    except ValueError as fault:
        raise BrokenFile([f"{path}: name: {fault}"]) from None


def with_options(plan: Plan, options: Options) -> Plan:
    """With those house rules and settings too, in each battle that has them. Some battle must."""
    if not options and not options.house:
        return plan
    for house in options.house:
        if not any(is_laid(house, each.game) for each in plan.battles):
            raise BrokenFile([f"{house.file}: These house rules are for no game of this campaign."])
    plan = replace(plan, house=tuple(dict.fromkeys((*plan.house, *options.house))))
    for battle in plan.battles:
        _check_house(plan, battle)
    names = [(plan.sides[side].name, side) for side in SIDES]
    settings: dict[str, Value] = dict(plan.settings)
    for typed, given in options.items():
        name = marked(typed, names)
        value = marked(str(given).strip(), names)
        _check_setting(plan, typed, name, value)
        settings[name] = value
    return replace(plan, settings=tuple(settings.items()))


def _check_house(plan: Plan, battle: PlannedBattle) -> None:
    """A house-rule file's faults show as it is laid. In a war of several games, they may be only one's."""
    try:
        filed_scenario(plan, battle)
    except BrokenFile as broken:
        if len({each.game for each in plan.battles}) == 1:
            raise
        where = f"That is in {battle.name}, which is of the {battle.game} game."
        advice = 'If the file\'s kit is for another, begin the file with game = "NAME".'
        raise BrokenFile([*broken.faults, f"{where} {advice}"]) from None


def _check_setting(plan: Plan, typed: str, name: str, value: str) -> None:
    lacking = []
    for battle in plan.battles:
        own = marked(name, zip(battle.seats, SIDES, strict=True))
        scenario, called = checked_against(plan, battle, own)
        own = name_in(scenario, own, called)
        if not setting_in(scenario, own):
            lacking.append(scenario)
        elif why := why_not_set(scenario, own, spelt(value, called)):
            raise BadInput(f"In {battle.name}: {why}")
    if len(lacking) == len(plan.battles):
        known = {name for each in lacking for name in (*each.rules.settings, *numbers_of(each))}
        hint = suggest(typed, sorted(known))
        raise BadInput(f"No switch or number is called '{typed}' in any battle. {hint}".strip())
