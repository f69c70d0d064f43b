"""A campaign's battles as a route: where each stands, where its results lead, and which way was taken."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import FRect

from sim.catalogue import GAMES
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import Colour, faded, mix, side_ink
from sim.draw.tokens import draw_token
from sim.engine.battle import Scenario
from sim.engine.campaign import SIDES, Plan, Standing
from sim.table.terrain import Point
from sim.window.column import NOTCH
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card

END = ""  # the name of the route's last stop, which no battle can have
WIDEST, NARROWEST, END_WIDTH = 280, 190, 150  # of a stop
LEAST_GAP, MOST_GAP = 44, 150
STOP, LANE, BETWEEN = 62, 10, 8  # the heights of a stop and of a road that passes it, and the gap between
MARGIN, HEAD, TALLEST = 17, 26, 250
RESULTS = (0, 1, None)  # in the order of a battle's `leads`


class Place(NamedTuple):
    """A stop, or a point at which the roads to a stop pass an earlier column."""

    stop: str
    column: int


def depths(plan: Plan) -> dict[str, int]:
    """Each stop's column: the most battles that can come before it."""
    found = {plan.battles[0].name: 0}
    for _ in plan.battles:
        for name, depth in list(found.items()):
            for lead in plan.battle(name).leads if name != END else ():
                stop = lead.battle or END
                found[stop] = max(found.get(stop, 0), depth + 1)
    return found


def rounds(plan: Plan) -> dict[str, int]:
    """The round of each battle, or nothing if the campaign is all one round."""
    found = {plan.battles[0].name: 1}
    columns = depths(plan)
    for name in sorted(columns.keys() - {END}, key=columns.__getitem__):
        battle = plan.battle(name)
        for following in filter(None, (lead.battle for lead in battle.leads)):
            found[following] = max(found.get(following, 0), found[name] + battle.ends_round)
    return found if max(found.values()) > 1 else {}


class Route:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.depths = depths(plan)
        self.rounds = rounds(plan)
        self.roads: dict[tuple[str, str], list[int | None]] = {}  # the results that lead from stop to stop
        for battle in (each for each in plan.battles if each.name in self.depths):
            for winner, lead in zip(RESULTS, battle.leads, strict=True):
                self.roads.setdefault((battle.name, lead.battle or END), []).append(winner)
        self.columns = self._columns()
        self.stops = [each.stop for column in self.columns for each in column if self._is_stop(each)]
        self.tall = max(sum(self._height(each) + BETWEEN for each in column) for column in self.columns)
        self.height = min(TALLEST, self.tall + 2 * BETWEEN + HEAD * bool(self.rounds) + BETWEEN)
        self._moved: Point = 0, 0  # how far it has been scrolled, if it is too large to be seen whole
        self._found: str | None = None  # the stop that was last brought into view

    def _columns(self) -> list[list[Place]]:
        """Each place comes in the order of those that lead to it, so that few roads cross."""
        columns = [[Place(self.plan.battles[0].name, 0)]]
        for number in range(1, self.depths[END] + 1):
            onward: list[str] = []
            for place in columns[-1]:
                leads = [stop for start, stop in self.roads if start == place.stop]
                onward += leads if self._is_stop(place) else [place.stop]
            columns.append([Place(stop, number) for stop in dict.fromkeys(onward)])
        return columns

    def _is_stop(self, place: Place) -> bool:
        return self.depths[place.stop] == place.column

    def _height(self, place: Place) -> float:
        return STOP if self._is_stop(place) else LANE

    def _laid_out(self, room: FRect) -> dict[Place, FRect]:
        battles = len(self.columns) - 1
        each = (room.width - END_WIDTH) / battles
        wide = max(NARROWEST, min(WIDEST, each - LEAST_GAP))
        step = wide + max(LEAST_GAP, min(MOST_GAP, each - wide))
        left = room.left + max(0, room.width - step * battles - END_WIDTH) / 2
        middle = room.top + max(room.height, self.tall - BETWEEN) / 2
        rects = {}
        for number, column in enumerate(self.columns):
            top = middle - (sum(self._height(place) + BETWEEN for place in column) - BETWEEN) / 2
            for place in column:
                size = wide if number < battles else END_WIDTH, self._height(place)
                rects[place] = FRect((left + step * number, top), size)
                top += size[1] + BETWEEN
        return rects

    def _scrolled(self, ui: Ui, band: FRect, room: FRect, chosen: str) -> dict[Place, FRect]:
        rects = self._laid_out(room)

        def move(by: Point) -> None:
            self._moved = self._moved[0] - by[0], self._moved[1] - by[1]

        if self._found != chosen:
            self._found = chosen
            rect = rects[Place(chosen, self.depths[chosen])]
            self._moved = rect.centerx - room.centerx, rect.centery - room.centery
        whole = room.unionall(list(rects.values()))
        across = min(max(0, self._moved[0]), whole.right - room.right)
        down = min(max(0, self._moved[1]), whole.bottom - room.bottom)
        self._moved = across, down

        def scroll(by: Point) -> None:
            """A wheel moves it sideways, unless it is too tall as well."""
            too_tall = whole.height > room.height + 1
            move((-NOTCH * by[0], NOTCH * by[1]) if too_tall else (NOTCH * (by[1] - by[0]), 0))

        ui.add(Hotspot("route", band, drag=move, wheel=scroll))
        return {place: rect.move(-across, -down) for place, rect in rects.items()}

    def draw(
        self,
        ui: Ui,
        band: FRect,
        standing: Standing | None,
        tables: Mapping[str, Scenario],
        chosen: str,
        choose: Callable[[str], object],
    ) -> None:
        """With no `standing` it has yet to begin. `tables` has those battles that are ready to be drawn."""
        pen = ui.pen
        pen.box(band, mix(theme.BACKDROP, theme.PANEL, 0.5))
        pen.box(FRect(band.left, band.bottom - 1, band.width, 1), theme.DIVIDER)
        head = HEAD * bool(self.rounds)
        room = FRect(band.left, band.top + head, band.width, band.height - head).inflate(-2 * MARGIN, -24)
        rects = self._scrolled(ui, band, room, chosen)
        ahead = {END, *self.depths} if standing is None else _ahead(self.plan, standing)
        with pen.clipped(band):
            self._draw_rounds(pen, rects, band.top + 18)
            self._draw_roads(pen, rects, standing, ahead)
            for stop in self.stops:
                rect = rects[Place(stop, self.depths[stop])]
                card(ui, Hotspot(f"Route: {stop or 'The end'}", rect, partial(choose, stop)), stop == chosen)
                if stop == END:
                    _draw_end(pen, rect, self.plan, standing)
                else:
                    self._draw_battle(pen, rect, stop, standing, tables.get(stop), stop in ahead)
        here = self.stops.index(chosen)
        ui.key("← →", None, "battle")
        ui.key("Left", partial(choose, self.stops[max(0, here - 1)]))
        ui.key("Right", partial(choose, self.stops[min(len(self.stops) - 1, here + 1)]))

    def _draw_rounds(self, pen: Pen, rects: Mapping[Place, FRect], y: float) -> None:
        """A column is in the round of its first battle."""
        spans: dict[int, FRect] = {}
        for column in self.columns[:-1] if self.rounds else ():
            first = next(filter(self._is_stop, column))
            number = self.rounds[first.stop]
            spans[number] = spans.get(number, rects[first]).union(rects[first])
        for number, span in spans.items():
            left = pen.text(f"ROUND {number}", (span.left, y), 11.5, theme.MUTED, bold=True).right + 10
            pen.box(FRect(left, y, span.right - left, 1), theme.DIVIDER)

    def _draw_roads(
        self, pen: Pen, rects: Mapping[Place, FRect], standing: Standing | None, ahead: set[str]
    ) -> None:
        fought = {each.battle: each.winner for each in standing.fought} if standing else {}

        def is_taken(road: tuple[str, str]) -> bool:
            return road[0] in fought and fought[road[0]] in self.roads[road]

        for start, stop in sorted(self.roads, key=lambda road: (is_taken(road), road[0] in ahead)):
            winners = [side for side in SIDES if side in self.roads[start, stop]]
            taken = is_taken((start, stop))
            is_open = start in ahead and start not in fought
            colour = theme.SIDES[winners[0]] if len(winners) == 1 else theme.SOFT
            colour = mix(theme.BACKDROP, colour, 1 if taken else 0.6 if is_open else 0.18)
            passed = [
                rects[Place(stop, each)] for each in range(self.depths[start] + 1, self.depths[stop] + 1)
            ]
            points = _road([rects[Place(start, self.depths[start])], *passed])
            for one, other in pairwise(_without_level_steps(points)):
                pen.line(one, other, colour, 3 if taken else 2)
            x, y = points[-1]
            pen.polygon([(x, y), (x - 9, y - 5), (x - 9, y + 5)], colour)
            if len(winners) == 1 and (taken or is_open):
                draw_token(pen, points[9], 6, winners[0], "ganger")

    def _draw_battle(
        self, pen: Pen, rect: FRect, name: str, standing: Standing | None, table: Scenario | None, ahead: bool
    ) -> None:
        box = GAMES[self.plan.battle(name).game]
        if table:
            pen.stamp(box.pictures().thumbnail(table, round(52 * pen.scale)), (rect.left + 31, rect.centery))
        left = rect.left + 65
        room = rect.right - left - 6
        words, colour = _status(self.plan, standing, name, ahead)
        first, *rest = pen.wrap(name, room, 13.5, True) or [name]
        pen.text(first, (left, rect.top + 14), 13.5, bold=True, room=room)
        if rest:
            pen.text(" ".join(rest), (left, rect.top + 31), 13.5, bold=True, room=room)
        if not (rest and words):
            pen.text(box.title, (left, rect.top + (48 if rest else 31)), 12, theme.MUTED, room=room)
        pen.text(words, (left, rect.top + 48), 12, colour, bold=True, room=room)
        if not ahead and not (standing and any(each.battle == name for each in standing.fought)):
            pen.box(rect, faded(theme.BACKDROP, 0.55), 6)


def _ahead(plan: Plan, standing: Standing) -> set[str]:
    """The stops that can still be reached."""
    if standing.result:
        return {END}
    if standing.interlude:
        return {END, *plan.onward(plan.battle(standing.battle).branch(standing.fought[-1].winner).battle)}
    return {END, *plan.onward(standing.battle)}


def verdict(plan: Plan, winner: int | None) -> tuple[str, Colour]:
    return ("A draw", theme.TEXT) if winner is None else (f"{plan.sides[winner].name} won", side_ink(winner))


def _status(plan: Plan, standing: Standing | None, name: str, ahead: bool) -> tuple[str, Colour]:
    if fought := standing and next((each for each in standing.fought if each.battle == name), None):
        return verdict(plan, fought.winner)
    if standing and standing.battle == name:
        return "You are here", theme.ON_TARGET
    worth = plan.battle(name).worth
    if not ahead:
        return "Not fought", theme.MUTED
    return f"Worth {worth}" if worth > 1 else "", theme.MUTED


def _draw_end(pen: Pen, rect: FRect, plan: Plan, standing: Standing | None) -> None:
    result = standing.result if standing else None
    words, colour = verdict(plan, result.winner) if result else ("", theme.MUTED)
    draw_icon(pen, "flag", (rect.left + 22, rect.centery), 20, colour)
    lines = pen.wrap(words, rect.width - 46, 12, True)[:2]
    top = rect.centery - 8 * len(lines)
    pen.text("The end", (rect.left + 42, top), 13.5, bold=True)
    for index, line in enumerate(lines, 1):
        pen.text(line, (rect.left + 42, top + 16 * index), 12, colour, bold=True)


def _without_level_steps(points: list[Point]) -> list[Point]:
    """A level stretch is one line, since the joins would show."""
    triples = zip(points, points[1:], points[2:], strict=False)
    bends = (point for before, point, after in triples if not before[1] == point[1] == after[1])
    return [points[0], *bends, points[-1]]


def _road(rects: list[FRect]) -> list[Point]:
    """It bends smoothly between the columns, and runs straight through those that it only passes."""
    points = []
    for one, other in pairwise(rects):
        for step in range(21):
            share = step / 20
            eased = min(1, share / 0.85)
            eased = eased * eased * (3 - 2 * eased)
            x = one.right + (other.left - one.right) * share
            points.append((x, one.centery + (other.centery - one.centery) * eased))
    return points
