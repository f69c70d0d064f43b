"""The scatter lab's screen."""
