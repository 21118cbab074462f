from contextvars import copy_context
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageFont

from fitreel.config.branding import brand_of
from fitreel.stage.frame.look import Look, current_look
from fitreel.stage.text import Maths, write

FOLDER = Path("/usr/share/fonts/truetype/dejavu")
SERIF, SANS = FOLDER / "DejaVuSerif.ttf", FOLDER / "DejaVuSans.ttf"
pytestmark = pytest.mark.skipif(not SERIF.exists(), reason="needs the DejaVu fonts")


def written(text, font, **style):
    def letters():
        current_look.set(Look(brand=brand_of({"font": font})))
        return write(text, (0, 0), **style)

    return copy_context().run(letters)


def paths(text, font, **style):
    return [glyph.path for glyph in written(text, font, **style).outline.glyphs]


def test_widths_and_capitals_are_the_fonts_own_as_freetype_measures_them():
    for file in (SERIF, SANS, SERIF):
        freetype, letters = ImageFont.truetype(file, 1000), written("minimum", file)
        assert letters.outline.width == pytest.approx(freetype.getlength("minimum") / 1000, rel=0.003)
        assert letters.rise == pytest.approx(-freetype.getbbox("H", anchor="ls")[1] / 1000, abs=0.0012)


def test_a_family_has_its_own_bold_and_a_lone_file_is_thickened():
    bold = ImageFont.truetype(FOLDER / "DejaVuSerif-Bold.ttf", 1000).getlength("minimum") / 1000
    assert written("minimum", "dejavu serif", bold=True).outline.width == pytest.approx(bold, rel=0.003)
    assert paths("minimum", "DejaVu Serif") == paths("minimum", SERIF)

    def stem(**style):
        steps = paths("l", SANS, **style)[0].splitlines()
        return np.ptp([float(step.split()[1]) for step in steps if step != "Z"])

    assert 1.3 < stem(bold=True) / stem() < 2


def test_a_variable_font_is_set_at_both_weights():
    for bold in (False, True):
        assert paths("Cost 12", "Inter", bold=bold) == paths("Cost 12", None, bold=bold)


def test_letters_that_it_lacks_fall_back_and_the_others_stay_its_own(tmp_path):
    assert paths("a₿", SERIF) == paths("a", SERIF) + paths("₿", None)
    file = tmp_path / "own.ttf"  # of a family that is not installed
    names = [name.encode("utf-16-be") for name in ("DejaVu", "Nobody")]
    file.write_bytes(SERIF.read_bytes().replace(*names).replace(b"DejaVu", b"Nobody"))
    mixed, own, other = (written(text, file).outline for text in ("minimum 平", "minimum ", "平"))
    assert mixed.complete
    assert mixed.width == pytest.approx(own.width + other.width, rel=0.003)


def test_numbers_stand_still_in_a_font_whose_digits_differ(tmp_path):
    """Inter's are proportional, and this copy has lost the feature that evens them."""
    file = tmp_path / "uneven.ttf"
    file.write_bytes(brand_of({"font": "Inter"}).font.path.read_bytes().replace(b"tnum", b"tnux"))
    assert paths("1", file) != paths("1", None)
    assert len({written(f"{digit}.{digit * 2} m", file).outline.width for digit in "0123456789"}) == 1


def test_maths_keeps_its_face():
    assert paths(Maths("m = 2"), SERIF) == paths(Maths("m = 2"), None)


def test_a_file_that_has_changed_is_read_again(tmp_path):
    for source in (SERIF, SANS):
        (tmp_path / "font.ttf").write_bytes(source.read_bytes())
        for text in ("word", "word平"):
            assert paths(text, tmp_path / "font.ttf") == paths(text, source)
