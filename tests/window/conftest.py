import pytest

from tests.player import Player


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    player = Player()
    yield player
    player.close()
