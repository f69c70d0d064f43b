"""The massed battle's rules."""
