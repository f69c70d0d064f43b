"""The refit between two battles: a card for each ship, with a button for each job."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.dice.exact import chances
from sim.draw import theme
from sim.games.fleet.bot import Bot
from sim.games.fleet.draw.badges import draw_health
from sim.games.fleet.rules.events import BattleEnded
from sim.games.fleet.rules.orders import mechanics_check
from sim.games.fleet.rules.refit import (
    Heal,
    Hire,
    Job,
    Mend,
    Patch,
    ToYard,
    at_first_class_yard,
    jobs,
    patched,
    recruits,
    repair_check,
)
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import DRIVE, Ship
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.window.describe import draw_systems, kind, portrait
from sim.games.fleet.window.forecast import show_check, show_spread
from sim.games.fleet.window.tool import Desk, Tool
from sim.window.column import Column, scrolling
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, button, card
from sim.words import count, percent

HEAD = 50
JOB = 32
ART = 112
RULES = {
    Patch: "repair.hull",
    Mend: "repair.system",
    Hire: "repair.crew",
    Heal: "repair.crew",
    ToYard: "repair.refit",
}


def wanted(state: Fleet, ship: Ship) -> list[tuple[str, Job]]:
    """The jobs that would do it some good, each with its label."""
    rules = state.rules
    found: list[tuple[str, Job]] = []
    for job in jobs(ship):
        match job:
            case Patch() if ship.hull < ship.full_hull:
                found.append((f"Hull +d6 × {ship.size}", job))
            case Mend(system=system):
                rigs = system == DRIVE and system in ship.damaged and not at_first_class_yard(rules, ship)
                verb = "Jury-rig" if rigs else "Mend"
                chance = repair_check(rules, ship.company, ship.at_yard).chance
                found.append((f"{verb} {system} {percent(chance, 0)}", job))
            case Hire() if ship.hands < ship.full_hands:
                found.append((f"Hire {recruits(rules, ship)}", job))
            case Heal() if ship.wounded:
                found.append((f"Heal {ship.captain}", job))
            case ToYard() if found and ship.design.jumps and not ship.at_yard and rules.yard != "none":
                found.append(("Jump to the yard", job))
    return found


class Refitting(Tool):
    hint = "Each button is a week's work for that ship. Point at one for its odds."

    def update(self) -> None:
        pass

    def _pointed(self) -> tuple[str, Job] | None:
        hovered = self.desk.ui.hovered
        state = self.state
        offered = (each for ship in state.fleet(state.side) for each in wanted(state, ship))
        return next(
            ((label, job) for label, job in offered if hovered and hovered.name == f"{job.ship}: {label}"),
            None,
        )

    def panel(self, column: Column) -> None:
        state = self.state
        rules = self.state.rules
        pointed = self._pointed()
        if not pointed:
            column.title("Refit")
            column.byline(f"Yard within a jump: {rules.yard}", count(rules.repair.weeks, "week"))
            column.text(
                "Each ship has its own weeks, and each job takes one. The yard is a week away, but "
                "repairs are likelier there and a whole crew can be hired at once.",
                theme.MUTED,
                12.5,
            )
            return
        job = pointed[1]
        ship = state.ships[job.ship]
        drive = isinstance(job, Mend) and job.system == DRIVE
        rule = (
            "repair.jump-drive"
            if drive or (isinstance(job, ToYard) and ship.drive != "sound")
            else RULES[type(job)]
        )
        column.title(rules.rules[rule].title)
        column.byline(ship.name, f"{count(ship.weeks, 'week')} left")
        column.text(rules.explain(rule), theme.MUTED, 12.5)
        if isinstance(job, Patch):
            hulls = chances(lambda cup: patched(rules, cup, ship)[1])
            column.heading("Hull after a week", f"full {percent(hulls.get(ship.full_hull, 0), 0)}")
            show_spread(column, hulls, ship.full_hull + 1)
        elif isinstance(job, Mend):
            show_check(column, repair_check(rules, ship.company, ship.at_yard), "To mend it")
        elif isinstance(job, ToYard) and ship.drive == "jury-rigged":
            show_check(column, mechanics_check(rules, ship.company), "For the drive to hold")

    def footer(self) -> list[list[Button]]:
        idle = self.keep("idle", None, lambda: isinstance(Bot().decide(self.state).command, Done))
        rest = self.delegate("Leave the rest to the engineers", "They spend the weeks as the bot would.")
        rest = rest._replace(why_not="They would do nothing more." if idle else None)
        # While there is work to do it has no key, so that the E of the last gunnery phase cannot waste it.
        finish = self.order(
            "Finish the refit" if idle else "Finish, with work undone",
            Done(),
            "E" if idle else "",
            primary=idle,
        )
        return [[rest], [finish]]


class RefitOver(Tool):
    """The end of a campaign's refit, which no one wins."""

    hint = "The ships go into the next battle as they are."

    def __init__(self, desk: Desk, buttons: Callable[[], list[list[Button]]]) -> None:
        super().__init__(desk)
        self.buttons = buttons

    def panel(self, column: Column) -> None:
        column.title("The refit is over")

    def footer(self) -> list[list[Button]]:
        return self.buttons()


def draw_refit(ui: Ui, area: FRect, desk: Desk, tool: object) -> None:
    state = desk.match.shown
    pen = ui.pen
    side = state.side if isinstance(tool, Refitting) else desk.match.viewer
    rect = area.inflate(-56, -24)
    pen.box(area, theme.faded(theme.BACKDROP, 0.55))
    head = Column(ui, rect)
    head.title(f"{state.sides[side].name} refit", theme.side_ink(side))
    for event in desk.match.events(0):
        if isinstance(event, BattleEnded):
            head.text(f"{event.line.title}: {event.line.verdict}. {event.line.text}.")
    with scrolling(ui, "refit", FRect(rect.left, head.y, rect.width, rect.bottom - head.y)) as column:
        for ship in sorted(state.fleet(side), key=lambda each: -each.size):
            _card(column, desk, ship, isinstance(tool, Refitting))
        for ship in (each for each in state.ships.values() if each.side == side and each.stage == "waiting"):
            _card(column, desk, ship, False)


def _card(column: Column, desk: Desk, ship: Ship, live: bool) -> None:
    ui = column.ui
    pen = column.pen
    state = desk.match.shown
    places = []
    x = 0.0
    y = 0.0
    for label, job in wanted(state, ship) if ship.stage == "present" else ():
        wide = min(column.rect.width - ART - 12, pen.width(label, 13.5) + 24)
        if x + wide > column.rect.width - ART - 12:
            x = 0
            y += JOB
        places.append((FRect(x, y, wide, JOB - 5), label, job))
        x += wide + 6
    rect = column.take(HEAD + (y + JOB + 4 if places else 0), 5)
    card(
        ui,
        Hotspot(f"Refit: {ship.name}", rect),
        ship.name == desk.selected,
        theme.mix(theme.PANEL, theme.CARD, 0.4),
    )
    portrait(pen, ship, (rect.left + ART / 2, rect.centery), 84 if ship.size > 1 else 58)
    left = rect.left + ART
    right = rect.right - 12
    top = rect.top
    weeks = state.rules.repair.weeks
    if ship.stage == "waiting":
        where = "Joins for the second battle"
    elif places and state.result:
        where = "Goes on as it is"
        weeks = 0
    elif places:
        where = f"{'At the yard' if ship.at_yard else 'In space'} · {count(ship.weeks, 'week')} left"
    else:
        where = "Ready"
    used = pen.text(
        where,
        (right, top + 15),
        12.5,
        theme.SOFT if places else theme.ON_TARGET,
        bold=not places,
        anchor="midright",
    )
    for week in range(weeks if places and weeks <= 8 else 0):
        pip = FRect(used.left - 8 - 15 * (weeks - week), top + 11, 12, 8)
        pen.box(pip, theme.ACCENT if week < ship.weeks else theme.DIVIDER, 3)
    name = pen.text(ship.name, (left, top + 15), 15, bold=True, room=(used.left - left) / 2)
    about = f"{kind(ship)} · prize" if ship.prize else kind(ship)
    pen.text(
        about,
        (name.right + 10, top + 16),
        12,
        theme.MUTED,
        room=used.left - name.right - 24 - 15 * min(8, weeks),
    )
    draw_health(pen, FRect(left, top + 33, 110, 6), ship)
    figures = f"Hull {ship.hull} / {ship.full_hull}    Crew {ship.hands} / {ship.full_hands}"
    pen.text(figures, (left + 122, top + 36), 12.5, theme.SOFT, room=right - left - 276)
    draw_systems(ui, ship, right, top + 36)
    for place, label, job in places:
        idle = "The refit is over." if state.result else "Wait for the dice, or for your turn."
        why_not = job.refusal(desk.match.state) if live else idle
        order = Button(label, partial(desk.match.give, job), why_not=why_not)
        button(ui, place.move(left, top + HEAD + 2), order, name=f"{ship.name}: {label}")
