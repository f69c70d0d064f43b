import re

import pytest

from sim.errors import BadInput
from sim.games.skirmish.rules.kit import STOCK_RULES


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("travel.time", "High Orbit", 18),
        ("hot-and-heavy.to-hit", "−3", -3),
        ("landing.reach", '2.5"', 2.5),
        ("storm", True, "on"),
        ("precise_tie", "on target", "on-target"),
    ],
)
def test_a_setting_reads_what_a_player_would_write(name, given, value):
    assert STOCK_RULES.changed({name: given}).values[name] == value
    assert STOCK_RULES.values[name] != value


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("travel.tim", 9, "Did you mean travel.time"),
        ("pilot.ld", 7.5, "a whole number from 1 to 12"),
        ("pilot.ld", 13, "a whole number from 1 to 12"),
        ("pilot.ld", True, "a whole number"),
        ("landing.reach", "nan", "a number from 1 to 12"),
        ("crash_damage", "none", "both, ship or aboard"),
    ],
)
def test_a_bad_setting_is_refused_with_what_would_do(name, given, reason):
    with pytest.raises(BadInput, match=reason):
        STOCK_RULES.changed({name: given})


def test_a_misspelt_rule_cannot_be_swapped():
    with pytest.raises(BadInput, match=r"Did you mean landing\.check"):
        STOCK_RULES.swapped("landing.chek", print)


def test_a_rules_text_follows_its_numbers():
    assert "Adds 5 to the check" in STOCK_RULES.changed({"touch-and-go.modifier": 5}).explain("touch-and-go")


def test_every_stock_rule_has_a_standing_and_a_whole_text():
    for name, rule in STOCK_RULES.rules.items():
        assert set(rule.standing.split(", ")) <= {"Text", "Base", "Base?", "House"}
        assert not re.search("[{}]", STOCK_RULES.explain(name))


def test_every_default_is_within_its_own_bounds():
    for setting in STOCK_RULES.settings.values():
        assert setting.read(setting.default) == setting.default


def test_one_direction_is_no_scatter_model():
    with pytest.raises(BadInput, match="from 0 to 36 other than 1, not '1'"):
        STOCK_RULES.changed({"scatter.directions": 1})
