"""Changing a scenario's text, and leaving the rest of it as it was written."""
