"""One module for each kind of output."""

from collections.abc import Callable, Collection, Mapping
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


def refuse_unsuited(given: Mapping[str, object], suffixes: Collection[str], output: str) -> None:
    """An option that is `given` must suit the output. One that a lesson stores waits for a format that it suits."""
    for option, needed in ONLY_FOR.items():
        if given.get(option) and {*needed}.isdisjoint(suffixes):
            raise OptionError(f"{flag(option)} is for {', '.join(needed)} files, not for {output}.")


def maker_for(out: Path, given: Mapping[str, object]) -> Callable[["Request", Path], list[Path]]:
    suffix = out.suffix.lower()
    if suffix not in MAKERS:
        raise unknown("extension", suffix, MAKERS, f"-o {out}")
    refuse_unsuited(given, [suffix], suffix)
    module, maker = MAKERS[suffix]
    return getattr(import_module(f"fitreel.formats.{module}"), maker)
