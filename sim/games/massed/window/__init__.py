"""The massed battle in the window."""
