"""A handout: each beat's finished picture beside its words."""

import json
import shutil
import tempfile
from pathlib import Path

import fontpkg_inter
import imageio.v3 as imageio
import typst
from PIL import Image

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Deck, Slide

_WIDEST_PICTURE = 1280  # pixels; about 260 to the inch on the page


def write_pdf(path: Path, deck: Deck) -> None:
    # Typst reads only from its source's folder, so everything is gathered in one.
    with tempfile.TemporaryDirectory() as root:
        handout = {
            "title": printable(deck.title),
            "language": deck.language,
            "sections": [
                {
                    "title": printable(section.title),
                    "beats": [
                        _beat(slide, Path(root, f"{scene}-{beat}.pdf"))
                        for beat, slide in enumerate(section.slides)
                    ],
                }
                for scene, section in enumerate(deck.sections)
            ],
        }
        pages = typst.compile(
            Path(shutil.copy(ASSETS / "handout.typ", root)),
            font_paths=[fontpkg_inter.ROOT],
            sys_inputs={"handout": json.dumps(handout)},
        )
    path.write_bytes(pages)


def _beat(slide: Slide, picture: Path) -> dict[str, str]:
    poster = Image.fromarray(imageio.imread(slide.poster, mode="RGB"))
    poster.thumbnail((_WIDEST_PICTURE, _WIDEST_PICTURE))
    # A one-page PDF around a JPEG: Typst copies that as it is, but would keep an image decoded in memory.
    poster.save(picture, quality=90, subsampling="4:4:4", optimize=True)
    return {"picture": picture.name, "words": printable(slide.words)}
