"""One small table, saved in many ways."""

import pytest

from fitreel.core.errors import DataError
from fitreel.data.load import load_dataset
from fitreel.data.reading import limits

X, Y = [1.5, 2, 4.25, 7], [10, 30, 20, 55]
ROWS = "1.5,10\n2,30\n4.25,20\n7,55\n"
CLEAN = "Size,Price\n" + ROWS
NAMED = "Town,Size,Price\nOslo,1.5,10\nBern,2,30\nLyon,4.25,20\nRiga,7,55\n"

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs for alignment": "Size\tPrice\n1.5\t\t10\n2\t\t\t30\n4.25\t20\n7\t\t55\n",
    "padded": CLEAN.replace(",", " , "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators under the header": "Size,Price\n" + ROWS.replace("\n", ",\n"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Prices, by size, 2024\n\n" + CLEAN,
    "export details": "Exported,2024-01-05\nAuthor,Me\nPeriod,2020,2024\n\n" + CLEAN,
    "numbers above the header": "Period,2020,2024\nRange,1,7\n\n" + NAMED,
    "repeated words under the header": "Size,Price\nmeasured,measured\n" + ROWS,
    "group names": "Input,Output\n" + CLEAN,
    "long comments": "# one, 2, 3\n" * 500 + CLEAN,
    "commented header": "# Prices in 2024\n# Size  Price\n" + ROWS.replace(",", "  "),
    "commented row": NAMED.replace("Bern", "#Rome,3,99\nBern"),
    "ranks": "#,Size,Price\n#1,1.5,10\n#2,2,30\n#3,4.25,20\n#4,7,55\n",
    "empty rows": "\n" + CLEAN.replace("2,30\n", "\n2,30\n  \n,\n") + ",\n\n",
    "joined files": CLEAN.replace("4.25", "Size,Price\n4.25"),
    "footnotes": CLEAN + "\n2024 figures\nSource: a survey, 2024\n",
    "row numbers from pandas": ",Size,Price\n0,1.5,10\n1,2,30\n2,4.25,20\n3,7,55\n",
    "row names from R": '"Size" "Price"\n"1" 1.5 10\n"2" 2 30\n"3" 4.25 20\n"4" 7 55\n',
    "Markdown": "```\n| Size | Price |\n|---|--:|\n|1.5|10|\n|2|30|\n|4.25|20|\n|7|55|\n```\n",
    "line break in a cell": NAMED.replace("Bern", '"Bern,\n3,4"') + "\n",
    "note beside a row": CLEAN.replace("2,30", "2,30,checked, twice"),
    "comma in a last text column": "Size,Price,Note\n1.5,10,a\n2,30,b, c\n4.25,20,d\n7,55,e\n",
    "aligned with spaces and gaps": (
        "Town       Rooms   Size   Price\n"
        "New York       3    1.5      10\n"
        "Bern                  2      30\n"
        "Lyon           1   4.25      20\n"
        "Le Havre       2      7      55\n"
    ),
}


@pytest.mark.parametrize("kind", SAME)
def test_reads_as_the_clean_file(read, kind):
    data = read(SAME[kind], *(["size", "PRICE"] if "Rooms" in SAME[kind] else []))
    assert (data.x.tolist(), data.y.tolist(), data.skipped) == (X, Y, {})
    assert (data.x_column.label, data.y_column.label) == ("Size", "Price")


@pytest.mark.parametrize(
    "text",
    [ROWS, "My data\n" + ROWS, "# made by hand today\n" + ROWS.replace(",", " "), ROWS.replace(",", ", ")],
)
def test_no_header(read, text):
    data = read(text, 2, "1")
    assert (data.x.tolist(), data.y.tolist(), data.x_column.name) == (Y, X, "x")


@pytest.mark.parametrize(
    ("header", "separator", "labels"),
    [
        ("Size (m²),Price (USD)", ",", ("Size (m²)", "Price (USD)")),
        ("Size,Price\nm2,USD", ",", ("Size (m2)", "Price (USD)")),
        ("Size,Price\n,[k€]", ",", ("Size", "Price (k€)")),
        ("Size,Price (USD)\nm2,$", ",", ("Size (m2)", "Price (USD)")),
        ("Size, net;Price, gross", ";", ("Size, net", "Price, gross")),
        ('"Size\n(net)","$ # <b> \\"', ",", ("Size\n(net)", "$ # <b> \\")),
        ("Floor size   Asking price", " ", ("Floor size", "Asking price")),
        ("Size (ft) Price (USD)", " ", ("Size (ft)", "Price (USD)")),
        ("# of rooms,% sold", ",", ("# of rooms", "% sold")),
        ("2019,2020", ",", ("2019", "2020")),
        ("2019 sales,2020 sales", ",", ("2019 sales", "2020 sales")),
        ("Size,2020", ",", ("Size", "2020")),
        (",Price", ",", ("x", "Price")),
        ("Size,NA", ",", ("Size", "NA")),
    ],
)
def test_headers(read, header, separator, labels):
    data = read(header + "\n" + ROWS.replace(",", separator))
    assert (data.x_column.label, data.y_column.label) == labels
    assert (data.x.tolist(), data.skipped) == (X, {})


def test_rs_row_names_are_no_column(read):
    data = read(SAME["row names from R"], 1, 2)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


def test_spaces_inside_cells_do_not_split_them(read):
    assert read("Load,Stretch\n1,8 ± 1\n2,13 ± 1\n").y.tolist() == [8, 13]
    with pytest.raises(DataError, match='"8 to 9"'):
        read("Load,Stretch\n1,8 to 9\n2,13 to 15\n", "Load", "Stretch")


def test_a_first_row_of_years_may_be_data(read):
    assert read("1990,2000\n1991,2100\n1992,2300\n").x.tolist() == [1990, 1991, 1992]


def test_a_space_between_date_and_time(read):
    assert read("when level\n2024-01-01 06:00 5\n2024-01-01 18:00 6\n").x.tolist() == [0, 0.5]


def test_either_header_row_names_a_column(read):
    data = read("Size,Price\nperches,guineas\n" + ROWS, "Size", "Price")
    assert (data.x_column.name, data.y.tolist()) == ("Size", Y)


def test_a_unit_is_optional_in_a_name(read):
    column = read("Size (ft),Price (USD)\n" + ROWS, "price", "size").x_column
    assert (column.name, column.unit) == ("Price", "USD")
    assert read("Size [ft],Price（USD）\n" + ROWS, "price", "size").x.tolist() == Y


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (NAMED + "Total,14.75,115\n", 1),
        (NAMED + "\nMean,3.7,29\nMax,7,55\nPrices are rounded\n", 2),
        (NAMED + "Yhteensä,14.75,115\n", 1),
        (CLEAN + "14.75,115\n", 1),
        (NAMED + "Town average,3.7,28.8\nHighest,7,55\n", 2),
        (NAMED + "\nAverage,3.7,28.8\nHighest,7,55\nLowest,1.5,10\n", 3),
        (NAMED + "\n,3.6875,28.75\n", 1),
        (NAMED + "Town average,3.7,28.8\n", 1),
        (NAMED + "\nAverage of last year,3,25\n", 1),
        (CLEAN + "TOTAL:,115\n", 1),
        (NAMED + "Total,3.9,115\n", 1),
        (NAMED + "Total,80,900\n", 1),
        (NAMED + "Min,1.5,10\nMean,4,29\n", 2),
        (NAMED + "Total,4 towns,115\n", 1),
        (NAMED.replace("Lyon", "North total,3.5,40\nLyon") + "South total,11.25,75\nTotal,14.75,115\n", 3),
    ],
)
def test_totals_are_left_out_and_counted(read, text, count):
    data = read(text)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)
    assert data.skipped == {"a total or summary of other rows": count}


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace("Bern", "Total"),
        NAMED.replace("Riga", "Max"),
        NAMED.replace("Riga", "Total"),
        NAMED.replace("Riga", "Mean"),
        NAMED.replace("Riga", "Total Recall"),
        "Sex,Size,Price\n" + "".join(f"Total,{row}\n" for row in ROWS.split()),
    ],
)
def test_rows_that_only_look_like_totals_stay(read, text):
    assert read(text).y.tolist() == Y


def test_rows_are_dropped_only_for_the_columns_in_use(read):
    data = read("a,b,c\nabout 3,1,1\n1,2,NA\n?,3,1\n2,,1\n3,inf,1\n#DIV/0!,4,1\n4,5,\n5,7,oops\n", "a", "b")
    assert (data.x.tolist(), data.y.tolist()) == ([1, 4, 5], [2, 5, 7])
    assert data.skipped == {
        'not a number, such as "about 3" (line 2, column "a")': 1,
        'no value for "a"': 2,
        'no value for "b"': 1,
        'an infinite value for "b"': 1,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    content = "Année;Größe (m²)\n£1;1\xa0200\n£2;3 €\n".encode(encoding)
    for data in (read(content), read(content, encoding=encoding.removesuffix("-sig"))):
        assert (data.x_column.label, data.y_column.label) == ("Année", "Größe (m²)")
        assert (data.x.tolist(), data.y.tolist()) == ([1, 2], [1200, 3])


def test_another_code_page_is_named_by_the_user(read):
    content = ("Площадь,Цена\n" + ROWS).encode("cp1251")
    with pytest.raises(DataError, match="--encoding"):
        read(content, "площадь")
    assert read(content, "площадь", encoding="cp1251").y_column.name == "Цена"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("Size,Price\n", {}, "no rows of numbers"),
        ("Size,Price\n1,2\n", {}, "needs 2 rows"),
        ("a,b\nx,1\ny,2\n", {}, "Two columns of numbers"),
        ("a,b,c\n1,2,3\n4,5,7\n", {}, '-x and -y from: 1 "a", 2 "b", 3 "c"'),
        ("a,a,c\n1,2,3\n4,5,7\n", {"x": "a", "y": "c"}, 'could mean 1 "a", 2 "a"'),
        (CLEAN, {"x": "Area"}, 'no column "Area".*1 "Size", 2 "Price"'),
        (CLEAN, {"x": 3}, 'no column "3"'),
        (NAMED, {"x": "Town", "y": "Price"}, r'"Oslo" \(line 2.*not a number'),
        (CLEAN.replace("2,30", "2,1,030"), {}, "line 3.*3 cells"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", {"x": "a", "y": "b"}, "line 3.*2 cells"),
        (NAMED.replace("Bern", '"Bern'), {}, "quotation mark.*line 3"),
        (CLEAN + "\nAge,Height\n1,2\n3,4\n", {}, "second table.*line 7"),
        ('a,b,c\n1,2,"\n3,4,p\n5,7,"\n6,8,q\n7,9,r\n', {}, "quotation mark.*line 2"),
        ("a,b\n1,1,200\n2,1,300\n3,2,400\n", {}, "line 2.*3 cells"),
        (CLEAN, {"encoding": "klingon"}, 'not "klingon" text'),
        (b"\xff,b\n1,2\n", {"encoding": "utf-8"}, 'not "utf-8" text'),
        (CLEAN, {"sheet": "one"}, "no sheets"),
        (b"PK\x03\x04 cut short", {}, "cannot be opened"),
    ],
)
def test_mistakes_are_named(read, text, options, message):
    with pytest.raises(DataError, match=message):
        read(text, **options)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(DataError, match="cannot be read"):
        load_dataset(tmp_path)


def test_limits(read, monkeypatch):
    with pytest.raises(DataError, match="10,000,000 rows"):
        read(b"1,2\n" * 10_100_000)
    monkeypatch.setattr(limits, "MOST_ROWS", 4)
    assert len(read(CLEAN)) == 4
    with pytest.raises(DataError, match="more than 4 rows"):
        read(CLEAN + "8,9\n")
    monkeypatch.setattr(limits, "MOST_BYTES", 10)
    with pytest.raises(DataError, match="larger than"):
        read(CLEAN)


@pytest.mark.parametrize(("header", "encoding"), [("Площадь,Цена", "cp1251"), ("Wiek,Płaca", "cp1250")])
def test_a_guessed_code_page_is_named_and_can_be_overridden(read, header, encoding):
    content = f"{header}\n{ROWS}".encode(encoding)
    guessed, data = read(content), read(content, encoding=encoding)
    assert guessed.y.tolist() == Y
    assert "cp1252, a guess" in guessed.reading
    assert (f"{data.x_column.label},{data.y_column.label}", data.reading) == (header, "")


@pytest.mark.parametrize(
    "name",
    ["Avaliação", "Año nº", "Højde", "Määrä", "Coût à l’année", "Kilomètres", "Città", "Volume (m³)", "ºC"],
)
def test_western_names_need_no_option(read, name):
    assert read(f"{name},Price (€)\n{ROWS}".encode("cp1252")).x_column.label == name


def test_garbled_names_do_not_matter_in_other_columns(read):
    assert read(NAMED.replace("Town", "Город").encode("cp1251")).y.tolist() == Y


@pytest.mark.parametrize(
    "text",
    [
        "Price\n1,5\n2,25\n",
        "Price\n\n1.200,5\nNA\n2.300,25\n",
        "1,05\n2,5\n",
        "1,5\n2\n3,5\n",
        "1,5 €\n2,5 €\n",
    ],
)
def test_one_column_of_decimal_commas_is_not_two_columns(read, text):
    with pytest.raises(DataError, match=r"one column.*--decimal point"):
        read(text)


def test_two_columns_of_whole_numbers_are_not_one_column(read):
    rows = "1,5\n2,25\n"
    for data in (read(rows), read("# Prices\n" + rows), read("Prices\n" + rows, decimal="point")):
        assert (data.x.tolist(), data.y.tolist()) == ([1, 2], [5, 25])
