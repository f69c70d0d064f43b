"""The shooting phase."""

from functools import partial

from sim.draw import theme
from sim.draw.marks import draw_arc, draw_blast, draw_dashed, draw_path
from sim.errors import Refused, refusal
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.shooting.aiming import Shot, can_shoot, check_can_shoot, legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import ShotOdds, best_shot, shot_odds
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.window.calling import call_button
from sim.games.skirmish.window.describe import arms, portrait, show_model
from sim.games.skirmish.window.tool import Desk, Tool
from sim.games.skirmish.wording.shooting import roll_needed
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import inches, percent

MOST_LISTED = 3


class Shooting(Tool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.weapon = ""  # the best, unless the player has chosen
        self._chose_for: object = None

    def shots(self) -> dict[str, list[Shot]]:
        """For each fighter who has any."""
        state = self.state
        own = state.deployed(state.side)
        found = self.keep("shots", None, lambda: {each.name: list(legal_shots(state, each)) for each in own})
        return {name: shots for name, shots in found.items() if shots}

    def spent(self) -> list[str]:
        return [each.name for each in self.state.deployed(self.state.side) if each.name not in self.shots()]

    def next_fighter(self) -> None:
        names = list(self.shots())
        after = names.index(self.desk.selected) + 1 if self.desk.selected in names else 0
        self.desk.selected, self.weapon = names[after % len(names)] if names else "", ""

    def update(self) -> None:
        afresh = self._chose_for is not self.state or not self.desk.selected
        if afresh and self.desk.selected not in self.shots():
            self.next_fighter()
        self._chose_for = self.state

    def options(self) -> list[Shot]:
        """The selected fighter's best shot at each target, best first."""
        return self.keep("options", (self.desk.selected, self.weapon), self._best_shots)

    def odds(self, shot: Shot) -> ShotOdds:
        """Kept from frame to frame, since finding where a target would fall takes a search."""
        known: dict[Shot, ShotOdds] = self.keep("odds", None, dict)
        if shot not in known:
            known[shot] = shot_odds(self.state, shot)
        return known[shot]

    def _best_shots(self) -> list[Shot]:
        shots = self.shots().get(self.desk.selected, [])
        shots = [each for each in shots if each.weapon.name == self.weapon] or shots
        targets = dict.fromkeys(each.target.name for each in shots)
        best = (
            best_shot(self.state, (each for each in shots if each.target.name == name)) for name in targets
        )
        return sorted(filter(None, best), key=self._rank, reverse=True)

    def _rank(self, shot: Shot) -> tuple[bool, tuple[float, ...]]:
        return isinstance(shot.target, Fighter) and not shot.target.down, self.odds(shot).worth

    def enemy(self) -> Fighter | Craft | None:
        pointed = self.desk.pointed
        return pointed if pointed and pointed.side != self.state.side else None

    def aimed(self) -> Shot | None:
        options, enemy = self.options(), self.enemy()
        return next((each for each in options if enemy is None or each.target.name == enemy.name), None)

    def shoot(self, fighter: Fighter, target: Fighter | Craft) -> Shoot:
        chosen = next((each.weapon for each in self.options() if each.target.name == target.name), None)
        longest = max(
            fighter.guns or fighter.weapons, key=lambda each: (each.name == self.weapon, each.range[1])
        )
        return Shoot(fighter.name, target.name, (chosen or longest).name)

    def pick(self, model: Fighter | Craft) -> None:
        if model.side == self.state.side:
            self.weapon = ""
            super().pick(model)
        elif fighter := self.fighter():
            self.match.give(self.shoot(fighter, model))
        else:
            raise Refused("Choose who is to shoot first.")

    def tips(self, model: Fighter | Craft) -> bool:
        return model.side == self.state.side

    def under(self, board: SkirmishBoard) -> None:
        if (fighter := self.fighter()) is None or not can_shoot(self.state, fighter):
            return
        pen, start, aimed = board.pen, board.at(fighter.at), self.aimed()
        reach = min(24, max(each.range[1] for each in fighter.guns))
        draw_arc(
            pen,
            start,
            reach * board.inch,
            fighter.facing,
            self.state.rules.shooting.arc,
            theme.side_ink(fighter.side),
        )
        for shot in self.options():
            draw_dashed(pen, [start, board.at(shot.at)], theme.SOFT, 1.2)
        if aimed:
            draw_path(pen, [start, board.at(aimed.at)], theme.HIT)
            if aimed.weapon.radius:
                draw_blast(pen, board.at(aimed.at), aimed.weapon.radius * board.inch)

    def over(self, board: SkirmishBoard) -> None:
        fighter, enemy, aimed = self.fighter(), self.enemy(), self.aimed()
        if fighter and enemy and not aimed and (why := self.shoot(fighter, enemy).refusal(self.state)):
            board.labels.say(why, board.at(enemy.at))
        for shot in self.options():
            show = board.flag if shot == aimed else board.note
            show(
                f"{percent(self.odds(shot).hit, 0)} hit",
                shot.at,
                theme.HIT,
                board.radius(shot.target),
                0,
            )

    def cutaway(self) -> Cutaway | None:
        fighter, aimed, enemy = self.fighter(), self.aimed(), self.enemy()
        target = aimed.target if aimed else enemy
        return (
            Cutaway.between(self.state, self.state.body(fighter), self.state.body(target))
            if fighter and target
            else None
        )

    def panel(self, column: Column) -> None:
        fighter, left = self.fighter(), len(self.shots())
        column.title("Shooting")
        column.byline("Then hand-to-hand and recovery", f"{left} can shoot")
        self.hint = (
            "Click an enemy to fire, or press Enter for the best shot."
            if left
            else "No one has a shot. Call for support, or end the turn."
        )
        if fighter:
            self._show_fighter(column, fighter)
        else:
            column.text(
                "No one has a shot."
                + ("" if call_button(self).why_not else " You may still call for support.")
            )

    def footer(self) -> list[list[Button]]:
        fighter, shot = self.fighter(), self.aimed() or next(iter(self.options()), None)
        done = None if self.shots() else "No one has a shot."
        fire = Button("Fire", self.next_fighter, "Enter", done or "This fighter has no shot.", primary=True)
        if fighter and shot:
            fire = self.order(
                f"Fire at {shot.target.name}", self.shoot(fighter, shot.target), "Enter", primary=True
            )
        return [
            [fire._replace(share=2.4), Button("Next", self.next_fighter, "Space", done)],
            [call_button(self), self.order("End turn", Done(), "E", primary=bool(done), share=1.3)],
        ]

    def _show_fighter(self, column: Column, fighter: Fighter) -> None:
        state, options, aimed = self.state, self.options(), self.aimed()
        why_not = refusal(check_can_shoot, state, fighter) or (
            None if options else "No enemy is in its arc, in sight and in range."
        )
        detail = why_not or f"BS {fighter.bs} · {arms(fighter)}"
        show_model(column, state, fighter, detail)
        weapons = dict.fromkeys(each.weapon.name for each in self.shots().get(fighter.name, []))
        if len(weapons) > 1:
            column.choice(
                "Weapon",
                {"": "Best", **{name: name.capitalize() for name in weapons}},
                self.weapon,
                partial(setattr, self, "weapon"),
            )
        if options:
            more = len(options) - MOST_LISTED
            column.heading(
                "Targets",
                f"and {more} more on the table" if more > 0 else "the nearest, or one easier to hit",
            )
        for shot in options[:MOST_LISTED]:
            target, note = shot.target, f"{inches(shot.distance)} · {percent(self.odds(shot).hit, 0)}"
            icon, hovered = column.item(
                target.name, "", partial(self.pick, target), selected=shot == aimed, note=note
            )
            portrait(column.pen, target, icon, 10)
            self.desk.pointed_in_list = target.name if hovered else self.desk.pointed_in_list
        if aimed:
            self._show_shot(column, aimed)
        elif enemy := self.enemy():
            column.heading(f"At {enemy.name}", "no shot")
            column.text(self.shoot(fighter, enemy).refusal(state) or "", theme.HIT, 13)
        else:
            column.buttons(self.order("Hide", Hide(fighter.name), "H", icon="hidden"))
        if cut := self.cutaway():
            draw_cutaway(column.pen, column.take(110, 4), self.state, cut)

    def _show_shot(self, column: Column, shot: Shot) -> None:
        odds, weapon = self.odds(shot), shot.weapon
        column.heading(
            f"At {shot.target.name}",
            weapon.name + (f", {weapon.sustained}d3 shots" if weapon.sustained else ""),
        )
        reasons = ", ".join(map(str, shot.modifiers)) or "no modifiers"
        needs = roll_needed(self.state.rules, shot.needs)
        column.text(f"Needs {needs}: {shot.base} for BS {shot.shooter.bs}, {reasons}.", size=13)
        if isinstance(shot.target, Craft):
            lesser, worse = ("Damage", odds.wounded), ("Wreck", odds.out)
        elif shot.target.down:
            lesser, worse = ("Wound", odds.wounded), ("Out", odds.out)
        else:
            lesser, worse = ("Pinned", odds.pinned), ("Take out", odds.taken_out)
        tiles = {theme.ON_TARGET: ("Hit", odds.hit), theme.OBSTRUCTED: lesser, theme.HIT: worse}
        column.tiles(*((label, percent(chance, 0), colour) for colour, (label, chance) in tiles.items()))
        if odds.falls:
            column.text(
                f"That counts a {percent(odds.falls, 0)} chance that {shot.target.name} falls.", size=13
            )
