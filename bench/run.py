"""Every speed and memory target, measured in one sitting and printed as a Markdown table."""

import argparse
import statistics
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import quality
import yardstick
from timing import FITREEL, Stopwatch, report

from fitreel.data.catalog import bundled
from fitreel.formats.loop import DISSOLVE
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.stage.engine.brief import Brief

HERE = Path(__file__).resolve().parent
RENDER = (FITREEL, "render")
MANIM = (
    sys.executable,
    "-m",
    "manim",
    "--disable_caching",
    "--media_dir",
    "{cold}",
    HERE / "peers/plain_manim.py",
)
MATPLOTLIB = (sys.executable, HERE / "peers/plain_matplotlib.py")
GIGABYTE = 1000


def peers(watch: Stopwatch) -> None:
    for name, ours_in_lesson, least in (("Descent", "descent", 4), ("Bowl", "surface", 20)):
        manim = watch.median(*MANIM, name, "-qh", "--fps", "30")
        matplotlib = watch.median(*MATPLOTLIB, name, "peer.mp4")
        command = (*RENDER, f"{HERE}/yardstick.py:{name}", "-o", "ours.mp4")
        ours, faster = watch.median(*command), min(manim, matplotlib)
        report(f"`{name}`: fitreel, Manim, matplotlib", f"{ours:.2f} s, {manim:.1f} s, {matplotlib:.1f} s")
        report(f"`{name}` against the faster peer", f"{faster / ours:.1f}× as fast", "4×", faster / ours >= 4)
        report(f"`{name}` against Manim", f"{manim / ours:.1f}× as fast", f"{least}×", manim / ours >= least)
        per_second = watch.median(*RENDER, ours_in_lesson, "-o", "scene.mp4") / watch.length("scene.mp4")
        for peer, seconds, most in (
            ("the faster peer's", faster, 4),
            ("Manim's", manim, 3 if name == "Descent" else 15),
        ):
            share = seconds / watch.length("ours.mp4") / per_second
            report(
                f"A second of `{ours_in_lesson}` against {peer} `{name}`",
                f"1/{share:.1f}",
                f"1/{most}",
                share >= most,
            )
        if name == "Descent":
            ratio = statistics.median(
                watch.once(*command, ROWS="442") / watch.once(*command) for _ in range(watch.repeats)
            )
            report("`Descent` with 442 rows against 15", f"{ratio:.2f}×", "1.15×", ratio <= 1.15)


def encoding(watch: Stopwatch) -> None:
    brief = Brief(bundled("crickets"))
    for scene in (yardstick.Descent, yardstick.Bowl):
        name = scene.__name__
        watch.once(*RENDER, f"{HERE}/yardstick.py:{name}", "-o", "ours.mp4")
        quality.encode_as_the_peers_do(scene, brief, watch.folder / "peer.mp4")
        ours, peer = (
            quality.psnr(scene, brief, quality.video_frames(watch.folder / f"{side}.mp4"))
            for side in ("ours", "peer")
        )
        report(
            f"`{name}` PSNR: our settings, the peers'",
            f"{ours:.2f} dB, {peer:.2f} dB",
            "no lower",
            ours >= peer,
        )
        ratio = watch.size("ours.mp4") / watch.size("peer.mp4")
        report(f"`{name}` bytes against the peers' settings", f"{ratio:.2f}×", "1.5×", ratio <= 1.5)
        floor = quality.encoder_seconds(scene, brief, watch.folder / "floor.mp4")
        report(f"`{name}` floor: the encoder alone, on one core", f"{floor:.2f} s")


def gif(watch: Stopwatch) -> None:
    manim = watch.median(
        *MANIM, "Descent", "-r", "960,540", "--fps", "25", "--format", "gif", "-o", watch.folder / "peer.gif"
    )
    ours = watch.median(*RENDER, f"{HERE}/yardstick.py:Descent", "-o", "ours.gif")
    report(
        "`Descent` as a GIF: time against Manim",
        f"1/{manim / ours:.1f} ({ours:.2f} s)",
        "1/4",
        manim / ours >= 4,
    )
    share = watch.size("peer.gif") / watch.size("ours.gif")
    report(
        "`Descent` as a GIF: bytes against Manim",
        f"1/{share:.1f} ({watch.size('ours.gif') / 1e6:.2f} MB)",
        "1/3",
        share >= 3,
    )
    brief = Brief(bundled("crickets"), size=(960, 540), fps=25, captions=False, compact=True, heading=True)
    frames = quality.gif_frames(watch.folder / "ours.gif", brief.fps)
    decibels = quality.psnr(yardstick.Descent, brief, islice(frames, round(DISSOLVE * brief.fps), None))
    report("`Descent` as a GIF: PSNR", f"{decibels:.1f} dB", "45 dB", decibels >= 45)


def scenes(watch: Stopwatch) -> None:
    for name in SUMMARIES:
        command = (*RENDER, name, "-o", "scene.mp4")
        seconds, memory = watch.median(*command), watch.megabytes(*command)
        speed = watch.length("scene.mp4") / seconds
        report(
            f"`{name}`",
            f"{speed:.1f}× real time, {memory:.0f} MB",
            "3×, 1 GB",
            speed >= 3 and memory < GIGABYTE,
        )


def films(watch: Stopwatch) -> None:
    for title, names in (("`all`", ["all"]), ("The default lesson", [])):
        command = (*RENDER, *names, "-o", "film.mp4")
        cold, memory, length = watch.median(*command), watch.megabytes(*command), watch.length("film.mp4")
        measured = f"{length:.0f} s in {cold:.1f} s: {length / cold:.1f}× real time, {memory:.0f} MB"
        report(title, measured, "3×, 1 GB", length / cold >= 3 and memory < GIGABYTE)

    unforked = (
        "import fitreel, fitreel.pipeline.workers as w; w.CAN_FORK = False; fitreel.render(out='film.mp4')"
    )
    ratio, memory = (
        watch.median(sys.executable, "-c", unforked) / cold,
        watch.megabytes(sys.executable, "-c", unforked),
    )
    report(
        "The same with workers that are not forked",
        f"{ratio:.2f}×, {memory:.0f} MB",
        "1 GB",
        memory < GIGABYTE,
    )

    cache = watch.folder / "warm"
    watch.once(*command, cache=cache)
    again = watch.median(*command, cache=cache)
    report("The same command again", f"{again:.2f} s", "3 s", again < 3)
    times = []
    for attempt in range(watch.repeats):
        sentence = f"{scene_class('surface').sentences['bowl']} Look at it{'!' * attempt}"
        (watch.folder / "lesson.toml").write_text(f'version = 2\n[sentences.surface]\nbowl = "{sentence}"\n')
        times.append(watch.once(*command, "--lesson", "lesson.toml", cache=cache))
    share = cold / statistics.median(times)
    report("After one sentence is changed, against a cold render", f"1/{share:.1f}", "1/4", share >= 4)

    for deck in ("deck.pptx", "deck.html", "deck.pdf"):
        ratio, megabytes = watch.median(*RENDER, "-o", deck) / cold, watch.size(deck) / 1e6
        report(
            f"The default lesson as `{deck}`",
            f"{ratio:.2f}× the film's time, {megabytes:.1f} MB",
            "1.3×, 40 MB",
            ratio <= 1.3 and megabytes < 40,
        )
    report("The default lesson as a kit", f"{watch.median(FITREEL, 'kit', '-o', 'kit'):.1f} s")


def cuts_and_shapes(watch: Stopwatch) -> None:
    seconds = watch.median(*RENDER, "squares@drag", "-o", "beat.gif")
    report("One beat as a GIF: `squares@drag`", f"{seconds:.2f} s", "1.5 s", seconds <= 1.5)
    for arguments in ("render descent@step -o beat.gif", "render squares@drag -o beat.webp", "list descent"):
        report(f"`fitreel {arguments}`", f"{watch.median(FITREEL, *arguments.split()):.2f} s")
    film = (*RENDER, "-o", "film.mp4")
    pairs = [(watch.once(*film, "--size", "1080x1920"), watch.once(*film)) for _ in range(watch.repeats)]
    ratio = statistics.median(upright / wide for upright, wide in pairs)
    report("The default lesson upright, against wide", f"{ratio:.2f}×", "1.2×", ratio <= 1.2)
    seconds = watch.median(*film, "--lesson", HERE.parent / "examples/short.toml")
    report("The Short", f"{watch.length('film.mp4'):.0f} s in {seconds:.1f} s")
    standard, size = watch.median(*RENDER, "descent", "-o", "scene.mp4"), watch.size("scene.mp4")
    for arguments in ("--quality draft -o scene.mp4", "--quality high -o scene.mp4", "-o scene.mov"):
        ratio = watch.median(*RENDER, "descent", *arguments.split()) / standard
        share = watch.size(arguments.split()[-1]) / size
        report(
            f"`descent {arguments}` against the standard MP4",
            f"{ratio:.2f}× the time, {share:.1f}× the bytes",
        )


def large_pictures(watch: Stopwatch) -> None:
    for name in ("descent", "surface"):
        command = (*RENDER, name, "-o", "scene.mp4")
        ratio = watch.median(*command, "--size", "3840x2160", "--fps", "60") / watch.median(*command)
        report(f"`{name}` in 4K at 60 fps against 1080p30", f"{ratio:.1f}×", "8×", ratio <= 8)


def large_tables(watch: Stopwatch) -> None:
    rng = np.random.default_rng(0)
    x = rng.normal(50, 12, 1_000_000)
    table = np.column_stack([x, 3 * x + rng.normal(0, 25, len(x))])
    np.savetxt(watch.folder / "big.csv", table, "%.6f", ",", header="x,y", comments="")
    reading = watch.median(sys.executable, "-c", "import pandas; pandas.read_csv('big.csv')")
    ratio = watch.median(FITREEL, "fit", "--data", "big.csv") / reading
    report("`fit` on a million rows against `pandas.read_csv`", f"{ratio:.2f}×", "3×", ratio < 3)
    small = (*RENDER, "descent", "-o", "scene.mp4")
    big = (*small, "--data", "big.csv")
    ratio, memory = watch.median(*big) / (watch.median(*small) + reading), watch.megabytes(*big)
    report(
        "`descent` on them against the crickets plus that reading",
        f"{ratio:.2f}×, {memory:.0f} MB",
        "1.5×, 1 GB",
        ratio < 1.5 and memory < GIGABYTE,
    )


def wide_tables(watch: Stopwatch) -> None:
    rng = np.random.default_rng(0)
    x = rng.normal(50, 12, (1_000_000, 50)) + rng.normal(0, 8, (1_000_000, 1))
    y = x @ rng.laplace(size=50) + rng.normal(0, 60, len(x))
    names = [f"input {number}" for number in range(1, 51)]
    table = pd.DataFrame(x, columns=names).assign(y=y, high=1 * (y > np.median(y)))
    table.to_csv(watch.folder / "wide.csv", index=False, float_format="%.2f")
    reading = watch.median(sys.executable, "-c", "import pandas; pandas.read_csv('wide.csv')")
    report("`pandas.read_csv` on a million rows of 50 inputs", f"{reading:.1f} s")
    inputs = [word for name in names for word in ("-x", name)]
    for name, answer in (("plane", "y"), ("descent", "y"), ("penalty", "y"), ("logistic", "high")):
        command = (*RENDER, name, "--data", "wide.csv", *inputs, "-y", answer, "-o", "scene.mp4")
        report(f"`{name}` on them", f"{watch.median(*command):.0f} s, {watch.megabytes(*command):.0f} MB")


def short_commands(watch: Stopwatch) -> None:
    for arguments, most in (
        ("render surface -o still.png", 2.5),
        ("fit", 0.8),
        ("--help", 0.3),
        ("check all", 60),
    ):
        seconds = watch.median(FITREEL, *arguments.split())
        report(f"`fitreel {arguments}`", f"{seconds:.2f} s", f"{most} s", seconds < most)
    script = "import fitreel; fitreel.render('descent', out='scene.mp4')"
    ratio = watch.median(sys.executable, "-c", script) / watch.median(*RENDER, "descent", "-o", "scene.mp4")
    report("`descent` from Python against the command line", f"{ratio:.2f}×")


GROUPS = {
    each.__name__: each
    for each in (
        peers,
        encoding,
        gif,
        scenes,
        films,
        cuts_and_shapes,
        large_pictures,
        large_tables,
        wide_tables,
        short_commands,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=GROUPS, help=f"any of: {', '.join(GROUPS)}")
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    print("| Work | Measured | Target | |\n| --- | --- | --- | --- |")
    for group in chosen.groups:
        with TemporaryDirectory() as scratch:
            GROUPS[group](Stopwatch(Path(scratch), chosen.repeats))
