"""Figures to publish, and the odds functions that draw them."""

import json
import pickle
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import sim
from sim.cli import main
from sim.games.skirmish.lab.caption import rules_line
from sim.games.skirmish.window.lab.export import exports_folder

YARD = r"""
name = 'Yard $\frac{ <b>& --> 庭'
table = { width = 24, depth = 18 }
terrain = [{ name = "Hut", rect = [[2, 2], [6, 6]], top = 6 }]
[[side]]
name = "Raiders"
ship = [{ name = "Kestrel", ld = 9 }]
fighter = [{ name = "Ash", at = [8, 14] }]
[[side]]
name = "Garrison"
ship = [{ name = "Owl", ld = 5 }]
fighter = [{ name = "Zoë", at = [20, 4] }]
"""
AT = 12, 9


@pytest.fixture
def yard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    return sim.load("yard.toml")


def odds(line):
    return CliRunner().invoke(main, ["odds", *line.split()])


def texts(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_an_svg_is_shapes_and_text_with_its_rings_and_house_rules_named(yard, tmp_path):
    (tmp_path / "gust.toml").write_text('name = "Gust"\n[options]\nwind.inches = 3\ntravel.time = 4', "utf-8")
    rules = "--house gust.toml --rule landing_scatter=fixed --rule scatter.directions=4"
    assert odds(f"landing yard.toml --at 12,9 {rules} --svg a.svg --light").exit_code == 0
    found = texts("a.svg")
    assert r"Where it scatters to: Yard $\frac{ <b>& --> 庭" in found
    assert {"58% of misses within 7″", "92% of misses within 10″", "wind 3″"} <= set(found)
    (footer,) = (each for each in found if each.startswith("House rules: Gust."))
    assert "wind.inches = 3" in footer and "travel.time" not in footer
    drawing = (tmp_path / "a.svg").read_text("utf-8")
    assert "<image" not in drawing and "#0b0e14" not in drawing


def test_a_notebook_gets_a_picture_and_a_short_line(yard):
    found = sim.best_strike(yard, top=1)
    assert found._repr_png_().startswith(b"\x89PNG")
    assert repr(found).startswith("<Best aim point at ")
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("rules", "stunts", "line"),
    [
        ({"wind.bearing": 90, "hot-and-heavy.modifier": 1, "pod.deviation": 3}, [], "Standard rules."),
        ({"hot-and-heavy.modifier": 1}, ["hot-and-heavy"], "Settings: hot-and-heavy.modifier = 1."),
        ({"ship.radius": 1}, [], "Settings: ship.radius = 1."),
    ],
)
def test_the_footer_has_only_the_settings_that_matter(yard, rules, stunts, line):
    found = sim.landing_odds(sim.load("yard.toml", rules), AT, stunts=stunts)
    assert rules_line(found.plan, found) == line


def test_a_figure_never_replaces_a_scenario(yard, tmp_path):
    assert odds("best-lz yard.toml --svg yard.toml").exit_code == 2
    assert odds("strike yard.toml --at 9,9 --svg one --png one").exit_code == 2
    with pytest.raises(sim.BadInput, match="is a scenario"):
        sim.landing_odds(yard, AT).save("yard.toml")
    assert (tmp_path / "yard.toml").read_text("utf-8") == YARD


def test_either_side_is_served(yard):
    assert sim.landing_odds(yard, AT).on_target == pytest.approx(21 / 36)
    assert sim.landing_odds(yard, AT, side="garrison").on_target == pytest.approx(3 / 36)
    for side, enemy in ((0, (20, 4)), (1, (8, 14))):
        assert sim.best_strike(yard, side=side, top=1).best[0].at == pytest.approx(enemy, abs=1.5)
    assert "Did you mean Garrison" in odds("best-lz yard.toml --side Garison").stderr


@pytest.mark.parametrize(
    ("line", "function"),
    [
        ("landing --at 12,9", lambda yard: sim.landing_odds(yard, AT, side=1)),
        ("strike --at 12,9", lambda yard: sim.strike_odds(yard, AT, side=1)),
        ("best-lz --objective 9,9 --top 1", lambda yard: sim.best_lz(yard, objective=(9, 9), top=1, side=1)),
        ("best-strike --radius 2 --top 1", lambda yard: sim.best_strike(yard, radius=2, top=1, side=1)),
    ],
)
def test_python_has_every_key_of_the_command(yard, line, function):
    facts = json.loads(odds(f"{line} yard.toml --side Garrison --json").stdout)
    found = function(yard)
    attributes = {key: getattr(found, key) for key in facts}
    if "levels" in facts:
        attributes["levels"] = [{"height": z, "probability": chance} for z, chance in found.levels.items()]
    assert json.loads(json.dumps(attributes)) == facts


def test_the_lab_exports_a_comparison_on_white_under_its_names(yard, player):
    player.app.lab(yard)
    player.wait()
    player.press("p", "2", "c", "ctrl e")
    player.type("both")
    player.click("Figure: Light")
    player.press("return", "return")
    first, second = player.shell.screen.bench.names
    drawing = exports_folder() / "both.svg"
    assert {f"A: {first}", f"B: {second}", "58.3%", "27.8%", "−30.6"} <= set(texts(drawing))
    assert "#0b0e14" not in drawing.read_text("utf-8")
