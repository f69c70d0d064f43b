import pygame
import pytest

from sim.window import desktop, keys

TITLE_BAR, TASKBAR = 31, 48  # of Windows 11


class DenseWindow:
    """As SDL makes one on a dense screen: its surface has more pixels than its size says."""

    def __init__(self, size, density):
        self.size = size
        self.surface = pygame.Surface((size[0] * density, size[1] * density))

    def get_surface(self):
        return self.surface

    def flip(self):
        pass

    def destroy(self):
        pass


@pytest.mark.parametrize("screen", [(1280, 720), (1366, 768), (1536, 864), (1920, 1080), (1024, 600)])
def test_the_window_opens_clear_of_the_taskbar(screen, monkeypatch):
    monkeypatch.setattr(keys, "MAC", False)
    free = pygame.Rect(0, TITLE_BAR, screen[0], screen[1] - TITLE_BAR - TASKBAR)
    window = pygame.Rect((0, 0), desktop.opening_size(screen))
    window.center = screen[0] // 2, screen[1] // 2
    assert free.contains(window)
    assert window.height > 0.9 * free.height


def test_a_1080p_laptop_at_150_percent_is_a_desktop_of_1280_by_720(monkeypatch):
    monkeypatch.setattr(keys, "MAC", False)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(pygame, "Window", lambda title="", size=None, *_, **flags: DenseWindow(size, 1.5))
    assert desktop.open_window().size == (1264, 620)


def test_a_dense_screen_has_every_pixel_drawn_and_the_mouse_where_it_points(player, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(player.shell, "window", DenseWindow((1264, 620), 1.5))
        player.app.show_menu()
        player.shell.draw()
        assert player.ui.pen.surface.size == (1896, 930)
        start = next(spot.rect for spot in player.ui.spots if spot.name == "Start")
        assert start.height == 40  # none of it is scrolled out of sight
        units = 1264 / player.ui.pen.area.width
        player.post(pygame.MOUSEMOTION, pos=(start.centerx * units, start.centery * units))
        player.frame()
        assert player.ui.under_mouse().name == "Start"
