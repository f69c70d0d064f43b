"""What a player lays over a plan before it starts: a gang of their own, house rules and settings."""

from dataclasses import replace
from pathlib import Path

from sim.campaign.staging import filed_scenario, is_laid, marked, setting_in, spelt
from sim.catalogue import GAMES
from sim.engine.campaign import SIDES, Plan
from sim.engine.rulebook import Value
from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.forms import key_of
from sim.files.numbers import numbers_of
from sim.files.options import Options
from sim.files.scenario import with_rules
from sim.files.text import parse_toml, read_text
from sim.words import count, plain, suggest


def open_sides(plan: Plan) -> list[int]:
    """The sides for which the player may bring any gang."""
    return [side for side in SIDES if plan.sides[side].any_gang]


def with_gangs(plan: Plan, paths_or_names: list[str] | tuple[str, ...]) -> Plan:
    """With a gang for each of the first of its `open_sides`."""
    sides = open_sides(plan)
    if len(paths_or_names) > len(sides):
        takes = f"only {count(len(sides), 'gang')}" if sides else "no gang"
        raise BadInput(f"{plan.name} takes {takes} from the library.")
    for side, given in zip(sides, paths_or_names, strict=False):
        plan = with_gang(plan, side, given)
    return plan


def with_gang(plan: Plan, side: int, path_or_name: str | Path) -> Plan:
    """With that gang, from a file or the library, for a side that then takes its name. Raises BrokenFile."""
    box = next(GAMES[each.game] for each in plan.battles if GAMES[each.game].has_library)
    path = box.force_file(str(path_or_name))
    text = read_text(path)
    box.campaigning().enlist(text, str(path))
    name = gang_name(text, path)
    if plain(name) == plain(plan.sides[1 - side].name):
        name += " II"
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
    scenarios = [(each, filed_scenario(plan, each)) for each in plan.battles]
    names = [(plan.sides[side].name, side) for side in SIDES]
    settings: dict[str, Value] = dict(plan.settings)
    for typed, given in options.items():
        name = marked(typed, names)
        value = marked(str(given).strip(), names)
        having = [(each, filed) for each, filed in scenarios if setting_in(filed, spelt(name, each.seats))]
        if not having:
            known = {name for _, each in scenarios for name in (*each.rules.settings, *numbers_of(each))}
            hint = suggest(typed, sorted(known))
            raise BadInput(f"No switch or number is called '{typed}' in any battle. {hint}".strip())
        for battle, filed in having:
            try:
                with_rules(filed, {spelt(name, battle.seats): spelt(value, battle.seats)})
            except BadInput as fault:
                raise BadInput(f"In {battle.name}: {fault}") from None
        settings[name] = value
    return replace(plan, settings=tuple(settings.items()))
