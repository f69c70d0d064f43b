"""Sharing a unit's dice between targets, with what each share will do."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import Colour, mix, side_ink
from sim.errors import Refused, refusal
from sim.games.massed.bot.fire import Plan, die_worths, share_out, shares_of, to_suppress
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.pieces import counters_width, draw_counters
from sim.games.massed.draw.traces import draw_line_of_fire, draw_shares
from sim.games.massed.odds import Forecast, forecast
from sim.games.massed.rules.fighting.aiming import Arcs, check_reach, dice_of
from sim.games.massed.rules.fighting.firing import Dice, Fire, by_target, hit_check, still_to_fire
from sim.games.massed.rules.fighting.suppression import in_use, is_armoured, pins
from sim.games.massed.rules.units import Unit, Weapon
from sim.games.massed.window.describe import cover_of, doing, weapon_line
from sim.games.massed.window.tool import Activating, Desk
from sim.games.massed.wording import needs
from sim.table.terrain import apart
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import Button, button, card, split
from sim.words import count, percent

HEADINGS = {
    "Needs": "suppression.more",
    "Count": "suppression.weapons",
    "Counters": "suppression.threshold",
    "May act": "suppression.effect",
    "Keeps": "suppression.half-move",
    "Losses": "massed.targets",
}
CONTROLS = 176


class Firing(Activating):
    holds = "Hold fire", "Hold all"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.weapon: Weapon | None = None  # the one whose dice are being shared, or all

    @property
    def plan(self) -> Plan:
        return self.keep("plan", self.unit.name, self._first_plan)

    def _first_plan(self) -> Plan:
        """With only one target there is nothing to share."""
        if len(self.arcs.targets) != 1:
            return Plan()
        name = self.arcs.targets[0].name
        return Plan({(name, each): self.arcs.spare((), name, each) for each in self.unit.dice})

    @property
    def arcs(self) -> Arcs:
        return self.keep("arcs", self.unit.name, partial(Arcs, self.state, self.unit))

    @property
    def command(self) -> Fire:
        return Fire(self.unit.name, shares_of(self.plan))

    def weapons(self, target: Unit) -> list[Weapon]:
        """Those in use, the best against that target first."""
        if self.weapon in self.unit.dice:
            return [self.weapon]
        worths = self.keep(
            f"worths {target.name}", self.unit.name, partial(die_worths, self.state, self.unit, target)
        )
        return sorted(worths, key=lambda each: (-worths[each], each.save))

    def aimed(self, target: Unit, plan: Plan | None = None) -> Dice:
        return by_target(self.unit, shares_of(plan or self.plan)).get(target.name, {})

    def forecast(self, target: Unit, dice: Dice) -> Forecast:
        key = self.unit.name, tuple(dice.items())
        return self.keep(
            f"forecast {target.name}", key, partial(forecast, self.state, self.unit, target, dice)
        )

    def offers(self, target: Unit) -> tuple[Plan, Plan]:
        """The further dice that would suppress a target, and all that could still go to it."""

        def work() -> tuple[Plan, Plan]:
            shares = self.command.shares
            rest = Plan(
                {
                    (target.name, each): self.arcs.spare(shares, target.name, each)
                    for each in self.weapons(target)
                }
            )
            enough = (
                to_suppress(self.state, self.arcs, self.plan, target) if in_use(self.state.rules) else None
            )
            return +(enough or Plan()), +rest

        return self.keep(f"offers {target.name}", (self.command, self.weapon), work)

    def next_offer(self, target: Unit) -> Plan:
        """The dice that a click on a target would add."""
        enough, rest = self.offers(target)
        return enough or rest

    def why_no_more(self, target: Unit) -> str:
        weapons = self.weapons(target)
        if reason := refusal(check_reach, self.state, self.arcs, target, weapons):
            return reason
        dice = sum(self.arcs.pool[each] for each in weapons)
        if sum(many for (_, each), many in self.plan.items() if each in weapons) == dice:
            return f"{self.unit.name} has only {dice_of(dice)} to share. Take some back from another target."
        return f"No other stand of {self.unit.name} has {target.name} in range and in sight."

    def add(self, target: Unit, more: Plan) -> None:
        if not more:
            raise Refused(self.why_no_more(target))
        self.plan.update(more)

    def take_back(self, target: Unit, every: bool = False) -> None:
        for weapon in reversed(self.weapons(target)):
            if many := self.plan[target.name, weapon]:
                self.plan[target.name, weapon] = 0 if every else many - 1
                if not every:
                    return

    def all_shared(self) -> bool:
        return not any(self.offers(each)[1] for each in self.arcs.targets)

    def aim(self, enemy: Unit) -> None:
        """Enough to suppress it; then the rest; then fire."""
        if self.aimed(enemy) and self.weapon is None and self.all_shared():
            self.match.give(self.command)
        else:
            self.add(enemy, self.next_offer(enemy))

    def right_click(self) -> None:
        pointed = self.desk.pointed
        if pointed and pointed.side != self.state.side:
            self.take_back(pointed, every=True)

    def suggest(self) -> None:
        self.plan.clear()
        for name, dice in by_target(self.unit, share_out(self.state, self.unit)[0]).items():
            self.plan.update({(name, weapon): many for weapon, many in dice.items()})

    def update(self) -> None:
        super().update()
        self.weapon = self.weapon if self.weapon in self.unit.dice and len(self.unit.dice) > 1 else None
        if self.plan.total() and self.all_shared():
            self.hint = "Every die has its target. Fire, or take some back."
        elif in_use(self.state.rules):
            self.hint = "Click an enemy for just enough dice to suppress it, and again for the rest."
        else:
            self.hint = "Click an enemy to aim at it."
        self.desk.ui.key("Right click", None, "take dice back")
        self.desk.ui.key("Backspace", self.plan.clear)

    def tips(self, model: Unit) -> bool:
        return model.side == self.state.side

    def lit(self) -> Mapping[str, Colour]:
        return {each.name: theme.HIT for each in self.arcs.targets}

    def panel(self, column: Column) -> None:
        unit = self.unit
        pen = column.pen
        self.introduce(column, f"Fire with {unit.name}", "Share its dice between targets")
        for weapon, dice in self.arcs.pool.items():
            self._pool(column, weapon, dice)
        effect = "May act" if pins(self.state.rules) else "Keeps"
        names = ["Needs", "Count", "Counters", effect, "Losses"] if in_use(self.state.rules) else ["Losses"]
        for rect, name in zip(
            split(column.take(20, 1).inflate(-12, 0), [1] * len(names), 0), names, strict=True
        ):
            column.ui.add(Hotspot(name, rect, tip=f"{name}\n{self.state.rules.explain(HEADINGS[name])}"))
            pen.text(name.upper(), rect.center, 10.5, theme.MUTED, bold=True, anchor="center")
        for target in sorted(self.arcs.targets, key=lambda each: apart(each.centre, unit.centre)):
            self._target(column, target)

    def _pool(self, column: Column, weapon: Weapon, dice: int) -> None:
        """A weapon, and its dice: bright until they are aimed."""
        rect = column.take(38, 3)
        pen = column.pen
        several = len(self.unit.dice) > 1
        choose = partial(setattr, self, "weapon", None if self.weapon == weapon else weapon)
        tip = "Click to share only this weapon's dice" if several else ""
        card(
            column.ui,
            Hotspot(f"Weapon: {weapon.name}", rect, choose if several else None, tip),
            self.weapon == weapon,
        )
        left = dice - sum(many for (_, each), many in self.plan.items() if each == weapon)
        told = pen.text(
            f"{left} of {dice} left", (rect.right - 10, rect.top + 12), 12.5, bold=True, anchor="midright"
        )
        pen.text(
            weapon.name.capitalize(),
            (rect.left + 10, rect.top + 12),
            13,
            bold=True,
            room=told.left - rect.left - 16,
        )
        line = pen.text(weapon_line(weapon), (rect.left + 10, rect.top + 28), 11.5, theme.MUTED)
        pitch = min(13, (rect.right - line.right - 20) / max(1, dice))
        for index in range(dice):
            die = FRect(rect.right - 8 - (dice - index) * pitch, rect.top + 23, pitch * 0.8, 10)
            pen.box(die, theme.CREAM if index < left else theme.DIVIDER, 2.5)

    def _target(self, column: Column, target: Unit) -> None:
        rect = column.take(66, 4)
        pen = column.pen
        ui = column.ui
        dice = self.aimed(target)
        pointed = self.desk.pointed and self.desk.pointed.name == target.name
        spot = Hotspot(
            f"Target: {target.name}",
            rect,
            partial(self.aim, target),
            right_click=partial(self.take_back, target, True),
        )
        card(ui, spot, bool(dice), mix(theme.CARD, theme.TEXT, 0.06) if pointed else theme.CARD)
        if rect.collidepoint(ui.mouse):
            self.desk.pointed_in_list = target.name
        room = rect.width - CONTROLS - 20
        left = rect.left + 10
        name = pen.text(target.name, (left, rect.top + 12), 13.5, side_ink(target.side), bold=True, room=room)
        live = still_to_fire(self.state, target) and target.may_act is None
        ink = theme.OBSTRUCTED if live and in_use(self.state.rules) else theme.MUTED
        spare = room - name.width - 7
        if spare > 30:
            pen.text(doing(self.state, target), (name.right + 7, rect.top + 13), 11, ink, room=spare)
        armoured = is_armoured(self.state.rules, target)
        cover = cover_of(self.state, target, brief=True)
        if armoured or "," in cover:
            cover = cover.replace(" cover", "")
        about = [count(target.models, "stand"), "armour" if armoured else "", cover]
        pen.text(" · ".join(filter(None, about)), (left, rect.top + 28), 11, theme.MUTED, room=room + 6)
        self._controls(
            column, FRect(rect.right - CONTROLS - 6, rect.top + 6, CONTROLS, 27), target, sum(dice.values())
        )
        self._figures(column, FRect(rect.left + 6, rect.top + 39, rect.width - 12, 23), target, dice)

    def _controls(self, column: Column, rect: FRect, target: Unit, many: int) -> None:
        enough, rest = self.offers(target)
        name = target.name
        one = Plan(dict.fromkeys(list(rest)[:1], 1))
        why_not = (
            None
            if rest
            else self.keep(f"why {name}", (self.command, self.weapon), partial(self.why_no_more, target))
        )
        fewer, figure, more, just, every = split(rect, [1, 1, 1, 1.4, 1.3], 3)
        none = None if many else f"No dice are aimed at {name}."
        button(
            column.ui,
            fewer,
            Button(f"One fewer at {name}", partial(self.take_back, target), why_not=none, icon="left"),
            bare=True,
        )
        column.pen.text(
            str(many), figure.center, 16, theme.TEXT if many else theme.FAINT, bold=True, anchor="center"
        )
        button(
            column.ui,
            more,
            Button(f"One more at {name}", partial(self.add, target, one), why_not=why_not, icon="right"),
            bare=True,
        )
        if enough:
            tip = f"Add the {dice_of(enough.total())} that will suppress it"
            card(
                column.ui,
                Hotspot(f"Suppress {name}", just, partial(self.add, target, enough), tip),
                fill=theme.RAISED,
            )
            draw_counters(column.pen, (just.left + 2, just.centery), 15, 1)
            column.pen.text(
                str(enough.total()), (just.left + 28, just.centery), 12, bold=True, anchor="center"
            )
        spot = Hotspot(
            f"All at {name}",
            every,
            partial(self.add, target, rest),
            why_not or f"Add {dice_of(rest.total())}",
        )
        card(column.ui, spot, fill=theme.RAISED if rest else theme.CARD)
        column.pen.text("All", every.center, 12.5, theme.TEXT if rest else theme.FAINT, anchor="center")

    def _figures(self, column: Column, rect: FRect, target: Unit, dice: Dice) -> None:
        pen = column.pen
        found = self.forecast(target, dice)
        pressed = found.pressure
        ink = theme.TEXT if dice else theme.MUTED
        pen.box(rect, mix(theme.PANEL, theme.BACKDROP, 0.5), 4)
        texts = [(f"{found.mean_losses:.1f}", theme.HIT if found.mean_losses else theme.FAINT)]
        if pressed.needed is not None:
            effect = found.may_act if pins(self.state.rules) else pressed.keeps
            texts[:0] = [
                (str(pressed.needed), theme.TEXT),
                (f"{pressed.counted:g}", theme.OBSTRUCTED if pressed.gained else ink),
                ("" if pressed.counters else "0", ink),
                (percent(effect, 0), theme.OBSTRUCTED if pressed.gained else ink),
            ]
        cells = split(rect, [1] * len(texts), 0)
        for cell, (text, colour) in zip(cells, texts, strict=True):
            pen.text(text, cell.center, 14, colour, bold=True, anchor="center")
        if pressed.counters:
            at = cells[2].centerx - counters_width(pressed.counters, 18) / 2, rect.centery
            draw_counters(pen, at, 18, target.counters, pressed.gained)
        column.ui.add(
            Hotspot(
                f"Losses: {target.name}",
                cells[-1],
                partial(self.aim, target),
                _losses(self, found) if dice else "",
            )
        )

    def footer(self) -> list[list[Button]]:
        many = self.plan.total()
        dice = sum(self.arcs.pool.values())
        label = "Fire"
        if many == dice:
            label = f"Fire {dice_of(many)}"
        elif many:
            label = f"Fire {many} of {dice_of(dice)}"
        suggest = Button("Suggest", self.suggest, "B", icon="bot", tip="The shares that the bot would choose")
        return [[*self.holding(), suggest], [self.order(label, self.command, "Enter", primary=True)]]

    def over(self, board: MassedBoard) -> None:
        unit = self.unit
        pointed = self.desk.pointed
        plan = Counter(self.plan)
        if pointed and pointed.side != unit.side and self.desk.pointer:
            if more := self.next_offer(pointed):
                if not self.aimed(pointed):
                    plan.update(more)
            elif not self.aimed(pointed):
                board.labels.say(self.why_no_more(pointed), board.at(pointed.centre))
            elif self.weapon is None and self.all_shared():
                board.flag("Click to fire", pointed.centre, theme.ON_TARGET, 2 * board.token, unit.facing)
        for target in self.arcs.targets:
            if dice := self.aimed(target, plan):
                key = unit.name, tuple(dice.items())
                found = self.keep(
                    f"shown {target.name}", key, partial(forecast, self.state, unit, target, dice)
                )
                draw_shares(board, unit, target, sum(dice.values()), found, firm=bool(self.aimed(target)))
            elif pointed and pointed.name == target.name:
                draw_line_of_fire(board, unit.centre, target.centre, theme.SOFT, firm=False)


def _losses(tool: Firing, found: Forecast) -> str:
    lines = ["Stands lost"]
    lines += [
        f"{dice_of(many)} of {weapon.name} at {lot.profile.name}, hitting on "
        + needs(hit_check(tool.state.rules, weapon, lot.cover))
        for lot in found.lots
        for weapon, many in lot.dice.items()
    ]
    spread = (f"{many}: {percent(chance, 0)}" for many, chance in enumerate(found.losses) if chance >= 0.005)
    return "\n".join([*lines, " · ".join(spread)])
