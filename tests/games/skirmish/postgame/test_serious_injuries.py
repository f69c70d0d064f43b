from dataclasses import replace

import pytest

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LAID_UP
from sim.games.skirmish.rules.postgame.injuries import ChooseTreatment, Treat
from tests.games.skirmish.games import play, verdicts
from tests.games.skirmish.postgame.aftermath import (
    card,
    casualty,
    changes,
    ended,
    gang,
    gangs_of,
    part,
    veteran,
)


def injured(roll, *more, **fighter):
    return part(ended(casualty(**fighter)), "injuries", *divmod(roll, 10), *more)


@pytest.mark.parametrize(("faces", "injuries"), [((3,), ()), ((4, 2, 2), ("Chest wound",))])
def test_one_left_down_counts_as_out_on_a_four(faces, injuries):
    assert card(part(ended(veteran(down=True)), "injuries", *faces)).injuries == injuries


def test_flesh_wounds_heal_with_no_roll():
    after = card(part(ended(veteran(flesh_wounds=2, wounds_lost=1, empty=("autogun",))), "injuries"))
    assert (after.ws, after.wounds, len(after.guns)) == (3, 1, 1)


@pytest.mark.parametrize("roll", [11, 16])
def test_the_dead_leave_the_roster(roll):
    after = gang(injured(roll))
    assert after.fighters == ()
    assert [(each.fighter.name, each.how) for each in after.fallen] == [("Ann", "dead")]


@pytest.mark.parametrize(
    ("roll", "changed", "written"),
    [
        (22, {"t": -1}, "Chest wound"),
        (23, {"m": -1}, "Leg wound"),
        (24, {"s": -1}, "Arm wound"),
        (25, {"ld": -1}, "Head wound"),
        (26, {"bs": -1}, "Blinded in one eye"),
        (31, {}, "Partly deafened"),
        (32, {"i": -1}, "Shell shock"),
        (33, {"ws": -1}, "Hand injury"),
        (34, {}, "Old battle wound"),
        (36, {}, "Old battle wound"),
        (41, {}, ""),
        (55, {}, ""),
        (56, {}, ""),
        (61, {}, CAPTURED),
        (63, {}, CAPTURED),
        (64, {}, ""),
        (65, {"ld": 1}, "Scars"),
        (66, {}, LAID_UP),
    ],
)
def test_each_row_of_the_table(roll, changed, written):
    outcome = injured(roll)
    assert changes(outcome) == changed
    assert card(outcome).injuries == ((written,) if written else ())


def test_the_table_can_be_changed_by_name():
    outcome = part(ended(casualty(), options={"serious.dead": 13}), "injuries", 1, 4, 1, 4, 1)
    assert verdicts(outcome) == ["Multiple injuries", "1 more roll", "Ignored"]


def test_multiple_injuries_ignore_death_recovery_and_more_of_themselves():
    outcome = injured(21, 5, *(1, 1), *(4, 1), *(2, 1), *(2, 3), *(2, 3))
    assert changes(outcome) == {"m": -2}
    assert card(outcome).injuries == ("Leg wound", "Leg wound")


def test_a_fighter_is_captured_only_once():
    outcome = injured(21, 2, *(6, 1), *(6, 2))
    captures = [each for each in outcome.events if getattr(each, "injury", "") == "captured"]
    assert [each.ignored for each in captures] == [False, True]


def test_the_second_eye_retires_a_fighter_and_ends_the_rolling():
    assert gang(injured(21, 6, 2, 6, 2, 6)).fallen[0].how == "retired"
    assert gang(injured(26, injuries=("Blinded in One Eye (left)",))).fallen[0].how == "retired"


@pytest.mark.parametrize(("times", "changed"), [(0, {}), (1, {"ld": -1}), (2, {})])
def test_only_the_second_deafening_costs_leadership(times, changed):
    assert changes(injured(31, injuries=("Partially Deafened",) * times)) == changed


def test_scars_impress_only_once():
    outcome = injured(65, injuries=("Impressive Scars",))
    assert (changes(outcome), card(outcome).injuries) == ({}, ("Impressive Scars",))


def test_no_injury_goes_below_what_a_gang_file_can_hold():
    assert changes(injured(22, profile={"t": 1})) == {}
    assert changes(injured(22, profile={"t": 2})) == {"t": -1}
    assert changes(injured(65, profile={"ld": 12})) == {}


def test_injuries_on_a_card_are_not_applied_again():
    assert changes(injured(41, injuries=("Leg wound", "Chest wound"))) == {}


def test_surviving_against_the_odds_is_a_further_die_of_experience():
    assert card(part(ended(casualty()), "injuries, experience", 6, 6, 2, 3)).xp == 106


def test_an_escape_artist_is_never_captured_and_needs_no_test_to_play_on():
    outcome = part(ended(casualty(skills=["Escape Artist"])), "injuries, next battle", 6, 2)
    assert (verdicts(outcome), card(outcome).injuries) == (["Escapes"], ())


@pytest.mark.parametrize(("winner", "fit"), [(0, ["Ann", "Bo"]), (1, ["Ann"]), (None, ["Ann"])])
def test_a_captive_is_back_when_the_gang_next_wins(winner, fit):
    state = ended(veteran(), winner=winner)
    own, _ = gangs_of(state)
    own = replace(own, fighters=(*own.fighters, veteran("Bo", injuries=(CAPTURED,))))
    assert [each.name for each in gang(part(state, "injuries", gang=own)).fit] == fit


def test_winning_does_not_free_one_captured_in_that_very_battle():
    assert card(part(ended(casualty(), winner=0), "injuries", 6, 1)).injuries == (CAPTURED,)


def with_medic(*faces, casualties=("Ann",)):
    return part(ended(*map(casualty, casualties), veteran("Doc", skills=["Medic"])), "injuries", *faces).state


def test_a_medic_rerolls_one_injury_and_the_second_roll_stands():
    outcome = play(with_medic(1, 1, casualties=("Ann", "Bo")), Treat(again=True), 2, 2, 1, 1)
    assert verdicts(outcome) == ["Treated", "Chest wound", "Dead"]
    assert outcome.state.result


def test_a_medic_can_be_kept_for_a_later_casualty():
    outcome = play(with_medic(2, 4, casualties=("Ann", "Bo")), Treat(again=False), 1, 1)
    assert (changes(outcome), outcome.state.decision) == ({"s": -1}, ChooseTreatment("Bo", (1, 1)))


def test_a_medic_is_not_offered_for_a_recovery_nor_when_out_of_action():
    assert with_medic(4, 1).result
    assert part(ended(casualty(skills=["Medic"])), "injuries", 1, 1).state.result


@pytest.mark.parametrize(
    ("faces", "casualties", "again"),
    [((1, 1), "ABCD", True), ((6, 1), "A", True), ((6, 1), "ABCD", False), ((3, 1), "A", False)],
)
def test_the_bot_keeps_its_medic_for_the_worst(faces, casualties, again):
    state = with_medic(*faces, casualties=[f"{each}x" for each in casualties.replace("D", "E")])
    assert Bot().decide(state).command == Treat(again)


@pytest.mark.parametrize(("face", "misses"), [(2, False), (3, True)])
def test_the_injured_play_on_by_their_new_toughness(face, misses):
    outcome = part(ended(casualty()), "injuries, next battle", 2, 2, face)
    assert (LAID_UP in card(outcome).injuries) == misses


@pytest.mark.parametrize(("faces", "ends_round"), [((4, 1), False), ((2, 2), True)])
def test_no_test_to_play_on_after_a_recovery_or_a_round(faces, ends_round):
    outcome = part(ended(casualty()), "injuries, next battle", *faces, ends_round=ends_round)
    assert LAID_UP not in card(outcome).injuries


@pytest.mark.parametrize(("faces", "misses"), [((1,), True), ((2, 1), True), ((2, 2), False)])
def test_each_old_wound_costs_a_battle_on_a_one(faces, misses):
    outcome = part(ended(veteran(injuries=("Old Battle Wound",) * 2)), "next battle", *faces, ends_round=True)
    assert (LAID_UP in card(outcome).injuries) == misses


def test_one_battle_is_missed_and_no_more_and_it_earns_nothing():
    state = ended(veteran())
    own, _ = gangs_of(state)
    own = replace(own, fighters=(*own.fighters, veteran("Bo", injuries=(LAID_UP,))))
    assert [each.name for each in own.fit] == ["Ann"]
    after = card(part(state, "injuries, experience, next battle", 1, gang=own), "Bo")
    assert (after.injuries, after.xp) == ((), 101)
