"""Playtesting a fleet action."""
