"""The massed battle's scenarios and saves."""
