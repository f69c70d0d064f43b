"""The skirmish in the window."""
