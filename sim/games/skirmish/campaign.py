"""The skirmish's part in a campaign, and the post-game after a single skirmish."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from sim.campaign.joining import Campaigning
from sim.engine.battle import Fate
from sim.engine.events import Event, Tone
from sim.engine.history import History
from sim.engine.rulebook import Value
from sim.games.skirmish.files.fielding import fielded, named_apart
from sim.games.skirmish.files.gangs import parse_gang
from sim.games.skirmish.files.kit import Kit, stock_kit
from sim.games.skirmish.files.lasting_kit import house_kit, with_profile_numbers, without_profile_numbers
from sim.games.skirmish.game import set_up
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.kit import RECRUIT_ROLE, RECRUIT_WEAPONS, Profile
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.gang import (
    CAPTURED,
    LAID_UP,
    SYSTEMS,
    LastingGang,
    card_of,
    is_captive,
    is_laid_up,
    unmarked,
)
from sim.games.skirmish.rules.postgame.sequence import HoldPostGame, gang_of
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import extracted, holder
from sim.games.skirmish.wording.news import news
from sim.words import listed

SUPPORT_WEAPON = "support weapon"
GETS_THROUGH = (("shooting.wound", True), ("shooting.save", False), ("landing.damage", True))
PARTS_OF_AN_ATTACK = (
    *("shooting.blast", "orbital.blast", "pinning", "shooting.wound", "shooting.save", "shooting.damage"),
    *("injury", "landing.damage"),
)


class Gangs(Campaigning[Skirmish, LastingGang]):
    facts = {  # noqa: RUF012 (it is never changed)
        "zones held": "How many of the objective's zones the side holds at the end",
        "holds every zone": "Whether there are zones, and the side holds them all at the end",
        "holds first zone": "Whether the side holds the first zone in the scenario's file at the end",
        "holds second zone": "The same for the second zone",
        "holds third zone": "The same for the third zone",
        "points": "The points that the side has scored for holding zones",
        "flown out": "How many of the side's fighters were flown out",
        "losses": "How many of the side's fighters are down or out at the end",
        "leader lost": "Whether the side's leader is down or out at the end",
        "ship lost": "Whether a drop ship of the side's was wrecked or lost",
        "hq damage": "The points of damage that the side's HQ ship took in this battle",
        "weapons spent": "How many of the side's support weapons are out of ammo at the end",
    }
    toll = ("fighters_lost", "Fighters dead or retired")
    losses = {SUPPORT_WEAPON: "The last of the weapons that the gang's HQ ship carries"}  # noqa: RUF012
    interlude_name = "post-game"
    interlude_about = "Each gang rolls for its injuries, and takes its experience and advances."

    def facts_of(self, ended: Skirmish, side: int) -> Mapping[str, Value]:
        held = [holder(ended, zone) == side for zone in ended.scenario.objective.zones]
        gang = ended.gang(side)
        ships = [each for each in ended.fleet(side) if each.kind == "ship"]
        hq = ended.sides[side].hq
        began = ended.scenario.sides[side].hq
        return {
            "zones held": sum(held),
            "holds every zone": bool(held) and all(held),
            "holds first zone": any(held[:1]),
            "holds second zone": any(held[1:2]),
            "holds third zone": any(held[2:3]),
            "points": ended.sides[side].points,
            "flown out": extracted(ended, side),
            "losses": sum(each.lost for each in gang),
            "leader lost": any(each.lost and each.is_leader for each in gang),
            "ship lost": any(each.stage in ("wrecked", "lost") for each in ships),
            "hq damage": sum(getattr(began, each) - getattr(hq, each) for each in SYSTEMS) if hq else 0,
            "weapons spent": sum(each.empty for each in hq.batteries) if hq else 0,
        }

    def muster(self, scenario: Scenario, side: int) -> LastingGang:
        gang = gang_of(without_profile_numbers(scenario), side)
        return replace(gang, juve=_juve_in(house_kit(scenario)))

    def enlist(self, text: str, label: str, scenario: Scenario | None = None) -> LastingGang:
        gang = parse_gang(text, label, house=house_kit(scenario) if scenario else None)
        return LastingGang(
            name=gang.name,
            fighters=tuple(map(card_of, gang.fighters)),
            size=len(gang.fighters),
            hq=gang.hq,
            ships=tuple(gang.ships),
            own_ships=True,
            damage=gang.damage,
            juve=_juve_in(gang.kit),
        )

    def without(self, force: LastingGang, loss: str) -> LastingGang:
        carried = force.worn(force.hq).batteries if force.hq else ()
        return replace(force, stripped=(*force.stripped, carried[-1].name)) if carried else force

    def why_too_weak(self, force: LastingGang, scenario: Scenario, side: int) -> str | None:
        return None if force.fit else f"{force.name} have no one left to fight."

    def battle(self, scenario: Scenario, forces: Sequence[LastingGang]) -> Skirmish:
        return set_up(fielded(scenario, [with_profile_numbers(each, scenario) for each in forces]))

    def interlude(
        self, ended: Skirmish, forces: Sequence[LastingGang], ends_round: bool, goes_on: bool = True
    ) -> Skirmish:
        hold = hold_post_game(ends_round=ends_round, goes_on=goes_on, kit=house_kit(ended.scenario))
        return hold.start(ended, named_apart(forces))

    def force_after(self, last: Skirmish, side: int, before: LastingGang) -> LastingGang:
        return last.post_game.gangs[side] if last.post_game else before

    def roster(self, force: LastingGang) -> Sequence[Fate]:
        fates = [_fate(each, *_condition(each)) for each in force.fighters]
        fates += self.fallen(force)
        pilots = dict.fromkeys(force.wrecked, "") | {each.name: each.pilot for each in force.ships}
        for name, pilot in pilots.items():
            if name in force.wrecked:
                fates.append(Fate(name, "drop ship", pilot, "Wrecked", "harm"))
            else:
                fates.append(Fate(name, "drop ship", pilot, "Ready", "plain"))
        if force.hq:
            carried = ", ".join(each.name for each in force.worn(force.hq).batteries)
            ills = [f"{system.capitalize()} −{lost}" for system, lost in force.damage.items()]
            ills += [f"{listed(force.spent)} out of ammo"] if force.spent else []
            told = ", ".join(ills) or "ready"
            told = told[:1].upper() + told[1:]
            fates.append(Fate(force.hq.name, "HQ ship", carried, told, "warning" if ills else "plain"))
        return fates

    def fallen(self, force: LastingGang) -> Sequence[Fate]:
        return [_fate(each.fighter, each.how.capitalize(), "harm") for each in force.fallen]

    def news(self, event: Event) -> str:
        return news(event)

    def lost(self, force: LastingGang) -> int:
        return len(force.fallen)


GANGS = Gangs()


def post_game_after(history: History[Skirmish]) -> Skirmish:
    """The post-game of a single skirmish, ready for `Begin`. Raises Refused if the battle is not over."""
    hits = Counter(history.state.hits) + _uncounted_hits(history)
    scenario = history.start.scenario
    kit = house_kit(scenario)
    gangs = [replace(gang_of(scenario, side), juve=_juve_in(kit)) for side in range(len(scenario.sides))]
    hold = hold_post_game(ends_round=True, goes_on=False, kit=kit)
    return hold.start(replace(history.state, hits=dict(hits)), gangs)


def _juve_in(kit: Kit) -> Profile | None:
    juve = kit.profiles[RECRUIT_ROLE]
    return None if juve == stock_kit().profiles[RECRUIT_ROLE] else juve


def hold_post_game(*, ends_round: bool, goes_on: bool, kit: Kit | None = None) -> HoldPostGame:
    """With that kit's skills to learn and juves to take on, or else the stock kit's."""
    kit = kit or stock_kit()
    weapons = tuple(kit.weapons[name] for name in (*RECRUIT_WEAPONS, "knife"))
    return HoldPostGame(
        ends_round=ends_round,
        goes_on=goes_on,
        skills=tuple(each for each in kit.skills.values() if each.played and each.table),
        recruit=Fighter("", 0, RECRUIT_ROLE, stock_kit().profiles[RECRUIT_ROLE], weapons),
    )


def _uncounted_hits(history: History[Skirmish]) -> Counter[str]:
    """The wounding hits in a save of format 1. It does not say who caused harm, but its log shows it."""
    state = history.state
    hits: Counter[str] = Counter()
    attacker = None
    for before, event in pairwise(history.events):
        if before.rule in ("shooting.hit", "melee"):
            attacker = state.fighters.get(before.actor)
        elif before.rule not in PARTS_OF_AN_ATTACK:
            attacker = None
        harmed = type(event) is Hurt and event.rule in ("injury", "shooting.damage", "landing.damage")
        got_through = before.roll and (before.rule, before.roll.passed) in GETS_THROUGH
        if attacker and harmed and got_through and state.model(event.target).side != attacker.side:
            hits[attacker.name] += 1
    return hits


def _fate(fighter: Fighter, fate: str, tone: Tone) -> Fate:
    kit = ", ".join([each.name for each in fighter.weapons] + [each.name for each in fighter.skills])
    return Fate(fighter.name, fighter.role, kit, fate, tone)


def _condition(fighter: Fighter) -> tuple[str, Tone]:
    lasting = [each.lower() for each in unmarked(fighter, CAPTURED, LAID_UP).injuries]
    record = [f"{fighter.xp} XP", *lasting] if fighter.xp else lasting
    if is_captive(fighter):
        return ", ".join([CAPTURED, *record]), "away"
    if is_laid_up(fighter):
        return ", ".join([LAID_UP, *record]), "warning"
    return ", ".join(["Fit", *record]), "plain"
