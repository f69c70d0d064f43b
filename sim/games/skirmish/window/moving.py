"""The movement phase."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_arc, draw_dashed, draw_path, draw_ring
from sim.errors import refusal
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway
from sim.games.skirmish.rules.landing.passengers import Board as Embark
from sim.games.skirmish.rules.landing.passengers import TakeOff, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.advancing import Way
from sim.games.skirmish.rules.movement.falling import drop_beside
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.jumping import is_harmless
from sim.games.skirmish.rules.movement.movement import (
    Charge,
    Move,
    can_move,
    check_can_move_on,
    reach_of,
    too_near_to_run,
)
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.movement.pace import allowance, left_to_move
from sim.games.skirmish.rules.shooting.aiming import Shot, can_shoot, is_fit, shots_at, too_hurried
from sim.games.skirmish.rules.shooting.shot_odds import best_shot, shot_odds
from sim.games.skirmish.rules.turn.seeing import cover, foes_in_sight
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import extracted
from sim.games.skirmish.window.calling import call_button
from sim.games.skirmish.window.charging import preview_of, show_charge
from sim.games.skirmish.window.describe import show_model
from sim.games.skirmish.window.results import GettingOut
from sim.games.skirmish.window.routing import Draft, Plan, best_way, first_legal, harm_of, height_of, pace_of
from sim.table.scatter import top_regions
from sim.table.terrain import apart
from sim.window.column import Column
from sim.window.shell import Message
from sim.window.widgets import Button
from sim.words import count, inches, level, percent

WALK, RUN = theme.ON_TARGET, theme.OBSTRUCTED


class Outlook(NamedTuple):
    """How things would look from a spot."""

    foes: list[Fighter]  # on their feet and in sight
    exposed: int  # how many of them have a clear view
    shot: Shot | None
    at_edge: bool


class Moving(GettingOut):
    _draft: Draft | None = None

    def draft(self) -> Draft:
        draft = self._draft
        if draft is None or draft.state is not self.state or draft.fighter != self.desk.selected:
            draft = self._draft = Draft(self.state, self.desk.selected)
        return draft

    def _add_waypoint(self) -> None:
        plan = self.plan()
        if plan and plan.way and isinstance(plan.command, Move) and not plan.way.short:
            self._draft = self.draft()._replace(via=(*plan.command.via, plan.way.route.spots[-1]))

    def _drop_waypoint(self) -> None:
        self._draft = self.draft()._replace(via=self.draft().via[:-1])

    def _flip_jumping(self) -> None:
        self._draft = self.draft()._replace(jumping=not self.draft().jumping)

    def _cannot_move(self, fighter: Fighter) -> str | None:
        """Why a fighter can neither begin a move nor go on with one."""
        return self.keep(
            "cannot move", fighter.name, partial(refusal, check_can_move_on, self.state, fighter)
        )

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
        if fighter is None or self._cannot_move(fighter) or self.match.playback.queue:
            return None
        if isinstance(pointed, Fighter) and pointed.side != fighter.side and fighter.name in self.ready():
            charge = Charge(fighter.name, pointed.name)
            return self.keep("plan", charge, partial(first_legal, self.state, [charge]))
        if pointed:
            return None
        draft = self.draft()
        spots = tuple(self.desk.spots())
        key = fighter.name, spots, draft.via, draft.jumping
        return self.keep("plan", key, partial(best_way, self.state, fighter, spots, draft))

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

    def _drafted(self, fighter: Fighter) -> Way | None:
        """The way to the last waypoint."""
        via = self.draft().via
        if not via:
            return None
        move = Move(fighter.name, via[-1], via=via[:-1])
        return self.keep("drafted", move, partial(move.way, self.state))

    def _areas(self, fighter: Fighter) -> list[tuple[float, bool, bool, BaseGeometry]]:
        """Where it can get to: the level, whether at a walk, whether under something, and the area."""
        walk, run = left_to_move(self.state, fighter)
        run = walk if too_near_to_run(self.state, fighter) else run
        if drafted := self._drafted(fighter):
            walk -= drafted.route.length
            run -= drafted.route.length
            fighter = replace(fighter, at=drafted.route.spots[-1])
        reach = reach_of(self.state, fighter, run)
        tops = top_regions(self.state.table)
        found = []
        for limit in dict.fromkeys(each for each in (run, walk) if each > 0):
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
        if fighter.name not in self.ready() and is_fit(self.state, fighter):
            draw_arc(
                board.pen,
                board.at(fighter.at),
                6 * board.inch,
                fighter.facing,
                self.state.rules.shooting.arc,
                theme.side_ink(fighter.side),
            )
        if self._cannot_move(fighter):
            return
        via = self.draft().via
        areas = self.keep("areas", (fighter.name, via), partial(self._areas, fighter))
        for height, walks, roofed, area in areas:
            if height <= board.cut:
                draw_area(
                    board.pen,
                    board.camera,
                    area,
                    WALK if walks else RUN,
                    0.2 if walks else 0.09,
                    hatched=roofed,
                )
        plan = self.plan()
        drafted = self._drafted(fighter)
        if drafted and not (plan and plan.way):
            draw_path(board.pen, [board.at(spot) for spot in drafted.route.spots], self._colour(drafted))
        for spot in via:
            draw_ring(board.pen, board.at(spot), board.token / 2, theme.CREAM)
        if plan and plan.way:
            end = plan.way.route.spots[-1]
            for foe in self._outlook(fighter, plan.way).foes:
                draw_dashed(board.pen, [board.at(foe.at), board.at(end)], theme.SIDES[foe.side], 1.2)
            draw_path(board.pen, [board.at(spot) for spot in plan.way.route.spots], self._colour(plan.way))

    def _colour(self, way: Way) -> theme.Colour:
        fighter = self.fighter()
        if fighter and not is_harmless(self.state.rules, fighter, height_of(way)):
            return theme.HIT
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
            if way.jump:
                words.append(f"jumps {inches(height_of(way))}, {harm_of(self.state.rules, fighter, way)}")
            elif end[2] != fighter.at[2]:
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
            state, there = self.state, replace(fighter, at=at, action=action)
            foes = [each for each in foes_in_sight(state, there) if not each.down]
            exposed = sum(cover(state, state.body(each), state.body(there)) == "none" for each in foes)
            shots = shots_at(state, there, foes[0]) if foes and can_shoot(state, there) else ()
            shot = best_shot(state, (each for each in shots if not too_hurried(there, each.weapon)))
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
        if self.draft().via:
            column.ui.key("Esc", self._drop_waypoint, "drop the waypoint")
        elif self.desk.selected:
            column.ui.key("Esc", partial(self.desk.select, ""))

    def footer(self) -> list[list[Button]]:
        done = None if self.ready() else "Everyone has moved."
        onward = Button("Next fighter", self.next_fighter, "Space", done, primary=not self.fighter())
        end = self.order("End movement", Done(), "E", primary=bool(done), share=1.3)
        return [[onward], [call_button(self), end]]

    def _show_fighter(self, column: Column, fighter: Fighter) -> None:
        state, ui, plan = self.state, column.ui, self.plan()
        why_not = self._cannot_move(fighter)
        pace = self.keep("pace", fighter.name, partial(pace_of, state, fighter))
        show_model(column, state, fighter, why_not or pace)
        if why_not:
            self.hint = "Click another fighter, or press Space."
        elif fighter.action:
            self.hint = "Click to move on, or click another fighter."
        else:
            self.hint = "Click where to go, or an enemy to charge."
        if plan and plan.way and isinstance(plan.command, Charge):
            enemy = state.fighters[plan.command.target]
            preview = self.keep("charge", plan.command, partial(preview_of, state, fighter, enemy, plan.way))
            show_charge(column, enemy, plan.way, preview)
        elif self.desk.shows("odds"):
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
        if self.desk.shows("orders"):
            column.buttons(*buttons)
            column.buttons(*self._standing_orders(fighter))
        if not why_not:
            ui.key("W", self._add_waypoint, "waypoint")
            start = (fighter.at, *self.draft().via)[-1]
            jumping = self.draft().jumping
            if jumping or (start[2] > state.rules.move.step and not fighter.down):
                tip = "Go to the spot that you click by jumping off the edge, even if that hurts."
                column.buttons(Button("Jump down", self._flip_jumping, "J", on=jumping, tip=tip))
        ui.key("Right click", None, "face")
        if len(self.desk.spots()) > 1:
            ui.key("Shift", None, "level below")

    def _standing_orders(self, fighter: Fighter) -> list[Button]:
        holds = fighter.holding_fire
        stands = fighter.name in self.state.standing_fast
        hold_tip = "Pass up overwatch shots and pot shots, and so stay hidden."
        stand_tip = "Make no follow-up after winning a fight."
        return [
            self.order("Hold fire", HoldFire(fighter.name, hold=not holds), on=holds, tip=hold_tip),
            self.order("Stand fast", StandFast(fighter.name, stand=not stands), on=stands, tip=stand_tip),
        ]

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
