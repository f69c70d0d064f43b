"""Both gangs side by side, with a line for each fighter that changes as its dice fall."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.dice import draw_dice
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import TONES, mix, side_ink
from sim.draw.tokens import draw_token
from sim.engine.events import Event, Tone
from sim.frozen import replace
from sim.games.skirmish.draw.board import glyph
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame import events
from sim.games.skirmish.rules.postgame.advances import advance_levels
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LastingGang, is_captive
from sim.games.skirmish.rules.postgame.ledger import post_game_of, took_part
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.card import WIDTH as CARD_WIDTH
from sim.games.skirmish.window.card import float_card
from sim.games.skirmish.window.postgame.chips import draw_chips
from sim.games.skirmish.wording.changes import Change, card_changes, damage_changes, short_name
from sim.window.column import Column, scrolling
from sim.window.log import LogRow, draw_entry, line_height
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card, split
from sim.words import count

# A line's height. From the second it has room for the profile, and from the third for the last roll.
SHORTEST, WITH_PROFILE, WITH_ROLL, TALLEST = 20, 42, 62, 74
GAP = 3
STORY, LONGEST_STORY = 420, 12  # the width of the card of a fighter's rolls, and how many it holds
HEAD, SHIPS = 32, 58
NAME, DICE, XP = 150, 40, 96  # the most room for each


class Member(NamedTuple):
    was: Fighter | None  # None for a recruit
    now: Fighter
    fate: str = ""  # "dead" or "retired"


def members(before: LastingGang, gang: LastingGang) -> list[Member]:
    """The dead keep their places."""
    now = {each.name: (each, "") for each in gang.fighters}
    now |= {each.fighter.name: (each.fighter, each.how) for each in gang.fallen[len(before.fallen) :]}
    old = [Member(each, *now[each.name]) for each in before.fighters]
    return old + [Member(None, each) for each in gang.fighters if not before.fighter(each.name)]


class Sheet:
    """One drawing of it. `told` are the post-game's events so far, and `actor` is whose dice are falling."""

    def __init__(
        self, ui: Ui, state: Skirmish, told: Sequence[Event], actor: str, foes: Collection[int]
    ) -> None:
        self.foes = foes  # whose gains are no good news
        self.ui = ui
        self.pen = ui.pen
        self.state = state
        self.post_game = post_game_of(state)
        self.told = told
        self.actor = actor
        self.levels = advance_levels(state.rules)
        names = (each.name for gang in self.post_game.before for each in gang.fighters)
        widest = max((self.pen.width(each, 13.5, True) for each in names), default=0)
        self.name_room = min(NAME, max(NAME / 2, widest))

    def draw(self, area: FRect, follow: bool) -> None:
        """With `follow`, a gang too long for its room is scrolled to the actor."""
        gangs = list(map(members, self.post_game.before, self.post_game.gangs))
        room = area.height - HEAD - SHIPS - 8
        height = min(TALLEST, max(SHORTEST, (room + GAP) / max(1, *map(len, gangs)) - GAP))
        for side, rect in enumerate(split(area, [1, 1], 18)):
            self._draw_head(FRect(rect.topleft, (rect.width, HEAD - 6)), side)
            names = [each.now.name for each in gangs[side]]
            if follow and self.actor in names:
                spare = len(names) * (height + GAP) - room
                wanted = names.index(self.actor) * (height + GAP) - room / 2
                self.ui.scrolled[f"gang {side}"] = max(0, min(spare, wanted))
            lines = FRect(rect.left, rect.top + HEAD, rect.width, room)
            with scrolling(self.ui, f"gang {side}", lines) as rows:
                for member in gangs[side]:
                    self._draw_member(rows.take(height, GAP), side, member)
            top = min(rows.y + 5, rect.bottom - SHIPS)
            self._draw_ships(FRect(rect.left, top, rect.width, SHIPS), side)

    def draw_actor(self, area: FRect, side: int) -> None:
        """The actor's line alone, with its gang's name and ships."""
        column = Column(self.ui, area)
        self._draw_head(column.take(HEAD - 6, 10), side)
        for member in members(self.post_game.before[side], self.post_game.gangs[side]):
            if member.now.name == self.actor:
                self._draw_member(column.take(TALLEST, 8), side, member)
        self._draw_ships(column.take(SHIPS), side)

    def _draw_head(self, rect: FRect, side: int) -> None:
        gang = self.post_game.gangs[side]
        winner = self.post_game.result.winner
        result = "Drew" if winner is None else "Won" if winner == side else "Lost"
        note = f"{result} · {count(len(gang.fighters), 'fighter')}"
        right = self.pen.text(note, rect.midright, 12.5, theme.MUTED, anchor="midright").left
        self.pen.text(gang.name, rect.midleft, 17, side_ink(side), bold=True, room=right - rect.left - 12)
        self.pen.box(FRect(rect.left, rect.bottom, rect.width, 2), theme.SIDES[side])

    def _seen(self, changes: Sequence[Change], side: int) -> list[Change]:
        return [each._replace(tone=self._gain(side)) if each.tone == "good" else each for each in changes]

    def _gain(self, side: int) -> Tone:
        return "warning" if side in self.foes else "good"

    def _about(self, side: int, name: str) -> list[Event]:
        return [each for each in self.told if each.side == side and each.actor == name]

    def _draw_member(self, rect: FRect, side: int, member: Member) -> None:
        pen = self.pen
        fighter = replace(member.now, side=side)
        if not rect.colliderect(pen.area):
            return
        story = self._about(side, fighter.name)
        spot = Hotspot(f"Line: {fighter.name}", rect, card=partial(self._show_story, story, rect, side))
        chosen = fighter.name == self.actor
        card(self.ui, spot, chosen, mix(theme.CARD, theme.HIT, 0.14) if member.fate else theme.CARD)
        lines = 1 + (rect.height >= WITH_PROFILE) + (rect.height >= WITH_ROLL)
        pitch = min(21, rect.height / lines)
        first = rect.centery - pitch * (lines - 1) / 2
        radius = min(14, rect.height / 2 - 3)
        left = rect.left + 2 * radius + 16
        icon = "skull" if member.fate == "dead" else glyph(fighter)
        gone = bool(member.fate) or is_captive(fighter)
        draw_token(pen, (rect.left + radius + 8, rect.centery), radius, side, icon, dimmed=gone)
        ink = theme.MUTED if gone else theme.TEXT
        pen.text(fighter.name, (left, first), 13.5, ink, bold=True, room=self.name_room)
        start = left + self.name_room + 10
        name = FRect(rect.topleft, (start - rect.left if story else rect.width, rect.height))
        self.ui.add(Hotspot(f"Card: {fighter.name}", name, card=partial(self._show_card, fighter, rect)))
        right = rect.right - 10 - (XP + 8 if lines == 1 else 0)
        told = _most_telling(story)
        if lines < 3 and told and told.roll:
            draw_dice(pen, told.roll.faces, (start, first - 8), 16, room=DICE, sides=told.roll.sides)
        start += DICE * (lines < 3)
        middle = FRect(start, first - 10, right - start, 20)
        if changes := self._changes(member, story):
            draw_chips(pen, self._seen(changes, side), middle)
        else:
            pen.text(self._unchanged(fighter), middle.midleft, 12, theme.MUTED, room=middle.width)
        if lines > 1:
            figures = FRect(left, first + pitch - 8, rect.right - XP - 22 - left, 16)
            _draw_profile(pen, member, figures, TONES[self._gain(side)])
        if not member.fate:
            at = FRect(rect.right - 10 - XP, first + pitch * (lines > 1) - 10, XP, 20)
            self._draw_experience(at, member, story, side)
        if lines > 2 and told:
            _draw_roll(pen, told, FRect(left, first + 2 * pitch - 8, rect.right - 10 - left, 16))

    def _changes(self, member: Member, story: Sequence[Event]) -> list[Change]:
        if member.fate:
            return [Change(member.fate.capitalize(), "harm")]
        if member.was is None:
            return [Change("New recruit", "good")]
        changes = card_changes(member.was, member.now)
        if is_captive(member.was) and is_captive(member.now):
            changes.insert(0, Change(CAPTURED, "away"))
        fighter = self.state.fighters.get(member.now.name)
        if fighter is None or not fighter.lost:
            return changes
        rolls = [each for each in story if isinstance(each, events.SeriouslyInjured | events.LeftDown)]
        if not rolls:
            return [Change("Left down" if fighter.down else "Out of action", "warning"), *changes]
        # What came of its injury, if that has left no mark on its card.
        if member.now.injuries == member.was.injuries:
            changes.insert(0, Change(rolls[-1].line.verdict, rolls[-1].line.tone))
        return changes

    def _unchanged(self, fighter: Fighter) -> str:
        hits = self.state.hits.get(fighter.name, 0)
        did = count(hits, "wounding hit") if hits else "came through"
        if not took_part(self.state, fighter.name):
            did = "took no part"
        return f"{fighter.role.capitalize()} · {did}"

    def _draw_experience(self, rect: FRect, member: Member, story: Sequence[Event], side: int) -> None:
        """The bar runs from the last advance to the next, and this battle's part of it is bright."""
        pen = self.pen
        xp = member.now.xp
        rolls = [each.roll for each in story if isinstance(each, events.GainedExperience)]
        gained = sum(each.total for each in rolls if each)
        bright = theme.CREAM if side in self.foes else theme.ON_TARGET
        pen.text(f"{xp} XP", (rect.left, rect.top + 7), 11.5, theme.SOFT if xp else theme.FAINT, bold=True)
        if gained:
            pen.text(f"+{gained}", (rect.right, rect.top + 7), 11.5, bright, bold=True, anchor="midright")
        low = max((each for each in self.levels if each <= xp), default=0)
        high = min((each for each in self.levels if each > xp), default=low)
        bar = FRect(rect.left, rect.top + 15, rect.width, 4)
        pen.box(bar, theme.DIVIDER, 2)
        for points, colour in (xp, bright), (xp - gained, theme.SIDES[side]):
            share = (points - low) / (high - low) if high > low else 1
            pen.box(FRect(bar.topleft, (bar.width * share, bar.height)), colour, 2)

    def _show_card(self, fighter: Fighter, line: FRect) -> None:
        beside = line.right + 8 if fighter.side == 0 else line.left - CARD_WIDTH - 8
        float_card(self.ui, self.state.rules, fighter, [(beside, line.top)], [], in_play=False)

    def _show_story(self, story: Sequence[Event], line: FRect, side: int) -> None:
        """All of a fighter's rolls, over the other gang."""
        pen = self.pen
        rows = [LogRow(each, 0, 0) for each in story[-LONGEST_STORY:]]
        heights = [line_height(pen, each, STORY - 16) for each in rows]
        beside = line.right + 8 if side == 0 else line.left - STORY - 8
        rect = FRect(beside, line.top, STORY, sum(heights) + 4 * len(rows) + 12).clamp(pen.area)
        pen.box(rect, theme.BACKDROP, 8, side_ink(side))
        column = Column(self.ui, rect.inflate(-16, -16))
        for row, height in zip(rows, heights, strict=True):
            entry = column.take(height, 4)
            pen.box(entry, theme.CARD, 6)
            draw_entry(pen, row, entry)

    def _draw_ships(self, rect: FRect, side: int) -> None:
        gang = self.post_game.gangs[side]
        if gang.hq is None and not gang.ships:
            return
        pen = self.pen
        told = [each for each in self.told if each.side == side]
        tested = [each.system for each in told if isinstance(each, events.HQRepaired)]
        back = [each for each in told if isinstance(each, events.Replaced) and each.back]
        changes = damage_changes(tested, gang.damage)
        changes += [Change(f"{name.capitalize()} out", "warning") for name in gang.spent]
        changes += [Change(f"{name} wrecked", "harm") for name in gang.wrecked]
        changes += [Change(f"{each.actor[:1].upper()}{each.actor[1:]} back", "good") for each in back]
        name = gang.hq.name if gang.hq else "Drop ships"
        busy = side == self.state.side and self.actor in (name, *gang.spent, *gang.wrecked)
        card(self.ui, Hotspot(f"Ships {side}", rect, tip=", ".join(each.words for each in changes)), busy)
        draw_icon(pen, "radio", (rect.left + 22, rect.centery), 20, side_ink(side))
        left = rect.left + 44
        top = rect.top + 17
        figures = ""
        if hq := gang.hq and gang.worn(gang.hq):
            figures = f"Comms {hq.communications} · Targeting {hq.targeting} · Speed {hq.speed}"
        right = pen.text(figures, (rect.right - 10, top), 12, theme.MUTED, anchor="midright").left
        pen.text(name, (left, top), 13.5, bold=True, room=right - left - 8)
        if changes:
            draw_chips(pen, self._seen(changes, side), FRect(left, top + 13, rect.right - 10 - left, 20))
        else:
            pen.text("Nothing to mend or replace", (left, top + 23), 12, theme.MUTED)


def _draw_profile(pen: Pen, member: Member, rect: FRect, raised: theme.Colour) -> None:
    profile = vars(member.now.profile)
    pitch = min(40, rect.width / len(profile))
    y = rect.centery
    for index, (key, value) in enumerate(profile.items()):
        by = value - getattr((member.was or member.now).profile, key)
        ink = theme.SOFT if not by else raised if by > 0 else theme.HIT
        label = pen.text(
            short_name(key), (rect.left + index * pitch, y + 0.5), 10.5, ink if by else theme.MUTED
        )
        pen.text(f"{value:g}", (label.right + 2, y), 12, ink, bold=True)


def _most_telling(story: Sequence[Event]) -> Event | None:
    """A fighter's latest roll, unless an injury or an advance matters more."""
    injuries = [each for each in story if isinstance(each, events.SeriouslyInjured)]
    advances = [each for each in story if isinstance(each, events.Improved | events.Learnt)]
    event = story[-1] if story else None
    if isinstance(event, events.GainedExperience | events.Promoted) and (injuries or advances):
        return [*injuries, *advances][-1]
    return event


def _draw_roll(pen: Pen, event: Event, rect: FRect) -> None:
    left = rect.left
    if event.roll:
        left = draw_dice(pen, event.roll.faces, rect.topleft, 16, room=60, sides=event.roll.sides).right + 7
    line = event.line
    left = pen.text(line.verdict, (left, rect.centery), 12, TONES[line.tone], bold=True, room=170).right + 7
    pen.text(line.text, (left, rect.centery), 12, theme.MUTED, room=rect.right - left)
