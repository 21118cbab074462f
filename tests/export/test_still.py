import numpy as np
from PIL import Image
from sample_film import flat

from fitreel.export.pictures.still import write_png, write_sheet, write_thumbnail


def test_png_is_lossless(tmp_path):
    pixels = np.random.default_rng(0).integers(256, size=(18, 32, 4), dtype=np.uint8)
    pixels[..., 3] = 255
    write_png(tmp_path / "still.part", pixels)
    with Image.open(tmp_path / "still.part") as image:
        assert image.format == "PNG"
        assert np.array_equal(image, pixels[..., :3])


def test_sheet_shows_each_picture_in_reading_order_above_its_label(tmp_path):
    colors = [(200, 20 * number, 0) for number in range(6)]
    for color in colors:
        write_thumbnail(tmp_path / str(color), flat(color, (1280, 720)))
    write_sheet(tmp_path / "sheet", [("beat\n<1>", tmp_path / str(color)) for color in colors])
    with Image.open(tmp_path / "sheet") as image:
        sheet = np.array(image)
    corners = []
    for color in colors:
        rows, columns = np.nonzero((sheet == color).all(axis=2))
        assert (np.ptp(columns) + 1) * 9 == (np.ptp(rows) + 1) * 16
        assert sheet[rows.max() + 1 : rows.max() + 25, columns.min() : columns.max()].min() < 50
        corners.append((rows.min(), columns.min()))
    assert corners == sorted(corners)
