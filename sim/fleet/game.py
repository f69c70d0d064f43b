"""The fleet action as the engine plays it."""

from dataclasses import replace

from sim.engine.battle import Wargame
from sim.fleet.rounds import Judge, StartRound, judging
from sim.fleet.scenario import Scenario
from sim.fleet.ships import STOCK_RULES
from sim.fleet.state import PHASES, Fleet
from sim.fleet.victory import aim_of, tally


def set_up(scenario: Scenario) -> Fleet:
    scenario.require_sides()
    return replace(Fleet.of(scenario), stack=(Judge(), StartRound()))


GAME = FLEET = Wargame(
    "fleet",
    (judging,),
    title="Fleet action",
    credit="Unofficial. The fleet rules are from Kloane War Knights by Jonathan Becker, "
    "written for X-Plorers by Dave Bezio.",
    rules=STOCK_RULES,
    scenario=Scenario,
    state=Fleet,
    phases=PHASES,
    turn="Round",
    set_up=set_up,
    last_turn=lambda state: state.last_round,
    aim=aim_of,
    tally=tally,
    shared_turns=True,
)
