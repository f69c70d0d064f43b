"""The fire panel, and its marks on the table: what each share of a unit's dice will do."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import Colour, mix, side_ink
from sim.games.massed.bot.fire import Plan
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.pieces import counters_width, draw_counters
from sim.games.massed.draw.sight import Sight
from sim.games.massed.draw.traces import draw_line_of_fire, draw_shares
from sim.games.massed.odds import Forecast, forecast
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.fighting.firing import Dice, hit_check, still_to_fire
from sim.games.massed.rules.fighting.suppression import die_worth, in_use, is_armoured
from sim.games.massed.rules.units import Unit, Weapon
from sim.games.massed.window.describe import cover_of, doing, weapon_line
from sim.games.massed.window.sharing import Sharing
from sim.games.massed.wording import effect_in_words, needs
from sim.table.terrain import apart
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import Button, button, card, split
from sim.words import count, percent

CONTROLS = 168


class Firing(Sharing):
    holds = "Hold fire", "Hold all"

    def update(self) -> None:
        super().update()
        self.weapon = self.weapon if self.weapon in self.unit.dice and len(self.unit.dice) > 1 else None
        if self.plan.total() and self.all_shared():
            whole = self.plan.total() == sum(self.arcs.pool.values())
            which = "Every die has its target" if whole else "The other dice cannot reach an enemy"
            self.hint = f"{which}. Fire, or take some back."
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

    def sight(self) -> Sight | None:
        return self.sight_from(self.unit, self.weapon)

    def panel(self, column: Column) -> None:
        unit = self.unit
        self.introduce(column, f"Fire with {unit.name}", "Share its dice between targets")
        for weapon, dice in self.arcs.pool.items():
            self._pool(column, weapon, dice)
        for target in sorted(self.arcs.targets, key=lambda each: apart(each.centre, unit.centre)):
            self._target(column, target)
        self.tell_passed_over(column)

    def _pool(self, column: Column, weapon: Weapon, dice: int) -> None:
        """A weapon, and its dice: white until they are aimed, and hollow if they cannot be."""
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
        left = self.left(weapon)
        usable = self.usable(weapon)
        words = f"{left} to aim" if left else f"{usable} aimed"
        if usable < dice:
            words = f"{words}, {dice - usable} cannot reach" if usable else "cannot reach"
        told = pen.text(words, (rect.right - 10, rect.top + 12), 12, bold=True, anchor="midright")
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
            fill = theme.CREAM if index < left else theme.ACCENT if index < usable else None
            pen.box(die, fill, 2.5, None if fill else theme.FAINT)

    def _target(self, column: Column, target: Unit) -> None:
        rect = column.take(74, 3)
        pen = column.pen
        ui = column.ui
        dice = self.aimed(target)
        pointed = self.desk.pointed and self.desk.pointed.name == target.name
        take_back = partial(self.take_back, target, True)
        spot = Hotspot(f"Target: {target.name}", rect, partial(self.aim, target), right_click=take_back)
        card(ui, spot, bool(dice), mix(theme.CARD, theme.TEXT, 0.06) if pointed else theme.CARD)
        if rect.collidepoint(ui.mouse):
            self.desk.pointed_in_list = target.name
        left = rect.left + 10
        room = rect.width - CONTROLS - 18
        name = pen.text(target.name, (left, rect.top + 13), 13.5, side_ink(target.side), bold=True, room=room)
        live = still_to_fire(self.state, target) and target.may_act is None and in_use(self.state.rules)
        if (spare := room - name.width - 7) > 30:
            ink = theme.OBSTRUCTED if live else theme.MUTED
            pen.text(doing(self.state, target), (name.right + 7, rect.top + 14), 11, ink, room=spare)
        reaching = self.keep(
            f"reach {target.name}", (self.unit.name, self.weapon), partial(self.reaching, target)
        )
        pen.text(f"{dice_of(reaching)} can reach it", (left, rect.top + 30), 12, room=room)
        controls = FRect(rect.right - CONTROLS - 6, rect.top + 6, CONTROLS, 26)
        self._controls(column, controls, target, sum(dice.values()))
        self._outlook(column, FRect(left, rect.top + 39, rect.width - 18, 30), target, dice)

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

    def _outlook(self, column: Column, rect: FRect, target: Unit, dice: Dice) -> None:
        """Two lines: the target and its losses, and then its suppression."""
        pen = column.pen
        rules = self.state.rules
        found = self.forecast(target, dice)
        pressed = found.pressure
        aim = partial(self.aim, target)
        take_back = partial(self.take_back, target, True)
        right = rect.right
        if dice and self.desk.shows("odds"):
            kills = f"kills about {found.mean_losses:.1f}"
            told = pen.text(kills, (right, rect.top + 7), 12, theme.HIT, bold=True, anchor="midright")
            column.ui.add(Hotspot(f"Losses: {target.name}", told, aim, _losses(self, found), take_back))
            right = told.left - 8
        about = [count(target.models, "stand"), cover_of(self.state, target, brief=True)]
        if is_armoured(rules, target):
            about.insert(1, "armoured")
        pen.text(
            ", ".join(filter(None, about)),
            (rect.left, rect.top + 7),
            11.5,
            theme.MUTED,
            room=right - rect.left,
        )
        if pressed.needed is None:
            return
        right = rect.right - counters_width(pressed.counters, 15)
        draw_counters(pen, (right, rect.top + 23), 15, target.counters, pressed.gained)
        ink = theme.OBSTRUCTED if pressed.gained else theme.SOFT
        told = pen.text(self.suppression(target), (rect.left, rect.top + 23), 12, ink, room=right - rect.left)
        law = "suppression.more" if pressed.needed > target.models else "suppression.threshold"
        column.ui.add(Hotspot(f"Needs: {target.name}", told, aim, rules.explain(law), take_back))

    def suppression(self, target: Unit) -> str:
        """What the dice aimed at a target do toward a counter, or how many would."""
        dice = self.aimed(target)
        found = self.forecast(target, dice)
        pressed = found.pressure
        assert pressed.needed is not None
        if pressed.gained and not self.desk.shows("odds"):
            return f"Suppresses it: that takes {dice_of(pressed.needed)}"
        if pressed.gained:
            return f"Suppresses it: {effect_in_words(found.may_act, pressed.keeps)}"
        if enough := self.offers(target)[0].total():
            return f"Needs {enough} more to suppress" if dice else f"Needs {dice_of(enough)} to suppress"
        rules = self.state.rules
        armoured = is_armoured(rules, target)
        if any(die_worth(rules, each.save, armoured) < 1 for each in self.unit.dice):
            return f"Needs {pressed.needed} to suppress; small arms count less"
        return f"Too few to suppress: it needs {dice_of(pressed.needed)}"

    def footer(self) -> list[list[Button]]:
        many = self.plan.total()
        dice = sum(self.arcs.pool.values())
        label = "Fire"
        if many == dice:
            label = f"Fire {dice_of(many)}"
        elif many:
            label = f"Fire {many} of {dice_of(dice)}"
        suggest = Button("Suggest", self.suggest, "B", icon="bot", tip="The shares that the bot would choose")
        fire = self.order(label, self.command, "Enter", primary=True, share=2.06)
        if not self.desk.shows("advice"):
            return [self.holding(), [fire]]
        return [[*self.holding(), suggest], [self.at_will("Fire all"), fire]]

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
                firm = bool(self.aimed(target))
                draw_shares(board, unit, target, sum(dice.values()), found, firm, self.desk.shows("odds"))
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
