"""Quick battles of the library's gangs, ended without being fought."""

from dataclasses import replace

from sim.engine.game import Result
from sim.engine.history import History
from sim.engine.players import play_on
from sim.files.scenario import parse_scenario
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.files.battles import Field, battle
from sim.games.skirmish.files.gangs import load_gang
from sim.games.skirmish.files.missions import shipped_missions
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.window.postgame.veterans import post_game_for

DIVERS = """name = "Divers"
# They came for the copper.

[[fighter]]
name = "Ann"
profile = "leader"
weapons = ["sword"]
xp = 101

[[fighter]]
name = "Bo"
t = 4

[[fighter]]
name = "Cy"
xp = 41

[[fighter]]
name = "Di"
profile = "juve"
skills = ["Medic"]
xp = 4
"""
FIELD = Field("a yard", "[table]\nwidth = 24\ndepth = 24\n")


def quick_battle(first, second, options=None):
    made = battle([load_gang(first), load_gang(second)], FIELD, shipped_missions()[0])
    return parse_scenario(made.text, "battle", options or {})


def fought(seed, *, out=(), hits=(), winner=0, scenario=None):
    state = set_up(scenario or quick_battle("Divers", "Divers"))
    places = {name: "out" if name in out else "table" for name in state.fighters}
    fighters = {name: replace(each, place=places[name]) for name, each in state.fighters.items()}
    over = replace(state, stack=(), result=Result(winner, "It is over"), fighters=fighters, hits=dict(hits))
    return History(SKIRMISH, over, seed)


def finish(history):
    """Its post-game, played by bots."""
    history.play(post_game_for(history))
    play_on(history, [Bot(), Bot()])
    return history
