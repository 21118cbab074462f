"""The logo, font and footer that the options name, and any other picture."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fitreel.stage.frame.brand import Brand, InputFile


def picture_at(path: Path) -> InputFile:
    return InputFile(path, hashlib.sha256(path.read_bytes()).hexdigest())


def brand_of(options: Mapping[str, Any]) -> Brand:
    return Brand(footer=options.get("footer", ""))
