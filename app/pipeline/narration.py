"""How a film's words reach the viewer: who says them, where their captions go, and the pace that this sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.pipeline.recordings import address, matched_recordings
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob, joined
from fitreel.pipeline.sound import Line, Voices, listen, seconds_of, speak
from fitreel.stage.numerals import numerals_of


@dataclass(frozen=True)
class Narration:
    jobs: list[SceneJob]
    captions: str  # picture, track or none
    voices: Voices


@dataclass(frozen=True)
class _Script:
    captions: str
    recorded: Mapping[Line, Path]
    unrecorded: Sequence[Line]  # those that have words


def captioned(request: Request) -> list[SceneJob]:
    """The film's jobs in the film's layout, at the pace of reading. Nothing is spoken or decoded."""
    jobs = request.film_jobs()
    return _paced(jobs, _script(request, jobs).captions, {})


def narrated(request: Request, jobs: Sequence[SceneJob]) -> Narration:
    """The film's jobs, with each beat as long as its recording or its speech needs."""
    settings, builder = request.settings, request.builder
    voice, script = _voice_name(settings), _script(request, jobs)
    voices = listen(builder, script.recorded)
    if "recordings" in settings.options and script.unrecorded:
        builder.note(_unrecorded_note(script, voice is not None))
    if voice is not None:
        in_english = numerals_of(settings.language).in_english
        voices |= speak(builder, voice, {line: in_english(line.words) for line in script.unrecorded})
    return Narration(_paced(jobs, script.captions, voices), script.captions, voices)


def _script(request: Request, jobs: Sequence[SceneJob]) -> _Script:
    options = request.settings.options
    has_voice = bool(options.get("voice") or "voice_name" in options)
    if not (has_voice or "recordings" in options):
        return _Script(options.get("captions", "picture"), {}, ())
    jobs = _paced(jobs, "track", {})
    files, recorded, unrecorded = matched_recordings(request, jobs), {}, []
    for job in jobs:
        for beat in job.timeline.beats:
            if file := files.get(address(job.name, beat.name)):
                recorded[Line.of(job, beat)] = file
            elif beat.words:
                unrecorded.append(Line.of(job, beat))
    # Most players start with a track turned off, which would lose the words that nobody says.
    usual = "track" if has_voice or not unrecorded else "picture"
    return _Script(options.get("captions", usual), recorded, unrecorded)


def _paced(jobs: Sequence[SceneJob], captions: str, voices: Voices) -> list[SceneJob]:
    if captions == "picture" and not voices:
        return joined(jobs)
    speech: dict[str, dict[str, float]] = {job.name: {} for job in jobs}
    for line, samples in voices.items():
        # A scene may give two beats one name.
        speech[line.scene][line.beat] = max(seconds_of(samples), speech[line.scene].get(line.beat, 0))
    return joined(job.but(captions=captions == "picture", speech=speech[job.name]) for job in jobs)


def _unrecorded_note(script: _Script, has_voice: bool) -> str:
    names = dict.fromkeys(address(line.scene, line.beat) for line in script.unrecorded)
    instead = {
        "picture": "The captions are in the picture, and stay long enough to read.",
        "track": "Those words are only in the captions.",
        "none": "Those words are only in the caption files.",
    }[script.captions]
    return f"No recording for {', '.join(names)}. {'The voice speaks those words.' if has_voice else instead}"


def _voice_name(settings: Settings) -> str | None:
    if "voice_name" in settings.options:
        return str(at_home(settings.options["voice_name"]))
    if not settings.options.get("voice"):
        return None
    if settings.language.lower().partition("-")[0] != "en":
        raise OptionError(
            f"The default voice speaks English, and the lesson's language is {settings.language!r}. "
            "Choose a Piper voice for it with --voice-name."
        )
    from fitreel.export.audio.speech import DEFAULT_VOICE

    return DEFAULT_VOICE
