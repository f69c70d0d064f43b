"""A massed battle between two bots, and what is measured in it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sim.engine.history import History
from sim.engine.players import Player
from sim.engine.rulebook import Setting
from sim.games.massed.bot import Bot
from sim.games.massed.rules.events import Aimed, Blows, Burst, Hampered, Scored
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.state import Massed
from sim.playtest.bots import Bots, Placed, Score
from sim.playtest.matchup import Measure, Unit


def _each_side(
    name: str, group: str, label: str, unit: Unit = "count", out_of: str = "", if_any: bool = False
) -> list[Measure]:
    return [Measure(name, group, label, unit, side, out_of, if_any=if_any) for side in (0, 1)]


MEASURES = (
    *_each_side("points", "Game", "Points"),
    *_each_side("casualties", "Game", "Stands lost"),
    *_each_side("broken", "Game", "Units broken or wiped out"),
    *_each_side("attacks", "Fire", "Attacks"),
    *_each_side("dice", "Fire", "Attack dice thrown"),
    *_each_side("split", "Fire", "Attacks split between targets", "share", out_of="attacks"),
    *_each_side("counters", "Suppression", "Counters taken"),
    *_each_side("pinned", "Suppression", "Moves or shots lost"),
    *_each_side("hampered", "Suppression", "Moves or shots halved"),
    *_each_side("barrages", "Barrages", "Barrages called", if_any=True),
    *_each_side("barrage_hits", "Barrages", "Barrages that fell on the enemy", "share", out_of="barrages"),
    *_each_side("barrage_slips", "Barrages", "Barrages that fell on friends", "share", out_of="barrages"),
    *_each_side("barrage_counters", "Barrages", "Enemy units suppressed by barrages", if_any=True),
    Measure("margin", "Game", "Winning margin, in points", "count"),
    Measure("hand_to_hand", "Game", "Stands lost in close combat", "count"),
    Measure("break_tests", "Morale", "Break tests", "count"),
    Measure("breaks", "Morale", "Break tests failed", "share", None, "break_tests"),
    Measure("routs", "Morale", "Units routed", "count"),
)
FELL = "Stands fell"
PLACED = "Counters placed"
AIMS = ("suppress", "kill")


class Games(Bots):
    measures = MEASURES
    maps = (FELL, PLACED)
    # These shape a game, but leave no event of their own.
    uncounted = (
        *("suppression.count", "suppression.step", "suppression.recovery-penalty", "massed.turn"),
        *("massed.coherency", "massed.sight", "massed.targets", "massed.morale", "referee"),
        "suppression.armoured",
        *("barrage.ship", "call.interference", "scatter.distance", "wind"),
    )
    questions = (
        ("What does suppression change?", "suppression", "off"),
        ("Should every firer raise the price?", "suppression_step", "firers"),
        ("What if counters stick?", "suppression.recover-on", "2..5"),
        ("What if counters slow a unit instead?", "suppression_effect", "half-move"),
        ("What if counters last a turn?", "suppression_lasts", "next-turn"),
        ("Do units break too soon?", "massed.break-percent", "25..75:25"),
    )

    def own_settings(self) -> Iterator[Setting]:
        yield from super().own_settings()
        for side in self.sides:
            yield self.order(f"{side}.fire", f"{side}: what it shoots for", AIMS, AIMS[0])

    def bot(self, side: str) -> Player:
        return Bot(self.temperament(side), suppressing=self.settings[f"{side}.fire"].default == AIMS[0])

    def scores(self, history: History[Massed]) -> Iterator[Score]:
        state = history.state
        yield None, "margin", abs(state.sides[0].points - state.sides[1].points)
        for unit in state.units.values():
            yield unit.side, "casualties", sum(each.lost for each in unit.stands)
            yield unit.side, "broken", unit.scored
            yield None, "routs", unit.routed
        for side, each in enumerate(state.sides):
            yield side, "barrages", each.barrages
        for side, targets in _attacks(history):
            yield side, "attacks", 1
            yield side, "split", targets > 1
        for event in history.events:
            failed = bool(event.roll and event.roll.passed is False)
            if isinstance(event, Aimed):
                victim = state.units[event.target].side
                yield victim, "counters", event.suppressed
                if not event.orbital:
                    yield event.side, "dice", event.dice
                elif victim != event.side:
                    yield event.side, "barrage_counters", event.suppressed
            elif isinstance(event, Burst):
                victims = {state.units[name].side for name, _ in event.under}
                yield event.side, "barrage_hits", 1 - event.side in victims
                yield event.side, "barrage_slips", event.side in victims
            elif isinstance(event, Hampered):
                yield event.side, "hampered", 1
            elif isinstance(event, Scored):
                yield event.side, "points", event.points
            elif isinstance(event, Blows) and event.rule == "massed.close-combat":
                yield None, "hand_to_hand", len(event.fallen)
            elif event.rule == "suppression.effect":
                yield event.side, "pinned", failed
            elif event.rule == "massed.break":
                yield None, "break_tests", 1
                yield None, "breaks", failed

    def places(self, history: History[Massed]) -> Iterator[Placed]:
        units = history.state.units
        for event in history.events:
            if isinstance(event, Blows):
                yield from ((units[event.target].side, FELL, at) for at in event.fallen)
            elif isinstance(event, Aimed) and event.suppressed:
                yield units[event.target].side, PLACED, event.end

    def fired(self, history: History[Any]) -> Counter[str]:
        times = super().fired(history)
        times["suppression.split"] = sum(targets > 1 for _, targets in _attacks(history))
        times["barrage.call"] = sum(each.barrages for each in history.state.sides)
        rolls = (event.roll for event in history.events if event.roll)
        times["suppression.penalty"] = sum(
            each.name == "suppression" for roll in rolls for each in roll.modifiers
        )
        return times


def _attacks(history: History[Massed]) -> Iterator[tuple[int, int]]:
    """Each attack that was made: by which side, and at how many targets."""
    for entry in history.entries:
        aimed = [beat.event for beat in entry.beats if isinstance(beat.event, Aimed)]
        if aimed and isinstance(entry.command, Fire):
            yield aimed[0].side, len(aimed)
