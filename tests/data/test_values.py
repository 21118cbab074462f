"""Numbers and dates in their many spellings."""

import csv
import io
import random
from datetime import datetime, timedelta

import pytest

from fitreel.core.errors import DataError


def table(cells, separator=";", header="x"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [(header, "y"), *((c, at % 7) for at, c in enumerate(cells))]
    )
    return text.getvalue()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$19,101,353", "-$1,200", "($5)"], [19101353, -1200, -5]),
        (["$250,000", "$1,200"], [250000, 1200]),
        (["1.234,5 €", "2.000 €", "7"], [1234.5, 2000, 7]),
        (["1\u202f234,5", "12 000"], [1234.5, 12000]),
        (["CHF 1'234.50", "CHF 2"], [1234.5, 2]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["9.70%", "-.5 %"], [9.7, -0.5]),
        (["−3", "4-", "+5", "１２", "6*"], [-3, -4, 5, 12, 6]),
        (["1,5E-3", "2e2"], [0.0015, 200]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1 year", "2 years"], [1, 2]),
        (["3 sets", "4 sets", "1 set"], [3, 4, 1]),
        (["10 ± 2", "14.5±0.5", "19 +/- 3"], [10, 14.5, 19]),
        (["41.5 p", "43.1", "47.25 ep", "48[2]", "49 (e)"], [41.5, 43.1, 47.25, 48, 49]),
        (["1998-99", "1999-00", "2000/2001"], [1998, 1999, 2000]),
        (["Yes", "no", " TRUE", "n"], [1, 0, 1, 0]),
        (["07:30", "9:45", "23:00"], [7.5, 9.75, 23]),
        (["12:30 AM", "9 am", "12:00 pm", "1:15 p.m."], [0.5, 9, 12, 13.25]),
        (["22:00", "23:30", "00:30", "02:00"], [22, 23.5, 24.5, 26]),
        (["45:30", "1:02:06", "59:00"], [45.5 / 60, 1.035, 59 / 60]),
        (["1:22.5", "1:30.0"], [1.375, 1.5]),
        (["45m", "1h 30m", "2 hours", "PT2H15M"], [0.75, 1.5, 2, 2.25]),
        (["0 days 00:00:30", "0:00:12.5"], [30, 12.5]),
        (["1 day, 2:00:00", "3:30:00"], [26, 3.5]),
        (["1-Mar", "9-Mar", "2-Apr"], [0, 8, 32]),
        (["28 Feb", "29 Feb", "1 Mar"], [0, 1, 2]),
        (["Dec 5", "Dec 30", "Jan 2"], [0, 25, 28]),
        (["3/9", "3/14"], [0, 5]),
        (["0.000000000000000012345678", "1e300"], [1.2345678e-17, 1e300]),
    ],
)
@pytest.mark.parametrize("separator", ";,")
def test_numbers(read, cells, values, separator):
    assert read(table(cells, separator)).x.tolist() == values


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (
            ["5", "1,234", "2,500"],
            {},
            r'"1,234" \(line 3.*--decimal point for 1234, or --decimal comma for 1.234',
        ),
        (["1.234", "2.500"], {}, r'"1.234" \(line 2.*--decimal'),
        (["1.5", "2,5", "1,234"], {}, "line 3.*not --decimal point.*line 2.*not --decimal comma"),
        (["1.5", "2,5"], {"decimal": "point"}, "line 3.*--skip-unreadable"),
        (["5 kg", "300 g"], {}, "line 3.*does not agree.*line 2"),
        (["900", "1.2k", "800"], {}, '"1.2k".*does not agree'),
        (["900", "1.2 bn", "800"], {}, '"1.2 bn".*does not agree'),
        (["$5", "€6"], {}, "differ in currency"),
        (["12", "<5", "14"], {}, '"<5".*line 3.*--skip-unreadable'),
        (["12", "12-14", "14"], {}, '"12-14".*--skip-unreadable'),
        (["1.3", "01. Mai", "2.75"], {}, '"01. Mai".*does not agree'),
        (["2024-03-01", "2024-02-30", "2024-02-01"], {}, '"2024-02-30".*does not agree'),
        (["2024-03-01", "5-Mar", "2024-03-09"], {}, '"5-Mar".*does not agree'),
        (["yes", "no", "maybe", "no"], {}, '"maybe".*does not agree'),
        (
            ["01/01/2024", "01/02/2024"],
            {},
            r'"01/02/2024" \(line 3.*dmy for 1 February 2024, or --dates mdy for 2 Jan',
        ),
        (["13/01/2024", "01/14/2024"], {}, "line 3.*not --dates dmy.*line 2.*not --dates mdy"),
        (["13/01/2024", "14/01/2024"], {"dates": "mdy"}, "line 2"),
        (["24-01-15", "24-02-03"], {}, "--dates dmy for 24 January 2015, or --dates ymd for 15 January 2024"),
        (
            ["Apr-11", "Apr-12", "Apr-15"],
            {},
            '"Apr-11".*--dates mdy for 11 April, or --dates my for 1 April 2011',
        ),
        (["3/1", "3/5"], {}, '"3/1".*--dates dmy for 3 January, or --dates mdy for 1 March'),
        (["23:30", "00:15", "22:45", "01:00"], {}, '"00:15".*midnight.*--wraps'),
        (["06:15", "06:15:30"], {}, '"06:15".*hours or minutes'),
        (["06:15", "07:75", "08:00"], {}, '"07:75".*does not agree'),
    ],
)
def test_ambiguity_is_never_guessed(read, cells, options, message):
    with pytest.raises(DataError, match=message):
        read(table(cells), **options)


def test_options_settle_it(read):
    assert read(table(["1,234", "2,500"]), decimal="point").x.tolist() == [1234, 2500]
    assert read(table(["1,234", "2,500"]), decimal="comma").x.tolist() == [1.234, 2.5]
    assert read(table(["1.234", "2.500"]), decimal="comma").x.tolist() == [1234, 2500]
    assert read(table(["01/01/2024", "01/02/2024"]), dates="dmy").x.tolist() == [0, 31]
    assert read(table(["01/01/2024", "01/02/2024"]), dates="mdy").x.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["Apr-11", "Apr-12", "Apr-15"], {"dates": "mdy"}, [0, 1, 4]),
        (["Apr-11", "Apr-12"], {"dates": "my"}, [0, 366]),
        (["24-01-15", "24-02-03"], {"dates": "ymd"}, [0, 19]),
        (["2005-06", "2006-07"], {"dates": "ymd"}, [0, 395]),
        (["45322", "45324"], {"dates": "serial"}, [0, 2]),
        (["20240131", "20240201"], {"dates": "none"}, [20240131, 20240201]),
        (["23:30", "00:15", "22:45"], {"wraps": "yes"}, [23.5, 24.25, 22.75]),
        (["22:00", "23:30", "00:30"], {"wraps": "no"}, [22, 23.5, 0.5]),
        (["12", "<5", "14"], {"skip_unreadable": True}, [12, 14]),
    ],
)
def test_each_question_has_its_option(read, cells, options, values):
    assert read(table(cells), **options).x.tolist() == values


@pytest.mark.parametrize("header", ["Steps per day", "Day rate", "Sales to date", "steps/day"])
def test_counts_are_no_dates_for_a_word_in_their_header(read, header):
    data = read(table(["41200", "43000"], header=header))
    assert (data.x.tolist(), data.x_column.first_date, data.reading) == ([41200, 43000], None, "")


@pytest.mark.parametrize("separator", ",\t ")
def test_a_point_before_three_digits_is_decimal_unless_its_column_casts_doubt(read, separator):
    for cells in (["12.500", "145.000", "3.250"], ["1", "1.414", "1.732", "2"]):
        data = read(table(cells, separator))
        assert (data.x.tolist(), data.reading) == ([*map(float, cells)], "")
    for first in ("18.200", "18.000"):
        with pytest.raises(DataError, match=rf'"{first}".*--decimal comma for 18\d00'):
            read(table([first, "964.000", "700"], separator))


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        (["1.5", "2", "NA"], ""),
        (["1,5", "2"], '"x" as numbers with a decimal comma ("1,5" is 1.5)'),
        (["$1,200", "$7"], '"x" as numbers ("$1,200" is 1200)'),
        (["no", "yes"], '"x" as yes or no ("yes" is 1)'),
        (["1:30:00", "0:30:00"], '"x" as times in hours ("1:30:00" is 1.5)'),
        (["2024-01-01", "2024-02-01"], '"x" as dates ("2024-02-01" is day 31)'),
    ],
)
def test_any_reading_but_plain_numbers_is_told(read, cells, told):
    assert read(table(cells)).reading == told


def test_no_year_is_made_up_for_dates_without_one(read):
    column = read(table(["9-Mar", "1-Mar"], header="Date")).x_column
    assert (column.first_date, column.label) == (None, "Date (days since 1-Mar)")


def test_answers_and_times_are_picked_only_where_numbers_are_too_few(read):
    assert read("at,hours,passed,mark\n9:00,1,no,40\n9:30,3,yes,70\n").y.tolist() == [40, 70]
    assert read("hours,passed\n1,no\n3,yes\n").y.tolist() == [0, 1]


def test_another_column_settles_it(read):
    assert read("a;b;c\n1.234;1;0,5\n2.500;2;1,5\n", "a", "b").x.tolist() == [1234, 2500]
    assert read("a;b;c\n1.234;1;0.5\n2.500;2;1.5\n", "a", "b").x.tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    ("cells", "first", "days"),
    [
        (["2024-03-01", "1 Feb 2024"], datetime(2024, 2, 1), [29, 0]),
        (["3. März 2024", "5 de abril de 2024"], datetime(2024, 3, 3), [0, 33]),
        (["Dec-68", "Jan-69"], datetime(1968, 12, 1), [0, 31]),
        (["12/31/99", "1/2/00"], datetime(1999, 12, 31), [0, 2]),
        (["1850-01", "1850-03"], datetime(1850, 1, 1), [0, 59]),
        (["2023Q4", "2024Q1"], datetime(2023, 10, 1), [0, 92]),
        (["2024-01-01T01:00+01:00", "2024-01-01T12:00:00.000Z"], datetime(2024, 1, 1), [0, 0.5]),
        (["20240131", "20240201"], datetime(2024, 1, 31), [0, 1]),
        (["45322", "45324"], datetime(2024, 1, 31), [0, 2]),
        (["202312", "202401"], datetime(2023, 12, 1), [0, 31]),
        (["Nov-23", "Dec-23", "Jan-24"], datetime(2023, 11, 1), [0, 30, 61]),
        (["2005-06", "2005-07"], datetime(2005, 6, 1), [0, 30]),
        (["2020", "2024"], None, [2020, 2024]),
    ],
)
def test_dates_become_elapsed_days(read, cells, first, days):
    data = read(table(cells, header="Date"))
    assert (data.x_column.first_date, data.x.tolist()) == (first, days)


def test_dates_are_x_wherever_they_stand(read):
    text = "Price,Day\n5,2024-01-01\n7,2024-01-03\n"
    assert read(text).x.tolist() == [0, 2]
    with pytest.raises(DataError, match="x but not y"):
        read(text, "Price", "Day")


@pytest.mark.parametrize(
    ("usual", "late", "separator", "first", "last"),
    [
        ("5", "$1,234.50", ",", 5, 1234.5),
        ("5", "2,5", ";", 5, 2.5),
        ("1.250", "2,5", "\t", 1250, 2.5),
        ("1.250", "2.5", ";", 1.25, 2.5),
        ("1,250", "2,5", ";", 1.25, 2.5),
        ("0,5", "1.234", ";", 0.5, 1234),
        ("5", "1.234", ",", 5, 1.234),
        ("0.5", "−2", ",", 0.5, -2),
        ("01/02/2024", "13/02/2024", ",", 0, 12),
    ],
)
def test_an_oddity_far_below_the_sample(read, usual, late, separator, first, last):
    data = read(table([usual] * 2000 + [late], separator))
    assert (len(data), data.x[0], data.x[-1]) == (2001, first, last)


def test_an_oddity_after_pandas_has_converted_a_chunk(read):
    rows = "1.250\t1\n" * 300_000
    data = read(f"x\ty\n{rows}***\t1\n2,5\t2\n")
    assert (data.x[0], data.x[-1], data.skipped) == (1250, 2.5, {'no value for "x"': 1})
    with pytest.raises(DataError, match="line 300002"):
        read(f"x\ty\n{rows}1\t2\t3\n")


def test_a_bare_number_far_below_casts_doubt_too(read):
    with pytest.raises(DataError, match="--decimal"):
        read(table(["18.200"] * 2000 + ["700"], "\t"))


def test_a_column_that_begins_far_below(read):
    assert read("x,y\n" + "1,\n" * 1000 + "2,3\n4,5\n").y.tolist() == [3, 5]


@pytest.mark.parametrize("seed", range(60))
def test_any_spelling_reads_back_the_same(read, seed):
    pick = random.Random(seed)
    point, group = pick.choice([".,", ",.", ", ", ".'", (".", ""), (",", "")])
    money = pick.choice(["{}", "${}", "{} €", "{}%"])
    date = pick.choice(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y", "%a, %d %B %Y", "%d-%b-%y"]
    )
    date += pick.choice([" %H:%M", " %I:%M:%S %p"])
    moments = [datetime(1999, 1, 25) + timedelta(hours=pick.randrange(40_000) * at // 30) for at in range(30)]
    prices = [round(pick.uniform(-1, 1) * 10 ** pick.randrange(8), 2) for _ in moments]
    marks = str.maketrans({".": point, ",": group})
    rows = [
        [
            moment.strftime(date),
            pick.choice(["Oslo", "a, b; c", ""]),
            money.format(f"{price:,.2f}".translate(marks)),
        ]
        for moment, price in zip(moments, prices, strict=True)
    ]
    rows.insert(pick.randrange(30), [])
    text = io.StringIO(pick.choice(["", "Prices, 2024\n\n", "# note\n"]))
    text.seek(0, io.SEEK_END)
    writer = csv.writer(
        text, delimiter=pick.choice(",;\t|"), quoting=pick.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    )
    writer.writerows([["When", "Town", "Price"], *rows])
    data = read(text.getvalue().encode(pick.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert (data.y.tolist(), data.x_column.first_date, data.skipped) == (prices, moments[0], {})
    assert data.x == pytest.approx([(moment - moments[0]) / timedelta(days=1) for moment in moments])
