"""A fleet action in the window, through mouse and key events."""

from itertools import combinations

import pytest
from pygame import FRect, Surface, image

from sim.campaign.finding import shipped_campaigns
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.dice.sources import Scripted
from sim.draw.pen import Pen
from sim.games.fleet.draw.chart import Chart
from sim.games.fleet.draw.hulls import length_of
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.rules.events import Closed
from sim.games.fleet.rules.ships import SYSTEMS
from sim.window.playback import SETTLED
from tests.games.fleet.captain import Captain
from tests.games.fleet.games import Game, blue, red, site
from tests.playtest.games import FIXTURES

BOTH = "human", "human"


@pytest.fixture
def captain(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    captain = Captain((1280, 720))
    yield captain
    captain.close()


def heron(captain):
    captain.start("the-gilded-heron", 1, BOTH)
    if captain.state.side:
        captain.press("e")
    return captain


def test_a_click_on_a_row_moves_as_far_as_the_ship_can_and_selects_the_next(captain):
    heron(captain).click("2 SU")
    assert (captain.state.ships["Magpie"].su, captain.desk.selected) == (6, "Shrike")
    captain.press("ctrl z")
    assert (captain.state.ships["Magpie"].su, captain.desk.selected) == (8, "Magpie")


def test_a_boarding_is_chosen_and_confirmed_and_a_refusal_says_why(captain):
    heron(captain).click("Shrike")
    captain.click("Gilded Heron")
    captain.press("1", "return")
    assert "needs class 2 or smaller" in captain.notice
    captain.press("escape")
    captain.click("Roster: Crowbar")
    captain.click("Gilded Heron")
    assert not captain.said("board.landing")
    captain.click("Board Gilded Heron")
    assert isinstance(captain.said("board.landing")[0], Closed)


def test_a_hulk_is_grappled_and_a_small_tug_is_told_why_it_cannot_tow(captain):
    heron(captain).press("g")
    captain.click("Gilded Heron")
    captain.click("Engines")
    captain.press("escape")
    captain.click("Shrike")
    captain.click("Gilded Heron")
    captain.press("3", "return", "g")
    captain.click("Shrike")
    captain.click("Acted")
    captain.press("escape")
    captain.click("7 SU")
    assert captain.state.ships["Gilded Heron"].held_by == "Shrike"
    assert "needs class 4 or larger to tow" in captain.notice
    captain.click("Cast off Gilded Heron")
    assert not captain.state.ships["Gilded Heron"].held_by


def test_a_shot_takes_one_click_a_typed_d20_and_the_rest_fire_at_will(captain):
    heron(captain).skip_to(lambda state: state.phase == "gunnery" and not state.side)
    firer, start = captain.desk.selected, len(captain.match.entries)
    captain.match.real_dice = True
    captain.click("Tally")
    captain.click("Face 1")
    shot = captain.said("fleet.gunnery")[-1]
    assert (shot.actor, shot.target, shot.roll.faces) == (firer, "Tally", (1,))
    captain.match.real_dice = False
    captain.press("f")
    assert (captain.state.phase, captain.state.side) != ("gunnery", 0)
    captain.press("ctrl z")
    assert len(captain.match.entries) == start + 1


def test_a_refit_by_mouse_leads_into_the_second_battle(captain):
    captain.start(FIXTURES / "fleet-1.toml", 3, ("human", "steady")).skip_to(
        lambda state: state.phase == "refit"
    )
    hull = captain.state.ships["Ark"].hull
    captain.click("Ark: Hull +d6 × 5")
    captain.click("Ark: Jump to the yard")
    ark = captain.state.ships["Ark"]
    assert (ark.hull > hull, ark.at_yard, ark.weeks) == (True, True, 2)
    captain.press("e")
    assert captain.state.phase == "refit"
    captain.press("f", "e")
    assert captain.state.battle == 2


def test_a_campaigns_refit_ends_with_no_winner_and_leads_on(captain):
    running = Running.start(load_campaign("return-to-karst", {"victory.rounds": 1}), 3, BOTH)
    running.leave_leg_to_bots()
    running.go_on()
    running.leave_leg_to_bots()
    running = captain.app.resume_campaign(running.as_save()).running
    captain.wait()
    assert captain.shell.screen.tool.hint == "The ships go into the next battle as they are."
    captain.press("return")
    assert running.battle.name == "The return"


def test_karst_is_among_the_campaigns():
    assert "return-to-karst-campaign" in [each.id for each in shipped_campaigns()]


def test_every_frame_of_a_game_between_bots_can_be_drawn(captain):
    captain.shell.speed = 4
    captain.start(FIXTURES / "fleet-1.toml", 3, ("steady", "reckless"))
    while not captain.state.result:
        captain.wait()
    assert captain.state.battle == 2


@pytest.mark.parametrize("size", [(648, 648), (856, 828), (1500, 828)])
def test_twenty_ships_in_one_su_stay_in_their_row_and_apart(size):
    ships = [(blue, red)[index % 2](f"Ship {index}", 1 + index % 8, 2) for index in range(20)]
    state = Game(*ships, site("Town", "city"), spare=False).state
    chart = Chart.of(state, FRect((0, 0), size))
    assert all(chart.rows[2].inflate(1, 1).contains(chart.cell(each)) for each in ships)
    assert not any(chart.cell(one).colliderect(chart.cell(other)) for one, other in combinations(ships, 2))


def test_a_rammer_is_drawn_touching_its_target_as_the_die_settles(captain, monkeypatch):
    heron(captain).click("Roster: Crowbar")
    captain.click("Gilded Heron")
    captain.match.loaded_dice = lambda: Scripted([20, *[1] * 2, 5, 5, *[1] * 5, *[5] * 6])
    captain.shell.speed = 1
    captain.press("2", "return", wait=False)
    playback = captain.match.playback
    while not isinstance(playback.queue[0].event, Closed):
        playback.advance(0.1)
    drawn = {}
    monkeypatch.setattr(Starmap, "draw_model", lambda _, model, at, *rest: drawn.update({model.name: at}))
    playback.progress = SETTLED
    captain.frame(0)
    boat, ship = (captain.state.ships[name] for name in ("Crowbar", "Gilded Heron"))
    noses = (length_of(boat) + length_of(ship)) / 2 * captain.shell.screen.view.board.zoom
    assert 0.8 * noses < drawn[ship.name][0] - drawn[boat.name][0] <= noses
    assert drawn[ship.name][1] == pytest.approx(drawn[boat.name][1])


@pytest.mark.parametrize("size", [1, 2, 8])
def test_no_badge_or_word_covers_a_hull(size):
    def hull(**harm):
        state = Game(blue("A", size, **harm), spare=False).state
        pen = Pen(Surface((648, 648)))
        board = Starmap(pen, Chart.of(state, pen.area), state)
        board.draw_models()
        place = FRect(0, 0, length_of(state.ships["A"]) * board.zoom, 38 * board.zoom)
        return image.tobytes(
            pen.surface.subsurface(place.move_to(center=(0, 0)).move(*map(round, board.at("A")))), "RGB"
        )

    assert hull(damaged=SYSTEMS[1:], jumping=True) == hull()


def test_a_bots_success_is_never_green_to_the_person_against_it(captain):
    captain.start("vesper-evacuation", 1, ("steady", "human")).skip_to(lambda state: state.turn == 2)

    def tones():
        lines = [each.event for each in captain.match.lines() if each.event]
        return {each.line.tone for each in lines if each.rule == "surface.engaged"}

    assert tones() == {"warning"}
    captain.match.seat(0, "human")
    assert tones() == {"good"}
