"""Writing a file so that it is either wholly the old one or wholly the new."""

import glob
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from sim.errors import BadInput

ABANDONED = 60  # seconds, after which a part-written file is a killed process's and not a busy one's


def write_whole(path: Path, data: bytes, make_folder: bool = False) -> None:
    target = Path(os.path.realpath(path))  # so that a link stays a link
    stem = f".{target.name[:40]}."
    part = target.parent / f"{stem}{secrets.token_hex(4)}.part"
    try:
        if target.exists() and not target.is_file():
            raise BadInput(f"{path} cannot be written: it is a folder or a device, not a file.")
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with part.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(target)
    except FileNotFoundError:
        raise BadInput(f"{path} cannot be written: there is no folder {target.parent}.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            part.unlink(missing_ok=True)
            for litter in target.parent.glob(f"{glob.escape(stem)}????????.part"):
                if time.time() - litter.stat().st_mtime > ABANDONED:
                    litter.unlink()
