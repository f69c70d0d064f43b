"""Opens the window to suit the desktop, and scales the interface to suit the window.

Sizes here are in the system's own units, in which it also gives the mouse. On a dense screen, such as a
Retina display or Windows at 150%, one unit is more than one pixel.
"""

import os

import pygame

from sim.draw.pen import Pen
from sim.errors import BadInput
from sim.window import keys

Size = tuple[int, int]
DESIGNED, TIGHTEST = (1600, 900), (1500, 800)  # points: the room that the screens like, and that they need
LEAST_SCALE = 0.85  # below this the smallest text is hard to read, so the table gives way instead
USUAL, SMALLEST = (1280, 720), (960, 540)
SHARE = 0.85  # of a large desktop
# pygame cannot ask what the desktop leaves free, so this much is kept clear all round a centred window.
BORDER, TASKBAR, DOCK = 8, 50, 80


def open_window(size: Size | None = None) -> pygame.Window:
    """With no size, as large as suits the desktop."""
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or else Windows stretches a blurred picture
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # an input method's list of candidates
    try:
        pygame.display.init()
        # With no display, SDL quietly draws to nowhere.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("there is no display")
        size = size or opening_size(_desktop_size())
        window = pygame.Window("Hot LZ", size, pygame.WINDOWPOS_CENTERED, resizable=True, allow_high_dpi=True)
    except pygame.error as fault:
        raise BadInput(f"The window cannot open: {fault}.") from None
    window.minimum_size = min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1])
    return window


def _desktop_size() -> Size:
    width, height = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() != "windows":
        return width, height
    # There SDL gives the desktop in pixels, and only a window can tell how many of them make a unit.
    probe = pygame.Window(size=(400, 400), hidden=True, allow_high_dpi=True)
    pixels = density(probe)
    probe.destroy()
    return int(width / pixels), int(height / pixels)


def opening_size(desktop: Size) -> Size:
    bar = DOCK if keys.MAC else TASKBAR
    width = min(desktop[0] - 2 * BORDER, max(USUAL[0], int(SHARE * desktop[0])))
    height = min(desktop[1] - 2 * bar, max(USUAL[1], int(SHARE * desktop[1])))
    return width, height


def density(window: pygame.Window) -> float:
    """Pixels to a unit. It changes when the window is dragged to another screen."""
    return window.get_surface().width / window.size[0]


def pen_for(window: pygame.Window) -> Pen:
    width, height = window.size
    roomy = min(width / DESIGNED[0], height / DESIGNED[1])
    tight = min(width / TIGHTEST[0], height / TIGHTEST[1])
    return Pen(window.get_surface(), max(roomy, min(LEAST_SCALE, tight)) * density(window))
