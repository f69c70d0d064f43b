"""Reading `[skill.NAME]` and `[wargear.NAME]`, and a scenario's own in play."""

import re
from pathlib import Path
from typing import get_args

import pytest

import sim
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.traits import SUBJECTS
from sim.games.skirmish.rules.effects import Condition, Effect

MANUAL = (Path(sim.__file__).parent.parent / "docs" / "skills.md").read_text("utf-8")
SIDES = """
[table]
width = 24
depth = 24

[[side]]
name = "Red"
fighter = [{{ name = "Ash", at = [12, 2], weapons = ["lasgun"], {has} }}]

[[side]]
name = "Blue"
fighter = [{{ name = "Rex", at = [12, 20] }}]
"""


def scenario(kit="", has='skills = ["Mine"]'):
    return parse_scenario(kit + SIDES.format(has=has))


def test_a_skill_is_read_however_it_is_typed():
    kit = '[skill.Mine]\neffects = [{ Modifier = "To Hit", value = 2, when = "Stood still" }]'
    (skill,) = scenario(kit, 'skills = ["MINE", "mine"]').fighters[0].skills
    assert skill.effects == (Effect("modifier", "to-hit", 2, ("stood-still",)),)


def test_a_stock_entry_keeps_the_keys_that_are_not_given():
    kit = '[wargear."Grav Chute"]\ntext = "Floats."\n[skill.dodge]\nplayed = false'
    ash = scenario(kit, 'skills = ["Dodge"], wargear = ["grav chute"]').fighters[0]
    assert (ash.wargear[0].text, ash.wargear[0].effects) == ("Floats.", (Effect("multiplier", "fall", 0),))
    assert (ash.skills[0].played, ash.skills[0].effects) == (False, ())


def test_an_unknown_name_stays_on_the_card_but_a_slip_is_refused():
    assert not scenario(has='wargear = ["lucky hat"]').fighters[0].wargear[0].played
    with pytest.raises(sim.BadInput, match="Marksman"):
        scenario(has='skills = ["Marksmn"]')


@pytest.mark.parametrize(
    ("effects", "fault"),
    [
        ("{ value = 1 }", "just one of"),
        ('{ modifier = "to-hit", save = "wound", value = 2 }', "just one of"),
        ('{ modifier = "luck", value = 1 }', "It can be to-hit"),
        ('{ modifier = "to-hit" }', "value"),
        ('{ save = "wound", value = 1 }', "2 to 6"),
        ('{ re-roll = "pinning", value = 2 }', "has no value"),
        ('{ permission = "disarm" }', "value"),
        ('{ shots = "same-weapon" }', "value"),
        ('{ modifier = "to-hit", value = 1, when = ["raining"] }', "raining"),
        ('{ multiplier = "fall", value = 0, when = ["pistol"] }', "has no condition"),
        ('{ modifier = "to-hit", value = 1, when = ["charging"] }', "conditions can be"),
        ('{ re-roll = "pinning" },' * 13, "12"),
    ],
)
def test_a_faulty_effect_is_refused_with_its_place(effects, fault):
    with pytest.raises(sim.BadInput, match=f"Mine.*{fault}"):
        scenario(f"[skill.Mine]\neffects = [{effects}]\n")


def test_the_manual_names_every_subject_and_condition():
    words = [
        *get_args(Condition),
        *(word for kind, subjects in SUBJECTS.items() for word in (kind, *subjects)),
    ]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []


def test_the_manuals_own_skill_is_played_and_saved(tmp_path):
    kit = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    game = sim.Game(scenario(kit, 'skills = ["Dead Eye"]'), seed=1)
    game.done()
    game.save(tmp_path / "own.hotlz")
    shot = sim.Game.load(tmp_path / "own.hotlz").shoot("Ash", "Rex", "lasgun")[0]
    assert "+1 Dead Eye" in shot.text
