"""How the battle is going: the evacuation's pace, who will bombard, each boarding, and at last the cost."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import Colour, mix, side_ink
from sim.engine.events import Event
from sim.games.fleet.draw.badges import draw_badge
from sim.games.fleet.odds import Pace, Threat, taking_odds, threats
from sim.games.fleet.rules.events import Damaged, Fired
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.tally import lost_ships
from sim.games.fleet.rules.victory import lives_to_spare, people_safe
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.words import count, listed, percent

MOST_THREATS = 4  # that get a line each


def pace_in_words(state: Fleet, ahead: Pace, yours: bool) -> tuple[str, str, Colour]:
    """A verdict, what it rests on, and its colour. Deaths are not green even to the side that wants them."""
    goal = state.objective
    basis = f"if {ahead.deaths:,} die a round, as so far" if ahead.deaths else "if no one is killed"
    if not ahead.done_in:
        return f"Behind: {goal.people - ahead.safe:,} short", basis, theme.HIT if yours else theme.CLEAR
    looming = sum(each.deaths for each in threats(state, 1 - goal.side))
    if looming > lives_to_spare(state):
        return "At risk this round", f"about {looming:,.0f} die if all bombard", theme.OBSTRUCTED
    return f"On pace: done in round {ahead.done_in}", basis, theme.ON_TARGET if yours else theme.HIT


def show_evacuation(column: Column, state: Fleet, ahead: Pace, yours: bool) -> None:
    """`yours` is whether the viewer wants it to succeed."""
    pen = column.pen
    goal = state.objective
    safe = people_safe(state, goal.side)
    ink = side_ink(goal.side)
    row = column.take(16, 2)
    used = pen.text(f"{safe:,} safe", row.midleft, 12.5, ink, bold=True)
    bar = column.take(7, 6)
    pen.box(bar, theme.BACKDROP, 3)
    expected = safe if state.result else ahead.safe
    for many, colour in (expected, mix(theme.BACKDROP, ink, 0.3)), (safe, theme.SIDES[goal.side]):
        pen.box(FRect(bar.topleft, (bar.width * min(1, many / goal.people), bar.height)), colour, 3)
    if state.result:
        if safe < goal.people:
            pen.text(
                f"{goal.people - safe:,} short", row.midright, 12.5, theme.HIT, bold=True, anchor="midright"
            )
        return
    spare = f"fails at {max(0, lives_to_spare(state)) + 1:,} more dead"
    pen.text(spare, row.midright, 11.5, theme.MUTED, anchor="midright", room=row.right - used.right - 6)
    verdict, basis, colour = pace_in_words(state, ahead, yours)
    rect = column.take(38, 2)
    pen.box(rect, mix(theme.PANEL, colour, 0.15), 6)
    pen.text(verdict, (rect.left + 9, rect.top + 12), 13, colour, bold=True, room=rect.width - 14)
    pen.text(basis, (rect.left + 9, rect.top + 28), 11.5, theme.SOFT, room=rect.width - 14)


def show_threats(column: Column, state: Fleet, side: int) -> None:
    """The ships of that side that are free to bombard a city."""
    found = threats(state, side)
    column.heading("Will bombard", "mean dead" if found else "")
    if not found:
        column.text("No ship is free and in reach.", theme.MUTED, 12)
    shown = found if len(found) <= MOST_THREATS else found[: MOST_THREATS - 1]
    for each in shown:
        _show_threat(column, each.ship, [each])
    if rest := found[len(shown) :]:
        _show_threat(column, f"{len(rest)} others", rest)


def _show_threat(column: Column, name: str, found: Sequence[Threat]) -> None:
    pen = column.pen
    rect = column.take(18, 1)
    moving = all(each.must_move for each in found)
    lines = [f"{each.ship}: {percent(each.hits, 0)} to hit {each.city}" for each in found]
    tip = "\n".join([*lines, "A ship cannot bombard in a round in which it is engaged."])
    column.ui.add(Hotspot(f"Will bombard: {name}", rect, tip=tip))
    draw_badge(pen, "strike", (rect.left + 8, rect.centery), 6.5, theme.MUTED if moving else theme.OBSTRUCTED)
    deaths = f"{sum(each.deaths for each in found):,.0f}"
    right = pen.text(deaths, rect.midright, 12.5, theme.HIT, bold=True, anchor="midright").left - 6
    left = rect.left + 21
    left = pen.text(name, (left, rect.centery), 12.5, room=right - left).right + 6
    if moving and right - left > 40:
        pen.text("if it closes", (left, rect.centery), 11, theme.MUTED, room=right - left)


def show_party(column: Column, state: Fleet, ship: Ship) -> None:
    """A boarding: its stage, both crews, and its chance."""
    pen = column.pen
    target = state.ships[ship.boarding]
    rect = column.take(54, 3)
    pen.box(rect, theme.CARD, 6)
    inner = rect.inflate(-16, 0)
    right = inner.right
    if state.now not in ("navigation", "engineering"):  # in those, this round's work is half done
        chance = percent(taking_odds(state, ship), 0)
        right = pen.text(chance, (right, rect.top + 12), 12.5, bold=True, anchor="midright").left - 6
        tip = f"{chance} that this party alone takes {target.name} by round {state.last_round}"
        column.ui.add(Hotspot(f"Boarding: {ship.name}", rect, tip=tip))
    title = f"{ship.name} on {target.name}"
    pen.text(title, (inner.left, rect.top + 12), 12, side_ink(ship.side), bold=True, room=right - inner.left)
    stage = f"Fighting inside, {ship.hands} against {target.defenders}"
    if ship.cutting:
        stage = f"Cutting in: {count(ship.cutting, 'round')} to go"
    elif not target.resists:
        stage = "Inside, and no one resists"
    pen.text(stage, (inner.left, rect.top + 28), 11.5, theme.OBSTRUCTED, room=inner.width)
    pitch = min(11, (inner.width - 14) / (ship.full_hands + target.full_hands))
    for each, hands, edge, way in (
        (ship, ship.hands, inner.left, 1),
        (target, target.defenders, inner.right, -1),
    ):
        for index in range(each.full_hands):
            colour: Colour = theme.SIDES[each.side] if index < hands else theme.DIVIDER
            pen.disc((edge + way * pitch * (index + 0.5), rect.top + 44), pitch * 0.38, colour)


def show_cost(column: Column, state: Fleet, events: Sequence[Event]) -> None:
    """Once the game is over: what each side has lost, and whose guns killed its people."""
    killers = Counter[tuple[int, str]]()
    for shot, harm in pairwise(events):
        city = state.sites.get(harm.target)
        if isinstance(shot, Fired) and isinstance(harm, Damaged) and city and city.kind == "city":
            killers[city.side, shot.actor] += harm.points
    column.heading("The cost")
    for side, named in enumerate(state.sides):
        losses = [each.name for each in lost_ships(state, side)]
        sites = (each for each in state.sites.values() if each.side == side and each.kind != "city")
        losses += [each.name for each in sites if not each.strength]
        text = f"{named.name}, lost or adrift: {listed(losses) or 'none'}."
        if dead := sum(each.dead for each in state.cities(side)):
            text += f" {dead:,} people died."
        for (_, name), many in [each for each in killers.most_common() if each[0][0] == side][:1]:
            text += f" {name} killed {many:,} of them."
        column.text(text, side_ink(side), 12)
