"""Weapons in a file: dice, modes, and designs of the file's own."""

import tomllib

import pytest

from sim.errors import BadInput
from sim.files.forms import Location
from sim.games.skirmish.files.kit import KitKeys, read_kit, stock_kit
from sim.games.skirmish.rules.kit import Weapon


def weapons(text):
    place = Location("kit.toml")
    kit = read_kit(KitKeys.read(tomllib.loads(f"[weapon]\n{text}"), place), stock_kit())
    place.refuse_faults()
    return kit.weapons


@pytest.mark.parametrize(
    ("typed", "read"), [("D6", "d6"), ("1d3", "d3"), ("2D6 + 1", "2d6+1"), ("d10", "d10")]
)
def test_damage_is_any_dice(typed, read):
    assert weapons(f'autogun.damage = "{typed}"')["autogun"].damage == read


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('autogun.damage = "lots"', "is not dice"),
        ('autogun.damage = "11d6"', "is not dice"),
        ('autogun.damage = "5d6"', "too many dice"),
        ("flamer.template = 8", "narrower"),
        ("autogun.mode.burst.range = [9, 3]", "short range must come first"),
        ('"grenade launcher".usual_load = "pie"', "pie"),
    ],
)
def test_a_bad_weapon_is_refused(entry, fault):
    with pytest.raises(BadInput, match=fault):
        weapons(entry)


def test_a_change_reaches_a_guns_modes_and_a_launchers_usual_load():
    kit = weapons('lasgun.strength = 4\n"frag missile".radius = 3')
    hotshot = kit["lasgun"].in_mode(kit["lasgun"].modes[0])
    assert hotshot.blow(stock_kit().profiles["ganger"]).strength == 5
    assert kit["missile launcher"].usual_load.radius == 3


def test_a_files_own_design_takes_nothing_from_a_later_stock_weapon():
    kit = weapons(
        'flamer = { range = [4, 8], strength = 5 }\n"power fist" = { kind = "melee", strength = 6 }'
    )
    assert kit["flamer"] == Weapon("flamer", range=(4, 8), strength=5)
    assert kit["power fist"] == Weapon("power fist", "melee", strength=6)
    assert weapons("flamer = { stock = true, range = [9, 9], strength = 5 }")["flamer"].template == 2.5
    assert weapons("flamer.strength = 5")["flamer"].template == 2.5
    assert weapons("boltgun = { range = [9, 20], strength = 5 }")["boltgun"].save == -1
