import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

from clusterlessons.tables import cells, sources
from clusterlessons.tables.read import read_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PLAIN = "name,mass,age\nZoë,1.5,30\nBob,2.25,41\nCy,1200.5,7\n"
TABLE = {"name": ["Zoë", "Bob", "Cy"], "mass": [1.5, 2.25, 1200.5], "age": [30, 41, 7]}
QUALTRICS = '"{""ImportId"":""QID1""}"'


def read(content, **options):
    return read_table(
        io.BytesIO(content.encode() if isinstance(content, str) else content), **options
    )


def columns(content, **options):
    table = read(content, **options)
    return table.astype(object).where(table.notna(), None).to_dict("list")


def workbook(corner="A1", **sheets):
    """The least that makes an .xlsx file."""

    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        link = '<Relationship Id="{}" Type="' + kind + '/{}" Target="{}.xml"/>'
        links = "".join(link.format(name, "worksheet", f"worksheets/{name}") for name in sheets)
        root = link.format("book", "officeDocument", "xl/workbook")
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, rows in sheets.items():
            data = "".join(
                f'<row r="{i}">{"".join(cell(v, f"{c}{i}") for c, v in zip("ABCDE", row))}</row>'
                for i, row in enumerate(rows, 1)
            )
            sheet = f'<dimension ref="A1:{corner}"/><sheetData>{data}</sheetData>'
            archive.writestr(f"xl/worksheets/{name}.xml", f"<worksheet>{sheet}</worksheet>")
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        *(PLAIN.encode(encoding) for encoding in ["cp1252", "utf-16", "utf-8-sig"]),
        *(PLAIN.replace(",", sep) for sep in [";", "\t", "|", ", ", " ", "   "]),
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n"]),
        PLAIN + ",,\n,,\n",
        PLAIN.replace("Bob", '"Bob\n"'),
        PLAIN.replace(
            "age\n", "age\nWho?,How heavy?,How old?\n" + ",".join([QUALTRICS] * 3) + "\n"
        ),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        PLAIN.replace(",", ";").replace(".", ",").replace("1200", "1\u00a0200"),
        PLAIN.replace("1200.5", '"1,200.5"'),
        PLAIN.replace(",", "\t").replace("\t41", "\t\t41"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "My survey\n\n" + PLAIN + "\nSource: me\n",
        "My survey, spring\n" + PLAIN + "Collected by hand\n",
        "My survey,,\nYear,2020,\nBy,me,\n" + PLAIN + "Note: rounded,,\n",
        "# one\n# two, three\n" + PLAIN,
        "Column,1,2\n" + PLAIN,
        ",Body,\n" + PLAIN,
        PLAIN.replace("age\n", "age\n,kg,years\n"),
        PLAIN.replace("Cy,", "name,mass,age\nCy,"),
        PLAIN + "Total,1204.25,78\n",
        PLAIN + "All of them,1204.25,78\n",
        PLAIN + "\nRows,3,\n",
        "Year,2020\nRows,3\n" + PLAIN,
        PLAIN.replace("age\n", "age\n,-,-\n"),
        PLAIN.replace("ë", "e\u0308"),
        PLAIN + ",1204.25,78\n",
        PLAIN + "\nMean,401.4,26\nSD,692,17\n\nSource: me\n",
        workbook(a=[["Title"], [], [None, *TABLE], *([None, *r] for r in zip(*TABLE.values()))]),
    ],
    ids=lambda content: repr(content[:8]),  # the next bytes of a workbook hold the time
)
def test_one_table_saved_in_many_ways(content):
    assert columns(content) == TABLE


@pytest.mark.parametrize(
    "written, right",
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1'234.5", "12,34,567.5"], [1234.5, 1234567.5]),
        (["−1.5", "(2.5)", "3.5-", "1e-3"], [-1.5, -2.5, -3.5, 0.001]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12,5 %", "7%"], [12.5, 7]),
        (["1", "n/a", "-", "?", "#DIV/0!", ""], [1, None, None, None, None, None]),
        (["0001", "12", "NA"], ["0001", "12", None]),
        (["12345678901234567891", "1", ""], ["12345678901234567891", "1", None]),
        (["DE", "NA"], ["DE", "NA"]),
        (["None", "Mild", "NA"], ["None", "Mild", None]),
        (["5%", "0.05"], ["5%", "0.05"]),
        (["$5", "€5"], ["$5", "€5"]),
        (["1,5", "2.5"], ["1,5", "2.5"]),
        (["2-", "3-", "1"], ["2-", "3-", "1"]),
        (["250.10", "250.1"], ["250.10", "250.1"]),
        (["10.2023", "11.2023"], ["10.2023", "11.2023"]),
        (["NA", "EU", "APAC"], ["NA", "EU", "APAC"]),
        (["31.01.2024", "01.02.2024"], ["31.01.2024", "01.02.2024"]),
    ],
)
def test_cells_of_a_column(written, right):
    assert columns("n;x\n" + "".join(f"{i};{c}\n" for i, c in enumerate(written)))["x"] == right


@pytest.mark.parametrize(
    "content, right",
    [
        ("1,2,3\n4,5,6\n", {0: [1, 4], 1: [2, 5], 2: [3, 6]}),
        ("1,5;2,5\n3,5;4,25\n", {0: [1.5, 3.5], 1: [2.5, 4.25]}),
        ("a,,1\nb,1.5,2\nc,3,4\n", {0: ["a", "b", "c"], 1: [None, 1.5, 3], 2: [1, 2, 4]}),
        ("y,n\nn,y\ny,y\nn,n\n", {0: list("ynyn"), 1: list("nyyn")}),
        ("p,q\ny,n\nn,y\n", {"p": ["y", "n"], "q": ["n", "y"]}),
        ("body mass\n1.5\n2\n", {"body mass": [1.5, 2]}),
        ("land,2019,2020\nA,1,2\nB,3,4\n", {"land": ["A", "B"], "2019": [1, 3], "2020": [2, 4]}),
        ("0,1\n0.5,1.5\n2.5,0.1\n", {"0": [0.5, 2.5], "1": [1.5, 0.1]}),
        ("x\ty\na\t1\t2\nb\t3\t4\n", {"Unnamed: 0": ["a", "b"], "x": [1, 3], "y": [2, 4]}),
        ("a,x,y\nA,1,2\nB,,\n", {"a": ["A", "B"], "x": [1, None], "y": [2, None]}),
        ("4,100\n7,25\n3,1\n", {0: [4, 7, 3], 1: [100, 25, 1]}),
        (
            "a,x\nN,1\nN,3\nN Total,4\nS,5\nS Total,5\nE,2\nE,7\nE Total,9\nGrand Total,18\n",
            {"a": list("NNSEE"), "x": [1, 3, 5, 2, 7]},
        ),
        (
            "a,x\nA,1\nB,3\nSubtotal,4\nC,5\nD,2\nSubtotal,7\n",
            {"a": list("ABCD"), "x": [1, 3, 5, 2]},
        ),
        (
            "a,x\ntotal,4\npart,5\ntotal,5\npart,7\ntotal,7\npart,2\n",
            {"a": ["total", "part"] * 3, "x": [4, 5, 5, 7, 7, 2]},
        ),
        ("a,x\nAl,1\nBo,2\nMax,3\nTotal,6\n", {"a": ["Al", "Bo", "Max"], "x": [1, 2, 3]}),
        ("x;y\n1.234;0,5\n2.000;1,5\n", {"x": [1234, 2000], "y": [0.5, 1.5]}),
        ("x,y\n1.234,1\n2.000,2\n", {"x": [1.234, 2], "y": [1, 2]}),
        ("m;x\n01.2023;1.234\n02.2023;980\n", {"m": ["01.2023", "02.2023"], "x": [1234, 980]}),
        ('c,w\n"1,2",1.250\n3,2.375\n', {"c": ["1,2", "3"], "w": [1.25, 2.375]}),
        ("x\ty\n4.438\t1\n2.125\t2\n", {"x": [4.438, 2.125], "y": [1, 2]}),
        (
            "Land,Units,2015\nA,t,5\nB,t,7\n",
            {"Land": ["A", "B"], "Units": ["t", "t"], "2015": [5, 7]},
        ),
        (
            "4000,3998,3996\n.5,.1,.2\n.3,.4,.9\n",
            {"4000": [0.5, 0.3], "3998": [0.1, 0.4], "3996": [0.2, 0.9]},
        ),
        ("a,b,\n,2020,2021\nA,1,2\nB,3,5\n", {"a": ["A", "B"], "b 2020": [1, 3], "b 2021": [2, 5]}),
        (",b,\na,2020,2021\nA,1,2\nB,3,5\n", {"a": ["A", "B"], "2020": [1, 3], "2021": [2, 5]}),
        (
            "geo,2019,2020\nAA,1.5 e,2.5 e\nBB,3.5,4.5\nCC,4.5,4.7\n",
            {
                "geo": ["AA", "BB", "CC"],
                "2019": ["1.5 e", "3.5", "4.5"],
                "2020": ["2.5 e", "4.5", "4.7"],
            },
        ),
        ("s,x,y\nm,,\nf,1,2\nm,3,4\n", {"s": list("mfm"), "x": [None, 1, 3], "y": [None, 2, 4]}),
        ("m,,\nf,1,2\nm,3,5\n", {0: list("mfm"), 1: [None, 1, 3], 2: [None, 2, 5]}),
        ("g,x\nGood,1\n" + "Average,1\n" * 30, {"g": ["Good"] + ["Average"] * 30, "x": [1] * 31}),
        ("a,b\n1.5,\n2,\n,4\n", {"a": [1.5, 2, None], "b": [None, None, 4]}),
        ("a,b\n7,1\n8,2\n,3\n", {"a": [7, 8, None], "b": [1, 2, 3]}),
        ("n,x\nAl,1\nBo,2\n\nMax,3\n", {"n": ["Al", "Bo", "Max"], "x": [1, 2, 3]}),
        ("p,q\ny,n\np,q\nn,y\n", {"p": list("ypn"), "q": list("nqy")}),
        ("x,y\n1,2\n,\n3,4\n", {"x": [1, None, 3], "y": [2, None, 4]}),
        ("my x\xa0,my y\xa0\nA b,1\nC d,2\n", {"my x": ["A b", "C d"], "my y": [1, 2]}),
        ("# x y\n1.5 2\n3.5 4\n", {"x": [1.5, 3.5], "y": [2, 4]}),
    ],
)
def test_layouts(content, right):
    assert columns(content) == right


@pytest.mark.parametrize(
    "content, advice, options, right",
    [
        ("a;x\nA;1,234\nB;5\n", "decimal=','", {"decimal": ","}, [1.234, 5]),
        ("a;x\nA;1,234\nB;5\n", "thousands=','", {"thousands": ","}, [1234, 5]),
        ("a;x\nA;1.234\nB;5\n", r"thousands='\.'", {"thousands": "."}, [1234, 5]),
        ("x\n1,5\n2,25\n3,75\n", "sep=';'", {"sep": ";"}, [1.5, 2.25, 3.75]),
        ("1,5\n2\n3,05\n", "sep=';'", {"sep": ";", "names": ["x"]}, [1.5, 2, 3.05]),
        ("1,50\n2,25\n3,10\n", "sep=','", {"sep": ",", "names": ["w", "x"]}, [50, 25, 10]),
        ("x,y\nhigh,wide\n1,2\n3,4\n", r"skiprows=\[1\]", {"skiprows": [1]}, [1, 3]),
        ("x,10,20,50\nA,5,1,9\nB,2,8,3\n", "header=0", {"header": 0}, ["A", "B"]),
        ("a,2000\nb,30\nc,45\n", "header=None", {"names": ["n", "x"]}, [2000, 30, 45]),
        ("x,y\n1,5,2,5\n2,25,3,1\n", "too few", {"skiprows": 1, "names": list("xyzw")}, [1, 2]),
        ("a,x\nA,1\nB,2\n\nb,y\nC,5\nD,6\n", "nrows=2", {"nrows": 2}, [1, 2]),
        ("a,x\nA,1\nB,2\n\nb,y\nC,5\n", "na_values", {"na_values": "y"}, [1, 2, None, 5]),
        ("x,1,2,3\nA,5,1,9\nB,2,8,3\n", "header=0", {"header": 0}, ["A", "B"]),
        ("a,x\nBP,5\nEni,9\nTotal,2\n", "skipfooter=0", {"skipfooter": 0}, [5, 9, 2]),
        ("a,x\nBP,5\nEni,9\nTotal,2\n", "nrows=2", {"nrows": 2}, [5, 9]),
        ("x,y\n1,2\n3,4\n\nu,v\n5,6\n7,8\n", "nrows=2", {"nrows": 2}, [1, 3]),
        ("x,y\n1,2\n3,4,5\n6,7\n", r"skiprows=\[2\]", {"skiprows": [2]}, [1, 6]),
        ('x,y\n1,"a\n2,b\n3,c\n', "quoting=3", {"quoting": 3}, [1, 2, 3]),
    ],
)
def test_an_unclear_file_names_the_option_that_settles_it(content, advice, options, right):
    with pytest.raises(ValueError, match=advice):
        read(content)
    assert columns(content, **options)["x"] == right


@pytest.mark.parametrize(
    "options",
    [
        {"header": None},
        {"header": 1},
        {"header": [0, 1]},
        {"skiprows": [1, 3]},
        {"skiprows": lambda i: i == 2},
        {"skipfooter": 1, "engine": "python"},
        {"nrows": 2},
        {"usecols": ["age", "name"]},
        {"usecols": [1]},
        {"index_col": 0},
        {"index_col": "age", "usecols": ["age", "mass"]},
        {"names": ["a", "b", "c"], "header": 0},
        {"names": ["a", "b", "c"], "skiprows": 1},
        {"na_values": [41, "Bob"]},
        {"na_values": {"mass": 1.5}},
        {"dtype": str},
        {"dtype": {"age": float}},
        {"converters": {"mass": len}},
        {"sep": ";"},
        {"sep": "[,]", "engine": "python"},
        {"comment": "B"},
        {"encoding": "latin-1"},
    ],
)
def test_options_mean_what_they_do_in_pandas(options):
    expected = pd.read_csv(io.BytesIO(PLAIN.encode()), **options)
    pd.testing.assert_frame_equal(read(PLAIN, **options), expected)


def test_codes_stay_whole_under_other_options():
    content = "x,id,y\n1,007,2\n3,008,4\n"
    assert list(read(content, index_col="id").index) == ["007", "008"]
    assert columns(content, usecols=["id"]) == {"id": ["007", "008"]}
    assert columns(content, converters={"x": int})["id"] == ["007", "008"]
    assert columns(content, dtype={"id": int})["id"] == [7, 8]


def test_what_was_left_out_is_reported():
    with pytest.warns(UserWarning, match=r"row 1 \('Survey'\), row 7"):
        table = read("Survey\n\n" + PLAIN + "Total,1204.25,78\n")
    assert table.attrs["skipped"] == {1: "Survey", 7: "Total | 1204.25 | 78"}


def test_a_word_among_numbers_is_pointed_out():
    with pytest.warns(UserWarning, match="'mass' has 'about 2' in row 3"):
        assert columns(PLAIN.replace("2.25", "about 2"))["mass"] == ["1.5", "about 2", "1200.5"]


def test_sheets():
    book = workbook(
        cover=[["Read me"]], a=[["x", "y"], [1.234, "0,5"], [2, "1,5"]], b=[["z"], [1], [2]]
    )
    with pytest.warns(UserWarning, match="sheet_name"):
        assert columns(book) == {"x": [1.234, 2], "y": [0.5, 1.5]}
    assert columns(book, sheet_name="b") == columns(book, sheet_name=2) == {"z": [1, 2]}
    with pytest.raises(ValueError, match="'a', 'b'"):
        read(book, sheet_name="c")


@pytest.mark.filterwarnings("error::DeprecationWarning")
@pytest.mark.parametrize("kind", ["xls", "ods", "xlsx"])
def test_workbooks_from_libreoffice(kind):
    """Each has a hidden first sheet, a merged title, a merged name above two years, and a total."""
    content = (Path(__file__).parent / "workbooks" / f"survey.{kind}").read_bytes()
    with pytest.warns(UserWarning, match="Read sheet 'survey'"):
        assert columns(content) == {
            "id": ["007", "008", "009"],
            "name": ["Zoë", "Bob", "Cy"],
            "mass 2020": [1.234, 2.25, 1200.5],
            "mass 2021": [30, 41, None],
        }


@pytest.mark.parametrize(
    "sep, cell, right",
    [(",", "007", "007"), (";", "1.234", 1234), (",", "n.a.", None), (",", '"1,234.5"', 1234.5)],
)
def test_one_cell_far_down_is_not_overlooked(sep, cell, right):
    rows = [f"{i}{sep}{cell if i == 701 else 100 + i % 800}\n" for i in range(1000)]
    assert columns(f"n{sep}x\n" + "".join(rows))["x"][701] == right


def test_a_word_in_a_late_chunk_makes_the_whole_column_text():
    row = "1.50" + ",1" * 255 + "\n"
    assert set(read(row * 4200 + row.replace("1.50", "lost") + row)[0]) == {"1.50", "lost"}


def test_text_beside_stored_numbers():
    book = workbook(a=[["x", "y"], [1.5, 0.05], ["(2.5)", "5%"]])
    assert columns(book) == {"x": [1.5, -2.5], "y": ["0.05", "5%"]}


def test_doubtful_text_casts_no_doubt_on_stored_numbers():
    book = workbook(a=[["x", "y"], [1.234, "1,234"], [980, "0,5"], [-2.125, "2,5"]])
    right = {"x": [1.234, 980, -2.125], "y": [1.234, 0.5, 2.5]}
    assert columns(book) == columns(book, decimal=",") == right


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "my table.CSV"
    path.write_bytes(PLAIN.encode())
    with path.open("rb") as file:
        for source in [path, str(path), file, file, io.StringIO(PLAIN)]:
            assert read_table(source).to_dict("list") == TABLE


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("", {}, "empty"),
        ("a,b\n", {}, "no rows of data"),
        (b"PK\x03\x04broken", {}, "workbook"),
        (workbook("XFD1048576", a=[[1]]), {}, "XFD1048576"),
        (PLAIN, {"skip_rows": 1}, "no option 'skip_rows'"),
        (PLAIN, {"chunksize": 1}, "no option 'chunksize'"),
        ("% iris\n@RELATION iris\n@attribute x real\n@data\n1,a\n", {}, "ARFF"),
        ('[{"x": 1, "y": 2}]', {}, "JSON"),
        (PLAIN, {"skiprows": -1}, "skiprows must"),
        (PLAIN, {"decimal": ",", "thousands": ","}, "must differ"),
    ],
    ids=range(10),
)
def test_bad_input(content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize("module, limit", [(sources, "MAX_BYTES"), (cells, "MAX_CELLS")])
def test_size_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(ValueError, match="too large"):
        read(PLAIN)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 999), st.sampled_from(",;\t"), st.sampled_from(".,"), st.booleans())
def test_what_pandas_writes_comes_back(seed, sep, decimal, header):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(3, 30), rng.integers(2, 6))) * 10.0 ** rng.integers(-6, 9)
    text = (
        pd.DataFrame(X).add_prefix("x").to_csv(sep=sep, decimal=decimal, header=header, index=False)
    )
    np.testing.assert_allclose(read(text), X, rtol=1e-11)
