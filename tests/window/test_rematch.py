from dataclasses import replace

import pytest

from sim.engine.game import Result


@pytest.mark.parametrize("name", ["iron-junction", "the-gilded-heron"])
def test_a_rematch_begins_the_same_game_with_new_dice(player, name):
    player.start(name, seed=10**7)
    first = player.match.history
    player.match.history.entries = (
        replace(first.entries[0], state=replace(first.state, result=Result(0, "Over"), stack=())),
    )
    player.shell.stale = True
    player.wait()
    player.click("Rematch")
    assert player.match.history.start is first.start
    assert (player.state.result, player.match.players) == (None, ["human", "human"])
    assert player.match.history.seed != first.seed
