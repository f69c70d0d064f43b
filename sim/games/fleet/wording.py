"""The words of a fleet action's log."""

from functools import singledispatch

from sim.engine.events import Event, Line, Tested
from sim.engine.wording import TestWords, Verdict, line_of_test, usual_line
from sim.errors import refusal
from sim.games.fleet.rules import events
from sim.games.fleet.rules.gunnery import evacuees, leaving
from sim.games.fleet.rules.orders import check_jump, check_wake
from sim.games.fleet.rules.piloting import can_tow, check_tow
from sim.games.fleet.rules.referee import BREAKABLE, FLAGS
from sim.games.fleet.rules.ships import DRIVE, FRAME, SURFACE, Ship, Site, level
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import lives_to_spare, tugs, verdict, weight
from sim.words import count, listed

# By rule and test
TESTS = {
    ("fleet.jump", ""): TestWords("{}'s navigator", ("Course set", "good"), ("Not yet", "plain")),
    ("fleet.launch", ""): TestWords("{}'s hangar", ("Launches", "good"), ("Not ready", "plain")),
    ("repair.jump-drive", "strain"): TestWords(
        "{}'s jury-rigged drive", ("Holds", "good"), ("Burns out", "harm")
    ),
    ("repair.jump-drive", "mend"): TestWords("", ("Jury-rigged", "good"), ("No luck", "warning")),
    ("repair.system", "mend"): TestWords("", ("Mended", "good"), ("No luck", "warning")),
}
SHOT = TestWords("", ("Hit", "harm"), ("Miss", "plain"))
RAM = TestWords("", ("Collision", "harm"), ("Misses", "plain"))
LANDING = TestWords("", ("Clamps on", "warning"), ("Misses", "plain"))
CRITICALS: dict[events.CriticalResult, Verdict] = {
    "explodes": ("Explodes", "harm"),
    "system": ("System hit", "warning"),
    "shaken": ("Shaken", "warning"),
    "ignored": ("Ignored", "good"),
}
FIGHTS: dict[str, Verdict] = {
    "won": ("Defender falls", "harm"),
    "lost": ("Boarder falls", "harm"),
    "tied": ("Tied", "plain"),
}
EFFECTS = {
    "engines": "It is dead in the water",
    "weapons": "It cannot fire",
    DRIVE: "It cannot jump",
    "screens": "It is easier to hit",
    "sensors": "Its aim is worse",
    "communications": "It cannot launch wings",
    FRAME: "Its critical rolls are worse",
}


@singledispatch
def line_for(event: Event, state: Fleet) -> Line:
    """An event's line in the log. Each kind of event registers its own words."""
    return usual_line(event, state)


@line_for.register
def _tested(event: Tested, state: Fleet) -> Line:
    line = line_of_test(event, TESTS[event.rule, event.test])
    if event.test == "mend":
        return line._replace(title=f"{event.actor}'s {event.subject}")
    return line


@line_for.register
def _won_initiative(event: events.WonInitiative, state: Fleet) -> Line:
    assert event.roll
    text = f"{max(event.roll.faces)} beats {min(event.roll.faces)}, so they act first in each phase"
    return Line("Initiative", state.sides[event.side].name, text)


@line_for.register
def _ordered(event: events.Ordered, state: Fleet) -> Line:
    name = event.actor
    wings = f"It has {state.ships[name].wings} aboard"
    lines: dict[events.Order, Line] = {
        "power up": Line(name, "Powering up", "It takes until the next engineering phase"),
        "give leave": Line(name, "Gives leave", f"{event.target} may power up"),
        "forbid": Line(name, "Forbids", f"{event.target} may not power up"),
        "plot": Line(name, "Plots a jump", "It will try in the next navigation phase", "away"),
        "stay": Line(name, "Stays", "Its jump is called off", "away"),
        "launch": Line(name, "Will launch", wings),
        "hold wings": Line(name, "Holds its wings", wings),
        "cast off": Line(name, "Casts off", f"Lets go of {event.target}"),
    }
    return lines[event.order]


@line_for.register
def _powered_down(event: events.PoweredDown, state: Fleet) -> Line:
    return Line(event.actor, "Powers down", "It is dead in the water, and will not resist boarders", "away")


@line_for.register
def _woke(event: events.Woke, state: Fleet) -> Line:
    if event.powered:
        return Line(event.actor, "Powers up", "Its crew are at their posts again", "good")
    reason = refusal(check_wake, state, state.ships[event.actor])
    return Line(event.actor, "Stays dark", reason or "", "warning")


@line_for.register
def _jump_barred(event: events.JumpBarred, state: Fleet) -> Line:
    reason = refusal(check_jump, state, state.ships[event.actor])
    return Line(event.actor, "No jump", reason or "", "warning")


@line_for.register
def _jumped(event: events.Jumped, state: Fleet) -> Line:
    aboard = "".join(f", with {name} aboard" for name in event.aboard)
    return Line(event.actor, "Jumps", f"It leaves the battle{aboard}", "away")


@line_for.register
def _launched(event: events.Launched, state: Fleet) -> Line:
    wing = state.ships[event.target]
    return Line(wing.name, "In flight", f"{wing.fighters} fighters, as one ship", "good")


@line_for.register
def _flew(event: events.Flew, state: Fleet) -> Line:
    text = f"From {level(event.origin)} to {level(event.to)}"
    if event.towing:
        return Line(event.actor, "Tows", f"{text}, with {event.towing} in tow")
    if event.to == SURFACE:
        return Line(event.actor, "Lands", text)
    return Line(event.actor, "Climbs" if event.to > event.origin else "Descends", text)


@line_for.register
def _fired(event: events.Fired, state: Fleet) -> Line:
    verb = "bombards" if event.rule == "surface.bombardment" else "fires on"
    return line_of_test(event, SHOT)._replace(title=f"{event.actor} {verb} {event.target}")


@line_for.register
def _closed(event: events.Closed, state: Fleet) -> Line:
    if event.rule == "ram.attempt":
        return line_of_test(event, RAM)._replace(title=f"{event.actor} rams {event.target}")
    return line_of_test(event, LANDING)._replace(title=f"{event.actor} lands on {event.target}")


@line_for.register
def _grappled(event: events.Grappled, state: Fleet) -> Line:
    unable = refusal(check_tow, state.rules, state.ships[event.actor], state.ships[event.target])
    text = unable or "It can tow from next round"
    if event.taken_from:
        text = f"{event.taken_from} loses its hold. {text}"
    return Line(f"{event.actor} grapples {event.target}", "Held", text, "warning")


@line_for.register
def _docked(event: events.Docked, state: Fleet) -> Line:
    return Line(f"{event.actor} docks {event.target}", "Aboard", "It can jump with the hulk inside", "away")


@line_for.register
def _boarded(event: events.Boarded, state: Fleet) -> Line:
    text = "A ship that is dead in the water takes no roll and no cutting"
    if state.ships[event.target].resists:
        text += ". Its crew will fight next round"
    return Line(f"{event.actor} boards {event.target}", "Inside", text, "warning")


@line_for.register
def _cut(event: events.Cut, state: Fleet) -> Line:
    rounds = count(state.ships[event.actor].cutting, "round")
    if event.progress == "begun":
        text = f"The party needs {rounds} to cut in"
        return Line(f"{event.actor} boards {event.target}", "Cutting", text, "warning")
    if event.progress == "cutting":
        return Line(event.actor, f"{rounds} to go", f"Its party cuts at {event.target}")
    return Line(event.actor, "Through", f"Its party is inside {event.target}", "warning")


@line_for.register
def _fought(event: events.Fought, state: Fleet) -> Line:
    assert event.roll
    ours, theirs = event.roll.faces
    said, tone = FIGHTS[event.result]
    crews = f"Crews {state.ships[event.actor].hands} and {state.ships[event.target].hands}"
    return Line(
        f"Fight on {event.target}", said, f"{event.actor} rolls {ours} against {theirs}. {crews}", tone
    )


@line_for.register
def _taken(event: events.Taken, state: Fleet) -> Line:
    texts: dict[events.Capture, str] = {
        "unopposed": f"No one resists the party from {event.captor}",
        "overrun": f"Its last hand falls to the crew of {event.captor}",
        "salvaged": f"The hulk falls to {state.sides[event.side].name}",
    }
    ship = state.ships[event.target]
    cost = f"{state.sides[1 - event.side].name} lose a class {ship.size} {ship.design.name}"
    return Line(event.target, "Taken", f"{texts[event.how]}. {cost}", "harm")


@line_for.register
def _damaged(event: events.Damaged, state: Fleet) -> Line:
    model = state.model(event.target)
    title = f"Damage to {model.name}"
    scale = state.rules.surface.scale
    if isinstance(model, Ship):
        scaled = f", ÷ {scale}" if event.rule == "surface.small-arms" else ""
        text = f"{event.roll}{scaled}. Hull {event.left} of {model.design.hull}"
        if not event.points:
            return Line(title, "No harm", text)
        return Line(title, f"−{event.points} hull", text, "harm")
    text = f"{event.roll}, × {scale} on the surface"
    if model.kind == "city":
        text += f", and each point kills {state.rules.bombardment.deaths}. {event.left:,} are still in it"
        goal = state.objective
        if goal.kind == "evacuate" and goal.side == model.side and (spare := lives_to_spare(state)) >= 0:
            text += f". The evacuation fails if {spare + 1:,} more die"
        return Line(title, f"{event.points:,} dead", text, "harm")
    return Line(title, f"−{event.points}", f"{text}. Strength {event.left} of {model.full}", "harm")


@line_for.register
def _critical(event: events.Critical, state: Fleet) -> Line:
    said, tone = CRITICALS[event.result]
    text = str(event.roll)
    if event.result == "ignored":
        text += ", which the larger ship ignores"
    return Line(f"Critical on {event.target}", said, text, tone)


@line_for.register
def _system_hit(event: events.SystemHit, state: Fleet) -> Line:
    texts = {
        "damaged": EFFECTS[event.system],
        "damaged already": "That was damaged already",
        "not fitted": "It has none to lose",
    }
    return Line(f"{event.target}'s systems", event.system.capitalize(), texts[event.result], "warning")


@line_for.register
def _shaken(event: events.Shaken, state: Fleet) -> Line:
    ship = state.ships[event.target]
    text = f"Each {state.rules.critical.crew_lost} loses one, leaving {ship.hands}"
    if ship.wounded:
        text += f". {ship.captain} is wounded"
    if not event.lost:
        return Line(f"{ship.name}'s crew", "None lost", text)
    return Line(f"{ship.name}'s crew", f"{event.lost} lost", text, "harm")


@line_for.register
def _left_wing(event: events.LeftWing, state: Fleet) -> Line:
    text = f"Falls out of {event.wing} with 0 hull points, and rolls on the critical chart"
    return Line(event.target, "Leaves the wing", text, "warning")


@line_for.register
def _destroyed(event: events.Destroyed, state: Fleet) -> Line:
    model = state.model(event.target)
    if event.fighters_left:
        text = f"It is down to {count(event.fighters_left, 'fighter')}"
        return Line(model.name, "Fighter lost", text, "harm")
    if isinstance(model, Ship):
        docked = f"It was docked in {event.host}. " if event.host else ""
        return Line(model.name, "Destroyed", docked + _cost_of_ship(state, model), "harm")
    said = "Killed" if model.kind == "person" else "Destroyed"
    return Line(model.name, said, _cost_of_site(state, model), "harm")


def _cost_of_ship(state: Fleet, ship: Ship) -> str:
    """Who went down with it, and what its side now lacks."""
    aboard = [ship.captain] if ship.captain else []
    if ship.hands:
        aboard.append(f"a crew of {ship.hands}")
    if ship.wings:
        aboard.append(count(ship.wings, "wing"))
    sentences = [f"Lost with {listed(aboard)}" if aboard else "No one was aboard"]
    if not ship.dead:
        left = weight(state, ship.side)
        side = state.sides[ship.side].name
        sentences.append(f"{side} fall from total class {left + ship.size} to {left}")
    goal = state.objective
    hunter = goal.kind == "prize" and goal.side == ship.side and goal.ship != ship.name
    if hunter and can_tow(state.rules, ship, state.ships[goal.ship]):
        able = listed(each.name or "a wing" for each in tugs(state))
        sentences.append(f"That leaves {able or 'no ship'} to tow {goal.ship}")
    return ". ".join(sentences)


def _cost_of_site(state: Fleet, site: Site) -> str:
    if site.kind == "city":
        return f"{site.dead:,} died in it, and {site.saved:,} got away"
    cities = state.cities(site.side)
    led = sum(min(city.strength, evacuees(state.rules, city.full, True)) for city in cities)
    now = sum(leaving(state, city) for city in cities)
    if site.kind == "person" and now < led:
        return f"The evacuation slows from {led:,} to {now:,} people a round"
    guns = sum(bool(each.dice) for each in state.ground(site.side))
    return f"That leaves {state.sides[site.side].name} {count(guns, 'gun')} on the surface"


@line_for.register
def _evacuated(event: events.Evacuated, state: Fleet) -> Line:
    city = state.sites[event.target]
    text = f"{city.saved:,} are safe, and {city.strength:,} are still in it"
    return Line(city.name, f"{event.people:,} get away", text, "good")


@line_for.register
def _battle_ended(event: events.BattleEnded, state: Fleet) -> Line:
    result = verdict(state, time_up=True)  # a battle that was decided sooner keeps its own reason
    assert result
    said = "Drawn" if event.winner is None else f"{state.sides[event.winner].name} win"
    title = "The battle" if state.decisive else "First battle"
    return Line(title, said, result.reason, "plain" if event.winner is None else "good")


@line_for.register
def _refitted(event: events.Refitted, state: Fleet) -> Line:
    ship = state.ships[event.actor]
    if event.job == "patch":
        text = f"{event.roll}, × class {ship.size}. Hull {ship.hull} of {ship.design.hull}"
        return Line(f"{ship.name}'s hull", f"+{event.gained}", text, "good")
    if event.job == "hire":
        return Line(ship.name, f"Hires {event.gained}", f"Crew {ship.hands} of {ship.full_hands}", "good")
    if event.job == "heal":
        return Line(ship.captain, "Healed", f"Back in command of {ship.name}", "good")
    return Line(ship.name, "At the yard", f"It jumps to the {state.rules.yard} yard", "away")


@line_for.register
def _battle_began(event: events.BattleBegan, state: Fleet) -> Line:
    return Line("Second battle", "Begins", "The ships go in as they are", "away")


@line_for.register
def _repositioned(event: events.Repositioned, state: Fleet) -> Line:
    ship = state.ships[event.target]
    return Line("Referee", "Moves", f"Puts {ship.name} at {level(ship.su)}", "away")


@line_for.register
def _changed(event: events.Changed, state: Fleet) -> Line:
    what = f"{event.what} damaged" if event.what in BREAKABLE else event.what
    value = str(event.value)
    if event.what in FLAGS:
        value = "yes" if event.value else "no"
    return Line("Referee", "Changes", f"{event.target}, {what}: {value}", "away")
