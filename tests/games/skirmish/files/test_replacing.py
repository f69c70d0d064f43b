"""A roster in the place of a side's gang."""

from collections import Counter

import pytest

from sim.errors import BadInput
from sim.files.scenario import load_scenario, parse_scenario, shipped_scenarios
from sim.games.skirmish.files.imports.roster import with_roster
from sim.games.skirmish.files.imports.sheet import read_roster

YARD = """\
briefing = "Get Vex out."
[table]
width = 30
depth = 30

[[side]]
name = "Reds"
# Hired
[[side.ship]]
name = "Mule"
start = "arriving"
seats = 3

# The old guard

# First out
[[side.fighter]]
name = "Vex" # limps
# on watch
at = [5, 5.125]
facing = 90
# No weapon is called "Lazgun". Left out.

[[side.fighter]]
name = "Ash"
at = [8, 5]

[[side.fighter]]
name = "Boss"
profile = "leader"
aboard = "Mule"

[[side.fighter]]
name = "Cole"
aboard = "Mule"
# owes money

# Foes
[[side]]
name = "Blues"

# Their best
[[side.fighter]]
name = "Orla"
at = [20, 20]
"""


@pytest.fixture
def replaced(tmp_path):
    def run(roster, text=YARD, side="Reds"):
        if isinstance(roster, int):
            roster = "Name\n" + "".join(f"New {n}\n" for n in range(roster))
        (tmp_path / "gang.csv").write_text(roster)
        return with_roster(read_roster(tmp_path / "gang.csv"), text, side, replace=True)

    return run


def starts(fighters):
    return Counter(each.craft or each.place for each in fighters)


def test_the_new_gang_takes_the_places_and_seats_and_the_leader_the_leaders(replaced):
    gang = replaced("Name,Type\nA,Leader\nB,Ganger\nC,Juve\nD,Ganger\n")
    assert [each.craft or each.at for each in gang.fighters] == ["Mule", (5, 5.125, 0), "Mule", (8, 5, 0)]
    assert gang.fighters[1].facing == 90
    assert gang.made.found == "4 fighters for Reds: 2 aboard Mule and 2 on the table."
    assert gang.made.notes[-1].endswith("still mentions Vex.")


@pytest.mark.parametrize(
    "size, where",
    [(2, {"table": 1, "Mule": 1}), (5, {"table": 2, "Mule": 3}), (7, {"table": 2, "Mule": 3, "hq": 2})],
)
def test_a_smaller_gang_is_shared_out_and_a_larger_fills_the_ship(replaced, size, where):
    assert starts(replaced(size).fighters) == where


def test_with_no_hq_ship_the_rest_stand_beside_the_gang(replaced):
    text = YARD.replace('"Reds"', '"Reds"\nhq = false')
    fighters = replaced(8, text).fighters
    assert starts(fighters) == {"table": 5, "Mule": 3}
    assert all(each.at[0] < 11 and each.at[1] < 8 for each in fighters if each.place == "table")
    with pytest.raises(BadInput, match="no place or seat for 2 fighters"):
        replaced(5, text.replace("at = [5, 5.125]", 'aboard = "Mule"').replace("at = [8, 5]", ""))


@pytest.mark.parametrize("size", [1, 2])
def test_an_extraction_can_still_be_won(replaced, size):
    gang = replaced(size, YARD + '[objective]\nkind = "extract"\nside = "Reds"\nfighters = 2\n')
    assert starts(gang.fighters) == {"table": size}
    assert parse_scenario(gang.made.text).objective.fighters == size


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_old_gangs_comments_go(replaced, ending):
    text = replaced(2, YARD.replace("\n", ending)).made.text
    assert [line for line in text.splitlines() if "#" in line] == ["# Hired", "# Foes", "# Their best"]


def test_an_imports_remarks_go_with_their_fighter_wherever_they_were_put(replaced):
    inline = 'side = [{ name = "Reds" }, { name = "Blues" }]\n[table]\nwidth = 9\ndepth = 9\n'
    text = replaced("Name,Weapons\nAnn,Lazgun\n", inline).made.text
    text = replaced("Name,Weapons\nBob,Sord\n", text, "Blues").made.text
    text = replaced(1, text).made.text
    assert ("Lazgun" in text, "Sord" in text) == (False, True)


def test_in_every_shipped_skirmish_a_gang_of_the_same_size_starts_as_the_old_one_did(replaced):
    for listing in shipped_scenarios():
        if listing.game == "skirmish":
            scenario = load_scenario(listing.path)
            old = [each for each in scenario.fighters if each.side == 0]
            new = replaced(len(old), scenario.source, scenario.sides[0].name).fighters
            assert Counter((each.craft, each.at) for each in new) == Counter(
                (each.craft, each.at) for each in old
            )
