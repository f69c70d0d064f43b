"""The skirmish as the engine plays it."""

from dataclasses import replace

from sim.engine.game import Game
from sim.errors import BadInput
from sim.skirmish.crash import shot_down
from sim.skirmish.falling import falling
from sim.skirmish.hiding import searching
from sim.skirmish.nerve import nerve
from sim.skirmish.overwatch import overwatch
from sim.skirmish.pods import resupply
from sim.skirmish.pot_shots import pot_shots
from sim.skirmish.scenario import Scenario
from sim.skirmish.state import Skirmish
from sim.skirmish.turn import Acting, StartTurn
from sim.skirmish.victory import getting_away

SKIRMISH: Game[Skirmish] = Game(
    "skirmish", (shot_down, pot_shots, overwatch, falling, nerve, searching, resupply, getting_away)
)


def set_up(scenario: Scenario, deploy: bool = False) -> Skirmish:
    """A game that is ready for `Begin`. With `deploy`, each side first places its fighters."""
    if len(scenario.sides) != 2:
        raise BadInput(f"{scenario.name} cannot be played: a game needs two [[side]] entries.")
    return replace(Skirmish.of(scenario), stack=(*[Acting("deployment")] * 2 * deploy, StartTurn(0)))
