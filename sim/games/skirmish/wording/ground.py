"""The words for moving, shooting, wounds, nerve and winning."""
