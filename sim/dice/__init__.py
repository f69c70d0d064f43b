"""Dice sources and exact distributions."""
