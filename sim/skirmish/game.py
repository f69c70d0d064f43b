"""The skirmish as the engine plays it."""

from dataclasses import replace

from sim.engine.battle import Scenario, Wargame
from sim.skirmish import scenario as scenarios
from sim.skirmish.crash import shot_down
from sim.skirmish.falling import falling
from sim.skirmish.hiding import searching
from sim.skirmish.kit import STOCK_RULES
from sim.skirmish.nerve import drawn_into_a_fight, nerve
from sim.skirmish.overwatch import overwatch
from sim.skirmish.pods import resupply
from sim.skirmish.pot_shots import pot_shots
from sim.skirmish.state import Skirmish
from sim.skirmish.tally import tally
from sim.skirmish.turn import Acting, StartTurn
from sim.skirmish.victory import aim_of, getting_away


def set_up(scenario: Scenario, deploy: bool = False) -> Skirmish:
    """A game that is ready for `Begin`. With `deploy`, each side first places its fighters."""
    scenario.require_sides()
    return replace(Skirmish.of(scenario), stack=(*[Acting("deployment")] * 2 * deploy, StartTurn(0)))


GAME = SKIRMISH = Wargame(
    "skirmish",
    (drawn_into_a_fight, shot_down, pot_shots, overwatch, falling, nerve, searching, resupply, getting_away),
    title="Skirmish",
    credit="Unofficial. The support rules are Necromunda in Space, fan rules from the RPGnet wiki, "
    "played on first-edition Necromunda by Games Workshop.",
    rules=STOCK_RULES,
    scenario=scenarios.Scenario,
    state=Skirmish,
    phases=("arrivals", "movement", "shooting", "hand-to-hand", "recovery"),
    set_up=set_up,
    last_turn=lambda state: state.rules["victory.turns"],
    aim=aim_of,
    tally=tally,
)
