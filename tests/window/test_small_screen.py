"""What a 1280×720 desktop leaves room for."""

import pytest

from sim.draw.pen import Pen
from sim.window import widgets
from tests.games.skirmish.window.test_guns import RANGE

CROWD = "".join(f'[[side.fighter]]\nname = "Extra {n}"\nat = [{2 + 1.5 * n}, 22]\n' for n in range(22))
ZONE = '[objective]\nkind = "hold"\n[[objective.zone]]\nname = "Yard"\nrect = [[2, 2], [8, 8]]\n'


@pytest.fixture
def firing(player, tmp_path):
    crowded = RANGE.replace('[[side]]\nname = "Blue"', CROWD + '[[side]]\nname = "Blue"')
    (tmp_path / "range.toml").write_text(crowded + ZONE, "utf-8")
    player.shell.window.size = 1264, 620
    player.start(tmp_path / "range.toml")
    player.click("Roster: Ash")
    player.click((18, 7.5))  # a walk, for the log
    player.press("e")
    player.click("Weapon: Frag grenade")
    return player


def test_the_objective_and_the_log_stay_in_view_and_no_tip_covers_a_control(firing, monkeypatch):
    spots = {spot.name: spot.rect for spot in firing.ui.spots}
    assert spots["Zone Yard"].height > 18
    assert spots["log"].height > 120

    boxes = []
    monkeypatch.setattr(Pen, "box", lambda pen, rect, *looks: boxes.append(rect))
    controls = widgets.controls(firing.ui)
    for control in controls:
        widgets.callout(firing.ui.pen, "A long tip. " * 20, control.center, avoid=controls)
    assert len(boxes) > 20
    assert [box for box in boxes if box.collidelist(controls) >= 0] == []
