"""The skirmish game: gangs on the ground, with support from orbit."""
