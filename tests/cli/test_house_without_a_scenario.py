"""--house on the commands that take no scenario."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "setting"),
    [
        ("rules", "pilot.ld=5"),
        ("odds travel", "travel.time=3"),
        ("odds comms", "call.target=9"),
        ("odds ram --class 3 --target-class 7", "ram_larger_ignores=1-2"),
        ("odds suppression --models 4 --attack-dice 9", "suppression=off"),
    ],
)
def test_a_file_s_setting_does_what_the_rule_option_does(facts, line, setting):
    name, value = setting.split("=")
    Path("a.toml").write_text(f'[options]\n{name} = "{value}"', "utf-8")
    assert facts(f"{line} --house a.toml") == facts(f"{line} --rule {setting}") != facts(line)


def test_a_ram_takes_the_file_s_types_of_ship(facts):
    Path("a.toml").write_text("[type.dreadnought]\nhull = 1", "utf-8")
    line = "odds ram --class 1 --target-class 8"
    assert facts(line)["target"]["zero_hull"] < facts(f"{line} --house a.toml")["target"]["zero_hull"]
