"""A new game needs only its own folder and its place in the list."""

import json
import os
import subprocess
import sys
from pathlib import Path

TRACK = 'game = "race"\noptions.race.length = 8\n[[side]]\nname = "Hare"\n[[side]]\nname = "Tortoise"\n'
# In an interpreter of its own, so that the other tests still find three games.
SCRIPT = """
import json
import sim
import tests.games.race

track = sim.load("track.toml")
game = sim.Game(track, seed=1)
game.bot()
game.save("race.hotlz")
again = sim.Game.load("race.hotlz")
for each in game, again:
    while not each.result:
        each.bot()
assert again.events == game.events
print(json.dumps({
    "log": [[event.title, event.verdict] for event in game.events],
    "playtest": sim.run_playtest(track, 20, seed=1, jobs=1, versus={"race.length": 1}),
}))
"""


def test_it_plays_saves_and_playtests(tmp_path):
    (tmp_path / "track.toml").write_text(TRACK)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    found = json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment))
    *runs, (title, verdict) = found["log"]
    winner = runs[-1][0]
    assert (title, verdict) == ("Game over", f"{winner} win")
    assert sum(int(ran[-1]) for who, ran in runs if who == winner) >= 8
    assert sum(found["playtest"]["wins"].values()) == 20
    assert found["playtest"]["versus"][0]["wins"] == {"Hare": 20, "Tortoise": 0}
