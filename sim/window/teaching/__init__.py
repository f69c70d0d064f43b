"""Lessons and the demo."""
