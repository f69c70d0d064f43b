"""What differs between two versions of a campaign."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sim.campaign.staging import spelt
from sim.catalogue import box_of
from sim.engine.campaign import SIDES, PlannedBattle
from sim.engine.rulebook import Value
from sim.playtest.campaigns import Campaigns
from sim.playtest.changes import Change, all_changes, differences, setting_changes
from sim.playtest.matchup import Matchup
from sim.words import listed


def campaign_changes(base: Matchup, other: Matchup) -> list[Change]:
    assert isinstance(base, Campaigns)
    assert isinstance(other, Campaigns)
    found = setting_changes(base, other)
    if other.filed.victory != base.filed.victory:
        found.append(Change("victory", other.filed.victory, f"Victory goes by the {other.filed.victory}"))
    for side in SIDES:
        if other.filed.sides[side].gang != base.filed.sides[side].gang:
            name = base.sides[side]
            found.append(Change(f"side.{name}.gang", "changed", f"Side {name}: gang is changed"))
    before = {each.name: each for each in base.filed.battles}
    after = {each.name: each for each in other.filed.battles}
    places = defaultdict(list)  # a change that several battles share is told once
    for name in before | after:
        if name not in before or name not in after:
            what = "added" if name in after else "removed"
            found.append(Change(f"battle.{name}", what, f"Battle {name} is {what}"))
        else:
            for change in _in_battle(base, before[name], other, after[name]):
                places[change].append(name)
    if next(iter(before)) != next(iter(after)):
        found.append(Change("battle.order", "changed", f"The first battle is {next(iter(after))}"))
    for change, names in places.items():
        name = change.name if len(names) == len(after) else f"{', '.join(names)}:{change.name}"
        found.append(change._replace(name=name, text=f"In {listed(names)}: {change.text}"))
    return found


def _in_battle(base: Campaigns, old: PlannedBattle, other: Campaigns, new: PlannedBattle) -> Iterator[Change]:
    scenarios = base.filed_scenario(old), other.filed_scenario(new)
    if old.game != new.game or old.seats != new.seats:
        yield Change("scenario", "changed", "The scenario or its sides are changed")
    elif scenarios[0] is not scenarios[1]:
        first, second = (box_of(each).matchup(each) for each in scenarios)
        yield from all_changes(first, second)
    settings = _settings(base, old), _settings(other, new)
    for name in settings[0] | settings[1]:
        values = (each.get(name, "as in the scenario") for each in settings)
        yield from differences((name,), *values)
    if old.leads != new.leads:
        yield Change("next", "changed", "Where it leads is changed")
    if [replace(each, says="") for each in old.consequences] != [
        replace(each, says="") for each in new.consequences
    ]:
        yield Change("consequence", "changed", "Its consequences are changed")
    for key in "ends_round", "worth", "fresh":
        yield from differences((key,), getattr(old, key), getattr(new, key))


def _settings(matchup: Campaigns, battle: PlannedBattle) -> dict[str, Value]:
    pairs = *battle.settings, *matchup.filed.settings
    return {spelt(name, matchup.sides): spelt(value, matchup.sides) for name, value in pairs}
