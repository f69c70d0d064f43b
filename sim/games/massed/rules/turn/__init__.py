"""The turn, morale and winning."""
