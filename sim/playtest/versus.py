"""The arm that is compared with a baseline, when it comes from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.folders import own_scenarios
from sim.files.house import house_files, is_house_file, read_options
from sim.files.layers import layer_of
from sim.files.options import Options
from sim.files.scenario import load_scenario, locate, read_again
from sim.playtest.matchup import Matchup
from sim.playtest.plan import Arm, matchup_of, read, require_same_sides, told
from sim.shipped import SCENARIOS
from sim.words import find


def find_version(name: str | Path) -> Path:
    """A scenario or a house-rule file, by its path or its listed name."""
    listed = [each.path for each in house_files()]
    listed += [*own_scenarios().glob("*.toml"), *SCENARIOS.glob("*.toml")]
    return locate(name, {each.stem: each for each in listed}, "scenario or house-rule file")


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
    scenario = _under(base.scenario, options, source)
    other = matchup_of(scenario)
    require_same_sides(base, other)
    overruled = [name for each in options.house for name, _ in layer_of(each, scenario.game, []).options]
    kept = {name: value for name, value in base.changes.items() if not find(name, overruled)}
    for name in kept:
        if name not in other.settings:
            raise BadInput(f"{name} is set for every arm, but {source or house[0]} has no such number.")
    own = read(other, changes)
    names = [*(paths[each].name for each in sources), *(each.name for each in options.house), told(own)]
    label = ", ".join(filter(None, names))
    return Arm(label, other.changed(kept).changed(own), source=source, house=tuple(house))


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
