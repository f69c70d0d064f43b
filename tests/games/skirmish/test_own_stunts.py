"""Stunts from a scenario or a house-rule file."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import sim
from sim.engine.battle import House
from sim.errors import BrokenFile, Refused
from sim.files.house import house_text, read_house, with_house
from sim.files.options import Options
from sim.files.saves import decode, encode
from sim.files.scenario import parse_scenario, with_rules
from sim.games.skirmish.bot.flying import _stunts_to_try
from sim.games.skirmish.lab.fire import pot_shot_odds
from sim.games.skirmish.lab.setup import SetUp
from sim.games.skirmish.lab.stunts import by_best_lz, combinations_of, rank_stunts
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.piloting import Flight, dice_odds
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.games.skirmish.rules.settings import Rules

YARD = """
table = { width = 24, depth = 24 }
[[side]]
name = "Raiders"
ship = [{ name = "Kestrel", start = "arriving" }]
fighter = [{ name = "Ash", at = [2, 2] }]
[[side]]
name = "Garrison"
fighter = [{ name = "Zed", at = [22, 22], weapons = ["lasgun"] }]
"""


def yard(text="", *house, **settings):
    files = [House(f"h{number}", f"h{number}.toml", each) for number, each in enumerate(house)]
    return parse_scenario(YARD + text, "yard", Options(settings, files))


def many(number):
    return "".join(f"[stunt.s{each}]\nmodifier = 1\n" for each in range(number))


def test_deviation_is_added_before_the_dice_are_held_at_none():
    rules = yard("[stunt.wild]\ndeviation = 2\n[stunt.calm]\ndeviation = -1").rules
    assert dice_odds(rules, Flight(8, ("wild",)))[0] == Fraction(6, 36)  # 4 or less
    assert dice_odds(rules, Flight(8, ("calm",)))[0] == Fraction(21, 36)  # 7 or less
    assert dice_odds(rules.changed({"landing_scatter": "fixed"}), Flight(8, ("wild", "calm"))) == {3: 1}


def test_a_copy_of_a_stock_stunt_has_its_odds():
    scenario = yard('[stunt."Pin Point"]\nModifier = 3\nprecise = true')
    copy = sim.landing_odds(scenario, (12, 12), stunts=["pin point"])
    assert copy.distances == sim.landing_odds(scenario, (12, 12), stunts=["precise-placement"]).distances
    assert copy.distances != sim.landing_odds(scenario, (12, 12)).distances
    with pytest.raises(Refused, match="Did you mean pin-point"):
        sim.landing_odds(scenario, (12, 12), stunts=["pinpont"])


def test_the_last_to_set_a_number_wins():
    def modifier(scenario):
        return stunts_of(scenario.rules)["hot-and-heavy"].modifier

    options = "[options]\nhot-and-heavy.modifier = 5\n"
    entry = '[stunt."Hot and Heavy"]\nmodifier = 1\n'
    assert modifier(yard(options, entry)) == 1
    assert modifier(yard(entry, options)) == 5
    assert modifier(yard("", entry, **{"hot-and-heavy.modifier": 4})) == 4


def test_the_text_follows_the_effects():
    rules = yard('[stunt.dive]\ntext = "Nose down."\nto_hit = -1', "[stunt.dive]\nmodifier = 4").rules
    assert rules.explain("dive") == (
        "Nose down.\nAdds 4 to the check. Until its next turn, all shots at the ship are at −1."
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[stunt.wind]", "already use the name wind"),
        ("[stunt.values]", "already use the name values"),
        ('[stunt."a.b"]', "only letters"),
        ("[stunt.a]\ndeviation = 7", "deviation: "),
        ("[stunt.a]\nmodifer = 1", "Did you mean modifier"),
        ('[stunt.a]\ntext = "{oops}"', "no setting is called 'oops'"),
        ('[stunt.a]\ntitle = "Hot and Heavy"', "Another stunt has the title"),
        (many(17), "The limit is 20"),
    ],
)
def test_a_bad_stunt_is_named(text, fault):
    with pytest.raises(BrokenFile, match=rf"h0.toml: stunt \(.*{fault}"):
        yard("", text)


def test_a_game_with_a_stunt_of_its_own_is_saved_and_played_on(tmp_path):
    game = sim.Game(yard("", "[stunt.hop]\nmodifier = -12\nlifts_off = true"), seed=1)
    game.save(tmp_path / "before.hotlz")
    game = sim.Game.load(tmp_path / "before.hotlz")
    assert any("Hop" in str(line) for line in game.land((12, 12), stunts=["Hop"]))


def test_a_saved_stunt_cannot_take_the_name_of_the_rulebooks_parts():
    text = json.dumps(encode.whole(yard("[stunt.zzz]").rules))
    assert "zzz" in stunts_of(decode.read(Rules, json.loads(text), STOCK_RULES))
    with pytest.raises(decode.BadData):
        decode.read(Rules, json.loads(text.replace("zzz", "changed")), STOCK_RULES)


def test_a_saved_file_gives_the_same_rules_and_a_file_takes_its_stunts_away():
    scenario = with_house(yard("", "[stunt.hot-and-heavy]\nmodifier = 1"), [read_house("daredevils")])
    scenario = with_house(scenario, [*scenario.house, House("x", "x", "[stunt.hot-and-heavy]\nmodifier = 1")])
    scenario = with_rules(scenario, {"corkscrew.to-hit": -1, "hot-and-heavy.modifier": 2})
    assert yard("", house_text(scenario)).rules.values == scenario.rules.values
    assert list(stunts_of(with_house(scenario, []).rules)) == list(stunts_of(STOCK_RULES))


def test_a_saved_file_holds_the_scenarios_own_stunt():
    scenario = with_rules(yard("[stunt.hop]\nmodifier = 1\nto_hit = -1"), {"hop.modifier": 3})
    assert stunts_of(yard("", house_text(scenario)).rules)["hop"] == stunts_of(scenario.rules)["hop"]


def test_a_question_with_no_scenario_knows_the_stunts():
    rules = Options({"corkscrew.modifier": 4}, [read_house("daredevils")]).over(STOCK_RULES)
    assert stunts_of(rules)["corkscrew"].modifier == 4


def test_the_bot_tries_a_stunt_for_what_it_does():
    known = list(stunts_of(with_house(yard(), [read_house("daredevils")]).rules).values())
    calm = set(_stunts_to_try(known, roofed=False, under_fire=False, worth_leaving=False))
    assert calm == {(), ("precise-placement",), ("slow-and-steady",)}
    assert ("corkscrew",) in _stunts_to_try(known, roofed=False, under_fire=True, worth_leaving=False)


@pytest.mark.parametrize(("own", "rows"), [(0, 16), (4, 256), (6, 176), (16, 211)])
def test_the_ranking_has_a_limit(own, rows):
    assert len(combinations_of(SetUp.of(yard(many(own))).plan)) == rows


def test_at_a_poor_lz_scatter_wins_but_not_at_each_ones_best():
    plan = replace(SetUp.of(yard()).plan, goal="near", objective=(18, 12), reach=3)
    rows = rank_stunts(plan, plan.ship, (6, 12, 0))
    assert "precise-placement" not in rows[0].stunts
    first = by_best_lz(plan, rows)[0]
    assert first.stunts == ("precise-placement",)
    assert first.best.score > 0.58 > rows[0].score


def test_shots_at_a_ship_take_the_modifier_of_each_stunt_that_it_flew():
    game = sim.Game(with_house(yard(), [read_house("daredevils")]), seed=1)
    log = game.land((12, 12), stunts=["slow and steady", "corkscrew"])
    assert any("Slow and Steady (deviation −1)" in str(line) for line in log)
    plan = SetUp.of(with_house(yard(), [read_house("daredevils")])).plan

    def hull_lost(*stunts):
        return pot_shot_odds(replace(plan, stunts=stunts), plan.ship, (8, 8, 0)).hull_lost

    assert hull_lost("corkscrew") < hull_lost("hot-and-heavy") < hull_lost() < hull_lost("slow-and-steady")
