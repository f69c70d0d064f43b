import pytest

from sim.catalogue import GAMES
from tests.campaign.races import CampaignRaceBox


@pytest.fixture
def races(monkeypatch):
    monkeypatch.setitem(GAMES, "race", CampaignRaceBox())
