"""Guided games, and the rules reference."""
