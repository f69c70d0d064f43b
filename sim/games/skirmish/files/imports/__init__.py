"""Rosters and maps from other programs, written into a scenario's text."""
