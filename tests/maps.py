"""A small Universal VTT map and a phone's photo, for the tests of importing."""

import base64
from io import BytesIO

from PIL import Image, ImageDraw

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
CORNERS = [(100, 60), (300, 70), (380, 270), (30, 260)]  # of the table in the photo, clockwise from top left


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def hut(**changes):
    """12 by 8 cells from (2, 10). The hut, painted red, has a closed door east and an open one south."""
    picture = Image.new("RGB", (120, 80), BLUE)
    picture.paste(RED, (10, 10, 50, 40))
    picture.save(file := BytesIO(), "PNG")
    return {
        "resolution": {"map_origin": {"x": 2, "y": 10}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 10},
        "line_of_sight": [
            points((4, 14), (3, 14), (3, 11), (7, 11), (7, 12)),
            points((7, 13), (7, 14), (6, 14)),
            points((40, 40), (50, 40)),
        ],
        "objects_line_of_sight": [points((12, 16), (20, 16))],
        "portals": [
            {"bounds": points((7, 12), (7, 13)), "closed": True},
            {"bounds": points((4, 14), (6, 14)), "closed": False},
        ],
        "image": base64.b64encode(file.getvalue()).decode(),
    } | changes


def save_photo(path):
    """Stored on its side, with a tag that says so. Clockwise, its corners are red, green, blue and white."""
    photo = Image.new("RGB", (400, 300))
    for corner, colour in zip(CORNERS, (RED, GREEN, BLUE, WHITE), strict=True):
        ImageDraw.Draw(photo).circle(corner, 40, colour)
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = 6, "A phone"
    photo.transpose(Image.Transpose.ROTATE_90).save(path, exif=tags, quality=95)
    return path


def colour_at(picture, across, down):
    """The pure colour nearest to the one at those shares of its width and height."""
    pixel = picture.getpixel((int(across * picture.width), int(down * picture.height)))
    return tuple(255 * (part > 127) for part in pixel)


def corner_colours(picture):
    return [colour_at(picture, *at) for at in ((0.03, 0.03), (0.97, 0.03), (0.97, 0.97), (0.03, 0.97))]
