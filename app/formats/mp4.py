"""An MP4, with its captions and chapters beside it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.export.video.captions import Subtitle, write_srt, write_vtt
from fitreel.export.video.chapters import Chapter, merge_short, write_chapters
from fitreel.export.video.mp4 import write_mp4
from fitreel.pipeline.clips import SEGMENT, segments
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob, joined
from fitreel.pipeline.sound import SOUNDTRACK, BeatOrder, Recordings, record, seconds_of, soundtrack


def make_film(request: Request, out: Path) -> list[Path]:
    builder, jobs = request.builder, request.film_jobs()
    srt, vtt, listing = (out.with_suffix(suffix) for suffix in (".srt", ".vtt", ".chapters.txt"))
    # An earlier film's chapters would be wrong for this one, so they are replaced too.
    targets = [srt, vtt, listing, out] if len(jobs) > 1 or listing.exists() else [srt, vtt, out]
    with request.writing(targets) as drafts:
        recordings: Recordings = {}
        if (voice := _voice_name(request.settings)) is not None:
            jobs = joined(job.but(captions=False) for job in jobs)
            recordings = record(builder, voice, [beat.words for job in jobs for beat in job.timeline.beats])
            jobs = joined(_paced(job, recordings) for job in jobs)

        order = [(job, beat) for job in jobs for beat in job.timeline.shown]
        pictures = [artifact for job, beat in order for artifact in segments(job, beat)]
        sound = soundtrack(order, recordings)
        builder.make("Drawing", [*pictures, sound] if sound else pictures)

        captions = _captions(order)
        chapters = _chapters(jobs) if listing in targets else []
        write_srt(drafts[srt], captions)
        write_vtt(drafts[vtt], captions)
        if chapters:
            write_chapters(drafts[listing], chapters)
        write_mp4(
            drafts[out],
            [builder.folder(artifact) / SEGMENT for artifact in pictures],
            jobs[0].brief.fps,
            builder.folder(sound) / SOUNDTRACK if sound else None,
            captions if voice else (),
            chapters,
            request.settings.language,
        )
    return targets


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


def _paced(job: SceneJob, recordings: Recordings) -> SceneJob:
    return job.but(
        speech={beat.words: seconds_of(recordings[beat.words]) for beat in job.timeline.beats if beat.words}
    )


def _captions(order: BeatOrder) -> list[Subtitle]:
    captions, frames = [], 0
    for job, index in order:
        beat, start = job.timeline.beats[index], frames / job.brief.fps
        captions += [Subtitle(start + cue.start, start + cue.end, cue.lines) for cue in beat.cues]
        frames += beat.frames
    return captions


def _chapters(jobs: Sequence[SceneJob]) -> list[Chapter]:
    lengths = (
        sum(job.timeline.beats[beat].frames for beat in job.timeline.shown) / job.brief.fps for job in jobs
    )
    spans = pairwise(accumulate(lengths, initial=0.0))
    return merge_short([Chapter(*span, job.timeline.title) for span, job in zip(spans, jobs, strict=True)])
