import json
import random

import pytest
import shapely

from sim.errors import BadInput, BrokenFile
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.imports import vtt
from sim.images import open_picture
from tests.maps import BLUE, RED, colour_at, hut, points


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "hut.dd2vtt"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return vtt.read_map(path)

    return read


def table_of(found, *sizes):
    return parse_scenario(vtt.with_map(found, None, "", *sizes).text).table


def test_walls_closed_doors_and_objects_are_thin_unwalkable_pieces(read):
    table = table_of(found := read(hut()))
    assert (table.width, table.depth) == (12, 8)
    assert {(piece.top, piece.walkable) for piece in table.pieces} == {(3, False)}
    assert [table.over(at)[0].name[:4] for at in ((1, 5), (5, 5.5), (11, 2))] == ["Wall", "Door", "Obje"]
    assert not table.over((1.2, 5))
    assert not table.over((3, 4))
    assert max(piece.shape.bounds[2] for piece in table.pieces) < 12.2
    assert vtt.with_map(found, None, "").notes == (
        "Left out: 1 wall or door beyond the map's edge.",
        "Left as gaps: 1 open door or window.",
    )


def test_the_walls_lie_on_the_picture_at_any_scale(read):
    table, picture = table_of(found := read(hut()), 2.5, 1.5), open_picture(found.picture, "")
    west, south, east, north = shapely.total_bounds(
        [each.shape for each in table.pieces if "Wall" in each.name]
    )
    assert (table.width, table.depth, table.pieces[0].top) == (30, 20, 1.5)
    for by, colour in (0.8, RED), (-0.8, BLUE):
        for x, y in (west + by, south + by), (east - by, north - by):
            assert colour_at(picture, x / 30, 1 - y / 20) == colour


def test_a_wall_that_crosses_itself_or_doubles_back_is_all_there(read):
    luck = random.Random(2)
    for _ in range(4):
        scrawl = [(luck.randint(4, 20) / 2, luck.randint(20, 30) / 2) for _ in range(14)]
        table = table_of(read(hut(line_of_sight=[points(*scrawl, *scrawl[-2::-1])], image="")))
        drawn = shapely.LineString([(x - 2, 18 - y) for x, y in scrawl])
        assert shapely.union_all([piece.shape for piece in table.pieces]).buffer(0.02).covers(drawn)


def test_a_map_may_have_no_walls_and_no_picture(read):
    made = vtt.with_map(read({"resolution": {"map_size": {"x": 9, "y": 9}}}), None, "")
    assert parse_scenario(made.text).table.pieces == ()
    assert "no walls" in made.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_have_been_saved_again_in_an_editor(read, encoding):
    assert read(json.dumps(hut(), indent=2).replace("\n", "\r\n").encode(encoding)).lines == read(hut()).lines


def test_a_scenarios_models_are_moved_off_the_walls(read):
    text = '[table]\nwidth = 12\ndepth = 8\n[[side]]\nfighter = [{ name = "Vex", at = [1, 5] }]\n'
    made = vtt.with_map(read(hut()), text, "")
    assert 0.6 <= abs(parse_scenario(made.text).fighters[0].at[0] - 1) < 0.8
    assert "Moved to fit the new table: Vex." in made.notes


@pytest.mark.parametrize(
    "content, fault",
    [
        (b'{\n"resolution": {', "line 2: This is not a whole Universal VTT map"),
        (b"[" * 5000, "This is not a whole"),
        ([], "resolution: This key is missing"),
        (hut(resolution={"map_size": {"x": 0, "y": 4}}), "resolution: map_size: The map has no area"),
        (hut(resolution={"map_size": {"x": 300, "y": 4}}), "resolution: map_size: .* Choose another scale"),
        (hut(line_of_sight=[[], points((1, 1), (float("nan"), 2))]), "line_of_sight 2: point 2: nan is not"),
        (hut(portals=[{"closed": True}]), "portals 1: bounds: This should be a list"),
        (hut(portals=[{"bounds": [], "closed": "ajar"}]), "portals 1: closed: "),
        (hut(image="AAAA"), "image: The picture cannot be read"),
        (hut(line_of_sight=[[0] * (vtt.MOST_POINTS + 1)]), "line_of_sight 1: .* limit of 20,000 points"),
        (hut(lights=[0] * vtt.MOST_VALUES), "The file holds more than 500,000 values"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_fault_is_named_with_its_key(read, content, fault):
    with pytest.raises(BadInput, match=f"hut.dd2vtt: {fault}"):
        table_of(read(content))


def test_too_many_walls_are_refused(read):
    posts = [
        points((3 + n % 50 / 5, 11 + n // 50 / 10), (3.1 + n % 50 / 5, 11 + n // 50 / 10))
        for n in range(2001)
    ]
    with pytest.raises(BadInput, match="more than 2,000 walls"):
        table_of(read(hut(line_of_sight=posts)))


def mutated(luck, node):
    """With one value, at any depth, swapped for another."""
    if isinstance(node, dict | list) and node and luck.random() < 0.88:
        key = luck.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node[key] = mutated(luck, node[key])
        return node
    odd = [None, True, "", "7", "é", "\ud800", [], {}, [node], 0, -1, 1e-9, 1e5, 10**400, float("inf")]
    cut = node[: luck.randint(0, len(node))] if isinstance(node, str | list) else luck.uniform(0, 20)
    return luck.choice([*odd, *[cut] * 8])


def test_a_mangled_map_gives_a_sound_scenario_or_a_fault_in_that_file(read, rounds=80):
    luck, made = random.Random(1), 0
    for _ in range(rounds):
        try:
            text = vtt.with_map(read(mutated(luck, mutated(luck, hut()))), None, "").text
        except BadInput as fault:
            faults = fault.faults if isinstance(fault, BrokenFile) else [str(fault)]
            assert all("hut.dd2vtt: " in each for each in faults)
        else:
            assert not any(piece.walkable for piece in parse_scenario(text).table.pieces)
            made += 1
    assert 0.05 < made / rounds < 0.9
