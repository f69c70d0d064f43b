"""Calling the HQ ship, and travel from orbit."""
