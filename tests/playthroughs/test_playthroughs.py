import pytest

from sim.files.scenario import shipped_scenarios
from tests.playthroughs.write import FOLDER, playthrough


@pytest.mark.parametrize("name", [each.id for each in shipped_scenarios()])
def test_a_seeded_game_plays_as_it_is_written(name):
    assert playthrough(name).splitlines() == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
