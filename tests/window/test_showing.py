"""Scenes and bot games on the projector, through input events."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image
from pygame import FRect, Surface

from sim.draw import pen as pens
from sim.draw.lettering import render
from sim.engine.history import History
from sim.files.folders import data_folder
from sim.lessons.reading import load_lesson
from sim.scenes.reading import load_scene
from sim.window.play.screen import GameScreen
from sim.window.showing import recording
from sim.window.showing.projector import Projector
from sim.window.showing.slides import SceneShow
from sim.window.stage import LEGIBLE, TALL, Shot, Stage, framing
from tests.player import Player

scene = cache(load_scene)


@pytest.fixture
def player(tmp_path, monkeypatch):
    """In a small window, which is quick to paint."""
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    player = Player((480, 270))
    yield player
    player.close()


def present(player, *names):
    screen = player.app.show_scenes([scene(name) for name in names])
    player.press("page up")
    return screen


def step_to(player, rule):
    screen = player.shell.screen
    while not (screen.slide.event and screen.slide.event.rule == rule):
        player.press("page down")


def test_the_page_keys_alone_go_through_a_line_up_and_back(player):
    screen = present(player, "ram", "tow")
    seen = []
    while (screen.place, screen.slide) not in seen:
        seen.append((screen.place, screen.slide))
        player.press("page down")
    ends = [(place, slide.kind) for place, slide in seen if slide.kind in ("opening", "ending")]
    assert ends == [(0, "opening"), (0, "ending"), (1, "opening"), (1, "ending")]
    captions = [each.text for name in ("ram", "tow") for each in scene(name).captions]
    assert [slide.line.text for _, slide in seen if slide.captioned] == captions
    player.press("n")
    for place, slide in reversed([each for each in seen if each[0] == 0]):
        player.press("page up")
        assert (screen.place, screen.slide) == (place, slide)


def test_a_press_during_a_step_shows_its_result_and_the_next_goes_on(player):
    screen = present(player, "ram")
    step_to(player, "ram.attempt")
    player.press("page up")
    player.shell.speed = 1
    number = screen.number
    player.press("page down", wait=False)
    assert (screen.number, screen.projector.busy) == (number + 1, True)
    player.press("page down", wait=False)
    assert (screen.number, screen.projector.busy) == (number + 1, False)
    player.press("page down", wait=False)
    assert screen.number == number + 2


def test_no_other_key_stalls_the_page_keys(player):
    screen = present(player, "ram")
    player.press("g", "escape", "page down", "page down")
    assert screen.number == 1


def test_it_stops_at_the_ending_unless_it_loops(player):
    screen = present(player, "tow")
    player.press("space")
    assert (screen.slide.kind, screen.playing) == ("ending", False)
    player.click("Loop", wait=False)
    for _ in range(100):
        player.frame(0.1)
        if screen.slide.kind == "opening":
            break
    assert (screen.slide.kind, screen.playing) == ("opening", True)


def test_an_imagined_outcome_is_marked_and_never_becomes_real(player):
    screen = present(player, "boarding")
    real = scene("boarding").history.entries
    step_to(player, "board.landing")
    asked = screen.slide
    player.press("w", "1", "space")
    assert screen.slide.imagined and not screen.slide.event.hit
    assert screen.slide.line.text == f"{screen.slide.event.line.text}." != asked.line.text
    assert player.shell.window.get_surface().get_at((1, 100))[:3] == (0xB9, 0xA2, 0xFF)
    player.press("t")
    assert player.shell.screen is screen and "only imagined" in player.notice
    while screen.imagined:
        player.press("page down")
    assert screen.slide is asked
    assert not list(data_folder().glob("autosave*"))
    player.press("t")
    assert isinstance(player.shell.screen, GameScreen)
    assert player.match.history.entries == real[: asked.entry + 1]
    assert scene("boarding").history.entries is real


def test_bots_show_the_odds_first_and_are_taken_over_where_the_room_is(player):
    yard = load_lesson("game").scenario
    player.app.demo(yard, 3)
    screen = player.shell.screen
    player.press("page up")
    step_to(player, "landing.check")
    player.press("page up")
    assert "on target" in screen.slide.forecast.headline
    player.press("t")
    assert player.match.players == ["human", "steady"]
    assert not player.said("landing.check")


def test_bots_play_to_an_ending(player):
    yard = load_lesson("game").scenario
    player.app.demo(replace(yard, rules=yard.rules.changed({"victory.turns": 1})), 3)
    player.shell.draw = lambda: setattr(player.shell, "stale", False)
    player.wait()
    screen = player.shell.screen
    assert screen.slide.kind == "ending"
    assert screen.show.history.state.result.reason in screen.slide.line.text
    ending = screen.slide
    screen.forward()
    assert (screen.slide.kind, screen.show.history.seed) == ("opening", 4)
    screen.back()
    assert screen.slide is ending


@pytest.mark.parametrize(
    ("name", "rule", "size"),
    [
        ("pot-shots", "shooting.hit", (1280, 720)),
        ("splitting-fire", "", (1024, 768)),
        ("ram", "", (1920, 1080)),
    ],
)
def test_a_capital_in_each_name_and_caption_is_a_fortieth_of_the_screen(monkeypatch, name, rule, size):
    show = SceneShow(scene(name))
    rolled = (each for each in show.slides if each.event and each.event.roll and each.event.target)
    slide = next(each for each in rolled if rule in each.event.rule)
    projector = Projector(show)
    projector.turn_to(show.slides, show.slides.index(slide))
    projector.finish()
    capitals = {}

    def measured(text, pixels, bold, colour):
        height = render("H", pixels, bold, colour).get_bounding_rect(128).height
        capitals[text] = max(height, capitals.get(text, 0))
        return render(text, pixels, bold, colour)

    monkeypatch.setattr(pens, "_lettering", measured)
    projector.draw(Surface(size, 0, 32))
    for words in slide.event.actor, slide.event.target, slide.line.verdict, *projector.band.text.lines:
        tallest = max(height for text, height in capitals.items() if text.partition(" · ")[0] == words)
        assert tallest >= 0.025 * size[1], words
    assert projector.band.die * size[1] / TALL >= 0.05 * size[1]
    assert projector.clear.contains(projector.shot.on_screen(projector.action))
    assert not projector.clear.colliderect(projector.band.rect)


@pytest.mark.parametrize("name", ["dock", "three-platoons"])
def test_no_lettering_on_the_table_is_too_small_for_a_room(monkeypatch, name):
    show = SceneShow(scene(name))
    projector = Projector(show)
    write = pens.Pen.text
    sizes = {}

    def measured(pen, text, at, size=14, *rest, **looks):
        drawn = write(pen, text, at, size, *rest, **looks)
        if drawn.colliderect(pen.area):
            sizes[text] = min(size * pen.scale, sizes.get(text, 99))
        return drawn

    monkeypatch.setattr(pens.Pen, "text", measured)
    for index in range(len(show.slides)):
        projector.turn_to(show.slides, index)
        projector.finish()
        projector.draw(Surface((548, TALL), 0, 32))
    assert sizes and not {text: size for text, size in sizes.items() if size < LEGIBLE - 0.01}


class Square(Stage):
    closest = 15
    whole = FRect(0, 0, 48, 48)


@pytest.mark.parametrize("corner", [(0, 0), (45, 0), (0, 45), (45, 45)])
def test_action_in_a_corner_is_large_and_clear_of_the_screen_s_edge(corner):
    clear = FRect(0, 0, 548, 236)
    action = FRect(corner, (3, 3))
    shot = framing(Square(None), action, clear, Shot(0, 0, 236 / 48))
    seen = shot.on_screen(action)
    assert seen.height >= clear.height / 5 - 0.01
    assert clear.inflate(-40, -40).contains(seen)
    assert framing(Square(None), action, clear, shot) is shot


def test_a_scene_is_recorded_with_time_to_read_it(monkeypatch):
    monkeypatch.setattr(recording, "SIZE", (240, 135))
    short = scene("tow")
    played = short.history
    first = short.captions[0]
    history = History(played.game, played.start, played.seed, played.entries[: first.entry + 1])
    short = replace(short, history=history, captions=(first,))
    gif = Image.open(BytesIO(recording.gif_of(short)))
    times = []
    for frame in range(gif.n_frames):
        gif.seek(frame)
        times.append(gif.info["duration"] / 1000)
    assert (gif.size, gif.info["loop"]) == ((240, 135), 0)
    assert min(times) < 0.1 and times[0] >= len(short.opening) / 24 and times[-1] >= len(short.recap) / 24
