"""The bot itself, and a game between two players with no window."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sim.engine import players as engine
from sim.engine.history import History
from sim.engine.players import Choice, Player
from sim.errors import BadInput, Refused
from sim.games.skirmish.bot.chart import chart_of
from sim.games.skirmish.bot.deploying import deployments
from sim.games.skirmish.bot.ferrying import departures, passengers
from sim.games.skirmish.bot.flying import landings
from sim.games.skirmish.bot.moves import moves
from sim.games.skirmish.bot.objective import has_moved
from sim.games.skirmish.bot.outlook import Outlook, without_hidden
from sim.games.skirmish.bot.postgame import after_battle
from sim.games.skirmish.bot.shots import hides, hides_after_walking, shots
from sim.games.skirmish.bot.support import aim, calls
from sim.games.skirmish.bot.temperament import TEMPERAMENTS
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.rules.turn.turn import Done
from sim.words import listed


@dataclass
class Bot:
    temperament: str = "steady"
    calls: bool = True  # whether it calls for support; it lands whatever is on its way regardless
    stunts: Mapping[str, bool] = field(default_factory=dict)  # those that it always, or never, flies
    _last: tuple[object, Outlook] | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{self.temperament}'.")

    def decide(self, state: Skirmish) -> Choice:
        """Its best legal command. It sees no hidden enemy, and learns of one only by being refused."""
        if state.post_game and not state.result:
            return after_battle(state)
        seen, hiding = without_hidden(state)
        for choice in self._choices(seen, hiding):
            if choice.command.refusal(state) is None:
                return choice
        raise Refused("The game is over." if state.result else "There is nothing to decide.")

    def _choices(self, state: Skirmish, hiding: tuple[str, ...]) -> Iterator[Choice]:
        """What it would like to do, best first. Some of it may be refused."""
        yield from deployments(state)
        step = state.decision
        if not chart_of(state.scenario).places:
            yield from _nowhere_to_stand(state)
        elif isinstance(step, ChooseLZ):
            yield from landings(state, self._outlook(state, hiding), state.craft[step.ship], self.stunts)
        elif isinstance(step, ChooseAim):
            yield aim(state, self._outlook(state, hiding), step)
        elif isinstance(step, Passengers):
            yield from passengers(state)
            yield Choice(Done(), "The rest stay where they are")
        elif state.phase == "movement":
            outlook = self._outlook(state, hiding)
            yield from passengers(state)
            # A strike is safest before anyone has closed in, and the moves can then allow for it.
            if self.calls and not any(map(has_moved, state.deployed(state.side))):
                yield from calls(state, outlook)
            yield from _ambushes_and_dives(state)
            yield from moves(state, outlook)
            yield from hides_after_walking(state, outlook)
            yield from departures(state, outlook)
            yield Choice(Done(), "Everyone else is best off standing still")
        elif state.phase == "shooting":
            yield from shots(state)
            outlook = self._outlook(state, hiding)
            yield from hides(state, outlook)
            if self.calls:
                yield from calls(state, outlook)
            yield Choice(Done(), "No more shots worth taking")
        else:
            yield Choice(Done(), "Everyone is in place")

    def _outlook(self, state: Skirmish, hiding: tuple[str, ...]) -> Outlook:
        """The side's outlook. It is worked out again only when something that it rests on has changed."""
        foes = state.enemies(state.side)
        key = (
            chart_of(state.scenario),  # each thread has its own
            state.side,
            state.turn,
            foes,
            [state.engaged(each) for each in foes],
            state.hulls(),
            state.fleet(1 - state.side),
            state.sides[1 - state.side].hq,
            state.sight_rulings,
            hiding,
            self.temperament,
        )
        if self._last is None or self._last[0] != key:
            self._last = (key, Outlook(state, hiding, TEMPERAMENTS[self.temperament]))
        return self._last[1]


def _ambushes_and_dives(state: Skirmish) -> Iterator[Choice]:
    """It costs nothing to hide after a run or on overwatch, for a fighter who may."""
    for fighter in state.deployed(state.side):
        if fighter.traits and not fighter.hidden and fighter.action in ("run", "overwatch"):
            reason = "Dives into hiding" if fighter.action == "run" else "Lies in ambush"
            yield Choice(Hide(fighter.name), reason)


def _nowhere_to_stand(state: Skirmish) -> Iterator[Choice]:
    """On a table with no room for a fighter there is nothing to weigh, and it only keeps the game going."""
    reason = "No fighter can stand anywhere on this table"
    middle = state.table.width / 2, state.table.depth / 2
    step = state.decision
    if isinstance(step, ChooseLZ):
        lz = room_for(state, state.craft[step.ship]).nearest(middle)
        if lz:
            yield Choice(Land(lz), reason)
    yield Choice(Aim(middle), reason)
    yield Choice(Done(), reason)


def play_out(
    scenario: Scenario, seed: int, players: Sequence[Player], deploy: bool = False
) -> History[Skirmish]:
    """A whole game, with a player for each side."""
    return engine.play_out(SKIRMISH, set_up(scenario, deploy), seed, players)
