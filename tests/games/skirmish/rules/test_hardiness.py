"""What skills, wargear and unusual weapons do to a hit, a fall, hiding and overwatch."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

from sim.dice.exact import chance_that
from sim.games.skirmish.rules.events.ground import Found, Hurt
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.kit import STOCK_RULES, Blow
from sim.games.skirmish.rules.landing.pot_shots import pot_shooters
from sim.games.skirmish.rules.movement.falling import fall
from sim.games.skirmish.rules.movement.hiding import Hide, Search
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.state import Step
from sim.games.skirmish.rules.turn.turn import Recovery
from sim.games.skirmish.rules.wounds.harm import Recover, land_hit
from sim.games.skirmish.rules.wounds.hit_odds import after_hit, as_target, was_wounded
from sim.games.skirmish.rules.wounds.nerve import GetUp
from tests.games.skirmish.games import KIT, blue, events, game, in_phase, only, play, red, resolve, ship
from tests.tables import block

WEB = Blow(3, web=True)
CRACK = Blow(3, reroll_injury="Crack Shot")


@dataclass(frozen=True)
class Strike(Step):
    blow: Blow
    target: str = "Rex"

    def run(self, play):
        land_hit(play, self.target, self.blow, by="Ash")


@dataclass(frozen=True)
class Drop(Step):
    def run(self, play):
        fall(play, "Rex", (30, 30, 0))


def having(*names):
    return {
        "skills": tuple(KIT.skills[name] for name in names if name in KIT.skills),
        "wargear": tuple(KIT.wargear[name] for name in names if name not in KIT.skills),
    }


def struck(blow, *faces, has=(), **changes):
    return resolve(
        game(red("Ash", 5, 5), blue("Rex", 30, 30, **having(*has), **changes)), Strike(blow), *faces
    )


def fate(outcome):
    rex = outcome.state.fighters["Rex"]
    if rex.place == "out":
        return "out"
    if rex.down:
        return "down"
    return "flesh wound" if rex.flesh_wounds else "unhurt"


def logged(outcome):
    return " ".join(event.line.text for event in outcome.events)


@pytest.mark.parametrize(
    ("blow", "has", "faces", "result", "named"),
    [
        (Blow(3), (), (4, 5), "down", "2 to 5 means down"),
        (Blow(3, high_impact=True), (), (4, 5), "out", "high impact"),
        (Blow(3, high_impact=True), (), (4, 4), "down", "2 to 4 means down"),
        (Blow(3, takes_out=True), (), (4, 2), "out", "takes out whoever it downs"),
        (Blow(3, takes_out=True), (), (4, 1), "flesh wound", ""),
        (Blow(1, always_wounds=True), (), (3,), "down", "without a roll"),
        (Blow(3, save=-6), ("Dodge",), (4, 6), "unhurt", "Dodge"),
        (Blow(3), ("Dodge",), (4, 5, 3), "down", "Dodge"),
        (Blow(3), ("True Grit",), (4, 2), "flesh wound", "True Grit"),
        (Blow(3), ("True Grit",), (4, 3), "down", "3 to 5 means down"),
        (Blow(3), ("True Grit",), (4, 6), "out", ""),
        (CRACK, (), (4, 1, 6), "out", "Crack Shot"),
        (CRACK, (), (4, 1, 1), "flesh wound", "Crack Shot"),
        (CRACK, (), (4, 2), "down", ""),
        (Blow(3, "2d6"), (), (4, 1, 2, 1, 1, 6), "out", ""),
        (Blow(3, "d3+1"), (), (4, 2, 1, 3), "down", ""),
    ],
)
def test_what_a_hit_does(blow, has, faces, result, named):
    outcome = struck(blow, *faces, has=has)
    assert fate(outcome) == result
    assert named in logged(outcome)


def test_a_crack_shot_rolls_again_unless_he_takes_out_one_who_is_down():
    assert fate(struck(CRACK, 4, 5, 6, down=True)) == "out"


def test_true_grit_helps_in_recovery():
    state = game(red("Ash", 5, 5), blue("Rex", 30, 30, down=True, **having("True Grit")))
    assert fate(resolve(state, Recover("Rex"), 2)) == "flesh wound"


@pytest.mark.parametrize(
    ("blow", "has", "out"),
    [
        (Blow(3), (), Fraction(1, 12)),
        (Blow(3, high_impact=True), (), Fraction(1, 6)),
        (Blow(3, takes_out=True), (), Fraction(5, 12)),
        (Blow(3, takes_out=True), ("True Grit",), Fraction(4, 12)),
        (Blow(3, always_wounds=True), (), Fraction(1, 6)),
        (Blow(3), ("Dodge", "Sprint"), Fraction(5, 72)),
        (CRACK, (), Fraction(7, 72)),
        (Blow(3, "2d6"), (), (1 - (sum(Fraction(5, 6) ** face for face in range(1, 7)) / 6) ** 2) / 2),
        (WEB, (), 0),
    ],
)
def test_the_exact_chance_that_a_hit_takes_out(blow, has, out):
    ends = after_hit(STOCK_RULES, as_target(blue("Rex", 30, 30, **having(*has))), blow, True)
    assert sum(ends.values()) == 1
    assert chance_that(ends, lambda rex: rex.place == "out") == out


@pytest.mark.parametrize(
    ("wounds", "blow", "faces"), [(1, Blow(3), (4, 3)), (2, Blow(3), (4,)), (1, Blow(3, "d3"), (4, 3, 2, 2))]
)
def test_a_wounding_hit_is_marked_once_with_who_caused_it(wounds, blow, faces):
    outcome = struck(blow, *faces, profile=replace(KIT.profiles["ganger"], w=wounds))
    assert [(each.actor, each.target) for each in events(outcome, Hurt) if each.wounding] == [("Ash", "Rex")]


def test_a_web_holds_a_fighter_until_a_strength_test_passes():
    state = in_phase(struck(WEB).state, "movement", side=1)
    stuck = resolve(resolve(state, GetUp("Rex"), 4).state, Recovery()).state
    assert stuck.fighters["Rex"].pinned
    free = resolve(stuck, GetUp("Rex"), 3).state.fighters["Rex"]
    assert (free.pinned, free.webbed, free.action) == (False, False, "")


def test_a_web_wounds_neither_fighter_nor_ship():
    target = as_target(blue("Rex", 30, 30))
    (webbed,) = after_hit(STOCK_RULES, target, WEB, True)
    assert webbed.webbed
    assert not was_wounded(target, webbed)
    state = game(red("Ash", 5, 5), ship(30, 30, side=1))
    assert resolve(state, Strike(WEB, "Ship")).state.craft == state.craft


@pytest.mark.parametrize(("faces", "pinned"), [((6, 1), False), ((6, 6), True), ((1,), False)])
def test_nerves_of_steel_try_twice_to_get_up(faces, pinned):
    state = game(red("Ash", 5, 5, role="leader", pinned=True, **having("Nerves of Steel")))
    outcome = resolve(state, GetUp("Ash"), *faces)
    assert outcome.state.fighters["Ash"].pinned == pinned
    assert ("Nerves of Steel" in logged(outcome)) == (len(faces) == 2)


@pytest.mark.parametrize(
    ("has", "height", "faces", "text"),
    [
        ((), 14, (), "No one survives"),
        (("Catfall",), 14, (1,), "Strength 7 (Catfall)"),
        (("grav chute",), 14, (), "Lands unharmed (Grav chute)"),
    ],
)
def test_a_fall_counts_for_less(has, height, faces, text):
    state = game(
        block("Tower", 20, 20, 28, 28, height), red("Ash", 5, 5), blue("Rex", 27, 27, height, **having(*has))
    )
    outcome = resolve(state, Drop(), *faces)
    assert text in logged(outcome)
    assert (fate(outcome) == "out") == (not has)


def behind_a_wall(*has, enemy=(), away=20, **changes):
    wall = block("Wall", 0, 11, 48, 11.5, 6, walkable=False)
    return game(
        wall, red("Ash", 24, 10, **having(*has), **changes), blue("Rex", 24, 11 + away, **having(*enemy))
    )


@pytest.mark.parametrize(("gear", "reach"), [((), 3), (("infra-goggles",), 6), (("bio-scanner",), 9)])
def test_wargear_finds_the_hidden_from_further_off(gear, reach):
    found = only(resolve(behind_a_wall(enemy=gear, away=reach - 0.1, hidden=True), Search()), Found)
    assert tuple(name.lower() for name in found.thanks_to) == gear
    assert not events(resolve(behind_a_wall(enemy=gear, away=reach + 0.1, hidden=True), Search()), Found)


@pytest.mark.parametrize(
    ("skill", "first", "second"),
    [
        ("Ambush", Hide("Ash"), Overwatch("Ash")),
        ("Ambush", Overwatch("Ash"), Hide("Ash")),
        ("Dive", Move("Ash", (31, 10)), Hide("Ash")),
    ],
)
def test_a_skill_allows_hiding_with_another_action(skill, first, second):
    assert "cannot hide" in str(second.refusal(play(behind_a_wall(), first).state))
    outcome = play(play(behind_a_wall(skill), first).state, second)
    assert outcome.state.fighters["Ash"].hidden
    assert skill in logged(outcome)


def test_one_who_hid_in_an_earlier_turn_stays_hidden_on_overwatch():
    assert play(behind_a_wall(hidden=True), Overwatch("Ash")).state.fighters["Ash"].hidden


def test_holding_fire_passes_up_overwatch_and_pot_shots_until_told_otherwise():
    state = game(red("Ash", 24, 10, overwatch=True), blue("Rex", 24, 20), ship(name="Rival", side=1))
    holding = play(state, HoldFire("Ash")).state
    assert not events(play(in_phase(holding, "movement", side=1), Move("Rex", (24, 18))), Fired)
    assert not pot_shooters(holding, state.craft["Rival"], (30, 20, 0))
    free = play(holding, HoldFire("Ash", hold=False)).state
    assert events(play(in_phase(free, "movement", side=1), Move("Rex", (24, 18)), 1), Fired)
    assert pot_shooters(free, state.craft["Rival"], (30, 20, 0))
