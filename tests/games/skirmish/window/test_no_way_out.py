"""The preview of a landing says when no one could get out."""

TANK = """
[table]
width = 48
depth = 48
[[terrain]]
rect = [[10, 10], [13, 13]]
top = 6
ladders = ["south"]
[[side]]
ship = [{ name = "Kite", start = "arriving" }]
fighter = [{ name = "Ann", aboard = "Kite" }]
[[side]]
fighter = [{ name = "Far", at = [30, 30] }]
"""


def test_the_preview_warns_of_an_lz_with_no_way_out(player, tmp_path):
    (tmp_path / "tank.toml").write_text(TANK, "utf-8")
    player.start(tmp_path / "tank.toml")
    player.point((11.5, 11.5))
    assert player.tool.warning() == "No one could get out here"
    player.point((24, 24))
    assert not player.tool.warning()


def test_the_preview_of_a_pod_warns_too(player, tmp_path, monkeypatch):
    text = TANK.replace("[13, 13]", "[11, 11]")
    text = text.replace(
        'ship = [{ name = "Kite", start = "arriving" }]', 'name = "Red"\nhq = { drop_pods = 1 }'
    )
    text = text.replace('aboard = "Kite" }', 'aboard = "Red drop pod" }, { name = "Bex", at = [4, 4] }')
    (tmp_path / "tank.toml").write_text(text, "utf-8")
    player.start(tmp_path / "tank.toml", aim_at="call")
    flags = []
    monkeypatch.setattr(
        "sim.games.skirmish.draw.board.SkirmishBoard.flag",
        lambda _, words, *rest, **more: flags.append(words),
    )
    player.click("Call HQ")
    player.click("Red drop pod")
    player.point((10.5, 10.5))
    assert "No one could get out here" in flags
