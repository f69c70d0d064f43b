import pytest

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.bot.options import SEAT
from sim.games.skirmish.rules.kit import STOCK_RULES, Blow
from sim.games.skirmish.rules.postgame.advances import ChooseTable, Learn, advances_due
from sim.games.skirmish.rules.state import Step
from sim.games.skirmish.rules.wounds.harm import land_hit
from tests.games.skirmish.games import KIT, blue, game, play, red, resolve, verdicts
from tests.games.skirmish.postgame.aftermath import card, casualty, changes, ended, part, veteran

LEVELS = [6, 11, 16, 21, 31, 41, 51, 61, 81, 101, 121, 141, 161, 181, 201, 241, 281, 321, 361, 401]


def advanced(*faces, **fighter):
    """One advance, on these dice."""
    return part(ended(veteran(xp=30, **fighter)), "experience", 1, *faces)


def two_dice(total):
    return total // 2, total - total // 2


def test_advances_come_at_exactly_these_totals():
    assert [xp for xp in range(1, 600) if advances_due(STOCK_RULES, xp - 1, xp)] == LEVELS
    assert advances_due(STOCK_RULES, 6, 21) == 3


@pytest.mark.parametrize(
    ("role", "winner", "hits", "gain"),
    [
        ("ganger", 0, 0, 4),
        ("ganger", 1, 2, 14),
        ("leader", 0, 1, 19),
        ("leader", 1, 0, 4),
        ("leader", None, 0, 4),
    ],
)
def test_experience_for_surviving_wounding_and_winning(role, winner, hits, gain):
    outcome = part(ended(veteran(role=role), winner=winner, hits={"Ann": hits}), "experience", 4)
    assert card(outcome).xp == 101 + gain


def test_neither_the_dead_nor_those_who_stayed_in_orbit_gain_any():
    outcome = part(ended(casualty(), red("Bo", xp=25)), "injuries, experience", 1, 1)
    assert card(outcome, "Bo").xp == 25


@pytest.mark.parametrize(
    ("role", "faces", "xp"),
    [("juve", (2,), 2), ("ganger", (6, 2), 28), ("heavy", (1, 2), 63), ("leader", (6, 2), 68)],
)
def test_starting_experience_brings_no_advances(role, faces, xp):
    outcome = part(ended(veteran(role=role, xp=0)), "experience", *faces)
    assert (card(outcome).xp, changes(outcome)) == (xp, {})


class Strikes(Step):
    def __init__(self, victim, damage):
        self.victim = victim
        self.damage = damage

    def run(self, play):
        land_hit(play, self.victim, Blow(3, self.damage), by="Ann")


@pytest.mark.parametrize(
    ("victim", "damage", "faces", "hits"),
    [
        ("Foe", 1, (3,), {}),
        ("Foe", 1, (4, 1), {"Ann": 1}),
        ("Foe", "d3", (4, 6, 1, 1, 1), {"Ann": 1}),
        ("Bo", 1, (4, 1), {}),
    ],
)
def test_a_wounding_hit_counts_once_and_only_on_an_enemy(victim, damage, faces, hits):
    state = game(veteran(), veteran("Bo"), blue("Foe", 30, 30))
    assert resolve(state, Strikes(victim, damage), *faces).state.hits == hits


@pytest.mark.parametrize(
    ("total", "first", "second"),
    [(5, "s", "a"), (6, "ws", "bs"), (7, "i", "ld"), (8, "ws", "bs"), (9, "w", "t")],
)
def test_a_die_picks_between_two_characteristics(total, first, second):
    assert changes(advanced(*two_dice(total), 3)) == {first: 1}
    assert changes(advanced(*two_dice(total), 4)) == {second: 1}


@pytest.mark.parametrize("total", [2, 4, 10, 12])
def test_the_ends_of_the_table_are_skills(total):
    assert advanced(*two_dice(total)).state.decision == ChooseTable("Ann")


@pytest.mark.parametrize(
    ("total", "highest"),
    [(5, {"s": 4, "a": 3}), (6, {"ws": 6, "bs": 6}), (7, {"i": 6, "ld": 9}), (9, {"w": 3, "t": 4})],
)
def test_nothing_rises_above_its_highest(total, highest):
    assert advanced(*two_dice(total), profile=highest).state.decision == ChooseTable("Ann")
    for key, most in highest.items():
        assert changes(advanced(*two_dice(total), profile=highest | {key: most - 1})) == {key: 1}


@pytest.mark.parametrize(("face", "skill"), [(1, "Catfall"), (4, "Sprint")])
def test_a_skill_is_rolled_among_the_played_ones_that_the_fighter_lacks(face, skill):
    outcome = play(advanced(1, 1, skills=["Dodge"]).state, Learn("Agility"), face)
    assert card(outcome).skills == (KIT.skills["Dodge"], KIT.skills[skill])
    assert outcome.events[0].roll.sides == 4


def test_the_last_skill_of_a_table_needs_no_roll_and_then_the_table_is_closed():
    known = ["Armourer", "Weaponsmith"]
    assert verdicts(play(advanced(1, 1, skills=known).state, Learn("Techno"))) == ["Medic"]
    assert "can learn from Agility" in Learn("Techno").refusal(advanced(1, 1, skills=[*known, "Medic"]).state)


def test_a_fighter_who_knows_every_skill_does_not_jam_the_post_game():
    assert advanced(1, 1, skills=KIT.skills).state.result


def test_no_one_learns_what_it_could_never_use():
    def on_offer(**fighter):
        state = advanced(1, 1, **fighter).state
        return {each.name for table in state.decision.tables(state).values() for each in table}

    assert on_offer(role="leader", weapons=["heavy stubber"]) - on_offer() == {"Iron Will", "Bulging Biceps"}
    assert on_offer(weapons=["laspistol"] * 2) ^ on_offer() == {"Gunfighter", "Marksman"}


@pytest.mark.parametrize(("weapon", "table"), [("lasgun", "Shooting"), ("chainsword", "Combat")])
def test_the_bot_picks_a_table_to_suit_the_weapons_and_every_table_is_an_option(weapon, table):
    state = advanced(1, 1, weapons=[weapon]).state
    assert Bot().decide(state).command == Learn(table)
    assert [option.using[0] for _, option in SEAT.offers(state)] == list(state.decision.tables(state))


@pytest.mark.parametrize(("faces", "role"), [((1,), "juve"), ((2, 3, 3, 1), "ganger")])
def test_a_juve_is_a_ganger_from_21(faces, role):
    after = card(part(ended(veteran(role="juve", xp=19)), "experience", *faces))
    assert (after.role, after.profile.bs) == (role, 2)


def test_the_best_leadership_takes_over_from_a_dead_leader():
    state = ended(casualty(role="leader"), veteran("Bo", xp=110), veteran("Cy", profile={"ld": 8}))
    outcome = part(state, "injuries, experience", 1, 1, 1, 1)
    assert (card(outcome, "Bo").role, card(outcome, "Cy").role) == ("ganger", "leader")
