"""The scenario editor. What differs between games is in each one's `Forces`."""
