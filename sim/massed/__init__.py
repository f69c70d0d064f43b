"""The massed battle: units of stands, and the optional suppression rules."""
