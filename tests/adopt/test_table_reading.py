"""A file of codes is read as rows whose columns have roles."""

import pytest
from errdex.adopt.table.columns import Row, read_table
from errdex.adopt.table.grid import UnreadableTable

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
        ("total.csv", CLEAN + "Total,2\n"),
        ("counted.csv", CLEAN + "TOTAL:,2 errors\n"),
        ("summe.csv", CLEAN + "Summe,2\n"),
        ("mixed.json", '{"version": 2, "007": "Not found", "0x1F": {"message": "Too big"}}'),
        ("versioned.yml", "version: 2\n007: Not found\n0x1F: Too big\n"),
        ("mixed.yml", "owner: Team A\n007: Not found\nsizes: {0x1F: Too big}\n"),
        ("merged.yml", "- &a {code: 007, message: Not found}\n- {<<: *a, code: 0x1F, message: Too big}\n"),
        ("two-documents.yml", "007: Not found\n---\n0x1F: Too big\n"),
        ("languages.yml", "007: {message: {de: Fehlt, en: Not found}}\n0x1F: {message: {en-GB: Too big}}\n"),
        ("by-code.json", '{"version": 1, "errors": {"007": "Not found", "0x1F": ["Too big"]}}'),
        ("commented.json", '{"$schema": "a.json", "//": "Keep sorted", "007": "Not found", "0x1F": "Too big"}'),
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


def test_sub_errors_in_a_list_are_rows_too(read):
    text = "- code: 007\n  message: Not found\n  subClass:\n    - {code: 0x1F, message: Too big}\n"
    assert pairs(read("codes.yml", text)) == EXPECTED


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
    with pytest.raises(UnreadableTable, match=r"1 Decimal \(1\), 2 Hex \(0x01\)") as raised:
        read("codes.csv", text)
    assert "--column code=" in raised.value.hint
    first = read("codes.csv", text, code="hex", hint="4").rows[0]
    assert first == Row({"code": "0x01", "message": "Not found", "hint": "Look again"}, {"Decimal": "1"})
    with pytest.raises(UnreadableTable, match="no column Octal"):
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
        ("russian.csv", "code,message\n1,Файл не найден\n".encode("cp1251"), "encoding"),
        ("damaged.csv", "code,message\n1,Café\n".encode() + b"2,Th\xe9\n", "encoding"),
        ("workbook.csv", b"PK\x03\x04\x14\x00\x06\x00,\x00", "NUL"),
        ("stray.tsv", 'E1\t"Open\nE2\tNeeds 5"\nE3\tThird one\n', "row 1 is closed only in a later row"),
        ("stray.csv", 'code,message\nE1,"Open\nE2,Needs 5"\n', "row 2 is closed only in a later row"),
        ("either.csv", "ERR 1,No disk; try again\n", "';' or ','"),
        ("cut.csv", "E1,Not found\nE2,Too big, sorry\n", "more cells"),
        ("padded.csv", "code,message,\nE1,Not found,\nE2,Too big, sorry\n", "more cells"),
        ("shifted.csv", "code,message,hint\nE1,Not found,Look\nE2,Too big, sorry,\n", "more cells"),
        ("pipe.md", "| Code | Message |\n|-|-|\n| E1 | Say yes | no |\n", "more cells.*Say yes . no"),
        ("quoted.md", "> Code | Message\n> --|--\n> E1 | Run `a | b` first\n", "more cells"),
        ("askew.md", "| Code | Message |\n|-|\n| E1 | Not found |\n", "line 1, outside any table"),
        ("french.csv", "Numéro;Libellé\n1;Fichier absent\n2;Disque plein\n", "headings or an error"),
        ("polish.csv", "kod,opis\nno_file,Brak pliku\nno_room,Brak miejsca\n", "headings or an error"),
        ("chinese.csv", "错误码,说明\nBUSY,很 忙\nGONE,没 有\n", "headings or an error"),
        ("objects.json", '[{"code": "E1", "message": [{"lang": "en", "text": "No file"}]}]', "not plain text"),
        ("dash.yml", "- code: E1\n  message: One\n  code: E2\n  message: Two\n", "key code more than once"),
        ("tag.yml", "E1: Not found\nE2: !important is ignored\n", "line 2.*tag"),
        ("computed.py", "class E(Enum):\n    A = Info(code=1, message=f'No {x}')\n", "not plain text"),
        ("loop.py", "class E(Enum):\n    A = 1\n    for n in x: vars()[n] = n\n", "line 3"),
        ("quote.csv", 'code,message\n1,"Open\n2,Next\n', "quotation marks"),
        ("comma.csv", "code,message\n1,This, that\n", "more cells"),
        ("texts.csv", "1,Not found,Look again\n2,Too big,Send less\n", "holds the message"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, name, content, reason):
    with pytest.raises(UnreadableTable, match=reason):
        read(name, content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["Café fermé", "Año no válido", "Æble på ø", "Größe “x” €5", "è già"])
def test_a_short_western_file_keeps_its_letters(read, text, encoding):
    assert pairs(read("codes.csv", f"E1;{text}\r\n".encode(encoding))) == [("E1", text)]


@pytest.mark.parametrize("text", ["→ x", "╔══╗ ©®™", "Ã©", "找不到"])
def test_valid_utf8_is_never_taken_for_another_encoding(read, text):
    table = read("codes.csv", f"E1,{text} y\n")
    assert (pairs(table), table.encoding) == ([("E1", f"{text} y")], "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("E1,Disk full; retry\n", "Disk full; retry"),
        ("E1;Disk full, retry\n", "Disk full, retry"),
        ("Say yes | no,E1\n", "Say yes | no"),
        ('E1\t"Disk" is full\n', '"Disk" is full'),
        ('E1,"Disk full.\nThen, retry"\n', "Disk full.\nThen, retry"),
    ],
)
def test_punctuation_in_a_text_separates_nothing(read, content, message):
    assert pairs(read("codes.csv", content)) == [("E1", message)]


def test_headings_in_another_language_are_taken_once_one_is_named(read):
    text = "Nr,Fehlertext\n1,Datei fehlt\n"
    with pytest.raises(UnreadableTable) as raised:
        read("codes.csv", text)
    assert "--column code=Nr" in raised.value.hint
    assert pairs(read("codes.csv", text, code="Nr")) == [("1", "Datei fehlt")]


def test_an_error_may_be_called_total(read):
    table = read("codes.csv", "code,message\nPRICE,No price\nTOTAL,The total is wrong\nTotal,2\n")
    assert (pairs(table)[1:], table.skipped) == ([("TOTAL", "The total is wrong")], ["a total: Total | 2"])


def test_other_languages_are_kept_and_can_be_chosen(read):
    text = '[{"code": "E1", "message": {"de": "Keine Datei", "en": "No file"}}]'
    assert read("codes.json", text).rows == [Row({"code": "E1", "message": "No file"}, {"message.de": "Keine Datei"})]
    assert pairs(read("codes.json", text, message="message.de")) == [("E1", "Keine Datei")]


def test_a_map_may_mix_texts_and_objects(read):
    table = read("codes.yml", "busy: Too busy\ngone: {message: Not here}\nlate: {message: Too late}\nversion: 1\n")
    assert pairs(table) == [("busy", "Too busy"), ("gone", "Not here"), ("late", "Too late")]


@pytest.mark.parametrize("heading", ["code", "id", "identifier"])
def test_a_serial_number_is_neither_the_code_nor_the_name(read, heading):
    text = f"1: {{{heading}: E-7, text: No file, StatusHTTP: 404, advice: [Look., Ask.]}}\n2: {{{heading}: E-9}}\n"
    values = {"code": "E-7", "message": "No file", "http_status": "404", "hint": "Look.\nAsk."}
    assert read("codes.yml", text).rows[0] == Row(values, {"(key)": "1"})


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"No max\_size, a &lt; b &amp; c", "No max_size, a < b & c"),
        ("One.<br>Two. <BR/> Three.", "One.\nTwo.\nThree."),
        ("<b>No</b> **file** at <path><!-- check -->", "No file at <path>"),
        (r"Run `a\_b \| c` or <code>d</code> in __init__", r"Run `a\_b | c` or `d` in __init__"),
        ('See [this](a.md) and <a href="b.md">that</a>', "See [this](a.md) and [that](b.md)"),
    ],
)
def test_a_markdown_cell_says_what_github_shows(read, cell, text):
    page = f'| Code | Message |\n|-|-|\n| <a id="e1"></a>[E\\_1](#e1) | {cell} |\n'
    assert pairs(read("page.md", page)) == [("E_1", text)]


def test_a_markdown_table_has_the_rows_that_github_shows(read):
    hidden = "<!--\n| Code | Message |\n|-|-|\n| E0 | Old one |\n-->\n"
    table = read("page.md", hidden + "Code | Message\n--|--\nE1 | One\nE2\nE3 | Three\n\nE4 | Astray\n")
    assert [row.values["code"] for row in table.rows] == ["E1", "E2", "E3"]
    assert table.skipped == ["line 12, outside any table: E4 | Astray"]


@pytest.mark.parametrize(
    "module",
    [
        "class E(Enum):\n    GONE = ('K.1', 404, 'No file')",
        "class E(enum.Enum):\n    GONE = HTTPStatus.NOT_FOUND, _('No file'), 'K.1'",
        "class B(Enum):\n    def __new__(cls, msg, status, code): ...\nclass E(B):\n    GONE = 'No file', 404, 'K.1'",
        "class I(NamedTuple):\n    code: str\n    text: str\nclass E(Enum):\n    GONE = I('K.1', 'No file', http=404)",
        "T = 'No file'\nclass E(Enum):\n    GONE = {'code': 'K.1', 'status': status.HTTP_404_NOT_FOUND, 'message': T}",
        "class Level(Enum):\n    LOW = 1\nclass E(Enum):\n    GONE = 'K.1', 404, 'No file'\n    LOST = GONE",
    ],
)
def test_an_enums_member_is_a_row(read, module):
    (row,) = read("codes.py", module).rows
    assert row.values == {"code": "K.1", "name": "GONE", "http_status": "404", "message": "No file"}


@pytest.mark.parametrize(
    ("member", "code"),
    [("GONE = 'No file'", "GONE"), ("GONE = 0x1F  # No file", "0x1F"), ("GONE = auto()\n    'No file'", "GONE")],
)
def test_an_enums_member_may_hold_one_value(read, member, code):
    assert pairs(read("codes.py", f'class E(Enum):\n    """Ours."""\n    {member}\n')) == [(code, "No file")]


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(29))
PAST_A_LIMIT = {
    "aliases.yml": (ALIASES, "aliases"),
    "recursive.yml": ("a: &a [*a]", "recursive alias"),
    "chain.yml": ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)), "nesting"),
    "deep.yml": ("[" * 40 + "]" * 40, "nesting"),
    "deep.json": ("[" * 40 + "]" * 40, "nesting"),
    "deep.toml": ("a = " + "[" * 40 + "]" * 40, "nesting"),
    "dotted.toml": ('a."b".' * 500 + "c = 1", "nesting"),
    "deep.md": (">" * 40 + " Code | Message", "nesting"),
    "deep.py": ("class E(Enum):\n    A = " + "[" * 40 + "]" * 40, "nesting"),
    "long.yml": ("- [[a]]\n" * 60_000, "cells"),
    "long.toml": ("[[a]]\nb = 1\n" * 260_000, "cells"),
    "indented.md": ("".join("  " * n + "- a\n" for n in range(20)), "nesting"),
    "sparse.json": ("[" + ",".join(f'{{"k{n}": 1}}' for n in range(1100)) + "]", "cells"),
    "sparse.csv": ("a," * 1100 + "\nb,c" * 1100, "cells"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_table_has_a_catalogs_limits(read, name):
    content, what = PAST_A_LIMIT[name]
    with pytest.raises(UnreadableTable, match=f"{what}.* is over the limit"):
        read(name, content)


@pytest.mark.parametrize("suffix", ["csv", "json", "md", "py"])
def test_a_table_is_no_larger_than_a_catalog(read, suffix):
    with pytest.raises(UnreadableTable, match="32 MiB"):
        read(f"large.{suffix}", b"\n" * (32 * 2**20 + 1))
