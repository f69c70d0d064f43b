"""A campaign between two bots, as a matchup: each of its games is a whole campaign."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from sim.campaign.choosing import with_gangs, with_options
from sim.campaign.course import joining, openings
from sim.campaign.finding import names_campaign
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.campaign.staging import filed_scenario, marked, spelt
from sim.catalogue import bot_for, box_of
from sim.engine.battle import Scenario
from sim.engine.campaign import SIDES, Plan, PlannedBattle, Standing
from sim.engine.players import TEMPERAMENTS, USUAL_TEMPERAMENT
from sim.engine.rulebook import Rulebook, Setting, Value, shown
from sim.errors import BadInput
from sim.files.numbers import numbers_of
from sim.files.options import Options
from sim.files.save import Save, is_save, read_save
from sim.files.swaps import FileRule
from sim.playtest.bots import GROUP, Bots, Watched
from sim.playtest.matchup import Measure, Row
from sim.table.table import Table

BATTLES = Measure("battles", "Game", "Battles fought", "count")
FORFEITS = Measure("forfeits", "Losses", "Battles given up, too weak to fight", "count")
BY_BATTLE = "Battle by battle"


@dataclass(frozen=True, kw_only=True)
class Varying(Setting):
    """A setting that has no one value, since the battles differ in it."""

    first: Setting

    def read(self, given: object) -> Value:
        return self.first.read(given)


def in_battle(battle: str, name: str) -> str:
    """A setting's name for that battle alone."""
    return f"{battle}:{name}"


def reached(battle: str) -> Measure:
    return Measure(f"reached.{battle}", BY_BATTLE, f"{battle}: reached", "share")


def won(battle: str, side: int) -> Measure:
    return Measure(f"won.{battle}", BY_BATTLE, f"{battle}: won", "share", side, per=reached(battle).name)


class Campaigns:
    """A plain setting holds in every battle that has it, and one named by `in_battle` goes over that."""

    table: Table | None = None
    maps: tuple[str, ...] = ()
    questions: tuple[tuple[str, str, str], ...] = ()

    def __init__(self, plan: Plan, code: Sequence[FileRule] = (), gangs: Sequence[str] = ()) -> None:
        """`code` is its house rules in Python, and `gangs` those in the plan that were named by the user."""
        self.filed = plan
        self.code = tuple(code)
        self.gangs = tuple(gangs)
        self.name = plan.name
        self.briefing = plan.briefing
        self.sides = tuple(side.name for side in plan.sides)
        self.house = plan.house
        self._games = {each.game: self._bots_of(each) for each in plan.battles}
        self.scenario = self.filed_scenario(plan.battles[0])
        self.counted = tuple({name: None for each in self._games.values() for name in each.counted})
        self.measures = tuple(self._measures())
        self._take_up(plan, {})

    def filed_scenario(self, battle: PlannedBattle) -> Scenario:
        return filed_scenario(self.filed, battle, self.code)

    def _bots_of(self, battle: PlannedBattle) -> Bots:
        scenario = self.filed_scenario(battle)
        matchup = box_of(scenario).matchup(scenario)
        assert isinstance(matchup, Bots)
        return matchup

    def _measures(self) -> Iterator[Measure]:
        yield BATTLES
        for game in self._games:
            name, label = joining(game).toll
            yield from (Measure(name, "Losses", label, "count", side) for side in SIDES)
        yield from (FORFEITS._replace(side=side) for side in SIDES)
        for battle in self.filed.battles:
            yield reached(battle.name)._replace(given=_is_certain(self.filed, battle.name))
            yield from (won(battle.name, side) for side in SIDES)

    def _take_up(self, plan: Plan, changes: Mapping[str, Value]) -> None:
        self.plan = plan
        self.changes = changes
        self.by_battle: dict[str, dict[str, Setting]] = {}  # each battle's own settings
        for battle, (standing, start) in openings(plan, self.code).items():
            assert start
            self.by_battle[battle] = {each.name: each for each in self._settings(start.scenario, standing)}
        if not self.by_battle:
            raise BadInput(f"No battle of {self.name} can be fought.")
        alike = defaultdict(list)
        for settings in self.by_battle.values():
            for name, setting in settings.items():
                alike[name].append(setting)
        known = [self._temperament(side) for side in self.sides]
        known += map(_for_all, alike.values())
        self.listed = tuple(known)  # all but those for one battle alone
        for battle, settings in self.by_battle.items():
            known += (replace(each, name=in_battle(battle, name)) for name, each in settings.items())
        self.settings: Mapping[str, Setting] = {each.name: each for each in known}
        books = [self.filed_scenario(each).rules for each in plan.battles]
        rules = {name: rule for book in books for name, rule in book.rules.items()}
        functions = {each.rule: each for each in self.code if each.rule in rules}
        self.rules = Rulebook(rules, {}, {}, functions)

    def _settings(self, scenario: Scenario, standing: Standing) -> Iterator[Setting]:
        """A battle's, with the sides called as the campaign calls them."""
        seats = [(scenario.sides[standing.seats[side]].name, side) for side in SIDES]

        def renamed(text: Any) -> Any:
            return spelt(marked(text, seats), self.sides)

        rules = scenario.rules
        for setting in (each.setting for each in numbers_of(scenario).values()):
            choices = tuple(map(renamed, setting.choices))
            yield replace(
                setting, name=renamed(setting.name), default=renamed(setting.default), choices=choices
            )
        yield from (replace(each, default=rules.values[each.name]) for each in rules.settings.values())

    def _temperament(self, side: str) -> Setting:
        name = f"{side}.bot"
        chosen = self.changes.get(name, USUAL_TEMPERAMENT)
        return Setting(name, GROUP, f"{side}: temperament", chosen, TEMPERAMENTS)

    def changed(self, changes: Mapping[str, Value]) -> Self:
        if not changes:
            return self
        # A change to every battle replaces earlier ones to single battles.
        stale = {in_battle(battle, name) for battle in self.by_battle for name in changes}
        wanted = {name: value for name, value in self.changes.items() if name not in stale} | dict(changes)
        sides = list(zip(self.sides, SIDES, strict=True))
        battles = []
        for battle in self.filed.battles:
            own = self._changes_in(battle.name, wanted).items()
            added = ((marked(name, sides), marked(value, sides)) for name, value in own)
            battles.append(replace(battle, settings=(*battle.settings, *self.filed.settings, *added)))
        other = copy(self)
        other._take_up(replace(self.filed, battles=tuple(battles), settings=()), wanted)
        for name, settings in other.by_battle.items():
            for setting, value in self._changes_in(name, wanted).items():
                if setting not in settings or settings[setting].default != value:
                    raise BadInput(f"In {name}, {setting} cannot be {shown(value)}.")
        return other

    def _changes_in(self, battle: str, changes: Mapping[str, Value]) -> dict[str, Value]:
        found = {}
        for name in self.by_battle.get(battle, ()):
            value = changes.get(in_battle(battle, name), changes.get(name))
            if value is not None:
                found[name] = value
        return found

    def play(self, seed: int) -> Save:
        return self._played(seed).as_save()

    def _played(self, seed: int) -> Running:
        kinds = [str(self.settings[f"{side}.bot"].default) for side in self.sides]
        running = Running.start(self.plan, seed, kinds, self.code)
        while not running.result:
            scenario = running.history.state.scenario
            running.leave_leg_to_bots([Watched(bot_for(scenario, kind)) for kind in kinds])
            running.go_on()
        return running

    def row(self, seed: int) -> Row:
        running = self._played(seed)
        result = running.result
        assert result
        fired = Counter[str]()
        turns = 0
        for standing, history, _ in running.legs():
            fired += self._games[history.game.name].fired(history)
            turns += 0 if standing.interlude else history.state.turn
        totals = Counter[tuple[str, int | None]]()
        for fought in running.standing.fought:
            toll, _ = joining(self.plan.battle(fought.battle).game).toll
            totals[BATTLES.name, None] += not fought.forfeit
            totals[reached(fought.battle).name, None] = 1
            for side in SIDES:
                totals[toll, side] += fought.lost[side]
                totals[FORFEITS.name, side] += fought.forfeit and fought.winner != side
                totals[won(fought.battle, side).name, side] += fought.winner == side
        return Row(
            seed=seed,
            winner=result.winner,
            reason=result.reason,
            turns=turns,
            totals=tuple(totals[each.name, each.side] for each in self.measures),
            fired=tuple(fired[name] for name in self.counted),
            places=(),
        )

    def route(self, row: Row) -> dict[str, int | None]:
        """The battles of one campaign in their order, each with its winner."""
        scored = {each for each, total in zip(self.measures, row.totals, strict=True) if total}
        winners: dict[str, int | None] = {}
        battle: str | None = self.plan.battles[0].name
        while battle is not None:
            winners[battle] = next((side for side in SIDES if won(battle, side) in scored), None)
            battle = self.plan.battle(battle).branch(winners[battle]).battle
        return winners


def _for_all(settings: Sequence[Setting]) -> Setting:
    first = settings[0]
    if all(each.default == first.default for each in settings):
        return first
    return Varying(first.name, first.rule, first.about, "as each battle has it", first.choices, first=first)


def _is_certain(plan: Plan, battle: str) -> bool:
    """Whether every road leads through that battle."""
    waiting: list[str | None] = [plan.battles[0].name]
    seen: set[str | None] = {battle}
    while waiting:
        name = waiting.pop()
        if name is None:
            return False
        if name not in seen:
            seen.add(name)
            waiting += [each.battle for each in plan.battle(name).leads]
    return True


def is_of_a_campaign(source: str | Path) -> bool:
    """Whether it names a campaign, or is the save of one."""
    return names_campaign(source) or (is_save(source) and read_save(Path(source)).campaign is not None)


def load_campaigns(source: str | Path, options: Options, gangs: Sequence[str] = ()) -> Campaigns:
    """From a campaign's file or its save. A save gives its gangs and rules, and is played from the start."""
    saved = read_save(Path(source)).campaign if is_save(source) else None
    plan = (
        with_options(with_gangs(saved.plan, gangs), options)
        if saved
        else load_campaign(source, options, gangs)
    )
    given = {each.rule for each in options.code}
    missing = " ".join(f"--house {each.file}" for each in plan.house if not given.issuperset(each.swaps))
    if missing:
        raise BadInput(f"{source}: A save does not hold the code of its house rules. Add {missing}.")
    return Campaigns(plan, options.code, gangs)
