"""Rosters and maps from other programs, written into a scenario's text."""

from sim.files.kinds import WORKBOOKS as WORKBOOKS

ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".md")
MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
