"""Opening a user's picture, upright and within limits, for importing and for drawing alike."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from sim.errors import BrokenFile

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 4096  # a larger picture is scaled down to this
UNDER = (20, 22, 30)  # what shows through a clear part


def open_picture(source: Path | bytes, label: str) -> Image.Image:
    """In RGB, with none of the file's tags or comments. `label` stands for it in a fault."""
    if isinstance(source, Path) and not source.is_file():
        raise BrokenFile([f"{label}: No such picture was found."])
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's, about sizes within our limit and odd tags
            Image.open(
                BytesIO(source) if isinstance(source, bytes) else source, formats=("PNG", "JPEG", "WEBP")
            ) as file,
        ):
            if file.width * file.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            picture = _smooth(file)
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1)
            picture = ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        fault = f"The picture has more than {MOST_PIXELS // 10**6} million pixels, which is the limit."
        raise BrokenFile([f"{label}: {fault}"]) from None
    except (OSError, ValueError, SyntaxError) as error:
        why = (
            getattr(error, "strerror", None)
            or "it is not a whole PNG, JPEG or WebP. Export it as one of those"
        )
        raise BrokenFile([f"{label}: The picture cannot be read: {why}."]) from None
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, UNDER), picture.convert("RGBA"))
    picture = picture.convert("RGB")
    picture.info.clear()
    return picture


def _smooth(picture: Image.Image) -> Image.Image:
    """In a mode of 8 bits a channel whose pixels can be blended, as scaling down needs."""
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow's own conversion clips to white
        shades = np.asarray(picture)
        grey = Image.fromarray((shades >> 8).astype(np.uint8))
        grey.info = dict(picture.info)
        if (clear := grey.info.pop("transparency", None)) is not None:
            grey.putalpha(Image.fromarray(shades != clear))
        return grey
    if picture.mode == "P" or "transparency" in picture.info:
        return picture.convert("RGBA")
    return picture.convert("L") if picture.mode == "1" else picture
