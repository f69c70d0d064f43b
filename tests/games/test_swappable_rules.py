"""Every roll comes from a rule that can be swapped, and play and the odds follow what is swapped in."""

from dataclasses import replace
from fractions import Fraction

import pytest

import sim
from sim.catalogue import GAMES, game_named, game_of
from sim.dice.rolls import Check, Roll
from sim.dice.sources import Seeded
from sim.engine.players import play_out
from sim.engine.rulebook import SWAPPABLE
from sim.games.fleet.api import BARE as SPACE
from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules.ships import DESIGNS, Ship
from sim.games.massed.api import BARE as FIELD
from sim.games.massed.api import suppression_odds
from sim.games.massed.odds import chance_to_fail, forecast
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.wounds.melee import Stance, fight_odds
from sim.lessons.signatures import signature_of
from tests.games.fleet import players
from tests.games.massed import armies
from tests.games.skirmish import opponents

MARKED = 23  # sides, which no stock die has
# Play rolls these d6 itself, as many as the rule on the right says.
COUNTED_BY = {
    "injury": "injury.dice",
    "massed.close-combat": "massed.close-combat",
    "ram.damage": "ram.damage",
    **dict.fromkeys(
        ("fleet.gunnery", "wing.damage", "surface.small-arms", "surface.ship-weapons"), "wing.damage"
    ),
}


class Spy:
    """Stands in for every rule, and notes each roll that none of them has called for."""

    def __init__(self):
        self.depth = 0
        self.last = {}
        self.rolls = set()
        self.strays = set()

    def rule(self, name):
        def watched(rules, *arguments):
            self.depth += 1
            try:
                result = SWAPPABLE[name].__wrapped__(rules, *arguments)
            finally:
                self.depth -= 1
            self.last[name] = result[0] if name == "wing.damage" else result
            return result._replace(sides=MARKED) if isinstance(result, Check) else result

        return watched

    def saw(self, ask):
        self.rolls.add(ask.rule)
        counted = ask.dice == self.last.get(COUNTED_BY.get(ask.rule))
        if not (self.depth or ask.sides == MARKED or counted):
            self.strays.add(ask.rule)


@pytest.mark.parametrize(
    ("name", "player", "seen"),
    [
        ("storm-relay", opponents.Advancer, {"landing.check", "shooting.hit", "injury"}),
        ("iron-junction", armies.Random, {"massed.fire", "massed.save"}),
        ("return-to-karst", players.Random, {"fleet.gunnery", "fleet.critical"}),
    ],
)
def test_every_roll_in_random_play_comes_from_a_swappable_rule(name, player, seen, monkeypatch):
    spy = Spy()
    faces = Seeded.faces

    def watched(dice, ask):
        spy.saw(ask)
        # A marked die falls as a d6, or else nearly every check would go the same way.
        return faces(dice, ask._replace(sides=6) if ask.sides == MARKED and player != players.Random else ask)

    monkeypatch.setattr(Seeded, "faces", watched)
    scenario = sim.load(name)
    functions = {each: spy.rule(each) for each in scenario.rules.rules if each in SWAPPABLE}
    scenario = replace(scenario, rules=replace(scenario.rules, functions=functions))
    game = game_of(scenario)
    play_out(game, game.set_up(scenario), 1, [player(1), player(2)])
    assert spy.rolls >= seen
    # The landing check or the targeting roll counts the scatter dice, and the scatter rules read them.
    assert spy.strays <= {"scatter.direction"}


@pytest.mark.parametrize("game", ["skirmish", "massed", "fleet"])
def test_no_rule_of_the_fighting_takes_a_whole_model(game):
    for name, rule in game_named(game).rules.rules.items():
        if (signature := signature_of(name)) and rule.book != "support":
            assert not signature.records.keys() & {"Fighter", "Craft", "Unit", "Ship", "Site"}, name


def test_every_swappable_rule_is_in_a_rulebook():
    assert SWAPPABLE.keys() <= {name for game in GAMES for name in game_named(game).rules.rules}


def test_a_signature_is_read_from_the_function():
    found = signature_of("massed.save")
    assert found.call == "(usual, weapon: Weapon, profile: Profile) -> Check or None"
    assert found.records["Modifier"] == {"name": "str", "value": "int"}
    assert signature_of("referee") is None


def test_massed_fire_rolls_the_dice_that_a_house_rule_names():
    rules = sim.swap_rule(FIELD, "massed.fire", lambda *_: Check(2, 9, [("smoke", -1)])).rules
    state = armies.battle(armies.red("A", 3, 50, 20), armies.blue("B", 9, 50, 50), rules=rules)
    _, (_, volley) = armies.play(state, armies.fire("A", B=3), 5, 5, 6, 3, 1, 1)
    assert volley.hits == 1
    assert "10+ on 2d6" in volley.line.text
    unit = state.units["A"]
    assert forecast(state, unit, state.units["B"], unit.dice).mean_losses == pytest.approx(3 * 6 / 36)


def test_the_odds_of_a_fight_follow_a_swapped_parry():
    swordsman = Stance(1, 1, (), 4)
    other = Stance(1, 0, (), 3)
    always_one = STOCK_RULES.swapped("melee.parry", lambda *_: 1)
    no_change = STOCK_RULES.swapped("melee.parry", lambda rules, cup, face: face)
    assert fight_odds(always_one, swordsman, other) == (1, 0)
    assert fight_odds(no_change, swordsman, other) == (Fraction(21, 36), Fraction(15, 36))


def test_the_odds_of_a_collision_follow_a_swapped_casualty_roll():
    shaken = SPACE.rules.swapped("fleet.critical", lambda *_: (Roll((8,)), "shaken"))
    shaken = shaken.swapped("ram.damage", lambda *_: 0)
    wing = Ship.new("Wing", 0, DESIGNS["wing"], 1)
    for target, chance in (1, 1), (7, 0):
        rules = shaken.swapped("critical.crew", lambda *_, target=target: Check(1, target))
        assert collision_odds(rules, wing, wing).harm.loses_fighter == chance


def test_a_house_rule_is_given_the_arguments_that_a_call_leaves_out():
    rules = sim.swap_rule(SPACE, "fleet.check", lambda usual, crew, added: Check(1, len(added))).rules
    assert SWAPPABLE["ram.attempt"](rules, Ship.new("Wing", 0, DESIGNS["wing"], 1).company).target == 0


def test_one_test_of_morale_can_be_swapped_without_the_others():
    fearless = sim.swap_rule(FIELD, "suppression.effect", lambda *_: Check(1, 1))
    assert suppression_odds(fearless, models=1, attack_dice=1).may_act == 1
    unit = armies.red("A", 2, 50, 20, counters=1)
    state = armies.battle(unit, armies.blue("B", 9, 50, 50), rules=fearless.rules)
    assert armies.play(state, armies.fire("A", B=1), 1, 1)[0].units["A"].may_act
    assert chance_to_fail(fearless.rules, unit) == Fraction(1, 2)


def test_a_share_above_the_whole_is_refused():
    greedy = sim.swap_rule(FIELD, "suppression.half-move", lambda *_: 50)
    with pytest.raises(sim.BadInput, match=r"suppression\.half-move returned 50 where a number from 0 to 1"):
        suppression_odds(greedy, models=1, attack_dice=1)
