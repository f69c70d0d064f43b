"""Bot games between random gangs on small generated tables.

It reports any fault with its seed, and lists each played weapon, load, skill and piece of wargear that never
had an effect: python -m tests.games.skirmish.brawl --games 1000 --first 0
"""

import argparse
import random
import traceback
from collections import Counter
from dataclasses import is_dataclass, replace
from itertools import pairwise

from sim.engine.history import History
from sim.files.scenario import parse_scenario
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.bot.temperament import TEMPERAMENTS
from sim.games.skirmish.files.generating import generated
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.effects import permission
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.turn.deployment import Infiltrating, infiltrators
from tests.games.skirmish.games import KIT, check_events, check_state

MOST_COMMANDS = 3000
GUNS = [each for each in KIT.weapons.values() if each.kind != "melee"]
PISTOLS = [each for each in GUNS if each.kind == "pistol"]
BLADES = [each for each in KIT.weapons.values() if each.kind == "melee"]
SKILLS = [each for each in KIT.skills.values() if each.played]
GEAR = [each for each in KIT.wargear.values() if each.effects]


def random_weapons(rng):
    """A brawler, a pistolier or a gunner. A launcher may have loads."""
    style = rng.random()
    if style < 0.3:
        weapons = rng.sample(BLADES, rng.randint(1, 2)) + rng.sample(PISTOLS, rng.randint(0, 1))
    elif style < 0.45:
        weapons = rng.choices(PISTOLS, k=2)
    else:
        weapons = rng.sample(GUNS, rng.randint(1, 2)) + rng.sample(BLADES, rng.randint(0, 1))
    launches = {each.launches for each in weapons if each.launches}
    weapons += [each for each in GUNS if each.launched_as in launches and rng.random() < 0.6]
    if KIT.weapons["knife"] not in weapons:
        weapons.append(KIT.weapons["knife"])
    return tuple(weapons)


def with_random_kit(fighter, rng):
    weapons = random_weapons(rng)
    loads = [KIT.wargear[mode.needs] for each in weapons for mode in each.modes if mode.needs]
    wargear = rng.sample(GEAR, rng.randint(0, 2)) + [each for each in loads if rng.random() < 0.6]
    armour = rng.choice(["", "", *KIT.armour])
    toughness = rng.choice([3, 3, 4, 5])  # a head butt pays only against the very tough
    return replace(
        fighter,
        profile=replace(fighter.profile, a=rng.choice([1, 1, 2, 3]), w=rng.choice([1, 1, 2]), t=toughness),
        weapons=weapons,
        armour=armour,
        save=KIT.armour.get(armour),
        skills=tuple(rng.sample(SKILLS, rng.randint(0, 6))),
        wargear=tuple(dict.fromkeys(wargear)),
    )


def rearmed(scenario, seed):
    """The scenario, with random kit for every fighter."""
    rng = random.Random(seed)
    return replace(scenario, fighters=tuple(with_random_kit(each, rng) for each in scenario.fighters))


def bot_game(seed):
    rng = random.Random(seed)
    text = generated(None, seed, rng.uniform(0.3, 1), (24, 24)).text
    scenario = rearmed(parse_scenario(text, options={"bottle.percent": rng.choice([25, 50, 75])}), seed)
    bots = [Bot(rng.choice(list(TEMPERAMENTS))) for _ in scenario.sides]
    history = History(SKIRMISH, set_up(scenario, deploy=rng.random() < 0.5), seed)
    while not history.state.result:
        assert len(history.entries) < MOST_COMMANDS, "The game does not end."
        choice = bots[history.state.side].decide(history.state)
        check_state(history.play(choice.command).state)
    check_events(history.state, history.events)
    return history


def played_kit():
    """The name of everything that should have an effect. A load is named with its gun."""
    names = [each.name for each in (*KIT.weapons.values(), *SKILLS, *GEAR)]
    return names + [gun.in_mode(mode).label for gun in GUNS for mode in gun.modes]


def names_in(value):
    """Every name among the facts of an event. Its wording is no evidence."""
    if isinstance(value, str):
        yield value.casefold()
        gun, _, load = value.casefold().removesuffix(")").partition(" (")
        if load:
            yield from (gun, load)
    elif is_dataclass(value):
        if isinstance(value, Fired) and value.mode:
            yield f"{value.weapon} ({value.mode})".casefold()
        yield from names_in([fact for key, fact in vars(value).items() if key not in ("rule", "line")])
    elif isinstance(value, tuple | list):
        for each in value:
            yield from names_in(each)


def kit_used(history):
    """The names in a game's events. Setting up has no event, so infiltrators are known by their moves."""
    names = set(names_in(history.events))
    for before, entry in pairwise(history.entries):
        if isinstance(before.state.decision, Infiltrating):
            moved = (
                each for each in infiltrators(before.state) if entry.state.fighters[each.name].at != each.at
            )
            names.update(permission(each.traits, "infiltrate").name.casefold() for each in moved)
    return names


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    given = parser.parse_args()
    games_with = Counter()
    faults = 0
    for seed in range(given.first, given.first + given.games):
        try:
            games_with.update(kit_used(bot_game(seed)))
        except Exception:
            faults += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-4)}", flush=True)
    idle = [name for name in played_kit() if not games_with[name.casefold()]]
    print(f"{given.games} games, {faults} faults")
    print(f"Never had an effect: {', '.join(idle) or 'nothing'}")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
