"""Casualties, serious injuries and medics; and who is fit for the next battle."""

from dataclasses import dataclass
from typing import Literal

from sim.dice.rolls import Check, Roll
from sim.dice.sources import Faces
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import permission, reroll_of
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame import events, ledger
from sim.games.skirmish.rules.postgame.events import Characteristic, Serious
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LAID_UP, Fallen, is_captive, is_laid_up, marked
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step
from sim.saved import saved
from sim.words import find

# What each lasting injury is called on a card. Rosters use the other names too.
NAMES: dict[Serious, tuple[str, ...]] = {
    "arm": ("Arm wound",),
    "eye": ("Blinded in one eye", "Blind in one eye", "Eye injury"),
    "chest": ("Chest wound",),
    "hand": ("Hand injury",),
    "head": ("Head wound",),
    "leg": ("Leg wound",),
    "old wound": ("Old battle wound", "Old wound"),
    "deafened": ("Partly deafened", "Partially deafened", "Deafened"),
    "scars": ("Scars", "Impressive scars"),
    "shock": ("Shell shock",),
}
LOWERS: dict[Serious, Characteristic] = {
    "chest": "t",
    "leg": "m",
    "arm": "s",
    "head": "ld",
    "eye": "bs",
    "shock": "i",
    "hand": "ws",
}
HARMLESS: tuple[Serious, ...] = ("recovery", "scars")
IGNORED_AMONG_MANY: tuple[Serious, ...] = ("dead", "multiple", "recovery")
BEST_LEADERSHIP = 12  # that two dice can test, or a file hold


def suffered(fighter: Fighter, injury: Serious) -> int:
    """How often a fighter's card shows an injury. A roster may add a note: "Old battle wound (knee)"."""
    return sum(bool(find(each.partition("(")[0], NAMES.get(injury, ()))) for each in fighter.injuries)


def d66(faces: Faces) -> int:
    return 10 * faces[0] + faces[1]


@rule("post-game.casualties")
def casualty_check(rules: Rules) -> Check:
    """The roll that a fighter who is down at the end must pass, not to count as out."""
    return Check(1, rules.post_game.out_on - 1, under=True)


@rule("post-game.injury")
def serious_injury_on(rules: Rules, roll: int) -> Serious:
    """What a d66 means on the table of serious injuries."""
    up_to = rules.serious
    rows: tuple[tuple[int, Serious], ...] = (
        (up_to.dead, "dead"),
        (up_to.multiple, "multiple"),
        (up_to.chest, "chest"),
        (up_to.leg, "leg"),
        (up_to.arm, "arm"),
        (up_to.head, "head"),
        (up_to.eye, "eye"),
        (up_to.deafened, "deafened"),
        (up_to.shock, "shock"),
        (up_to.hand, "hand"),
        (up_to.old_wound, "old wound"),
        (up_to.recovery, "recovery"),
        (up_to.captured, "captured"),
        (up_to.unmarked, "recovery"),
        (up_to.scars, "scars"),
    )
    return next((injury for highest, injury in rows if roll <= highest), "survivor")


@saved("casualty")
@dataclass(frozen=True)
class Casualty(Step):
    """Settles whether a fighter who is down or out must roll a serious injury."""

    fighter: str

    def run(self, play: Play) -> None:
        if play.state.fighters[self.fighter].down:
            who = ledger.own(play, self.fighter)
            check = casualty_check(play.state.rules)
            roll = cup_of(play, who).test("post-game.casualties", check)
            log(play, who, events.LeftDown("post-game.casualties", roll=roll, out=not roll.passed))
            if roll.passed:
                return
        post_game = ledger.post_game_of(play.state)
        ledger.put_post_game(play, replace(post_game, casualties=(*post_game.casualties, self.fighter)))


@saved("injuries")
@dataclass(frozen=True)
class Injuries(Step):
    def run(self, play: Play) -> None:
        gang = ledger.gang_in_hand(play.state)
        casualties = ledger.post_game_of(play.state).casualties
        play.then(*(RollInjury(name) for name in casualties if gang.fighter(name)))


@saved("roll-injury")
@dataclass(frozen=True)
class RollInjury(Step):
    fighter: str
    kind: Literal["first", "again", "further"] = "first"

    def run(self, play: Play) -> None:
        if ledger.gang_in_hand(play.state).fighter(self.fighter) is None:
            return  # an earlier one of multiple injuries retired it
        faces = cup_of(play, ledger.own(play, self.fighter)).roll("post-game.injury", 2)
        rolled = ChooseTreatment(self.fighter, faces)
        if self.kind == "first":
            play.then(rolled)
        else:
            _suffer(play, rolled, further=self.kind == "further")


def medic_of(state: Skirmish) -> Fighter | None:
    """One of the gang in hand who came through the battle, and has a re-roll still to use."""
    post_game = ledger.post_game_of(state)
    for fighter in ledger.gang_in_hand(state).fighters:
        free = fighter.name in state.fighters and fighter.name not in post_game.casualties + post_game.busy
        if free and reroll_of(fighter.traits, "serious-injury"):
            return fighter
    return None


@saved("choose-treatment")
@dataclass(frozen=True)
class ChooseTreatment(Step):
    """A serious injury has been rolled. It stands, unless it does harm and a medic could roll it again."""

    fighter: str
    faces: Faces

    def injury(self, state: Skirmish) -> Serious:
        return serious_injury_on(state.rules, d66(self.faces))

    def escape(self, state: Skirmish) -> str:
        """The skill, if any, by which the fighter gets away from a capture."""
        skill = permission(ledger.member(state, self.fighter).traits, "escape")
        return skill.name if skill and self.injury(state) == "captured" else ""

    def still_to_roll(self, state: Skirmish) -> list[str]:
        """The gang's other casualties, for whom the medic might be kept."""
        return [step.fighter for step in state.stack if isinstance(step, RollInjury)]

    def waits(self, state: Skirmish) -> bool:
        return self.injury(state) not in HARMLESS and not self.escape(state) and medic_of(state) is not None

    def run(self, play: Play) -> None:
        _suffer(play, self, further=False)


@saved("treat")
@dataclass(frozen=True)
class Treat(Command):
    """Answers `ChooseTreatment`: roll again, or let the injury stand."""

    again: bool

    def check(self, state: Skirmish) -> None:
        if not isinstance(state.decision, ChooseTreatment):
            raise Refused("No injury is waiting for a medic.")

    def run(self, play: Play) -> None:
        rolled = play.state.decision
        medic = medic_of(play.state)
        assert isinstance(rolled, ChooseTreatment)
        assert medic
        play.pop()
        if not self.again:
            rolled.run(play)
            return
        post_game = ledger.post_game_of(play.state)
        ledger.put_post_game(play, replace(post_game, busy=(*post_game.busy, medic.name)))
        injury = rolled.injury(play.state)
        event = events.Treated("post-game.medic", roll=Roll(rolled.faces), injury=injury, medic=medic.name)
        log(play, ledger.own(play, rolled.fighter), event)
        play.then(RollInjury(rolled.fighter, "again"))


def _suffer(play: Play, rolled: ChooseTreatment, further: bool) -> None:
    who = ledger.own(play, rolled.fighter)
    injury = rolled.injury(play.state)
    held_already = injury == "captured" and is_captive(ledger.member(play.state, who.name))
    event = events.SeriouslyInjured(
        "post-game.injury",
        roll=Roll(rolled.faces),
        injury=injury,
        ignored=further and (injury in IGNORED_AMONG_MANY or held_already),
        thanks_to=rolled.escape(play.state),
    )
    if injury != "recovery" and not event.ignored and not event.thanks_to:
        event = _apply(play, ledger.member(play.state, who.name), event)
    log(play, who, event)
    if injury == "multiple" and not further:
        roll = Roll(cup_of(play, who).roll("post-game.multiple"))
        log(play, who, events.MoreInjuries("post-game.multiple", roll=roll))
        play.then(*[RollInjury(who.name, "further")] * roll.total)


def _apply(play: Play, fighter: Fighter, event: events.SeriouslyInjured) -> events.SeriouslyInjured:
    """Write an injury on a fighter's card. Gives the event with what came of it."""
    injury = event.injury
    if injury == "dead":
        _lose(play, Fallen(fighter, "dead"))
        return event
    if injury == "eye" and suffered(fighter, "eye"):
        _lose(play, Fallen(fighter, "retired"))
        return replace(event, retired=True)
    changed, by = _change(play.state.rules, fighter, injury)
    if changed:
        profile = replace(fighter.profile, **{changed: getattr(fighter.profile, changed) + by})
        fighter = replace(fighter, profile=profile)
    if injury in NAMES and (by or injury == "old wound" or not suffered(fighter, injury)):
        fighter = replace(fighter, injuries=(*fighter.injuries, NAMES[injury][0]))
    post_game = ledger.post_game_of(play.state)
    post_game = replace(post_game, hurt=(*post_game.hurt, fighter.name))
    if injury == "captured":
        fighter = marked(fighter, CAPTURED)
    elif injury == "survivor":
        fighter = marked(fighter, LAID_UP)
        post_game = replace(post_game, survivors=(*post_game.survivors, fighter.name))
    ledger.put_post_game(play, post_game)
    ledger.put_member(play, fighter)
    return replace(event, changed=changed, by=by)


def _change(rules: Rules, fighter: Fighter, injury: Serious) -> tuple[Characteristic | None, int]:
    """The characteristic that an injury changes in this fighter, and by how much."""
    loss = rules.serious.loss
    if injury == "scars" and not suffered(fighter, injury) and fighter.profile.ld < BEST_LEADERSHIP:
        return "ld", 1
    lowered = LOWERS.get(injury)
    if injury == "deafened" and suffered(fighter, injury) == 1:
        lowered = "ld"
    if lowered:
        loss = min(loss, int(getattr(fighter.profile, lowered) - rules.serious.lowest))
    return (lowered, -loss) if lowered and loss > 0 else (None, 0)


def _lose(play: Play, fallen: Fallen) -> None:
    gang = ledger.gang_in_hand(play.state)
    left = tuple(each for each in gang.fighters if each.name != fallen.fighter.name)
    ledger.put_gang(play, replace(gang, fighters=left, fallen=(*gang.fallen, fallen)))


@rule("post-game.playing-on")
def playing_on_check(rules: Rules, toughness: int) -> Check:
    """The Toughness test that an injured fighter must pass to fight the round's next battle."""
    return Check(1, toughness, under=True)


@rule("post-game.old-wound")
def old_wound_check(rules: Rules) -> Check:
    """The roll that keeps an old wound from costing a fighter the next battle."""
    return Check(1, rules.post_game.old_wound + 1)


@saved("fitness")
@dataclass(frozen=True)
class Fitness(Step):
    """A fighter tests to play on, and then for each old wound, until it fails."""

    fighter: str

    def run(self, play: Play) -> None:
        rules = play.state.rules
        post_game = ledger.post_game_of(play.state)
        fighter = ledger.member(play.state, self.fighter)
        if is_captive(fighter) or is_laid_up(fighter):
            return
        tests: list[tuple[str, Literal["injured", "old wound"], Check]] = []
        if fighter.name in post_game.hurt and not post_game.ends_round:
            tests.append(("post-game.playing-on", "injured", playing_on_check(rules, fighter.profile.t)))
        tests += [("post-game.old-wound", "old wound", old_wound_check(rules))] * suffered(
            fighter, "old wound"
        )
        who = ledger.own(play, fighter.name)
        for name, why, check in tests:
            roll = cup_of(play, who).test(name, check)
            if not roll.passed:
                ledger.put_member(play, marked(fighter, LAID_UP))
            log(play, who, events.FitnessTested(name, roll=roll, why=why))
            if not roll.passed:
                return
