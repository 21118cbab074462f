"""One module for each kind of output."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fitreel.core.errors import OptionError, flag
from fitreel.spelling import unknown

if TYPE_CHECKING:
    from fitreel.pipeline.request import Request

# By the output's extension: the module and the function that make it.
MAKERS = {
    ".mp4": ("mp4", "make_film"),
    ".mov": ("mov", "make_footage"),
    ".gif": ("gif", "make_gif"),
    ".webp": ("webp", "make_webp"),
    ".png": ("png", "make_still"),
    ".svg": ("svg", "make_svg"),
    ".pptx": ("slides", "make_pptx"),
    ".html": ("slides", "make_html"),
    ".pdf": ("slides", "make_pdf"),
}
FILMS = (".mp4", ".mov")
ONLY_FOR = {
    **dict.fromkeys(("voice", "voice_name", "recordings", "captions"), FILMS),
    "quality": (*FILMS, ".pptx", ".html"),
    "max_mb": (".gif", ".webp"),
    "transparent": (".png", ".svg", ".webp", ".gif", ".mov"),
}


def maker_for(out: Path, given: Mapping[str, object]) -> Callable[["Request", Path], list[Path]]:
    """An option that is `given` must suit the format. One that a lesson stores waits for a format that it suits."""
    suffix = out.suffix.lower()
    if suffix not in MAKERS:
        raise unknown("extension", suffix, MAKERS, f"-o {out}")
    for option, needed in ONLY_FOR.items():
        if given.get(option) and suffix not in needed:
            raise OptionError(f"{flag(option)} is for {', '.join(needed)} files, not for {suffix}.")
    module, maker = MAKERS[suffix]
    return getattr(import_module(f"fitreel.formats.{module}"), maker)
