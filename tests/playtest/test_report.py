import base64
import io
import re
from dataclasses import replace
from html import unescape

import pygame
import pytest

from sim.engine.events import TurnBegan
from sim.engine.history import History
from sim.engine.luck import luck
from sim.errors import BadInput
from sim.files.scenario import parse_scenario
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.referee import Change
from sim.playtest.report import write_report
from tests.playtest.games import FIXTURES, new_game, play_on, refereed


def report(history, folder):
    write_report(history, folder / "report.html")
    return (folder / "report.html").read_text("utf-8")


def words(page):
    return " ".join(unescape(re.sub("<.*?>", " ", page)).split())


@pytest.fixture(scope="module")
def history():
    return play_on(refereed(new_game(**{"victory.turns": 3})))


@pytest.fixture(scope="module")
def page(history, tmp_path_factory):
    return report(history, tmp_path_factory.mktemp("report"))


def test_it_opens_with_the_result_the_settings_and_the_luck(history, page):
    text, dice = words(page), luck(history.events, 0)
    for wanted in ("Søren’s yard", history.state.result.reason, "Seed 1", "victory.turns = 3 (usually 8)"):
        assert wanted in text
    assert f"{dice.verdict} Passed {dice.passed} of {dice.rolls} rolls; par was {dice.expected:.1f}" in text


def test_every_logged_event_is_there_in_order_with_its_dice(history, page):
    log = page[page.index('class="turn"') :]
    logged, text = [event for event in history.events if event.line.title], words(log)
    for event in logged:
        _, found, text = text.partition(" ".join(f"{event.line.verdict} {event.line.title}".split()))
        assert found, event
        assert event.line.text in text
    faces = [str(face) for event in logged if event.roll for face in event.roll.faces]
    assert re.findall(r'href="#die(\d)"', log) == faces


def test_reasons_and_the_referees_hand_are_marked(history, page):
    assert set(re.findall("<mark>(.*?)</mark>", page)) == {"typed dice", "re-rolled", "referee"}
    assert page.count("It seemed a good idea") == sum(bool(entry.reason) for entry in history.entries) > 0


def test_each_turn_has_a_picture_and_nothing_is_fetched(history, page):
    links = [link for link in re.findall(r'(?:src|href)="(.*?)"', page) if not link.startswith("#")]
    assert len(links) == 1 + sum(isinstance(event, TurnBegan) for event in history.events)
    assert links[0] != links[-1]
    for link in links:
        data = base64.b64decode(link.removeprefix("data:image/jpeg;base64,"), validate=True)
        assert pygame.image.load(io.BytesIO(data)).width == 1000
    assert not re.search(r"<script|<link|url\(|@import", page)


def test_an_unfinished_game_and_the_fates_so_far(tmp_path):
    history = new_game()
    history.play(Change("Orla", "out", 1))
    history.play(Change("Vex", "flesh wounds", 2))
    text = words(report(history, tmp_path))
    assert "Unfinished" in text
    for fate in ("Orla .{0,40} Out of action", "Vex .{0,40} 2 flesh wounds", "Birch .{0,40} In reserve"):
        assert re.search(fate, text)


def test_names_stay_text(tmp_path):
    source = (FIXTURES / "format-1.toml").read_text("utf-8")
    for name in ("Søren’s yard", "Raiders", "Vex", "Kestrel", "Roof", "Mind the sludge"):
        source = source.replace(name, f"<u>&{name}")
    history = play_on(History(SKIRMISH, set_up(parse_scenario(source)), 1), 5)
    history.entries = tuple(replace(entry, reason="<u>&Because") for entry in history.entries)
    page = report(history, tmp_path)
    assert "<u>" not in page
    for name in ("Søren’s yard", "Raiders", "Vex", "Kestrel", "Roof", "Because"):
        assert f"&lt;u&gt;&amp;{name}" in page


def test_a_report_that_cannot_be_written(tmp_path):
    with pytest.raises(BadInput, match="there is no folder"):
        write_report(new_game(), tmp_path / "gone" / "report.html")
