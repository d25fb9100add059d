"""`todo --from` counts the errors in logs and issues."""

import gzip
import json
import tracemalloc

import errdex
import pytest
from errdex.adopt.reports.ranking import ranked_by_hits
from errdex.adopt.reports.unknown_errors import masked
from errdex.adopt.todo import todo_list
from errdex.api.catalogs import read

CATALOG = """
    errors:
      StockError:
        class: shop.StockError
        summary: The stock cannot cover the order.
        messages:
          - No shelf has {item} in stock today
          - The stock list is locked by {user}
          - {text: "The depot {name} is closed for the night", hint: Wait.}
          - {text: "Run `shop login` before you order", needs_hint: false}
      Failure:
        reported_by: logger.error
        summary: The shop logs a failure.
        messages: ["Could not place the order {number}"]
"""
SHELF, LOCKED, ORDER = (
    "No shelf has {item} in stock today",
    "The stock list is locked by {user}",
    "Could not place the order {number}",
)
TRACEBACK = """\
Traceback (most recent call last):
  File "/srv/shop/stock.py", line 3, in take
    raise StockError(f"The stock list is locked by {user}")
shop.StockError: The stock list is locked by cron

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/srv/shop/stock.py", line 9, in order
    take(item)
    ^^^^^^^^^^
shop.StockError: No shelf has tea in stock today"""
# Each with its level. Together they show SHELF twice, and ORDER and an unknown error once.
EVENTS = [
    ("INFO", "Started. No shelf has milk in stock today would be an error."),
    ("ERROR", f"Could not place the order 7\n{TRACEBACK}"),
    ("ERROR", "Could not place the order 8"),
    ("DEBUG", "Cart:\n    No shelf has jam in stock today"),
    ("WARNING", "No shelf has rye bread in stock today"),
    ("WARNING", "The till is slow"),
    ("ERROR", "Lost the printer at 10.0.0.7"),
]
EXPECTED = {SHELF: 2, ORDER: 1, "Lost the printer at …": 1}


def each_line(prefix):
    return lambda level, text: "\n".join(prefix.format(level) + line for line in text.split("\n"))


def as_json(level, text):
    message, _, trace = text.partition("\n") if "Traceback" in text else (text, "", "")
    return json.dumps({"time": 1, "message": message, "levelname": level, **({"exc_info": trace} if trace else {})})


FORMATS = {
    "logging's default": lambda level, text: f"{level}:shop.orders:{text}",
    "time first": lambda level, text: f"2026-03-01 10:00:01,221 - shop - {level} - {text}",
    "coloured": lambda level, text: f"\x1b[32m10:00:01\x1b[0m [\x1b[1m{level.lower():9}\x1b[0m] {text}",
    "a prefix on each line": each_line("2026-03-01 10:00:01.221 88 {} shop.orders [req-1 ida] "),
    "in a container": lambda level, text: each_line("web-1  | ")(level, f"{level}: {text}"),
    "JSON Lines": as_json,
    "Docker's JSON": lambda level, text: "\n".join(
        json.dumps({"log": f"{line}\n"}) for line in f"{level} {text}".split("\n")
    ),
}


def log_in(form):
    return "".join(f"{FORMATS[form](level, text)}\n" for level, text in EVENTS)


@pytest.fixture
def shop(project):
    return project.define(CATALOG)


def ranking(shop, content):
    accepted = read(shop.catalog)
    file = shop.write("app.log", content if isinstance(content, bytes) else content.encode())
    return ranked_by_hits(accepted, todo_list(accepted).items, [file])


def hits(shop, content):
    return {item.message: item.hits for item in ranking(shop, content).items if item.hits}


@pytest.mark.parametrize("form", FORMATS)
def test_a_log_gives_the_same_counts_in_any_format(shop, form):
    assert hits(shop, log_in(form)) == EXPECTED


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode("utf-8-sig"),
        lambda text: b"INFO \xff\x00\n" + text.encode(),
    ],
)
def test_and_however_it_was_saved(shop, save):
    assert hits(shop, save(log_in("time first"))) == EXPECTED


def test_a_programs_own_output_needs_no_level(shop):
    output = f"Ordering\nshop: error: No shelf has tea in stock today\n{TRACEBACK}\nerror: out of paper\n{TRACEBACK}\n"
    assert hits(shop, output) == {SHELF: 3, "out of paper": 1}


def test_a_text_that_is_logged_and_also_raised_counts_for_the_one_that_the_record_shows(project):
    project.define(CATALOG.replace('["Could not place', f'["{LOCKED}", "Could not place'))
    log = "ERROR The stock list is locked by cron\n" * 2 + "shop.StockError: The stock list is locked by cron"
    assert [(item.name, item.hits) for item in ranking(project, log).items if item.hits] == [
        ("Failure", 2),
        ("StockError", 1),
    ]


def test_logfmt_gives_its_message(shop):
    assert hits(shop, 'ts=1 level=error msg="Lost the printer" key=abc\nlevel=info msg="x"') == {"Lost the printer": 1}


def test_a_log_without_errors_gives_no_hits(shop):
    lines = [
        '10.0.0.7 - - [01/Mar/2026:10:00:01] "GET /ERROR/StockError HTTP/1.1" 404 12',
        "0 errors",
        "stock list",
        "",
    ]
    assert ranking(shop, "\n".join([*lines, FORMATS["time first"](*EVENTS[0])])).hits == ranking(shop, "").hits == 0


def test_an_error_that_is_sure_without_its_message_asks_for_a_hint_of_its_own(shop):
    first = ranking(shop, "ERROR shop.StockError: something new").items[0]
    assert (first.name, first.message, first.lacks, first.hits) == ("StockError", None, "hint", 1)


def test_issues_count_once_each_and_give_their_addresses(shop):
    body = f"It fails:\r\n```\r\n{TRACEBACK}\r\n```\r\nAgain: No shelf has jam in stock today"
    issues = [{"title": "Help", "body": body, "url": f"https://example.com/{number}"} for number in range(5)]
    pages = json.dumps(issues[:2], indent=2) + json.dumps([*issues[2:], {"title": "Thanks", "body": None}])
    [shelf] = [item for item in ranking(shop, pages).items if item.message == SHELF]
    assert (shelf.hits, shelf.reports) == (5, [issue["url"] for issue in issues[:3]])


def test_the_command_orders_the_list_and_ends_with_the_share_that_has_a_fix(shop):
    shop.write("app.log", log_in("time first").encode())
    more = "ERROR The depot north is closed for the night\nERROR Run `shop login` before you order\n"
    before = shop.snapshot()
    result = shop.run("todo", "--from", "app.log", "--from", "-", input=more)
    assert result.stdout.index(SHELF) < result.stdout.index(ORDER) < result.stdout.index(LOCKED)
    assert result.stdout.endswith("Lost the printer at …\n    1 hit\n\n33% of 6 hits already have a fix.\n")
    assert (result.stderr, shop.snapshot()) == ("", before)
    assert "tea" not in result.stdout.split()
    first = json.loads(shop.run("todo", "--format", "json", "--from", "app.log").stdout)[0]
    assert (first["message"], first["hits"]) == (SHELF, 2)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (bytes(range(256)) * 20, "not text"),
        (gzip.compress(log_in("time first").encode())[:-30], "ended before"),
        (b'[{"title": "a"}, {"title": "b', "cut short"),
        (b'[{"id": 1}]', "no title"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(shop, content, reason):
    with pytest.raises(errdex.errors.FileAccessError, match=rf"app\.log: .*{reason}"):
        ranking(shop, content)


def test_a_long_line_and_countless_wordings_take_little_memory(shop):
    words = ["".join(chr(97 + number // 26**place % 26) for place in range(3)) for number in range(3000)]
    lines = "".join(f"ERROR {word} failed\n" for word in words) + "ERROR the last one is common\n" * 3
    content = gzip.compress(f"ERROR {'x' * 100_000_000}\n{lines}".encode(), 1)
    tracemalloc.start()
    found = hits(shop, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(found), found["the last one is common"]) == (100, 3)
    assert peak < 50_000_000


def test_words_that_vary_within_a_group_are_masked(shop):
    log = (
        "".join(f"ERROR the reader {name} has no card\n" for name in ("ida", "max", "eve"))
        + "ERROR the oven is far too hot"
    )
    assert hits(shop, log) == {"the reader … has no card": 3, "the oven is far too hot": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cannot open /home/ida/notes or C:\\Users\\ida today", "Cannot open … or … today"),
        ("Mail to ida@example.com at db.internal, https://example.com/a?b failed", "Mail to … at … failed"),
        ("Refused ghp_aBcDeFgH and sk-live-abc and AbCdEfGh and a81f", "Refused … and … and … and …"),
        ("User 'ida von berg' can't log in", "User … can't log in"),
        ('Bad row "one two', "Bad row …"),
        ("Login failed password=open sesame", "Login failed password=…"),
        ("Login failed with password: open sesame", "Login failed with password …"),
        ("Sent Authorization: Bearer abcdef", "Sent Authorization: Bearer …"),
        ("shop.db [req-1 ida] Lost the row {'name': ida}", "Lost the row …"),
        ("requests.exceptions.SSLError: bad handshake with ::1", "SSLError: bad handshake with …"),
        ("Die Größe fehlt", "Die Größe fehlt"),
    ],
)
def test_an_unknown_error_is_shown_only_masked(text, expected):
    assert " ".join(masked(text)) == expected
