"""What an MP4 and a MOV share: the beats in order, their sound, and captions and chapters beside the file."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from fitreel.export.video.captions import Subtitle, write_srt, write_vtt
from fitreel.export.video.chapters import Chapter, merge_short, write_chapters
from fitreel.pipeline.builder import Artifact
from fitreel.pipeline.clips import SEGMENT
from fitreel.pipeline.narration import narrated
from fitreel.pipeline.outputs import check_targets
from fitreel.pipeline.recordings import recordings_in
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.sound import SOUNDTRACK, BeatOrder, soundtrack

Writer = Callable[[Path, Sequence[Path], int, Path | None, Sequence[Subtitle], Sequence[Chapter], str], None]


def assemble(
    request: Request,
    jobs: Sequence[SceneJob],
    out: Path,
    segments: Callable[[SceneJob, int], list[Artifact]],
    write: Writer,
    uncompressed_sound: bool = False,
) -> list[Path]:
    builder = request.builder
    srt, vtt, listing = (out.with_suffix(suffix) for suffix in (".srt", ".vtt", ".chapters.txt"))
    # An earlier film's chapters would be wrong for this one, so they are replaced too.
    targets = [srt, vtt, listing, out] if len(jobs) > 1 or listing.exists() else [srt, vtt, out]
    check_targets(targets, recordings_in(request))
    with request.writing(targets) as drafts:
        narration = narrated(request, jobs)
        order = [(job, beat) for job in narration.jobs for beat in range(len(job.timeline.beats))]
        pictures = [artifact for job, beat in order for artifact in segments(job, beat)]
        sound = soundtrack(order, narration.voices, uncompressed=uncompressed_sound)
        builder.make("Drawing", [*pictures, sound] if sound else pictures)

        captions = _captions(order)
        chapters = _chapters(narration.jobs) if listing in targets else []
        write_srt(drafts[srt], captions)
        write_vtt(drafts[vtt], captions)
        if chapters:
            write_chapters(drafts[listing], chapters)
        write(
            drafts[out],
            [builder.folder(artifact) / SEGMENT for artifact in pictures],
            jobs[0].brief.fps,
            builder.folder(sound) / SOUNDTRACK if sound else None,
            captions if narration.captions == "track" else (),
            chapters,
            request.settings.language,
        )
    return targets


def _captions(order: BeatOrder) -> list[Subtitle]:
    captions, frames = [], 0
    for job, index in order:
        beat, start = job.timeline.beats[index], frames / job.brief.fps
        captions += [Subtitle(start + cue.start, start + cue.end, cue.lines) for cue in beat.cues]
        frames += beat.frames
    return captions


def _chapters(jobs: Sequence[SceneJob]) -> list[Chapter]:
    lengths = (sum(beat.frames for beat in job.timeline.beats) / job.brief.fps for job in jobs)
    spans = pairwise(accumulate(lengths, initial=0.0))
    return merge_short([Chapter(*span, job.timeline.title) for span, job in zip(spans, jobs, strict=True)])
