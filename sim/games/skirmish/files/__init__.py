"""The part of a scenario file that only a skirmish has."""
