"""Bots finish a game on tables that leave them little or no room."""

import pytest

from sim.files.scenario import parse_scenario
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.bot.player import play_out

SOLID = "[[terrain]]\nrect = [[-1, -1], [13, 13]]\ntop = 5\nwalkable = false\n"
PILLAR = "[[terrain]]\nrect = [[5, 5], [5.4, 5.4]]\ntop = 9\n"
GAME = """
[options]
victory.turns = 3
[table]
width = {width}
depth = {depth}
{terrain}
[[side]]
hq = {{ teleporter = true, drop_pods = 1 }}
ship = [{{ start = "arriving" }}]
fighter = [{{ name = "Ann", weapons = ["lasgun"]{at} }}, {{ name = "Bex" }}]
[[side]]
fighter = [{{ name = "Rex" }}]
"""


@pytest.mark.parametrize(
    ("width", "depth", "terrain", "at"),
    [
        (240, 1, "", ", at = [1, 0.5]"),
        (1, 1, "", ", at = [0.5, 0.5]"),
        (12, 12, SOLID, ""),
        (12, 12, SOLID + PILLAR, ", at = [5.2, 5.2, 9]"),
    ],
    ids=["strip", "one inch", "solid", "one pillar"],
)
def test_bots_play_to_the_end(width, depth, terrain, at):
    scenario = parse_scenario(GAME.format(width=width, depth=depth, terrain=terrain, at=at))
    assert play_out(scenario, 1, [Bot(), Bot()]).state.result
