"""Terrain, sight, clearance, paths and scatter geometry. Knows no rule."""
