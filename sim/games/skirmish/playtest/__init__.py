"""The skirmish, as a playtest sees it."""
