"""Layout faults in the film and in the GIFs, and a contact sheet of the film."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from fitreel.export.pictures.still import write_sheet, write_thumbnail
from fitreel.pipeline.builder import Artifact
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.narration import captioned
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.worker import Tick
from fitreel.results import LayoutFault
from fitreel.stage.engine.record import Frame

FAULTS = "faults.json"


def find_faults(request: Request, sheet: Path | None) -> list[LayoutFault]:
    builder = request.builder
    with request.writing([sheet] if sheet else []) as drafts:
        film = {job: _faults(job, sheet is not None) for job in captioned(request)}
        gifs = {job: _faults(job, False) for job in request.gif_jobs()}
        builder.make("Checking", [*film.values(), *gifs.values()])
        if sheet:
            write_sheet(drafts[sheet], _thumbnails(film))
    return [
        LayoutFault(job.name, layout, **fault)
        for layout, artifacts in (("film", film), ("gif", gifs))
        for job, artifact in artifacts.items()
        for fault in json.loads((builder.folder(artifact) / FAULTS).read_text())
        if layout == "film"
        or fault["beat"] in {job.timeline.beats[beat].name for beat in job.timeline.gif_beats}
    ]


def _faults(job: SceneJob, with_pictures: bool) -> Artifact:
    def build(folder: Path, tick: Tick) -> None:
        def keep(frame: Frame) -> None:
            write_thumbnail(folder / f"{frame.beat}-{frame.index}.png", frame.pixels)

        faults = job.inspect(keep if with_pictures else None)
        (folder / FAULTS).write_text(json.dumps([asdict(fault) for fault in faults]))
        tick()

    return Artifact(digest("inspection", job.key, with_pictures), build, 1, job.load)


def _thumbnails(artifacts: Mapping[SceneJob, Artifact]) -> Iterator[tuple[str, Path]]:
    for job, artifact in artifacts.items():
        pictures = {
            tuple(map(int, path.stem.split("-"))): path for path in job.builder.folder(artifact).glob("*.png")
        }
        for (beat, frame), path in sorted(pictures.items()):
            yield f"{job.name}: {job.timeline.beats[beat].name}, frame {frame}", path
