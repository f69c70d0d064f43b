"""Firing, suppression and close combat."""
