"""Pictures for an article: a GIF, an MP4 and a still of each scene, with a page that shows them."""

import shutil
from pathlib import Path

from fitreel.export.pictures.article import Figure, write_article
from fitreel.formats.alpha import with_alpha
from fitreel.formats.gif import GIF
from fitreel.formats.loop import Limits, collect_loop, loop_of
from fitreel.pipeline.clips import SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob

PAGE = "article.md"


def make_kit(request: Request, folder: Path) -> list[Path]:
    """A card has only its still."""
    from fitreel.export.video.mp4 import write_mp4

    builder, settings, jobs = request.builder, request.settings, request.gif_jobs()
    targets = [*(folder / name for job in jobs for name in _files(job)), folder / PAGE]
    with request.writing(targets) as drafts:
        moving = [job for job in jobs if not job.brief.card]
        standing = [with_alpha(job, settings) for job in request.still_jobs()]
        gifs = {job: loop_of(GIF, with_alpha(job, settings), Limits.of(settings)) for job in moving}
        clips = {
            job: [each for beat in job.timeline.gif_beats for each in segments(job, beat)] for job in moving
        }
        posters = {job: stills(job, [job.timeline.poster]) for job in standing}
        builder.make(
            "Drawing",
            [*gifs.values(), *(each for clip in clips.values() for each in clip), *posters.values()],
        )

        # Two entries may be alike, and so share an artifact.
        for job in moving:
            gif, video, _ = (drafts[folder / name] for name in _files(job))
            collect_loop(job, gifs[job], gif)
            write_mp4(video, [builder.folder(each) / SEGMENT for each in clips[job]], job.brief.fps)
        for job, poster in posters.items():
            shutil.copyfile(
                builder.folder(poster) / last_frame(job.timeline.poster), drafts[folder / _files(job)[-1]]
            )
        write_article(drafts[folder / PAGE], request.title, [*map(_figure, jobs)], request.credit)
    return targets


def _files(job: SceneJob) -> list[str]:
    return [f"{job.name}.{suffix}" for suffix in (("png",) if job.brief.card else ("gif", "mp4", "png"))]


def _figure(job: SceneJob) -> Figure:
    """Where it has no words, its name stands in."""
    timeline, name = job.timeline, job.name.replace("-", " ").capitalize()
    if card := job.brief.card:
        words = card.text if card.say is None else card.say
        return Figure(card.title, words, card.read_out or words.strip() or name, *_files(job))
    title = timeline.title.strip() or name
    said = [words for beat in timeline.gif_beats if (words := timeline.beats[beat].words.strip())]
    alt = f"{title}{'.' * title[-1].isalnum()} {said[-1]}" if said else title
    return Figure(title, " ".join(said), alt, *_files(job))
