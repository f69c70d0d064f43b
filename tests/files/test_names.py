import pytest

from sim.files.names import file_name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Cinder Wells, turn 2", "Cinder Wells, turn 2"),
        ('a/b\\c: "d"?', "a b c   d"),
        ("CON", "CON_"),
        ("nul.tar", "nul_.tar"),
        ("Com1 .x", "Com1_ .x"),
        ("LPT²", "LPT²_"),
        ("aux. . ", "aux_"),
        ("conin$", "conin$_"),
        ("Convoy", "Convoy"),
        ("COM10", "COM10"),
        ("x" * 79 + ". more", "x" * 79),
        ("戦" * 80, "戦" * 66),
        ("..", "Game"),
    ],
)
def test_a_name_suits_every_system(text, name):
    assert file_name(text) == name
