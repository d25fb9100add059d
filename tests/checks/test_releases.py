"""A library from 1.0 to 2.0, with the checks that its CI runs at each step."""

import re

import errdex
import pytest
from browser import serving_folder

DOCS = "https://example.com/shop/"
CATALOG = f"""\
errdex: 1
project: {{name: Shop, docs_url: "{DOCS}"}}
outputs: {{python: ../shop/errors.py}}
helpers: [describe, run_cli, to_problem]
sources: {{paths: [../shop], complete: [classes, messages]}}
errors:
  ShopError: {{summary: The shop has failed.}}
  CardError: {{summary: The card was declined., extends: ShopError, http_status: 402}}
  GatewayError: {{summary: The gateway is down., extends: ShopError, code: S-2, http_status: 502, retryable: true}}
  CouponError: {{summary: The coupon is void., extends: ShopError, code: S-3}}
  ExpiredError:
    class: shop.stock.ExpiredError
    summary: The goods are too old.
    messages:
      - The {{item}} on this shelf has gone off
      - The best-before date is not readable
      - The cold store was left open overnight
"""
STOCK = """\
class ExpiredError(Exception):
    pass

def take(item, fault):
    if fault == "off":
        raise ExpiredError(f"The {item} on this shelf has gone off")
    if fault == "date":
        raise ExpiredError("The best-before date is not readable")
    raise ExpiredError("The cold store was left open overnight")
"""
PROGRAM = """
from shop import errors, stock
for error in (errors.CardError(), errors.GatewayError(), errors.CouponError()):
    print(error.to_problem()[2]["type"])
for fault in ("off", "date", "open"):
    try:
        stock.take("milk", fault)
    except Exception as error:
        print(errors.describe(error)["docs_url"])
"""
NOTES = """\
## Errors

### Breaking, but intended

- The `retryable` of `GatewayError` changed from `True` to `False`. This breaks retry loops. It follows the RFC.
- The HTTP status of `GatewayError` changed from `502` to `503`. This breaks HTTP clients. It follows the RFC.
- `CouponError` (`S-3`) is removed. This breaks code that imports, raises or catches it.
- The message `The best-before date is not readable` of `ExpiredError` has moved to `ValueError`. This breaks code \
that catches it as `ExpiredError`. It is the caller's mistake.

### Added

- `ValueError`: Python's `ValueError`, as Shop raises it.

### Changed

- `shop.stock.ExpiredError` is now `shop.kinds.ExpiredError`, and still imports.
- The message `The {item} on this shelf has gone off` of `ExpiredError` now reads \
`The {item} on this top shelf has gone off`.
- The message `The cold store was left open overnight` of `ExpiredError` is now former.
"""


def edit(project, path, old, new):
    assert old in project.read(path)
    project.write(path, project.read(path).replace(old, new).encode())


def diff(project, against, *options):
    return project.run("diff", "--against", against, *options)


def release(project, version, after=None):
    project.generate()
    assert errdex.check(project.catalog)
    assert after is None or errdex.diff(after, project.catalog)
    project.commit()
    project.git("tag", version)


@pytest.fixture
def shop(project):
    project.write(project.catalog, CATALOG)
    project.write("shop/__init__.py", "")
    project.write("shop/stock.py", STOCK)
    release(project, "v1.0")
    return project


def test_from_a_first_release_to_a_second(shop, browser):
    links = shop.python("-c", PROGRAM).stdout.split()
    assert len(links) == 6

    edit(shop, shop.catalog, "CardError: {", "PaymentError: {")
    assert "`renamed_from: [CardError]`" in diff(shop, "v1.0").stdout
    edit(shop, shop.catalog, "PaymentError: {", "PaymentError: {renamed_from: [CardError], ")
    release(shop, "v1.1", after="v1.0")

    edit(shop, shop.catalog, "code: S-3", "code: S-3, deprecated: {since: '1.2'}")
    release(shop, "v1.2", after="v1.1")
    assert diff(shop, "v1.1", "--format", "markdown").stdout.endswith("- `CouponError` is deprecated.\n")

    shop.write(shop.catalog, re.sub("  CouponError.*\n", "", shop.read(shop.catalog)))
    [line] = re.findall("under `retired`: `(.*)`", diff(shop, "v1.2").stdout)
    edit(shop, shop.catalog, "errors:\n", f"retired:\n  {line}\nerrors:\n")
    edit(shop, shop.catalog, "502, retryable: true", "503")
    assert diff(shop, "v1.2").returncode == 1
    assert diff(shop, "v1.2", "--accept", "It follows the RFC.").stderr == "Accepted 2 breaks.\n"
    shop.write("shop/kinds.py", "class ExpiredError(Exception):\n    pass\n")
    edit(shop, "shop/stock.py", "class ExpiredError(Exception):\n    pass", "from shop.kinds import ExpiredError")
    edit(shop, "shop/stock.py", "this shelf", "this top shelf")
    edit(shop, "shop/stock.py", 'ExpiredError("The best', 'ValueError("The best')
    edit(shop, "shop/stock.py", '    raise ExpiredError("The cold store was left open overnight")\n', "")
    shop.run("harvest")
    assert diff(shop, "v1.2").returncode == 1
    assert diff(shop, "v1.2", "--accept", "It is the caller's mistake.").returncode == 0
    release(shop, "v2.0", after="v1.2")
    assert diff(shop, "v1.2", "--format", "markdown").stdout == NOTES
    assert diff(shop, "v1.0").returncode == 0

    site = shop.root / shop.run("build").stdout.split()[-1].removesuffix(".")
    with serving_folder(site) as url, browser.new_page() as page:
        for link, words in zip(links, ["declined", "gateway", "became", "top shelf", "date", "cold"], strict=True):
            page.goto(link.replace(DOCS, url))
            page.locator("li:has(:target)" if "#" in link else "article").filter(has_text=words).wait_for()


def test_an_accepted_break_excuses_that_one_change_once(shop):
    edit(shop, shop.catalog, "502", "503")
    diff(shop, "v1.0", "--accept", "Yes: #1, 'really'")
    assert errdex.load(shop.catalog).accepted_breaks == (
        ("the HTTP status of `GatewayError` changed from `502` to `503`", "Yes: #1, 'really'"),
    )
    edit(shop, shop.catalog, "http_status: 503", "http_status: 504")
    assert diff(shop, "v1.0").returncode == 1
    edit(shop, shop.catalog, "http_status: 504", "http_status: 502")
    release(shop, "v1.1", after="v1.0")
    edit(shop, shop.catalog, "http_status: 502", "http_status: 503")
    assert diff(shop, "v1.1").returncode == 1


@pytest.mark.parametrize(("reason", "status"), [("Nothing broke.", 0), (" ", 2)])
def test_accepting_nothing_leaves_the_catalog_alone(shop, reason, status):
    assert diff(shop, "v1.0", "--accept", reason).returncode == status
    assert shop.read(shop.catalog) == CATALOG


def test_the_docs_move_and_the_problems_keep_their_types(shop):
    before = shop.python("-c", PROGRAM).stdout.split()
    edit(shop, shop.catalog, DOCS, "https://example.com/v2/")
    [line] = re.findall("under `http`: `(.*)`", diff(shop, "v1.0").stdout)
    edit(shop, shop.catalog, "errors:\n", f"http:\n  {line}\nerrors:\n")
    release(shop, "v2.0", after="v1.0")
    after = shop.python("-c", PROGRAM).stdout.split()
    assert after == before[:3] + [link.replace(DOCS, "https://example.com/v2/") for link in before[3:]]


@pytest.mark.parametrize(
    ("source", "passes"),
    [
        ("class Sour(ExpiredError): pass\nraise Sour('The best-before date is not readable')", True),
        ("class Sour(Exception): pass\nraise Sour('The best-before date is not readable')", False),
        ("import sys\nraise KeyError('The best-before date is not readable')", False),
    ],
)
def test_a_message_may_move_only_to_a_class_that_the_old_handler_catches(shop, source, passes):
    edit(shop, "shop/stock.py", 'raise ExpiredError("The best-before date is not readable")', "pass")
    edit(shop, "shop/stock.py", "def take", f"{source}\ndef take")
    shop.run("harvest")
    assert diff(shop, "v1.0").returncode == (not passes)


def test_a_class_that_moves_and_leaves_no_import_is_a_break(shop):
    (shop.root / "shop/stock.py").rename(shop.root / "shop/store.py")
    shop.run("harvest")
    assert "is now `shop.store.ExpiredError`; this breaks" in diff(shop, "v1.0").stdout
