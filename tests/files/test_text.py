import pytest

from sim.errors import BrokenFile
from sim.files.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Hélène", "Åsa", "Iñigo", "Vex’s", "£5", "a ~{ab~} b"])
def test_a_scenario_with_one_odd_letter_reads_as_it_was_written(tmp_path, encoding, name):
    text = f'name = "{name}"\n[table]\nwidth = 9\ndepth = 9\n'
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.toml") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_counts(tmp_path, encoding):
    text = "# padding\n" * 30_000 + "# José"
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.toml") == text


@pytest.mark.parametrize("data", ["name = 1".encode("utf-16")[:-1], b"a\x81\xe9 b"])
def test_bytes_that_are_no_text_are_refused(tmp_path, data):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(BrokenFile, match="as UTF-8"):
        read_text(tmp_path / "a.toml")
