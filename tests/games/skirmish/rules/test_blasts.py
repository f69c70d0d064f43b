"""Walls shelter from a blast, and one that leaves a roof drops: in play, the odds, the lab and the bot."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sim.dice.sources import Scripted, Seeded
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.lab.best import survey
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import strike_odds
from sim.games.skirmish.odds.trial import trial_strike
from sim.games.skirmish.rules.calling.calls import CallStrike
from sim.games.skirmish.rules.events.support import Caught, Struck
from sim.games.skirmish.rules.models import Battery
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.strikes.blast import danger, hit_grid
from tests.games.skirmish.games import KIT, blue, events, game, only, play, red, ship
from tests.tables import block

GUN = red("Gun", 40, 15, weapons=("frag missile",), facing=270)
OUTSIDE, INSIDE = blue("Outside", 20.5, 15), blue("Inside", 19.1, 15)
WALL = block("Wall", 19.6, 10, 20, 20, 6, walkable=False)
FIRE = Shoot("Gun", "Outside", "frag missile")
BARRAGE, TORPEDO = KIT.support_weapons["barrage"], KIT.support_weapons["torpedo"]
HIT, MISS, NO_WOUND, TRIALS = 5, 1, 1, 600


def fates(outcome):
    return {each.target: each.fate for each in events(outcome, Caught)}


def near(count, chance):
    return count / TRIALS == pytest.approx(chance, abs=4 * (chance * (1 - chance) / TRIALS) ** 0.5)


@pytest.mark.parametrize("weapon", [BARRAGE, TORPEDO])
def test_the_chances_on_a_grid_are_those_of_play(weapon):
    state = game(INSIDE, WALL, block("Roof", 17, 16, 19, 18, 3))
    weapon = replace(weapon, deviation=0)
    zone = danger(state.rules, state.body(INSIDE), weapon.radius, weapon.penetrating)
    seen = set()
    for x in np.arange(15.2, 23, 0.7).tolist():
        for y in (15.1, 16.3):
            struck = trial_strike(state, weapon, (x, y), Scripted([1, 1], [], Seeded(1)))
            played = 0
            for caught in events(struck, Caught):
                played = caught.roll.chance if caught.roll else int(caught.fate == "hit")
            z = only(struck, Struck).at[2]
            assert hit_grid(state, zone, np.array([x]), np.array([y]), np.array([z])) == [played]
            seen.add(played)
    assert seen == {0, 0.5, 1}


def test_a_wall_shelters_from_a_missile_and_is_named():
    outcome = play(game(GUN, OUTSIDE, INSIDE, WALL, phase="shooting"), FIRE, HIT, NO_WOUND)
    assert fates(outcome) == {"Outside": "hit", "Inside": "sheltered"}
    assert only(outcome, "blast.walls").line.text == "Wall stands between it and the blast"


@pytest.mark.parametrize(
    ("wall", "weapon", "ruling", "chance"),
    [
        (WALL, BARRAGE, "shelter", 0),
        (replace(WALL, top=1.25), BARRAGE, "shelter", 0),
        (replace(WALL, top=1.2), BARRAGE, "shelter", 1),
        (replace(WALL, base=0.5), BARRAGE, "shelter", 1),
        (WALL, TORPEDO, "shelter", 1),
        (WALL, BARRAGE, "ignore", 1),
    ],
)
def test_only_a_piece_over_the_whole_height_shelters_from_a_strike(wall, weapon, ruling, chance):
    state, weapon = game(INSIDE, wall, options={"blast_walls": ruling}), replace(weapon, deviation=0)
    outcome = trial_strike(state, weapon, (20.5, 15), Scripted([1, 1, NO_WOUND]))
    assert fates(outcome) == {"Inside": "hit" if chance else "sheltered"}
    assert strike_odds(state, weapon, 12, (20.5, 15)).hit == {"Inside": chance}


@pytest.mark.parametrize(("top", "fate"), [(2, "hit"), (2.5, "sheltered")])
def test_a_ship_needs_a_wall_as_tall_as_itself(top, fate):
    state = game(ship(17.5, 15), replace(WALL, top=top))
    outcome = trial_strike(state, replace(BARRAGE, radius=6), (20.5, 15), Scripted([1, 1, 1]))
    assert fates(outcome) == {"Ship": fate}


def test_strike_odds_among_walls_are_the_frequencies_of_real_strikes():
    corner = block("Corner", 15, 16, 19.6, 16.3, 2, walkable=False)
    state = game(OUTSIDE, INSIDE, WALL, corner, options={"nerve.friend": 0})
    hit = Counter()
    for seed in range(TRIALS):
        outcome = trial_strike(state, BARRAGE, (20.5, 16), Seeded(seed))
        hit.update(name for name, fate in fates(outcome).items() if fate == "hit")
    odds = strike_odds(state, BARRAGE, 7, (20.5, 16)).hit
    assert odds["Inside"] < 0.05 < 0.25 < odds["Outside"]
    assert all(near(hit[name], chance) for name, chance in odds.items())


@pytest.mark.parametrize("aim", [(20.5, 15), (18, 14), (22, 18)])
def test_the_labs_map_knows_the_walls(aim):
    plan = Plan(game(OUTSIDE, INSIDE, WALL), BARRAGE)
    judge = Judge(plan)
    node = tuple(round(each / judge.grid.step) for each in aim)
    assert judge.map()[node] == pytest.approx(judge.score(plan.odds(aim)), abs=0.01)


@pytest.mark.parametrize(("ruling", "strikes"), [("shelter", True), ("ignore", False)])
def test_the_bot_strikes_beside_a_friend_whom_a_wall_shelters(ruling, strikes):
    friend = red("Ash", 19.1, 15, weapons=())
    state = game(friend, OUTSIDE, blue("Sal", 21.5, 15), WALL, options={"blast_walls": ruling})
    hq = replace(state.hq(0), targeting=12, batteries=(Battery(BARRAGE),))
    state = replace(state, sides=(replace(state.sides[0], hq=hq), state.sides[1]))
    assert isinstance(Bot().decide(state).command, CallStrike) == strikes


ROOF = block("Roof", 10, 10, 21, 20, 4)
ON_ROOF = replace(OUTSIDE, at=(20.5, 15, 4))


@pytest.mark.parametrize(
    ("more", "height"),
    [
        ((), 0),
        ((block("Shed", 21, 10, 30, 20, 2),), 2),
        ((block("Canopy", 21, 10, 30, 20, 9, base=8),), 0),
    ],
)
def test_a_blast_that_scatters_off_a_roof_drops(more, height):
    gun = replace(GUN, at=(20.5, 2, 0), facing=0)
    target = replace(ON_ROOF, at=(20.5, 10.5, 4))
    state = game(gun, target, blue("Below", 22.5, 12, height), ROOF, *more, phase="shooting")
    outcome = play(state, FIRE, MISS, 1, NO_WOUND, bearings=[90])
    assert only(outcome, Struck).at == (22.5, 10.5, height)
    assert fates(outcome) == {"Outside": "sheltered", "Below": "hit"}


def test_a_missiles_odds_on_a_roof_by_a_wall_are_the_frequencies_of_real_shots():
    chimney = block("Chimney", 19, 14, 19.5, 20, 7, base=4)
    state = game(GUN, ON_ROOF, ROOF, chimney, phase="shooting", options={"shooting.blast-step": 0.4})
    outcomes = (SKIRMISH.apply(state, FIRE, Seeded(seed)) for seed in range(TRIALS))
    hits = sum(fates(each).get("Outside") == "hit" for each in outcomes)
    in_the_open = game(GUN, OUTSIDE, phase="shooting", options={"shooting.blast-step": 0.4})
    assert near(hits, shot_odds(state, FIRE.shot(state)).hit)
    assert not near(hits, shot_odds(in_the_open, FIRE.shot(in_the_open)).hit)


def test_the_best_aim_prefers_two_on_their_feet_to_three_who_are_down():
    down = [blue(name, x, 24, down=True) for name, x in (("A", 23), ("B", 24), ("C", 25))]
    state = game(*down, blue("D", 8, 8), blue("E", 10, 8))
    first, second = survey(Plan(state, BARRAGE), 2).best
    assert first.odds.hit["D"] > 0.25
    assert second.score == pytest.approx(sum(second.odds.hit[each.name] for each in down) / 5, abs=0.01)
