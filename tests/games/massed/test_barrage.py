"""A barrage from orbit: its rules with scripted dice, its odds, the bot, the playtest and the window."""

from collections import Counter
from dataclasses import replace

import pytest

import sim
from sim.dice.sources import Scripted, Seeded
from sim.draw.theme import OBSTRUCTED
from sim.files.autosaves import autosaves
from sim.files.save import read_save
from sim.files.scenario import parse_scenario
from sim.games.massed.api import BARE
from sim.games.massed.bot import Bot
from sim.games.massed.bot.options import offers
from sim.games.massed.draw.barrage import draw_barrages
from sim.games.massed.game import MASSED
from sim.games.massed.odds import barrage_odds, losses_on_target
from sim.games.massed.playtest import MEASURES, Games
from sim.games.massed.rules.events import Burst
from sim.games.massed.rules.fighting.barrage import Barrage, Overhead
from sim.games.massed.rules.turn.turn import Hold
from tests.games.massed.armies import Held, battle, blue, red

ON_TARGET = 2, 3  # two under Targeting, from low orbit
MISSES = (1,) * 8
FIELD = """
game = "massed"
table = { width = 100, depth = 100 }
options = { side-1.ship = true, side-2.ship = true, side-2.orbit = "high", massed.turns = 2 }
[[side]]
name = "Guard"
unit = [{ name = "Able", stands = { "guard infantry" = 10 }, at = [30, 5] }]
[[side]]
name = "Raiders"
unit = [{ name = "Rat", stands = { "raider mob" = 6 }, at = [60, 90] }]
"""


def overhead(*units, rules=BARE.rules, options=()):
    state = battle(*units, rules=rules, options={"side-1.ship": "on", **dict(options)})
    return replace(state, stack=(Overhead("barrage"), Held("first fire")))


def duel(stands=6, **keys):
    return overhead(red("A", 4, 100, 20), blue("B", stands, 100, 100), **keys)


def call(state, aim, *faces, bearings=()):
    dice = Scripted(faces, bearings)
    outcome = MASSED.apply(state, Barrage(aim), dice)
    assert not dice.faces_left
    return outcome.state, outcome.events


def burst(events):
    return next((each for each in events if isinstance(each, Burst)), None)


def test_it_needs_a_ship_and_a_point_on_the_table_and_comes_once_a_turn():
    assert "no ship overhead" in Barrage((9, 9)).refusal(
        duel(options={"side-1.ship": "off", "side-2.ship": "on"})
    )
    assert "on the table" in Barrage((-1, 9)).refusal(duel())
    after, _ = call(duel(), (9, 190), *ON_TARGET)
    assert "first fire phase" in Barrage((9, 9)).refusal(after)


@pytest.mark.parametrize(("stands", "counters"), [(8, 1), (9, 0)])
def test_its_eight_dice_suppress_eight_stands_though_none_hits(stands, counters):
    after, _ = call(duel(stands), (100, 100), *ON_TARGET, *MISSES)
    assert (after.units["B"].counters, after.units["B"].models) == (counters, stands)


def test_the_dice_are_shared_by_friend_and_foe_and_all_count_against_each():
    state = overhead(red("A", 1, 100, 96), red("Far", 1, 9, 9), blue("B", 3, 100, 101, tested=True))
    after, events = call(state, (100, 100), *ON_TARGET, 4, 3, 3, 3, 3, 3, 3, 3)
    assert burst(events).under == (("B", 3), ("A", 1))
    assert [each.dice for each in events if each.rule == "massed.fire"] == [6, 2]
    assert [(each.models, each.counters) for each in after.on_table] == [(1, 1), (1, 0), (2, 1)]


@pytest.mark.parametrize(("x", "under"), [(106, True), (106.01, False)])
def test_its_radius_is_six_centimetres(x, under):
    _, events = call(duel(1), (x, 100), *ON_TARGET, *MISSES * under)
    assert bool(burst(events).under) == under


@pytest.mark.parametrize(("orbit", "faces"), [("close", (4,)), ("low", (1, 3)), ("high", (1, 1, 2))])
def test_the_orbit_gives_the_dice_and_an_inch_is_two_and_a_half_centimetres(orbit, faces):
    state = duel(options={"side-1.orbit": orbit, "wind.inches": 2})
    _, events = call(state, (50, 50), 3, 4, *faces, bearings=[90])
    assert burst(events).at == (60, 55)
    assert "10 cm at 090° + wind" in [each.line.verdict for each in events]


def test_an_impact_off_the_table_does_nothing():
    state = overhead(red("A", 4, 100, 20), blue("B", 1, 1, 100))
    after, events = call(state, (1, 100), 3, 3, 1, bearings=[270])
    assert not burst(events).on_table
    assert after.units == state.units


@pytest.mark.parametrize(("faces", "through"), [((4, 4), False), ((4, 5, *ON_TARGET), True)])
def test_a_jammed_call_needs_nine_and_is_spent_either_way(faces, through):
    after, events = call(duel(options={"side-1.jamming": "on", "jamming": "on"}), (9, 190), *faces)
    assert bool(burst(events)) == through
    assert (after.phase, after.sides[0].barrages) == ("first fire", 1)


def test_a_house_rule_for_the_skirmishs_scatter_works_here():
    rules = sim.swap_rule(BARE, "scatter.distance", lambda usual, faces: max(faces)).rules
    state = duel(rules=rules)
    assert burst(call(state, (50, 50), 3, 4, 2, 4, bearings=[0])[1]).at == (50, 60)
    assert barrage_odds(state, (50, 50)).spread.radii.max() == 15


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"wind.inches": 2, "wind.bearing": 200, "scatter.hit-faces": 1, "side-1.jamming": "on"},
        {"scatter.die": "artillery", "scatter.directions": 8, "side-1.orbit": "close"},
    ],
)
def test_the_odds_match_the_engines_frequencies(options):
    units = red("A", 6, 22, 36, ranks=2), blue("B", 6, 20, 53, ranks=2), blue("C", 10, 6, 60, ranks=3)
    state = overhead(*units, options=options)
    aim = 16, 50
    odds = barrage_odds(state, aim)
    seen = Counter()
    for seed in range(500):
        events = MASSED.apply(state, Barrage(aim), Seeded(seed)).events
        if fell := burst(events):
            names = {name for name, _ in fell.under}
            seen.update(
                ["through", *names, *(f"{each.target}!" for each in events if getattr(each, "suppressed", 0))]
            )
            seen.update(enemy=bool(names - {"A"}), off=not fell.on_table)
    chances = {**odds.hit, **{f"{name}!": chance for name, chance in odds.suppressed.items()}}
    chances |= {"enemy": odds.any_enemy, "off": odds.off_table}
    shares = [(seen[name], seen["through"], chance) for name, chance in chances.items()]
    for times, tries, chance in [*shares, (seen["through"], 500, odds.through)]:
        assert abs(times - tries * chance) <= 3.5 * (tries * chance * (1 - chance)) ** 0.5
    assert odds.any_friend == odds.hit["A"] > 0.01
    assert odds.suppressed["C"] == 0 < odds.hit["C"]


def test_the_losses_on_target_are_those_of_its_dice():
    state = duel(4, options={"barrage.dice": 4})
    assert losses_on_target(state, (100, 100)) == pytest.approx((2, 0))


def test_the_bot_shells_the_enemy_but_not_one_among_its_own_units():
    choice = Bot().decide(duel())
    assert barrage_odds(duel(), choice.command.aim).hit["B"] > 0.3
    assert choice.reason.startswith("Calls a barrage to suppress B")
    ring = [red(f"A{n}", 3, 100 + x, 100 + y) for n, (x, y) in enumerate([(0, 3), (0, -3), (6, 0), (-6, 0)])]
    assert Bot().decide(overhead(*ring, blue("B", 1, 100, 100))).command == Hold()


def test_a_players_own_bot_is_offered_it():
    *barrages, (last, _) = offers(duel())
    assert {(option.kind, option.target) for _, option in barrages} == {("barrage", "B")}
    assert barrages[0][1].chance == barrage_odds(duel(), (100, 100)).any_enemy
    assert last == Hold()


def test_the_playtest_counts_a_call_a_turn_for_each_side_with_a_ship():
    row = Games(parse_scenario(FIELD)).changed({"side-2.ship": "off"}).row(1)
    totals = {(each.name, each.side): total for each, total in zip(MEASURES, row.totals, strict=True)}
    assert (totals["barrages", 0], totals["barrages", 1]) == (2, 0)


def test_it_is_aimed_rolled_with_real_dice_and_saved_in_the_window(player, tmp_path):
    (tmp_path / "field.toml").write_text(FIELD, "utf-8")
    player.start(tmp_path / "field.toml")
    player.skip_to(lambda state: (state.phase, state.side) == ("barrage", 0))
    player.click((20, 50))
    assert player.tool.pinned
    player.match.use_real_dice(True)
    player.press("return", "3", "3", "4")
    player.click((40, 50))
    assert burst(player.match.history.events[::-1]).at == pytest.approx((30, 50), abs=0.3)
    assert read_save(autosaves()[0]).history.state.sides[0].barrages == 1


def test_a_foes_aim_is_not_green(player, tmp_path, monkeypatch):
    inks = set()
    (tmp_path / "field.toml").write_text(FIELD, "utf-8")
    player.start(tmp_path / "field.toml")
    player.skip_to(lambda state: (state.phase, state.side) == ("barrage", 0))
    player.click((20, 50))
    player.press("return")
    player.match.players[0] = "steady"
    player.shell.draw()
    monkeypatch.setattr("sim.games.massed.draw.barrage.draw_aim", lambda *given: inks.add(given[-1]))
    own = [each for each in player.match.history.events if each.side == 0]
    draw_barrages(player.shell.screen.view.table.board, own)
    assert inks == {OBSTRUCTED}
