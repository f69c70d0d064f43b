import re
from pathlib import Path

import pytest

from sim.errors import BrokenFile
from sim.scenes.programme import matching
from sim.scenes.reading import find_scene, load_scene

MANUAL = Path(__file__).parents[2] / "docs" / "demo.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def load(tmp_path, old="", new=""):
    assert old in EXAMPLE
    path = tmp_path / "roof.toml"
    path.write_text(EXAMPLE.replace(old, new, 1), "utf-8")
    return load_scene(path)


def test_the_manuals_example_tells_what_its_dice_did(tmp_path):
    scene = load(tmp_path)
    assert [(each.entry, each.beat, each.text) for each in scene.captions] == [
        (1, None, "Kite cannot land off the roof: the yard is too narrow."),
        (1, None, "Kite aims for the middle of the roof."),
        (1, 0, "The check is 7, under Leadership 8. That leaves 1 die of scatter."),
        (1, 1, "She drifts 2″, and is still on the roof."),
    ]
    assert load(tmp_path, "[3, 4]", "[1, 6]").history.events != scene.history.events


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('on = "landing.check"', 'on = "landing.chek"', "step 3: on: No rule is called 'landing.chek'. Did"),
        ('on = "landing.check"', 'on = "landing.crash"', "step 3: on: landing.crash does not happen here."),
        ("{total}", "{totl}", "step 3: say: Nothing fills {totl}. The details here are actor, added,"),
        ("{total}", "{Kite.hul}", "step 3: say: Nothing fills {Kite.hul}."),
        ("{total}", "{total", "step 3: say: A { or } has no partner"),
        ("{total}", "{landing.mishap.sum}", "step 3: say: Nothing that happens here fills"),
        ("[3, 4]", "[3, 9]", "step 2: dice: landing.check:"),
        ("[3, 4]", "[1, 1]", "step 4: on: scatter.direction does not happen here."),
        ("land = [7, 7, 6]", "land = [70, 7]", "step 2: do: The rules refuse command 1."),
        ("land = [0.5, 7, 0]", "land = [7, 7, 6]", "step 1: refused: The rules allow this command here."),
        ("bearing = 90", 'until = "landing.crash"', "step 2: until: Both sides stood idle"),
        ("bearing = 90", 'rule = "landing.crash"', "step 2: rule: Only a step with `on` or `refused`"),
        ('"landing.check"]', '"landing.crash"]', "scene: shows: No step tells of landing.crash."),
        ("opening =", "openin =", "scene: openin: Unknown key. Did you mean"),
        ("[scene]", "[lesson]", "This is not a scene"),
    ],
)
def test_a_broken_scene_names_its_step_and_fault(tmp_path, old, new, fault):
    with pytest.raises(BrokenFile) as broken:
        load(tmp_path, old, new)
    assert f"roof.toml: {fault}" in str(broken.value)


@pytest.mark.parametrize(
    ("typed", "meant"), [("crsh", "crash"), ("stunt", "touch-and-go"), ("board", "boarding")]
)
def test_an_unknown_scene_lists_near_matches(typed, meant):
    with pytest.raises(BrokenFile, match=f"No scene is called that. Did you mean .*{meant}"):
        find_scene(typed)


def test_a_rule_leads_to_its_scene():
    assert find_scene("ram.damage") == find_scene("Ram")


@pytest.mark.parametrize(
    ("query", "first"), [("Crash", "crash"), ("pot shot", "pot-shots"), ("ram", "ram"), ("ejector", "crash")]
)
def test_the_search_puts_the_best_scene_first(query, first):
    assert matching(query)[0].id == first
