"""A matchup between two bots, as far as every game's is the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from sim.catalogue import FIRST, bot_for, game_of
from sim.engine.battle import Scenario
from sim.engine.history import History
from sim.engine.players import TEMPERAMENTS, USUAL_TEMPERAMENT, Choice, Player, play_out
from sim.engine.rulebook import Setting, Value
from sim.files.numbers import numbers_of
from sim.files.save import Save
from sim.files.scenario import as_filed, changed_settings, with_rules
from sim.playtest import watchdog
from sim.playtest.matchup import Measure, Row
from sim.table.table import Table

GROUP = "bots"
TIMEOUTS = Measure("timeouts", "Game", "Ended by the turn limit", "share")
Score = tuple[int | None, str, float]  # whose it is, the measure, and how much it adds
Placed = tuple[int, str, tuple[float, ...]]  # whose it is, the map, and the point


class Policy(Protocol):
    """A player's own bot."""

    name: str

    def player(self, seed: int, bot: Player) -> Player:
        """Its player for one game. `bot` is the one whose place it takes."""


@dataclass(frozen=True)
class Watched:
    """A player whose every decision shows that the game is still moving."""

    player: Player

    def decide(self, state: Any) -> Choice:
        watchdog.feed()
        return self.player.decide(state)


class Bots:
    """A game's subclass gives its `measures` and `scores`. It may replace the methods after those."""

    measures: tuple[Measure, ...] = (TIMEOUTS,)
    maps: tuple[str, ...] = ()
    uncounted: tuple[str, ...] = ()  # rules that leave no event of their own
    questions: tuple[tuple[str, str, str], ...] = ()
    policies: Mapping[str, Policy] = {}  # by side, in place of its bot

    def __init__(self, scenario: Scenario, changes: Mapping[str, Value] | None = None) -> None:
        """With no `changes`, they are what has been set over the scenario's file and its house rules."""
        scenario.require_sides()
        if changes is None:
            changes = changed_settings(scenario)
        if FIRST in scenario.numbers:  # sides keep the numbers that the file gives them
            scenario = as_filed(scenario, scenario.house)
        self._given = scenario
        self.name = scenario.name
        self.briefing = scenario.briefing
        self.sides = tuple(side.name for side in scenario.sides)
        self.table: Table | None = getattr(scenario, "table", None)
        self.changes = changes
        settable = {*scenario.rules.values, *numbers_of(scenario)}
        self.scenario: Any = with_rules(
            scenario, {name: changes[name] for name in changes if name in settable}
        )
        self.house = tuple(each for each in scenario.house if each.name in scenario.house_names)
        self.turned = self.scenario.sides[0].name != self.sides[0]
        rules = self.scenario.rules
        self.rules = rules
        self.counted = tuple(name for name in rules.rules if name not in self.uncounted)
        numbers = {name: each.setting for name, each in numbers_of(self.scenario).items()}
        known = [replace(numbers.pop(FIRST), rule=GROUP, choices=self.sides)] if FIRST in numbers else []
        known += [*self.own_settings(), *numbers.values()]
        known += [replace(each, default=rules.values[each.name]) for each in rules.settings.values()]
        self.settings: Mapping[str, Setting] = {each.name: each for each in known}

    def changed(self, changes: Mapping[str, Value]) -> Self:
        return type(self)(self._given, {**self.changes, **changes})

    def played_by(self, policies: Sequence[Policy | None]) -> Self:
        """With a policy, or else the bot, for each side. Make any changes first."""
        played = copy(self)
        played.policies = {side: each for side, each in zip(self.sides, policies, strict=True) if each}
        return played

    def order(self, name: str, about: str, choices: tuple[str, ...], usual: Value) -> Setting:
        """A setting for how the bots play."""
        return Setting(name, GROUP, about, self.changes.get(name, usual), choices)

    def temperament(self, side: str) -> str:
        return str(self.settings[f"{side}.bot"].default)

    def play(self, seed: int) -> Save:
        game = game_of(self.scenario)
        sides = [side.name for side in self.scenario.sides]
        players = [Watched(self._player(side, seed)) for side in sides]
        history = play_out(game, game.set_up(self.scenario), seed, players)
        return Save(history, tuple(map(self.temperament, sides)))

    def _player(self, side: str, seed: int) -> Player:
        bot = self.bot(side)
        return self.policies[side].player(seed, bot) if side in self.policies else bot

    def row(self, seed: int) -> Row:
        history = self.play(seed).history
        result = history.state.result
        fired = self.fired(history)
        totals: dict[tuple[str, int | None], float] = defaultdict(int)
        for side, name, amount in self.scores(history):
            owner = None if side is None else self._usual(side)
            totals[name, owner] += amount
        cells = [(name, self._usual(side), int(at[0]), int(at[1])) for side, name, at in self.places(history)]
        return Row(
            seed=seed,
            winner=None if result.winner is None else self._usual(result.winner),
            reason=result.reason,
            turns=history.state.turn,
            totals=tuple(totals[each.name, each.side] for each in self.measures),
            fired=tuple(fired[name] for name in self.counted),
            places=tuple(cells),
        )

    def _usual(self, side: int) -> int:
        """A side's number in the scenario's file, whichever went first."""
        return 1 - side if self.turned else side

    def scores(self, history: History[Any]) -> Iterable[Score]:
        raise NotImplementedError

    def places(self, history: History[Any]) -> Iterable[Placed]:
        return ()

    def fired(self, history: History[Any]) -> Counter[str]:
        return Counter(event.rule for event in history.events)

    def bot(self, side: str) -> Player:
        return bot_for(self.scenario, self.temperament(side))

    def own_settings(self) -> Iterator[Setting]:
        """The bots' policies."""
        for side in self.sides:
            yield self.order(f"{side}.bot", f"{side}: temperament", TEMPERAMENTS, USUAL_TEMPERAMENT)
