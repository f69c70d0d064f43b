"""Strikes and pods."""
