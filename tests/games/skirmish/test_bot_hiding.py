"""The bot uses Ambush and Dive."""

import pytest

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.rules.movement.hiding import Hide
from tests.games.skirmish.games import KIT, blue, game, red
from tests.tables import block


@pytest.mark.parametrize(("skill", "action"), [("Ambush", "overwatch"), ("Dive", "run")])
def test_the_bot_hides_a_fighter_whose_skill_allows_it(skill, action):
    def choice(*skills):
        wall = block("Wall", 10, 11, 38, 11.5, 6, walkable=False)
        state = game(wall, red("Ash", 24, 10, action=action, skills=skills), blue("Rex", 24, 30))
        return Bot(calls=False).decide(state).command

    assert choice(KIT.skills[skill]) == Hide("Ash")
    assert choice() != Hide("Ash")
