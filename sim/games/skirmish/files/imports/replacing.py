"""Takes a side's old gang out of a scenario, and hands its places and seats to a new one."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sim.errors import BadInput
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Statement, within
from sim.games.skirmish.files.imports.refit import standing_place
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import fighter_body
from sim.words import count, listed

# What an import writes about a word that it does not know.
REMARK = re.compile(r"# No (?:weapon|armour|wargear|profile) is called ")


class Post(NamedTuple):
    """Where a fighter starts."""

    role: str  # of the fighter who had it
    craft: str  # empty on the table
    keys: Entry  # as the file has them


def posted(draft: Draft, scenario: Scenario, side: int, recruits: list[Entry]) -> list[Entry]:
    """The recruits with the old gang's places and seats. Each takes one of its own profile if it can."""
    can_wait = scenario.sides[side].hq is not None
    roles = [each["profile"] for each in recruits]
    posts = handed_out(_old_posts(draft, scenario, side), scenario, side, roles, can_wait)
    if None in posts and not can_wait:
        raise BadInput(
            f"{scenario.sides[side].name} have no place or seat for {count(posts.count(None), 'fighter')} "
            "of the gang, and no HQ ship to wait on. Give them one, or import fewer."
        )
    return [each | post.keys if post else each for each, post in zip(recruits, posts, strict=True)]


def handed_out(
    old_posts: list[Post], scenario: Scenario, side: int, roles: list[str], can_wait: bool
) -> list[Post | None]:
    """A post for each newcomer, given by its role; or None. `can_wait` is whether it may on the HQ ship."""
    posts = list(old_posts)
    if len(posts) > len(roles):
        posts = _shared_out(posts, len(roles), _to_extract(scenario, side))
    posts += _further_posts(scenario, side, len(roles) - len(posts), can_wait)
    taken: dict[int, Post] = {}
    for index, role in enumerate(roles):
        if post := next((each for each in posts if each.role == role), None):
            posts.remove(post)
            taken[index] = post
    for index in range(len(roles)):
        if posts and index not in taken:
            taken[index] = posts.pop(0)
    return [taken.get(index) for index in range(len(roles))]


def _gang(scenario: Scenario, side: int) -> list[Fighter]:
    return [each for each in scenario.fighters if each.side == side]


def _to_extract(scenario: Scenario, side: int) -> int:
    """How many of the side must start on the table for the objective to be met."""
    objective = scenario.objective
    return objective.fighters if objective.kind == "extract" and objective.side == side else 0


def _old_posts(draft: Draft, scenario: Scenario, side: int) -> list[Post]:
    posts = []
    entries = draft.entries(("side", side, "fighter"))
    for fighter, (_, entry) in zip(_gang(scenario, side), entries, strict=False):
        if fighter.place != "hq":
            keys: Entry = {key: entry[key] for key in ("at", "facing", "aboard") if key in entry}
            posts.append(Post(fighter.role, fighter.craft or "", keys))
    return posts


def _shared_out(posts: list[Post], wanted: int, on_table: int) -> list[Post]:
    """Some of the posts, with the table and each craft keeping its share, so that no ship lands empty."""
    sizes = Counter(post.craft for post in posts)
    seen: Counter[str] = Counter()
    turns = []
    for post in posts:
        needed = not post.craft and seen[post.craft] < on_table
        turns.append(-1 if needed else seen[post.craft] / sizes[post.craft])
        seen[post.craft] += 1
    kept = sorted(range(len(posts)), key=turns.__getitem__)[:wanted]
    return [posts[index] for index in sorted(kept)]


def _further_posts(scenario: Scenario, side: int, wanted: int, can_wait: bool) -> list[Post]:
    """Spare seats in the old gang's craft. Then, with no HQ ship to wait on, places beside the gang."""
    gang = _gang(scenario, side)
    riders = Counter(each.craft for each in gang)
    posts = []
    for craft in scenario.craft:
        if craft.side == side and riders[craft.name]:
            posts += [Post("", craft.name, {"aboard": craft.name})] * (craft.seats - riders[craft.name])
    if len(posts) >= wanted or can_wait:
        return posts[:wanted]

    rules = scenario.rules
    bodies = [fighter_body(rules, each.at, each.name) for each in scenario.fighters if each.place == "table"]
    bodies += [each.body() for each in scenario.craft if each.stage == "landed"]
    friends = [(each.at, each.facing) for each in gang if each.place == "table"]
    while len(posts) < wanted and friends:
        near, facing = friends[len(posts) % len(friends)]
        body = fighter_body(rules, near, "")
        spot = standing_place(scenario.table, body, bodies, rules.move.step)
        if spot is None:
            break
        bodies.append(body._replace(at=spot))
        posts.append(Post("", "", {"at": list(spot[:2]), "facing": facing}))
    return posts


def disbanded(draft: Draft, scenario: Scenario, side: int, newcomers: int) -> tuple[Draft, list[str]]:
    """The draft without the side's fighters and their comments, and notes on what else that touches."""
    names = [each.name for each in _gang(scenario, side)]
    notes = [f"They replace {listed(names)}."] if names else []
    draft = _uncommented(draft, side, names).remove(("side", side, "fighter"))
    if _to_extract(scenario, side) > newcomers:
        draft = draft.put(("objective", "fighters"), newcomers)
        notes.append(f"The objective is now to lift out {count(newcomers, 'fighter')}: the whole gang.")
    if mentioned := [name for name in names if _mentions(draft.text, name)]:
        notes.append(f"The rest of the file, such as its briefing, still mentions {listed(mentioned)}.")
    return draft, notes


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _uncommented(draft: Draft, side: int, names: list[str]) -> Draft:
    gang = draft.spelt(("side", side, "fighter"))
    runs = [list(run) for _, run in groupby(draft.lines, key=lambda line: bool(line.address))]
    endings = tuple(f" for {name}.\n" for name in names)
    kept: list[Statement] = []
    for index, run in enumerate(runs):
        if not run[0].address:
            follows = index > 0 and within(runs[index - 1][-1].address, gang)
            last = index == len(runs) - 1
            leads = not last and within(runs[index + 1][0].address, gang)
            run = _not_the_gangs(run, names, follows=follows, leads=leads, last=last)
        kept += [line for line in run if not (REMARK.match(line.text) and line.text.endswith(endings))]
    return draft.with_text("".join(line.text for line in kept))


def _not_the_gangs(
    gap: list[Statement], names: list[str], *, follows: bool, leads: bool, last: bool
) -> list[Statement]:
    """What stays of the comments and empty lines between two statements, either of which may be a fighter's.

    A comment belongs to the statement just under it, or else to the one just over it.
    """
    if not follows and not leads:
        return gap
    blocks = [list(block) for _, block in groupby(gap, key=lambda line: bool(line.text.strip()))]
    kept: list[Statement] = []
    for index, block in enumerate(blocks):
        words = "".join(line.text for line in block).strip()
        if not words:
            if not kept or kept[-1].text.strip():  # one run of empty lines is enough
                kept += block
            continue
        if index == len(blocks) - 1 and not last:
            theirs = leads
        elif index == 0:
            theirs = follows
        else:
            theirs = leads or any(_mentions(words, name) for name in names)
        if not theirs and not (follows and leads):
            kept += [line for line in block if not (follows and REMARK.match(line.text))]
    return kept
