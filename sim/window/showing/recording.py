"""A scene as an animation to post. It needs no display."""

from collections.abc import Callable, Iterator
from io import BytesIO

import pygame
from PIL import Image
from pygame import Surface

from sim.scenes.scene import Scene
from sim.window.showing.projector import Projector
from sim.window.showing.slides import SceneShow, Slide

SIZE = (800, 450)
FRAME = 0.07  # seconds
GLIDING_FRAME = 0.15  # every pixel changes while the camera moves, so these frames cost the most
UNHURRIED = 1.25  # a reader cannot pause a GIF
SAMPLES = 12  # pictures from which the colours are chosen


def _frames(show: SceneShow, animated: bool) -> Iterator[tuple[Image.Image, float]]:
    """Each picture, and the seconds for which it stays."""
    projector = Projector(show, with_choices=False)
    surface = Surface(SIZE, 0, 32)

    def picture() -> Image.Image:
        projector.draw(surface)
        return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))

    for number, slide in enumerate(show.slides):
        projector.turn_to(show.slides, number)
        if not animated:
            projector.finish()
        projector.draw(surface)
        while projector.busy:
            seconds = GLIDING_FRAME if projector.glide else FRAME
            projector.tick(seconds)
            yield picture(), FRAME
        yield picture(), slide.seconds * UNHURRIED


def _palette(show: SceneShow) -> Image.Image:
    """One for all the frames, so that what stands still is stored only once."""
    every = 1 + len(show.slides) // SAMPLES
    stills = [each for number, (each, _) in enumerate(_frames(show, False)) if number % every == 0]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(stills)))
    for row, still in enumerate(stills):
        sheet.paste(still, (0, SIZE[1] * row))
    sheet = sheet.resize((sheet.width // 3, sheet.height // 3), Image.Resampling.NEAREST)
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)


def gif_of(scene: Scene, wanted: Callable[[Slide], bool] = lambda slide: True) -> bytes:
    show = SceneShow(scene)
    show.slides = list(filter(wanted, show.slides))
    palette = _palette(show)
    frames = []
    milliseconds = []
    for picture, seconds in _frames(show, True):
        frames.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
        milliseconds.append(round(1000 * seconds))
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)
    return file.getvalue()
