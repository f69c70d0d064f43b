"""A fleet action onto a surface."""
