"""The numbers of the rules on the ground each change play when they are changed."""

from dataclasses import replace
from fractions import Fraction

import pytest

from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.kit import JUVES, LEADERS, STOCK_RULES
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.to_hit import hit_chance, modifiers_for
from sim.games.skirmish.rules.turn.seeing import cover_when_seen
from sim.games.skirmish.rules.wounds.harm import wound_check
from sim.games.skirmish.rules.wounds.nerve import GetUp
from sim.orbit.events import Scattered
from tests.games.skirmish.games import KIT, blue, game, only, play, red, resolve
from tests.tables import block

ASH = red("Ash", 10, 10)
REX = blue("Rex", 10, 20)
BARRIER = block("Barrier", 9, 19, 11, 19.3, 1)


def test_every_role_is_a_stock_profile():
    assert KIT.profiles.keys() > LEADERS | JUVES


@pytest.mark.parametrize(("share", "cover"), [(1, "none"), (0.5, "partial"), (4 / 9, "full")])
def test_cover_is_full_when_less_than_half_is_seen(share, cover):
    assert cover_when_seen(STOCK_RULES, share) == cover


@pytest.mark.parametrize(("below", "cover", "needs"), [(0, "partial", 4), (1, "full", 5)])
def test_the_cover_threshold_changes_a_shot_and_its_modifiers_agree(below, cover, needs):
    state = game(ASH, REX, BARRIER, phase="shooting", options={"sight.full-cover-below": below})
    shot = Shoot("Ash", "Rex", "autogun").shot(state)
    assert shot.needs == needs
    assert shot.modifiers == modifiers_for(state.rules, ASH, shot.target, shot.weapon, shot.distance, cover)


@pytest.mark.parametrize(
    ("options", "needs", "in_36"),
    [
        ({"shooting.easiest": 3}, 1, 24),
        ({"shooting.second-die": 4}, 7, 4),
        ({"shooting.second-die": 2}, 9, 0),
        ({"shooting.hardest": 8}, 9, 0),
        ({"shooting.hardest": 10, "shooting.second-die": 4}, 10, 1),
    ],
)
def test_the_ladder_of_hits(options, needs, in_36):
    assert hit_chance(STOCK_RULES.changed(options), needs) == Fraction(in_36, 36)
    assert hit_chance(STOCK_RULES, needs) != Fraction(in_36, 36)


def test_the_log_follows_the_ladder_of_hits():
    options = {"shooting.hit-base": 11, "shooting.second-die": 4}
    outcome = play(game(ASH, REX, phase="shooting", options=options), Shoot("Ash", "Rex", "autogun"), 1)
    assert "needed a 6, then 3 or more" in only(outcome, Fired).line.text


def test_the_best_and_worst_rolls_to_wound():
    rules = STOCK_RULES.changed({"shooting.wound-best": 3, "shooting.wound-worst": 5})
    assert [wound_check(rules, strength, 4).target for strength in (1, 10)] == [5, 3]


def missed_blast(face, options):
    gunner = red("Ash", 10, 10, weapons=("frag missile",))
    state = game(gunner, REX, phase="shooting", options=options)
    return play(state, Shoot("Ash", "Rex", "frag missile"), 1, face, bearings=(90,))


@pytest.mark.parametrize(
    ("options", "inches", "words"),
    [
        ({}, 4.5, "A d5 = 5, and never more than half the range"),
        ({"shooting.blast-limit": 0.8}, 7.2, "A d5 = 5, and never more than 80% of the range"),
    ],
)
def test_a_missed_blast_scatters_no_more_than_a_share_of_the_range(options, inches, words):
    scatter = only(missed_blast(5, options), Scattered)
    assert scatter.distance == pytest.approx(inches)
    assert scatter.line.text.startswith(words)


def test_the_die_that_a_missed_blast_scatters_by():
    outcome = missed_blast(2, {"shooting.blast-die": 3})
    asks = [ask for beat in outcome.beats for ask, _ in beat.rolls if ask.rule == "shooting.blast"]
    assert [ask.sides for ask in asks] == [3]
    assert only(outcome, Scattered).line.text.startswith("A d3 = 2")


@pytest.mark.parametrize(("divisor", "hides"), [(2, True), (1, False)])
def test_what_carapace_divides_initiative_by(divisor, hides):
    searcher = blue("Rex", 10, 13.5, armour="carapace")
    state = game(ASH, searcher, block("Wall", 5, 11, 15, 12, 3), options={"carapace.divisor": divisor})
    assert (Hide("Ash").refusal(state) is None) == hides


@pytest.mark.parametrize(("always_fails", "pinned"), [(6, True), (7, False)])
def test_the_roll_that_always_fails_an_initiative_test(always_fails, pinned):
    quick = red("Ash", 10, 10, role="leader", pinned=True, profile=replace(ASH.profile, i=9))
    state = game(quick, options={"initiative.always-fails": always_fails})
    assert resolve(state, GetUp("Ash"), 6).state.fighters["Ash"].pinned == pinned


@pytest.mark.parametrize(("beyond", "sets_off"), [(12, True), (1, False)])
def test_how_far_out_of_reach_a_charge_may_be(beyond, sets_off):
    state = game(ASH, REX, options={"move.charge-beyond": beyond})
    assert (Charge("Ash", "Rex").refusal(state) is None) == sets_off
