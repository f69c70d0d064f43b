"""The scatter lab: a landing or a strike set up outside any game, and its figures."""
