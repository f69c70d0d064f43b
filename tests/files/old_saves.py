"""Saves as earlier formats wrote them."""

import json
from pathlib import Path

from sim.files.saves import envelope


def format_1_naming(picture, folder):
    content = json.loads((Path(__file__).parent / "fixtures" / "save-1.hotlz").read_bytes())["content"]
    content["scenario"]["table"]["picture"] = str(picture)
    file = json.loads(envelope.seal(envelope.compact(content))) | {"format": 1}
    path = folder / "old.hotlz"
    path.write_text(json.dumps(file))
    return path
