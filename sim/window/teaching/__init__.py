"""Lessons, and the list of scenes."""
