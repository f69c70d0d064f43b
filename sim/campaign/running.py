"""A campaign in play: a row of legs, each an ordinary history of a battle or of the interlude after it."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, Self

from sim.campaign.choosing import open_sides
from sim.campaign.consequences import score
from sim.campaign.course import Next, first_leg, joining, next_leg, seated
from sim.catalogue import bot_for, game_of
from sim.engine.battle import Battle, Fate
from sim.engine.campaign import SIDES, Change, Plan, PlannedBattle, Standing
from sim.engine.game import Result
from sim.engine.history import History
from sim.engine.players import TEMPERAMENTS, USUAL_TEMPERAMENT, Player, play_on
from sim.errors import BadInput, Refused
from sim.files.options import Options
from sim.files.save import Save
from sim.files.saves.campaign import Campaign, Leg, Played, check_standing
from sim.files.saves.decode import BadData
from sim.files.saves.envelope import unusable
from sim.files.swaps import FileRule


class Running:
    """Play `history` as any game. Once it has a result, `go_on` puts the next leg in its place.

    Sides are in the campaign's order here, and in the leg's own in `history` and in a `Save`.
    `Running(save)` is cheap, and shares the save's history. So a screen may keep only the `Save`.
    """

    def __init__(self, save: Save) -> None:
        if save.campaign is None:
            raise BadInput("This is a single battle, not a campaign.")
        self.campaign = save.campaign
        self.history: History[Any] = save.history
        self.players = seated(save.players, save.campaign.standing.seats)  # "human", or a temperament
        self.real_dice = save.real_dice
        self.pending = save.pending
        self._undone: list[tuple[Battle, Campaign, History[Any]]] = []  # the state left, and what followed it
        self._ahead: tuple[Battle, Next] | None = None

    @classmethod
    def start(
        cls,
        plan: Plan,
        seed: int,
        players: Sequence[str] | None = None,
        code: Sequence[FileRule] = (),
    ) -> Self:
        """At the first decision of its first battle. `code` is `Options.code`, for house rules in Python.

        Unless told, a person plays the side that may bring any gang, or else the first.
        """
        if players is None:
            own = next(iter(open_sides(plan)), 0)
            players = ["human" if side == own else USUAL_TEMPERAMENT for side in SIDES]
        standing, start = first_leg(plan, code)
        if start is None:
            raise BadInput(f"No battle of {plan.name} can be fought. {standing.fought[0].reason}")
        campaign = Campaign(plan, seed, standing, code=tuple(code))
        return cls(Save(_begun(campaign, start), seated(players, standing.seats), campaign=campaign))

    def as_save(self) -> Save:
        """The campaign as it stands, which later commands leave as it is."""
        campaign = self.campaign
        if campaign.over and not self.result:
            campaign = replace(campaign, over=False)
        players = seated(self.players, campaign.standing.seats)
        return Save(copy(self.history), players, self.real_dice, self.pending, campaign)

    @property
    def plan(self) -> Plan:
        return self.campaign.plan

    @property
    def standing(self) -> Standing:
        """As the leg in play began; or, once the campaign is over, at its end."""
        if self.campaign.over and self.leg_is_over and self._next().start is None:
            return self._next().standing
        return self.campaign.standing

    @property
    def result(self) -> Result | None:
        """The campaign's, once `go_on` has followed its last leg."""
        return self.standing.result

    @property
    def battle(self) -> PlannedBattle:
        """The battle that the leg in play is, or is the interlude after."""
        return self.plan.battle(self.campaign.standing.battle)

    @property
    def in_interlude(self) -> bool:
        return self.campaign.standing.interlude

    @property
    def leg_is_over(self) -> bool:
        return self.history.state.result is not None

    @property
    def changes(self) -> list[Change]:
        """What earlier battles have changed in this one. Each has a sentence, `says`."""
        return self.standing.changes_in(self.battle.name)

    @property
    def score(self) -> list[int]:
        return score(self.plan, self.standing.fought)

    def roster(self, side: int, game: str | None = None) -> Sequence[Fate]:
        """A side's force in that game, or in the leg's. It is empty until the game has been reached."""
        game = game or self.battle.game
        forces = self.standing.forces.get(game)
        return joining(game).roster(forces[side]) if forces else ()

    def legs(self) -> Iterator[Played]:
        """Every leg so far, with the one in play last. Those from a save are unpacked as they come."""
        yield from map(self._opened, self.campaign.legs)
        yield self._in_play()

    def played(self, battle: str, interlude: bool = False) -> Played | None:
        """That battle's leg or its interlude, if the campaign has reached it."""
        if (self.battle.name, self.in_interlude) == (battle, interlude):
            return self._in_play()
        legs = (leg for leg in self.campaign.legs if (leg.battle, leg.interlude) == (battle, interlude))
        return next(map(self._opened, legs), None)

    def go_on(self) -> None:
        """From a leg that is over, to its interlude, the next battle, or the campaign's end."""
        if not self.leg_is_over or self.result:
            raise Refused("The campaign is over." if self.result else "This battle is not over yet.")
        self._undone.clear()
        if self.history.dropped_rules:
            self.use_stock_rules()
        standing, start = self._next()
        if start is None:
            self.campaign = replace(self.campaign, over=True)
            return
        legs = *self.campaign.legs, Leg.of(self._in_play())
        campaign = replace(self.campaign, standing=standing, legs=legs, over=False)
        self._take_up(campaign, _begun(campaign, start))

    def leave_leg_to_bots(self, bots: Sequence[Player] | None = None) -> None:
        """Finish the leg with seeded dice, as one step to undo. The usual bot stands in for a person."""
        seats = self.campaign.standing.seats
        scenario = self.history.state.scenario
        if bots is None:
            kinds = [each if each in TEMPERAMENTS else USUAL_TEMPERAMENT for each in self.players]
            bots = [bot_for(scenario, kind) for kind in kinds]
        self.pending = None
        handed_over = any(each not in TEMPERAMENTS for each in self.players)
        play_on(self.history, seated(bots, seats), undoable=handed_over)

    def leave_to_bots(self) -> Result:
        """Play all the rest of the campaign."""
        while not (result := self.result):
            self.leave_leg_to_bots()
            self.go_on()
        return result

    @property
    def can_undo(self) -> bool:
        return bool(self.result or self.pending or self.history.can_undo or self.campaign.legs)

    def undo(self) -> None:
        """Take back a person's last command. With none in this leg, go back to the end of the leg before."""
        if self.pending:
            self.pending = None
        elif self.history.can_undo and not self.result:
            self.history.undo()
            self.campaign = replace(self.campaign, over=False)
        else:
            self.step_back()

    def step_back(self) -> None:
        """Take back the last `go_on`."""
        left = self.campaign, self.history
        if self.result:
            self.campaign = replace(self.campaign, over=False)
        elif self.campaign.legs:
            leg = self.campaign.legs[-1]
            standing, history, _ = self._opened(leg)
            campaign = replace(self.campaign, standing=standing, legs=self.campaign.legs[:-1], over=False)
            self._take_up(campaign, _resumed(leg, history, campaign.code))
        else:
            raise Refused("There is nothing to undo.")
        self._undone.append((self.history.state, *left))

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo or self.can_step_forward

    def redo(self) -> None:
        if self.can_step_forward:
            _, campaign, history = self._undone.pop()
            self._take_up(campaign, history)
        else:
            self.history.redo()

    def missing_house(self) -> list[str]:
        """The files of its house rules in Python that have not been given again since it was saved."""
        given = {each.rule for each in self.campaign.code}
        return [each.file for each in self.plan.house if not given.issuperset(each.swaps)]

    def use_house(self, options: Options) -> None:
        """Give those again, for the battles to come."""
        played = {rule for each in self.plan.house for rule in each.swaps}
        for each in options.code:
            if each.rule not in played:
                raise BadInput(f"{each.file}: This campaign has no file's house rule for {each.rule}.")
        self.campaign = replace(self.campaign, code=options.code)
        self._ahead = None

    def use_stock_rules(self) -> None:
        """Go on without them."""
        self.history.use_stock_rules()
        missing = self.missing_house()
        house = tuple(each for each in self.plan.house if not (each.swaps and each.file in missing))
        self.campaign = replace(self.campaign, plan=replace(self.plan, house=house))
        self._ahead = None

    @property
    def can_step_forward(self) -> bool:
        return bool(self._undone) and self._undone[-1][0] is self.history.state

    def _next(self) -> Next:
        ended = self.history.state
        if self._ahead is None or self._ahead[0] is not ended:
            self._ahead = ended, next_leg(self.plan, self.campaign.standing, ended, self.campaign.code)
        return self._ahead[1]

    def _in_play(self) -> Played:
        standing = self.campaign.standing
        return Played(standing, copy(self.history), seated(self.players, standing.seats))

    def _opened(self, leg: Leg) -> Played:
        try:
            check_standing(leg.played.standing, self.plan, leg.played.history)
        except BadData as error:
            raise unusable(leg.battle, error) from None
        return leg.played

    def _take_up(self, campaign: Campaign, history: History[Any]) -> None:
        self.campaign = campaign
        self.history = history
        self.pending = None
        self._ahead = None


def _begun(campaign: Campaign, start: Battle) -> History[Any]:
    """A leg's dice depend on its battle's name, so two campaigns that took other roads to it share them."""
    standing = campaign.standing
    seed = int(Random(f"{campaign.seed}/{standing.battle}/{standing.interlude}").random() * 2**40)
    history = History(game_of(start.scenario), start, seed)
    swapped = (rule for each in start.scenario.house for rule in each.swaps if rule in start.rules.rules)
    history.missing_rules = tuple(rule for rule in swapped if rule not in start.rules.functions)
    return history


def _resumed(leg: Leg, played: History[Any], code: Sequence[FileRule]) -> History[Any]:
    """A finished leg as one to play on in, which leaves the leg itself as it was."""
    if played.missing_rules and code:
        swap = Options(code=code).swapped_into
        return leg.unpacked(lambda scenario: replace(scenario, rules=swap(scenario.rules))).history
    history = copy(played)
    history.become(played.entries)
    return history
