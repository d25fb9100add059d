import sys

import pytest
from support import with_helpers

pytestmark = pytest.mark.usefixtures("form")

SHOP = {
    "shop/__init__.py": "",
    "shop/exceptions.py": """
        class ShopError(Exception):
            def __init__(self, message="", code=None):
                super().__init__(message)
                self.code, self.till = code, 3

        def make():
            class LocalError(Exception): ...
            return LocalError
    """,
    "shop/stock.py": "from shop.exceptions import ShopError\nclass StockError(ShopError): ...\n",
    "vendor/__init__.py": "from vendor.errors import HTTPError as HTTPError\n",
    "vendor/errors.py": "class HTTPError(ValueError): ...\nclass FieldError(Exception): ...\n",
    "vendor/forms.py": "from vendor.errors import FieldError as Invalid\nFieldError = Invalid\n",
}
CLASSES = """
sources: {paths: [../shop]}
exit_codes: {EXIT_STOCK: {value: 4, summary: s}}
errors:
  ShopError: {class: shop.exceptions.ShopError, summary: s, hint: Ask., messages: [{text: We are closed, hint: Wait.}]}
  StockError:
    class: shop.stock.StockError
    extends: ShopError
    summary: s
    exit: EXIT_STOCK
    messages:
      - "Only {count}"
      - {text: "Only {count} of <c1>{item}</> are left", hint: Order fewer.}
      - {text: "{item} is sold out", hint: Upgrade., former: true}
  Locked: {class: shop.exceptions.ShopError, code: SHOP-7, summary: s, retryable: true, messages: [No key fits]}
  Local: {class: shop.exceptions.make.<locals>.LocalError, summary: s}
  Busy: {class: shop.exceptions.ShopError, summary: s, match: [{type: TimeoutError}, {text: busy}]}
  Refused: {class: vendor.HTTPError, summary: s, messages: ["Refused by {host}"]}
  Heavy: {class: vendor.forms.Invalid, summary: s, messages: [Too heavy]}
  ValueError: {class: builtins.ValueError, summary: s, messages: ["Not a price: {text}", "{a}: {b}"]}
"""
MIXED = f"""{CLASSES}
  Refund: {{extends: StockError, code: SHOP-8, summary: s, fields: {{local: Local | None, http: Refused | None}}}}
  Base: {{summary: s, hint: "See {{who}}.", fields: {{who: str}}, messages: [{{text: Too late, hint: Hurry.}}]}}
  Late: {{class: shop.late.Late, extends: Base, summary: s, retryable: true}}
"""
PAGES = "https://example.com/errors"


@pytest.fixture
def shop(project, monkeypatch):
    for path, text in SHOP.items():
        project.write(path, text)
    project.write("shop/late.py", f"from {project.package} import Base\nclass Late(Base): ...\n")
    monkeypatch.syspath_prepend(project.root)
    yield lambda body: project.define(body, project="{name: Acme, docs_url: 'https://example.com'}").imported()
    for name in [name for name in sys.modules if name.partition(".")[0] in ("shop", "vendor")]:
        del sys.modules[name]


def made(expression):
    names = {}
    exec(
        "from shop.exceptions import *\nfrom shop.stock import *\nfrom vendor import *\nfrom vendor.forms import *",
        names,
    )
    return eval(expression, names)


def raising(exception, cause=None):
    def main():
        raise exception from cause

    return main


@pytest.mark.parametrize(
    ("expression", "name", "hint"),
    [
        ("ShopError('anything')", "ShopError", "Ask."),
        ("type('Unlisted', (StockError,), {})()", "StockError", "Ask."),
        ("ShopError('We are closed', code='SHOP-7')", "Locked", "Wait."),
        ("ShopError('Failed [SHOP-7].')", "Locked", "Ask."),
        ("ShopError('Failed: SHOP-71')", "ShopError", "Ask."),
        ("ShopError('No key fits')", "Locked", "Ask."),
        ("StockError('Only 2 of <c1>pens</> are left')", "StockError", "Order fewer."),
        ("StockError('Ink is sold out')", "StockError", "Upgrade."),
        ("StockError('We are closed')", "StockError", "Wait."),
        ("make()()", "Local", None),
        ("HTTPError('Refused by a')", "Refused", None),
        ("ValueError('Not a price: x')", "ValueError", None),
        ("type('Own', (ValueError,), {'__module__': 'shop.prices'})('Not a price: x')", "ValueError", None),
        ("StockError('Ink is sold out until June')", "StockError", "Ask."),
        ("StockError('Sorry. We are closed')", "StockError", "Ask."),
        ("StockError('We are closed', 7)", "StockError", "Wait."),
        (
            "type('Framed', (StockError,), {'__str__': lambda e: f'<{e.args[0]}>'})('We are closed')",
            "StockError",
            "Wait.",
        ),
        ("FieldError('Too heavy')", "Heavy", None),
    ],
)
def test_an_exception_finds_its_entry(shop, expression, name, hint):
    found = shop(CLASSES).describe(made(expression))
    assert found["name"] == name
    assert found["hint"] == hint


def test_match_rules_find_an_entry(shop):
    describe = shop(CLASSES).describe
    found = [describe(error) for error in (made("ShopError('too busy')"), TimeoutError())]
    assert [(facts["name"], facts["hint"]) for facts in found] == [("Busy", "Ask."), ("Busy", "Ask.")]


@pytest.mark.parametrize(
    "expression",
    [
        "HTTPError('other')",
        "HTTPError('Not a price: x')",
        "ValueError('other: text')",
        "ValueError('Row 2: Not a price: x')",
        "KeyError()",
        "None",
    ],
)
def test_anything_else_is_not_described(shop, expression):
    assert shop(CLASSES).describe(made(expression)) is None


def test_the_link_leads_to_the_page_that_lists_the_message(shop):
    describe = shop(CLASSES).describe
    assert describe(made("StockError('We are closed')"))["docs_url"].startswith(f"{PAGES}/shoperror/#message-we-are-")
    assert describe(made("StockError('other')"))["docs_url"] == f"{PAGES}/stockerror/"


def test_class_entries_are_not_imported_exported_or_classified(shop, form):
    package = shop(CLASSES)
    assert "ShopError" not in package.__all__
    if form != "bare":
        assert package.classify_exception(TimeoutError()) is None
        with pytest.raises(KeyError):
            package.lookup("SHOP-7")
    assert "shop" not in sys.modules


def test_a_catalog_without_classes_gets_no_describe(project, generated):
    assert not hasattr(generated.imported(), "describe")


def test_a_generated_error_extends_a_class(shop, form):
    package = shop(MIXED)
    assert "vendor" not in sys.modules
    error = package.Refund()
    assert isinstance(error, made("StockError"))
    assert error.till == 3
    assert error.exit_status == 4
    if form != "bare":
        assert type(package.from_dict(error.to_dict())) is package.Refund
    facts = {"name": "Refund", "code": "SHOP-8", "hint": "Ask.", "docs_url": f"{PAGES}/shop-8/", "retryable": False}
    assert package.describe(error) == facts


def test_a_class_extends_a_generated_error(shop, form):
    package = shop(MIXED)
    from shop.late import Late

    assert package.describe(Late(who="Ops"))["name"] == "Late"
    assert package.describe(Late(who="Ops"))["hint"] == "See Ops."
    assert package.describe(package.Base("Too late", who="Ops"))["hint"] == "Hurry."
    assert package.describe(Late(who="Ops"))["retryable"]
    if form != "bare":
        assert package.is_retryable(Late(who="Ops"))


@pytest.mark.parametrize(("base", "reason"), [("Local", "inside a function"), ("Late", "import each other")])
def test_a_base_that_cannot_be_imported_is_refused(project, base, reason):
    findings = project.define(f"{MIXED}  New: {{extends: {base}, summary: s}}").findings()
    assert [reason in finding.message for finding in findings if finding.is_error] == [True]


@pytest.mark.parametrize("wrap", ["alone", "group", "cause"])
@with_helpers
def test_run_cli_gives_the_hint_the_link_and_the_status(shop, capsys, wrap):
    package, error = shop(CLASSES), made("StockError('Short')")
    mains = {
        "alone": raising(error),
        "group": raising(ExceptionGroup("g", [error])),
        "cause": raising(OSError(), error),
    }
    assert package.run_cli(mains[wrap]) == 4
    assert capsys.readouterr().err.endswith(f"Short\n  → Ask.\n  → {PAGES}/stockerror/\n")


@with_helpers
def test_run_cli_still_reports_the_unexpected(shop, capsys):
    assert shop(CLASSES).run_cli(raising(ValueError("other")), False) == 1
    assert capsys.readouterr().err == "Unexpected error: ValueError: other\n"


@with_helpers
def test_is_retryable_looks_into_groups(shop):
    package = shop(CLASSES)
    assert package.is_retryable(ExceptionGroup("g", [made("ShopError(code='SHOP-7')")]))
    assert not package.is_retryable(made("ShopError()"))


@pytest.mark.parametrize("body", [CLASSES, MIXED], ids=["classes", "mixed"])
def test_the_output_passes_strict_mypy(project, shop, body):
    shop(body)
    result = project.python("-m", "mypy", "--strict", "--follow-imports=silent", project.python_output)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(("example", "fails"), [("raise E()", False), ("raise Exception()", True)])
def test_an_example_must_raise_its_class(project, example, fails):
    project.write("src/app/faults.py", "class E(Exception): ...\n")
    entry = f"{{class: app.faults.E, summary: s, example: '{example}'}}"
    head = "errdex: 1\nproject: {name: A}\noutputs: {json: ../e.json}\nsources: {paths: [../src/app]}\n"
    project.write(project.catalog, f"{head}errors: {{E: {entry}}}\n")
    project.generate()
    result = project.run("check", "--examples")
    assert ("EDX317" in result.stdout + result.stderr) is fails, result
