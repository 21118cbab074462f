"""A file that a picture or a font is read from."""

import hashlib
import stat
from pathlib import Path

from fitreel.core.errors import OptionError
from fitreel.stage.frame.brand import InputFile


def input_file(path: Path, kind: str, most_megabytes: int, index: int = 0) -> InputFile:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise OptionError(f"The {kind} {path} is a folder or a device. Name a file.")
        if status.st_size > most_megabytes * 1e6:
            raise OptionError(f"The {kind} {path} is over {most_megabytes} MB. Use a smaller file.")
        with path.open("rb") as stream:
            return InputFile(path.absolute(), hashlib.file_digest(stream, "sha256").hexdigest(), index)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise OptionError(f"Cannot read the {kind} {path}: {reason}. Check its name.") from error
