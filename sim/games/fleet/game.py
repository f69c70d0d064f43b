"""The fleet action as the engine plays it."""

from dataclasses import replace

from sim.engine.battle import Wargame
from sim.games.fleet.rules.rounds import Judge, StartRound, judging
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.ships import STOCK_RULES
from sim.games.fleet.rules.state import PHASES, Fleet
from sim.games.fleet.rules.tally import aim_of, tally
from sim.games.fleet.wording import line_for


def set_up(scenario: Scenario) -> Fleet:
    scenario.require_sides()
    return replace(Fleet.of(scenario), stack=(Judge(), StartRound()))


FLEET = Wargame(
    "fleet",
    (judging,),
    wording=line_for,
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
