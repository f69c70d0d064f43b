"""Gunnery and bombardment: each ship or battery in turn picks a target."""

from sim.dice.rolls import Check
from sim.draw import theme
from sim.draw.marks import draw_dashed
from sim.errors import refusal
from sim.games.fleet.bot.guns import best_target
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.odds import shot_odds, threats
from sim.games.fleet.rules.gunnery import Fire, check_firer, firers, targets, to_hit
from sim.games.fleet.rules.piloting import engages
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.window.describe import show_model
from sim.games.fleet.window.forecast import show_shot
from sim.games.fleet.window.tool import Tool
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import percent


class Gunnery(Tool):
    hint = "Click a target to fire on it. The odds follow the cursor."

    def ready(self) -> list[Ship | Site]:
        return self.keep("ready", None, lambda: list(firers(self.state)))

    def spent(self) -> list[str]:
        state = self.state
        ready = {each.name for each in self.ready()}
        return [each.name for each in state.fleet(state.side) if each.name not in ready]

    def targets(self, firer: Ship | Site) -> list[Ship | Site]:
        state = self.state
        return self.keep(
            "targets",
            firer.name,
            lambda: [] if refusal(check_firer, state, firer) else list(targets(state, firer)),
        )

    def target(self, firer: Ship | Site) -> Ship | Site | None:
        """The enemy under the mouse, or else the one that its gunners would choose."""
        pointed = self.desk.pointed
        if pointed and pointed.side != firer.side:
            return pointed
        if not self.targets(firer):
            return None
        return self.keep("best", firer.name, lambda: best_target(self.state, firer))

    def pick(self, model: Ship | Site) -> None:
        if model.side == self.state.side:
            self.desk.select(model.name)
        elif firer := self.model():
            self.match.give(Fire(firer.name, model.name))

    def tips(self, model: Ship | Site) -> bool:
        return model.side == self.state.side

    def panel(self, column: Column) -> None:
        state = self.state
        firer = self.model()
        if not firer:
            return
        target = self.target(firer)
        bombarding = state.now == "bombardment"
        column.title(f"{firer.name} {'bombards' if bombarding else 'fires'}")
        about = "Only ships that are not engaged can" if bombarding else "One shot each, in any order"
        if not bombarding and state.cities(1 - state.side):
            about = "A ship that fires on a ship cannot bombard"
        elif not bombarding and state.cities(state.side):
            about = "A shot that could hit stops a bombardment"
        column.byline(about, f"{len(self.ready())} to go")
        show_model(column, state, target or firer)
        reason = (
            Fire(firer.name, target.name).refusal(state) if target else refusal(check_firer, state, firer)
        )
        if target and not reason:
            odds = self.keep(
                f"odds on {target.name}", firer.name, lambda: shot_odds(state.rules, firer, target)
            )
            if self.desk.shows("odds"):
                self._show_stakes(column, firer, target, odds[0])
                show_shot(column, state, firer, target, odds)
            return
        column.text(
            reason or f"{firer.name} has no target in reach.",
            theme.HIT if target else theme.MUTED,
            bold=bool(target),
        )
        if isinstance(firer, Ship) and not target:
            self.show_orders(column, firer)

    def _show_stakes(self, column: Column, firer: Ship | Site, target: Ship | Site, check: Check) -> None:
        """The bombardment that this shot would stop."""
        if not isinstance(firer, Ship) or not engages(check):
            return
        for each in self.keep("threats", None, lambda: threats(self.state, target.side)):
            if each.ship == target.name:
                words = f"Hit or miss, this stops it bombarding: {each.deaths:,.0f} lives on average."
                column.text(words, theme.OBSTRUCTED, 12.5)

    def footer(self) -> list[list[Button]]:
        firer = self.model()
        target = self.target(firer) if firer else None
        at_will = self.delegate("Fire at will", "The gunners choose all the shots that are left.")
        row = [at_will] if self.desk.shows("advice") else []
        if firer and target:
            fire = Fire(firer.name, target.name)
            row.insert(0, self.order(f"Fire on {target.name}", fire, "Enter", primary=True, share=2))
        return [row, self.last_buttons()]

    def over(self, board: Starmap) -> None:
        firer = self.model()
        if not firer or firer.name not in board.chart.spots:
            return
        target = self.target(firer)
        spots = board.chart.spots
        if target and target.name in spots:
            reason = Fire(firer.name, target.name).refusal(self.state)
            board.frame(target, theme.HIT if reason else theme.CREAM)
            if reason:
                board.labels.say(reason, spots[target.name])
            else:
                draw_dashed(board.pen, board.line_between(firer, target), theme.CREAM)
        rules = self.state.rules
        marks = self.targets(firer)
        chances = self.keep(
            "chances", firer.name, lambda: [percent(to_hit(rules, firer, each).chance, 0) for each in marks]
        )
        for each, chance in zip(marks, chances, strict=True):
            if each.name in spots and self.desk.shows("odds"):
                board.tag(each, chance, theme.CREAM, target is not None and each.name == target.name)
