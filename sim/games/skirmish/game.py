"""The skirmish as the engine plays it."""

from sim.engine.battle import Scenario, Wargame
from sim.frozen import replace
from sim.games.skirmish.rules import referee  # noqa: F401 (a save may hold its commands)
from sim.games.skirmish.rules import scenario as scenarios
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.crash import shot_down
from sim.games.skirmish.rules.landing.pot_shots import pot_shots
from sim.games.skirmish.rules.movement import jumping  # noqa: F401 (a save may hold its commands)
from sim.games.skirmish.rules.movement.advancing import another_acts
from sim.games.skirmish.rules.movement.falling import falling
from sim.games.skirmish.rules.movement.hiding import searching
from sim.games.skirmish.rules.movement.overwatch import overwatch
from sim.games.skirmish.rules.postgame import single  # noqa: F401 (a save may hold its steps)
from sim.games.skirmish.rules.state import Skirmish, Step
from sim.games.skirmish.rules.strikes.pods import resupply
from sim.games.skirmish.rules.turn.deployment import deployment_steps
from sim.games.skirmish.rules.turn.hopeless import settling
from sim.games.skirmish.rules.turn.tally import tally
from sim.games.skirmish.rules.turn.turn import StartTurn
from sim.games.skirmish.rules.turn.victory import aim_of, getting_away
from sim.games.skirmish.rules.wounds.fights import driven_back
from sim.games.skirmish.rules.wounds.nerve import drawn_into_a_fight, nerve
from sim.games.skirmish.wording import line_for


def set_up(scenario: Scenario, deploy: bool = False) -> Skirmish:
    """A game that is ready for `Begin`. With `deploy`, each side first places its fighters."""
    scenario.require_sides()
    steps: list[Step] = []
    if deploy:
        steps += deployment_steps(scenario)
    steps.append(StartTurn(side=0))
    return replace(Skirmish.of(scenario), stack=tuple(steps))


SKIRMISH = Wargame(
    "skirmish",
    (
        drawn_into_a_fight,
        shot_down,
        pot_shots,
        overwatch,
        falling,
        driven_back,
        nerve,
        searching,
        resupply,
        getting_away,
        settling,
        another_acts,
    ),
    wording=line_for,
    credit="Unofficial. The support rules are Necromunda in Space, fan rules from the RPGnet wiki, "
    "played on first-edition Necromunda by Games Workshop.",
    rules=STOCK_RULES,
    scenario=scenarios.Scenario,
    state=Skirmish,
    phases=("arrivals", "movement", "shooting", "hand-to-hand", "recovery"),
    set_up=set_up,
    last_turn=lambda state: state.rules.victory.turns,
    aim=aim_of,
    tally=tally,
)
