"""Between skirmishes: injuries, experience, advances and repairs."""
