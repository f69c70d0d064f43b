import json

import pytest
from click.testing import CliRunner

from sim.cli import main

YARD = """
table = { width = 48, depth = 48 }
terrain = [
    { name = "Hut", rect = [[10, 10], [20, 18]], top = 6 },
    { name = "Canopy", rect = [[30, 4], [44, 16]], base = 4, top = 4.25 },
    { name = "Fence", rect = [[4, 39], [16, 39.4]], top = 0.6, walkable = false },
]
[[side]]
name = "[red]Reds"
ship = [{ name = "Mule", at = [40, 40] }]
fighter = [
    { name = "=Top[/]", at = [37, 10, 4.25] },
    { name = "Under", at = [37, 10] },
    { name = "Søren", at = [38.5, 10, 4.25] },
]
"""


@pytest.fixture
def hotlz(tmp_path, monkeypatch):
    """Runs a command line in a folder that holds yard.toml and bare.toml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    (tmp_path / "bare.toml").write_text("[table]\nwidth = 48\ndepth = 48\n")
    return lambda line: CliRunner().invoke(main, line, prog_name="hotlz", catch_exceptions=False)


@pytest.fixture
def facts(hotlz):
    def run(line):
        result = hotlz(f"{line} --json")
        assert (result.exit_code, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return run
