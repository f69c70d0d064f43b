"""Scenes and bot games, shown to a room."""
