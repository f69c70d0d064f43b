"""The post-game on the game screen, and keeping a gang in the library afterwards."""
