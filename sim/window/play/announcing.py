"""What is said over any game's table while its events play: a new turn, and dice as they fall."""

from collections.abc import Sequence
from typing import Any

from pygame import FRect

from sim.catalogue import game_of
from sim.draw import theme
from sim.draw.dice import draw_tumbling
from sim.draw.pen import Pen
from sim.draw.theme import TONES, faded, side_ink
from sim.engine.battle import Battle
from sim.engine.events import TurnBegan
from sim.table.terrain import Point
from sim.window.playback import SETTLED, Playback

MOST_DICE = 12  # that tumble at once


def heading(state: Battle, began: TurnBegan) -> tuple[str, theme.Colour]:
    game = game_of(state.scenario)
    return game.heading(state, began), theme.TEXT if game.shared_turns else side_ink(began.side)


def draw_banner(pen: Pen, view: FRect, words: str, colour: theme.Colour, y: float) -> None:
    band = FRect(view.left, y - 34, view.width, 68)
    pen.box(band, faded(theme.BACKDROP, 0.88))
    pen.text(words, band.center, 26, colour, bold=True, anchor="center", room=band.width - 30)


def announce(pen: Pen, view: FRect, playback: Playback[Any], crowd: Sequence[Point]) -> None:
    """The beat being played back. Its dice fall on a card that keeps clear of the `crowd`."""
    event, state, progress = playback.queue[0].event, playback.queue[0].state, playback.progress
    if isinstance(event, TurnBegan):
        draw_banner(pen, view, *heading(state, event), view.centery)
    elif event.roll and event.roll.faces:
        faces = event.roll.faces[:MOST_DICE]
        words = max(pen.width(event.line.title, 14, True), pen.width(event.line.verdict, 16, True))
        card = _out_of_the_way(view, max(words + 30, len(faces) * 44 + 50, 200), 116, crowd)
        pen.box(card, faded(theme.BACKDROP, 0.92), 10, theme.SIDES[event.side])
        pen.text(event.line.title, (card.centerx, card.top + 18), 14, theme.SOFT, bold=True, anchor="center")
        with pen.clipped(card.inflate(-4, 0).move_to(top=card.top + 28, height=60)):
            draw_tumbling(
                pen, faces, (card.centerx, card.top + 57), 36, min(1, progress / SETTLED), event.roll.sides
            )
        if progress >= SETTLED:
            at = card.centerx, card.bottom - 19
            ink = TONES[playback.as_seen(event).line.tone]
            pen.text(event.line.verdict, at, 16, ink, bold=True, anchor="center")


def _out_of_the_way(view: FRect, width: float, height: float, crowd: Sequence[Point]) -> FRect:
    """Of the places along the top and bottom of the view, the first that hides the least."""
    room, anchors = view.inflate(-24, -24), ("midtop", "topleft", "midbottom", "bottomleft", "bottomright")
    places = [FRect(0, 0, width, height).move_to(**{each: getattr(room, each)}) for each in anchors]
    return min(places, key=lambda place: sum(map(place.inflate(60, 60).collidepoint, crowd)))
