import base64
import io
import os
from pathlib import Path
from xml.etree import ElementTree

import fontpkg
import numpy as np
import pytest
from PIL import ExifTags, Image

import fitreel
from fitreel.config.branding import picture_at
from fitreel.stage import Ball, Fill, Label, LessonScene, Sketch
from fitreel.stage.frame.layout import Region
from fitreel.stage.picture import picture_in

GREEN, BACKGROUND = (0, 200, 0), (16, 20, 28)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">{}</svg>'
HALVES = SVG.format('<rect width="4" height="2" fill="#00c800"/><path d="M0 0L2 2H0Z" fill="#f00"/>')


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def showing(make):
    class Shown(LessonScene):
        sentences = {"only": ""}

        def construct(self):
            self.add(*make(self.layout))
            with self.beat("only"):
                pass

    return Shown


def still(scene, **options):
    return np.asarray(Image.open(fitreel.render(scene, out="still.png", jobs=1, **options).path))


def test_an_svg_logo_keeps_its_shape_and_is_sharp_at_any_size():
    for height in (540, 2160):
        picture = still(
            showing(lambda layout: []), logo=saved("logo.svg", HALVES), size=(height * 16 // 9, height)
        )
        rows, columns = np.nonzero((picture != BACKGROUND).any(axis=-1))
        logo = picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        assert logo.shape[1] == pytest.approx(2 * len(logo), abs=1)
        assert rows.min() > 0.9 * height
        blurred = ~((logo == GREEN).all(axis=-1) | (logo == (255, 0, 0)).all(axis=-1))
        assert blurred.sum() <= 1.5 * len(logo)  # along the diagonal


def test_a_changed_logo_is_drawn_again_and_a_moved_one_is_not(tiny, small, tasks_run):
    for name, color in (("a.png", GREEN), ("a.png", (200, 0, 0)), ("b.png", (200, 0, 0))):
        picture = still(tiny.glide, logo=saved(name, png(Image.new("RGB", (8, 8), color))), **small)
        assert (picture == color).all(axis=-1).sum() >= 49
    assert len(tasks_run) == 2


def test_a_logo_stands_on_a_plate_only_where_it_would_be_lost():
    logo = saved("logo.svg", SVG.format('<circle cx="2" cy="1" r=".8"/>'))
    dark, light = (still(showing(lambda layout: []), logo=logo, theme=theme) for theme in ("dark", "light"))
    assert (dark.min(axis=-1) > 200).sum() > 2000
    assert (light.max(axis=-1) < 100).sum() == pytest.approx(np.pi * (0.4 * 48) ** 2, rel=0.1)


def test_a_photograph_is_turned_as_its_camera_says():
    photo, exif = Image.new("RGB", (80, 40), GREEN), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation] = 6  # its left side is the top
    photo.save("photo.jpg", exif=exif)
    mark = picture_in(Region(0, 0, 4, 2), picture_at(Path("photo.jpg")))
    assert (mark.bounds.width, mark.bounds.height) == pytest.approx((1, 2))
    assert mark.pixels[[9, -9], 60, :3] == pytest.approx(np.array([(255, 0, 0), GREEN]), abs=6)


def test_sixteen_bit_grey_keeps_its_tone():
    saved("grey.png", png(Image.fromarray(np.full((4, 4), 100 * 257, np.uint16))))
    assert picture_in(Region(0, 0, 1, 1), picture_at(Path("grey.png"))).pixels[9, 9].tolist() == [
        100,
        100,
        100,
        255,
    ]


NOISE = png(Image.fromarray(np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)))
FONT = Path(fontpkg.path("Inter")).read_bytes()


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("logo", None, "Cannot read the picture"),
        ("logo", b"", "damaged"),
        ("logo", NOISE[:6000], "damaged"),
        ("logo", "<html/>", "damaged"),
        ("logo", HALVES[:-9], "damaged"),
        ("logo", lambda: png(Image.new("1", (9000, 8000))), "over 64 million pixels"),
        ("logo", 31_000_000, "over 30 MB"),
        ("logo", SVG.format('<image href="other.png" width="4" height="2"/>'), "refers to another file"),
        ("logo", SVG.format('<use href="other.svg#a"/>'), "refers to another file"),
        ("logo", SVG.format('<style>@import "other.css";</style>'), "refers to another file"),
        ("logo", SVG.format("<g fill=\"url( 'other.svg#a')\"/>"), "refers to another file"),
        ("font", None, "Cannot read the font"),
        ("font", b"", "damaged"),
        ("font", NOISE, "damaged"),
        ("font", FONT[: len(FONT) // 2], "damaged"),
        ("font", 101_000_000, "over 100 MB"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_an_unfit_file_is_refused_before_any_drawing(option, content, message, tiny, command, tasks_run):
    name = {"logo": "mine.png", "font": "mine.ttf"}[option]
    if isinstance(content, int):
        os.truncate(saved(name, b""), content)
    elif content is not None:
        saved(name, content() if callable(content) else content)
    result = command("render", tiny.glide, f"--{option}", name, "-o", "out.png")
    assert result.code and message in result.err and name in result.err
    assert not tasks_run


def test_an_svg_may_use_what_it_holds():
    dot = base64.b64encode(png(Image.new("RGB", (2, 2), GREEN))).decode()
    inside = f'<clipPath id="c"><rect width="2" height="2"/></clipPath><image id="i" href="data:image/png;base64,{dot}"/>'
    saved("logo.svg", SVG.format(f'<defs>{inside}</defs><use href="#i" clip-path="url(\'#c\')"/>'))
    pixels = picture_in(Region(0, 0, 1, 1), picture_at(Path("logo.svg"))).pixels
    assert pixels[30, [30, -30]].tolist() == [[*GREEN, 255], [0, 0, 0, 0]]


def test_an_unknown_family_names_near_ones(tiny):
    with pytest.raises(fitreel.OptionError, match="nearest are: Inter"):
        fitreel.render(tiny.glide, out="a.png", font="Intre")


def test_a_logo_is_never_overwritten(tiny):
    with pytest.raises(fitreel.OutputError, match="is an input"):
        fitreel.render(tiny.glide, out="logo.png", logo=saved("logo.png", NOISE))
    assert Path("logo.png").read_bytes() == NOISE


def test_in_an_svg_the_footer_stays_text_and_the_logo_a_drawing_without_scripts(tiny):
    footer = '#read("x") $a$ {x} </g><b>&amp; 50%'
    logo = saved("logo.svg", HALVES.replace("<rect", "<script>1</script><rect"))
    elements = [
        *ElementTree.parse(fitreel.render(tiny.glide, out="a.svg", footer=footer, logo=logo).path).iter()
    ]
    assert footer in [each.get("aria-label") for each in elements]
    (link,) = (value for each in elements for value in each.attrib.values() if "image/svg+xml" in value)
    drawing = ElementTree.fromstring(base64.b64decode(link.partition(",")[2]))
    assert [each.tag.rpartition("}")[2] for each in drawing] == ["rect", "path"]


@pytest.mark.parametrize("transparent", [False, True])
def test_the_picture_fades_out_above_the_footer(transparent):
    flooded = showing(lambda layout: [Sketch(lambda: [Fill(layout.frame.corners, "#00C800")])])
    column = still(flooded, footer="Mine", transparent=transparent)[:, 960]
    shown = column[:, 3] / 255 if transparent else (column[:, 1] - BACKGROUND[1]) / (200 - BACKGROUND[1])
    assert (shown[:960].min(), shown[-72:].max()) == (1, 0)
    assert (np.diff(shown) <= 0).all() and ((shown > 0) & (shown < 1)).sum() > 15
    assert not transparent or (column[shown > 0.3, 1] > 195).all()  # it grows no darker as it fades


@pytest.mark.parametrize(
    ("make", "options", "detail"),
    [
        (lambda layout: [Label("fine", layout.stage.at(0.5, 0.1))], {"footer": "Mine"}, None),
        (
            lambda layout: [Label("low", layout.footer.center)],
            {"footer": "Mine"},
            "“low” runs into the footer",
        ),
        (lambda layout: [Ball(layout.footer.center)], {"footer": "Mine"}, "a dot runs into the footer"),
        (lambda layout: [], {"footer": "Mine " * 50}, "the footer is cut"),
        (lambda layout: [Label("top", layout.frame.at(0.5, 0.92))], {"size": "180x320"}, "phone's player"),
        (lambda layout: [Label("low", layout.frame.at(0.5, 0.13))], {"size": "180x320"}, "phone's player"),
        (lambda layout: [Label("low", layout.frame.at(0.5, 0.13))], {"size": "320x180"}, None),
    ],
)
def test_check_guards_the_footer_and_what_a_phone_covers(make, options, detail):
    faults = fitreel.check(showing(make), fps=4, jobs=1, **options).faults
    assert bool(faults) == bool(detail)
    assert all(detail in fault.detail for fault in faults)
