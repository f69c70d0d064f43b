"""The arm that is compared with a baseline, when it comes from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sim.campaign.choosing import with_options
from sim.campaign.finding import id_of, own_campaigns
from sim.campaign.staging import is_laid
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.folders import own_scenarios
from sim.files.house import house_files, is_house_file, read_options
from sim.files.layers import layer_of
from sim.files.options import Options
from sim.files.scenario import load_scenario, locate, read_again
from sim.playtest.campaigns import Campaigns, is_of_a_campaign, load_campaigns
from sim.playtest.matchup import Matchup
from sim.playtest.plan import Arm, matchup_of, read, require_same_sides, told
from sim.shipped import CAMPAIGNS, SCENARIOS
from sim.words import find


def find_version(name: str | Path) -> Path:
    """A scenario, a campaign or a house-rule file, by its path or its listed name."""
    listed = {each.id: each.path for each in house_files()}
    for folder in own_campaigns(), CAMPAIGNS:
        listed |= {id_of(each): each for each in folder.glob("*.toml")}
    for folder in own_scenarios(), SCENARIOS:
        listed |= {each.stem: each for each in folder.glob("*.toml")}
    return locate(name, listed, "scenario or house-rule file")


def arm_from(base: Matchup, files: Sequence[str | Path], changes: Mapping[str, object] = {}) -> Arm:
    """The baseline's house rules and changes stay, with these files and then `changes` over them.

    A Python file among them is run.
    """
    paths = {str(each): find_version(each) for each in files}
    house = [name for name, path in paths.items() if path.suffix.lower() == ".py" or is_house_file(path)]
    sources = [name for name in paths if name not in house]
    if len(sources) > 1:
        raise BadInput(f"One scenario can be compared at a time, but {' and '.join(sources)} are both given.")
    source = sources[0] if sources else ""
    options = read_options({}, (paths[name] for name in house))
    other: Matchup
    if isinstance(base, Campaigns):
        other = _campaign_under(base, options, source)
        games = {each.game for each in other.plan.battles}
    else:
        other = matchup_of(_under(base.scenario, options, source))
        games = {other.scenario.game}
    require_same_sides(base, other)
    layers = (layer_of(each, game, []) for each in options.house for game in games if is_laid(each, game))
    overruled = [name for layer in layers for name, _ in layer.options]
    kept = {name: value for name, value in base.changes.items() if not find(name, overruled)}
    for name in kept:
        if name not in other.settings:
            raise BadInput(f"{name} is set for every arm, but {source or house[0]} has no such number.")
    own = read(other, changes)
    names = [*(paths[each].name for each in sources), *(each.name for each in options.house), told(own)]
    label = ", ".join(filter(None, names))
    return Arm(label, other.changed(kept).changed(own), source=source, house=tuple(house))


def _campaign_under(base: Campaigns, options: Options, source: str) -> Campaigns:
    """The baseline's campaign, or `source` with the same gangs, under both arms' house rules."""
    code = (*base.code, *options.code)
    if not source:
        return Campaigns(with_options(base.filed, options), code, base.gangs)
    if not is_of_a_campaign(source):
        raise BadInput(f"{source} is no campaign, so it cannot be compared with {base.name}.")
    return load_campaigns(source, Options({}, (*base.house, *options.house), code), base.gangs)


def _under(base: Scenario, options: Options, source: str) -> Scenario:
    """The baseline's file, or `source`, under the baseline's house rules and then these."""
    house = [*(each for each in base.house if each not in options.house), *options.house]
    if source:
        other = load_scenario(source, Options({}, house))
    elif base.source:
        other = read_again(base, house, {})
    else:
        raise BadInput(f"{base.name} has no file of its own for house rules to be laid over.")
    rules = replace(other.rules, functions=base.rules.functions)
    return replace(other, rules=options.swapped_into(rules))
