"""Fights of several against one, weapons and skills in a fight, and the moves round one."""

from dataclasses import replace
from fractions import Fraction

import pytest

from sim.dice.exact import chances
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.bot.charges import charge_odds
from sim.games.skirmish.rules.events.fighting import Attacked, FollowedUp, Parried, TradedBlows
from sim.games.skirmish.rules.kit import STOCK_RULES as RULES
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.movement import Charge
from sim.games.skirmish.rules.turn.turn import HandToHand
from sim.games.skirmish.rules.wounds import melee
from sim.games.skirmish.rules.wounds.blows import hits_of
from sim.games.skirmish.rules.wounds.fights import Fight, rounds
from sim.games.skirmish.rules.wounds.melee import Corner, Stance, fight_odds, round_odds, squared_up, stance
from tests.games.skirmish.games import KIT, blue, events, game, only, play, red, resolve, verdicts
from tests.tables import block

ASH = red("Ash", 10, 10)
REX = blue("Rex", 10, 11)
SWORD = ("sword", "autogun")
WINS_AND_FELLS = 4, 3, 4, 2


def skilled(fighter, *names):
    return replace(fighter, skills=tuple(KIT.skills[name] for name in names))


def armed(fighter, *names):
    return replace(fighter, weapons=tuple(KIT.weapons[name] for name in (*names, "knife")))


def fight(things, *faces):
    return resolve(game(*things), Fight("Ash", "Rex"), *faces)


def named(fighter, charged=False):
    return dict(stance(RULES, fighter, REX, charged).modifiers)


def stances(one, other):
    return squared_up(RULES, stance(RULES, one, other, False), stance(RULES, other, one, False))


@pytest.mark.parametrize("side", [0, 1])
def test_each_of_several_has_one_more_die_and_one_more_point(side):
    state = replace(game(ASH, red("Bex", 11, 11), red("Cal", 9, 11), REX), side=side)
    dice = [(3, 3), (2, 2, 3), (2, 2, 2, 4)] if side == 0 else [(3, 3), (3, 2, 2), (4, 2, 2, 2)]
    outcome = resolve(state, HandToHand(), *sum(dice, ()))
    attacks = [each for each in events(outcome, Attacked) if each.actor != "Rex"]
    assert [len(each.roll.faces) for each in attacks] == [1, 2, 3]
    assert [each.hits for each in events(outcome, TradedBlows)] == [0, 0, 0]
    assert "+2 outnumbering" in events(outcome, TradedBlows)[2].line.text


def test_a_charger_fights_last_and_has_the_odds_that_it_was_shown():
    before = game(red("Bex", 15, 11), ASH, skilled(REX, "Combat Master"))
    shown = charge_odds(before, before.fighters["Bex"], before.fighters["Rex"])
    state = play(before, Charge("Bex", "Rex")).state
    assert [each.fighter for each in rounds(state)] == ["Ash", "Bex"]
    bex, rex = rounds(state)[1].corners(state)
    assert shown == pytest.approx(round_odds(RULES, bex, rex))
    assert dict(rex.against(RULES, bex).modifiers) == {"WS": 3, "Combat Master": 1}


def test_a_heavy_weapon_and_a_broken_nerve_tell():
    assert named(armed(ASH, "heavy stubber")) == {"WS": 3, "heavy weapon": -1}
    assert sum(named(replace(ASH, broken=True)).values()) == 0


@pytest.mark.parametrize(("x", "penalty"), [(5, -1), (12, None)])
def test_charging_over_a_barrier(x, penalty):
    barrier = block("Barrier", x, 13, x + 10, 13.3, 1, walkable=False)
    state = play(game(ASH, blue("Rex", 10, 15), barrier), Charge("Ash", "Rex")).state
    assert named(state.fighters["Ash"], charged=True).get("over a barrier") == penalty


@pytest.mark.parametrize(
    ("weapons", "dice", "strength", "save"),
    [
        (("club",), 2, 3, 0),
        (("flail",), 2, 4, 0),
        (("massive axe", "autopistol"), 1, 5, 0),
        (("power axe",), 2, 5, -2),
        (("power axe", "autogun"), 1, 6, -3),
        (("power fist", "massive club"), 2, 8, -5),
        (("power sword", "frag grenade"), 2, 5, -3),
        (("hand flamer",), 1, 3, 0),
    ],
)
def test_what_each_weapon_gives(weapons, dice, strength, save):
    ash = armed(ASH, *weapons)
    blow = hits_of(RULES, ash, REX, 1).blow
    assert (stance(RULES, ash, REX, False).dice, blow.strength, blow.save) == (dice, strength, save)


def test_a_massive_weapon_loses_a_tie():
    assert verdicts(fight([armed(ASH, "massive axe"), REX], 3, 3, 1))[2] == "Rex wins"


def test_a_chain_is_not_parried_and_fumbles_double():
    pair = armed(ASH, "chain", "autogun"), armed(REX, *SWORD)
    assert not events(fight(pair, 6, 6), Parried)
    assert only(fight(pair, 1, 2, 1, 1, 1), TradedBlows).hits == 3


def test_a_power_maul_takes_out_whoever_it_downs():
    things = armed(ASH, "power maul", "autogun"), REX, blue("Sal", 11, 10)
    assert fight(things, *WINS_AND_FELLS, 1, 1).state.fighters["Rex"].place == "out"


def test_body_slam_and_berserk_charge_need_a_charge():
    ash = skilled(armed(ASH, "sword"), "Body Slam", "Berserk Charge")
    assert stance(RULES, ash, REX, False)[:2] == (2, 1)
    assert stance(RULES, ash, REX, True)[:2] == (4, 0)
    assert named(ash) == {"WS": 3}
    assert named(ash, charged=True) == {"WS": 3, "charge": 1, "Body Slam": 1}


def test_the_parry_skill_gives_a_second_parry():
    outcome = fight([skilled(armed(ASH, *SWORD), "Parry"), REX], 3, 6, 5, 2, 1)
    assert [each.was for each in events(outcome, Parried)] == [6, 5]


def test_a_cancelled_parry_is_a_counter_attack():
    ash = skilled(armed(ASH, *SWORD), "Counter Attack")
    assert stances(ash, REX)[0][:2] == (1, 1)
    assert "+1 Counter Attack" in fight([ash, armed(REX, *SWORD)], 3, 3, 3).events[0].line.text


def test_a_feint_is_made_only_when_it_is_the_better_chance():
    ash = skilled(armed(ASH, *SWORD), "Feint")
    assert stances(ash, armed(REX, "chain"))[0][:2] == (2, 0)
    better = replace(ash, profile=replace(ash.profile, a=3))
    assert stances(better, REX)[0][:2] == (3, 1)


def test_crushing_blow_and_iron_jaw_change_a_hit():
    assert hits_of(RULES, skilled(ASH, "Crushing Blow"), REX, 1).blow.strength == 4
    outcome = fight([ASH, skilled(REX, "Iron Jaw")], 4, 3, 4)
    assert "Strength 2 (−1 Iron Jaw)" in only(outcome, TradedBlows).line.text


@pytest.mark.parametrize(("toughness", "number", "strength"), [(3, 3, 3), (7, 1, 5)])
def test_a_head_butt_is_made_only_when_it_is_the_better_chance(toughness, number, strength):
    rex = replace(REX, profile=replace(REX.profile, t=toughness))
    hits = hits_of(RULES, skilled(ASH, "Head Butt"), rex, 3)
    assert (hits.number, hits.blow.strength) == (number, strength)


def test_step_aside_avoids_each_hit_on_a_four():
    assert len(events(fight([ASH, skilled(REX, "Step Aside")], 5, 3, 4, 3, 1), "shooting.wound")) == 1


def test_disarm_takes_the_weapon_that_matters_and_counts_in_the_odds():
    ash = skilled(ASH, "Disarm")
    rex = armed(REX, *SWORD)
    assert fight([ash, rex], 3, 2, 2).state.fighters["Rex"].weapons == rex.weapons
    assert fight([ash, rex], 4, 3, 3).state.fighters["Rex"].weapons == REX.weapons
    wins = [round_odds(RULES, Corner(ASH), Corner(each))[0] for each in (rex, REX)]
    assert round_odds(RULES, Corner(ash), Corner(rex))[0] == sum(wins) / 2


def test_jump_back_leaves_only_a_losing_fight():
    rex = skilled(REX, "Jump Back")
    charger = replace(ASH, action="charge")
    state = resolve(game(charger, rex), HandToHand(), 2).state
    assert state.fighters["Rex"].at == pytest.approx((10, 13, 0), abs=0.05)
    assert verdicts(resolve(game(charger, rex), HandToHand(), 3, 2, 3))[::3] == ["Fails", "Stand-off"]
    assert verdicts(resolve(game(ASH, rex), HandToHand(), 3, 3))[-1] == "Stand-off"


@pytest.mark.parametrize(("test", "height"), [((3,), 2), ((4, 1), 0)])
def test_a_loser_beside_a_drop_tests_for_a_fall(test, height):
    things = red("Ash", 10, 10, 2), blue("Rex", 10, 11, 2), block("Hut", 5, 5, 15, 11.8, 2)
    assert fight(things, 4, 3, 1, *test).state.fighters["Rex"].at[2] == height


JUVE = blue("Sal", 12.8, 10, role="juve")


def test_a_winner_follows_up_into_a_fight_that_favours_it():
    outcome = resolve(game(ASH, REX, JUVE), HandToHand(), *WINS_AND_FELLS, 1, 1)
    assert only(outcome, FollowedUp).target == "Sal"
    assert outcome.state.engaged(outcome.state.fighters["Ash"])


def test_no_follow_up_against_the_odds_or_against_orders():
    leader = blue("Sal", 12.8, 10, role="leader")
    told = play(game(ASH, REX, JUVE), StandFast("Ash")).state
    for state in game(ASH, REX, leader), told:
        assert not events(resolve(state, HandToHand(), *WINS_AND_FELLS, 1, 1), FollowedUp)


@pytest.mark.parametrize(("skills", "follows"), [((), 0), (("Impetuous",), 1)])
def test_impetuous_follows_up_four(skills, follows):
    state = game(skilled(ASH, *skills), REX, replace(JUVE, at=(14.8, 10, 0)))
    assert len(events(resolve(state, HandToHand(), *WINS_AND_FELLS), FollowedUp)) == follows


def test_with_no_one_to_fight_a_winner_follows_up_into_cover():
    state = game(ASH, REX, blue("Sal", 10, 30), block("Wall", 11, 11.5, 15, 12, 3, walkable=False))
    outcome = resolve(state, HandToHand(), *WINS_AND_FELLS)
    assert only(outcome, FollowedUp).line.text == "Into cover"
    assert outcome.state.fighters["Ash"].at[0] > 10.5


@pytest.mark.parametrize(
    ("mine", "other"),
    [(Stance(1, 2, (), 3), Stance(2, 0, (), 3, fumble=2)), (Stance(1, 1, (), 4), Stance(3, 0, (), 3))],
)
def test_the_quick_odds_are_those_of_every_fall_of_the_dice(mine, other):
    def margin(cup):
        left = mine
        faces = melee.best_first(cup.roll("melee", mine.dice))
        theirs = melee.best_first(cup.roll("melee", other.dice))
        while melee.will_parry(RULES, left, faces, other, theirs):
            theirs = melee.parried(theirs, cup.roll("melee")[0])
            left = left._replace(parries=left.parries - 1)
        return melee.margin(mine, faces, other, theirs)

    margins = chances(margin)
    wins = sum(chance for hits, chance in margins.items() if hits > 0)
    assert fight_odds(RULES, mine, other) == (wins, 1 - wins - margins.get(0, 0))


def test_many_dice_still_have_odds():
    wins, loses = fight_odds(RULES, Stance(12, 0, (), 3), Stance(12, 0, (), 3))
    assert Fraction(2, 5) < wins == loses < Fraction(1, 2)


def test_the_bot_gangs_up_on_one_whom_it_would_not_charge_alone():
    bex = red("Bex", 15, 11, weapons=())
    rex = blue("Rex", 10, 11, role="leader", weapons=(*SWORD, "autopistol"))
    rex = replace(rex, profile=replace(rex.profile, ws=5))
    bot = Bot(calls=False)
    assert bot.decide(game(bex, rex)).command != Charge("Bex", "Rex")
    assert bot.decide(game(bex, ASH, red("Cal", 9, 11), rex)).command == Charge("Bex", "Rex")
