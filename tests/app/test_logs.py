"""Training logs, as people's own loops write them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fitreel

ROWS = "0,0,0\n50,0.1,2\n100,0.2,1\n"


def replayed(text, **options):
    Path("log.csv").write_text(text, encoding="utf-8")
    return fitreel.fit(run="log.csv", **options)


@pytest.mark.parametrize(
    "header",
    [
        "step,slope,intercept",
        "epoch,w,b",
        "Iteration,Weight,Bias",
        "i,m,c",
        "t,theta_1,theta_0",
        "step,β₁,β₀",
    ],
)
def test_usual_names_are_read_and_steps_keep_their_numbers(header):
    run = replayed(f"{header}\n{ROWS}").run
    assert (run.steps, run.coefficients) == (100, pytest.approx([1, 0.2]))


def test_other_names_are_asked_for_and_kept_in_a_lesson():
    with pytest.raises(fitreel.DataError, match=r'--run-slope one of: 1 "tick", 2 "a", 3 "b"'):
        replayed(f"tick,a,b\n{ROWS}")
    named = {"run_slope": "a", "run_step": 1}
    result = fitreel.fit(run="log.csv", **named)
    assert result.run.steps == 100
    assert result.reading == """Read the log's "a" as the slope, "b" as the intercept, "tick" as the step."""
    fitreel.lesson("descent", run="log.csv", out="lesson.toml", **named)
    fitreel.render(lesson="lesson.toml", out="film.mp4", size="320x180", fps=1)
    assert "at step 100," in " ".join(Path("film.srt").read_text("utf-8").split())


def test_steps_that_start_again_are_another_run():
    sweep = f"step,w,b\n{ROWS}0,0,0\n50,0.3,4\n"
    with pytest.raises(fitreel.DataError, match=r"2 runs.*--run-number"):
        replayed(sweep)
    ends = [replayed(sweep, run_number=number).run.coefficients for number in (1, 2)]
    np.testing.assert_allclose(ends, [[1, 0.2], [4, 0.3]])
    with pytest.raises(fitreel.OptionError, match="from 1 to 2"):
        replayed(sweep, run_number=3)


def test_batches_that_start_again_in_each_epoch_are_one_run():
    assert replayed("epoch,step,w,b\n0,0,0,0\n0,1,0.1,0\n1,0,0.2,0\n1,1,0.2,1\n").run.steps == 3


@pytest.mark.parametrize("gap", ["\n", ",,\n", "75,,\n"])
def test_an_empty_row_is_no_divergence(gap):
    clean = replayed(f"step,w,b\n{ROWS}").run
    assert replayed(f"step,w,b\n{ROWS}".replace("100,", f"{gap}100,") + ",,\n").run == clean
    assert replayed("w,b\n0,0\n,\n0.2,1\n").run.status == "stopped"


def test_a_log_keeps_its_divergence():
    steps = np.array([[0, 1], [1.125, -2], [np.nan, np.nan]])
    frame = pd.DataFrame({"Intercept": steps[:, 1], "slope": steps[:, 0]})
    frame.to_csv("bare.csv", index=False)
    frame.assign(loss=1).to_csv("full.tsv", sep="\t", na_rep="nan")
    frame.to_json("log.jsonl", orient="records", lines=True)
    np.savetxt("saved.txt", steps, header="slope intercept")
    for source in (steps, steps.tolist(), frame, frame.to_dict("records"), *Path().iterdir()):
        run = fitreel.fit(run=source).run
        assert (run.status, run.coefficients) == ("diverged", pytest.approx([-2, 1.125]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("w,m,b\n1,2,3\n", '--run-slope one of: 1 "w", 2 "m"'),
        ("1,2\n3,4\n", "--run-slope one of: 1, 2"),
        ("slope,intercept\n1,2\n\n3,oops\n4,5\n", r'"oops" \(line 4'),
    ],
)
def test_a_wrong_log_is_named(text, message):
    with pytest.raises(fitreel.DataError, match=message):
        replayed(text)
