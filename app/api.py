"""The verbs. Each imports only what it needs, since start-up is much of a short command's time."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from fitreel.config.options import CheckOptions, File, FitOptions, LessonOptions, RenderOptions
from fitreel.config.resolve import settle
from fitreel.core.errors import OptionError
from fitreel.data.catalog import BUNDLED
from fitreel.data.load import at_home
from fitreel.formats import maker_for, refuse_unsuited
from fitreel.results import Checked, Fit, Rendered
from fitreel.scenes import SUMMARIES

if TYPE_CHECKING:
    from fitreel.pipeline.loading import Wanted
    from fitreel.pipeline.request import Request


def list(*scenes: "Wanted", **options: Unpack[CheckOptions]) -> dict[str, Sequence[Any]]:
    """The names of the scenes and of the bundled data sets. Given scenes or any option, the beats."""
    if not (scenes or any(value is not None for value in options.values())):
        return {"scenes": [*SUMMARIES], "datasets": [*BUNDLED]}
    from fitreel.formats.beats import beats_of
    from fitreel.pipeline.request import open_request

    with open_request(scenes, settle(options, CheckOptions)) as request:
        request.note_unsaid()
        return beats_of(request, with_extras=bool(scenes))


def fit(**options: Unpack[FitOptions]) -> Fit:
    """The true minimum and the end of a training run, without drawing anything."""
    from fitreel.formats.fit import fit_of

    return fit_of(settle(options, FitOptions))


def render(*scenes: "Wanted", out: File | None = None, **options: Unpack[RenderOptions]) -> Rendered:
    """Renders scenes, or the default lesson. The extension of `out` picks the format."""
    from fitreel.pipeline.request import open_request

    settings = settle(options, RenderOptions)
    make = maker_for(Path("film.mp4") if out is None else _path(out), options)
    with open_request(scenes, settings) as request:
        path = _default_path(scenes, options.get("data"), request) if out is None else _path(out)
        request.note_unsaid()
        files = make(request, path)
        return Rendered(path, tuple(files), tuple(request.builder.notes))


def check(*scenes: "Wanted", out: File | None = None, **options: Unpack[CheckOptions]) -> Checked:
    """Finds layout faults without encoding anything. `out` names a PNG for a contact sheet."""
    from fitreel.formats.check import find_faults
    from fitreel.pipeline.request import open_request

    settings = settle(options, CheckOptions)
    sheet = None if out is None else _path(out)
    if sheet and sheet.suffix.lower() != ".png":
        raise OptionError(f"A contact sheet is a .png file, not {out}.")
    with open_request(scenes, settings) as request:
        request.note_unsaid()
        return Checked(tuple(find_faults(request, sheet)), sheet, tuple(request.builder.notes))


def kit(*scenes: "Wanted", out: File, **options: Unpack[RenderOptions]) -> Rendered:
    """Writes a GIF, an MP4 and a still of each scene into the folder `out`, with a Markdown page."""
    from fitreel.formats.kit import make_kit
    from fitreel.pipeline.request import open_request

    folder = _path(out)
    refuse_unsuited(options, (".gif", ".png", ".html"), "a kit")  # its clips are silent, like a deck's
    with open_request(scenes, settle(options, RenderOptions)) as request:
        request.note_unsaid()
        return Rendered(folder, tuple(make_kit(request, folder)), tuple(request.builder.notes))


def lesson(
    *scenes: "Wanted", out: File | None = None, outline: bool = False, **options: Unpack[LessonOptions]
) -> str:
    """The text of a lesson file that holds these scenes, these options and every word. `out` saves it.

    An `outline` holds only the running order, and what differs from the defaults.
    """
    from fitreel.formats.lesson import lesson_text, save_lesson
    from fitreel.pipeline.request import open_request

    with open_request(scenes, settle(options, LessonOptions)) as request:
        if out is None:
            return lesson_text(request, Path(), outline)
        text = lesson_text(request, _path(out).parent, outline)
        save_lesson(request, text, _path(out))
        return text


def _path(out: File) -> Path:
    if not isinstance(out, str | PathLike):
        raise OptionError(f"`out` must be a path, not {out!r}.")
    return at_home(out)


def _default_path(scenes: Sequence["Wanted"], data: object, request: "Request") -> Path:
    """Such as renders/descent-houses.mp4: what is shown, then the data if an option chose it."""
    settings = request.settings
    if everything := [scene for scene in scenes if scene in ("all", "all@all")]:
        words = [str(everything[0])]
    elif scenes:
        words = [word for slot in request.slots for word in (slot.name, *slot.entry.keep)]
    else:
        words = [Path(settings.options.get("lesson", "lesson")).stem]
    if data is not None:
        words.append(Path(settings.dataset.name).stem[:40])
    return Path("renders", re.sub(r"[^\w-]+", "-", "-".join(words)[:150]).strip("-") + ".mp4")
