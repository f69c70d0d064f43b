"""Wounds, hand-to-hand fighting and nerve."""
