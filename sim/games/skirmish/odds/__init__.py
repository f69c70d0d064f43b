"""Exact odds of what comes down from orbit."""
