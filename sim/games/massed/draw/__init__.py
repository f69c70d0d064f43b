"""A massed battle onto a surface."""
