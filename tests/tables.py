"""Tables and models for tests and benchmarks."""

import math
import random
from functools import cache

import shapely
from shapely import affinity

from sim.table.table import Table
from sim.table.terrain import Body, Ground, Ladder, Piece


def block(name, west, south, east, north, top, base=0, walkable=True) -> Piece:
    return Piece(name, shapely.box(west, south, east, north), top, base, walkable)


def table_of(*pieces, ladders=(), ground=()) -> Table:
    return Table(48, 48, pieces, ladders, ground)


def fighter(x, y, z=0) -> Body:
    return Body((x, y, z), 0.5, 1.25)


def ship(x, y, z=0) -> Body:
    return Body((x, y, z), 2, 2.5, "Drop ship")


@cache
def busy_table(pieces: int = 60, seed: int = 1) -> Table:
    """An industrial estate with 60 pieces to each 48×48, made of turned 12×12 lots."""
    rng = random.Random(seed)
    side = round(48 * math.sqrt(pieces / 60))
    across = max(1, round(side / 12))
    lots = [
        ((x + 0.5) * side / across, (y + 0.5) * side / across) for x in range(across) for y in range(across)
    ]
    rng.shuffle(lots)
    made, ladders, ground = [], [], []
    for number, (x, y) in enumerate(lots):
        angle = rng.choice([0, 90, 180, 270]) + rng.choice([0, 0, rng.uniform(-30, 30)])

        def placed(shape, x=x, y=y, angle=angle):
            return affinity.translate(affinity.rotate(shape, angle, origin=(0, 0)), x, y)

        plan, climbs = _LOTS[number % len(_LOTS)](rng)
        for kind, shape, base, top in plan[: pieces - len(made)]:
            walkable = kind not in ("wall", "barricade", "pillar", "canopy")
            made.append(Piece(f"{kind.title()} {len(made) + 1}", placed(shape), top, base, walkable, kind))
        for at, top in climbs:
            ladders.append(Ladder(f"Ladder {len(ladders) + 1}", placed(shapely.Point(at)).coords[0], top))
        if number % 5 == 2:
            ground.append(Ground(f"Rubble {number}", placed(shapely.box(2, -6, 6, -3)), "rubble", True))
    while len(made) < pieces:
        x, y = rng.uniform(1, side - 3), rng.uniform(1, side - 3)
        made.append(
            Piece(f"Barricade {len(made) + 1}", shapely.box(x, y, x + 2, y + 0.4), 1, 0, False, "barricade")
        )
    return Table(side, side, tuple(made), tuple(ladders), tuple(ground))


def _works(rng):
    top = rng.choice([3, 4, 6])
    return [
        ("building", shapely.box(-5, -3, -1, 3), 0, top),
        ("building", shapely.box(2, -1, 5, 3), 0, top),
        ("walkway", shapely.box(-1, 0, 2, 1.5), top - 0.25, top),
        ("barricade", shapely.box(-3, -5, 1, -4.6), 0, 1),
    ], [((-3, 3), top)]


def _tanks(rng):
    radius = rng.uniform(1.5, 2.5)
    return [
        ("tank", shapely.Point(-2, 1).buffer(radius, quad_segs=8), 0, 5),
        ("container", shapely.box(2, -2, 4, 2), 0, 2),
        ("container", shapely.box(2, 2, 4, 3.5), 0, 1),
    ], [((-2, 1 + radius), 5)]


def _yard(rng):
    return [
        ("wall", shapely.box(-5, -5, 2, -4.5) | shapely.box(-5, -5, -4.5, 1), 0, rng.choice([2, 3])),
        ("pad", shapely.box(-2, -2, 3, 3), 0, 0.5),
        ("barricade", shapely.box(-3, 4.5, 1, 4.9), 0, 1),
    ], []


def _depot(rng):
    return [
        ("canopy", shapely.box(-4, -4, 4, 4), 4, 4.25),
        ("wall", shapely.box(-4, -4, -3.5, 4), 0, 4),
        ("pillar", shapely.box(3.5, -4, 4, -3.5), 0, 4),
        ("pillar", shapely.box(3.5, 3.5, 4, 4), 0, 4),
    ], []


def _tower(rng):
    top = rng.choice([6, 9])
    return [
        ("building", shapely.box(-4, -3, 3, 3), 0, 3),
        ("building", shapely.box(-4, -3, -1, 1), 3, top),
        ("barricade", shapely.box(2.7, -3, 3, 3), 3, 3.75),
        ("container", shapely.box(-2, 4.2, 1, 5.5), 0, 1.5),
    ], [((1, -3), 3), ((-4, 0), top)]


_LOTS = [_works, _tanks, _yard, _tower, _depot]
