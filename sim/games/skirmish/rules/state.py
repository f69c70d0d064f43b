"""A skirmish at one moment, and the questions that every rule asks of it."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, Self

from sim.engine import battle, game
from sim.errors import Refused
from sim.frozen import cached_property, replace
from sim.games.skirmish.rules.models import HQ, Battery, Craft, Fighter, Side
from sim.games.skirmish.rules.postgame.gang import PostGame
from sim.games.skirmish.rules.scenario import Scenario, skirmish
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.sight_rulings import SightRuling
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.table.table import Table
from sim.table.terrain import Body, Point, Spot, apart
from sim.words import suggest

TOUCHING = 0.1  # bases this near are in contact: a mouse is no finer

PhaseName = Literal["deployment", "arrivals", "movement", "shooting", "hand-to-hand", "recovery", "post-game"]


@dataclass(frozen=True, kw_only=True)
class Skirmish(battle.Battle):
    scenario: Scenario
    sides: tuple[Side, ...]
    fighters: Mapping[str, Fighter]
    craft: Mapping[str, Craft]
    sight_rulings: tuple[SightRuling, ...] = ()
    timed_out: bool = False  # the game ended because its last turn did
    chargers: tuple[str, ...] = ()  # who has charged in this turn, in order
    trail: tuple[Spot, ...] = ()  # the way that the latest move has gone, in all its parts
    standing_fast: tuple[str, ...] = ()  # those who have been told to make no follow-ups
    hits: Mapping[str, int] = field(default_factory=dict)  # each fighter's wounding hits on the enemy
    post_game: PostGame | None = None  # once it has begun

    @classmethod
    def of(cls, scenario: battle.Scenario) -> Self:
        scenario = skirmish(scenario)
        return cls(
            scenario=scenario,
            sides=scenario.sides,
            fighters={fighter.name: fighter for fighter in scenario.fighters},
            craft={craft.name: craft for craft in scenario.craft},
        )

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def table(self) -> Table:
        return self.scenario.table

    @property
    def phase(self) -> PhaseName | None:
        for step in self.stack:
            if isinstance(step, Phase):
                return step.name
        return None

    def gang(self, side: int) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side]

    @cached_property
    def on_table(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.place == "table"]

    def deployed(self, side: int) -> list[Fighter]:
        """A side's fighters who are on the table."""
        return [fighter for fighter in self.on_table if fighter.side == side]

    def enemies(self, side: int) -> list[Fighter]:
        """The other side's fighters who are on the table."""
        return [fighter for fighter in self.on_table if fighter.side != side]

    def fighters_near(self, point: Point | Spot, within: float) -> list[Fighter]:
        """Those of `on_table` whose centres are within a distance of a point, in plan."""
        row = self._west_to_east
        strip = row[
            bisect_left(row, (point[0] - within - TOUCH,)) : bisect_left(row, (point[0] + within + TOUCH,))
        ]
        found = [index for _, index, at in strip if apart(point, at) <= within]
        return [self.on_table[index] for index in sorted(found)] if found else []

    @cached_property
    def _west_to_east(self) -> list[tuple[float, int, Spot]]:
        """The x, the index and the spot of each of `on_table`."""
        return sorted([(each.at[0], index, each.at) for index, each in enumerate(self.on_table)])

    def fleet(self, side: int) -> list[Craft]:
        """A side's ships and pods, wherever they are."""
        return [craft for craft in self.craft.values() if craft.side == side]

    def aboard(self, craft: str) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.place == "aboard" and each.craft == craft]

    def body(self, model: Fighter | Craft, at: Spot | None = None) -> Body:
        if isinstance(model, Craft):
            return model.body(at)
        return fighter_body(self.scenario.rules, at or model.at, model.name)

    def hulls(self, but: str = "") -> tuple[Body, ...]:
        """The craft and wrecks on the table."""
        if but not in self.craft:
            return self._hulls
        return tuple(craft.body() for craft in self.craft.values() if craft.on_table and craft.name != but)

    @cached_property
    def _hulls(self) -> tuple[Body, ...]:
        return tuple(craft.body() for craft in self.craft.values() if craft.on_table)

    def bodies(self, but: str = "") -> tuple[Body, ...]:
        return (*(self.body(each) for each in self.on_table if each.name != but), *self.hulls(but))

    def in_contact(self, fighter: Fighter, at: Spot | None = None) -> list[Fighter]:
        """The enemies whose bases touch this fighter's."""
        at = at or fighter.at
        rules = self.scenario.rules
        near = self.fighters_near(at, 2 * rules.fighter.radius + TOUCHING)
        return [
            each for each in near if each.side != fighter.side and abs(each.at[2] - at[2]) <= rules.move.step
        ]

    def fight_of(self, fighter: Fighter) -> list[Fighter]:
        """The fighter, and everyone of either side who is joined to it by enemy bases in contact."""
        found = [fighter]
        for member in found:
            found += [each for each in self.in_contact(member) if each not in found]
        return found

    def beset(self, fighter: Fighter) -> bool:
        """Whether a fighter touches an enemy who is on its feet."""
        if fighter.place != "table":
            return False
        if self.fighters.get(fighter.name) is fighter and fighter.name not in self._touching:
            return False
        return any(not each.down for each in self.in_contact(fighter))

    @cached_property
    def _touching(self) -> frozenset[str]:
        """The names of those who touch an enemy in plan. There is seldom anyone, and rules keep asking."""
        reach = 2 * self.rules.fighter.radius + TOUCHING
        row = self._west_to_east
        fighters = self.on_table
        names = []
        for place, (x, index, at) in enumerate(row, 1):
            for far_x, other, far in row[place:]:
                if far_x - x > reach + TOUCH:
                    break
                if fighters[index].side != fighters[other].side and apart(at, far) <= reach:
                    names += [fighters[index].name, fighters[other].name]
        return frozenset(names)

    def engaged(self, fighter: Fighter) -> bool:
        """Whether a fight holds a fighter. One who is down may crawl away while a friend fights on."""
        if not self.beset(fighter):
            return False
        if fighter.down:
            return all(each.down for each in self.fight_of(fighter) if each.side == fighter.side)
        return True

    def hq(self, side: int) -> HQ:
        if (hq := self.sides[side].hq) is None:
            raise Refused(f"{self.sides[side].name} have no HQ ship to call.")
        return hq

    def battery(self, side: int, name: str) -> Battery:
        batteries = {battery.name: battery for battery in self.hq(side).batteries}
        if name not in batteries:
            raise Refused(f"{self.hq(side).name} carries no {name}. {suggest(name, batteries)}".strip())
        return batteries[name]

    def model(self, name: str) -> Fighter | Craft:
        if model := self.fighters.get(name) or self.craft.get(name):
            return model
        raise Refused(f"No model is called {name}. {suggest(name, [*self.fighters, *self.craft])}".strip())

    def own_fighter(self, name: str) -> Fighter:
        fighter = self.model(name)
        if not isinstance(fighter, Fighter) or fighter.side != self.side:
            raise Refused(f"{name} is not a fighter of {self.sides[self.side].name}, whose turn it is.")
        return fighter

    def own_craft(self, name: str) -> Craft:
        craft = self.model(name)
        if not isinstance(craft, Craft) or craft.side != self.side:
            raise Refused(f"{name} is not a craft of {self.sides[self.side].name}, whose turn it is.")
        return craft

    def require_phase(self, doing: str, *names: PhaseName) -> None:
        if self.result or self.post_game:
            raise Refused("The game is over.")
        if not isinstance(self.decision, Phase):
            raise Refused(f"Settle the arrival first; {doing} can wait.")
        if self.decision.name not in names:
            raise Refused(
                f"It is the {self.decision.name} phase, and {doing} belongs to {' or '.join(names)}."
            )


Step = game.Step[Skirmish]
Command = game.Command[Skirmish]
Play = game.Play[Skirmish]


@saved("phase")
@dataclass(frozen=True)
class Phase(Step):
    """Lies on the stack under all that belongs to a phase, so the phase is over when it is reached."""

    name: PhaseName


@lru_cache(1024)
def fighter_body(rules: Rules, at: Spot, name: str = "") -> Body:
    return Body(at, rules.fighter.radius, rules.fighter.height, name)


def put(play: Play, *models: Fighter | Craft) -> None:
    """Put changed fighters and craft in the place of those with their names."""
    for model in models:
        state = play.state
        if isinstance(model, Fighter):
            play.state = replace(state, fighters={**state.fighters, model.name: model})
        else:
            play.state = replace(state, craft={**state.craft, model.name: model})


def put_side(play: Play, index: int, side: Side) -> None:
    sides = list(play.state.sides)
    sides[index] = side
    play.state = replace(play.state, sides=tuple(sides))


def put_hq(play: Play, index: int, hq: HQ) -> None:
    put_side(play, index, replace(play.state.sides[index], hq=hq))


def put_battery(play: Play, battery: Battery) -> None:
    """Put back a changed support weapon of the side whose turn it is."""
    hq = play.state.hq(play.state.side)
    batteries = tuple(battery if each.name == battery.name else each for each in hq.batteries)
    put_hq(play, play.state.side, replace(hq, batteries=batteries))
