"""Linked battles of any game, in which what happens in one is felt in the next."""
