"""A scene's map on a sheet, with its key."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import FancyArrowPatch, Wedge

from sim.draw.scatter.bands import RAREST, THINNEST, bands
from sim.draw.scatter.distances import within
from sim.draw.scatter.forecast import EDGES, LIKELY
from sim.games.skirmish.draw.best_map import scale_of
from sim.games.skirmish.draw.field_map import BANDS, TRIFLE
from sim.games.skirmish.draw.forecast import on_target_label
from sim.games.skirmish.draw.lab_map import Scene
from sim.games.skirmish.draw.sheets.plot import FIELD, MARKS, TOKENS, Plot
from sim.games.skirmish.draw.sheets.sheet import SMALL, Area, Sheet, shortened, width_of
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.drops import tally
from sim.games.skirmish.lab.figures import OUTCOMES, scored
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.table.grid import grid_of
from sim.table.scatter import crossing
from sim.table.shapes import Floats
from sim.table.standing import roof
from sim.table.terrain import toward
from sim.words import inches, percent

RULERS = 40  # points to the left of a map, and under it
OPACITY = 0.88
DOUBLINGS = [THINNEST * 2.0**band for band in range(BANDS)]
POINT_DOUBLINGS = [RAREST * 2.0**band for band in range(BANDS)]
POINT = "s"  # no fighter is square, so a point is not taken for one of the same colour
DROPS = {"on_target": "o", "obstructed": "s", "overshoot": "^", "off_table": "^"}
RINGS = 0.5, 0.75, 0.9  # each is the least whole distance that holds this share
ROUND_A_RING = [315, 45, 225, 135, *range(0, 360, 15)]


def draw_map(sheet: Sheet, scene: Scene, room: Area) -> float:
    """The map fits the room, with its rulers and its key outside. Returns the y under the key."""
    plan = scene.plan
    plot = Plot(sheet, plan.state.table, room)
    key = Area(room.left, plot.area.bottom + RULERS + 20, min(room.width, 380), 10)
    plot.draw_terrain(veil=0.12 if scene.layer == "best" else 0.5)
    plot.draw_models(plan.state)
    if plan.goal == "near" and not plan.is_strike:
        plot.ring(plan.objective, plan.reach, sheet.inks.warning, linestyle="-.")
        plot.dot(plan.objective, 13, sheet.inks.warning, "*")
    if scene.layer == "best" and scene.survey:
        _draw_scores(plot, scene, scene.survey, key)
        _mark_best(plot, scene.survey)
    elif scene.odds:
        _draw_scatter(plot, scene, scene.odds, key)
        _draw_drops(plot, scene, scene.odds)
        _mark_aim(plot, plan, scene.odds)
        if scene.layer == "scatter":  # the rings know nothing of a shift clear of an obstruction
            _draw_rings(plot, scene.odds)
    plot.tag_heights()
    return _draw_symbols(sheet, scene, Area(room.left, key.bottom + 32, room.width, 16))


def _draw_bands(plot: Plot, values: Floats, levels: Sequence[float]) -> None:
    """`values` is at each node of the grid. The last band has no upper end."""
    x, y = grid_of(plot.table).nodes
    colours = plot.inks.bands
    ends = [*levels, np.finfo(np.float32).max]
    plot.axes.contourf(x.ravel(), y.ravel(), values.T, ends, colors=colours, alpha=OPACITY, zorder=FIELD)


def _draw_key(sheet: Sheet, bar: Area, title: str, starts: Sequence[str]) -> None:
    sheet.text(title, bar.left, bar.top - 9, SMALL)
    step = bar.width / BANDS
    for band, colour in enumerate(sheet.inks.bands):
        left = bar.left + band * step
        swatch = Area(left, bar.top, step, bar.height)
        sheet.box(swatch, colour, alpha=OPACITY, edgecolor=sheet.inks.muted, linewidth=0.4)
        sheet.text(starts[band], left, bar.bottom + 9, SMALL, sheet.inks.muted, align="center")


def _draw_scatter(plot: Plot, scene: Scene, odds: Odds, key: Area) -> None:
    starts = [f"{100 * each:g}" for each in DOUBLINGS]
    if scene.layer == "touchdown" and scene.study and scene.study.density is not None:
        _draw_bands(plot, scene.study.density, DOUBLINGS)
        _draw_key(plot.sheet, key, "Touchdown off target, % per square inch (approximate)", starts)
        return
    if odds.spread.directions:
        _draw_points(plot, odds)
        starts = [f"{100 * each:g}" for each in POINT_DOUBLINGS]
        _draw_key(
            plot.sheet, key, "Chance of each point off target, %. Larger is likelier.", ["", *starts[1:]]
        )
        return
    centre = odds.spread.centre(odds.aim)
    for inner, outer, band in bands(odds.distances):
        if band >= 0:
            ring = Wedge(centre, outer, 0, 360, width=outer - inner, zorder=FIELD)
            ring.set(facecolor=plot.inks.bands[band], alpha=OPACITY, linewidth=0)
            plot.axes.add_artist(ring)
    _draw_key(plot.sheet, key, "Chance off target, % per square inch", starts)


def _draw_points(plot: Plot, odds: Odds) -> None:
    """The separate points of a scatter with clock directions."""
    x, y, chance = odds.spread.ends(odds.aim).on(plot.table)
    shades = np.digitize(chance, POINT_DOUBLINGS[1:])
    across = np.interp(shades, (0, BANDS - 1), (0.22, 0.6)) * np.clip(plot.inch, 7, 14)
    colours = [plot.inks.bands[band] for band in shades]
    plot.axes.scatter(
        x, y, across**2, colours, marker=POINT, edgecolors=plot.inks.text, linewidths=0.4, zorder=MARKS
    )


def _mark_aim(plot: Plot, plan: Plan, odds: Odds) -> None:
    inks = plot.inks
    aim = odds.aim
    if plan.marker.length:
        rim = plan.marker.outline(aim)
        plot.line([*rim, rim[0]], inks.text, dashes="-")
    else:
        plot.ring(aim, plan.load.radius, inks.text, 1.6)
    plot.dot(aim, 10, inks.text, "P")
    if isinstance(odds, LandingOdds) and len(odds.path) > 1:
        plot.line(odds.path, inks.good)
    table = plot.table
    for edge, chance in odds.edges.items():
        if chance:
            shares = 0.5, 0.3, 0.7, 0.15, 0.85
            if edge in ("north", "south"):
                points = [(share * table.width, table.depth if edge == "north" else 0) for share in shares]
            else:
                points = [(table.width if edge == "east" else 0, share * table.depth) for share in shares]
            plot.label_on(f"{EDGES[edge][0]} {percent(chance)} off {edge}", points, inks.away)
    if isinstance(odds, StrikeOdds):
        for name, chance in odds.hit.items():
            if chance >= LIKELY:
                plot.label(percent(chance, 0), plan.state.model(name).at, 5, inks.harm)
    plot.label(on_target_label(odds), aim, plan.load.radius * plot.inch + 2, inks.good)


def _draw_rings(plot: Plot, odds: Odds) -> None:
    """Each is labelled with the share that it holds: of all drops, or in a wind of the misses alone."""
    spread = odds.spread
    if not len(spread.radii):
        return
    ink = plot.inks.text
    centre = spread.centre(odds.aim)
    chances = list(spread.distances)
    what = ""
    if spread.wind.inches:
        chances = [0, *(chance / sum(chances[1:]) for chance in chances[1:])]
        what = " of misses"
        arrow = FancyArrowPatch(odds.aim[:2], centre, arrowstyle="-|>", shrinkA=0, shrinkB=0)
        arrow.set(color=ink, linewidth=1.6, mutation_scale=14, zorder=MARKS, path_effects=plot.halo(1.6))
        plot.axes.add_artist(arrow)
        plot.label(f"wind {inches(spread.wind.inches)}", crossing(plot.table, odds.aim, centre))
    for radius in sorted({within(chances, share) for share in RINGS} - {0}):
        plot.ring(centre, radius, ink, 0.9, linestyle=(0, (5, 3)))
        held = percent(round(sum(chances[: radius + 1]), 9), 0)
        plot.label_on(
            f"{held}{what} within {radius}″", (toward(centre, each, radius) for each in ROUND_A_RING)
        )


def _draw_drops(plot: Plot, scene: Scene, odds: Odds) -> None:
    blasts = [each for drop in scene.drops for each in (drop, *drop.others)]
    for outcome in dict.fromkeys(each.outcome for each in blasts):
        drops = [each for each in blasts if each.outcome == outcome]
        ends = [each.end if scene.layer == "scatter" else each.at for each in drops]
        x, y = np.array([crossing(plot.table, odds.aim, end) for end in ends]).T
        dots = plot.axes.scatter(x, y, 16, plot.inks.of_outcome(outcome), marker=DROPS.get(outcome, "o"))
        dots.set(edgecolor=plot.inks.paper, linewidth=0.5, zorder=MARKS, clip_on=False)


def _draw_scores(plot: Plot, scene: Scene, survey: Survey, key: Area) -> None:
    plan = survey.plan
    scale = scene.scale or scale_of(survey)
    levels = [scale.low + band * scale.step for band in range(BANDS)]
    starts = [f"{round(each * (1 if plan.is_strike else 100), 4):g}" for each in levels]
    _draw_bands(plot, survey.scores, [min(TRIFLE, levels[1] / 2) if plan.is_strike else -1, *levels[1:]])
    if plan.is_strike:
        x, y = grid_of(plot.table).nodes
        ends = [-1e9, -TRIFLE]
        tint = [(plot.inks.harm, 0.12)]
        plot.axes.contourf(
            x.ravel(), y.ravel(), survey.scores.T, ends, colors=tint, hatches=["///"], zorder=FIELD
        )
        title = f"{plan.aim_of} (approximate). Hatched: a loss."
    else:
        title = f"{plan.aim_of}, % (approximate)" + (". Uncoloured: no LZ." if plan.ship else "")
    _draw_key(plot.sheet, key, title, ["", *starts[1:]])


def _mark_best(plot: Plot, survey: Survey) -> None:
    for place in survey.best:
        plot.dot(place.at, 8, plot.inks.text, "D")
    for rank, place in enumerate(survey.best, 1):
        plot.label(f"#{rank}: {scored(survey.plan, place.score)}", place.at)
    for place in survey.best[:1]:
        if survey.plan.marker.length:
            rim = survey.plan.marker.outline(place.at)
            plot.line([*rim, rim[0]], plot.inks.text, dashes="-")
        for tape in tapes(plot.table, place.at):
            if tape.length:
                plot.line([tape.start, place.at], plot.inks.text)
                along = np.linspace(tape.start, place.at[:2], 8)[2:6]
                plot.label_on(str(tape), [(x, y) for x, y in along])


def _draw_symbols(sheet: Sheet, scene: Scene, row: Area) -> float:
    """What the marks on the map stand for. Returns the y under them."""
    inks = sheet.inks
    plan = scene.plan
    state = plan.state
    symbols = [
        (TOKENS[side], inks.sides[side], state.sides[side].name)
        for side in sorted({each.side for each in state.on_table})
    ]
    if any(roof(state.table, each.at) for each in state.on_table):
        symbols.append(("none", inks.text, "Hollow: under a roof"))
    if plan.goal == "near" and not plan.is_strike:
        symbols.append(("*", inks.warning, "Objective"))
    if scene.odds and scene.layer != "best":
        what = "hull"
        if plan.is_strike:
            what = "strip" if plan.marker.length else "blast"
        if plan.blasts > 1:
            what = f"{plan.blasts} {what}s"
        symbols.append(("P", inks.text, f"Aim, {what} {inches(2 * plan.load.radius, 2)} across"))
        for outcome in tally(plan, scene.odds, scene.drops):
            if any(each.outcome == outcome for each in scene.drops):
                symbols.append((DROPS.get(outcome, "o"), inks.of_outcome(outcome), OUTCOMES[outcome]))
    x = row.left
    y = row.top
    for shape, colour, name in symbols:
        name = shortened(name, row.width / 2, SMALL)
        width = width_of(name, SMALL) + 28
        if x + width - 14 > row.right:
            x = row.left
            y += row.height
        sheet.symbol(x + 4, y, shape, colour)
        sheet.text(name, x if shape == "none" else x + 13, y, SMALL)
        x += width
    return y + row.height / 2
