"""The bot plays legally and fairly, and does what a player would expect of it."""

from dataclasses import replace
from functools import cache
from itertools import cycle, permutations

import pytest
import shapely

from sim.dice.sources import Seeded
from sim.engine.history import History
from sim.errors import BadInput, Refused
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.games.skirmish.bot import TEMPERAMENTS, Bot, play_out
from sim.games.skirmish.bot.chart import COVERS, chart_of
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.odds.scatter import strike_odds
from sim.games.skirmish.rules.calling.calls import Call, CallCraft, CallStrike, Sweep
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge, Face
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.seeing import cover
from sim.games.skirmish.rules.turn.turn import Done
from sim.table.paths import route
from sim.table.terrain import Ladder
from tests.games.skirmish.games import blue, game, in_phase, pod, red, ship
from tests.games.skirmish.opponents import Advancer, Random
from tests.tables import block

SHIPPED = [listing.id for listing in shipped_scenarios() if listing.game == "skirmish"]


@cache
def shipped(name):
    """Cut short, to keep the tests quick. tests/benchmarks plays whole games."""
    return load_scenario(name, {"victory.turns": 2})


def phase(state, bot=None):
    """What a bot that makes no calls does up to the end of the phase, and the state that it leaves."""
    bot, commands = bot or Bot(calls=False), []
    while not isinstance(command := bot.decide(state).command, Done):
        state = SKIRMISH.apply(state, command, Seeded(1)).state
        commands.append(command)
    return commands, state


@pytest.mark.parametrize(("name", "temperaments"), list(zip(SHIPPED, cycle(permutations(TEMPERAMENTS, 2)))))
def test_every_temperament_deploys_finishes_the_game_and_says_why(name, temperaments):
    """tests/playthroughs has each scenario as its file deploys it."""
    history = play_out(shipped(name), 1, list(map(Bot, temperaments)), True)
    assert history.state.result
    for entry in history.entries[1:]:
        sentences = entry.reason.split(". ")  # a landing has one for each stunt
        assert len(sentences) == 1 or isinstance(entry.command, Land)
        assert all(0 < len(each) <= 80 for each in sentences), entry.reason


@pytest.mark.parametrize("opponent", [Random, Advancer])
def test_it_can_take_over_half_way_through_a_turn(opponent):
    history, other, bot = History(SKIRMISH, set_up(shipped("cinder-wells")), 2), opponent(2), Bot()
    while not history.state.result:
        history.play((bot if len(history.entries) % 3 else other).decide(history.state).command)
    with pytest.raises(Refused, match="over"):
        bot.decide(history.state)


def test_a_choice_depends_on_the_state_alone():
    history = play_out(shipped("cinder-wells"), 3, [Bot(), Bot()])
    for index, entry in reversed(list(enumerate(history.entries))[1:]):
        assert Bot().decide(history.before(index)) == (entry.command, entry.reason)


def test_the_seed_makes_no_difference_until_dice_are_rolled():
    openings = [play_out(shipped("cinder-wells"), seed, [Bot(), Bot()]).entries[1] for seed in (4, 5)]
    assert openings[0].command == openings[1].command


@pytest.mark.parametrize("calls", [True, False])
def test_it_does_not_know_where_a_hidden_enemy_is(calls):
    wall = block("Wall", 4, 30, 44, 31, 3)
    state = game(red("Ash", 24, 10), blue("Seen", 24, 28), blue("Hider", 10, 32, hidden=True), wall)
    moved = replace(state.fighters["Hider"], at=(25, 32, 0))
    other = replace(state, fighters={**state.fighters, "Hider": moved})
    assert Bot(calls=calls).decide(state) == Bot(calls=calls).decide(other)


def test_its_sight_agrees_with_the_rules():
    state = set_up(shipped("cinder-wells"))
    chart = chart_of(state.scenario)
    for fighter in state.deployed(0):
        _, there, back = chart.sight(fighter.at, ())[:, ::7]
        eye, bodies = state.body(fighter), [state.body(fighter, spot) for spot in chart.places[::7]]
        assert [COVERS[code] for code in there] == [cover(state, eye, body) for body in bodies]
        assert [COVERS[code] for code in back] == [cover(state, body, eye) for body in bodies]


def test_its_cover_follows_the_rules_threshold():
    def covers(below):
        options = {"sight.full-cover-below": below}
        state = game(
            red("Ash", 10, 10), blue("Foe", 40, 40), block("Wall", 14, 4, 15, 16, 0.6), options=options
        )
        return {COVERS[code] for code in chart_of(state.scenario).sight((10, 10, 0), ())[1]}

    assert "partial" in covers(0.1)
    assert "partial" not in covers(1)


def test_its_walks_are_a_little_longer_than_the_rules_routes():
    state = set_up(shipped("cinder-wells"))
    chart, fighter = chart_of(state.scenario), state.deployed(0)[0]
    costs = chart.costs(fighter.at)
    near = (costs < 12).nonzero()[0][::5]
    assert len(near) > 5
    for index in near:
        exact = route(state.table, state.body(fighter), chart.places[index], state.rules.move.step).length
        assert exact - 0.01 <= costs[index] <= 1.15 * exact + 0.01


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_it_keeps_its_strikes_off_its_own_fighters(temperament):
    state = game(red("Ash", 24, 24), *(blue(f"Near {x}", x, 25.2) for x in (23, 24, 25)), blue("Far", 40, 40))
    call = Bot(temperament).decide(state).command
    hit = strike_odds(state, state.battery(0, call.weapon).weapon, state.hq(0).targeting, call.aim).hit
    assert hit["Ash"] <= TEMPERAMENTS[temperament].friendly_fire < 0.3 < max(hit.values())


def test_it_calls_for_what_it_lacks():
    def call(*things):
        state = game(*things)
        unarmed = replace(state.sides[0], hq=replace(state.hq(0), batteries=(), teleporter=False))
        return Bot().decide(replace(state, sides=(unarmed, state.sides[1]))).command

    ash, foe = red("Ash", 10, 10), blue("Foe", 40, 40)
    assert call(ash, foe, red("Late"), pod()) == CallCraft("Pod", ("Late",))
    assert call(replace(ash, empty=("autogun",)), foe, pod("supply")) == CallCraft("Pod")
    assert isinstance(call(ash, replace(foe, hidden=True)), Sweep)


def test_with_calls_off_it_makes_none():
    state = game(red("Ash", 10, 10), blue("Foe", 40, 40))
    assert isinstance(Bot().decide(state).command, CallStrike)
    assert not any(isinstance(each, Call) for each in phase(state)[0])


def test_it_fetches_ammo():
    supplies = pod("supply", stage="landed", at=(15, 10, 0))
    _, state = phase(game(red("Ash", 10, 10, empty=("autogun",)), blue("Foe", 40, 40), supplies))
    assert state.fighters["Ash"].guns


def test_a_heavy_stands_still_turns_and_fires():
    commands, state = phase(
        game(red("Ox", 24, 10, weapons=["heavy stubber"], facing=180), blue("Foe", 24, 30))
    )
    assert commands == [Face("Ox", 0)]
    assert Bot().decide(in_phase(state, "shooting")).command == Shoot("Ox", "Foe", "heavy stubber")


def test_it_runs_when_it_has_no_shot():
    assert phase(game(red("Ash", 4, 4), blue("Foe", 44, 44)))[1].fighters["Ash"].action == "run"


def test_it_takes_cover_to_shoot():
    _, state = phase(game(red("Ash", 20, 18), blue("Foe", 24, 30), block("Wall", 22, 20, 26, 20.5, 1)))
    ash, foe = (state.body(each) for each in state.on_table)
    assert (cover(state, foe, ash), cover(state, ash, foe)) == ("full", "none")


def test_it_charges_only_when_the_odds_favour_it():
    champion, novice = {"role": "leader", "weapons": ["chainsword"]}, {"role": "juve"}
    assert phase(game(red("Ash", 24, 20, **champion), blue("Foe", 24, 26, **novice)))[0] == [
        Charge("Ash", "Foe")
    ]
    commands, _ = phase(game(red("Ash", 24, 20, **novice), blue("Foe", 24, 26, **champion)))
    assert Charge("Ash", "Foe") not in commands


def test_it_climbs_to_a_zone_and_then_keeps_low():
    roof = Zone("Roof", shapely.box(20, 20, 26, 26), 3)
    things = red("Ash", 23, 17), blue("Foe", 46, 46), block("Shed", 20, 20, 26, 26, 3)
    _, state = phase(
        game(*things, objective=Objective("hold", (roof,)), ladders=(Ladder("Up", (23, 20), 3),))
    )
    assert roof.holds(state.fighters["Ash"].at)
    rested = replace(state.fighters["Ash"], action="")
    assert isinstance(phase(replace(state, fighters={**state.fighters, "Ash": rested}))[0][0], Hide)


def test_it_hides_when_it_cannot_shoot_back():
    things = red("Ash", 24, 19, weapons=[]), blue("Foe", 24, 30), block("Wall", 22, 20, 26, 20.5, 1)
    assert phase(game(*things, phase="shooting"))[0] == [Hide("Ash")]


def test_it_calls_a_ship_and_flies_out():
    things = red("Ash", 14, 14), red("Birch", 17, 14), blue("Foe", 46, 46, weapons=[]), ship()
    scenario = game(*things, objective=Objective("extract", fighters=2), options={"travel.time": 9}).scenario
    unarmed = [replace(side, hq=replace(side.hq, batteries=())) for side in scenario.sides]
    history = play_out(replace(scenario, sides=tuple(unarmed)), 1, [Bot(), Bot()])
    assert history.state.result.reason == "Red flew 2 fighters out"


def test_an_ace_flies_in_under_the_hangar():
    state = set_up(shipped("the-hangar"))
    state = replace(state, craft={**state.craft, "Needle": replace(state.craft["Needle"], stage="aloft")})
    assert "nifty-flying" in Bot().decide(History(SKIRMISH, state, 1).state).command.stunts


def test_temperaments_differ():
    wall = block("Wall", 22, 20, 26, 20.5, 1)
    under_fire = game(red("Ash", 24, 19, weapons=[]), blue("Foe", 24, 40), wall, phase="shooting")
    assert [bool(phase(under_fire, Bot(each, calls=False))[0]) for each in TEMPERAMENTS] == [
        True,
        True,
        False,
    ]
    even_fight = game(red("Ash", 24, 20), blue("Foe", 24, 27.5))  # any nearer, and they all fear its gun more
    charges = [
        phase(even_fight, Bot(each, calls=False))[0] == [Charge("Ash", "Foe")] for each in TEMPERAMENTS
    ]
    assert charges == [False, False, True]


def test_an_unknown_temperament_is_refused():
    with pytest.raises(BadInput, match="cautious, steady or reckless"):
        Bot("sly")
