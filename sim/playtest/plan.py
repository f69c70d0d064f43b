"""What a batch is to play: its arms, each on the same seeds."""

from collections.abc import Iterable, Mapping
from math import floor
from typing import NamedTuple

from sim.catalogue import box_of
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting, Value, shown
from sim.errors import BadInput
from sim.files.values import unknown
from sim.playtest.campaign_changes import campaign_changes
from sim.playtest.campaigns import Campaigns
from sim.playtest.changes import Change, all_changes, setting_changes
from sim.playtest.matchup import FIRST, Matchup, Measure, every_measure, key_of
from sim.words import find, listed

MOST_GAMES = 100_000
MOST_VALUES = 16
BASELINE = "Baseline"
NO_FIRST = "The sides roll for initiative, so neither has the first turn."


class Arm(NamedTuple):
    label: str
    matchup: Matchup
    changes: tuple[Change, ...] = ()  # from the baseline
    source: str = ""  # its own scenario, as it was typed
    house: tuple[str, ...] = ()  # and its own house-rule files


class Plan(NamedTuple):
    arms: tuple[Arm, ...]  # the baseline, those compared with it, then any with the other side going first
    seeds: range
    swept: str = ""
    points: tuple[tuple[Value, int], ...] = ()  # each value of a sweep, and its arm
    first_turn: bool = False
    measure: str = ""  # the one that the question is about
    asked: tuple[Measure, ...] = ()  # that one, for one side or for each
    policies: tuple[str | None, ...] = (None, None)  # the name of any that plays each side, in place of a bot

    @property
    def base(self) -> Matchup:
        return self.arms[0].matchup

    @property
    def variants(self) -> range:
        """The indexes of the arms that are compared with the baseline."""
        return range(1, len(self.arms) - 1 if self.first_turn else len(self.arms))


def matchup_of(scenario: object) -> Matchup:
    if not isinstance(scenario, Scenario):
        raise BadInput(f"A playtest takes a scenario, or the name of a campaign, not {scenario!r:.40}.")
    return box_of(scenario).matchup(scenario)


def setting_of(matchup: Matchup, name: str) -> Setting:
    found = find(name, matchup.settings)
    if found is None:
        raise BadInput(unknown("switch, number or path", name, matchup.settings))
    return matchup.settings[found]


def read(matchup: Matchup, given: Mapping[str, object]) -> dict[str, Value]:
    """Changes as they were typed, under their proper names and with their values checked."""
    settings = ((setting_of(matchup, name), value) for name, value in given.items())
    return {setting.name: setting.read(value) for setting, value in settings}


def sweep_values(setting: Setting, text: str) -> list[Value]:
    """From `5..10`, `0..3:0.5` or `a,b,c`."""
    values: Iterable[object] = text.split(",")
    if ".." in text and not setting.choices:
        span, _, stride = text.partition(":")
        low, high = (float(setting.read(end)) for end in span.split("..", 1))
        step = float(Setting("The step", "", "", 1.0, low=0.01, high=1e9).read(stride or 1))
        steps = min(MOST_VALUES, floor((high - low) / step + 1e-9))  # enough to refuse a longer sweep
        values = (round(low + step * index, 6) for index in range(steps + 1))
    found = list(dict.fromkeys(map(setting.read, values)))
    if not 2 <= len(found) <= MOST_VALUES:
        raise BadInput(f"A sweep takes from 2 to {MOST_VALUES} values, like 5..10, 0..3:0.5 or a,b,c.")
    return found


def told(changes: Mapping[str, Value]) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in changes.items())


def require_same_sides(base: Matchup, other: Matchup) -> None:
    if type(other) is not type(base):
        raise BadInput(f"{other.name} and {base.name} are for different games, so they cannot be compared.")
    if other.sides != base.sides:
        kind = "Campaigns" if isinstance(base, Campaigns) else "Scenarios"
        raise BadInput(
            f"{kind} can be compared only if they have the same sides, in the same order. "
            f"The baseline has {listed(base.sides)}, and the other has {listed(other.sides)}."
        )


def measures_by_name(matchup: Matchup) -> dict[str, tuple[Measure, ...]]:
    """`wins` is each side's wins, and `wins.Raiders` is one side's."""
    found: dict[str, tuple[Measure, ...]] = {}
    for each in every_measure(matchup):
        found[each.name] = (*found.get(each.name, ()), each)
    return found | {key_of(each, matchup.sides): (each,) for each in every_measure(matchup)}


def _asked(base: Matchup, measure: str | None) -> tuple[str, tuple[Measure, ...]]:
    if measure is None:
        return "", ()
    known = measures_by_name(base)
    name = find(str(measure), known)
    if name is None:
        choices = listed(dict.fromkeys(each.name for each in every_measure(base)))
        raise BadInput(f"{unknown('measure', str(measure), known)} The measures are {choices}.")
    return name, known[name]


def make_plan(
    base: Matchup,
    games: int,
    seed: int,
    versus: Mapping[str, object] | Arm | None = None,
    sweep: tuple[str, str] | None = None,
    first_turn: bool = False,
    measure: str | None = None,
) -> Plan:
    """All of `versus` goes into one arm or, with a sweep, into each of its arms."""
    if games not in range(1, MOST_GAMES + 1):
        raise BadInput(f"A batch is from 1 to {MOST_GAMES:,} games, not {games}.")
    question = _asked(base, measure)
    if isinstance(versus, Arm):
        require_same_sides(base, versus.matchup)
        other = versus
        changes = {}
        compared = campaign_changes if isinstance(base, Campaigns) else all_changes
    else:
        changes = read(base, versus or {})
        other = Arm(told(changes), base.changed(changes) if changes else base)
        compared = setting_changes
    arms = [Arm(BASELINE, base)]
    swept = ""
    points = []
    if sweep:
        setting = setting_of(other.matchup, sweep[0])
        swept = setting.name
        if swept in changes:
            raise BadInput(f"{swept} cannot be both set and swept.")
        for value in sweep_values(setting, sweep[1]):
            if value == setting.default and not other.label:  # the baseline plays this one
                points.append((value, 0))
                continue
            points.append((value, len(arms)))
            label = ", ".join(filter(None, (other.label, told({swept: value}))))
            arms.append(other._replace(label=label, matchup=other.matchup.changed({swept: value})))
    elif other.label:
        arms.append(other)
    arms[1:] = [arm._replace(changes=tuple(compared(base, arm.matchup))) for arm in arms[1:]]
    if first_turn:
        if isinstance(base, Campaigns):
            raise BadInput(f"A campaign has no one first turn. Try --versus BATTLE:{FIRST}=SIDE.")
        if FIRST not in base.settings:
            raise BadInput(NO_FIRST)
        second = next(side for side in base.sides if side != base.settings[FIRST].default)
        arms.append(Arm(f"{second} go first", base.changed({FIRST: second})))
    return Plan(tuple(arms), range(seed, seed + int(games)), swept, tuple(points), first_turn, *question)
