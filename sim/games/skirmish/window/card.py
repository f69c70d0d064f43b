"""A fighter's full card: profile, state, weapons, armour, skills, wargear, injuries and experience."""

from collections.abc import Iterable, Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import Colour, mix
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.referee import CHARACTERISTICS
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.ammo import ammo_check
from sim.games.skirmish.rules.shooting.guns import ways_to_fire
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.games.skirmish.window.describe import armour_of, characteristic, portrait, statuses, whereabouts
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.ui import Ui
from sim.window.widgets import split
from sim.words import count, inches, signed

WIDTH, MARGIN = 316, 10
FIGURES = {"range": 48, "to hit": 42, "S": 22, "dam": 30, "save": 32, "ammo": 39}  # and their widths
NOTHING = "–"


def show_card(
    column: Column, rules: Rules, fighter: Fighter, *, in_play: bool = False, brief: bool = False
) -> None:
    """The card, down a column of 290 points or more. A `brief` one names skills without explaining them."""
    _show_name(column, fighter, in_play)
    _show_profile(column, rules, fighter)
    if in_play and (state := state_of(fighter)):
        _show_words(column, ", ".join(state).capitalize(), theme.OBSTRUCTED)
    _show_weapons(column, rules, fighter)
    if fighter.save or fighter.armour:
        column.heading("Armour")
        _show_words(column, armour_of(rules, fighter))
    _show_traits(column, "Skills", fighter.skills, brief)
    _show_traits(column, "Wargear", fighter.wargear, brief)
    if fighter.injuries:
        column.heading("Injuries", "already in the profile")
        _show_words(column, ", ".join(fighter.injuries))


def float_card(
    ui: Ui,
    rules: Rules,
    fighter: Fighter,
    corners: Sequence[Point],
    keep_clear: Sequence[Point],
    in_play: bool = True,
) -> None:
    """Draw the card over all else, from the first of these top left corners where it hides least."""
    pen = ui.pen
    screen = pen.area.inflate(-8, -8)
    for brief in (False, True):
        with pen.clipped(FRect()):  # measure it, unseen
            measured = Column(ui, FRect(0, 0, WIDTH - 2 * MARGIN, 0))
            show_card(measured, rules, fighter, in_play=in_play, brief=brief)
        height = measured.y + 2 * MARGIN
        if height <= screen.height:
            break
    places = [FRect(corner, (WIDTH, height)).clamp(screen) for corner in corners]
    rect = min(places, key=lambda place: sum(map(place.inflate(36, 36).collidepoint, keep_clear)))
    pen.box(rect.inflate(8, 8), theme.BACKDROP, 11)
    pen.box(rect, theme.PANEL, 8, theme.side_ink(fighter.side))
    show_card(
        Column(ui, rect.inflate(-2 * MARGIN, -2 * MARGIN)), rules, fighter, in_play=in_play, brief=brief
    )


def state_of(fighter: Fighter) -> list[str]:
    """All that ails or marks a fighter now."""
    found = [word for word, _ in statuses(fighter)]
    if fighter.flesh_wounds:
        found.append(count(fighter.flesh_wounds, "flesh wound"))
    return found


def figures_of(rules: Rules, fighter: Fighter, weapon: Weapon) -> list[str]:
    """A weapon's entry under each of FIGURES."""
    blow = weapon.blow(fighter.profile)
    harm = [str(blow.strength), str(blow.damage), _modifier(blow.save)]
    if weapon.web or (weapon.launches and not weapon.mode):
        harm = [NOTHING] * 3
    if weapon.kind == "melee":
        return ["fight", NOTHING, *harm, NOTHING]
    reach = f"{weapon.range[0]:g}/{weapon.range[1]:g}"
    to_hit = "/".join(map(_modifier, weapon.to_hit))
    if weapon.template:
        reach = f"{weapon.range[1]:g}"
        to_hit = NOTHING
    elif weapon.kind == "grenade":  # it has a range only in a thrower's hand
        reach = f"{weapon.range[1]:g}" if weapon.range[1] else "thrown"
    ammo = f"{weapon.ammo}+"
    if weapon.one_shot:
        ammo = "once"
    elif not ammo_check(rules, weapon.ammo).chance:
        ammo = "fails"
    return [reach, to_hit, *harm, ammo]


def notes_on(weapon: Weapon) -> list[str]:
    """What a weapon's figures do not say."""
    notes = {
        "pistol": weapon.kind == "pistol",
        "heavy": weapon.kind == "heavy",
        "thrown": weapon.kind == "grenade",
        "move or fire": weapon.move_or_fire,
        f"template {inches(weapon.template)} across": weapon.template,
        f"blast radius {inches(weapon.radius)}": weapon.radius,
        count(weapon.sustained, "sustained die", "sustained dice"): weapon.sustained,
        "high impact": weapon.high_impact,
        "wounds without a roll": weapon.always_wounds,
        "webs": weapon.web,
        "ammo roll at every shot": weapon.ammo_every_shot,
        "rests a turn": weapon.rests,
        "no use in a fight": weapon.no_fight,
        "parries": weapon.parry,
        "cannot be parried": weapon.cannot_be_parried,
        "fumbles count double": weapon.double_fumbles,
        "two hands": weapon.two_hands,
        "loses ties": weapon.loses_ties,
        "takes out whoever it downs": weapon.takes_out,
    }
    found = [note for note, holds in notes.items() if holds]
    if weapon.one_handed:
        strength, save = weapon.one_handed
        found.append(f"in one hand S{strength}, save {_modifier(save)}")
    return found


def _modifier(value: int) -> str:
    return signed(value) if value else "0"


def _show_words(column: Column, text: str, colour: Colour = theme.SOFT, indent: float = 0) -> None:
    for line in column.pen.wrap(text, column.rect.width - indent, 12):
        row = column.take(16, 0)
        column.pen.text(line, (row.left + indent, row.centery), 12, colour)


def _show_name(column: Column, fighter: Fighter, in_play: bool) -> None:
    pen = column.pen
    rect = column.take(38, 4)
    portrait(pen, fighter, (rect.left + 16, rect.centery), 14)
    facts = [fighter.role.capitalize()]
    if in_play and whereabouts(fighter):
        facts.append(whereabouts(fighter))
    if fighter.xp:
        facts.append(f"{fighter.xp} experience")
    room = rect.width - 40
    pen.text(fighter.name, (rect.left + 40, rect.top + 10), 15, bold=True, room=room)
    pen.text(" · ".join(facts), (rect.left + 40, rect.top + 29), 12, theme.MUTED, room=room)


def _show_profile(column: Column, rules: Rules, fighter: Fighter) -> None:
    """A figure that wounds or armour have lowered is shown over the full one, as in 2/3."""
    pen = column.pen
    lowered = {"ws": fighter.ws, "bs": fighter.bs, "w": fighter.wounds, "i": initiative_of(rules, fighter)}
    cells = split(column.take(38, 4), [1] * len(CHARACTERISTICS), 2)
    for cell, name in zip(cells, CHARACTERISTICS, strict=True):
        full = getattr(fighter.profile, name)
        now = lowered.get(name, full)
        pen.box(cell, theme.CARD, 4)
        pen.text(characteristic(name), (cell.centerx, cell.top + 10), 11, theme.MUTED, anchor="center")
        at = cell.centerx, cell.top + 27
        if now == full:
            pen.text(f"{full:g}", at, 14, bold=True, anchor="center")
        else:
            pen.text(f"{now}/{full}", at, 12, theme.OBSTRUCTED, bold=True, anchor="center")


def _show_weapons(column: Column, rules: Rules, fighter: Fighter) -> None:
    if not fighter.weapons:
        return
    head = column.take(20, 0)
    column.pen.text("WEAPONS", head.midleft, 11.5, theme.MUTED, bold=True)
    _show_figures(column, head, FIGURES, theme.MUTED, 10.5)
    for weapon in dict.fromkeys(fighter.weapons):
        name = weapon.name.capitalize()
        if (many := fighter.weapons.count(weapon)) > 1:
            name = f"{many} × {name}"
        column.pen.box(column.take(1, 2), mix(theme.PANEL, theme.DIVIDER, 0.7))
        _show_ways(column, rules, fighter, weapon, name)
        if weapon.name in fighter.empty:
            _show_words(column, "Out of ammo", theme.OBSTRUCTED, 8)
        elif weapon.name in fighter.resting:
            _show_words(column, "Resting this turn", theme.OBSTRUCTED, 8)
        elif weapon.name in fighter.overheated:
            _show_words(column, "Rests next turn", theme.OBSTRUCTED, 8)
        column.y += 2


def _show_ways(column: Column, rules: Rules, fighter: Fighter, weapon: Weapon, name: str) -> None:
    """A row for the weapon, and one for each mode or load that the fighter has for it."""
    ways = ways_to_fire(rules, fighter, weapon)
    usual = notes_on(weapon)
    if not ways or ways[0].mode:  # a launcher, or what one fires
        _show_weapon(column, name, [], usual)
    for way in ways:
        figures = figures_of(rules, fighter, way)
        if way.mode:
            _show_weapon(column, way.mode, figures, [each for each in notes_on(way) if each not in usual], 8)
        else:
            _show_weapon(column, name, figures, usual)


def _show_weapon(column: Column, name: str, figures: list[str], notes: list[str], indent: float = 0) -> None:
    room = column.rect.width - sum(FIGURES.values()) - indent
    ink = theme.SOFT if indent else theme.TEXT
    if not figures or column.pen.width(name, 12) > room:  # it gets a line to itself
        _show_words(column, name, ink, indent)
        name = ""
    if figures:
        row = column.take(17, 0)
        column.pen.text(name, (row.left + indent, row.centery), 12, ink)
        _show_figures(column, row, figures, theme.TEXT, 11.5)
    _show_words(column, ", ".join(notes), theme.MUTED, 8)


def _show_figures(column: Column, row: FRect, figures: Iterable[str], colour: Colour, size: float) -> None:
    left = row.right - sum(FIGURES.values())
    for figure, width in zip(figures, FIGURES.values(), strict=True):
        column.pen.text(figure, (left + width / 2, row.centery), size, colour, anchor="center")
        left += width


def _show_traits(column: Column, heading: str, traits: Sequence[Trait], brief: bool) -> None:
    if not traits:
        return
    column.heading(heading)
    played = [each for each in traits if each.played]
    if brief:
        _show_words(column, ", ".join(each.title for each in played))
    else:
        for trait in played:
            _show_words(column, f"{trait.title}: {trait.text}" if trait.text else trait.title)
    if unplayed := [each.title for each in traits if not each.played]:
        _show_words(column, f"Not played: {', '.join(unplayed)}", theme.OVERSHOOT)
