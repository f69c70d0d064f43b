"""A unit's dice, as the player has so far shared them between targets."""

from functools import partial

from sim.errors import Refused, refusal
from sim.games.massed.bot.fire import Plan, die_worths, share_out, shares_of, to_suppress
from sim.games.massed.odds import Forecast, forecast
from sim.games.massed.rules.fighting.aiming import Arcs, check_reach, dice_of
from sim.games.massed.rules.fighting.firing import Dice, Fire, by_target
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.units import Unit, Weapon
from sim.games.massed.window.tool import Activating, Desk


class Sharing(Activating):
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

    def usable(self, weapon: Weapon) -> int:
        """How many of a weapon's dice can be rolled at some target."""
        return min(self.arcs.pool[weapon], self.arcs.in_reach[weapon])

    def left(self, weapon: Weapon) -> int:
        """How many of those have yet to be aimed."""
        return self.usable(weapon) - sum(many for (_, each), many in self.plan.items() if each == weapon)

    def reaching(self, target: Unit) -> int:
        """How many of the dice in use could go to a target, if no other had any."""
        return sum(self.arcs.spare((), target.name, each) for each in self.weapons(target))

    def all_shared(self) -> bool:
        return not any(self.left(each) for each in self.arcs.pool)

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
