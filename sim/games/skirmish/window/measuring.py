"""The ruler and the sight overlay, which work whatever else is going on."""

from functools import partial
from math import dist

from shapely.geometry.base import BaseGeometry

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_dashed, draw_ring, draw_tape
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.games.skirmish.rules.turn.seeing import cover, view
from sim.games.skirmish.window.tool import Desk
from sim.table.shadows import seen_area
from sim.table.terrain import Body, apart, bearing_to, gap
from sim.window.latest import Latest
from sim.words import degrees, inches


def _pointed_body(desk: Desk, state: Skirmish) -> Body | None:
    """The model under the mouse, or else a fighter standing there."""
    if desk.pointed and desk.pointer:
        return state.body(desk.pointed)
    return next((fighter_body(state.rules, spot) for spot in desk.spots()), None)


class Ruler:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.on = desk, False
        self.ends: list[Body] = []

    def flip(self) -> None:
        self.on, self.ends = not self.on, []

    def click(self) -> None:
        if body := _pointed_body(self.desk, self.desk.match.shown):
            self.ends = [*self.ends, body] if len(self.ends) == 1 else [body]

    def span(self) -> tuple[Body, Body] | None:
        ends = [*self.ends, _pointed_body(self.desk, self.desk.match.shown)]
        return (ends[0], ends[1]) if self.ends and ends[0] and ends[1] else None

    def cutaway(self) -> Cutaway | None:
        span = self.span()
        return Cutaway.between(self.desk.match.shown, *span) if span else None

    def draw(self, board: SkirmishBoard) -> None:
        if (span := self.span()) is None:
            return
        start, end = span
        draw_tape(board.pen, board.at(start.at), board.at(end.at))
        words = [f"{inches(apart(start.at, end.at))} at {degrees(bearing_to(start.at, end.at))}"]
        if start.name and end.name:
            words.append(f"range {inches(gap(start, end))}")
        elif start.at[2] != end.at[2]:
            words.append(f"{inches(dist(start.at, end.at))} with height")
        board.flag(" · ".join(words), end.at, clear=16, prefer=0)
        shelter = cover(board.state, start, end)
        if shelter is None:
            board.note(f"Blocked by {view(board.state, start, end).blocked_by}", end.at, theme.HIT, 16)
        else:
            board.note(
                "Clear view" if shelter == "none" else f"Seen, in {shelter} cover",
                end.at,
                theme.ON_TARGET,
                16,
            )


class Sight:
    """What the model under the mouse sees, or else the selected one."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.on = desk, False
        self.viewer: Fighter | Craft | None = None
        self.area = Latest[BaseGeometry](desk.shell)

    def flip(self) -> None:
        self.on = not self.on

    def draw(self, board: SkirmishBoard) -> None:
        state = board.state
        names = (
            self.desk.pointed and self.desk.pointed.name,
            self.desk.selected,
            self.viewer and self.viewer.name,
        )
        shown = {each.name: each for each in state.on_table}
        self.viewer = next((shown[name] for name in names if name in shown), None)
        if self.viewer is None:
            board.labels.say("Point at a fighter to see what it sees.", board.view.center, theme.OBSTRUCTED)
            return
        eye = state.body(self.viewer)
        job = partial(seen_area, state.table, eye, eye.height, state.hulls(), board.cut)
        area = self.area.get(job.args, job)
        if area is not None and self.area.fresh:
            draw_area(board.pen, board.camera, area, theme.CREAM, 0.24)
        for enemy in state.enemies(self.viewer.side):
            if shelter := cover(state, eye, state.body(enemy)):
                draw_dashed(board.pen, [board.at(eye.at), board.at(enemy.at)], theme.CREAM, 1.2)
                board.note(
                    "in the open" if shelter == "none" else f"{shelter} cover",
                    enemy.at,
                    theme.CREAM,
                    board.token,
                )
        draw_ring(board.pen, board.at(eye.at), board.token + 5, theme.CREAM)
