"""The bot plays the mission. Each test is a small scene in which a player would know what to do."""

from dataclasses import replace

import shapely

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.bot.objective import stance_of
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.games.skirmish.rules.turn.turn import Done
from tests.games.skirmish.games import blue, game, in_phase, pod, red, ship
from tests.games.skirmish.test_bot import phase
from tests.tables import block

YARD = Zone("Yard", shapely.box(18, 20, 30, 28))
HOLD = Objective("hold", (YARD,))


def choice(state):
    return Bot(calls=False).decide(state).command


def scored(state, own, theirs, turn):
    sides = replace(state.sides[0], points=own), replace(state.sides[1], points=theirs)
    return replace(state, sides=sides, turn=turn)


def test_it_gives_up_a_shot_to_contest_a_zone_that_a_lone_juve_holds():
    juve = blue("Juve", 29, 27, role="juve", weapons=["stub gun"])
    _, state = phase(game(red("Ash", 20, 14), juve, objective=HOLD))
    assert YARD.holds(state.fighters["Ash"].at)


def test_it_does_not_leave_a_zone_that_it_holds_alone_for_better_cover():
    things = red("Ash", 24, 21), blue("Foe", 24, 40), block("Wall", 21, 19, 27, 19.5, 1)
    _, state = phase(game(*things, objective=HOLD))
    assert YARD.holds(state.fighters["Ash"].at)


def test_it_plays_the_score():
    state = game(red("Ash", 20, 14), blue("Foe", 24, 40), objective=HOLD)
    level, behind = stance_of(scored(state, 3, 3, turn=6)), stance_of(scored(state, 1, 5, turn=6))
    safe, lost = stance_of(scored(state, 9, 1, turn=6)), stance_of(scored(state, 1, 9, turn=6))
    assert behind.urgency > level.urgency > safe.urgency == lost.urgency
    assert safe.fear > level.fear > lost.fear


def test_it_gives_no_overwatch_order_when_no_one_could_come_into_view():
    commands, _ = phase(game(red("Ash", 24, 24), blue("Foe", 47, 47, weapons=[]), objective=HOLD))
    assert not any(isinstance(each, Overwatch) for each in commands)


def test_it_watches_the_corner_that_an_enemy_will_come_round():
    things = red("Ash", 24, 24, facing=180), blue("Foe", 24, 36), block("Hut", 22.5, 33, 25.5, 35, 4)
    commands, state = phase(game(*things, objective=HOLD))
    assert isinstance(commands[0], Overwatch)
    assert in_arc(state, state.fighters["Ash"], (24, 36, 0))


def test_it_watches_for_a_ship_that_is_on_its_way():
    things = red("Ash", 24, 24), blue("Foe", 47, 47, weapons=[]), ship(side=1, stage="inbound")
    assert Bot(calls=False).decide(game(*things, objective=HOLD)).reason.endswith("for Ship to land")


def test_it_turns_to_shoot_a_ship_that_must_survive_before_a_nearer_fighter():
    gunner = red("Ox", 24, 10, weapons=["autocannon"], facing=270)
    _, state = phase(game(gunner, blue("Foe", 10, 10), ship(40, 16, side=1, must_survive=True)))
    assert choice(in_phase(state, "shooting")) == Shoot("Ox", "Ship", "autocannon")


def test_it_turns_a_nearer_juve_out_of_its_arc_to_shoot_the_heavy():
    juve = blue("Juve", 19, 25, role="juve", weapons=[])
    heavy = blue("Ox", 24, 28, role="heavy", weapons=["heavy stubber"])
    _, state = phase(game(red("Ash", 24, 14, facing=180), juve, heavy))
    assert choice(in_phase(state, "shooting")) == Shoot("Ash", "Ox", "autogun")


def test_it_saves_its_ammo_from_a_long_shot_until_the_last_turn():
    gunner = red("Ash", 24, 10, role="juve", weapons=["boltgun"])
    state = game(gunner, blue("Foe", 24, 30, save=4), block("Wall", 22, 28.8, 26, 29.3, 1), phase="shooting")
    assert choice(state) == Done()
    assert isinstance(choice(replace(state, turn=8)), Shoot)


def test_it_finishes_a_downed_enemy_when_it_has_nothing_better_to_do():
    things = red("Ash", 24, 20, weapons=[]), blue("Foe", 24, 26, down=True)
    assert choice(game(*things)) == Charge("Ash", "Foe")


def test_it_charges_to_gain_ground_where_it_may_not_run():
    things = red("Ash", 24, 7, weapons=[]), blue("Foe", 24, 24, role="juve", weapons=[])
    lookout = blue("Champion", 20, 2, role="leader", weapons=["chainsword"], pinned=True)
    assert choice(game(*things, lookout, objective=HOLD)) == Charge("Ash", "Foe")


def test_it_hides_before_the_end_of_movement_since_there_may_be_no_shooting_phase():
    walker = red("Ash", 24, 19, weapons=[], action="walk")
    assert choice(game(walker, blue("Foe", 24, 30), block("Wall", 22, 20, 26, 20.5, 1))) == Hide("Ash")


def test_those_who_must_leave_run_for_the_ship_and_pass_up_a_shot():
    things = red("Ash", 24, 20), blue("Foe", 24, 32), ship(24, 5)
    _, state = phase(game(*things, objective=Objective("extract", fighters=1)))
    assert state.fighters["Ash"].action in ("run", "boarded")


def test_it_does_not_run_round_a_hull_for_a_shot_that_a_run_would_lose():
    hull = pod(stage="landed", radius=1, at=(22.8, 21, 0))
    _, state = phase(game(red("Ash", 22.8, 19), blue("Foe", 27, 35), hull))
    assert isinstance(choice(in_phase(state, "shooting")), Shoot)
