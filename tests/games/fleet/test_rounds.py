"""Initiative, carriers, winning, and the refit."""

from dataclasses import replace

import pytest

from sim.games.fleet.rules.boarding import Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Launching, Plot, PowerDown
from sim.games.fleet.rules.piloting import Move
from sim.games.fleet.rules.refit import Heal, Hire, Mend, Patch, ToYard
from sim.games.fleet.rules.rounds import Done, EndRound
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.rules.ships import DESIGNS
from sim.games.fleet.rules.state import crew_check
from tests.games.fleet.games import CLASSES, Game, blue, red, site

ONE_ROUND = {"victory.rounds": 1}
DRIVE = Mend("A", "jump drive")


def test_initiative_is_rolled_again_on_a_tie_and_the_winner_pilots_first():
    state = Game().run(EndRound(), 3, 3, 2, 5).state
    assert (state.turn, state.first, state.side, state.phase) == (2, 1, 1, "piloting")


def test_crews_check_on_13_11_and_9():
    ships = [blue("A", 3, quality=each) for each in ("average", "good", "elite")]
    assert [crew_check(Game().state.rules, each.company).chance * 20 for each in ships] == [8, 10, 12]
    assert crew_check(Game().state.rules, replace(ships[0], wounded=True).company).chance * 20 == 7


def test_a_carrier_launches_one_wing_a_round_on_a_check():
    assert [DESIGNS[CLASSES[size]].wings for size in range(4, 9)] == [0, 4, 12, 24, 48]
    game = Game(blue("A", 5, wings=3))
    assert game.end_round(12)["A"].wings == 3
    assert (game.end_round(13)["A"].wings, game["A 1"].hull, game["A 1"].su) == (2, 15, 3)
    assert game.do(Launching("A", False)).end_round()["A"].wings == 2
    assert Game(blue("A", 5, wings=3, damaged=("communications",))).end_round()["A"].wings == 3


def test_a_side_with_no_powered_ship_loses():
    game = Game(blue("A", 3), red("B", 3), spare=False).do(PowerDown("A"))
    assert game.state.result.winner == 1
    game.refuses(Done(), "The game is over")


@pytest.mark.parametrize(("size", "winner"), [(3, 0), (4, None), (5, 1)])
def test_at_the_limit_the_classes_under_power_decide(size, winner):
    game = Game(blue("A", 4), red("B", size), red("C", 8, off=True), options=ONE_ROUND)
    assert game.run(EndRound()).state.result.winner == winner


def test_an_evacuation_is_won_at_its_number_and_lost_when_that_is_out_of_reach():
    def game(people, options=ONE_ROUND):
        goal = Objective("evacuate", 0, people=people)
        return Game(site("Town", "city"), red("B", 2, 1), objective=goal, options=options)

    assert [game(people).run(EndRound()).state.result.winner for people in (800, 801)] == [0, 1]
    unhurried = [game(people, {"victory.rounds": 20}) for people in (9900, 9901)]
    shelled = [each.at("bombardment", 1).do(Fire("B", "Town"), 20, 1) for each in unhurried]
    assert [each.state.result and each.state.result.winner for each in shelled] == [None, 1]


def test_a_prize_must_be_brought_home_even_with_no_enemy_left():
    goal, prize = Objective("prize", 0, ship="B", home=6), blue("B", 5, 4, crew=0, prize=True)
    game = Game(blue("A", 4), prize, objective=goal, spare=False).do(Grapple("A", "B")).end_round()
    assert not game.state.result
    assert game.do(Move("A", 6)).state.result.winner == 0
    game = Game(blue("A", 7), red("B", 5, off=True), objective=goal).do(Dock("A", "B")).do(Plot("A"))
    assert game.phase("navigation", 13).state.result.winner == 0


def refit(*ships, **options):
    """Blue win the first battle on time."""
    return Game(blue("Flag", 8), *ships, battles=2, options=ONE_ROUND | options).run(EndRound())


def test_the_winner_takes_the_hulks_and_ships_go_on_as_they_are():
    worn = blue("A", 4, 7, station=2, hull=5, crew=2, damaged=("sensors",), stage="jumped")
    game = refit(
        worn, red("B", 3, off=True), red("Late", 4, stage="waiting"), red("Gone", 2, stage="destroyed")
    )
    assert (game.state.phase, game["B"].side, game["B"].crew, game["A"].weeks) == ("refit", 0, 0, 4)
    game.do(Done()).do(Done(), 6, 1)
    assert (game.state.battle, game.state.turn, game.state.last_round) == (2, 2, 2)
    assert game["A"] == replace(worn, su=2, stage="present")
    assert (game["Late"].stage, game["Gone"].stage) == ("present", "destroyed")


def test_a_week_of_hull_work_restores_a_d6_times_class():
    game = refit(blue("A", 4, hull=1), blue("W", "wing", hull=6, fighters=2), **{"repair.weeks": 2})
    assert [game.do(Patch("A"), face)["A"].hull for face in (3, 4)] == [13, 29]
    game.refuses(Patch("A"), "no weeks left")
    assert (game.do(Patch("W"), 6)["W"].hull, game["W"].fighters) == (10, 2)
    game.refuses(Patch("W"), "needs no work")


def test_a_system_takes_a_week_and_a_check_at_minus_two_in_space():
    ship, mend = blue("A", 4, damaged=("weapons",)), Mend("A", "weapons")
    assert [refit(ship).do(mend, face)["A"].damaged for face in (14, 15)] == [("weapons",), ()]
    assert [refit(ship).do(ToYard("A")).do(mend, face)["A"].damaged for face in (12, 13)] == [
        ("weapons",),
        (),
    ]
    assert refit(ship).do(mend, 1)["A"].weeks == 3
    refit(ship, yard="none").refuses(ToYard("A"), "no yard")
    Game(ship).refuses(mend, "in the refit")


def test_crew_are_hired_and_healed_but_not_repaired():
    game = refit(blue("A", 6, crew=1, captain="Oru", wounded=True))
    game.refuses(Mend("A", "crew"), "Crew cannot be repaired")
    assert game.do(Hire("A"))["A"].crew == 3
    assert game.do(ToYard("A")).do(Hire("A"))["A"].crew == 9
    assert not game.do(Heal("A"))["A"].wounded


@pytest.mark.parametrize(("yard", "drive"), [("first-class", "sound"), ("ordinary", "jury-rigged")])
def test_only_a_first_class_yard_truly_repairs_a_jump_drive(yard, drive):
    game = refit(blue("A", 4, damaged=("jump drive",)), yard=yard)
    game.refuses(ToYard("A"), "jump drive is damaged")
    assert game.do(DRIVE, 15)["A"].drive == "jury-rigged"
    game.refuses(DRIVE, "Only a first-class yard")
    game.do(ToYard("A"), 13)
    assert (game.do(DRIVE, 13) if game.allows(DRIVE) else game)["A"].drive == drive


def test_a_jury_rigged_drive_burns_out_until_the_next_refit():
    rigged = blue("A", 4, drive="jury-rigged")
    game = refit(rigged).do(ToYard("A"), 12)
    game.refuses(DRIVE, "burnt out until the next refit")
    game.do(Done()).do(Done(), 6, 1).refuses(Plot("A"), "burnt out")
    fled = Game(rigged).do(Plot("A")).phase("navigation", 13, 12)["A"]
    assert (fled.stage, fled.drive) == ("jumped", "burnt out")
    assert refit(fled).do(DRIVE, 15)["A"].drive == "jury-rigged"
