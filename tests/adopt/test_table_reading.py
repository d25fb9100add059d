"""A file of codes is read as rows whose columns have roles."""

import pytest
from errdex import errors
from errdex.adopt.table.columns import Row, read_table

CLEAN = "code,message\n007,Not found\n0x1F,Too big\n"
EXPECTED = [("007", "Not found"), ("0x1F", "Too big")]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **chosen):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, chosen)

    return read


def pairs(table):
    return [(row.values["code"], row.values["message"]) for row in table.rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("bom.csv", CLEAN.encode("utf-8-sig")),
        ("unicode.csv", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("semicolons.CSV", CLEAN.replace(",", ";")),
        ("tabs.tsv", CLEAN.replace(",", "\t")),
        ("title.csv", "Our errors,\nExported,Monday\n,\nError Code,MESSAGE\n007,Not found\n,\n\n0x1F,Too big\n"),
        ("two-pages.csv", "code,message\n007,Not found\ncode,message\n0x1F,Too big\n"),
        ("footer.csv", CLEAN + "---\nLast changed in May\n"),
        ("no-heading.csv", "007,Not found\n0x1F,Too big\n"),
        ("by-code.json", '{"version": 1, "errors": {"007": "Not found", "0x1F": ["Too big"]}}'),
        ("by-text.yaml", "Not found: 007\nToo big: 0x1F\n"),
        ("list.yml", "- {code: 007, message: Not found}\n- {code: 0x1F, message: Too big}\n"),
        ("groups.yml", "files: {007: Not found}\nsizes: {0x1F: Too big}\n"),
        ("map.toml", '[007]\nmessage = "Not found"\n[0x1F]\nmessage = "Too big"\n'),
        ("list.toml", '[[e]]\ncode = "007"\nmessage = "Not found"\n[[e]]\ncode = 0x1F\nmessage = "Too big"\n'),
        ("page.md", "Codes:\n| Code | Meaning |\n|-|-|\n| `007` | Not found |\n| **0x1F** | Too big |\n# Next\n"),
    ],
)
def test_every_form_gives_the_same_rows(read, name, content):
    assert pairs(read(name, content)) == EXPECTED


def test_codes_stay_as_written_and_may_repeat(read):
    table = read("codes.yml", "1.10: One thing\nNO: Another thing\n1.10: A third\n")
    assert pairs(table) == [("1.10", "One thing"), ("NO", "Another thing"), ("1.10", "A third")]
    assert pairs(read("codes.json", '[{"code": 1.10, "text": "One"}]')) == [("1.10", "One")]


def test_a_sub_error_continues_its_parent(read):
    text = "FULL:\n  message: [No room., 'Reason:']\n  state: 08\n  subClass:\n    DISK: {message: [The disk.]}\n"
    assert read("codes.yml", text).rows == [
        Row({"code": "FULL", "message": "No room.\nReason:"}, {"state": "08"}),
        Row({"code": "FULL.DISK", "message": "No room.\nReason: The disk."}, {"state": "08"}),
    ]


@pytest.mark.parametrize("statuses", [("code", 400, 400), ("code", 400.0, 400.0), ("codes", 400, 420)])
def test_statuses_that_errors_share_are_not_the_codes(read, statuses):
    table = read("codes.csv", "name,{},description\nA,{},Too long\nB,{},Too short\n".format(*statuses))
    assert table.columns == {"code": "name", "message": "description", "http_status": statuses[0]}


def test_a_first_row_that_says_error_is_data(read):
    assert pairs(read("codes.csv", "500,Error\n404,Not found\n")) == [("500", "Error"), ("404", "Not found")]
    assert pairs(read("codes.csv", "ERROR,It failed\n")) == [("ERROR", "It failed")]


def test_what_is_no_row_is_named(read):
    table = read(
        "page.md",
        "| Code | Meaning | Common fix |\n|-|-|-|\n| A | This \\| that | Retry. |\n| B_<N> | Many | |\n| | Lost | |\n\n"
        "| Flag | Meaning |\n|-|-|\n| --fast | Go fast |\n\n```\n| Code | Meaning |\n|-|-|\n| C | Sample |\n```\n",
    )
    assert table.rows == [Row({"code": "A", "message": "This | that", "hint": "Retry."}, {})]
    assert [line.split(": ")[-1] for line in table.skipped] == ["B_<N>", "Lost", "--fast"]


def test_several_possible_codes_are_asked_about(read):
    text = "Decimal,Hex,Message,Note\n1,0x01,Not found,Look again\n2,0x02,Too big,Send less\n"
    with pytest.raises(errors.CannotAdoptError, match=r"1 Decimal \(1\), 2 Hex \(0x01\)") as raised:
        read("codes.csv", text)
    assert "--column code=" in raised.value.hint
    first = read("codes.csv", text, code="hex", hint="4").rows[0]
    assert first == Row({"code": "0x01", "message": "Not found", "hint": "Look again"}, {"Decimal": "1"})
    with pytest.raises(errors.CannotAdoptError, match="no column Octal"):
        read("codes.csv", text, code="Octal")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("empty.csv", "", "no table"),
        ("empty.yml", "", "no table"),
        ("heading.csv", "code,message\n", "no table"),
        ("prose.md", "# Errors\n\nNone yet.\n", "no table"),
        ("numbers.json", "[1, 2]", "no table"),
        ("broken.json", "{", "cannot be read"),
        ("latin.csv", "code,message\n1,café\n".encode("latin-1"), "UTF-8"),
        ("quote.csv", 'code,message\n1,"Open\n2,Next\n', "quotation marks"),
        ("comma.csv", "code,message\n1,This, that\n", "more cells"),
        ("texts.csv", "1,Not found,Look again\n2,Too big,Send less\n", "holds the message"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, name, content, reason):
    with pytest.raises(errors.CannotAdoptError, match=reason):
        read(name, content)
