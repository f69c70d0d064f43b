"""Experience, advances and promotion."""

from dataclasses import dataclass

from sim.dice.rolls import Roll, modifiers
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Effect, Trait
from sim.games.skirmish.rules.kit import HEAVIES, PROMOTED
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame import events, ledger
from sim.games.skirmish.rules.postgame.events import Characteristic
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step
from sim.saved import saved
from sim.words import count, find, listed

PAIRS: dict[int, tuple[Characteristic, ...]] = {
    5: ("s", "a"),
    6: ("ws", "bs"),
    7: ("i", "ld"),
    8: ("ws", "bs"),
    9: ("w", "t"),
}
# The kinds of weapon that can meet a skill's condition.
GUNS = {"pistol": ["pistol"], "basic": ["basic"], "heavy": ["heavy"], "pistol-or-basic": ["pistol", "basic"]}


def advance_levels(rules: Rules) -> list[int]:
    """Each total of experience that brings an advance."""
    at = rules.levels
    bands = (
        (at.first_step, at.first_end),
        (at.second_step, at.second_end),
        (at.third_step, at.third_end),
        (at.last_step, at.last_end),
    )
    levels = [at.start]
    for step, end in bands:
        levels += range(levels[-1] + step, end + 1, step)
    return levels


@rule("post-game.advances")
def advances_due(rules: Rules, had: int, has: int) -> int:
    """How many advances a fighter earns by going from one total of experience to another."""
    return sum(had < level <= has for level in advance_levels(rules))


@rule("post-game.advance")
def advance_on(rules: Rules, total: int) -> tuple[Characteristic, ...]:
    """The characteristics that two dice offer as an advance; none for a skill."""
    return PAIRS.get(total, ())


@saved("experience")
@dataclass(frozen=True)
class Experience(Step):
    """A fighter who took part and lives gains experience, and takes any advances."""

    fighter: str

    def run(self, play: Play) -> None:
        rules = play.state.rules
        post_game = ledger.post_game_of(play.state)
        who = ledger.own(play, self.fighter)
        _start_out(play, ledger.member(play.state, who.name))
        fighter = ledger.member(play.state, who.name)
        hits = play.state.hits.get(who.name, 0)
        won = fighter.is_leader and post_game.result.winner == who.side
        earned = modifiers(
            (f"for {count(hits, 'wounding hit')}", hits * rules.experience.hit),
            ("as the winning leader", won * rules.experience.winner),
        )
        dice = 1 + post_game.survivors.count(who.name)
        roll = Roll(cup_of(play, who).roll("post-game.experience", dice), earned)
        xp = fighter.xp + roll.total
        due = advances_due(rules, fighter.xp, xp)
        ledger.put_member(play, replace(fighter, xp=xp))
        log(play, who, events.GainedExperience("post-game.experience", roll=roll, xp=xp, advances=due))
        play.then(*[Advance(who.name)] * due, Promotion(who.name))


def _start_out(play: Play, fighter: Fighter) -> None:
    if fighter.xp or fighter.is_juve:
        return
    start = play.state.rules.experience
    base = start.veteran if fighter.is_leader or fighter.role in HEAVIES else start.ganger
    who = ledger.own(play, fighter.name)
    roll = Roll(cup_of(play, who).roll("post-game.starting"), modifiers((fighter.role, base)))
    ledger.put_member(play, replace(fighter, xp=roll.total))
    log(play, who, events.StartedOut("post-game.starting", roll=roll))


@saved("earned-advance")
@dataclass(frozen=True)
class Advance(Step):
    fighter: str

    def run(self, play: Play) -> None:
        rules = play.state.rules
        fighter = ledger.member(play.state, self.fighter)
        who = ledger.own(play, fighter.name)
        roll = Roll(cup_of(play, who).roll("post-game.advance", 2))
        between = advance_on(rules, roll.total)
        can_rise = [each for each in between if getattr(fighter.profile, each) < getattr(rules.highest, each)]
        at_most = bool(between) and not can_rise
        log(play, who, events.AdvanceRolled("post-game.advance", roll=roll, between=between, at_most=at_most))
        if can_rise:
            _improve(play, fighter, can_rise)
        else:
            play.then(ChooseTable(fighter.name))


def _improve(play: Play, fighter: Fighter, can_rise: list[Characteristic]) -> None:
    who = ledger.own(play, fighter.name)
    raised = can_rise[0]
    roll = None
    if len(can_rise) > 1:
        roll = Roll(cup_of(play, who).roll("post-game.which"))
        if roll.total > play.state.rules.post_game.first_up_to:
            raised = can_rise[1]
    value = getattr(fighter.profile, raised) + 1
    ledger.put_member(play, replace(fighter, profile=replace(fighter.profile, **{raised: value})))
    log(play, who, events.Improved("post-game.which", roll=roll, characteristic=raised, value=value))


def _of_use(fighter: Fighter, effect: Effect) -> bool:
    """A fighter's weapons never change, so a skill for one that it lacks would be wasted."""
    kinds = [each.kind for each in fighter.weapons]
    if effect.on == "bottle":
        return fighter.is_leader
    if effect.on == "pistols":
        return kinds.count("pistol") > 1
    return all(any(kind in kinds for kind in GUNS[each]) for each in effect.when if each in GUNS)


@saved("choose-table")
@dataclass(frozen=True)
class ChooseTable(Step):
    """A fighter has earned a skill, and its player chooses the table to roll on."""

    fighter: str

    def tables(self, state: Skirmish) -> dict[str, list[Trait]]:
        """Each table's skills that the fighter lacks and could use. A table with none is left out."""
        fighter = ledger.member(state, self.fighter)
        known = [each.name for each in fighter.skills]
        tables: dict[str, list[Trait]] = {}
        for skill in ledger.post_game_of(state).skills:
            if not find(skill.name, known) and any(_of_use(fighter, each) for each in skill.effects):
                tables.setdefault(skill.table, []).append(skill)
        return tables

    def waits(self, state: Skirmish) -> bool:
        return bool(self.tables(state))

    def run(self, play: Play) -> None:
        log(play, ledger.own(play, self.fighter), events.Learnt("post-game.skill"))


@saved("learn")
@dataclass(frozen=True)
class Learn(Command):
    """Answers `ChooseTable`."""

    table: str

    def check(self, state: Skirmish) -> None:
        step = state.decision
        if not isinstance(step, ChooseTable):
            raise Refused("No one is waiting to learn a skill.")
        if self.table not in step.tables(state):
            raise Refused(f"{step.fighter} can learn from {listed(step.tables(state), 'or')}.")

    def run(self, play: Play) -> None:
        step = play.state.decision
        assert isinstance(step, ChooseTable)
        play.pop()
        who = ledger.own(play, step.fighter)
        skills = step.tables(play.state)[self.table]
        roll = None
        if len(skills) > 1:
            roll = Roll(cup_of(play, who).roll("post-game.skill", 1, len(skills)), sides=len(skills))
        skill = skills[roll.total - 1 if roll else 0]
        fighter = ledger.member(play.state, who.name)
        ledger.put_member(play, replace(fighter, skills=(*fighter.skills, skill)))
        log(play, who, events.Learnt("post-game.skill", roll=roll, table=self.table, skill=skill.name))


@saved("promotion")
@dataclass(frozen=True)
class Promotion(Step):
    fighter: str

    def run(self, play: Play) -> None:
        fighter = ledger.member(play.state, self.fighter)
        if fighter.is_juve and fighter.xp >= play.state.rules.experience.promotion:
            ledger.put_member(play, replace(fighter, role=PROMOTED))
            log(play, ledger.own(play, fighter.name), events.Promoted("post-game.promotion", role=PROMOTED))
