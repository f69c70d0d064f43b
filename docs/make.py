"""Remakes the generated pages and the pictures: `python -m docs.make [pages] [pictures]`."""

import os
import sys
import tempfile
from pathlib import Path

from docs.kit import kit_page
from docs.settings import orbit_module, settings_module
from sim.catalogue import GAMES, game_named, usual_game
from sim.files.scenario import load_scenario
from sim.lessons.looking_up import glossary_page
from sim.lessons.reference import markdown, quick_reference

DOCS = Path(__file__).parent
GAMES_FOLDER = DOCS.parent / "sim" / "games"


def generated():
    """Each page's text, by its path."""
    texts = {DOCS / f"reference-{name}.md": markdown(game_named(name)) for name in GAMES}
    texts |= {
        GAMES_FOLDER / name / "rules" / "settings.py": settings_module(box) for name, box in GAMES.items()
    }
    texts[DOCS.parent / "sim" / "orbit" / "settings.py"] = orbit_module(GAMES.values())
    texts[DOCS / "glossary.md"] = glossary_page()
    texts[DOCS / "reference-kit.md"] = kit_page()
    return texts | {DOCS / "quick-reference.html": quick_reference(game_named(usual_game()))}


def pages():
    for path, text in generated().items():
        path.write_text(text, "utf-8")


def pictures():
    """Plays in the real window, with no display."""
    import pygame
    from PIL import Image

    from sim.campaign.reading import load_campaign
    from sim.campaign.running import Running
    from sim.scenes.reading import load_scene
    from sim.window.showing.recording import gif_of
    from tests.games.fleet.captain import Captain
    from tests.player import Player

    def seen(player):
        surface = player.ui.pen.surface
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))

    player = Player().start(seed=3)
    player.press("2")
    player.point((23, 16.5))
    seen(player).save(DOCS / "pictures" / "landing.png", optimize=True)
    player.press("return", "return", "c", "2")
    player.point((25.6, 30))
    player.press("return")
    player.point((2, 2))
    seen(player).save(DOCS / "pictures" / "strike.png", optimize=True)
    player.close()

    player = Player((1280, 720))
    player.app.lab(load_scenario("cinder-wells"))
    player.wait()
    player.press("2", "b")
    seen(player).save(DOCS / "pictures" / "best-lz.png", optimize=True)
    player.close()

    player = Player((1280, 720)).start("kessel-orchards", seed=3)
    player.skip_to(lambda state: (state.turn, state.phase, state.side) == (3, "advance fire", 0))
    player.press("b")
    seen(player).save(DOCS / "pictures" / "massed.png", optimize=True)
    player.close()

    player = Captain((1280, 720)).start("vesper-evacuation", seed=3)
    player.skip_to(lambda state: (state.turn, state.phase, state.side) == (3, "piloting", 0))
    player.click(min(player.state.fleet(1), key=lambda each: (each.su, -each.size)).name)
    seen(player).save(DOCS / "pictures" / "fleet.png", optimize=True)
    player.close()

    war = Running.start(load_campaign("landfall"), 3)
    while not war.standing.fought or war.in_interlude:
        war.leave_leg_to_bots()
        war.go_on()
    player = Player((1280, 720))
    player.app.resume_campaign(war.as_save())
    player.wait()
    seen(player).save(DOCS / "pictures" / "campaign.png", optimize=True)
    player.close()

    (DOCS / "pictures" / "landing.gif").write_bytes(gif_of(load_scene("crash"), _is_of_the_landing))


def _is_of_the_landing(slide):
    """From the scatter map until the passengers are out of the wreck."""
    if slide.kind == "event":
        return slide.event.rule.startswith(("landing.", "scatter."))
    return slide.kind == "before"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", HOTLZ_HOME=home)
        for job in sys.argv[1:] or ("pages", "pictures"):
            {"pages": pages, "pictures": pictures}[job]()
