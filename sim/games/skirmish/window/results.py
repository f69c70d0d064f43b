"""What came of a landing or a strike, and who gets out afterwards."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from sim.draw import theme
from sim.draw.marks import draw_ring
from sim.engine.events import Event
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.side_view import Beam
from sim.games.skirmish.draw.traces import fates
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import CameDown, Caught, Crashed, MishapRolled, Struck
from sim.games.skirmish.rules.landing.passengers import Board as Embark
from sim.games.skirmish.rules.landing.passengers import Disembark, Passengers, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.window.describe import arms, portrait
from sim.games.skirmish.window.tool import Desk, Tool
from sim.orbit.events import Scattered
from sim.window.column import Column
from sim.window.play.tool import Aftermath
from sim.window.widgets import Button
from sim.words import count, degrees, inches, level, listed

PAUSE = 3.0  # seconds for which a bot's result stays up


def headline(events: Sequence[Event]) -> Struck | CameDown | None:
    """The last thing to come down from orbit."""
    fallen = (each for each in reversed(events) if isinstance(each, Struck | CameDown))
    return next((each for each in fallen if isinstance(each, CameDown) or each.orbital), None)


def _scatter_story(event: Scattered) -> str:
    if not event.distance:
        return "The scatter dice came to nothing"
    story = f"Scattered {inches(event.distance)} at {degrees(event.bearing)}"
    if event.wind_inches:
        story += f", and the wind carried it {inches(event.wind_inches)} at {degrees(event.wind_bearing)}"
    return story


def _hits_on(events: Sequence[Event]) -> Counter[str]:
    return Counter(each.target for each in events if isinstance(each, Caught) and each.fate == "hit")


def _sum_up_blasts(column: Column, events: Sequence[Event], last: Struck) -> None:
    blasts = [each for each in events if isinstance(each, Struck) and each.actor == last.actor]
    hits = _hits_on(events).total()
    column.title(f"{last.actor.capitalize()}: {count(hits, 'hit') if hits else 'no hits'}")
    outcomes = {
        "on target": sum(each.on_target for each in blasts),
        "off target": sum(bool(each.at) and not each.on_target for each in blasts),
        "off the table": sum(each.at is None for each in blasts),
    }
    told = listed([f"{many} {outcome}" for outcome, many in outcomes.items() if many])
    column.text(f"{count(len(blasts), 'blast')}: {told}.")


def _sum_up(column: Column, events: Sequence[Event], event: Struck | CameDown) -> None:
    if isinstance(event, Struck) and event.blasts > 1:
        _sum_up_blasts(column, events, event)
        return
    if isinstance(event, Struck):
        hits = sum(words[0] == "hit" for words in fates(events).values())
        missed = "no hits" if event.at else "off the table"
        column.title(f"{event.line.title}: {count(hits, 'hit') if hits else missed}")
    elif any(isinstance(each, Crashed) for each in events):
        column.title(f"{event.actor} crashes", theme.HIT)
    else:
        column.title(f"{event.actor}: {event.line.verdict.lower()}", theme.TONES[event.line.tone])
    own = [each for each in events if each.actor == event.actor]
    story = [
        f"The check called for the mishap die: {each.line.verdict.lower()}"
        for each in own
        if isinstance(each, MishapRolled)
    ]
    if any(each.rule == "scatter.hit" and each.roll and each.roll.passed for each in own):
        story.append("The hit die saved it from scattering")
    story += [_scatter_story(each) for each in own if isinstance(each, Scattered)]
    story.append(event.line.text)
    shots = [each for each in events if isinstance(each, Fired) and each.target == event.actor]
    if shots:
        drew = f"It drew {count(len(shots), 'shot')}"
        if isinstance(event, CameDown) and any(each.end != event.at for each in shots):
            drew += " as it passed the LZ"
        story.append(f"{drew}, and {sum(each.hit for each in shots)} hit")
    column.text(". ".join(story) + ".")


class Result(Tool, Aftermath[Skirmish]):
    hint = "Point at a log entry to see it on the table; click it for its rule."

    def __init__(self, desk: Desk, events: Sequence[Event], event: Struck | CameDown, timed: bool) -> None:
        super().__init__(desk)
        self.events = events
        self.event = event
        self.left = PAUSE if timed else None
        # The victims stand where the blast found them.
        self.then = next(beat.state for beat in self.match.entries[-1].beats if beat.event is event)

    def tips(self, model: Fighter | Craft) -> bool:
        return False

    def cutaway(self) -> Cutaway | None:
        event = self.event
        if not isinstance(event, Struck) or not event.at or event.blasts > 1:
            return None
        notes = {
            name: ("HIT", theme.HIT) if words[0] == "hit" else (words[0], theme.ON_TARGET)
            for name, words in fates(self.events).items()
        }
        return Cutaway.through(
            event.at, Beam(event.at, event.marker.east_west, event.penetrating, True), notes
        )

    def panel(self, column: Column) -> None:
        _sum_up(column, self.events, self.match.as_seen(self.event))
        for name, words in fates(self.events).items():
            model = self.state.model(name)
            colour = theme.HIT if words[0] == "hit" else theme.CLEAR
            where = level(self.then.model(name).at[2]).capitalize()
            if (hits := _hits_on(self.events)[name]) > 1:
                where += f", {hits} hits"
            portrait(
                column.pen, model, column.item(name, where, note=" · ".join(words).upper(), chip=colour)[0]
            )
        if cut := self.cutaway():
            column.heading("Side view", "looking north")
            draw_cutaway(column.pen, column.take(170, 10), self.then, cut)
        column.buttons(
            Button("Continue", self.close, "Space", primary=True, share=2),
            Button("Replay", self.match.replay_last, "R"),
        )
        column.ui.key("Enter", self.close)


class GettingOut(Tool):
    """Places the selected passenger. The movement tool uses it too."""

    def passenger(self) -> Fighter | None:
        fighter = self.state.fighters.get(self.desk.selected)
        if fighter is None or fighter.side != self.state.side:
            return None
        if fighter.place != "aboard" or fighter.action == "boarded":
            return None
        return fighter if self.state.craft[fighter.craft].stage == "landed" else None

    def tips(self, model: Fighter | Craft) -> bool:
        return self.passenger() is None

    def stepping_out(self) -> Disembark | None:
        fighter = self.passenger()
        orders = [Disembark(fighter.name, spot) for spot in self.desk.spots()] if fighter else []
        if not orders:
            return None
        return next((each for each in orders if each.refusal(self.state) is None), orders[0])

    def under(self, board: SkirmishBoard) -> None:
        if fighter := self.passenger():
            craft = self.state.craft[fighter.craft]
            reach = craft.radius + self.state.rules.landing.reach + self.state.body(fighter).radius
            draw_ring(
                board.pen, board.at(craft.at), reach * board.inch, theme.side_ink(craft.side), dashed=True
            )

    def over(self, board: SkirmishBoard) -> None:
        order = self.stepping_out()
        if order and order.to and not self.desk.pointed and order.refusal(self.state) is None:
            board.draw_fighter(self.state.fighters[order.fighter], order.to, selected=True)

    def click(self) -> None:
        if not self.desk.pointed and (order := self.stepping_out()):
            self.match.give(order)
        else:
            super().click()

    def list_passengers(self, column: Column, craft: Craft) -> None:
        for fighter in self.state.aboard(craft.name):
            chosen = fighter == self.passenger()
            detail = (
                "Click a spot in the ring" if chosen else f"{fighter.role.capitalize()} · {arms(fighter)}"
            )
            icon, _ = column.item(
                fighter.name, detail, partial(setattr, self.desk, "selected", fighter.name), selected=chosen
            )
            portrait(column.pen, fighter, icon)


class Unloading(GettingOut):
    hint = "Unload everyone at once, or click a spot by the hull for each passenger."

    def __init__(self, desk: Desk, decision: Passengers) -> None:
        super().__init__(desk)
        self.decision = decision
        self.events = self.match.events(-1)

    def update(self) -> None:
        if self.passenger() is None:
            aboard = (each for each in self.state.aboard(self.decision.craft) if each.action != "boarded")
            self.desk.selected = next((each.name for each in aboard), "")

    def panel(self, column: Column) -> None:
        state = self.state
        craft = self.state.craft[self.decision.craft]
        event = headline(self.events)
        if isinstance(event, CameDown) and event.actor == craft.name:
            _sum_up(column, self.events, event)
        else:
            column.title(f"{craft.name} is down")
        if self.decision.leaving:
            stunt = self.state.rules.rules[self.decision.stunt].title
            column.text(f"{stunt} worked: it lifts off next, with whoever is aboard.", theme.ON_TARGET)
        column.heading("Who gets out?", "they can act this turn")
        self.list_passengers(column, craft)
        for fighter in state.deployed(craft.side) if self.decision.leaving else ():
            if Embark(fighter.name, craft.name).refusal(state) is None:
                column.buttons(self.order(f"Board {fighter.name}", Embark(fighter.name, craft.name)))
        column.y += 4
        column.buttons(
            self.order("Unload all", Unload(craft.name), "Enter", primary=True, share=1.4),
            self.order("Lift off" if self.decision.leaving else "Stay aboard", Done(), "E"),
        )
        column.ui.key("Click", None, "place passenger")
