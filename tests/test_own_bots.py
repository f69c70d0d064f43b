"""Players' own bots, as docs/own-bots.md promises them."""

import gc
import random
import re
import threading
import time
from pathlib import Path
from random import choice
from types import FunctionType, ModuleType

import numpy as np
import pytest

import sim
from sim.engine.history import History
from sim.files.scenario import parse_scenario
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.playtest import pools
from tests.playtest.test_workers import cluster  # noqa: F401
from tests.playtest.tiny import in_process

PAGE = (Path(__file__).parents[1] / "docs" / "own-bots.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
SKIRMISH_FILE = """
table = { width = 24, depth = 24 }
terrain = [{ name = "Hut", rect = [[10, 14], [14, 17]], top = 3 }]
options.victory.turns = 2
objective = { kind = "hold", zone = [{ name = "Well", rect = [[9, 7], [15, 13]] }] }
[[side]]
name = "Reds"
ship = [{ name = "Mule", start = "arriving" }]
fighter = [{ name = "Vex", at = [4, 4], weapons = ["lasgun"] }, { name = "Ida", aboard = "Mule" }]
[[side]]
name = "Blues"
hq = false
fighter = [{ name = "Orla", at = [18, 20], weapons = ["lasgun"] }, { name = "Bo", at = [19.5, 20] }]
"""
# Orla moves first, and the wall gives her cover from Vex.
HIDING_FILE = """
table = { width = 24, depth = 24 }
terrain = [{ name = "Wall", rect = [[0, 9], [24, 9.3]], top = 0.7 }]
[[side]]
hq = false
fighter = [{ name = "Orla", at = [12, 10], weapons = ["lasgun"] }]
[[side]]
hq = false
fighter = [{ name = "Vex", at = [12, 4], weapons = ["lasgun"] }]
"""
EVEN_FILE = """
table = { width = 16, depth = 24 }
options.victory.turns = 2
objective = { kind = "hold", zone = [{ name = "Well", rect = [[6, 10], [10, 14]] }] }
[[side]]
name = "Reds"
hq = false
fighter = [{ name = "Vex", at = [2, 4] }, { name = "Ida", at = [14, 4] }]
[[side]]
name = "Blues"
hq = false
fighter = [{ name = "Orla", at = [2, 20] }, { name = "Bo", at = [14, 20] }]
"""
MASSED_FILE = """
game = "massed"
table = { width = 40, depth = 40 }
options.massed.turns = 2
objective = [{ name = "Mill", at = [20, 20] }]
[[side]]
unit = [
    { name = "Able", stands = { "guard infantry" = 3 }, at = [10, 10] },
    { name = "Baker", stands = { "guard infantry" = 3 }, at = [30, 10] },
]
[[side]]
unit = [{ name = "Mob", stands = { "raider mob" = 4 }, at = [20, 28] }]
"""
SEED = 987_654_321


@pytest.fixture(scope="module")
def scenarios():
    return {
        "skirmish": parse_scenario(SKIRMISH_FILE),
        "massed": parse_scenario(MASSED_FILE),
        "fleet": sim.load("return-to-karst", {"victory.rounds": 1}),
    }


@pytest.fixture
def yard(scenarios):
    return scenarios["skirmish"]


@pytest.fixture
def playtest(monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    return lambda scenario, games, *players, **more: sim.run_playtest(
        scenario, games, **{"seed": SEED, "jobs": 1, "players": players} | more
    )


def example(name):
    found = {}
    exec(next(each for each in EXAMPLES if f"def {name}(" in each), found)
    return found[name]


def advised(game):
    return game.options()[0]


def anything(game):
    return random.choice(game.options())


def is_plain(value):
    if isinstance(value, tuple):
        return all(map(is_plain, value))
    return type(value) in (str, int, float, bool, type(None))


def documented(value):
    return all(f"`{name}`" in PAGE for name in value._fields)


@pytest.mark.parametrize("kind", ["skirmish", "massed", "fleet"])
@pytest.mark.parametrize("pick", ["first", "last", 1, 2])
def test_any_way_of_choosing_ends_the_game(scenarios, kind, pick):
    luck = random.Random(pick)
    game = sim.Game(scenarios[kind], seed=luck.randrange(100))
    for _ in range(1000):
        options = game.options()
        if game.result:
            break
        assert [each.advised for each in options] == [True] + [False] * (len(options) - 1)
        assert all(f"`{each.kind}`" in PAGE for each in options)
        assert is_plain((game.view, *options))
        game.fork(0).give(luck.choice(options))
        game.give({"first": options[0], "last": options[-1]}.get(pick) or luck.choice(options))
    assert game.result and options == []
    view = game.view
    assert all(map(documented, (view, view.objective, *view.models, *view.craft)))


@pytest.mark.parametrize("kind", ["skirmish", "massed", "fleet"])
def test_taking_the_advice_is_the_bot_s_own_game(scenarios, playtest, kind):
    bots = playtest(scenarios[kind], 1, None, None)
    own = playtest(scenarios[kind], 1, advised, advised)
    assert own["rows"] == bots["rows"] and own["games"] == 1


def test_a_gang_may_be_deployed_in_several_ways(yard):
    game = sim.Game._of(History(SKIRMISH, set_up(yard, deploy=True), 1))
    line_ups = [each for each in game.options() if each.kind == "deploy"]
    assert len({each.at for each in line_ups}) > 1
    game.give(line_ups[-1])
    assert game.position("Vex") == line_ups[-1].at
    assert [each.kind for each in game.options() if not each.advised] in ([], ["done"])


def test_a_stale_or_foreign_option_is_refused(yard):
    game = sim.Game(yard, seed=1)
    option = game.options()[1]
    with pytest.raises(sim.BadInput, match="another game, or another moment"):
        sim.Game(yard, seed=1).give(option)
    with pytest.raises(sim.BadInput, match="one of the game's options, not 0"):
        game.give(0)
    landing = game.give(option)
    with pytest.raises(sim.BadInput, match=r"<land: Mule lands at .*another moment"):
        game.give(option)
    game.undo()
    assert game.give(option) == landing


def test_a_fork_is_independent_and_rolls_from_its_own_seed(yard):
    game = sim.Game(yard, seed=1)
    before = game.events
    forks = [game.fork(seed) for seed in (1, 1, 2, 3, 4)]
    rolls = [each.give(game.options()[0])[0].roll.faces for each in forks]
    assert (game.events, game.waiting_for) == (before, "lz")
    assert rolls[0] == rolls[1] == game.bot()[0].roll.faces
    assert len(set(rolls)) > 2


def hiding_at(x, y):
    game = sim.Game(parse_scenario(HIDING_FILE), seed=1)
    game.move("Orla", (x, y))
    game.hide("Orla")
    while game.side == 0:
        game.done()
    return game


def test_nothing_betrays_a_hidden_enemy():
    one, other = hiding_at(10, 10), hiding_at(14, 10)
    assert one.view == other.view and one.options() == other.options()
    (orla,) = one.view.enemies
    assert (orla.at, orla.place, orla.hidden) == (None, "hiding", True)


def test_an_option_that_a_hidden_enemy_prevents_comes_to_nothing(playtest):
    game = hiding_at(14, 10)
    (hide,) = [each for each in game.options() if each.kind == "hide"]
    left = [each.words for each in game.options() if each is not hide]
    assert game.give(hide) == [] and not game.view.named["Vex"].hidden
    assert {each.words for each in game.options()} >= set(left) and hide not in game.options()

    def skulker(game):
        assert all(game.position(each.name) is None for each in game.view.enemies if each.hidden)
        return next((each for each in game.options() if each.kind == "hide"), game.options()[-1])

    assert playtest(parse_scenario(HIDING_FILE), 1, skulker, skulker)["games"] == 1


def test_orders_are_secret_until_both_sides_have_given_them(scenarios):
    games = {order: sim.Game(scenarios["massed"], seed=1) for order in ("charge", "first fire")}
    for order, game in games.items():
        while game.side == 0:
            game.give(next(each for each in game.options() if each.using == (order,)))
    one, other = games.values()
    assert one.view == other.view and one.options() == other.options()
    assert {each.order for each in one.view.enemies} == {None}
    one.bot()
    assert {each.order for each in one.view.models if each.side == 0} == {"charge"}


def test_the_twenty_line_bot_beats_random_choice(playtest):
    yard = parse_scenario(EVEN_FILE)
    assert len(EXAMPLES[0].splitlines()) <= 20
    raider = example("raider")
    won = playtest(yard, 6, raider, anything)["wins"]["Reds"]
    won += playtest(yard, 6, anything, raider)["wins"]["Blues"]
    assert won >= 10


def test_the_twenty_line_bot_can_land_and_call(yard, playtest):
    assert playtest(yard, 1, example("raider"), None)["games"] == 1


def test_the_look_ahead_example_plays(scenarios, playtest):
    found = playtest(scenarios["fleet"], 1, example("gunner"), None)
    assert (found["games"], list(found["players"].values())) == (1, ["gunner", None])


def reaches(start, wanted):
    """Whether an object holds a number, by any path that does not go through code."""
    seen = set()
    left = [start]
    while left:
        each = left.pop()
        if type(each) in (int, str) and str(wanted) in str(each):
            return True
        if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType):
            seen.add(id(each))
            left += gc.get_referents(each)
    return False


def test_a_policy_that_peeks_gains_nothing(playtest, tmp_path):
    yard = parse_scenario(SKIRMISH_FILE.replace("turns = 2", "turns = 1"))
    real = sim.Game(yard, SEED)
    assert reaches(real, SEED)
    landing = real.bot()

    def peeker(game):
        option = advised(game)
        if game.waiting_for == "lz":
            assert not reaches(game, SEED)
            for trial in game.fork(SEED), game.fork(game.seed), game.fork(1).fork(SEED), game:
                assert trial.give(option) != landing
            game.undo()
            assert game.bot() != landing
            with pytest.raises(sim.BadInput, match="cannot be saved"):
                game.save(tmp_path / "peek.hotlz")
        while not game.result:
            game.done()
        return option

    assert playtest(yard, 1, peeker, None)["rows"] == playtest(yard, 1, None, None)["rows"]


def test_a_game_depends_on_its_seed_alone(scenarios, playtest):
    own = random.Random(1)
    asked = []

    def fickle(game):
        asked.append(game.turn)
        options = game.options()
        by_numpy = options[np.random.randint(len(options))]
        return choice(
            [own.choice(options), random.choice(options), by_numpy, options[len(asked) % len(options)]]
        )

    both = playtest(scenarios["fleet"], 2, fickle, fickle)["rows"]
    random.seed(5)
    before = random.getstate()
    alone = playtest(scenarios["fleet"], 1, fickle, fickle, seed=SEED + 1)["rows"]
    assert alone == both[1:] and alone[0]["result"] != "failed"
    assert random.getstate() == before


def divides(game):
    return 1 / 0


def dawdles(game):
    while True:
        time.sleep(0.01)


def runs_ahead(game):
    game.bot()
    return advised(game)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (divides, r"policy divides raised ZeroDivisionError at line \d+, in divides"),
        (dawdles, "Timed out: the policy dawdles had not ended"),
        (runs_ahead, "policy runs_ahead returned <.*another moment"),
        (lambda game: 0, r"policy lambda at line \d+ returned 0, which is no option"),
    ],
)
def test_a_faulty_policy_fails_its_game_by_name(scenarios, playtest, policy, message):
    found = playtest(scenarios["fleet"], 1, policy, None, timeout=0.5 if policy is dawdles else None)
    assert re.search(message, found["failed"][0]["reason"])
    assert [row["result"] for row in found["rows"]] == ["failed"]


def test_players_that_cannot_play_are_refused_at_once(yard):
    lock = threading.Lock()
    for players, message in [
        (advised, "a list of two"),
        ([advised], "a list of two"),
        (["steady", None], "a function from a game"),
        ([lambda game: lock, None], "cannot be sent to a worker"),
    ]:
        with pytest.raises(sim.BadInput, match=message):
            sim.run_playtest(yard, 1, players=players)


def test_every_arm_has_the_policies_and_the_report_names_them(scenarios, playtest, tmp_path):
    report = tmp_path / "report.html"
    found = playtest(scenarios["fleet"], 1, None, divides, versus={"victory.rounds": 2}, report=report)
    assert "divides" in found["versus"][0]["rows"][0]["reason"]
    playtest(scenarios["fleet"], 1, None, anything, report=report, force=True)
    page = report.read_text("utf-8")
    assert "anything" in page and "hotlz play " not in page


def test_a_cluster_plays_the_same_games(scenarios, playtest, cluster):  # noqa: F811
    here = playtest(scenarios["fleet"], 2, anything, None)
    there = playtest(scenarios["fleet"], 2, anything, None, scheduler=cluster.scheduler_address)
    assert here["rows"] == there["rows"] and there["games"] == 2
