"""What can be done to whatever is selected."""

import shapely

from sim.errors import Refused
from sim.files.editing import outlines, things
from sim.files.editing.draft import Entry
from sim.files.editing.statements import Address
from sim.table.terrain import Point, toward
from sim.window.editor.work import Work


def remove(work: Work) -> None:
    """A piece takes its ladders with it."""
    riders = things.with_riders(work.chosen, work.things)
    kept = [each for each in work.things if each.walkable and each.address not in work.selection]
    ladders = [
        each.address
        for each in riders
        if each.sort == "ladder" and not any(e.shape.boundary.intersects(each.shape) for e in kept)
    ]
    doomed = {*work.selection, *ladders}
    scenery = {each for each in doomed if each[0] in things.SCENERY}
    draft = work.draft.remove(*scenery)
    # From the end, so that the places of the rest stay as they were.
    for address in sorted(
        doomed - scenery, key=lambda each: [(isinstance(k, int), k) for k in each], reverse=True
    ):
        draft = work.forces.without(draft, address)
    work.take_up(None)
    work.edit(draft, ())


def duplicate(work: Work) -> None:
    """Beside the original, with its ladders and upper storeys."""
    chosen = [each for each in work.chosen if isinstance(each.address[-1], int)]
    if not chosen:
        raise Refused("Only what is on the table can be duplicated.")
    riders = things.with_riders(chosen, work.things)
    copied = [each for each in riders if each in chosen or each.sort in ("terrain", "ladder")]
    west, south, east, north = shapely.total_bounds([each.shape for each in copied]).tolist()
    wide, deep, table = east - west + work.inch, north - south + work.inch, work.table
    ways = (wide, 0.0), (-wide, 0.0), (0.0, -deep), (0.0, deep)
    fits = (
        w
        for w in ways
        if table.holds((west + w[0], south + w[1])) and table.holds((east + w[0], north + w[1]))
    )
    by = work.snapped(next(fits, (work.inch, -work.inch)))
    draft, made, names = work.draft, [], [*(each.name for each in work.things), *work.forces.names()]
    lists: dict[Address, list[Entry]] = {}
    for thing in copied:
        entry, among = thing.entry | outlines.shifted(thing.entry, by), thing.address[:-1]
        if "name" in entry:
            entry["name"] = things.new_name(thing.name, names)
            names.append(entry["name"])
        if thing in chosen:
            made.append((*among, len(draft.entries(among)) + len(lists.get(among, ()))))
        lists.setdefault(among, []).append(entry)
    for among, entries in lists.items():
        draft = draft.extend(among, entries)
    work.edit(draft, made)


def nudge(work: Work, bearing: float) -> None:
    move(work, toward((0, 0), bearing, work.snap))


def move(work: Work, by: Point) -> None:
    work.change(things.moved(work.chosen, work.things, by, work.view.cut))


def turn(work: Work, by: float) -> None:
    work.change(things.turned(work.chosen, work.things, by))
