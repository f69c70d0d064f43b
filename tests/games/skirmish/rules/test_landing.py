from dataclasses import replace

import pytest

from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.support import CameDown, MishapRolled
from sim.games.skirmish.rules.landing.landing import Land
from sim.orbit.events import Aimed, Scattered
from sim.table.terrain import apart
from tests.games.skirmish.games import blue, events, game, next_turn, only, play, red, ship, verdicts
from tests.tables import block

SHIP, ASH = ship(stage="aloft"), red("Ash", 1, 40)
TOWER = block("Tower", 30, 20, 40, 30, 6)
SPIRE = replace(TOWER, walkable=False)


def stray(state, lz, inches, bearing):
    """A check of 7 leaves one deviation die."""
    return play(state, Land(lz), 3, 4, inches, bearings=[bearing])


@pytest.mark.parametrize(("faces", "dice"), [((3, 3), 0), ((3, 4), 1), ((4, 4), 2), ((4, 5), 3), ((6, 6), 6)])
def test_the_total_against_leadership_sets_the_deviation_dice(faces, dice):
    outcome = play(game(SHIP), Land((24, 24)), *faces, *[2] * dice, bearings=[90] * bool(dice))
    assert only(outcome, Aimed).dice == dice
    assert outcome.state.craft["Ship"].at == (24 + 2 * dice, 24, 0)


def test_each_hull_point_lost_adds_one():
    outcome = play(game(replace(SHIP, damage=2)), Land((24, 24)), 2, 2)
    assert only(outcome, Aimed).roll.total == 6


def test_log_marker_and_ship_share_one_position():
    outcome = stray(game(SHIP, TOWER), (28, 25), 6, 77)
    scattered, down = only(outcome, Scattered), only(outcome, CameDown)
    assert (*scattered.end, 6) == (*down.end, 6) == down.at == outcome.state.craft["Ship"].at
    assert apart(scattered.aim, scattered.end) == pytest.approx(6)
    assert (scattered.line.verdict, down.line.text) == ("6″ at 077°", "Sets down on Tower, 6″ up")


@pytest.mark.parametrize("bearing", [0, 37.5, 90, 135])
def test_opposite_bearings_mirror(bearing):
    one, other = (
        stray(game(SHIP), (24, 24), 5, way).state.craft["Ship"].at for way in (bearing, bearing + 180)
    )
    assert one != other
    assert (one[0] + other[0], one[1] + other[1]) == pytest.approx((48, 48))


@pytest.mark.parametrize(("die", "mishap"), [(1, "sloppy"), (5, "sloppy"), (6, "crash")])
def test_a_total_above_twelve_rolls_a_mishap_and_still_deviates(die, mishap):
    outcome = play(game(replace(SHIP, damage=1)), Land((24, 24)), 6, 6, die, *[1] * 7, bearings=[0])
    assert only(outcome, MishapRolled).mishap == only(outcome, CameDown).mishap == mishap
    assert outcome.state.craft["Ship"].at == (24, 31, 0)


@pytest.mark.parametrize(
    ("lz", "bearing", "crossing"), [((45, 24), 90, (48, 24)), ((45, 45), 45, (48, 48)), ((0, 0), 225, (0, 0))]
)
def test_an_overshoot_returns_next_turn_where_it_left_even_through_a_corner(lz, bearing, crossing):
    gone = stray(game(SHIP, ASH), lz, 6, bearing)
    assert (only(gone, CameDown).outcome, gone.state.hulls()) == ("overshoot", ())
    back = next_turn(gone.state).state.craft["Ship"]
    assert (back.stage, back.at) == ("landed", (*crossing, 0))


@pytest.mark.parametrize(("lz", "bearing"), [((42, 24), 90), ((24, 6), 180), ((3, 20), 330)])
def test_ending_exactly_on_the_edge_is_a_landing(lz, bearing):
    assert only(stray(game(SHIP), lz, 6, bearing), CameDown).outcome == "clear"


def test_a_return_takes_the_clear_point_nearest_the_crossing():
    state = game(ASH, ship(stage="overshot", at=(48, 24, 0)), block("Wall", 47, 0, 48, 48, 3, walkable=False))
    assert next_turn(state).state.craft["Ship"].at == pytest.approx((45, 24, 0), abs=1e-4)


@pytest.mark.parametrize(
    ("lz", "reason"),
    [
        ((29, 25), "Tower is 1″ away; the ship needs 2″"),
        ((35, 25), "Tower is not a surface"),
        ((10, 13), "Other is 1″ away"),
        ((48.1, 5), "off the table"),
        ((5, 30, 2), "in mid-air"),
    ],
)
def test_an_illegal_lz_is_refused_with_what_is_in_the_way(lz, reason):
    assert reason in Land(lz).refusal(game(SHIP, SPIRE, ship(10, 10, name="Other")))


def test_an_obstructed_ship_shifts_to_the_nearest_clear_point():
    down = only(stray(game(SHIP, SPIRE), (25, 25), 6, 90), CameDown)
    assert (down.outcome, down.end) == ("obstructed", (31, 25))
    assert down.at == pytest.approx((28, 25, 0), abs=1e-4)


def test_of_two_clear_points_as_near_the_lower_wins():
    assert only(stray(game(SHIP, TOWER), (25, 25), 4, 90), CameDown).at[2] == 0


@pytest.mark.parametrize("ruling", ["nearest", "crash"])
@pytest.mark.parametrize("stage", ["landed", "wrecked"])
def test_two_craft_never_overlap(ruling, stage):
    other = ship(30, 24, name="Other", side=1, stage=stage)
    state = stray(game(SHIP, other, options={"obstructed_landing": ruling}), (24, 24), 6, 90).state
    assert apart(state.craft["Ship"].at, other.at) == pytest.approx(4, abs=0.01)


@pytest.mark.parametrize("stage", ["aloft", "overshot"])
def test_a_table_with_no_clear_lz_says_so_once_and_play_goes_on(stage):
    lid = block("Lid", -1, -1, 49, 49, 5, base=4, walkable=False)
    outcome = next_turn(game(ASH, lid, ship(stage=stage)))
    assert "No point on the table is clear" in only(outcome, "landing.obstructed").line.text
    assert (outcome.state.craft["Ship"].stage, outcome.state.phase) == ("aloft", "movement")


def test_fighters_under_the_hull_step_aside_as_they_are():
    under = red("Ash", 24, 25, pinned=True), blue("Rex", 24, 23, down=True), blue("Sal", 25, 24)
    outcome = play(game(SHIP, *under), Land((24, 24)), 1, 1)
    assert verdicts(outcome).count("Steps aside") == 3
    for before in under:
        after = outcome.state.fighters[before.name]
        assert after == replace(before, at=after.at)
        assert apart(after.at, (24, 24)) == pytest.approx(2.5, abs=0.05)


def test_a_fighter_below_the_deck_that_a_ship_lands_on_stays_put():
    state = game(SHIP, block("Deck", 20, 20, 28, 28, 3, base=2.75), blue("Rex", 24, 24))
    assert not events(play(state, Land((24, 24)), 1, 1), Moved)
