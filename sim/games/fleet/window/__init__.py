"""The fleet action on the game screen."""
