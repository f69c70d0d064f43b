"""No fighter is ever put where it could not have walked, fallen or been dropped.

The check shares no geometry with the product: it searches a grid made straight from the table's pieces.
It gives a fighter the benefit of the doubt by a part of a base.

For a long run: python -m tests.games.skirmish.trespass --games 200
"""

import argparse
import heapq
import math
import random
from functools import cache, lru_cache
from itertools import count, product

import numpy as np
import shapely

from sim.engine.history import History
from sim.files.scenario import load_scenario, parse_scenario, shipped_scenarios
from sim.games.skirmish.files.generating import generated
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.effects import times
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.turn.deployment import Deploy
from sim.orbit.events import Scattered
from tests.games.skirmish.games import check_state, random_command

SHIPPED = [listing.id for listing in shipped_scenarios() if listing.game == "skirmish"]
SWITCHES = [setting for setting in STOCK_RULES.settings.values() if setting.choices]
AROUND = list(product((-1, 0, 1), repeat=2))
GRID_ERROR = 1.09  # a path along a grid's lines and diagonals is at most this much too long
HAIR = 1e-4


class Survey:
    """A table as cells. A node is a kind ("floor", "air" or "ladder"), a height, and a cell or ladder."""

    def __init__(self, table, radius, height, step):
        self.table = table
        self.radius = radius
        self.height = height
        self.step = step
        self.pitch = 0.4 * radius
        self.size = round(table.width / self.pitch) + 1, round(table.depth / self.pitch) + 1
        self.levels = sorted({0, *(piece.top for piece in table.pieces if piece.walkable)})
        for method in ("walls", "blocked", "floor", "served"):
            setattr(self, method, cache(getattr(self, method)))

    def point(self, cell):
        return cell[0] * self.pitch, cell[1] * self.pitch

    def cells(self, point, span=1):
        x, y = round(point[0] / self.pitch), round(point[1] / self.pitch)
        columns = range(max(0, x - span), min(self.size[0], x + span + 1))
        return product(columns, range(max(0, y - span), min(self.size[1], y + span + 1)))

    def raster(self, shapes):
        grid = np.zeros(self.size, bool)
        for shape in shapes:
            west, south, east, north = (max(0, int(each / self.pitch)) for each in shape.bounds)
            x, y = np.mgrid[west : min(east + 2, self.size[0]), south : min(north + 2, self.size[1])]
            grid[x, y] |= shapely.intersects_xy(shape, x * self.pitch, y * self.pitch)
        return grid

    def between(self, low, high):
        return [each.shape for each in self.table.pieces if each.top > low + HAIR and each.base < high - HAIR]

    def walls(self, level):
        return shapely.union_all(self.between(level + self.step, level + self.height))

    def blocked(self, level):
        """Walls are grown by enough that no move between cells jumps one, and by less than a base."""
        walls = self.between(level + self.step, level + self.height)
        return self.raster(wall.buffer(0.4 * self.radius) for wall in walls)

    def tops(self, level):
        return [each.shape for each in self.table.pieces if each.walkable and abs(each.top - level) < HAIR]

    def floor(self, level):
        if not level:
            return ~self.blocked(level)
        return self.raster(top.buffer(self.pitch) for top in self.tops(level)) & ~self.blocked(level)

    def served(self, ladder, level):
        """The cells from which a ladder can be mounted on a level."""
        reach = self.radius + 1
        if not ladder.base - HAIR <= level <= ladder.top + HAIR:
            return set()
        near = self.cells(ladder.at, math.ceil(reach / self.pitch))
        cells = [
            each
            for each in near
            if self.floor(level)[each] and math.dist(self.point(each), ladder.at) <= reach
        ]
        # A ladder may be drawn a little inside its wall.
        walls = self.walls(level).difference(shapely.Point(ladder.at).buffer(self.radius / 2))
        return {
            each for each in cells if not walls.intersects(shapely.LineString([ladder.at, self.point(each)]))
        }

    def covered(self, ladder, low, high):
        shaft = shapely.Point(ladder.at).buffer(self.radius / 2)
        outside = shaft.difference(shapely.union_all(self.tops(high)).buffer(HAIR))
        for piece in self.table.pieces:
            joined = piece.walkable and piece.top <= ladder.top + HAIR
            overhead = not joined and low + self.step < piece.base < high
            if overhead and piece.shape.covers(shaft if outside.is_empty else outside):
                return True
        return False

    def on_floor(self, spot):
        levels = [level for level in self.levels if abs(level - spot[2]) < HAIR]
        return {
            ("floor", level, cell) for level in levels for cell in self.cells(spot) if self.floor(level)[cell]
        }

    def nodes(self, spot):
        """Those of the floor at a spot or, with none there, of the ladders beside it and below."""
        ladders = (each for each in self.table.ladders if math.dist(each.at, spot[:2]) <= 3 * self.radius + 1)
        rungs = product((level for level in self.levels if level < spot[2]), ladders)
        return self.on_floor(spot) or {
            ("ladder", level, each) for level, each in rungs if spot[2] <= each.top + 1
        }

    def in_air(self, spot):
        """A beam may end hard against a wall, so cells a little way off count if no wall is between."""
        height = spot[2]
        free = (cell for cell in self.cells(spot, 3) if not self.blocked(height)[cell])
        lines = ((cell, shapely.LineString([spot[:2], self.point(cell)])) for cell in free)
        return {("air", height, cell) for cell, line in lines if not self.walls(height).intersects(line)}

    def landing(self, height, cell, drop):
        """The floors that something at a height comes down on, no more than `drop` below."""
        point = shapely.Point(self.point(cell))
        for level in self.levels:
            if not (height - drop - HAIR <= level <= height + self.step + HAIR and self.floor(level)[cell]):
                continue
            if not any(shape.contains(point) for shape in self.between(level + self.step, height)):
                yield ("floor", level, cell), 0

    def onward(self, node, glides, drop):
        kind, height, where = node
        if kind == "ladder":
            yield from ((("floor", height, cell), 0) for cell in self.served(where, height))
            for level in self.levels:
                if self.served(where, level) and not self.covered(where, *sorted((height, level))):
                    yield ("ladder", level, where), abs(level - height)
            return
        if kind == "air":
            yield from self.landing(height, where, drop)
        levels = [level for level in self.levels if abs(level - height) <= self.step + HAIR]
        for east, north in AROUND:
            cell = where[0] + east, where[1] + north
            if not (0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]):
                continue
            cost = self.pitch * math.hypot(east, north)
            if kind == "floor":
                yield from ((("floor", level, cell), cost) for level in levels if self.floor(level)[cell])
            elif glides(self.point(cell)) and not self.blocked(height)[cell]:
                yield ("air", height, cell), cost
        for ladder in self.table.ladders if kind == "floor" else ():
            if math.dist(ladder.at, self.point(where)) <= self.radius + 1 and where in self.served(
                ladder, height
            ):
                yield ("ladder", height, ladder), 0

    def plain_walk(self, start, end):
        line = shapely.LineString([start[:2], end[:2]])
        return start[2] == end[2] == 0 and not self.walls(0).dwithin(line, 0.4 * self.radius)

    def leads(self, start, end, limit=math.inf, glide=0, drop=0):
        """Whether a walk joins two spots. It may begin with a `glide` through the air, and a `drop`."""
        limit = limit * GRID_ERROR + 3 * self.pitch
        if self.plain_walk(start, end):
            return math.dist(start, end) <= limit
        starts = self.on_floor(start) | self.in_air(start) if glide else self.nodes(start)
        return self.search(starts, self.nodes(end).__contains__, end, limit, (start, glide), drop)

    def leads_off(self, spot):
        """Whether a walk joins a spot to the lowest floors at the table's edge."""
        rim = np.ones(self.size, bool)
        rim[1:-1, 1:-1] = False
        lowest = next(level for level in self.levels if (self.floor(level) & rim).any())
        width, depth = self.table.width, self.table.depth
        sides = (0, spot[1]), (width, spot[1]), (spot[0], 0), (spot[0], depth)
        nearest = min(sides, key=lambda each: math.dist(each, spot[:2]))

        def at_edge(node):
            return node[0] == "floor" and node[1] <= lowest + self.step and rim[node[2]]

        return self.search(self.nodes(spot), at_edge, nearest, math.inf, (spot, 0), 0)

    def search(self, starts, arrived, toward, limit, flight, drop):
        def glides(point):
            return math.dist(point, flight[0][:2]) <= flight[1]

        order = count()
        queue = [(0, next(order), 0, node) for node in starts]
        best = dict.fromkeys(starts, 0)
        while queue:
            _, _, paid, node = heapq.heappop(queue)
            if arrived(node):
                return True
            if paid > best[node]:
                continue
            for ahead, price in self.onward(node, glides, drop):
                cost = paid + price
                if cost <= limit and cost < best.get(ahead, math.inf) - HAIR:
                    best[ahead] = cost
                    point = ahead[2].at if ahead[0] == "ladder" else self.point(ahead[2])
                    heapq.heappush(queue, (cost + 2 * math.dist(point, toward[:2]), next(order), cost, ahead))
        return False


survey = lru_cache(4)(Survey)


def _could_get_there(state, was, now, event, beam):
    rules = state.rules
    ground = survey(state.table, rules.fighter.radius, rules.fighter.height, rules.move.step)
    rule = event.rule if event and event.actor == now.name else ""
    if was.place == "edge":
        return ground.leads_off(now.at)
    if was.place == "hq":
        under = [each for each in state.table.pieces if each.shape.intersects(shapely.Point(beam))]
        top = max(under, key=lambda each: (each.top, each.walkable), default=None)
        glide = math.inf if top and not top.walkable else 4 * ground.radius
        return ground.leads((*beam, top.top if top else 0), now.at, glide=glide, drop=math.inf)
    craft = state.craft.get(was.craft or now.craft)
    start = craft.at if craft else was.at
    end = was.at if now.place == "aboard" else now.at
    if rule in ("move.fall", "move.jump"):
        forced = craft or any(
            math.dist(each.at, start) < each.radius + ground.radius for each in state.hulls()
        )
        glide = math.inf if forced else rules.fall.edge + 4 * ground.radius
        return ground.leads(start, end, glide=glide, drop=math.inf)
    if craft:
        chosen = rule == "landing.stay"
        limit = now.profile.m + craft.radius + ground.radius if chosen else math.inf
        stands = ground.on_floor(start)
        return ground.leads(start, end, limit, glide=0 if stands else craft.radius, drop=ground.step)
    run = now.profile.m * rules.move.run_factor * times(now.traits, "run") + (now.leap or 0)
    return ground.leads(start, end, run if rule in ("move.walk", "move.run") else math.inf)


def trespasses(before, entry):
    """A sentence for each move in one entry of a history that terrain should have stopped."""
    command = entry.command
    if isinstance(command, Deploy):
        return
    beam = getattr(command, "aim", None)
    for state, event in [*((beat.state, beat.event) for beat in entry.beats), (entry.state, None)]:
        if isinstance(event, Scattered):
            beam = event.end
        by_hand = event and event.rule == "referee"
        for was, now in zip(before.fighters.values(), state.fighters.values(), strict=True):
            arrives = now.place == "table" and (was.place != "table" or was.at != now.at)
            boards = was.place == "table" and now.place == "aboard"
            if (arrives or boards) and not by_hand and not _could_get_there(state, was, now, event, beam):
                yield f"{now.name} went from {was.craft or was.at} to {now.craft or now.at}, by {command}"
        before = state


def watched_game(scenario, seed, referee=0.0, deploy=False):
    """A game of random commands, and its trespasses."""
    rng = random.Random(seed)
    history = History(SKIRMISH, set_up(scenario, deploy), seed)
    found = []
    while not history.state.result:
        before = history.state
        command = random_command(before, rng, referee)
        entry = history.play(command)
        check_state(entry.state)
        found += trespasses(before, entry)
    return history, found


def generated_table(seed, options):
    """Small and crowded, so that craft come down among walls."""
    text = generated(None, seed, 1, (24, 24)).text
    text = text.replace("[[side.ship]]", "[side.hq]\nteleporter = true\ndrop_pods = 1\n\n[[side.ship]]")
    return parse_scenario(text, options=options)


def switches(seed):
    rng = random.Random(seed)
    return {setting.name: rng.choice(setting.choices) for setting in SWITCHES}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=20, help="on shipped tables, and as many on generated ones"
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    given = parser.parse_args()
    faults = 0
    for seed in range(given.first, given.first + given.games):
        options = switches(seed) | {"landing.mishap-above": 9, "travel.time": 9}
        name = SHIPPED[seed % len(SHIPPED)]
        for title, scenario in (
            (name, load_scenario(name, options)),
            ("generated", generated_table(seed, options)),
        ):
            for fault in watched_game(scenario, seed, referee=0.1 * (seed % 2))[1]:
                faults += 1
                print(f"{title}, seed {seed}: {fault}", flush=True)
    print(f"{2 * given.games} games, {faults} trespasses")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
