"""The shooting phase."""

from functools import partial

from sim.draw import theme
from sim.draw.marks import draw_arc, draw_dashed, draw_path
from sim.errors import Refused, refusal
from sim.games.skirmish.draw.aiming import draw_blast_and_scatter, draw_template, label_scatter
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.shooting.aiming import (
    Shot,
    can_shoot,
    check_can_shoot,
    could_share,
    is_reckless,
    legal_shots,
    share,
)
from sim.games.skirmish.rules.shooting.guns import firings, stretched
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import ShotOdds, bystanders, rank, scatter_odds, shot_odds
from sim.games.skirmish.rules.shooting.template import teardrop
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.window.calling import call_button
from sim.games.skirmish.window.describe import arms, portrait, show_model
from sim.games.skirmish.window.refereeing import overrule_button
from sim.games.skirmish.window.tool import Desk, Tool
from sim.games.skirmish.wording.shooting import cost_of, roll_needed, shots_in
from sim.table.terrain import bearing_to
from sim.window.column import Column, chips
from sim.window.widgets import Button
from sim.words import count, inches, listed, percent

MOST_LISTED = 3
CUTAWAY = 110  # points tall
KEPT_FREE = 170  # points beneath it: the side view gives way to the dice log


class Shooting(Tool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.weapon = ""  # the label of a gun, mode or load: the best, unless the player has chosen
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

    def odds(self, shot: Shot, nth: int = 0) -> ShotOdds:
        """Kept from frame to frame, since finding where a target would fall takes a search."""
        known: dict[tuple[Shoot, int], ShotOdds] = self.keep("odds", None, dict)
        key = Shoot.of(shot), nth
        if key not in known:
            known[key] = shot_odds(self.state, shot, nth)
        return known[key]

    def _best_shots(self) -> list[Shot]:
        shots = self.shots().get(self.desk.selected, [])
        shots = [each for each in shots if each.weapon.label == self.weapon] or shots
        targets = dict.fromkeys(each.target.name for each in shots)
        best = (max((each for each in shots if each.target.name == name), key=self._rank) for name in targets)
        return sorted(best, key=self._urgency, reverse=True)

    def _rank(self, shot: Shot) -> tuple[float, ...]:
        return rank(self.state, shot, self.odds(shot))

    def _urgency(self, shot: Shot) -> tuple[float, ...]:
        standing = isinstance(shot.target, Fighter) and not shot.target.down
        return not is_reckless(self.state, shot), standing, *self._rank(shot)

    def _guns(self, fighter: Fighter) -> list[Weapon]:
        """The chosen gun, or else all that are ready."""
        guns = firings(self.state.rules, fighter)
        return [each for each in guns if each.label == self.weapon] or guns

    def _misses(self, shot: Shot) -> list[float]:
        return self.keep("misses", Shoot.of(shot), lambda: sorted(scatter_odds(self.state.rules, shot)))

    def _bystanders(self, shot: Shot) -> dict[str, float]:
        """Who else may be hit, and how likely that is. It gives away no hidden enemy."""
        found = self.keep("bystanders", Shoot.of(shot), lambda: bystanders(self.state, shot))
        hiding = {each.name for each in self.state.enemies(self.state.side) if each.hidden}
        return {name: chance for name, chance in found.items() if name not in hiding}

    def sharing(self) -> list[str]:
        """The targets marked to share the shots, in order. They lapse with the fighter, gun or state."""
        return self.keep("sharing", (self.desk.selected, self.weapon), list)

    def _share_with(self, first: str, other: str) -> None:
        """Add a target to those that share the shots at the first, or take it away."""
        others = self.sharing()[1:] if self.sharing()[:1] == [first] else []
        if other in others:
            others.remove(other)
        elif other != first:
            others.append(other)
        share(self.state, self._shot_at(first), map(self.state.model, others))  # which may refuse
        self.sharing()[:] = [first, *others]

    def _shot_at(self, name: str) -> Shot:
        return next(each for each in self.options() if each.target.name == name)

    def _mark(self, fighter: Fighter, model: Fighter | Craft) -> None:
        """A click with Shift marks a target to share the shots, and does not fire."""
        marked = self.sharing()
        if marked[:1] == [model.name]:
            marked.clear()
        elif marked:
            self._share_with(marked[0], model.name)
        elif not could_share(self.state, self.shoot(fighter, model).shot(self.state)):
            raise Refused(f"No other target can share a shot at {model.name}.")
        else:
            self._share_with(model.name, model.name)

    def enemy(self) -> Fighter | Craft | None:
        pointed = self.desk.pointed
        return pointed if pointed and pointed.side != self.state.side else None

    def aimed(self) -> Shot | None:
        enemy = self.enemy()
        return self._attack_on(enemy.name if enemy else None)

    def _attack_on(self, name: str | None) -> Shot | None:
        """The attack that a click on that target makes; or with no name, the one that Enter makes."""
        marked = self.sharing()
        if marked and name in (None, *marked):
            others = map(self.state.model, marked[1:])
            key = self.desk.selected, self.weapon, *marked
            return self.keep("shared", key, lambda: share(self.state, self._shot_at(marked[0]), others))
        return next((each for each in self.options() if name in (None, each.target.name)), None)

    def shoot(self, fighter: Fighter, target: Fighter | Craft) -> Shoot:
        """The order for a click on a target. If there is no shot, its refusal says why."""
        if shot := self._attack_on(target.name):
            return Shoot.of(shot)
        longest = max(self._guns(fighter) or fighter.guns or fighter.weapons, key=lambda each: each.range[1])
        return Shoot(fighter.name, target.name, longest.label)

    def pick(self, model: Fighter | Craft) -> None:
        fighter = self.fighter()
        if model.side == self.state.side:
            self.weapon = ""
            super().pick(model)
        elif fighter is None:
            raise Refused("Choose who is to shoot first.")
        elif self.desk.ui.shift:
            self._mark(fighter, model)
        else:
            self.match.give(self.shoot(fighter, model))

    def tips(self, model: Fighter | Craft) -> bool:
        return model.side == self.state.side

    def under(self, board: SkirmishBoard) -> None:
        if (fighter := self.fighter()) is None or not can_shoot(self.state, fighter):
            return
        pen, start, aimed = board.pen, board.at(fighter.at), self.aimed()
        reach = min(
            24, max((stretched(fighter, each)[0].range[1] for each in self._guns(fighter)), default=0)
        )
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
            for other in aimed.shared:
                draw_path(pen, [start, board.at(other.at)], theme.HIT)
            if aimed.weapon.template:
                draw_template(board, teardrop(self.state, fighter, aimed.weapon, aimed.at))
            elif aimed.weapon.radius:
                draw_blast_and_scatter(board, aimed.at, aimed.weapon.radius, self._misses(aimed))

    def over(self, board: SkirmishBoard) -> None:
        fighter, enemy, aimed = self.fighter(), self.enemy(), self.aimed()
        if fighter and enemy and not aimed and (why := self.shoot(fighter, enemy).refusal(self.state)):
            board.labels.say(why, board.at(enemy.at))
        named = self._label_attack(board, aimed) if aimed else set()
        for shot in self.options():
            if shot.target.name not in named:
                text = f"{percent(self.odds(shot).hit, 0)} hit"
                board.note(text, shot.at, theme.HIT, board.radius(shot.target), 0)

    def _label_attack(self, board: SkirmishBoard, shot: Shot) -> set[str]:
        """Flag all whom an attack may hit, and return their names."""
        chances = {
            each.target.name: self.odds(shot, nth).hit for nth, each in enumerate((shot, *shot.shared))
        }
        chances |= self._bystanders(shot)
        for name, chance in chances.items():
            model = self.state.model(name)
            if model.side == self.state.side:
                text = f"{name}: {percent(chance, 0)} hit"
                board.flag(text, model.at, theme.OBSTRUCTED, board.radius(model), 0)
            else:
                board.flag(f"{percent(chance, 0)} hit", model.at, theme.HIT, board.radius(model), 0)
        if shot.weapon.radius and not shot.weapon.template:
            furthest = self._misses(shot)[-1]
            text = f"A miss scatters up to {inches(furthest)}"
            label_scatter(board, shot.at, furthest, text, bearing_to(shot.shooter.at, shot.at))
        return set(chances)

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
            whom = count(1 + len(shot.shared), "target") if shot.shared else shot.target.name
            fire = self.order(f"Fire at {whom}", self.shoot(fighter, shot.target), "Enter", primary=True)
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
        guns = dict.fromkeys(each.weapon.label for each in self.shots().get(fighter.name, []))
        if len(guns) > 1:
            labels = {"": "Best", **{label: label.capitalize() for label in guns}}
            chosen = self.weapon if self.weapon in guns else ""
            chips(column, "Weapon", labels, [chosen], partial(setattr, self, "weapon"))
        if options:
            more = len(options) - MOST_LISTED
            column.heading(
                "Targets",
                f"and {more} more on the table" if more > 0 else "the nearest, or one easier to hit",
            )
        for listed_shot in options[:MOST_LISTED]:
            shot = aimed if aimed and aimed.target is listed_shot.target else listed_shot
            target, note = shot.target, f"{inches(shot.distance)} · {percent(self.odds(shot).hit, 0)}"
            icon, hovered = column.item(
                target.name,
                "",
                partial(self.pick, target),
                selected=shot is aimed,
                note=note,
            )
            portrait(column.pen, target, icon, 10)
            self.desk.pointed_in_list = target.name if hovered else self.desk.pointed_in_list
        if aimed:
            self._show_shot(column, aimed)
        elif enemy := self.enemy():
            column.heading(f"At {enemy.name}", "no shot")
            column.text(self.shoot(fighter, enemy).refusal(state) or "", theme.HIT, 13)
        elif self.desk.shows("orders"):
            column.buttons(self.order("Hide", Hide(fighter.name), "H", icon="hidden"))
        if (cut := self.cutaway()) and column.rest().height >= CUTAWAY + KEPT_FREE:
            draw_cutaway(column.pen, column.take(CUTAWAY, 4), self.state, cut)
        if can_shoot(state, fighter) and self.desk.shows("tools"):
            column.buttons(overrule_button(self.desk), height=28)

    def _show_shot(self, column: Column, shot: Shot) -> None:
        odds = self.odds(shot)
        column.heading(f"At {shot.target.name}", shot.weapon.label)
        column.text(self._needs(shot), size=13)
        if isinstance(shot.target, Craft):
            lesser, worse = ("Damage", odds.wounded), ("Wreck", odds.out)
        elif shot.weapon.web:
            lesser, worse = ("Webbed", odds.webbed), ("Take out", odds.taken_out)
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
        self._show_others(column, shot)

    def _needs(self, shot: Shot) -> str:
        """What must be rolled and why, and all else that bears on the attack."""
        if shot.weapon.template:
            words = ["A template needs no roll to hit."]
        else:
            reasons = ", ".join(map(str, shot.modifiers)) or "no modifiers"
            needs = roll_needed(self.state.rules, shot.needs)
            words = [f"Needs {needs}: {shot.base} for BS {shot.shooter.bs}, {reasons}."]
        if shot.helped_by:
            words.append(f"Helped by {listed(shot.helped_by)}.")
        if shot.avoid:
            words.append(f"{shot.avoid.name}: the target ducks on {shot.avoid.value:g} or more.")
        if shot.blow.reroll_injury:
            words.append(f"{shot.blow.reroll_injury} may re-roll the injury.")
        return " ".join(filter(None, [*words, shots_in(shot), cost_of(shot.weapon)]))

    def _show_others(self, column: Column, shot: Shot) -> None:
        """Who else is under the attack, and who could share its shots."""
        friends: list[str] = []
        enemies: list[str] = []
        for name, chance in self._bystanders(shot).items():
            own = self.state.model(name).side == self.state.side
            (friends if own else enemies).append(f"{name} ({percent(chance, 0)})")
        if friends:
            column.text(f"May hit your own {listed(friends)}.", theme.OBSTRUCTED, 13, bold=True)
        if enemies:
            column.text(f"May also hit {listed(enemies)}.", size=13)
        near = self.keep("near", Shoot.of(shot), lambda: could_share(self.state, shot))
        if near:
            labels = {each.name: f"Share with {each.name}" for each in near}
            sharing = [each.target.name for each in shot.shared]
            chips(column, "Targets", labels, sharing, partial(self._share_with, shot.target.name))
            self.hint = "Click an enemy to fire. To share the shots, Shift-click each target and press Enter."
