"""Choosing a landing zone and stunts."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_ring
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.lab_map import draw_fire
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.lab.plan import Plan, first_landing
from sim.games.skirmish.odds.scatter import LandingOdds
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.piloting import Flight, flight_modifiers, stunt_modifier
from sim.games.skirmish.rules.landing.pot_shots import pot_shooters
from sim.games.skirmish.rules.landing.stunts import Stunt, declared, flying, goes_under_cover, stunts_of
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.window.advice import Advice
from sim.games.skirmish.window.aiming import Aiming, show_outcomes
from sim.games.skirmish.window.tool import Desk
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.play.scattering import show_distances
from sim.window.ui import Hotspot
from sim.window.widgets import card, split
from sim.words import count, level, percent, signed

MOST_IN_FULL = 4  # stunts; any more are shown small, two to a row
NUMBER_KEYS = 9


def stunt_keys(rules: Rules) -> str:
    return f"1–{min(NUMBER_KEYS, len(stunts_of(rules)))}"


def in_brief(stunt: Stunt) -> str:
    """A stunt's effects, apart from its modifier."""
    effects = []
    if stunt.lifts_off:
        effects.append("Unload and lift off this turn")
    if stunt.to_hit:
        effects.append(f"Shots at the ship are {signed(stunt.to_hit)} to hit")
    if stunt.deviation:
        effects.append(f"Deviation dice {signed(stunt.deviation)}")
    if stunt.under_cover:
        effects.append("May land under a roof")
    if stunt.precise:
        effects.append("Dead on if under Ld. *Added if over")
    return ". ".join(effects)


def show_stunts(
    column: Column, rules: Rules, flight: Flight, choose: Callable[[tuple[str, ...]], object]
) -> None:
    known = stunts_of(rules)
    small = len(known) > MOST_IN_FULL
    free: list[FRect] = []
    for number, stunt in enumerate(known.values(), 1):
        note = signed(stunt_modifier(rules, flight, stunt)) + ("*" if stunt.precise else "")
        on = stunt.name in flight.stunts
        flipped = tuple(each for each in known if (each in flight.stunts) != (each == stunt.name))
        flip = partial(choose, flipped)
        key = str(number) if number <= NUMBER_KEYS else ""
        heading = f"{stunt.title} (key {key})" if key else stunt.title
        tip = f"{heading}\n{rules.explain(stunt.name)}"
        if small:
            free = free or split(column.take(26, 3), [1, 1], 4)
            _show_small(column, Hotspot(stunt.title, free.pop(0), flip, tip), key, note, on)
        else:
            column.toggle(stunt.title, in_brief(stunt), on, flip, note, tip)
        if key:
            column.ui.key(key, flip)
    if small:
        column.y += 3
        effects = ". ".join(filter(None, map(in_brief, declared(rules, flight.stunts))))
        column.text(effects or "Point at a stunt to read it, and click to fly it.", theme.MUTED, 12)
    column.ui.key(stunt_keys(rules), None, "stunts")


def _show_small(column: Column, spot: Hotspot, key: str, note: str, on: bool) -> None:
    assert spot.rect
    pen = column.pen
    inner = spot.rect.inflate(-14, 0)
    card(column.ui, spot, on)
    ink = theme.TEXT if on else theme.SOFT
    pen.text(key, inner.midleft, 11, theme.MUTED)
    right = pen.text(note, inner.midright, 12.5, ink, bold=True, anchor="midright").left - 4
    left = inner.left + 12
    pen.text(spot.name, (left, inner.centery), 12.5, ink, bold=on, room=right - left)


class Landing(Aiming[LandingOdds]):
    lasting = True
    what, verb = "LZ", "Land here"

    def __init__(self, desk: Desk, decision: ChooseLZ) -> None:
        state = desk.match.state
        self.ship = state.craft[decision.ship]
        start = room_for(state, self.ship).nearest((state.table.width / 2, state.table.depth * 0.4))
        super().__init__(desk, start[:2] if start else None)
        self.stunts: tuple[str, ...] = ()
        self.clear, self.heading = self.ship.radius, 0
        self.advice = Advice(
            desk.shell, lambda: Plan(self.state, self.state.craft[self.ship.name], self.stunts)
        )

    def choices(self) -> Hashable:
        return self.stunts, self.desk.view.cut, self.desk.ui.shift

    def assess(self, point: Point) -> LandingOdds:
        """With a stunt that goes under cover, a legal spot under a roof is meant before the roof itself."""
        under = goes_under_cover(self.state.rules, self.stunts)
        spots = self.desk.view.spots(point, under != self.desk.ui.shift)
        ship = self.state.craft[self.ship.name]
        return first_landing(self.state, ship, spots if under else spots[:1], self.stunts)

    def command(self, odds: LandingOdds) -> Land:
        return Land(odds.aim, self.stunts, self.heading)

    def turn(self) -> None:
        self.heading = (self.heading + 45) % 360

    def shooters(self) -> list[Fighter]:
        aim = self.odds.aim if self.odds else None
        ship = flying(self.state.rules, self.ship, self.stunts)
        return self.keep(
            "shooters", (aim, self.stunts), lambda: pot_shooters(self.state, ship, aim) if aim else []
        )

    def warning(self) -> str:
        """What to say of a legal LZ that is of no use; nothing of any other."""
        if self.odds is None or self.refusal:
            return ""
        aim = self.odds.aim
        if not self.keep("no way out", aim, lambda: no_way_out(self.state, self.ship, aim)):
            return ""
        return "No one could get out here" if self.state.aboard(self.ship.name) else "No one could board here"

    def under(self, board: SkirmishBoard) -> None:
        super().under(board)
        if self.refusal and not (self.advice and self.advice.goal):
            draw_area(
                board.pen,
                board.camera,
                room_for(self.state, self.ship).region.geometry,
                theme.ON_TARGET,
                0.16,
            )
        elif self.odds and not self.refusal:
            draw_fire(board, self.shooters(), self.odds.aim, self.clear)

    def over(self, board: SkirmishBoard) -> None:
        at = self.refusal[0] if self.refusal else self.point
        colour = theme.HIT if self.refusal else theme.ON_TARGET if self.pinned else theme.TEXT
        board.draw_craft(
            replace(self.ship, heading=self.heading),
            at,
            opacity=0.45 if self.refusal else 1 if self.pinned else 0.85,
        )
        draw_ring(board.pen, board.at(at), board.radius(self.ship), colour, dashed=not self.pinned)
        super().over(board)
        if warning := self.warning():
            board.flag(warning, at, theme.OBSTRUCTED, board.radius(self.ship) + 2, 180)
        if self.pinned and not self.refusal:
            board.flag("Click again to land", at, theme.ON_TARGET, board.radius(self.ship) + 2, 0)

    def cutaway(self) -> Cutaway | None:
        return Cutaway.through(self.point)

    def panel(self, column: Column) -> None:
        rules, ship = self.state.rules, self.state.craft[self.ship.name]
        flight = Flight.of(ship, self.stunts)
        added = sum(each.value for each in flight_modifiers(rules, flight))
        column.title(f"Land {ship.name}")
        pilot = ", ".join(
            [ship.pilot or "The pilot", *(each.replace("-", " ").title() for each in ship.skills)]
        )
        dice = f"two dice {signed(added)}" if added else "two dice"
        column.byline(f"{pilot}: {dice}, roll low", f"Ld {ship.ld}")
        if self.desk.shows("stunts"):
            show_stunts(column, rules, flight, partial(setattr, self, "stunts"))
        if self.odds:
            self._show_odds(column, self.odds)
        else:
            column.text(self.refusal[1] if self.refusal else "", theme.HIT)
        self.show_buttons(column)
        if warning := self.warning():
            column.text(f"{warning}: no free spot by the hull is within a walk.", theme.OBSTRUCTED)
        elif self.desk.shows("mishaps") and self._left_under_fire():
            warning = f"{ship.name} stays down for the enemy's turn, and can be shot at here."
            column.text(warning, theme.OBSTRUCTED, 12.5)
        column.ui.key("R", self.turn, "rotate")

    def _left_under_fire(self) -> bool:
        lifts_off = any(each.lifts_off for each in declared(self.state.rules, self.stunts))
        return bool(self.shooters()) and not lifts_off

    def _show_odds(self, column: Column, odds: LandingOdds) -> None:
        if self.desk.shows("odds"):
            note = "at the last legal point" if self.refusal else ""
            show_outcomes(column, self.state, self.ship, odds, note)
        if self.desk.shows("mishaps"):
            self._show_mishaps(column, odds)
        if self.desk.shows("distances"):
            show_distances(column, odds)

    def _show_mishaps(self, column: Column, odds: LandingOdds) -> None:
        rules = self.state.rules
        crashes = rules.obstructed_landing == "crash"
        shooters = len(self.shooters())
        seen = (
            f"{count(shooters, 'enemy', 'enemies')} can fire on this LZ"
            if shooters
            else "No enemy can fire on this LZ"
        )
        column.text(
            f"{seen} ({level(odds.aim[2])}). If the check is over {rules.landing.mishap_above}:",
            theme.MUTED,
            12,
        )
        sloppy = "Pot shots" if shooters and rules.pot_shots_at == "lz" else "Sloppy"
        column.tiles(
            (sloppy, percent(odds.sloppy), theme.SIDES[1]),
            ("Crash" + (" (mishap)" if crashes else ""), percent(odds.crash), theme.HIT),
        )
