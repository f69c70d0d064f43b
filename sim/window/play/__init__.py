"""Playing any game in the window. What differs between games is in each one's `View`."""
