"""What both campaign screens show of a plan: its tables, a battle's stakes, and how the campaign is won."""

from collections.abc import Sequence

from pygame import FRect

from sim.campaign.consequences import LAST_BATTLE
from sim.campaign.staging import filed_scenario
from sim.catalogue import box_of, game_of
from sim.draw import theme
from sim.draw.tokens import draw_token
from sim.engine.battle import Battle, Scenario
from sim.engine.campaign import Branch, Change, Plan, PlannedBattle
from sim.window.bars import TOP, panels
from sim.window.column import Column
from sim.window.ui import Ui


class Tables(dict[str, Scenario]):
    """Each battle's scenario as it is filed. They are read one a frame, so that the screen comes at once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._starts: dict[str, Battle] = {}

    def __missing__(self, name: str) -> Scenario:
        self[name] = filed_scenario(self.plan, self.plan.battle(name))
        return self[name]

    def start(self, name: str) -> Battle:
        if name not in self._starts:
            self._starts[name] = game_of(self[name]).state.of(self[name])
        return self._starts[name]

    def read_another(self) -> bool:
        name = next((each.name for each in self.plan.battles if each.name not in self), None)
        return name is not None and self[name] is not None


def under_route(whole: FRect, height: float) -> tuple[FRect, FRect, FRect, FRect]:
    """The band for a route that tall, and the three panels under it."""
    left, middle, right = (
        FRect(each.left, each.top + height, each.width, each.height - height) for each in panels(whole)
    )
    return FRect(0, TOP, whole.width, height), left, middle, right


def draw_table(ui: Ui, rect: FRect, state: Battle) -> None:
    def draw() -> None:
        ui.pen.box(rect, theme.BACKDROP)
        box_of(state.scenario).pictures().preview(ui.pen, rect, state)

    ui.still("campaign table", rect, state, draw, hovers=False)


def how_it_is_won(plan: Plan) -> str:
    if plan.victory == LAST_BATTLE:
        return "The last battle decides the campaign."
    if all(each.worth == 1 for each in plan.battles):
        return "The side that wins more battles wins the campaign."
    return "A battle is worth a point, unless the route gives it more. The side with more wins the campaign."


def fill_changes(column: Column, heading: str, changes: Sequence[Change], felt: bool) -> None:
    """Each says where it came from or, if `felt`, where it will be felt."""
    if changes:
        column.heading(heading, colour=theme.OBSTRUCTED)
    pen = column.pen
    for change in changes:
        source = f"For {' or '.join(change.battles)}" if felt else f"From {change.after}"
        lines = pen.wrap(change.says, column.rect.width - 26, 13.5)
        rect = column.take(19 * len(lines) + 28, 4)
        pen.box(rect, theme.mix(theme.CARD, theme.OBSTRUCTED, 0.06), 6)
        pen.box(FRect(rect.left, rect.top + 6, 3, rect.height - 12), theme.OBSTRUCTED, 1.5)
        for index, line in enumerate(lines):
            pen.text(line, (rect.left + 14, rect.top + 15 + 19 * index), 13.5)
        pen.text(source, (rect.left + 14, rect.bottom - 13), 11.5, theme.MUTED, room=rect.width - 26)


def fill_stakes(column: Column, plan: Plan, battle: PlannedBattle) -> None:
    """Where each result leads, if they do not all lead to one place."""
    if len(set(battle.leads)) == 1:
        return
    column.heading("What is at stake")
    for side, lead in enumerate(battle.leads):
        result = f"If {plan.sides[side].name} win" if side < len(plan.sides) else "After a draw"
        if side < len(plan.sides):
            draw_token(column.pen, (column.rect.left + 8, column.y + 9), 6, side, "ganger")
        words = Column(column.ui, FRect(column.rect.left + 22, column.y, column.rect.width - 22, 0))
        words.text(f"{result}: {_place(plan, lead)}", size=13)
        column.y = words.y - 3
    column.y += 3


def _place(plan: Plan, lead: Branch) -> str:
    if lead.battle:
        return f"on to {lead.battle}."
    if not lead.decided:
        return "the campaign ends."
    return "the campaign is drawn." if lead.winner is None else f"{plan.sides[lead.winner].name} take it all."
