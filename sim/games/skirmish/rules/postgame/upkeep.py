"""The HQ ship's repairs, its weapons and drop ships, and the places that the dead leave."""

from dataclasses import dataclass
from itertools import count

from sim.dice.rolls import Check
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import System
from sim.games.skirmish.rules.kit import RECRUITS, SUCCESSOR
from sim.games.skirmish.rules.postgame import events, ledger
from sim.games.skirmish.rules.postgame.gang import is_captive
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step
from sim.saved import saved
from sim.words import find


@rule("post-game.repairs")
def repair_check(rules: Rules) -> Check:
    """A crewman's Leadership test. Each point that it passes by mends a point of damage."""
    return Check(2, rules.post_game.crew_ld, under=True)


@saved("repair-hq")
@dataclass(frozen=True)
class RepairHQ(Step):
    system: System

    def run(self, play: Play) -> None:
        gang = ledger.gang_in_hand(play.state)
        who = ledger.own(play, gang.hq.name if gang.hq else gang.name)
        left = gang.damage[self.system]
        roll = None
        mended = 0
        if ledger.post_game_of(play.state).ends_round:
            check = repair_check(play.state.rules)
            roll = cup_of(play, who).test("post-game.repairs", check)
            mended = max(0, min(left, check.target - roll.total))
        left -= mended
        damage = {system: lost for system, lost in {**gang.damage, self.system: left}.items() if lost}
        ledger.put_gang(play, replace(gang, damage=damage))
        event = events.HQRepaired(
            "post-game.repairs", roll=roll, system=self.system, mended=mended, left=left
        )
        log(play, who, event)


@saved("restock")
@dataclass(frozen=True)
class Restock(Step):
    """After a round, spent support weapons and wrecked drop ships come back."""

    def run(self, play: Play) -> None:
        gang = ledger.gang_in_hand(play.state)
        back = ledger.post_game_of(play.state).ends_round
        if back:
            ledger.put_gang(play, replace(gang, spent=(), wrecked=()))
        for name in gang.spent:
            log(play, ledger.own(play, name), events.Replaced("post-game.support", what="weapon", back=back))
        for name in gang.wrecked:
            log(play, ledger.own(play, name), events.Replaced("post-game.ships", what="ship", back=back))


@saved("succession")
@dataclass(frozen=True)
class Succession(Step):
    """A gang whose leader is gone for good follows the best of those who are left."""

    def run(self, play: Play) -> None:
        gang = ledger.gang_in_hand(play.state)
        free = [each for each in gang.fighters if not is_captive(each)]
        lost_one = any(each.fighter.is_leader for each in gang.fallen)
        if free and lost_one and not any(each.is_leader for each in gang.fighters):
            heir = max(free, key=lambda each: (not each.is_juve, each.profile.ld, each.xp))
            ledger.put_member(play, replace(heir, role=SUCCESSOR))
            log(play, ledger.own(play, heir.name), events.Promoted("post-game.leader", role=SUCCESSOR))


@saved("recruit")
@dataclass(frozen=True)
class Recruit(Step):
    """After a round, a gang that is below its starting number gains a juve."""

    def run(self, play: Play) -> None:
        post_game = ledger.post_game_of(play.state)
        for _ in range(play.state.rules.post_game.recruits if post_game.ends_round else 0):
            gang = ledger.gang_in_hand(play.state)
            if len(gang.fighters) < gang.size:
                profile = gang.juve or post_game.recruit.profile
                juve = replace(post_game.recruit, name=_new_name(play.state), profile=profile)
                ledger.put_gang(play, replace(gang, fighters=(*gang.fighters, juve)))
                log(play, ledger.own(play, juve.name), events.Recruited("post-game.replacements"))


def _new_name(state: Skirmish) -> str:
    """One that no one has had, in either gang."""
    taken = [*state.fighters, *state.craft]
    for gang in ledger.post_game_of(state).gangs:
        taken += [each.name for each in gang.fighters]
        taken += [each.fighter.name for each in gang.fallen]
    names = (name if number == 1 else f"{name} {number}" for number in count(1) for name in RECRUITS)
    return next(name for name in names if not find(name, taken))
