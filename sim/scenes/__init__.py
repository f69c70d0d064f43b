"""Short scenes that show a rule, played on the real engine."""
