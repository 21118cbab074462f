"""The logo, font and footer that the options name, and any other picture."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from fitreel.config.input_files import input_file
from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.stage.frame.brand import Brand, InputFile

MOST_PICTURE_MB = 30
LONGEST_FOOTER = 300  # characters


def picture_at(path: Path) -> InputFile:
    """A PNG, a JPEG or an SVG. It is drawn once, small, so that damage shows before any work is done."""
    from fitreel.stage.frame.picture_file import Unfit, pixels_of, shape_of

    file = input_file(path, "picture", MOST_PICTURE_MB)
    try:
        shape_of(file)
        pixels_of(file, 16, 16)
    except Unfit as reason:
        raise OptionError(f"The picture {path} {reason}.") from None
    except Exception as error:  # each decoder has errors of its own
        raise OptionError(
            f"The picture {path} is damaged, or is not a PNG, a JPEG or an SVG. Save it again as one of those."
        ) from error
    return file


def brand_of(options: Mapping[str, Any]) -> Brand:
    logo = picture_at(at_home(options["logo"])) if options.get("logo") else None
    brand = Brand(logo, footer=_footer(options.get("footer", "")))
    if not options.get("font"):
        return brand
    from fitreel.config.fonts import font_named

    family, plain, bold = font_named(options["font"])
    return replace(brand, family=family, font=plain, bold=bold)


def _footer(text: object) -> str:
    if not isinstance(text, str):
        raise OptionError(f"--footer must be text, not {text!r}.")
    if len(text) > LONGEST_FOOTER:
        raise OptionError(f"--footer is one line of at most {LONGEST_FOOTER} characters, not {len(text):,}.")
    return " ".join(text.splitlines()).strip()
