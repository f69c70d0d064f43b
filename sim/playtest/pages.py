"""Fills a template of assets/report, to make one HTML file that needs no other."""

import base64
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sim import words
from sim.engine.rulebook import shown
from sim.files.atomic import write_whole
from sim.shipped import ASSETS


def write_page(template: str, path: Path, filters: Mapping[str, Callable[..., Any]], **values: Any) -> None:
    """Raises BadInput if the file cannot be written."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    jinja = Environment(
        loader=FileSystemLoader(ASSETS / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(filters, shown=shown, percent=words.percent, many=words.count)
    theme = tomllib.loads((ASSETS / "theme.toml").read_text("utf-8"))
    write_whole(path, jinja.get_template(template).render(values, theme=theme).encode(errors="replace"))


def embedded(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
