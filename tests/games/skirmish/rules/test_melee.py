from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from sim.dice.sources import Scripted
from sim.engine.game import Begin
from sim.games.skirmish.bot.charges import charge_odds
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.odds.trial import trial_strike
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.turn import HandToHand
from sim.games.skirmish.rules.wounds.fights import Fight
from sim.games.skirmish.rules.wounds.melee import Stance, fight_odds, margin, stance
from sim.table.terrain import Ladder
from tests.games.skirmish.games import KIT, blue, events, game, in_phase, play, red, resolve, verdicts
from tests.tables import block

ASH, REX = red("Ash", 10, 10), blue("Rex", 10, 11)


def fight(things, *faces):
    return resolve(game(*things), Fight("Ash", "Rex"), *faces)


@pytest.mark.parametrize(
    ("weapons", "dice"), [((), 1), (("autopistol",), 2), (("sword",), 2), (("sword", "autogun"), 1)]
)
def test_two_hand_weapons_add_a_die(weapons, dice):
    assert stance(STOCK_RULES, red("Ash", weapons=weapons), REX, False).dice == dice


def test_charging_and_higher_ground_add_to_the_score():
    named = stance(STOCK_RULES, red("Ash", 10, 10, 0.5), REX, True).modifiers
    assert dict(named) == {"WS": 3, "charge": 1, "higher ground": 1}


@pytest.mark.parametrize(
    ("mine", "theirs", "initiative", "hits"),
    [
        ((5, 2), (3,), 3, 2),
        ((6, 6), (6,), 3, 1),
        ((4,), (5, 1), 3, 0),
        ((4,), (4,), 4, 1),
        ((4,), (4,), 2, -1),
    ],
)
def test_the_margin_counts_sixes_fumbles_and_initiative(mine, theirs, initiative, hits):
    assert margin(Stance(2, 0, (), initiative), mine, Stance(2, 0, (), 3), theirs) == hits


def test_the_winner_lands_the_difference_and_pins_no_one():
    outcome = fight([replace(ASH, action="charge"), REX], 4, 3, 1, 1)
    assert len(events(outcome, "shooting.wound")) == 2
    assert not outcome.state.fighters["Rex"].pinned


SWORD = ("sword", "autogun")


def test_a_sword_has_the_best_die_rolled_again():
    outcome = fight([ASH, blue("Rex", 10, 11, weapons=SWORD)], 6, 2, 2)
    assert verdicts(outcome) == ["Best die 6", "Best die 2", "6 becomes 2", "Stand-off"]


@pytest.mark.parametrize(
    ("mine", "theirs", "parries"),
    [(4, 1, False), (4, 3, False), (2, 2, False), (4, 4, True), (2, 3, True), (6, 5, False), (1, 6, True)],
)
def test_a_parry_is_made_only_when_it_helps(mine, theirs, parries):
    state = replace(game(red("Ash", 10, 10, weapons=SWORD), REX), stack=(Fight("Ash", "Rex"), *game().stack))
    outcome = SKIRMISH.apply(state, Begin(), Scripted([mine, theirs, *[1] * 9]))
    assert any(each.line.title == "Ash parries" for each in outcome.events) == parries


def test_two_parries_cancel():
    both = [red("Ash", 10, 10, weapons=SWORD), blue("Rex", 10, 11, weapons=SWORD)]
    assert verdicts(fight(both, 6, 6))[-1] == "Stand-off"


def test_a_swords_odds_are_those_of_every_fight_that_can_be_played():
    ash = red("Ash", 10, 10, weapons=SWORD)
    state = replace(game(ash, REX), stack=(Fight("Ash", "Rex"), *game().stack))
    played = [
        SKIRMISH.apply(state, Begin(), Scripted([*dice, *[1] * 9])) for dice in product(range(1, 7), repeat=3)
    ]
    wins, losses = (
        Fraction(sum(f"{name} wins" in verdicts(each) for each in played), 216) for name in ("Ash", "Rex")
    )
    mine, theirs = stance(STOCK_RULES, ash, REX, False), stance(STOCK_RULES, REX, ash, False)
    assert fight_odds(STOCK_RULES, mine, theirs) == (wins, losses)
    assert fight_odds(STOCK_RULES, theirs, mine) == (losses, wins)
    assert wins > Fraction(1, 2) > fight_odds(STOCK_RULES, theirs, theirs)[0] == Fraction(5, 12)


def test_carapace_loses_ties_by_its_halved_initiative():
    assert verdicts(fight([replace(ASH, armour="carapace", save=4), REX], 3, 3, 1))[2] == "Rex wins"


def test_each_fighters_dice_can_be_rerolled_apart():
    assert [[ask.actor for ask, _ in beat.rolls] for beat in fight([ASH, REX], 2, 2).beats] == [
        ["Ash"],
        ["Rex"],
        [],
    ]


def test_going_down_alone_is_out_of_action():
    assert fight([ASH, REX], 4, 3, 4, 2).state.fighters["Rex"].place == "out"


def test_a_friend_in_the_fight_holds_the_enemy_off():
    assert fight([ASH, REX, blue("Sal", 11, 10)], 4, 3, 4, 2, 1, 1).state.fighters["Rex"].down


def test_no_one_walks_out_of_a_fight():
    assert "hand-to-hand" in Move("Ash", (10, 8)).refusal(game(ASH, REX))


DOWN = replace(REX, down=True, wounds_lost=1)
SAL = blue("Sal", 11, 10)


@pytest.mark.parametrize("injury", [2, 6])
def test_when_the_last_of_a_side_falls_all_of_it_are_out(injury):
    state = resolve(game(ASH, DOWN, SAL), HandToHand(), 4, 3, 4, injury).state
    assert [each.place for each in state.fighters.values()] == ["table", "out", "out"]


def test_two_who_are_down_are_both_out():
    state = resolve(game(ASH, DOWN, replace(SAL, down=True)), HandToHand()).state
    assert [each.place for each in state.fighters.values()] == ["table", "out", "out"]


def test_a_friend_at_the_far_end_of_a_fight_still_holds_it():
    chain = ASH, DOWN, red("Bex", 10, 12), blue("Sal", 10, 13)
    assert resolve(game(*chain), HandToHand(), 3, 3).state.fighters["Rex"].down


def test_one_who_is_down_crawls_away_only_while_a_friend_fights_on():
    crawl = Move("Rex", (10, 12.5))
    assert play(in_phase(game(ASH, DOWN, SAL), "movement", 1), crawl).state.fighters["Rex"].at == (
        10,
        12.5,
        0,
    )
    assert crawl.refusal(in_phase(game(ASH, DOWN), "movement", 1))


def test_no_one_fires_at_one_who_is_down_in_a_fight():
    state = game(ASH, DOWN, SAL, red("Bex", 10, 20, facing=180), phase="shooting")
    assert "no one fires into" in Shoot("Bex", "Rex", "autogun").refusal(state)


def test_a_blast_pins_no_one_in_a_fight_even_if_it_fells_the_enemy():
    barrage = replace(KIT.support_weapons["barrage"], deviation=0)
    state = trial_strike(game(ASH, REX), barrage, (10, 10.5), Scripted([1, 1, 6, 3, 1])).state
    assert (state.fighters["Ash"].down, state.fighters["Rex"].pinned) == (True, False)


def test_one_who_is_pinned_gets_up_when_charged():
    state = play(game(ASH, blue("Rex", 10, 15, pinned=True)), Charge("Ash", "Rex")).state
    assert not state.fighters["Rex"].pinned


def test_whoever_blocks_a_ladder_has_the_higher_ground():
    things = red("Ash", 10, 9), blue("Rex", 10, 10.5, 3), block("Hab", 5, 10, 15, 20, 3)
    before = game(*things, ladders=(Ladder("Ladder", (10, 10), 3),))
    assert charge_odds(before, *things[:2]) == pytest.approx((5 / 12, 5 / 12))
    state = play(before, Charge("Ash", "Rex")).state
    ash, rex = state.fighters.values()
    assert dict(stance(STOCK_RULES, ash, rex, True).modifiers) == {"WS": 3, "charge": 1}
    assert dict(stance(STOCK_RULES, rex, ash, False).modifiers) == {"WS": 3, "higher ground": 1}
    assert verdicts(resolve(state, Fight("Ash", "Rex"), 3, 3))[-1] == "Stand-off"
