"""Commands, events, history and undo, for any game."""
