"""The armoury and the shooting skills, each with scripted dice."""

from dataclasses import replace

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.errors import Refused
from sim.files.saves import decode, encode
from sim.games.skirmish.bot.shots import shots
from sim.games.skirmish.rules.events.shooting import Bounced, Fired, Flamed, UnderTemplate
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.movement.overwatch import OverwatchShot
from sim.games.skirmish.rules.shooting.aiming import legal_shots
from sim.games.skirmish.rules.shooting.guns import firings
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import bystanders, shot_odds
from sim.table.teardrop import Teardrop
from sim.table.terrain import Piece
from tests.games.skirmish.games import KIT, blue, events, game, in_phase, only, play, red, resolve


def ash(*weapons, skills=(), gear=(), at=(10, 10), **changes):
    skills = tuple(KIT.skills[each] for each in skills)
    gear = tuple(KIT.wargear[each] for each in gear)
    return red("Ash", *at, weapons=weapons, skills=skills, wargear=gear, **changes)


def facing(shooter, inches, *others, **target):
    """Rex stands that far north of the shooter, from base to base."""
    return game(shooter, blue("Rex", 10, 11 + inches, **target), *others, phase="shooting")


def aim(state, weapon, *shared):
    return Shoot("Ash", "Rex", weapon, shared).shot(state)


def wall(left, near, right, far, top):
    return Piece(shape=shapely.box(left, near, right, far), base=0, top=top, name="Wall")


@pytest.mark.parametrize(
    ("carried", "gear", "label", "inches", "needs", "blow", "ammo"),
    [
        (["bolt pistol"], [], "bolt pistol", 8, 2, (4, 1, -1), 6),
        (["plasma pistol"], [], "plasma pistol", 18, 5, (4, 1, -1), 4),
        (["plasma pistol"], [], "plasma pistol (full power)", 6, 2, (6, 1, -3), 4),
        (["needle pistol"], [], "needle pistol", 16, 4, (3, 1, -1), 6),
        (["needle rifle"], [], "needle rifle", 16, 3, (3, 1, -1), 6),
        (["plasma gun"], [], "plasma gun", 16, 4, (5, 1, -1), 4),
        (["plasma gun"], [], "Plasma gun (full power)", 24, 4, (7, 1, -2), 4),
        (["heavy bolter"], [], "heavy bolter", 30, 4, (5, "d3", -2), 6),
        (["heavy plasma gun"], [], "heavy plasma gun", 30, 4, (7, "d3", -2), 4),
        (["heavy plasma gun"], [], "heavy plasma gun (full power)", 30, 4, (10, "d6", -6), 4),
        (["lascannon"], [], "lascannon", 30, 4, (9, "2d6", -6), 4),
        (["hunting rifle"], [], "hunting rifle", 8, 5, (3, 1, 0), 4),
        (["missile launcher"], [], "missile launcher", 30, 4, (4, 1, -1), 7),
        (["missile launcher", "krak missile"], [], "missile launcher", 30, 4, (8, "d6", -6), 7),
        (["missile launcher", "frag missile", "krak missile"], [], "krak missile", 30, 4, (8, "d6", -6), 7),
        (["grenade launcher", "krak grenade"], [], "grenade launcher", 20, 4, (6, "d6", -3), 7),
        (["grenade launcher", "krak grenade"], [], "krak grenade", 8, 5, (6, "d6", -3), 7),
        (["shotgun"], ["man-stopper shells"], "shotgun (man-stopper)", 18, 4, (4, 1, 0), 4),
        (["shotgun"], ["bolt shells"], "shotgun (bolt shells)", 4, 3, (4, 1, -1), 6),
        (["shotgun"], ["bolt shells"], "shotgun (bolt shells)", 24, 5, (4, 1, -1), 6),
        (["stub gun"], ["dum-dums"], "stub gun (dum-dums)", 8, 4, (4, 1, 0), 4),
        (["lasgun"], ["hotshot pack"], "lasgun (hotshot)", 12, 3, (4, 1, -1), 6),
    ],
)
def test_each_gun_mode_and_load_has_its_figures(carried, gear, label, inches, needs, blow, ammo):
    shot = aim(facing(ash(*carried, gear=gear), inches), label)
    assert (shot.needs, shot.weapon.ammo) == (needs, ammo)
    assert (shot.blow.strength, shot.blow.damage, shot.blow.save) == blow


def test_a_load_must_be_carried_and_missiles_need_their_launcher_loaded():
    with pytest.raises(Refused, match="has no shotgun"):
        aim(facing(ash("shotgun"), 4), "shotgun (bolt shells)")
    dry = ash("missile launcher", "krak missile", empty=("missile launcher",))
    assert not list(legal_shots(facing(dry, 10), dry))


def test_full_power_rests_the_gun_for_one_turn():
    state = facing(ash("plasma pistol"), 6)
    fighter = play(state, Shoot("Ash", "Rex", "plasma pistol (full power)"), 1).state.fighters["Ash"]
    resting = fighter.at_start_of_turn()
    assert not firings(state.rules, fighter)
    with pytest.raises(Refused, match="resting"):
        aim(facing(resting, 6), "plasma pistol")
    assert aim(facing(resting.at_start_of_turn(), 6), "plasma pistol").needs == 2


@pytest.mark.parametrize(("strength", "reach"), [(1, 4), (3, 8), (5, 12), (7, 12)])
def test_a_throw_goes_by_strength(strength, reach):
    thrower = ash("frag grenade", profile=replace(KIT.profiles["ganger"], s=strength))
    assert aim(facing(thrower, reach), "frag grenade").needs == 4
    with pytest.raises(Refused, match="reaches"):
        aim(facing(thrower, reach + 0.1), "frag grenade")


def test_a_missed_throw_scatters_half_as_far_with_no_cap_and_takes_no_sight():
    state = facing(ash("frag grenade", gear=["mono sight"]), 4)
    outcome = play(state, Shoot("Ash", "Rex", "frag grenade"), 3, 5, bearings=[90])
    assert (only(outcome, Bounced).distance, only(outcome, Struck).at) == (5, (15, 15, 0))
    assert 0 < bystanders(state, aim(state, "frag grenade"))["Ash"] < 0.1


def test_a_flame_hits_those_wholly_under_and_rolls_for_those_partly_under():
    state = facing(ash("flamer"), 6, blue("Sid", 11.3, 17.5), blue("Tam", 14, 17))
    shot = aim(state, "flamer")
    assert (shot_odds(state, shot).hit, bystanders(state, shot)) == (1, {"Sid": 0.5})
    outcome = play(state, Shoot("Ash", "Rex", "flamer"), 3, 1, 3)  # Sid, to wound Rex, ammo
    assert [(each.target, each.fate) for each in events(outcome, UnderTemplate)] == [
        ("Rex", "hit"),
        ("Sid", "missed"),
    ]
    assert outcome.state.fighters["Rex"].pinned
    assert outcome.state.fighters["Ash"].empty == ("flamer",)
    flamed = only(outcome, Flamed)
    assert decode.read(Teardrop, encode.whole(flamed.shape)) == flamed.shape


def test_a_hand_flamer_has_one_shot():
    outcome = play(facing(ash("hand flamer"), 6), Shoot("Ash", "Rex", "hand flamer"), 1)
    assert outcome.state.fighters["Ash"].empty == ("hand flamer",)


def test_walls_and_floors_shelter_from_a_flame_but_the_firers_own_roof_does_not():
    walled = facing(ash("flamer"), 4, blue("Sid", 10, 18), wall(8, 16.5, 12, 17, 3))
    assert bystanders(walled, aim(walled, "flamer")) == {}
    raised = facing(ash("flamer"), 4, blue("Sid", 10, 18, 4), wall(8, 16.5, 12, 20, 4))
    assert [each.other_level for each in aim(raised, "flamer").under] == [False, True]
    roof = facing(ash("flamer", at=(10, 10, 3)), 6, wall(8, 8, 12, 11, 3))
    assert shot_odds(roof, aim(roof, "flamer")).hit == 1


@settings(max_examples=60)
@given(st.floats(-9, 9), st.floats(-9, 9), st.floats(0, 360))
def test_the_distance_to_a_teardrop_agrees_with_its_outline(x, y, heading):
    shape = Teardrop((0, 0), heading, 8, 2.5)
    area = shapely.Polygon(shape.outline())
    away = area.exterior.distance(shapely.Point(x, y))
    expected = -away if area.contains(shapely.Point(x, y)) else away
    assert shape.outside((x, y)) == pytest.approx(expected, abs=0.01)


def test_sustained_fire_is_dealt_in_turn_to_targets_near_the_first():
    state = facing(ash("autocannon"), 10, blue("Sid", 14, 22), blue("Tam", 17, 22))
    outcome = play(state, Shoot("Ash", "Rex", "autocannon", ("Sid",)), 5, 1, 1, 1)
    assert [each.target for each in events(outcome, Fired)] == ["Rex", "Sid", "Rex"]
    shot = aim(state, "autocannon", "Sid")
    assert [shot_odds(state, shot, nth).hit for nth in (0, 1)] == pytest.approx([7 / 12, 1 / 3])
    with pytest.raises(Refused, match="shots spread 4"):
        aim(state, "autocannon", "Tam")
    with pytest.raises(Refused, match="no shots to share"):
        aim(facing(ash("autogun"), 10, blue("Sid", 14, 22)), "autogun", "Sid")


@pytest.mark.parametrize(
    ("skills", "gear", "action", "weapon", "inches", "named"),
    [
        ([], ["red-dot sight"], "walk", "autogun", 20, {"Red-dot sight": 1}),
        ([], ["mono sight"], "", "autogun", 20, {"Mono sight": 1}),
        ([], ["mono sight"], "walk", "autogun", 20, {}),
        ([], ["telescopic sight"], "", "autogun", 20, {"short range": 1}),
        ([], ["infra-red sight"], "", "autogun", 20, {}),
        (["Hip Shooting"], [], "run", "autogun", 20, {"Hip Shooting": -1}),
        (["Bulging Biceps"], [], "walk", "lascannon", 20, {"Bulging Biceps": -1}),
        (["Marksman"], [], "", "autogun", 36, {}),
    ],
)
def test_skills_and_sights_are_named_modifiers(skills, gear, action, weapon, inches, named):
    state = facing(ash(weapon, skills=skills, gear=gear, action=action), inches)
    assert dict(aim(state, weapon).modifiers) == named


@pytest.mark.parametrize(
    ("weapon", "action", "skills"),
    [("grenade launcher", "walk", []), ("lascannon", "run", ["Hip Shooting"]), ("autogun", "run", [])],
)
def test_a_move_forbids_some_shots(weapon, action, skills):
    with pytest.raises(Refused, match=r"moved|ran"):
        aim(facing(ash(weapon, skills=skills, action=action), 10), weapon)


def test_infra_red_eases_cover_and_evade_needs_the_open():
    evader = {"skills": (KIT.skills["Evade"],)}
    covered = facing(ash("autogun", gear=["infra-red sight"]), 20, wall(8, 30, 12, 30.4, 0.6), **evader)
    assert dict(aim(covered, "autogun").modifiers) == {"partial cover": -1, "Infra-red sight": 1}
    assert dict(aim(facing(ash("autogun"), 20, **evader), "autogun").modifiers) == {"Evade": -1}
    assert dict(aim(facing(ash("autogun"), 10, **evader), "autogun").modifiers)["Evade"] == -2


def test_a_marksman_may_pass_over_the_nearest():
    nearer = blue("Sid", 13, 16)
    assert aim(facing(ash("autogun", skills=["Marksman"]), 20, nearer), "autogun").helped_by == ("Marksman",)
    with pytest.raises(Refused, match="Sid is nearer"):
        aim(facing(ash("autopistol", skills=["Marksman"]), 12, nearer), "autopistol")


def test_a_target_ducks_a_red_dot_on_a_six():
    state = facing(ash("autogun", gear=["red-dot sight"]), 20)
    assert not play(state, Shoot("Ash", "Rex", "autogun"), 3, 6).state.fighters["Rex"].pinned
    assert play(state, Shoot("Ash", "Rex", "autogun"), 3, 5, 1).state.fighters["Rex"].pinned
    assert shot_odds(state, aim(state, "autogun")).hit == pytest.approx(4 / 6 * 5 / 6)


@pytest.mark.parametrize(
    ("skill", "weapons", "changes", "fired"),
    [
        ("Rapid Fire", ["autogun"], {}, ["autogun"] * 2),
        ("Rapid Fire", ["autogun"], {"action": "walk"}, ["autogun"]),
        ("Fast Shot", ["autogun"], {"profile": replace(KIT.profiles["ganger"], a=3)}, ["autogun"] * 3),
        ("Gunfighter", ["autopistol", "stub gun"], {}, ["autopistol", "stub gun"]),
        ("Gunfighter", ["autopistol", "autopistol"], {}, ["autopistol"] * 2),
        ("Gunfighter", ["autopistol", "web pistol"], {}, ["autopistol"]),  # which does not reach
    ],
)
def test_skills_give_extra_shots(skill, weapons, changes, fired):
    state = facing(ash(*weapons, skills=[skill], **changes), 14)
    outcome = play(state, Shoot("Ash", "Rex", weapons[0]), *[1] * len(fired))
    assert [each.weapon for each in events(outcome, Fired)] == fired


def test_the_odds_count_every_shot_of_an_attack():
    state = facing(ash("autopistol", "stub gun", skills=["Gunfighter"]), 14)
    odds = shot_odds(state, aim(state, "autopistol"))
    assert odds.hit == pytest.approx(1 - 1 / 2 * 2 / 3)
    assert odds.out == pytest.approx(1 - (1 - 1 / 2 / 12) * (1 - 1 / 3 / 12))


def test_a_crack_shot_and_high_impact_take_out_more_often():
    def out(weapon, *skills):
        state = facing(ash(weapon, skills=skills), 20)
        return shot_odds(state, aim(state, weapon)).out

    assert out("autogun", "Crack Shot") > out("autogun") == pytest.approx(1 / 24)
    assert out("needle rifle") == pytest.approx(1 / 12)


@pytest.mark.parametrize(
    ("weapon", "skill", "ammo_dice", "empty"),
    [
        ("autogun", "Armourer", [3], False),
        ("autogun", "Armourer", [2], True),
        ("lasgun", "Armourer", [1, 6], True),
        ("krak missile", "Armourer", [6], True),
        ("autogun", "Weaponsmith", [1, 4], False),
        ("autogun", "Weaponsmith", [2, 3], True),
    ],
)
def test_skills_that_bear_on_ammo(weapon, skill, ammo_dice, empty):
    skills = (KIT.skills[skill],)
    if skill == "Armourer":  # who need not be the one to fire
        state = facing(ash(weapon), 10, red("Bo", 30, 10, skills=skills))
    else:
        state = facing(ash(weapon, skills=[skill]), 10)
    outcome = play(state, Shoot("Ash", "Rex", weapon), 6, 1, *ammo_dice)
    assert bool(outcome.state.fighters["Ash"].empty) == empty


def test_overwatch_spares_friends_and_the_gun_and_takes_one_shot():
    def watch(shooter, *others, faces=()):
        state = in_phase(facing(replace(shooter, overwatch=True), 6, *others), "movement", side=1)
        return resolve(state, OverwatchShot("Ash", "Rex"), *faces)

    assert only(watch(ash("flamer"), faces=[1, 6]), Flamed).overwatch
    assert not events(watch(ash("flamer"), red("Bo", 11.2, 18.2)), Flamed)
    assert only(watch(ash("plasma pistol", skills=["Rapid Fire"]), faces=[1]), Fired).mode == ""


@pytest.mark.parametrize(
    ("shooter", "inches", "others", "weapon"),
    [
        (ash("flamer", "stub gun"), 6, [], "flamer"),
        (ash("flamer", "stub gun"), 6, [red("Bo", 11.2, 18.2, weapons=())], "stub gun"),
        (ash("frag grenade", "stub gun"), 7, [blue("Sid", 11.2, 18.5)], "frag grenade"),
        (ash("frag grenade", "stub gun"), 7, [red("Bo", 12, 18.5, weapons=())], "stub gun"),
        (ash("shotgun", gear=["man-stopper shells"]), 12, [], "shotgun (man-stopper)"),
        (ash("plasma gun"), 20, [], "plasma gun (full power)"),
        (ash("plasma pistol"), 6, [], "plasma pistol"),
    ],
)
def test_the_bot_picks_modes_and_spares_its_friends(shooter, inches, others, weapon):
    assert next(shots(facing(shooter, inches, *others))).command.weapon == weapon


def test_the_bot_shares_a_burst():
    assert next(shots(facing(ash("heavy bolter"), 10, blue("Sid", 13, 22)))).command.shared_with == ("Sid",)


def test_every_weapon_goes_through_a_save():
    for weapon in KIT.weapons.values():
        assert decode.read(Weapon, encode.whole(weapon)) == weapon


def test_of_two_like_pistols_one_runs_out_and_the_other_still_fires():
    outcome = play(facing(ash("autopistol", "autopistol"), 14), Shoot("Ash", "Rex", "autopistol"), 6, 1, 2)
    assert [each.name for each in outcome.state.fighters["Ash"].guns] == ["autopistol"]


@pytest.mark.parametrize(("wounds", "fired"), [(1, "heavy plasma gun"), (4, "heavy plasma gun (full power)")])
def test_the_bot_keeps_full_power_for_a_target_with_many_wounds(wounds, fired):
    state = facing(ash("heavy plasma gun"), 15, profile=replace(KIT.profiles["ganger"], w=wounds))
    assert next(shots(state)).command.shot(state).weapon.label == fired
