"""The folder of someone's own voice: which file belongs to which beat."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob
from fitreel.spelling import unknown

SUFFIXES = (".wav", ".mp3", ".m4a", ".flac", ".aac", ".aif", ".aiff", ".ogg", ".opus")


def address(scene: str, beat: str) -> str:
    """The name of a beat's recording, without its extension."""
    return f"{scene}.{beat}"


def recordings_in(request: Request) -> list[Path]:
    """Hidden files, and those that are not sound, are whatever else a system or an editor keeps there."""
    if "recordings" not in request.settings.options:
        return []
    folder = at_home(request.settings.options["recordings"])
    try:
        return sorted(
            path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.name[0] != "."
        )
    except (OSError, ValueError) as error:
        raise OptionError(
            f"Cannot read the folder of recordings {folder}: {getattr(error, 'strerror', error)}. "
            "Give --recordings a folder of files named SCENE.BEAT.wav."
        ) from error


def matched_recordings(request: Request, jobs: Sequence[SceneJob]) -> dict[str, Path]:
    """By address, for the beats that these jobs play. Any other file must be for a beat that they leave out."""
    files: dict[str, Path] = {}
    for path in recordings_in(request):
        if (other := files.setdefault(_folded(path.stem), path)) is not path:
            raise OptionError(f"{other} and {path.name} are recordings of the same beat. Remove one.")
    playing = [address(job.name, beat.name) for job in jobs for beat in job.timeline.beats]
    matched = {name: files[_folded(name)] for name in playing if _folded(name) in files}
    for path in files.values():
        if path not in matched.values():
            _check_left_out(path, request, jobs, playing)
    return matched


def _check_left_out(path: Path, request: Request, jobs: Sequence[SceneJob], playing: Sequence[str]) -> None:
    scene = path.stem.rpartition(".")[0]
    real = [
        *_addresses(request, next((job.name for job in jobs if _folded(job.name) == _folded(scene)), scene))
    ]
    if _folded(path.stem) not in map(_folded, real):
        nearest = unknown("beat", path.stem, real or dict.fromkeys(playing), f"the recording {path}")
        raise OptionError(
            f"{nearest} A recording is named SCENE.BEAT{path.suffix}, as `fitreel list` shows them."
        )


def _addresses(request: Request, scene: str) -> Iterator[str]:
    beats = request.beats_by_name(scene) or request.beats_by_name(scene := scene.lower()) or ()
    return (address(scene, beat) for beat in dict.fromkeys(beats))


def _folded(name: str) -> str:
    """File systems differ in how they keep capitals and accents."""
    return unicodedata.normalize("NFC", name).casefold()
