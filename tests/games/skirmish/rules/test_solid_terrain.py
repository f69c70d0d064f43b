"""No rule puts a fighter through a wall, a floor or a roof."""

from dataclasses import replace

import pytest
import shapely

from sim.engine.history import Entry
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.rules.calling.calls import Teleport
from sim.games.skirmish.rules.calling.travel import WalkOn
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.landing.crash import Crash
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, TakeOff, Unload
from sim.games.skirmish.rules.movement.falling import Teeter, fall_spot
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.strikes.pods import Resupply
from sim.games.skirmish.rules.turn.turn import Done
from sim.table.terrain import Ground, Ladder, apart
from tests.games.skirmish.games import blue, game, next_turn, only, play, pod, red, resolve, ship, verdicts
from tests.games.skirmish.trespass import trespasses
from tests.tables import block

ROOM = (
    block("South", 10, 10, 20, 10.2, 6, walkable=False),
    block("North", 10, 19.8, 20, 20, 6, walkable=False),
    block("East", 19.8, 10, 20, 20, 6, walkable=False),
    block("West", 10, 10, 10.2, 20, 6, walkable=False),
)
ROOF = block("Roof", 10, 10, 20, 20, 6.25, base=6)
EIGHT = [red(f"P{number}", craft="Ship") for number in range(8)]
FAR = blue("Far", 3, 45)


def in_room(spot):
    return 10 < spot[0] < 20 and 10 < spot[1] < 20 and spot[2] < 6


def tank(top):
    """Too small to stand on beside a ship."""
    return block("Tank", 10, 10, 13, 13, top)


def ladder(top):
    return (Ladder("Ladder", (11.5, 10), top),)


def test_no_one_boards_from_a_sealed_room():
    state = game(*ROOM, ROOF, ship(22.2, 15), red("Ann", 19, 15))
    assert "no way between Ship and there" in Board("Ann", "Ship").refusal(state)


def test_no_one_gets_out_into_a_sealed_room():
    state = game(*ROOM, ROOF, ship(22.1, 15), *EIGHT)
    assert "no way" in Disembark("P0", (19, 15, 0)).refusal(state)
    out = play(state, Unload("Ship")).state.on_table
    assert [in_room(each.at) for each in out] == [False] * 8


@pytest.mark.parametrize(("end", "boards"), [(16, True), (19, False)])
def test_the_walk_round_a_wall_is_at_most_m(end, boards):
    state = game(block("Wall", 19.8, 5, 20, end, 3), ship(22.1, 15), red("Ann", 19, 15))
    assert (Board("Ann", "Ship").refusal(state) is None) == boards
    if boards:
        path = only(play(state, Board("Ann", "Ship")), Moved).path
        assert max(y for _, y, _ in path) > end


def test_rough_ground_costs_only_beyond_the_hull():
    rubble = (Ground("Rubble", shapely.box(0, 0, 48, 48), "rubble", True),)
    state = game(ship(24, 24), EIGHT[0], ground=rubble, options={"landing.reach": 3})
    assert Disembark("P0", (24, 28.5, 0)).refusal(state) is None
    assert "no way" in Disembark("P0", (24, 28.6, 0)).refusal(state)


@pytest.mark.parametrize(("ladders", "reaches"), [((), False), ((Ladder("Ladder", (20, 15), 3),), True)])
def test_a_roof_by_the_hull_takes_a_ladder(ladders, reaches):
    state = game(block("Hab", 10, 10, 20, 20, 3), ship(22.5, 15), EIGHT[0], ladders=ladders)
    assert (Disembark("P0", (19.5, 15, 3)).refusal(state) is None) == reaches


def test_a_ladder_leads_down_from_a_hull_and_back_up():
    state = game(tank(3), ship(11.5, 11.5, 3), EIGHT[0], ladders=ladder(3))
    out = play(state, Unload("Ship")).state
    assert out.fighters["P0"].at[2] == 0
    assert Board("P0", "Ship").refusal(out) is None


@pytest.mark.parametrize(("top", "stuck"), [(3, False), (6, True)])
def test_an_lz_is_known_to_have_no_way_out(top, stuck):
    state = game(tank(top), ship(stage="aloft"), *EIGHT, ladders=ladder(top))
    assert no_way_out(state, state.craft["Ship"], (11.5, 11.5, top)) == stuck
    landed = play(state, Land((11.5, 11.5)), 1, 1).state
    assert bool(Unload("Ship").refusal(landed)) == stuck


def test_a_bot_lifts_off_where_no_one_can_get_out():
    state = game(tank(6), ship(stage="aloft"), *EIGHT, FAR, ladders=ladder(6))
    landed = play(play(state, Land((11.5, 11.5)), 1, 1).state, Done()).state
    assert Bot(calls=False).decide(next_turn(landed).state).command == TakeOff("Ship")


def test_a_bot_does_not_choose_an_lz_with_no_way_out():
    goal = Objective("hold", (Zone("Top", shapely.box(10, 10, 12, 12), 6),))
    state = game(block("Pillar", 10, 10, 12, 12, 6), ship(stage="aloft", ld=12), *EIGHT, FAR, objective=goal)
    assert Bot().decide(state).command.lz[2] == 0


def test_a_bot_goes_round_a_wall_to_board():
    goal = Objective("extract", side=0, fighters=1)
    state = game(block("Wall", 19.8, 5, 20, 19, 3), ship(22.1, 15), red("Ann", 19, 15), FAR, objective=goal)
    for _ in range(2):
        state = next_turn(play(state, Bot(calls=False).decide(state).command).state).state
        if state.aboard("Ship"):
            break
    assert state.aboard("Ship") or Board("Ann", "Ship").refusal(state) is None


def test_a_fighter_steps_aside_on_its_own_side_of_a_wall():
    state = game(*ROOM, ship(stage="aloft"), red("Ann", 20.5, 15))
    outcome = play(state, Land((22, 15)), 1, 1)
    assert not in_room(outcome.state.fighters["Ann"].at)


def test_with_no_room_to_step_aside_a_fighter_takes_the_ladder_or_falls():
    things = tank(3), ship(stage="aloft"), red("Ann", 11.5, 12.5, 3)
    climbed = play(game(*things, ladders=ladder(3)), Land((11.5, 11.5)), 1, 1)
    assert "Steps aside" in verdicts(climbed)
    assert climbed.state.fighters["Ann"].at[1] < 10
    assert "Falls 3″" in verdicts(play(game(*things), Land((11.5, 11.5)), 1, 1, 1))


def test_a_crash_throws_no_one_through_a_wall():
    state = game(*ROOM, ROOF, ship(22.1, 15), *EIGHT)
    out = resolve(state, Crash("Ship"), *[6] * 8).state.on_table
    assert [in_room(each.at) for each in out] == [False] * 8


def test_a_wreck_that_fills_a_pit_sends_its_passengers_to_the_edge():
    sides = (0, 0, 48, 22), (0, 26, 48, 48), (0, 22, 22, 26), (26, 22, 48, 26)
    state = game(*(block("Deck", *each, 5) for each in sides), ship(24, 24), EIGHT[0])
    thrown = resolve(state, Crash("Ship"), 6).state
    assert thrown.fighters["P0"].place == "edge"
    x, y, z = resolve(thrown, WalkOn("P0")).state.fighters["P0"].at
    assert (min(x, y, 48 - x, 48 - y), z) == pytest.approx((0, 5), abs=0.01)


def test_a_fighter_walks_on_at_ground_level():
    state = game(block("Hab", 40, 20, 50, 30, 4), replace(red("Ann"), place="edge", at=(48, 24, 0)))
    assert resolve(state, WalkOn("Ann")).state.fighters["Ann"].at == pytest.approx((48, 19.5, 0), abs=0.01)


def test_a_teleport_keeps_to_the_side_of_a_wall_where_the_beam_ends():
    state = game(*ROOM, red("Ash", 40, 40), red("Bex", 20.6, 15), red("Eli"), red("Fay"))
    arrived = play(state, Teleport(("Eli", "Fay"), (20.05, 15)), 1, 1).state
    assert [in_room(each.at) for each in arrived.on_table] == [False] * 4


def test_no_one_falls_through_a_wall():
    crowd = [red(f"Below {y}", 20.5, y) for y in (14, 15, 16)]
    state = game(*ROOM, ROOF, red("Ann", 19.8, 15, 6.25), *crowd)
    spot = resolve(state, Teeter("Ann"), 6, 1).state.fighters["Ann"].at
    assert spot[2] == 0
    assert not in_room(spot)
    assert apart(spot, (20.5, 15)) < 1.5


def test_no_one_falls_down_a_gap_narrower_than_a_base():
    state = game(
        block("Hab", 10, 10, 20, 20, 3), block("Wall", 20.4, 5, 20.6, 25, 6), red("Ann", 19.8, 15, 3)
    )
    assert fall_spot(state, state.fighters["Ann"]) is None


def test_supplies_do_not_come_through_a_floor():
    floor = block("Floor", 10, 10, 20, 20, 1.3, base=1.26)
    crate = pod("supply", stage="landed", at=(15, 15, 1.3))
    state = game(floor, crate, red("Ann", 15, 15, empty=("autogun",)))
    assert resolve(state, Resupply("Ann")).state.fighters["Ann"].empty


@pytest.mark.parametrize(("walkable", "climbs"), [(False, False), (True, True)])
def test_a_ladder_stops_under_cover_unless_that_is_a_floor_that_it_joins(walkable, climbs):
    canopy = block("Canopy", 6, 4, 20, 10, 3.25, base=3, walkable=walkable)
    ladders = (Ladder("Ladder", (13, 10), 6),)
    state = game(block("Tower", 10, 10, 16, 16, 6), canopy, red("Ann", 13, 9.3), ladders=ladders)
    assert (Move("Ann", (13, 10.8, 6)).refusal(state) is None) == climbs


CANOPY = block("Tower", 30, 10, 36, 16, 6), block("Canopy", 26, 4, 40, 10, 3.25, base=3, walkable=False)


@pytest.mark.parametrize(
    ("was", "to", "legal"),
    [
        (red("Ann", 21, 12), (15, 9, 0), True),
        (red("Ann", 21, 12), (19, 12, 0), False),
        (red("Ann", 21, 12), (19, 12, 6.25), False),
        (red("Ann", 33, 9.3), (33, 10.8, 6), False),
        (red("Ann", 33, 17), (33, 15, 6), False),
        (red("Ann", craft="Ship"), (19, 15, 0), False),
        (red("Ann", place="edge"), (19, 15, 0), False),
    ],
)
def test_the_check_used_in_random_play_tells_a_walk_from_a_trespass(was, to, legal):
    before = game(*ROOM, ROOF, *CANOPY, ship(22.1, 15), was, ladders=(Ladder("Ladder", (33, 10), 6),))
    small = replace(before.table, width=38, depth=21)  # A trespass is known only when all is searched.
    before = replace(before, scenario=replace(before.scenario, table=small))
    after = replace(before, fighters={"Ann": red("Ann", *to)})
    assert (not list(trespasses(before, Entry(Done(), after, ())))) == legal
