"""A fleet action at one moment, and what all its commands and checks share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from sim.dice.rolls import Check, modifiers
from sim.engine import game
from sim.engine.battle import Battle
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.fleet.rules.scenario import Objective, Scenario
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Quick, Ship, Side, Site
from sim.words import suggest

PHASES = ("navigation", "engineering", "piloting", "gunnery", "bombardment")
REFIT = "refit"
D20 = 20
PLAIN_BATTLE = Objective()


@dataclass(frozen=True, kw_only=True)
class Fleet(Quick, Battle):
    scenario: Scenario
    sides: tuple[Side, ...]
    ships: Mapping[str, Ship]
    sites: Mapping[str, Site]
    now: str | None = None  # the phase
    first: int = 0  # the side with the initiative
    battle: int = 1
    began: int = 0  # the rounds that earlier battles took

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        ships = {each.name: each for each in scenario.ships}
        sites = {each.name: each for each in scenario.sites}
        return cls(scenario=scenario, sides=scenario.sides, ships=ships, sites=sites)

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def phase(self) -> str | None:
        return self.now

    @property
    def last_round(self) -> int:
        return self.began + self.rules.victory.rounds

    @property
    def last_battle(self) -> bool:
        return self.battle == self.scenario.battles

    @property
    def objective(self) -> Objective:
        return self.scenario.objective if self.last_battle else PLAIN_BATTLE

    def model(self, name: str) -> Ship | Site:
        if found := self.ships.get(name) or self.sites.get(name):
            return found
        raise Refused(f"Nothing is called {name}. {suggest(name, [*self.ships, *self.sites])}".strip())

    def ship(self, name: str) -> Ship:
        if isinstance(found := self.model(name), Site):
            raise Refused(f"{name} is on the surface, and is no ship.")
        return found

    def fleet(self, side: int) -> list[Ship]:
        """Its ships that are in the battle, hulks included."""
        return [each for each in self.ships.values() if each.side == side and each.stage == "present"]

    def raised(self, side: int) -> list[Ship]:
        """The ships that were its own at first, whatever has become of them."""
        return [each for each in self.ships.values() if each.side ^ each.prize == side]

    def ground(self, side: int) -> list[Site]:
        return [each for each in self.sites.values() if each.side == side and each.exposed]

    def cities(self, side: int) -> list[Site]:
        return [each for each in self.sites.values() if each.side == side and each.kind == "city"]

    def held(self, ship: Ship) -> list[Ship]:
        return [each for each in self.ships.values() if each.held_by == ship.name]

    def tow(self, ship: Ship) -> Ship | None:
        """The hulk on its grapples."""
        return next(
            iter([each for each in self.ships.values() if each.held_by == ship.name and not each.docked]),
            None,
        )

    def boarders(self, ship: Ship) -> list[Ship]:
        return [each for each in self.ships.values() if each.boarding == ship.name]

    def captors(self, ship: Ship) -> list[Ship]:
        """The enemy ships that hold it or have boarders on it."""
        tied = (
            each for each in self.ships.values() if ship.held_by == each.name or each.boarding == ship.name
        )
        return [each for each in tied if each.side != ship.side]

    def clamped(self, ship: Ship) -> bool:
        """Whether it rides on another ship's hull, rather than holding that ship."""
        return bool(ship.boarding) and self.ships[ship.boarding].held_by != ship.name


Play = game.Play[Fleet]
Step = game.Step[Fleet]


class Command(game.Command[Fleet]):
    def check(self, state: Fleet) -> None:
        if reason := self.refusal(state):
            raise Refused(reason)

    def refusal(self, state: Fleet) -> str | None:
        try:
            return "The game is over." if state.result else self.why_not(state)
        except Refused as refused:
            return str(refused)

    def why_not(self, state: Fleet) -> str | None:
        return None


def put(play: Play, *models: Ship | Site) -> None:
    ships, sites = dict(play.state.ships), play.state.sites
    for model in models:
        if isinstance(model, Ship):
            ships[model.name] = model
        else:
            sites = {**sites, model.name: model}
    play.set(ships=ships, sites=sites)


def change(play: Play, name: str, **changes: Any) -> Ship:
    put(play, ship := play.state.ships[name].but(**changes))
    return ship


def absent(model: Ship | Site) -> str | None:
    if model.exposed:
        return None
    if isinstance(model, Site):
        return f"{model.name} {'is empty' if model.kind == 'city' else 'has been destroyed'}."
    gone = {
        "waiting": "joins in the second battle",
        "jumped": "has jumped away",
        "destroyed": "has been destroyed",
    }
    return f"{model.name} {gone.get(model.stage) or f'is docked in {model.held_by}'}."


def not_yours(state: Fleet, model: Ship | Site) -> str | None:
    return None if model.side == state.side else f"{model.name} belongs to {state.sides[model.side].name}."


def adrift(ship: Ship) -> str | None:
    if not ship.dead:
        return None
    cause = (
        "it has powered down" if ship.off else "its engines are damaged" if ship.crew else "it has no crew"
    )
    return f"{ship.name} is dead in the water: {cause}."


def not_now(state: Fleet, phase: str) -> str | None:
    return None if state.now == phase else f"That is done in {phase}, and this is {state.now}."


@rule("fleet.check")
def crew_check(rules: Rules, ship: Ship, *named: tuple[str, int]) -> Check:
    wounded = "wounded captain", rules.check.wounded * ship.wounded
    needs = {"average": rules.check.average, "good": rules.check.good, "elite": rules.check.elite}
    return Check(1, needs[ship.quality], modifiers(*named, wounded), sides=D20)
