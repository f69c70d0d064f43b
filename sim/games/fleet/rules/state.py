"""A fleet action at one moment, and what all its commands and checks share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, Self

from sim.dice.rolls import Check, Modifier, modifiers
from sim.engine import game
from sim.engine.battle import Battle
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.fleet.rules.scenario import Objective, Scenario
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import SURFACE, Crew, Ship, Side, Site
from sim.words import suggest

PhaseName = Literal["navigation", "engineering", "piloting", "gunnery", "bombardment", "refit"]
PHASES: tuple[PhaseName, ...] = ("navigation", "engineering", "piloting", "gunnery", "bombardment")
REFIT: Final = "refit"
D20 = 20
PLAIN_BATTLE = Objective()


@dataclass(frozen=True, kw_only=True)
class Fleet(Battle):
    scenario: Scenario
    sides: tuple[Side, ...]
    ships: Mapping[str, Ship]
    sites: Mapping[str, Site]
    now: PhaseName | None = None  # the phase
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
    def decisive(self) -> bool:
        """Whether this is the battle that the scenario's objective is for."""
        return self.battle == self.scenario.battles

    @property
    def last_battle(self) -> bool:
        """Whether there is no later one to save a ship for."""
        return self.decisive and not self.scenario.followed

    @property
    def objective(self) -> Objective:
        return self.scenario.objective if self.decisive else PLAIN_BATTLE

    def models(self) -> list[Ship | Site]:
        return [*self.ships.values(), *self.sites.values()]

    def model(self, name: str) -> Ship | Site:
        if found := self.ships.get(name) or self.sites.get(name):
            return found
        raise Refused(f"Nothing is called {name}. {suggest(name, [*self.ships, *self.sites])}".strip())

    def ship(self, name: str) -> Ship:
        found = self.model(name)
        if isinstance(found, Site):
            raise Refused(f"{name} is on the surface, and is no ship.")
        return found

    def fleet(self, side: int) -> list[Ship]:
        """Its ships that are in the battle, hulks included."""
        return [each for each in self.ships.values() if each.side == side and each.stage == "present"]

    def raised(self, side: int) -> list[Ship]:
        """The ships that were its own at first, whatever has become of them."""
        return [each for each in self.ships.values() if each.first_side == side]

    def ground(self, side: int) -> list[Site]:
        return [each for each in self.sites.values() if each.side == side and each.exposed]

    def cities(self, side: int) -> list[Site]:
        return [each for each in self.sites.values() if each.side == side and each.kind == "city"]

    def held(self, ship: Ship) -> list[Ship]:
        return [each for each in self.ships.values() if each.held_by == ship.name]

    def tow(self, ship: Ship) -> Ship | None:
        """The hulk on its grapples."""
        for each in self.ships.values():
            if each.held_by == ship.name and not each.docked:
                return each
        return None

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
        if state.result:
            raise Refused("The game is over.")
        self.check_rules(state)

    def check_rules(self, state: Fleet) -> None:
        """Raise Refused if the rules forbid it, in a game that is still going on."""


def put(play: Play, *models: Ship | Site) -> None:
    """Put these in the state, in place of any with the same names."""
    ships = dict(play.state.ships)
    sites = play.state.sites
    for model in models:
        if isinstance(model, Ship):
            ships[model.name] = model
        else:
            sites = {**sites, model.name: model}
    play.state = replace(play.state, ships=ships, sites=sites)


def check_exposed(model: Ship | Site) -> None:
    if model.exposed:
        return
    if isinstance(model, Site) and model.kind == "city":
        raise Refused(f"{model.name} is empty.")
    if isinstance(model, Site) or model.stage == "destroyed":
        raise Refused(f"{model.name} has been destroyed.")
    if model.stage == "waiting":
        raise Refused(f"{model.name} joins in the second battle.")
    if model.stage == "jumped":
        raise Refused(f"{model.name} has jumped away.")
    raise Refused(f"{model.name} is docked in {model.held_by}.")


def check_present(ship: Ship) -> None:
    """As `check_exposed`, but a docked ship passes."""
    if ship.stage != "present":
        check_exposed(ship)


def check_yours(state: Fleet, model: Ship | Site) -> None:
    if model.side != state.side:
        raise Refused(f"{model.name} belongs to {state.sides[model.side].name}.")


def check_enemy(model: Ship | Site, target: Ship | Site) -> None:
    if target.side == model.side:
        raise Refused(f"{target.name} is on {model.name}'s own side.")


def check_powered(ship: Ship) -> None:
    if not ship.dead:
        return
    if ship.off:
        cause = "it has powered down"
    elif ship.crew:
        cause = "its engines are damaged"
    else:
        cause = "it has no crew"
    raise Refused(f"{ship.name} is dead in the water: {cause}.")


def check_on_map(state: Fleet, su: int) -> None:
    if not SURFACE <= su <= state.scenario.depth:
        raise Refused(f"The map runs from the surface to {state.scenario.depth} SU.")


@rule("fleet.check")
def crew_check(rules: Rules, crew: Crew, added: tuple[Modifier, ...] = ()) -> Check:
    """The d20 check of a ship's crew, with these modifiers."""
    if crew.wounded:
        added += modifiers(("wounded captain", rules.check.wounded))
    needs = {"average": rules.check.average, "good": rules.check.good, "elite": rules.check.elite}
    return Check(1, needs[crew.quality], added, sides=D20)
