"""The chart kit's rows, under their former name."""

from sim.draw.charts import draw_row

__all__ = ["draw_row"]
