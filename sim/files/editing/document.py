"""A scenario's file while it is open, and the spare copy that outlives a crash."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.folders import data_folder, own_scenarios
from sim.files.pictures import beside
from sim.files.text import MOST_BYTES, read_bytes, read_text
from sim.shipped import SCENARIOS

UNTITLED = "Untitled.toml"


def _spares() -> Path:
    return data_folder() / "drafts"


@dataclass
class Document:
    """An open scenario file. `text` and `data` are what it held when it was last read or written."""

    text: str
    path: Path | None = None
    data: bytes | None = None
    spare: Path = field(default_factory=lambda: _spares() / f"{secrets.token_hex(4)}.json")

    @property
    def label(self) -> str:
        return str(self.path or UNTITLED)

    @property
    def shipped(self) -> bool:
        return self.path is not None and self.path.resolve().parent == SCENARIOS.resolve()

    @property
    def changed_outside(self) -> bool:
        try:
            return self.path is not None and self.path.exists() and read_bytes(self.path) != self.data
        except BadInput:
            return True

    def save(self, text: str, path: Path) -> str:
        """Gives the text as saved, whose picture may have a new name. An unchanged file keeps its bytes."""
        if path.parent == own_scenarios():
            with suppress(OSError):  # which the writing will report
                path.parent.mkdir(parents=True, exist_ok=True)
        text = beside(text, self.path.parent if self.path else None, path)
        data = self.data if text == self.text and self.data is not None else text.encode()
        write_whole(path, data)
        self.text = text
        self.path = path
        self.data = data
        self.drop_spare()
        return text

    def keep_spare(self, text: str) -> None:
        if text == self.text:
            self.drop_spare()
            return
        with suppress(BadInput):  # a full disk will be reported when the scenario itself is saved
            kept = {"path": self.path and str(self.path), "saved": self.text, "text": text}
            write_whole(self.spare, json.dumps(kept).encode(), make_folder=True)

    def drop_spare(self) -> None:
        with suppress(OSError):
            self.spare.unlink()


def opened(path: Path) -> Document:
    return Document(read_text(path), path.absolute(), read_bytes(path))


def left_over() -> tuple[Document, str] | None:
    """The newest work that was neither saved nor thrown away: its document, and the edited text."""
    for spare in sorted(_spares().glob("*.json"), key=lambda path: -path.lstat().st_mtime):
        with suppress(BadInput, ValueError, KeyError, TypeError):
            kept = json.loads(read_bytes(spare, 16 * MOST_BYTES))
            path = Path(kept["path"]) if kept["path"] else None
            saved = str(kept["saved"])
            same = path and path.is_file() and read_text(path) == saved
            data = read_bytes(path) if path and same else None
            return Document(saved, path, data, spare), str(kept["text"])
    return None
