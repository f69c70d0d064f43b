"""The right panel: the figures at the aim point, or the best places to aim."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import Bar, draw_bars, draw_row, draw_shares
from sim.games.skirmish.draw.lab_map import COLOURS, Scene
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.drops import expected, tally
from sim.games.skirmish.lab.figures import ANY_HIT, OUTCOMES, Figure, any_hit, position, scored
from sim.games.skirmish.lab.fire import Fire
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import Study
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.strikes.blast import exposed
from sim.games.skirmish.window.aiming import show_outcomes
from sim.games.skirmish.window.describe import portrait
from sim.games.skirmish.window.lab.bench import Bench
from sim.games.skirmish.window.orbital import show_any_hit
from sim.window.column import Column
from sim.window.play.scattering import show_distances
from sim.window.ui import Hotspot
from sim.window.widgets import split
from sim.words import count, level, percent

MOST_BARS, ROW = 6, 21
WORKING = "Working it out…"


def fill_readout(column: Column, bench: Bench, scene: Scene) -> None:
    plan, odds, study = scene.plan, scene.odds, scene.study
    if odds is None:
        column.title("No legal LZ here")
        column.text(bench.refusal, theme.HIT)
        column.text("No point on this table is clear for this hull. Try Nifty Flying, a pod or a weapon.")
        return
    title = f"{plan.place[0].upper()}{plan.place[1:]} at {position(odds.aim)}"
    column.pen.text(title, column.take(28).midleft, 19, bold=True, room=column.rect.width)
    column.tiles((plan.aim_of, str(scored(plan, study.score)) if study else "…", theme.ON_TARGET))
    if isinstance(odds, StrikeOdds):
        show_any_hit(column, odds)
    if scene.layer == "best":
        _show_best(column, bench, scene.survey, odds)
    if bench.rain:
        _show_drops(column, scene, odds)
    elif isinstance(odds, LandingOdds) and isinstance(plan.load, Craft):
        show_outcomes(column, plan.state, plan.load, odds, "exact")
    else:
        _show_strike(column, plan, odds)
    edges = [Bar(name.title(), percent(each), each, theme.OVERSHOOT) for name, each in odds.edges.items()]
    _bars(column, "Lost over each edge", "", edges)
    if scene.layer == "best":
        show_distances(column, odds, max(84, min(260, column.rect.bottom - column.y - 32)))
        return
    _show_levels(column, plan, study)
    show_distances(column, odds, max(84, min(260, column.rect.bottom - column.y - _room_below(plan))))
    show_arrival(column, study)
    if isinstance(odds, StrikeOdds):
        likeliest = sorted(odds.hit.items(), key=lambda each: -each[1])
        out = odds.salvo.out
        column.heading("Each model's chance", "hit / out of action")
        rows = [
            (
                name,
                f"{percent(hit, 0)} / {percent(out[name], 0)}",
                f"Hit {percent(hit)}, and out of action {percent(out[name])}",
            )
            for name, hit in likeliest
        ]
        _show_models(column, plan, rows)
    elif plan.ship and study and study.fire:
        _show_fire(column, plan, odds, study.fire)


def _room_below(plan: Plan) -> float:
    """What the rest of the panel can need. It is the same at every aim point, so that nothing jumps."""
    if plan.is_strike:
        return 135 + ROW * ceil(max(1, len(exposed(plan.state))) / 2)
    return 214 + ROW * ceil(len(plan.state.enemies(plan.state.side)) / 2) if plan.ship else 105


def _bars(column: Column, heading: str, note: str, bars: Sequence[Bar], empty: str = WORKING) -> None:
    column.heading(heading, note)
    rect = column.take(39, 4)
    draw_bars(column.pen, rect, bars)
    if not bars:
        column.pen.text(empty, rect.midleft, 13, theme.MUTED)


def _show_strike(column: Column, plan: Plan, odds: Odds) -> None:
    column.heading("Where each blast bursts" if plan.blasts > 1 else "Where it bursts", "exact")
    chances = expected(plan, odds)
    draw_shares(column.pen, column.take(22), [(chance, COLOURS[name]) for name, chance in chances.items()])
    for name, chance in chances.items():
        column.figure(OUTCOMES[name], percent(chance), COLOURS[name])


def _show_drops(column: Column, scene: Scene, odds: Odds) -> None:
    pen, drops, chances = column.pen, scene.drops, expected(scene.plan, odds)
    heads = [(text, theme.MUTED) for text in ("count", "share", "exact")]
    draw_row(pen, column.take(22, 1), count(len(drops), "real drop"), heads, 64, heading=True)
    for name, times in tally(scene.plan, odds, drops).items():
        rect = column.take(ROW - 1, 0)
        if name not in ("sloppy", "crash"):
            pen.disc((rect.left + 6, rect.centery), 4.5, COLOURS[name])
        share = percent(times / len(drops)) if times else "–"
        cells = [(str(times), theme.MUTED), (share, COLOURS[name]), (percent(chances[name]), theme.TEXT)]
        draw_row(
            pen, FRect(rect.left + 18, rect.top, rect.width - 18, rect.height), OUTCOMES[name], cells, 64
        )
    if isinstance(odds, StrikeOdds):
        for name, label in ANY_HIT.items():
            times = sum(name in each.struck for each in drops)
            share = percent(times / len(drops)) if times else "–"
            cells = [
                (str(times), theme.MUTED),
                (share, theme.HIT),
                (percent(getattr(odds, name)), theme.TEXT),
            ]
            draw_row(pen, column.take(ROW - 1, 0), label, cells, 64)
    if scene.plan.blasts > 1:
        column.text("Every blast is drawn. Where it bursts is counted for the first.", theme.MUTED, 12.5)


def _show_levels(column: Column, plan: Plan, study: Study | None) -> None:
    rough, levels = not plan.is_strike, study.levels if study else {}
    likeliest = sorted(levels, key=lambda height: -levels[height])
    shown = sorted(likeliest[: MOST_BARS - (len(levels) > MOST_BARS)])
    parts = [(level(z).replace(" up", "").capitalize(), levels[z], theme.of_height(z + 3)) for z in shown]
    if rest := sum(levels[z] for z in likeliest[len(shown) :]):
        parts.append(("Other", rest, theme.FAINT))
    bars = [Bar(label, str(Figure(share, "chance", rough)), share, colour) for label, share, colour in parts]
    heading = "Level it ends up on" if rough else "Level it bursts on"
    top = column.y
    _bars(column, heading, "approximate" if rough else "", bars, "It stays aloft." if study else WORKING)
    if rest:
        every = (f"{level(z).capitalize()}: {Figure(levels[z], 'chance', rough)}" for z in sorted(levels))
        rect = FRect(column.rect.left, top, column.rect.width, column.y - top)
        column.ui.add(Hotspot(heading, rect, tip="\n".join(["Every level", *every])))


def show_arrival(column: Column, study: Study | None) -> None:
    turns = list(enumerate(study.arrival if study else (), 1))
    # Of a long trip, show evenly spaced turns from the first chance to near certainty.
    last = next((turn for turn, chance in turns if chance > 0.9995), 0)
    turns = [each for each in turns[:last] if each[1]]
    turns = turns[:: -max(1, -(-len(turns) // MOST_BARS))][::-1]
    bars = [Bar(f"Turn +{turn}", percent(chance, 0), chance, theme.ACCENT) for turn, chance in turns]
    at_once = "It strikes in the turn of the call." if study else WORKING
    _bars(column, "Has arrived by", "turns after the call" if bars else "", bars, at_once)


def _show_fire(column: Column, plan: Plan, odds: LandingOdds, fire: Fire) -> None:
    def hull(points: float) -> Figure:
        return Figure(points, "number", fire.approximate)

    column.heading("Mishaps", f"if the check is over {plan.state.rules.landing.mishap_above}")
    crash = "Crash" + (" (mishap)" if plan.crashes_if_obstructed else "")
    column.tiles(("Pot shots", percent(odds.sloppy), theme.SIDES[1]), (crash, percent(odds.crash), theme.HIT))
    where = "where it ends up" if fire.approximate else "this LZ"
    if not fire.fires:
        column.text(
            f"No enemy can fire on {where}." if odds.sloppy else "There are no pot shots.", theme.MUTED, 12.5
        )
        return
    down = Figure(fire.shot_down, "chance", fire.approximate)
    lost = f"{hull(fire.hull_lost)} hull points lost on average, to:"
    when = "If fired on" if odds.sloppy else "None with this check. If fired on"
    text = f"{when}: shot down {down} of the time, {lost}"
    column.text(text, theme.SOFT, 12.5)
    rows = [
        (
            name,
            str(hull(lost)),
            f"Fires {Figure(fire.fires[name], 'chance', fire.approximate)} of the time, and takes off "
            f"{hull(lost)} hull points on average.",
        )
        for name, lost in sorted(fire.damage.items(), key=lambda each: -each[1])
    ]
    _show_models(column, plan, rows)


def _show_models(column: Column, plan: Plan, rows: list[tuple[str, str, str]]) -> None:
    """Two abreast: each model's name, figure and tooltip."""
    rows = [row for row in rows if row[0] in plan.state.fighters or row[0] in plan.state.craft]
    if not rows:
        column.text("There is no one on the table. Add fighters on the left.", theme.MUTED, 12.5)
    for first in range(0, len(rows), 2):
        cells = split(column.take(ROW, 0), [1, 1], 16)
        for rect, (name, figure, tip) in zip(cells, rows[first : first + 2], strict=False):
            column.ui.add(Hotspot(f"Figure for {name}", rect, tip=f"{name}\n{tip}".strip()))
            portrait(column.pen, plan.state.model(name), (rect.left + 8, rect.centery), 8)
            draw_row(
                column.pen,
                FRect(rect.left + 22, rect.top, rect.width - 22, ROW),
                name,
                [(figure, theme.TEXT)],
                0,
            )


def _show_best(column: Column, bench: Bench, survey: Survey | None, odds: Odds) -> None:
    column.heading("The best places", "click one to aim there")
    if not survey or not survey.best:
        column.text(survey.why_none if survey else WORKING, theme.MUTED)
        return
    for rank, place in enumerate(survey.best, 1):
        tape = ", ".join(map(str, tapes(bench.scenario.table, place.at)))
        icon, _ = column.item(
            f"At {position(place.at)}",
            tape,
            partial(bench.aim_at, place.at),
            selected=place.at == odds.aim,
            note=str(scored(survey.plan, place.score)),
            chip=theme.ON_TARGET,
            tip=any_hit(place.odds) if isinstance(place.odds, StrikeOdds) else "",
        )
        column.pen.chip(f"#{rank}", icon, theme.CREAM, theme.INK)
