"""Rosters and maps from other programs, written into a scenario's text."""

ROSTERS = (".csv", ".tsv", ".tab", ".txt")
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")  # known only so as to say how to save one
MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
