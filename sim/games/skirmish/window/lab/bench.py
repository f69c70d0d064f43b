"""What the lab's panels share: the set-up, its aim point, and the figures that follow from them."""

import secrets
from dataclasses import replace
from functools import partial
from math import inf

from sim.engine import battle
from sim.errors import Refused
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.draw.lab_map import Layer, Scene
from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.lab.best import Survey, survey
from sim.games.skirmish.lab.drops import Drop, drop
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import Study, study
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import nearest_spot, on_top, room_for
from sim.games.skirmish.rules.scenario import Scenario, skirmish
from sim.games.skirmish.window.lab.names import names_of
from sim.games.skirmish.window.lab.sides import SideSetUp
from sim.table.terrain import Point, Spot, bearing_to, toward
from sim.window.house.panel import HousePanel
from sim.window.latest import Latest
from sim.window.ruled import Ruled, rules_name
from sim.window.shell import Shell
from sim.window.viewport import Viewport

DROPS, BATCH, DROPS_A_SECOND = 500, 50, 160


def _more_drops(made: list[Drop], plan: Plan, aim: Spot, seeds: list[str]) -> list[Drop]:
    return made + [drop(plan, aim, seed) for seed in seeds]


class Rain:
    """Real drops, made a batch at a time and shown one by one."""

    def __init__(self, shell: Shell, plan: Plan, aim: Spot) -> None:
        self.shell, self.plan, self.aim = shell, plan, aim
        self.seed, self.shown = secrets.randbelow(10**6), 0.0
        self._made = Latest[list[Drop]](shell)

    @property
    def drops(self) -> list[Drop]:
        return (self._made.value or [])[: int(self.shown)]

    def tick(self, seconds: float) -> bool:
        made, was = self._made.value or [], self.shown
        if len(made) < DROPS:
            seeds = [f"{self.seed}/{number}" for number in range(len(made), len(made) + BATCH)]
            self._made.get(len(made), partial(_more_drops, made, self.plan, self.aim, seeds))
        self.shown = (
            min(len(made), was + seconds * DROPS_A_SECOND * self.shell.speed)
            if self.shell.speed
            else len(made)
        )
        return was < DROPS

    def finish(self) -> None:
        while self.tick(inf):
            self.shell.finish_jobs()


class Figures:
    """A set-up's study and survey, each worked out when it is first shown."""

    def __init__(self, shell: Shell) -> None:
        self.study, self.survey = Latest[Study](shell), Latest[Survey](shell)

    def scene(self, plan: Plan, odds: Odds | None, layer: Layer) -> Scene:
        layer = "scatter" if plan.is_strike and layer == "touchdown" else layer
        studied = self.study.get((plan, odds.aim), partial(study, plan, odds)) if odds else None
        surveyed = self.survey.get(plan, partial(survey, plan)) if layer == "best" else None

        def alike(old: Plan) -> bool:
            """Older figures may stand in for a moment, but never those of another question."""
            same_load = (old.load.name, old.is_strike) == (plan.load.name, plan.is_strike)
            return same_load and (old.goal, old.strike_goal) == (plan.goal, plan.strike_goal)

        studied = studied if studied and alike(studied.plan) else None
        return Scene(plan, layer, odds, studied, surveyed if surveyed and alike(surveyed.plan) else None)


class Bench(Ruled):
    def __init__(self, shell: Shell, scenario: Scenario) -> None:
        self.shell, self.view = shell, Viewport(scenario.table)
        self.setup = SideSetUp.of(scenario)
        self.tuning: HousePanel | None = None  # while the left panel shows the house rules
        self.layer: Layer = "scatter"
        self.ranks_by_best = True  # the stunt table goes by each row's best LZ, and not by this one
        self.aim: Point | Spot = round(scenario.table.width / 2, 1), round(scenario.table.depth * 0.4, 1)
        self.odds: Odds | None = None
        self.rain: Rain | None = None
        self.pinned: tuple[SideSetUp, Odds] | None = None
        self.figures, self.pinned_figures = Figures(shell), Figures(shell)
        self._left: dict[int, SideSetUp] = {}  # as each of the other loads was left
        self.refusal = self.aim_at(self.aim)

    @property
    def plan(self) -> Plan:
        return self.setup.plan

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    def scene(self) -> Scene:
        scene = self.figures.scene(self.plan, self.odds, self.layer)
        return scene._replace(drops=self.rain.drops, raining=self.rain.shown < DROPS) if self.rain else scene

    def aim_at(self, at: Point | Spot) -> str:
        """An illegal LZ gives way to the nearest clear one. Says why, if so."""
        plan, self.aim, self.rain, self.refusal = self.plan, at, None, ""
        try:
            self.odds = plan.odds(at)
        except Refused as refusal:
            nearest = room_for(plan.state, plan.ship).nearest(at) if plan.ship else None
            self.odds, self.refusal = plan.odds(nearest) if nearest else None, str(refusal)
        return self.refusal

    def use(self, setup: SideSetUp) -> None:
        self.setup = setup
        self.aim_at(self.aim)

    def choose(self, index: int) -> None:
        """Each craft and weapon keeps the numbers that were set for it."""
        self._left[self.setup.chosen] = self.setup
        own = self._left.get(index) or SideSetUp.of(self.scenario)
        self.use(
            replace(
                self.setup,
                chosen=index,
                ld=own.ld,
                damage=own.damage,
                deviation=own.deviation,
                radius=own.radius,
            )
        )

    def take_side(self, side: int) -> None:
        """The other side has its own craft, so the numbers set for this side's are dropped."""
        if side != self.setup.side:
            self._left = {}
            usual = replace(self.setup, ld=None, damage=None, targeting=None, deviation=None, radius=None)
            self.use(replace(usual, side=side, chosen=0))

    def use_rules(self, scenario: battle.Scenario) -> None:
        """A number set in the lab gives way when the rule behind it is changed."""
        before = self.scenario.rules
        setup = replace(self.setup, scenario=skirmish(scenario))
        rules = setup.scenario.rules
        if rules.pilot.ld != before.pilot.ld:
            setup = replace(setup, ld=None)
            self._left = {index: replace(each, ld=None) for index, each in self._left.items()}
        if rules.hq.targeting != before.hq.targeting:
            setup = replace(setup, targeting=None)
        # Fighters stay where they were put, with the kit that these rules give them.
        filed = {each.name: each for each in setup.scenario.fighters}
        fighters = (
            replace(filed.get(each.name, each), at=each.at, place=each.place) for each in setup.fighters
        )
        setup = replace(setup, fighters=tuple(fighters))
        # A file brings weapons and stunts of its own, and takes them away again.
        setup = replace(setup, stunts=tuple(each for each in setup.stunts if each in rules.rules))
        loads = [each.name for each in setup.loads]
        if loads != [each.name for each in self.setup.loads]:
            self._left = {}
            if self.plan.load.name in loads:
                setup = replace(setup, chosen=loads.index(self.plan.load.name))
            else:
                setup = replace(setup, chosen=0, deviation=None, radius=None)
        self.use(setup)

    def flip(self) -> None:
        self.tuning = None if self.tuning else HousePanel(self.shell, self)

    @property
    def names(self) -> tuple[str, str]:
        """Of the pinned set-up and the present one."""
        if self.pinned and self.odds:
            return names_of((self.pinned[0], self.pinned[1].aim), (self.setup, self.odds.aim))
        return "", self.setup.name or rules_name(self.scenario)

    def rename(self, name: str) -> None:
        self.setup = replace(self.setup, name=name.strip()[:LONGEST_NAME])

    def rename_pinned(self, name: str) -> None:
        if self.pinned:
            self.pinned = replace(self.pinned[0], name=name.strip()[:LONGEST_NAME]), self.pinned[1]

    def add(self, enemy: bool, role: str, weapon: str) -> None:
        """Put down a stock fighter, some way from the aim point and from the last one."""
        state, kit, table = self.plan.state, stock_kit(), self.scenario.table
        side = 1 - self.setup.side if enemy else self.setup.side
        name = self.setup.unused(f"{'Enemy' if enemy else 'Friendly'} {role}")
        fighter = Fighter(name, side, role, kit.profiles[role], (kit.weapons[weapon],), place="table")
        near = self.on_table(toward(self.aim, 137.5 * len(state.fighters), min(10, table.width / 4)))
        if (at := nearest_spot(state, fighter, on_top(state, near))) is None:
            raise Refused("There is no room on the table for another fighter.")
        self.use(self.setup.placed(replace(fighter, at=at, facing=bearing_to(at, self.aim))))

    def on_table(self, point: Point) -> Point:
        """The nearest point of the table, to a tenth of an inch."""
        table = self.scenario.table
        return min(table.width, max(0, round(point[0], 1))), min(table.depth, max(0, round(point[1], 1)))

    def pin(self) -> None:
        if self.odds:
            self.pinned = self.setup, self.odds
            self.rename("")  # the name stays with the pinned one

    def pinned_scene(self) -> Scene | None:
        return self.pinned and self.pinned_figures.scene(
            self._rival(self.pinned[0]).plan, self.pinned[1], self.layer
        )

    def _rival(self, pinned: SideSetUp) -> SideSetUp:
        """Two set-ups can be compared only by one goal, which is the present one."""
        now = self.setup
        return replace(
            pinned, goal=now.goal, objective=now.objective, reach=now.reach, strike_goal=now.strike_goal
        )

    def swap(self) -> None:
        if self.pinned:
            setup, odds = self._rival(self.pinned[0]), self.pinned[1]
            self.pin()
            self.figures, self.pinned_figures = self.pinned_figures, self.figures
            self.setup = setup
            self.aim_at(odds.aim)

    def drop(self) -> None:
        if self.odds:
            self.rain = Rain(self.shell, self.plan, self.odds.aim)
            self.layer = "scatter" if self.layer == "best" else self.layer
