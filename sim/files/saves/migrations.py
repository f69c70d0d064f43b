"""Brings an older save's content up to today's format, from JSON to JSON, before it is decoded.

A step takes the content of one format and returns that of the next. It uses none of the game's classes,
so it stays true as they change. Whatever is not in the shape that it expects is left for the decoder to
refuse.
"""

from collections.abc import Callable
from typing import Any

Content = dict[str, Any]


def _from_1(content: Content) -> Content:
    """Format 2 keeps real dice and swapped rules, and a table holds its picture and not a path."""
    path = ""
    scenario = content.get("scenario")
    if isinstance(scenario, dict) and isinstance(table := scenario.get("table"), dict):
        path = table.get("picture", "")
        content = content | {"scenario": scenario | {"table": table | {"picture": ""}}}
    return content | {"picture_path": path, "swapped": [], "dropped": [], "real_dice": False, "pending": None}


STEPS: dict[int, Callable[[Content], Content]] = {1: _from_1}  # by the format that each one reads
FORMAT = max(STEPS) + 1


def migrated(content: Content, version: int) -> Content:
    for step in range(version, FORMAT):
        content = STEPS[step](content)
    return content
