"""The movement phase."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_arc, draw_dashed, draw_path
from sim.errors import Refused, refusal
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.rules.landing.passengers import Board as Embark
from sim.games.skirmish.rules.landing.passengers import TakeOff, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.falling import drop_beside
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import (
    Charge,
    Move,
    Way,
    allowance,
    can_move,
    check_can_move,
    reach_of,
    stops_a_run,
)
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.shooting.aiming import Shot, is_fit, shots_at
from sim.games.skirmish.rules.shooting.shot_odds import best_shot, shot_odds
from sim.games.skirmish.rules.turn.seeing import cover, foes_in_sight
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import extracted
from sim.games.skirmish.rules.wounds.melee import fight_odds, stance
from sim.games.skirmish.window.calling import call_button
from sim.games.skirmish.window.describe import arms, show_model
from sim.games.skirmish.window.results import GettingOut
from sim.table.scatter import top_regions
from sim.table.terrain import apart
from sim.window.column import Column
from sim.window.shell import Message
from sim.window.widgets import Button
from sim.words import count, inches, level, percent

WALK, RUN = theme.ON_TARGET, theme.OBSTRUCTED


class Plan(NamedTuple):
    command: Move | Charge
    way: Way | None
    refusal: str = ""


class Outlook(NamedTuple):
    """How things would look from a spot."""

    foes: list[Fighter]  # on their feet and in sight
    exposed: int  # how many of them have a clear view
    shot: Shot | None
    at_edge: bool


class Moving(GettingOut):
    def ready(self) -> list[str]:
        own = self.state.deployed(self.state.side)
        return self.keep("ready", None, lambda: [each.name for each in own if can_move(self.state, each)])

    def spent(self) -> list[str]:
        return [each.name for each in self.state.deployed(self.state.side) if each.name not in self.ready()]

    def next_fighter(self) -> None:
        names = list(self.state.fighters)
        start = names.index(self.desk.selected) + 1 if self.desk.selected in names else 0
        self.desk.select(next((name for name in names[start:] + names if name in self.ready()), ""))

    def plan(self) -> Plan | None:
        fighter, pointed = self.fighter(), self.desk.pointed
        if fighter is None or fighter.name not in self.ready() or self.match.playback.queue:
            return None
        orders: list[Move | Charge] = [Move(fighter.name, spot) for spot in self.desk.spots() if not pointed]
        if isinstance(pointed, Fighter) and pointed.side != fighter.side:
            orders = [Charge(fighter.name, pointed.name)]
        return self.keep("plan", tuple(orders), partial(self._first_legal, orders))

    def _first_legal(self, orders: list[Move | Charge]) -> Plan | None:
        refused = None
        for order in orders:
            try:
                return Plan(order, order.way(self.state))
            except Refused as refusal:
                refused = refused or Plan(order, None, str(refusal))
        return refused

    def click(self) -> None:
        self.match.playback.skip()
        if not self.desk.pointed and (plan := self.plan()):
            self.match.give(plan.command)
        elif self.desk.pointed or self.passenger():
            super().click()
        else:
            self.desk.select("")

    def pick(self, model: Fighter | Craft) -> None:
        fighter = self.fighter()
        if (
            fighter
            and fighter.name in self.ready()
            and isinstance(model, Fighter)
            and model.side != fighter.side
        ):
            self.match.give(Charge(fighter.name, model.name))
        elif fighter and isinstance(model, Craft) and model.kind == "ship" and model.side == fighter.side:
            self.match.give(Embark(fighter.name, model.name))
        else:
            super().pick(model)

    def right_click(self) -> None:
        self.face_pointer()

    def _areas(self, fighter: Fighter) -> list[tuple[float, bool, bool, BaseGeometry]]:
        """Where it can get to: the level, whether at a walk, whether under something, and the area."""
        walk, run = allowance(self.state, fighter)
        run = walk if stops_a_run(self.state, fighter, fighter.at) else run
        reach, tops, found = reach_of(self.state, fighter, run), top_regions(self.state.table), []
        for limit in dict.fromkeys((run, walk)):
            for height, area in reach.areas(limit).items():
                above = [
                    each.geometry
                    for top, each in tops.items()
                    if top > height + 1 and each.geometry.intersects(area)
                ]
                seen = area
                for roof in above:
                    seen = seen.difference(roof)
                found += [
                    (height, limit == walk, False, seen),
                    (height, limit == walk, True, area.difference(seen)),
                ]
        return [each for each in found if each[3].area > 0.01]

    def tips(self, model: Fighter | Craft) -> bool:
        return self.plan() is None and model.name != self.desk.selected and super().tips(model)

    def under(self, board: SkirmishBoard) -> None:
        super().under(board)
        if (fighter := self.fighter()) is None or self.match.playback.queue:
            return
        if fighter.name not in self.ready():
            if is_fit(self.state, fighter):
                draw_arc(
                    board.pen,
                    board.at(fighter.at),
                    6 * board.inch,
                    fighter.facing,
                    self.state.rules.shooting.arc,
                    theme.side_ink(fighter.side),
                )
            return
        for height, walks, roofed, area in self.keep("areas", fighter.name, partial(self._areas, fighter)):
            if height <= board.cut:
                draw_area(
                    board.pen,
                    board.camera,
                    area,
                    WALK if walks else RUN,
                    0.2 if walks else 0.09,
                    hatched=roofed,
                )
        if (plan := self.plan()) and plan.way:
            end = plan.way.route.spots[-1]
            for foe in self._outlook(fighter, plan.way).foes:
                draw_dashed(board.pen, [board.at(foe.at), board.at(end)], theme.SIDES[foe.side], 1.2)
            draw_path(board.pen, [board.at(spot) for spot in plan.way.route.spots], self._colour(plan.way))

    def _colour(self, way: Way) -> theme.Colour:
        return {"run": RUN, "charge": theme.HIT}.get(way.action, WALK)

    def over(self, board: SkirmishBoard) -> None:
        super().over(board)
        fighter, plan, pointer = self.fighter(), self.plan(), self.desk.pointer
        if fighter and plan and plan.way:
            end, way = plan.way.route.spots[-1], plan.way
            board.draw_fighter(fighter, end, dimmed=True)
            words = [f"{way.action.capitalize()} {inches(way.route.length)}"]
            if way.short:
                words.append("stops short")
            if end[2] != fighter.at[2]:
                words.append(level(end[2]))
            board.flag(" · ".join(words), end, self._colour(way), board.token + 6, 0)
        elif (
            fighter
            and plan
            and pointer
            and apart(fighter.at, pointer) < 1.3 * allowance(self.state, fighter)[1]
        ):
            board.labels.say(plan.refusal, board.at(pointer))

    def _outlook(self, fighter: Fighter, way: Way | None) -> Outlook:
        at, action = (way.route.spots[-1], way.action) if way else (fighter.at, fighter.action)

        def work() -> Outlook:
            state, there = self.state, replace(fighter, at=at)
            foes = [each for each in foes_in_sight(state, there) if not each.down]
            exposed = sum(cover(state, state.body(each), state.body(there)) == "none" for each in foes)
            shots = (
                shots_at(state, there, foes[0])
                if foes and action in ("", "walk") and not fighter.down
                else ()
            )
            shot = best_shot(state, (each for each in shots if each.weapon.kind != "heavy" or not action))
            return Outlook(foes, exposed, shot, drop_beside(state, fighter, at) is not None)

        return self.keep("outlook", (fighter.name, at, action), work)

    def cutaway(self) -> Cutaway | None:
        fighter, spots = self.fighter(), self.desk.spots()
        if fighter is None or not spots:
            return None
        target = (
            self.state.body(self.desk.pointed) if self.desk.pointed else self.state.body(fighter, spots[0])
        )
        return Cutaway.between(self.state, self.state.body(fighter), target, fighter.side)

    def panel(self, column: Column) -> None:
        state, ready, fighter = self.state, self.ready(), self.fighter()
        column.title("Movement")
        column.byline("Then shooting", f"{len(ready)} to move")
        self.hint = "Click one of your fighters to move it." if ready else "Everyone has moved."
        if fighter:
            self._show_fighter(column, fighter)
        elif self.passenger():
            self.hint = "Click a spot by the hull."
        elif ready:
            column.text(
                "Click one of your fighters, then where it should go. The inner area is a walk; "
                "the outer is a run, which costs its shot. Click an enemy to charge."
            )
        for craft in state.fleet(state.side):
            if craft.stage == "landed" and (craft.kind == "ship" or state.aboard(craft.name)):
                self._show_craft(column, craft)
        if self.desk.selected:
            column.ui.key("Esc", partial(self.desk.select, ""))

    def footer(self) -> list[list[Button]]:
        done = None if self.ready() else "Everyone has moved."
        onward = Button("Next fighter", self.next_fighter, "Space", done, primary=not self.fighter())
        end = self.order("End movement", Done(), "E", primary=bool(done), share=1.3)
        return [[onward], [call_button(self), end]]

    def _show_fighter(self, column: Column, fighter: Fighter) -> None:
        state, ui, plan = self.state, column.ui, self.plan()
        walk, run = allowance(state, fighter)
        why_not = refusal(check_can_move, state, fighter)
        pace = f"Walks {inches(walk)}, runs {inches(run)} · {arms(fighter)}"
        if fighter.down:
            pace = f"Crawls {inches(walk)}"
        elif near := stops_a_run(state, fighter, fighter.at):
            pace = f"Walks {inches(walk)}, charges {inches(run)}. Too near {near.name} to run."
        show_model(column, state, fighter, why_not or pace)
        self.hint = (
            "Click another fighter, or press Space."
            if why_not
            else "Click where to go, or an enemy to charge."
        )
        if plan and plan.way and isinstance(plan.command, Charge):
            self._show_charge(column, fighter, state.fighters[plan.command.target], plan.way)
        else:
            self._show_outlook(column, fighter, plan.way if plan else None)
        buttons = [
            self.order("Hide", Hide(fighter.name), "H", icon="hidden"),
            self.order("Overwatch", Overwatch(fighter.name), "O", icon="eye", share=1.3),
        ]
        if ships := [
            each for each in state.fleet(state.side) if each.stage == "landed" and each.kind == "ship"
        ]:
            nearest = min(ships, key=lambda each: apart(each.at, fighter.at))
            buttons.append(self.order("Board", Embark(fighter.name, nearest.name), "B", share=0.8))
        column.buttons(*buttons)
        ui.key("Right click", None, "face")
        if len(self.desk.spots()) > 1:
            ui.key("Shift", None, "level below")

    def _show_outlook(self, column: Column, fighter: Fighter, way: Way | None) -> None:
        outlook = self._outlook(fighter, way)
        column.heading(
            "From there" if way else "From here", "near a drop: may fall if hit" if outlook.at_edge else ""
        )
        in_open = "in cover from all" if outlook.foes else ""
        if outlook.exposed:
            in_open = f"{outlook.exposed} with a clear view"
        column.figure("Enemies who see it", str(len(outlook.foes)), note=in_open)
        if shot := outlook.shot:
            column.figure(
                "To hit the nearest", percent(shot_odds(self.state, shot).hit, 0), note=shot.target.name
            )
        else:
            column.figure(
                "To hit the nearest", "no shot", note="after a run" if way and way.action == "run" else ""
            )
        column.y += 6

    def _show_charge(self, column: Column, fighter: Fighter, enemy: Fighter, way: Way) -> None:
        rules, there = self.state.rules, replace(fighter, at=way.route.spots[-1])
        column.heading(f"Charging {enemy.name}", "falls short" if way.short else "")
        odds = (
            (1, 0)
            if enemy.down
            else fight_odds(rules, stance(rules, there, enemy, True), stance(rules, enemy, there, False))
        )
        for label, chance, colour in zip(
            ("Wins the fight", "Loses it"), odds or (None, None), (theme.ON_TARGET, theme.HIT), strict=True
        ):
            column.figure(label, "–" if way.short or chance is None else percent(chance, 0), colour)
        column.y += 6

    def _show_craft(self, column: Column, craft: Craft) -> None:
        aboard = self.state.aboard(craft.name)
        if aboard or not craft.just_landed:
            column.heading(craft.name, f"{count(len(aboard), 'fighter')} aboard")
            self.list_passengers(column, craft)
            buttons = [self.order("Unload", Unload(craft.name), "U")] if aboard else []
            if craft.kind == "ship":
                leave = self.order("Lift off", TakeOff(craft.name), "L")
                buttons.append(leave._replace(action=partial(self._lift_off, craft, leave)))
            column.buttons(*buttons)

    def _lift_off(self, ship: Craft, leave: Button) -> None:
        """Ask first, if it would leave behind fighters whom the objective needs."""
        state, goal, shell = self.state, self.state.scenario.objective, self.desk.shell
        out = extracted(state, ship.side) + sum(not each.reinforcement for each in state.aboard(ship.name))
        if goal.kind != "extract" or goal.side != ship.side or out >= goal.fighters:
            leave.action()
            return

        def go() -> None:
            shell.ask(None)
            leave.action()

        text = (
            f"That makes {out} out, of the {goal.fighters} needed. It must fly home before it can come back."
        )
        shell.ask(
            Message(
                f"Lift off {ship.name}?",
                text,
                Button("Wait", lambda: shell.ask(None)),
                Button("Lift off now", go),
            )
        )
