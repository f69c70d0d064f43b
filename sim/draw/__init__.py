"""State onto a surface, for the window and for pictures alike."""
