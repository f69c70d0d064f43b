"""Figures to publish, as PNG or SVG. Only this package imports matplotlib, and only when it draws."""
