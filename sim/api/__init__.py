"""What `import sim` offers."""

from sim.api.playtest import run_playtest as run_playtest
from sim.api.scenarios import house_rule as house_rule
from sim.api.scenarios import load as load
from sim.api.scenarios import swap_rule as swap_rule
from sim.api.skirmish import Game as Game
from sim.dice.rolls import Check as Check
from sim.dice.rolls import Roll as Roll
from sim.errors import BadInput as BadInput
from sim.games.skirmish.api import best_lz as best_lz
from sim.games.skirmish.api import best_strike as best_strike
from sim.games.skirmish.api import comms_odds as comms_odds
from sim.games.skirmish.api import fight_odds as fight_odds
from sim.games.skirmish.api import landing_odds as landing_odds
from sim.games.skirmish.api import shot_odds as shot_odds
from sim.games.skirmish.api import strike_odds as strike_odds
from sim.games.skirmish.api import travel_odds as travel_odds
