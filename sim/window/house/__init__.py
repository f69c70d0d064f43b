"""House rules in the window: one panel, and what the screens that show it have in common."""
