"""Brings an older save's content up to today's format, from JSON to JSON, before it is decoded.

A step takes the content of one format and returns that of the next. It uses none of the game's classes,
so it stays true as they change. Whatever is not in the shape that it expects is left for the decoder to
refuse.
"""

from collections.abc import Callable
from typing import Any

Content = dict[str, Any]


def _from_1(content: Content) -> Content:
    """Format 2 keeps real dice and swapped rules, and a table holds its picture and not a path.

    An event's words, which were among its facts, are its `line`.
    """
    path = ""
    scenario = content.get("scenario")
    if isinstance(scenario, dict) and isinstance(table := scenario.get("table"), dict):
        path = table.get("picture", "")
        content = content | {"scenario": scenario | {"table": table | {"picture": ""}}}
    if "entries" in content:
        content = content | {"entries": _with_lines(content["entries"])}
    return content | {"picture_path": path, "swapped": [], "dropped": [], "real_dice": False, "pending": None}


def _with_lines(data: Any) -> Any:
    """Events are in the beats of entries."""
    if isinstance(data, list):
        return [_with_lines(each) for each in data]
    if isinstance(data, dict) and "beats" in data:
        return data | {"beats": _with_lines(data["beats"])}
    if isinstance(data, dict) and isinstance(data.get("event"), dict):
        facts = dict(data["event"])
        words = [facts.pop(key, "") for key in ("title", "verdict", "text")]
        line = [*words, facts.pop("tone", "plain")]
        return data | {"event": facts | {"line": line}}
    return data


STEPS: dict[int, Callable[[Content], Content]] = {1: _from_1}  # by the format that each one reads
FORMAT = max(STEPS) + 1


def migrated(content: Content, version: int) -> Content:
    for step in range(version, FORMAT):
        content = STEPS[step](content)
    return content
