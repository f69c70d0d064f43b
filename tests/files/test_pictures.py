from io import BytesIO
from itertools import permutations
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from sim.errors import BrokenFile, Refused
from sim.files.pictures import beside, in_order, jpeg, straightened, traced
from sim.files.scenario import parse_scenario
from sim.images import UNDER, open_picture
from tests.maps import BLUE, CORNERS, GREEN, RED, WHITE, colour_at, corner_colours, save_photo

TEXT = "[table]\nwidth = 48 # measured\ndepth = 48\n"


def test_corners_may_be_clicked_in_any_order():
    assert all(in_order(clicks) == CORNERS for clicks in permutations(CORNERS))


@pytest.mark.parametrize("fourth", [(200, 100), (100, 60), (200, 65)])
def test_four_points_that_make_a_triangle_are_refused(fourth):
    with pytest.raises(Refused, match="not the four corners"):
        in_order([*CORNERS[:3], fourth])


def test_the_tables_middle_is_where_its_diagonals_cross():
    photo = Image.new("RGB", (400, 300))
    ImageDraw.Draw(photo).circle((200, 100), 3, RED)  # well above the middle of the shape
    flat = straightened(photo, [(150, 50), (250, 50), (350, 250), (50, 250)], (48, 24), 200)
    assert (flat.size, colour_at(flat, 0.5, 0.5)) == ((200, 100), RED)


def test_a_traced_photo_is_upright_and_keeps_none_of_its_tags(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    text = traced(TEXT, open_picture(save_photo(tmp_path / "photo.jpg"), ""), CORNERS, (60, 30))
    table = parse_scenario(text).table
    assert (table.width, table.depth, "# measured" in text) == (60, 30, True)
    with Image.open(table.picture) as picture:
        assert (picture.size, dict(picture.getexif())) == ((400, 200), {})
        assert corner_colours(picture) == [RED, GREEN, BLUE, WHITE]


def saved(picture, kind, **tags):
    picture.save(file := BytesIO(), kind, **tags)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_words_in_a_photo_survive(kind):
    exif, texts = Image.Exif(), PngInfo()
    exif[ExifTags.Base.Artist] = "Elm Street"
    texts.add_text("comment", "Elm Street")
    words = dict.fromkeys(["comment", "xmp", "icc_profile"], b"Elm Street")
    data = saved(Image.new("RGB", (8, 8)), kind, exif=exif, pnginfo=texts, **words)
    assert b"Elm Street" in data
    assert b"Elm Street" not in jpeg(open_picture(data, ""))


@pytest.mark.parametrize("width", [8, 9000])
@pytest.mark.parametrize(
    "mode, shade, kind, tags, colour",
    [
        ("I;16", 0x4040, "PNG", {}, (64, 64, 64)),
        ("I;16", 0x4040, "PNG", {"transparency": 0x4040}, UNDER),
        ("I;16", 0x4040, "PNG", {"transparency": 0x4041}, (64, 64, 64)),
        ("1", 1, "PNG", {}, WHITE),
        ("LA", (64, 255), "PNG", {}, (64, 64, 64)),
        ("P", RED, "PNG", {}, RED),
        ("P", RED, "PNG", {"transparency": 0}, UNDER),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
    ],
)
def test_a_picture_keeps_its_colour_in_any_mode(width, mode, shade, kind, tags, colour):
    data = saved(Image.new(mode, (width, 8), shade), kind, **tags)
    assert open_picture(data, "").getpixel((2, 2)) == pytest.approx(colour, abs=1)


def test_a_cut_off_or_vast_picture_is_refused(tmp_path):
    data = save_photo(tmp_path / "photo.jpg").read_bytes()
    with pytest.raises(BrokenFile, match="not a whole PNG, JPEG or WebP"):
        open_picture(data[: len(data) // 2], "photo.jpg")
    size = data.index(b"\xff\xc0") + 5
    with pytest.raises(BrokenFile, match="more than 120 million pixels"):
        open_picture(data[:size] + (12_000).to_bytes(2) * 2 + data[size + 4 :], "photo.jpg")


def test_saving_elsewhere_takes_the_picture_along_and_overwrites_none(tmp_path):
    (new := tmp_path / "new").mkdir()
    (tmp_path / "old.png").write_bytes(b"ours")
    (new / "yard.png").write_bytes(b"theirs")
    text = TEXT + 'picture = "old.png"\n'
    assert beside(text, tmp_path, tmp_path / "copy.toml") == text
    for _ in range(2):
        assert beside(text, tmp_path, new / "yard.toml") == text.replace("old.png", "yard-2.png")
    assert {each.name: each.read_bytes() for each in new.iterdir()} == {
        "yard.png": b"theirs",
        "yard-2.png": b"ours",
    }


@pytest.mark.parametrize("text", [TEXT, TEXT + 'picture = "gone.png"\n', TEXT + "picture = 3\n"])
def test_with_no_picture_to_take_the_text_is_unchanged(tmp_path, text):
    assert beside(text, Path(), tmp_path / "yard.toml") == text
