import json

import errdex
import pytest
from browser import serving_folder
from errdex.search.index import index_of
from playwright.sync_api import expect
from support import ROOT, Project

CATALOG = r"""
errors:
  StockError:
    class: shop.StockError
    summary: The shop cannot supply an item.
    messages:
      - text: No shelf has {item}
        hint: Order {item} first.
        was: ["No shelf holds {item} today", "The shelves all lack {thing}"]
      - {text: "Cannot move {a} to {b} in aisle {c}", hint: "{a}|{b}|{c}"}
      - {text: "{item} is sold out in {town}", hint: "{item}|{town}"}
      - {text: "The price {sum}{unit} is wrong for {item}", hint: "{sum}|{unit}|{item}"}
      - {text: "The box {box} is not {box} of {item}", hint: "{box}|{item}"}
      - {text: "Cannot read the list {path}.", hint: "Run `shop mend {path}`."}
      - {text: "'{name}' is not a known brand", hint: "{name} {{name}} {name!r} { name } {other} {} {a: {name}} {"}
      - {text: "The till <b>{till}</b> has jammed:\n  {why}", hint: "{till}|{why}"}
      - {text: "No key {key}", hint: "Cut {key}."}
  CellarError:
    class: shop.CellarError
    summary: The cellar is empty.
    messages: [{text: "No shelf has {item} in the cellar", hint: "Fetch {item}."}]
"""
TRACEBACK = """Traceback (most recent call last):
  File "shop.py", line 3, in take
    raise StockError(f"No shelf has {name}")
shop.StockError: No shelf has %s
"""
UNFILLED = "Order {item} first."
CASES = [
    ("No shelf has pens", "Order pens first."),
    ("shop: error: no shelf has Bob's Füller\r\n", "Order Bob's Füller first."),
    ("\x1b[31mNo shelf has \x1b[1mpens\x1b[0m", "Order pens first."),
    (TRACEBACK % "ink" + "\nDuring handling of the above:\n\n" + TRACEBACK % "pens", "Order pens first."),
    (r"No shelf has $& \1 {item} 😀", r"Order $& \1 {item} 😀 first."),
    ("shop.StockError: No key 7", "Cut 7."),
    ("Cannot read the list a.txt.", "Run `shop mend a.txt`."),
    ("'Acme' is not a known brand\nbye", "Acme {{name}} {name!r} { name } {other} {} {a: Acme} {"),
    # Cut short, or only its words.
    ("No shelf has pe...", UNFILLED),
    ("No shelf has pe…", UNFILLED),
    ("Cannot read the list a.tx", "Run `shop mend {path}`."),
    ("Cannot move a to b in aisl", "{a}|{b}|{c}"),
    ("Cannot move ink into the aisle", "{a}|{b}|{c}"),
    # What surrounds the message is no part of a value.
    ('{"message": "No shelf has pens", "level": "error"}', UNFILLED),
    ("StockError('No shelf has pens')", UNFILLED),
    ("No shelf has pens pid=4", UNFILLED),
    ("No shelf has pens (try 2)", UNFILLED),
    ("No shelf has pens. Bye", UNFILLED),
    ("No shelf has blue\npens", UNFILLED),
    ("No shelf has ink\nNo shelf has pens", UNFILLED),
    ("ink is sold out in Bath", "ink|Bath"),
    ("ERROR:ink is sold out in Bath", "{item}|Bath"),
    ("ERROR ink is sold out in Bath", "{item}|Bath"),
    ("The till 4 has jammed:\napp-1  paper", "4|{why}"),
    # It fits in more than one way.
    ("Cannot move ink to the back in aisle 4", "ink|the back|4"),
    ("Cannot move back to school bags to the back in aisle 4", "{a}|{b}|4"),
    ("Cannot move ink to to let in aisle 4", "{a}|{b}|4"),
    ("The price 12EUR is wrong for ink", "{sum}|{unit}|ink"),
    ("The box A is not B of ink", "{box}|ink"),
    # The value is empty, long, or more than text.
    ("Cannot move  to the back in aisle 4", "{a}|the back|4"),
    ("No shelf has " + "x" * 200, f"Order {'x' * 200} first."),
    ("No shelf has " + "x" * 201, UNFILLED),
    *((f"No shelf has a{sign}b", UNFILLED) for sign in ("\x1b]0;", "\x07", "\x9b", "\u202e", "\0", "`x`")),
    ("İİ: No shelf has pens", UNFILLED),
    # Earlier wordings.
    ("No shelf holds pens today", "Order pens first."),
    ("The shelves all lack pens", UNFILLED),
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("shop")).define(CATALOG)


@pytest.mark.parametrize(("text", "fix"), CASES, ids=range(len(CASES)))
def test_a_hint_gets_only_the_values_that_are_sure(shop, text, fix):
    assert errdex.explain(text, shop.catalog).matches[0].fix == fix


def test_a_message_that_fits_less_well_takes_no_value(shop):
    found = errdex.explain("No shelf has ink in the cellar", shop.catalog)
    assert [match.fix for match in found.matches] == ["Fetch ink.", UNFILLED]


def test_the_command_prints_the_filled_hint(shop):
    assert "  → Order pens first." in shop.run("explain", "No shelf has pens").stdout.splitlines()


def test_an_index_with_nothing_to_fill_carries_nothing_for_it(project):
    project.define('errors: {A: {class: a.A, summary: s, messages: [{text: "No {x} here", hint: "{y} {{x}}"}]}}')
    index = json.dumps(index_of(errdex.load(project.catalog)))
    assert "blanks" not in index


def test_the_browser_fills_the_same_values_and_shows_them_as_text(shop, browser):
    shop.generate()
    shop.write("mkdocs.yml", (ROOT / "mkdocs.yml").read_bytes())
    assert shop.python("-m", "mkdocs", "build").returncode == 0
    value = "<img src=x onerror=alert(1)>**[a](b)**"
    texts = [text for text, _ in CASES] + ["No shelf has ink in the cellar"]
    with serving_folder(shop.root / "build") as url:
        page = browser.new_page()
        page.goto(f"{url}site/")
        page.fill("#errdex-lookup", f"Cannot read the list {value}.")
        expect(page.locator("#errdex-results code")).to_have_text([f"shop mend {value}"], timeout=30_000)
        expect(page.locator("#errdex-results p :not(code)")).to_have_count(0)
        answers = page.evaluate("texts => texts.map(errdexFinder(errdexIndex))", texts)
    catalog = errdex.load(shop.catalog)
    for text, answer in zip(texts, answers, strict=True):
        fixes = [match.fix or "" for match in errdex.explain(text, catalog).matches]
        assert [result["fix"] for result in answer["results"]] == fixes, text
