"""The way in to the figures, which loads matplotlib only when one is drawn."""

from collections.abc import Sequence

from sim.games.skirmish.draw.sheets.page import Page


def drawn(page: Page, formats: Sequence[str], light: bool = False) -> list[bytes]:
    """The page as a file of each format: png, jpg or svg."""
    from sim.games.skirmish.draw.sheets.layouts import laid_out

    return laid_out(page, formats, light)
