"""A fleet action's scenarios and saves."""
