"""What ships carry from one battle of a campaign to the next."""

from dataclasses import replace

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.engine.game import Begin
from sim.files.numbers import with_numbers
from sim.files.save import read_save, write_save
from sim.games.fleet.campaign import CAMPAIGNING, FACTS
from sim.games.fleet.game import FLEET
from sim.games.fleet.rules.refit import Hire, Patch
from sim.games.fleet.rules.rounds import Done, EndRound
from sim.games.fleet.rules.scenario import Objective
from tests.games.fleet.games import Game, blue, red, site


def scenario_of(*models, **others):
    return Game(*models, spare=False, options={"victory.rounds": 1}, **others).state.scenario


def mustered(scenario):
    return [CAMPAIGNING.muster(scenario, side) for side in (0, 1)]


def fought(scenario, **harm):
    """A battle that runs out of time, with those changes to its ships."""
    game = Game()
    ships = {each.name: replace(each, **harm.get(each.name, {})) for each in scenario.ships}
    game.state = replace(FLEET.set_up(scenario), ships=ships, turn=1)
    return game.run(EndRound())


def survivors(scenario, state):
    return [CAMPAIGNING.force_after(state, side, force) for side, force in enumerate(mustered(scenario))]


FIRST = scenario_of(
    blue("Boat", 2), blue("Flag", 6), blue("Runner", 3), red("Maul", 5), red("Gnat", 2), red("Wasp", 3)
)
HARM = {
    "Flag": {"hull": 10, "damaged": ("sensors",)},
    "Runner": {"stage": "jumped"},
    "Maul": {"damaged": ("engines", "weapons")},
    "Gnat": {"stage": "destroyed"},
}


def test_the_facts_count_a_hulk_that_falls_to_the_winner_as_lost():
    ended = fought(FIRST, **HARM).state
    ours, theirs = (CAMPAIGNING.facts_of(ended, side) for side in (0, 1))
    assert ours.keys() == FACTS.keys()
    assert {name: value for name, value in ours.items() if value} == {
        "flagship_sensors_damaged": True,
        "flagship_hull": 1000 // FIRST.ships[1].hull,
        "ships_left": 4,
        "ships_jumped": 1,
        "prizes": 1,
        "class_left": 8,
    }
    assert {name: value for name, value in theirs.items() if value} == {
        "flagship_lost": True,
        "ships_lost": 2,
        "ships_left": 1,
        "class_left": 3,
    }


def test_the_facts_of_the_surface():
    ground = site("Gun", "battery"), site("Town", "city", strength=900)
    ended = fought(scenario_of(blue("A", 4), red("B", 3), *ground)).state
    ended = replace(ended, sites={**ended.sites, "Town": replace(ground[1], strength=500, saved=300)})
    facts = CAMPAIGNING.facts_of(ended, 0)
    assert (facts["batteries_left"], facts["people_safe"], facts["people_dead"]) == (1, 300, 100)


def test_ships_go_on_as_the_refit_leaves_them_even_with_the_sides_changed_over():
    game = fought(FIRST, **HARM)
    game.state = CAMPAIGNING.interlude(game.state, mustered(FIRST), False)
    game.do(Begin()).do(Patch("Flag"), 2).do(Hire("Maul")).do(Done()).do(Done())
    assert game.state.result.winner == 0
    ours, theirs = survivors(FIRST, game.state)
    assert [(each.name, each.fate) for each in CAMPAIGNING.roster(theirs)] == [
        ("Wasp", "Unhurt"),
        ("Maul", "Taken by the enemy"),
        ("Gnat", "Destroyed"),
    ]
    assert (CAMPAIGNING.lost(ours), CAMPAIGNING.lost(theirs)) == (0, 2)

    second = scenario_of(blue("Other", 3, 9), red("Stranger", 3, 2), red("Flag", 6, 1))
    ships = CAMPAIGNING.battle(second, [theirs, ours]).ships
    assert {name: (each.side, each.su) for name, each in ships.items()} == {
        "Wasp": (0, 9),
        "Boat": (1, 2),
        "Flag": (1, 1),
        "Runner": (1, 2),
        "Maul": (1, 2),
    }
    assert (ships["Flag"].hull, ships["Flag"].damaged) == (22, ("sensors",))
    assert ships["Maul"].crew == game["Maul"].crew > 0
    assert all(each.stage == "present" and not each.weeks for each in ships.values())


def test_a_side_with_only_hulks_is_too_weak_unless_a_reserve_joins_it():
    hulks = survivors(FIRST, fought(FIRST, **HARM, Wasp={"stage": "jumped", "crew": 0}).state)[1]
    assert CAMPAIGNING.why_too_weak(hulks, FIRST, 1) == "Red have no ship that can fight."
    relieved = scenario_of(*FIRST.ships, red("Relief", 4, stage="waiting"), battles=2)
    assert CAMPAIGNING.why_too_weak(hulks, relieved, 1) is None


def test_a_scenario_of_two_battles_is_fought_one_at_a_time():
    both = scenario_of(*FIRST.ships, red("Relief", 4, stage="waiting"), battles=2)
    ended = fought(CAMPAIGNING.followed(both), **HARM).state
    assert (ended.result.winner, ended.last_battle, ended.ships["Relief"].stage) == (0, False, "waiting")
    second = CAMPAIGNING.battle(both, survivors(both, ended))
    assert second.last_battle
    assert [each.name for each in second.fleet(1)] == ["Wasp", "Relief"]


def test_a_figure_that_was_changed_for_one_battle_does_not_last():
    changed = with_numbers(FIRST, {"Flag.quality": "elite", "Flag.dice": 1, "Maul.move": 1})
    ships = {each.name: each for each in survivors(FIRST, fought(changed, **HARM).state)[0].ships}
    assert (ships["Flag"].quality, ships["Flag"].design) == ("average", FIRST.ships[1].design)
    assert ships["Maul"].design == FIRST.ships[3].design


def test_a_side_that_musters_anew_does_not_wipe_out_a_prize_of_the_same_name():
    ours = survivors(FIRST, fought(FIRST, **HARM).state)[0]
    ships = CAMPAIGNING.battle(FIRST, [ours, mustered(FIRST)[1]]).ships
    assert (ships["Maul"].side, ships["Maul (2)"].side) == (0, 1)


def test_a_later_prize_joins_its_side_unless_it_is_destroyed_already():
    forces = survivors(FIRST, fought(FIRST, **HARM).state)

    def hunt(name):
        later = scenario_of(blue("Flag", 6), red(name, 2), objective=Objective("prize", 0, ship=name))
        return CAMPAIGNING.battle(later, forces)

    assert hunt("Heron").ships["Heron"].powered
    game = Game()
    game.state = hunt("Gnat")
    assert game.do(Begin()).state.result.reason == "Gnat has been destroyed"
    assert CAMPAIGNING.lost(CAMPAIGNING.force_after(game.state, 1, forces[1])) == 2


def test_a_side_whose_only_newcomer_is_already_the_enemys_loses_at_once():
    ours, theirs = survivors(FIRST, fought(FIRST, **HARM).state)
    later = scenario_of(blue("Flag", 6), red("Boat", 2, stage="waiting"), battles=2)
    game = Game()
    game.state = CAMPAIGNING.battle(later, [ours, replace(theirs, ships=())])
    assert game.do(Begin()).state.result.winner == 0
    assert CAMPAIGNING.facts_of(game.state, 1)["flagship_lost"]


def test_karst_is_two_battles_with_one_refit_and_each_leg_can_be_saved(tmp_path):
    running = Running.start(load_campaign("return-to-karst", {"victory.rounds": 1}), 3, ("steady", "steady"))
    legs = []
    while not running.result:
        write_save(tmp_path / "karst.hotlz", running.as_save())
        running = Running(read_save(tmp_path / "karst.hotlz"))
        state = running.history.state
        legs.append((running.battle.name, state.phase, state.last_battle, state.ships["Resolve"].stage))
        running.leave_leg_to_bots()
        running.go_on()
    assert legs == [
        ("First contact", "piloting", False, "waiting"),
        ("First contact", "refit", False, "waiting"),
        ("The return", "piloting", True, "present"),
    ]
    assert running.result.winner == running.standing.fought[-1].winner


def test_a_campaign_and_a_scenario_of_two_battles_carry_over_the_same_ships():
    both = scenario_of(*FIRST.ships, red("Relief", 4, stage="waiting"), battles=2)
    alone = fought(both, **HARM).do(Patch("Flag"), 2).do(Hire("Maul")).do(Done()).do(Done(), 6, 1).state

    game = fought(CAMPAIGNING.followed(both), **HARM)
    game.state = CAMPAIGNING.interlude(game.state, mustered(both), False)
    game.do(Begin()).do(Patch("Flag"), 2).do(Hire("Maul")).do(Done()).do(Done())
    carried = CAMPAIGNING.battle(both, survivors(both, game.state))
    assert carried.ships == {
        each.name: replace(each, prize=False) for each in (*alone.fleet(0), *alone.fleet(1))
    }
