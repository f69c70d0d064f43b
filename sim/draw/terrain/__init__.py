"""The table as seen from above. It is sketched once in inches, then painted for each view."""

from sim.draw.terrain.tags import raise_tags, tag_rects
from sim.draw.terrain.view import draw_terrain

__all__ = ["draw_terrain", "raise_tags", "tag_rects"]
