"""The fleet action's rules."""
