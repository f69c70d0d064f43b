"""The turn, sight, and winning."""
