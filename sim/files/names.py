"""Names for the files that we make, which every system accepts."""

import re

LONGEST = 80  # characters
MOST_BYTES = 200  # most systems allow 255, and a caller may add a date and a suffix

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
# Windows takes these for devices, in any letter case and whatever follows a dot.
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def file_name(text: str) -> str:
    """The text as a file's name, without its suffix."""
    name = _FORBIDDEN.sub(" ", text).strip(" .")[:LONGEST]
    name = name.encode(errors="ignore")[:MOST_BYTES].decode(errors="ignore").rstrip(" .")
    if device := _DEVICE.match(name):
        name = f"{device[0]}_{name[device.end() :]}"
    return name or "Game"
