"""Which table each scene gets, what `all` leaves out, and input that no scene can take."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from lesson_tools import planned, saved, script

import fitreel
from fitreel.scenes import SUMMARIES

BEYOND = ["residuals", "plane", "batches", "penalty", "logistic"]


@pytest.fixture(autouse=True)
def farm():
    random = np.random.default_rng(5)
    rain, sun, wind = random.normal(50, 9, (3, 40)).round(1)
    columns = {"rain": rain, "sun": sun, "wind": wind, "crop": rain + 2 * sun + random.normal(0, 9, 40)}
    columns |= {
        "ripe": np.where(rain + wind > 100, "yes", "no"),
        "soil": np.resize(["clay", "sand", "loam"], 40),
    }
    pd.DataFrame(columns).to_csv("farm.csv", index=False)
    pd.DataFrame(columns)[:3].to_csv("short.csv", index=False)


def tables(*scenes, **options):
    """Each scene's table, the names of its inputs and its y; and the notes."""
    with planned(*scenes, **options) as request:
        found = {
            slot.name: (
                slot.dataset.name,
                [column.name for _, column in slot.dataset.inputs],
                slot.dataset.y_column.name,
            )
            for slot in request.slots
        }
        return found, request.builder.notes


def test_without_a_table_all_gives_each_scene_one_that_suits_it():
    found, notes = tables("all")
    assert [*found] == [name for name in SUMMARIES if name != "landscape"]
    assert [*found][-6:] == ["predict", *BEYOND]
    assert [found[name][0] for name in BEYOND] == ["crickets", "diabetes", "crickets", "diabetes", "penguins"]
    assert len(found["penalty"][1]) == 10
    assert notes == []


def test_all_leaves_out_what_the_table_cannot_serve_and_says_what_that_needs():
    found, notes = tables("all", data="farm.csv", x="rain", y="crop")
    assert [name for name in BEYOND if name in found] == ["residuals", "batches", "penalty"]
    assert {table for table, *_ in found.values()} == {"farm.csv"}
    plane, logistic = notes
    assert plane.startswith("Left out plane.") and "-x" in plane
    assert logistic.startswith("Left out logistic.") and "--positive" in logistic


def test_all_tells_the_story_of_a_line_on_the_first_of_several_inputs():
    found, notes = tables("all", data="farm.csv", x=["rain", "sun"], y="ripe")
    assert [name for name, (_, inputs, _) in found.items() if inputs != ["rain"]] == [
        "plane",
        "penalty",
        "logistic",
    ]
    assert any('Only the first input, "rain"' in note and "descent" in note for note in notes)


@pytest.mark.parametrize(
    ("options", "inputs", "y"),
    [
        ({"x": ["age", "bp"]}, ["Age", "Blood pressure"], "Disease progression"),
        ({"data": "Diabetes", "x": ["age", "bp"], "y": "bmi"}, ["Age", "Blood pressure"], "Body mass index"),
        ({"data": "farm.csv", "x": ["sun", "rain"], "y": "crop"}, ["sun", "rain"], "crop"),
        ({"x": np.arange(12.0).reshape(6, 2) ** 2, "y": np.arange(6.0)}, ["x1", "x2"], "y"),
    ],
)
def test_chosen_columns_win_over_a_scenes_own(options, inputs, y):
    assert tables("plane", **options)[0]["plane"][1:] == (inputs, y)


def test_a_chosen_y_is_not_among_the_inputs():
    _, inputs, y = tables("penalty", data="diabetes", y="bmi")[0]["penalty"]
    assert (len(inputs), y) == (9, "Body mass index")
    assert y not in inputs


@pytest.mark.parametrize("outline", [False, True])
@pytest.mark.parametrize(
    "options", [{}, {"data": "diabetes"}, {"data": "farm.csv", "x": ["rain", "sun"], "y": "crop"}]
)
def test_a_saved_lesson_gives_its_scenes_the_same_tables(options, outline):
    fitreel.lesson("plane", out="lesson.toml", outline=outline, **options)
    assert tables(lesson="lesson.toml")[0] == tables("plane", **options)[0]


def test_inputs_named_on_the_command_line_come_from_the_lessons_table():
    fitreel.lesson("plane", out="lesson.toml", data="farm.csv", x=["rain", "sun"], y="crop")
    assert tables(lesson="lesson.toml", x=["wind", "sun"])[0]["plane"] == (
        "farm.csv",
        ["wind", "sun"],
        "crop",
    )


def test_a_change_deep_in_a_further_input_is_not_served_from_the_cache():
    x, keys = np.random.default_rng(0).normal(size=(3000, 2)), set()
    for x[1500, 1] in (0, 1):
        with planned("plane", x=x.copy(), y=x[:, 0] ** 2) as request:
            keys.add(request.still_jobs()[0].key)
    assert len(keys) == 2


@pytest.mark.parametrize(
    ("arguments", "is_noted"),
    [
        ("fit", True),
        ("list road", True),
        ("fit --loss log", False),
        ("list logistic", False),
        ("list descent --loss log", False),
    ],
)
def test_yes_and_no_under_a_straight_line_point_to_logistic(command, arguments, is_noted):
    result = command(*f"{arguments} --data farm.csv -x rain -y ripe".split())
    assert (result.code, "`logistic`" in result.err) == (0, is_noted)


@pytest.mark.parametrize(
    ("scenes", "beats"),
    [
        (["road", "residuals"], ["road.opening", "residuals.closing"]),
        (["road", "logistic"], ["road.opening", "epilogue.closing"]),
        (["landscape", "road"], ["road.closing"]),
        (["landscape", "logistic"], []),
    ],
)
def test_the_films_question_and_answer_go_with_the_scenes_about_a_line(scenes, beats):
    with planned(*scenes) as request:
        ends = [
            (job.name, beat)
            for job in request.film_jobs()
            for beat in ["opening"] * job.opens + ["closing"] * job.closes
        ]
    assert [".".join(end) for end in ends] == beats


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("plane --data farm.csv -x rain -x Rain -y crop", "given twice"),
        ("plane --data farm.csv -x rain -x crop -y crop", "given twice"),
        ("plane --data short.csv -x rain -x sun -x wind -y crop", "3 inputs need at least 4 rows"),
        ("plane --data farm.csv -x rain -x soil -y crop", "is not a number"),
        ("plane --data penguins -x species -x bill_depth_mm", "holds words"),
        ("plane --data farm.csv -x rain -y crop", "-x"),
        ("logistic --data farm.csv -x rain -y soil", "--positive"),
        ("logistic --data farm.csv -x rain -y crop", "--positive"),
        ("logistic --data penguins -y species", "--positive"),
        ("logistic --positive Emperor", '"Adelie", "Gentoo", "Chinstrap"'),
        ("road --data farm.csv -x rain -x sun -y crop", "give -x once"),
        ("road --loss mae", "Scenes that use it: surface, descent"),
        ("landscape --objective x+z", "unknown name 'z'"),
        ("landscape --objective " + "x+" * 500 + "y", "1,000 characters"),
        ("landscape --objective " + "sin(" * 120 + "x" + ")" * 120, "too deep"),
        ("landscape --data farm.csv", "leave out --data"),
        ("race --objective x^2+y^2 -x rain", "leave out -x"),
        ("race --start-x 1", "--objective"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_gets_a_plain_message_and_no_file(command, arguments, message):
    result = command("render", *arguments.split(), "-o", "film.mp4")
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert "Traceback" not in result.err
    assert not Path("film.mp4").exists()


def names(*entries):
    return [(beat["scene"], beat["name"]) for beat in script(lesson=saved(*entries))]


def test_a_ruler_is_laid_once_for_each_table():
    other = {"scene": "candidates", "data": {"source": "diabetes"}}
    laid = [scene for scene, beat in names("candidates", other, "batches") if beat == "ruler"]
    assert laid == ["candidates", "candidates-2"]


def test_an_entrys_own_loss_is_announced_and_so_is_the_way_back():
    beats = names("descent", {"scene": "descent", "training": {"loss": "mae"}}, "gradient")
    assert [scene for scene, beat in beats if beat == "about_cost"] == ["descent", "descent-2", "gradient"]


def test_a_race_on_a_typed_cost_teaches_nothing_about_a_line():
    assert ("descent", "about_knobs") in names(
        {"scene": "race", "training": {"objective": "x^2+y^2"}}, "descent"
    )


def test_a_film_says_where_its_table_changes():
    other = {"scene": "data", "data": {"source": "diabetes"}}
    beats = script(lesson=saved("data", "candidates", other, "road"))
    led_in = {beat["scene"]: beat["words"] for beat in beats if beat["name"] == "lead_in"}
    assert led_in["data-2"].startswith("Here is another table: Disease progression against Body mass index.")
    assert led_in["road"].startswith("Back to Chirps per second against Temperature.")
    assert "against" not in led_in["candidates"]
    same = script("data", "logistic", data="penguins", x="flipper_length_mm", y="species", positive="Gentoo")
    assert not any("another table" in beat["words"] for beat in same)
