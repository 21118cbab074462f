import io
import re
import threading
from base64 import b64decode
from bisect import bisect
from dataclasses import replace
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect
from sample_deck import AWKWARD_SHOWN, END, START, awkward, lesson, lettered, own_font, red, with_slides

from fitreel.export.slides.deck import Section
from fitreel.export.slides.html import write_html

TOLERANCE = 6  # of a colour, between a clip and its poster; frames are 20 apart
DESK = {"viewport": {"width": 640, "height": 360}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
A_SECOND = 10_000_000 // 8  # bytes at 10 Mbit/s

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return lesson(tmp_path_factory.mktemp("clips"))


@pytest.fixture(scope="module")
def slow_deck(tmp_path_factory):
    """A frame a second, so that a clip can be caught in its middle."""
    return lesson(tmp_path_factory.mktemp("clips"), fps=1)


@pytest.fixture(scope="module")
def long_deck(deck):
    """Twelve scenes of four slides."""
    return replace(deck, sections=tuple(Section(f"Scene {number}", (*deck.slides,)) for number in range(12)))


@pytest.fixture(scope="module")
def desk(browser):
    return browser.new_context(**DESK, offline=True)


@pytest.fixture(scope="module")
def phone(browser):
    return browser.new_context(**PHONE, offline=True)


@pytest.fixture
def present(desk, tmp_path):
    """Opens a deck from file://, and fails the test if a window errs or asks for anything outside the file."""
    path = tmp_path / "deck.html"
    requests, errors, pages = [], [], []

    def watch(page):
        pages.append(page)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("popup", watch)
        return page

    def present(deck, device=desk, place=""):
        write_html(path, deck)
        page = watch(device.new_page())
        page.goto(path.as_uri() + place)
        return page

    yield present
    for page in pages:
        page.close()
    assert {url for url in requests if not url.startswith(("blob:", "data:"))} == {path.as_uri()}
    assert not errors


def meaning(picture):
    """Which slide a screenshot shows and how far it has played, or its colour if it shows none."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    colour = image.getpixel((image.width // 2, image.height // 2))
    for index in range(4):
        if abs(colour[0] - red(index)) <= TOLERANCE and abs(colour[2] - 128) <= TOLERANCE:
            return index, round((colour[1] - START) / (END - START), 1)
    return colour


def shows(window, expected):
    for _ in range(200):
        box = window.locator("#screen").bounding_box()
        middle = {"x": box["x"] + box["width"] * 0.45, "y": box["y"] + box["height"] * 0.4}
        if expected(shown := meaning(window.screenshot(clip=middle | {"width": 4, "height": 4}))):
            return shown
        window.wait_for_timeout(100)
    pytest.fail(f"the screen shows {shown}")


def rests_on(window, index, played=1):
    shows(window, lambda shown: shown == (index, played))


def is_at(window, number):
    expect(window.locator("#place")).to_have_text(re.compile(f"^{number} / "))


def plays(window, is_playing=True):
    expect(window.locator("#screen video")).to_have_js_property("paused", not is_playing)


def press(window, *keys):
    for key in keys:
        window.keyboard.press(key)


def speakers_view(page):
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.set_viewport_size({"width": 900, "height": 560})
    expect(speaker.locator("#clock")).to_have_text(re.compile(r"^\d\d:\d\d$"))
    return speaker


def frames_after(page, key, index):
    """The pictures that the browser composes, from a key press until slide `index` has ended."""
    times, frames = [], []
    session = page.context.new_cdp_session(page)

    def record(frame):
        # Chromium encodes frames in parallel, so on a busy machine they arrive out of order.
        place = bisect(times, frame["metadata"]["timestamp"])
        times.insert(place, frame["metadata"]["timestamp"])
        frames.insert(place, meaning(b64decode(frame["data"])))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", record)
    session.send("Page.startScreencast", {"format": "png", "maxWidth": 160})
    while not frames:
        page.wait_for_timeout(25)
    page.keyboard.press(key)
    expect(page.locator("#screen")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_title("Play or pause")).to_have_attribute("value", "ended")
    rests_on(page, index)  # by screenshot, as a busy recording may miss the last frame
    session.remove_listener("Page.screencastFrame", record)
    session.detach()
    return [frame for frame, _ in groupby([*frames, (index, 1)])]


def assert_plays(page, key, previous, index):
    frames = frames_after(page, key, index)
    assert frames[0] == (previous, 1)
    assert {frame[0] for frame in frames[1:]} <= {index}
    assert frames[1:] == sorted(frames[1:])
    assert page.locator("#screen video").evaluate("clip => clip.played.start(0)") == 0


def test_forward_back_and_forward_again_show_no_wrong_frame(present, deck):
    page = present(deck)
    rests_on(page, 0)
    assert_plays(page, "ArrowRight", 0, 1)
    assert frames_after(page, "ArrowLeft", 0) == [(1, 1), (0, 1)]
    assert_plays(page, "ArrowRight", 0, 1)
    assert_plays(page, "r", 1, 1)


def test_a_clicker_or_a_click_crosses_scenes_and_a_reload_keeps_the_place(present, deck):
    page = present(deck)
    press(page, "PageDown", "Space")
    page.mouse.click(300, 100)
    rests_on(page, 3)
    press(page, "PageUp")
    page.reload()
    rests_on(page, 2)


def test_home_end_and_a_typed_number_go_there_and_the_address_follows_at_once(present, long_deck):
    page = present(long_deck, place="#22")
    page.evaluate("addEventListener('keydown', () => window.address = location.hash)")
    for keys, number in [(["End"], 48), (["Home"], 1), ([*"37", "Backspace", "1", "Enter"], 31)]:
        press(page, *keys)
        assert page.evaluate("address") == f"#{number}"
        rests_on(page, (number - 1) % 4)
    press(page, *"999", "Enter")
    is_at(page, 48)
    page.evaluate("location.hash = '6'")
    rests_on(page, 1)


def test_a_clip_can_be_paused_and_scrubbed_from_either_window(present, slow_deck):
    page = present(slow_deck)
    speaker = speakers_view(page)
    for index, (own, other) in enumerate([(page, speaker), (speaker, page)], 1):
        plays(own)  # until it has heard the other, a key here would cross that message
        plays(other)
        press(own, "ArrowRight")
        shows(other, lambda shown, index=index: shown[0] == index)
        press(own, "k")
        plays(own, False)
        plays(other, False)
        own.mouse.move(10, 10)
        own.get_by_label("Time in the clip").click()  # in its middle
        rests_on(own, index, 0.5)
        rests_on(other, index, 0.5)
        press(own, "j", "j")
        rests_on(other, index, 0.3)
        own.mouse.move(20, 10)
        own.get_by_title("Play or pause").click()


def test_a_finished_slide_can_be_scrubbed_back(present, slow_deck):
    page = present(slow_deck, place="#2")
    press(page, "ArrowLeft", *"jjj")
    rests_on(page, 0, 0.8)


def test_blanking_pauses_the_clip_and_shows_in_the_speakers_view(present, slow_deck):
    page = present(slow_deck)
    speaker = speakers_view(page)
    plays(speaker)
    press(speaker, "r", "b")
    shows(page, lambda shown: shown == (0, 0, 0))
    shows(speaker, lambda shown: len(shown) == 3 and 0 < max(shown) < 50)
    expect(speaker.get_by_title("Blank the screen")).to_have_attribute("aria-pressed", "true")
    plays(page, False)
    plays(speaker, False)
    press(page, "ArrowRight")
    plays(page)
    plays(speaker)
    is_at(speaker, 1)


def test_the_speakers_view_shows_picture_and_words_and_steers(present, deck):
    page = present(deck)
    speaker = speakers_view(page)
    rests_on(speaker, 0)
    expect(speaker.locator("#words")).to_have_text("Four houses.")
    press(page, "ArrowRight")
    is_at(speaker, 2)
    press(speaker, "ArrowRight")
    rests_on(speaker, 2)
    rests_on(page, 2)
    assert speaker.locator("video").evaluate("clip => clip.muted && clip.played.length")
    for part, text in {"header h1": "The road", "#words": "One road.", "#next": "Tune in."}.items():
        expect(speaker.locator(part)).to_have_text(text)
        expect(speaker.locator(part)).to_be_in_viewport()
    assert meaning(speaker.locator("#next img").screenshot()) == (3, 1)


def test_the_speakers_window_survives_a_reload_of_either_and_can_be_opened_again(present, slow_deck):
    page = present(slow_deck)
    speaker = speakers_view(page)
    for reloaded in (speaker, page):
        press(page, "Home", "k")
        reloaded.reload()
        press(page, "End")
        shows(speaker, lambda shown: shown[0] == 3)
        press(speaker, "ArrowLeft")
        rests_on(page, 2)
    press(page, "s")
    page.evaluate("new Promise(heard => onmessage = ({source}) => heard(void (window.speaker = source)))")
    speaker.close()
    page.wait_for_function("speaker.closed")
    assert page.context.pages == [page]
    rests_on(speakers_view(page), 2)


def test_the_overview_names_every_scene_scrolls_and_takes_keys(present, long_deck):
    page = present(long_deck)
    press(page, "o")
    names = page.get_by_role("heading", level=2)
    expect(names).to_have_text([section.title for section in long_deck.sections])
    expect(names.last).not_to_be_in_viewport()
    page.mouse.move(300, 200)
    page.mouse.wheel(0, 20_000)
    expect(page.get_by_role("button", name="48")).to_be_in_viewport()
    page.get_by_role("button", name="47").click()
    rests_on(page, 2)
    press(page, "o", "Home", "ArrowRight", "ArrowDown", "ArrowDown", "Space")  # two to a row
    is_at(page, 6)
    press(page, "Space")
    is_at(page, 7)


def test_space_presses_a_focused_button_and_a_clicked_one_takes_no_focus(present, deck):
    page = present(deck, place="#3")
    press(page, "Tab", "Space")
    expect(page.get_by_title("Back")).to_be_focused()
    is_at(page, 2)
    page.get_by_title("Back").blur()
    page.mouse.move(10, 10)
    page.get_by_title("Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    press(page, "Space")
    rests_on(page, 2)


def room_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]


@pytest.mark.parametrize("size", [(90, 160), (160, 90), (210, 90)])
def test_the_picture_keeps_its_shape_and_the_words_can_be_shown_clear_of_it(present, tmp_path, size):
    page = present(lesson(tmp_path, size=size))
    expect(page.locator("#words")).not_to_be_in_viewport(ratio=0.5)
    left, top, right, bottom = room_of(page, "#screen figure")
    assert max((right - left) / 640, (bottom - top) / 360) == pytest.approx(1, abs=0.01)
    press(page, "c")
    expect(page.locator("#words")).to_have_text("Four houses.")
    for window in (DESK["viewport"], PHONE["viewport"]):
        page.set_viewport_size(window)
        expect(page.locator("#words")).to_be_in_viewport(ratio=0.99)
        left, top, right, bottom = room_of(page, "#screen figure")
        assert (right - left) / (bottom - top) == pytest.approx(size[0] / size[1], rel=0.01)
        words_left, words_top, *_ = room_of(page, "#words")
        assert words_left > right - 1 or words_top > bottom - 1


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, places in [("Start", [start]), ("Move", [(start + end) / 2]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": 150} for x in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def test_a_phone_shows_the_words_takes_swipes_and_loses_the_toolbar_after_a_tap(present, deck, phone):
    page = present(deck, phone)
    toolbar = page.locator("#toolbar")
    expect(page.locator("#words")).to_have_text("Four houses.")
    expect(page.locator("#words")).to_be_in_viewport(ratio=0.99)
    expect(toolbar).to_have_css("opacity", "0")
    left, top, right, bottom = room_of(page, "[name=forward]")
    for number in (1, 2):  # the first tap only brings the toolbar
        page.touchscreen.tap((left + right) / 2, (top + bottom) / 2)
        expect(toolbar).to_have_css("opacity", "1")
        is_at(page, number)
    expect(toolbar).to_be_in_viewport(ratio=0.99)
    expect(toolbar).to_have_css("opacity", "0")
    swipe(page, 300, 100)
    rests_on(page, 2)
    swipe(page, 100, 300)
    rests_on(page, 1)


@pytest.mark.parametrize(("size", "keys"), [((160, 90), "c"), ((90, 160), "o")])
def test_print_gives_each_slide_once_with_its_words(present, tmp_path, size, keys):
    page = present(deck := lesson(tmp_path, size=size), place="#2")
    rests_on(page, 1)
    press(page, *keys)
    sheets = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert len(sheets) == 4
    for index, (sheet, slide) in enumerate(zip(sheets, deck.slides, strict=True)):
        assert sheet.get_textpage().get_text_range().strip() == f"{index + 1} {slide.words}".strip()
        pixels = sheet.render(scale=0.5, rev_byteorder=True).to_numpy()[..., :3].astype(int)
        shares = [(abs(pixels - (red(each), END, 128)).max(axis=-1) < 5).mean() for each in range(4)]
        assert shares[index] == sum(shares) > 0.3


@pytest.fixture
def host():
    """Serves a page of which only the first second's bytes arrive, until `rest` is set."""
    rest = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(server.page[:A_SECOND])
            rest.wait()
            self.wfile.write(server.page[A_SECOND:])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.rest = rest
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        rest.set()
        server.shutdown()


def with_heavy_clip(slide, folder):
    padding = (2 * A_SECOND).to_bytes(4) + b"free".ljust(2 * A_SECOND - 4, b"\0")
    (folder / "heavy").write_bytes(slide.clip.file.read_bytes() + padding)
    return replace(slide, clip=replace(slide.clip, file=folder / "heavy"))


@pytest.mark.parametrize("heavy", [0, 1], ids=["first", "second"])
def test_a_hosted_deck_shows_its_first_slide_from_its_first_bytes(browser, host, deck, tmp_path, heavy):
    slides = [*deck.slides]
    slides[heavy] = with_heavy_clip(slides[heavy], tmp_path)
    grain = np.random.default_rng(0).integers(-2, 3, (1080, 1920, 3))  # as in a photograph
    Image.fromarray((grain + np.array([red(0), END, 128])).astype(np.uint8)).save(
        tmp_path / "photo.png", compress_level=1
    )
    assert (tmp_path / "photo.png").stat().st_size > A_SECOND
    slides[0] = replace(slides[0], poster=tmp_path / "photo.png")
    write_html(tmp_path / "deck.html", with_slides(deck, *slides))
    host.page = (tmp_path / "deck.html").read_bytes()
    with browser.new_page(**DESK) as page:
        page.goto(f"http://127.0.0.1:{host.server_port}/", wait_until="commit")
        expect(page.locator("#screen video" if heavy else "#screen img")).to_be_visible()
        rests_on(page, 0)
        press(page, "End")
        if heavy:  # every finished picture comes before the second clip
            rests_on(page, 3)
        host.rest.set()
        expect(page.locator("#screen video")).to_have_js_property("ended", True)
        rests_on(page, 3)


def test_racing_through_a_long_deck_keeps_one_clip_loaded(present, long_deck):
    page = present(long_deck)
    press(page, *["ArrowRight"] * 15)
    expect(page.get_by_title("Play or pause")).to_have_attribute("value", "ended")
    rests_on(page, 3)
    assert page.locator("video").count() == 1


def test_a_clip_that_cannot_be_played_leaves_its_finished_picture(present, deck):
    slide = next(deck.slides)
    rests_on(present(with_slides(deck, replace(slide, clip=replace(slide.clip, file=slide.poster)))), 0)


def test_a_deck_runs_in_a_notebooks_frame(desk, deck, tmp_path):
    write_html(tmp_path / "deck.html", deck)
    source = escape((tmp_path / "deck.html").read_text("utf-8"))
    (tmp_path / "notes.html").write_text(f'<iframe height=300 srcdoc="{source}"></iframe>', "utf-8")
    page = desk.new_page()
    page.goto((tmp_path / "notes.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.locator("#screen").click(position={"x": 20, "y": 5})
    press(page, "ArrowRight")
    expect(frame.locator("#words")).to_have_text("One road.")
    page.close()


def test_text_is_real_in_the_decks_font_and_stands_in_its_place_over_clips_and_cards(present, tmp_path):
    page = present(replace(lettered(tmp_path), font=own_font(tmp_path)))
    for index in (0, 1):
        rests_on(page, index)
        assert page.locator("#screen video").count() == 1 - index
        expect(page.get_by_role("heading", level=3)).to_have_text("HELD TITLE")
        expect(page.locator("#screen p")).to_have_text(["A paragraph that was wrapped.", "Statistics 101"])
        pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        rows, columns = np.nonzero(pixels[:100, :, 2] > 200)
        assert (columns.min(), rows.max()) == pytest.approx((0.05 * 640 + 2, 0.15 * 360), abs=2)
        assert np.ptp(rows) == pytest.approx(0.727 * 36, abs=2)  # the height of its capitals
        left, _, right, _ = room_of(page, "#screen span:has-text('was wrapped')")
        assert left + right == pytest.approx(640, abs=1)
        assert room_of(page, "#screen span:has-text('Statistics')")[2] == pytest.approx(0.95 * 640, abs=1)
        press(page, "ArrowRight")
    session = page.context.new_cdp_session(page)
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    session.send("CSS.enable")
    for selector in ("#screen span", "#words", "#place"):
        node = session.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        assert [
            font["familyName"] for font in session.send("CSS.getPlatformFontsForNode", node)["fonts"]
        ] == ["Ownly"]


def test_text_stays_text(present, tmp_path):
    page = present(awkward(tmp_path))
    speaker = speakers_view(page)
    expect(page.locator("#screen span")).to_have_count(3)
    assert {
        page.locator("head title").text_content(),
        *page.locator("#overview :is(h1, h2, span, .words), #screen span").all_text_contents(),
        page.locator("#overview img").get_attribute("alt"),
        speaker.locator("header h1").text_content(),
        speaker.locator("#words").inner_text(),
    } == {AWKWARD_SHOWN}
    assert not any(window.evaluate("'ran' in window") for window in (page, speaker))
