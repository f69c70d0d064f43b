"""The massed battle as the engine plays it."""

from dataclasses import replace
from typing import get_args

from sim.engine.battle import Wargame
from sim.errors import BadInput
from sim.games.massed.rules.scenario import Scenario
from sim.games.massed.rules.state import Massed, PhaseName
from sim.games.massed.rules.turn.morale import taking_stock
from sim.games.massed.rules.turn.turn import StartTurn
from sim.games.massed.rules.turn.victory import aim_of, tally
from sim.games.massed.rules.units import STOCK_RULES
from sim.games.massed.wording import line_for


def set_up(scenario: Scenario) -> Massed:
    """A game that is ready for `Begin`."""
    scenario.require_sides()
    state = Massed.of(scenario)
    for side, each in enumerate(state.sides):
        if not state.deployed(side):
            raise BadInput(f"{scenario.name} cannot be played: {each.name} need at least one [[side.unit]].")
    return replace(state, stack=(StartTurn(),))


MASSED = Wargame(
    "massed",
    (taking_stock,),
    wording=line_for,
    credit="Unofficial. The suppression rules are from a 2002 post by Peter to the NetEpic list. "
    "NetEpic is a fan game, based on Epic by Games Workshop.",
    rules=STOCK_RULES,
    scenario=Scenario,
    state=Massed,
    phases=tuple(each for each in get_args(PhaseName) if each != "barrage"),  # most battles have none
    set_up=set_up,
    last_turn=lambda state: state.rules.massed.turns,
    aim=aim_of,
    tally=tally,
    shared_turns=True,
)
