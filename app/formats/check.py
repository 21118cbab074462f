"""Layout faults in the film and in the GIFs, and a contact sheet of the film."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from fitreel.export.pictures.still import write_sheet, write_thumbnail
from fitreel.pipeline.builder import Part
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.request import Production
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.workers import Tick
from fitreel.results import LayoutFault
from fitreel.stage.engine.record import Frame

FAULTS = "faults.json"


def find_faults(production: Production, sheet: Path | None) -> list[LayoutFault]:
    shop = production.shop
    with production.writing([sheet] if sheet else []) as drafts:
        film = {take: _inspection(take, sheet is not None) for take in production.film_takes()}
        gifs = {take: _inspection(take, False) for take in production.gif_takes()}
        shop.make("Checking", [*film.values(), *gifs.values()])
        if sheet:
            write_sheet(drafts[sheet], _thumbnails(film))
    return [
        LayoutFault(take.role.name, layout, **fault)
        for layout, parts in (("film", film), ("gif", gifs))
        for take, part in parts.items()
        for fault in json.loads((shop.folder(part) / FAULTS).read_text())
        if layout == "film"
        or fault["beat"] in {take.script.beats[beat].name for beat in take.script.gif_beats}
    ]


def _inspection(take: Take, with_pictures: bool) -> Part:
    def build(folder: Path, tick: Tick) -> None:
        def keep(frame: Frame) -> None:
            write_thumbnail(folder / f"{frame.beat}-{frame.index}.png", frame.pixels)

        faults = take.inspect(keep if with_pictures else None)
        (folder / FAULTS).write_text(json.dumps([asdict(fault) for fault in faults]))
        tick()

    return Part(digest("inspection", take.key, with_pictures), build, 1, take.load)


def _thumbnails(parts: Mapping[Take, Part]) -> Iterator[tuple[str, Path]]:
    for take, part in parts.items():
        pictures = {
            tuple(map(int, path.stem.split("-"))): path for path in take.shop.folder(part).glob("*.png")
        }
        for (beat, frame), path in sorted(pictures.items()):
            yield f"{take.role.name}: {take.script.beats[beat].name}, frame {frame}", path
