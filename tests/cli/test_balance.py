import json
from pathlib import Path

import pytest

from sim.playtest import pools
from sim.playtest.batch import Batch
from tests.playtest.tiny import TINY, in_process


@pytest.fixture(autouse=True)
def tiny(hotlz, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    Path("tiny.toml").write_text(TINY)


def test_ctrl_c_keeps_the_games_and_writes_the_report(hotlz, monkeypatch):
    keep = Batch._keep

    def interrupted(batch, job, row):
        keep(batch, job, row)
        if batch.done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(Batch, "_keep", interrupted)
    result = hotlz("balance tiny.toml --vary vex.X=2..8 --rule Vex.bs=5 --seed 1 --report a.html --json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["games"], found["stopped"]) == (130, 3, True)
    assert (found["name"], found["changes"]) == ("Vex.x", {"Vex.bs": 5})
    page = Path("a.html").read_text("utf-8")
    assert "after 3 of 400 games" in page and "&lt;b&gt;Blues" in page and "<b>" not in page


def test_the_answer_is_told_in_words(hotlz):
    said = hotlz("balance tiny.toml --vary Mule.ld=5..6 --games 2 --seed 1").stdout
    assert "2 games from seed 1, with Mule.ld from 5 to 6" in said


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Mule.ld", "NAME=LOW..HIGH"),
        ("Mule.dl=1..3", "Did you mean"),
        ("storm=0..1", "is a switch"),
        ("Vex.x=2..30", "cannot be 30"),
        ("Mule.ld=5..9 --rule mule.ld=3", "both set and varied"),
        ("Mule.ld=5..9 --vary Vex.bs=1..3", "Only one"),
        ("Mule.ld=5..9 --games 1", "from 2"),
        ("Mule.ld=5..9 --report tiny.toml", "being read"),
    ],
)
def test_refusals(hotlz, line, says):
    result = hotlz(f"balance tiny.toml --vary {line}")
    assert result.exit_code == 2 and says in result.stderr
