"""The fleet action: starships above a planet."""
