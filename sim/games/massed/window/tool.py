"""What a massed battle's tools share."""

from collections.abc import Mapping
from functools import partial

from sim.draw import theme
from sim.draw.theme import Colour
from sim.errors import refusal
from sim.games.massed.draw.sight import Sight, sight_of
from sim.games.massed.odds import chance_to_act
from sim.games.massed.rules.fighting.suppression import acting_check, share_kept
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.morale import must_check
from sim.games.massed.rules.turn.turn import Hold, check_ready, passed_over, ready
from sim.games.massed.rules.units import Order, Unit, Weapon
from sim.games.massed.wording import idle_in_words, needs
from sim.window.column import Column
from sim.window.play import tool
from sim.window.play.match import Match
from sim.window.shell import Shell
from sim.window.viewport import Viewport
from sim.window.widgets import Button
from sim.words import count, percent

AT_WILL = "The bot plays the rest of your units this phase."


class Desk(tool.Desk[Massed]):
    pointed: Unit | None

    def __init__(self, shell: Shell, match: Match[Massed]) -> None:
        super().__init__(shell, match)
        self.view = Viewport(match.state.table)
        self.heat = True  # whether a scatter map shows its bands
        self.resting = True  # false while the mouse is still choosing where a unit should go
        self.at_will: tuple[int, int, str | None] | None = None  # the turn, side and phase left to the bot

    def select(self, name: str) -> None:
        super().select(name)
        self.view.bring_into_view(self.match.state.units[name].centre)


class Tool(tool.Tool[Massed]):
    desk: Desk

    def orders(self) -> Mapping[str, Order]:
        """Those that have been chosen, but not yet given."""
        return {}

    def lit(self) -> Mapping[str, Colour]:
        """The units to outline, besides the selected one."""
        return {}

    def sight(self) -> Sight | None:
        """The range and sight to show on the table."""
        return None

    def sight_from(self, unit: Unit, weapon: Weapon | None = None) -> Sight | None:
        key = unit.name, unit.places, weapon
        return self.keep("sight", key, partial(sight_of, self.state.field, unit, weapon))


class Activating(Tool):
    """A phase in which the sides take turns to use a unit. One that is ready is always selected."""

    holds = "Hold", "Hold all"

    def ready(self) -> list[Unit]:
        return self.keep("ready", None, lambda: list(ready(self.state, self.state.side)))

    @property
    def unit(self) -> Unit:
        return next((each for each in self.ready() if each.name == self.desk.selected), self.ready()[0])

    def aim(self, enemy: Unit) -> None:
        raise NotImplementedError

    def update(self) -> None:
        if self.desk.selected != self.unit.name:
            self.desk.selected = self.unit.name
            self.desk.view.bring_into_view(self.unit.centre)
        self.desk.ui.key("Space", self._next, "next unit")
        self.desk.ui.key("Tab", self._next)

    def _next(self) -> None:
        units = self.ready()
        self.desk.select(
            units[(units.index(self.unit) + (-1 if self.desk.ui.shift else 1)) % len(units)].name
        )

    def pick(self, model: Unit) -> None:
        if model.side != self.state.side:
            self.aim(self.state.unit(model.name))
        elif reason := refusal(check_ready, self.state, self.state.unit(model.name)):
            self.desk.shell.notify(reason, theme.OBSTRUCTED)
        else:
            self.desk.select(model.name)

    def spent(self) -> list[str]:
        names = [each.name for each in self.ready()]
        return [each.name for each in self.state.deployed(self.state.side) if each.name not in names]

    def introduce(self, column: Column, title: str, about: str) -> None:
        unit = self.unit
        rules = self.state.rules
        column.title(title)
        column.byline(about, f"{len(self.ready())} to go")
        if must_check(rules, unit):
            check = acting_check(rules, unit.morale, unit.counters)
            chance = chance_to_act(rules, unit)
            label = f"{count(unit.counters, 'counter')}: it acts only on a {needs(check)}"
            column.tiles((label, percent(chance, 0), theme.OBSTRUCTED))
        if (kept := share_kept(rules, unit.counters)) < 1:
            label = f"{count(unit.counters, 'counter')}: the move and dice that it keeps"
            column.tiles((label, percent(kept, 0), theme.OBSTRUCTED))

    def tell_passed_over(self, column: Column) -> None:
        idle = self.keep("idle", None, partial(passed_over, self.state, self.state.side))
        for why, names in idle.items():
            column.text(f"Passed over: {idle_in_words(names, why)}.", theme.MUTED, 12)

    def at_will(self, label: str) -> Button:
        state = self.state
        leave = partial(setattr, self.desk, "at_will", (state.turn, state.side, state.phase))
        return Button(label, leave, "V", tip=AT_WILL)

    def holding(self) -> list[Button]:
        one, every = self.holds
        return [
            self.order(one, Hold(self.unit.name), "H", tip="This unit gives up its go."),
            Button(
                every,
                partial(self.match.give, Hold()),
                "E",
                tip="Every unit left in this phase gives up its go.",
            ),
        ]
