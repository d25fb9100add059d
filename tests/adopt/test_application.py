"""`import FOLDER`, then the daily round of `check` and `harvest`."""

import difflib
import json

import errdex
import pytest

STOCK = '''\
class ShopError(Exception):
    """Base of the shop's errors."""


class StockError(ShopError):
    pass


def take(item):
    raise StockError(f"No shelf holds {item}")
    raise StockError("The stock is being counted")
'''


@pytest.fixture
def shop(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/stock.py", STOCK)
    project.report = project.run("import", "src/shop", "--full").stdout
    project.generate()
    return project


def drift(project):
    findings = errdex.check(project.catalog).findings
    return [f"{item.code} {item.path.name}: {item.place.source_line.strip()}" for item in findings]


def harvest(project):
    """The lines that it changes. A second run must change nothing."""
    before = project.read(project.catalog).splitlines()
    result = project.run("harvest")
    assert result.returncode == 0, result.stderr
    after = project.snapshot()
    project.run("harvest")
    assert project.snapshot() == after
    return [
        line
        for line in difflib.ndiff(before, project.read(project.catalog).splitlines())
        if line[0] in "+-" and line[1:].strip()
    ]


def edit(project, path, old, new):
    assert old in project.read(path)
    project.write(path, project.read(path).replace(old, new).encode())


def test_the_whole_adoption(shop):
    assert "StockError: raised in 2 places; it has no docstring" in shop.report
    assert [shop.run(command).returncode for command in ("init", "build")] == [0, 0]
    assert shop.run("check", "--strict").stdout == (
        "The catalog covers 2 of 2 exception classes and 2 of 2 messages in the sources.\nNo drift.\n"
    )
    assert "No shelf holds" in shop.read("build/site/errors/stockerror/index.html")
    assert shop.run("explain", "No shelf holds tea").stdout.startswith("StockError")
    assert shop.read("src/shop/stock.py") == STOCK
    assert shop.run("import", "src/shop").returncode == 2


def test_a_new_class(shop):
    shop.write("src/shop/till.py", "from .stock import ShopError\nclass TillError(ShopError):\n    '''It jams.'''")
    assert drift(shop) == ["EDX322 till.py: class TillError(ShopError):"]
    assert harvest(shop) == [
        "+   TillError:",
        "+     class: shop.till.TillError",
        "+     extends: ShopError",
        "+     summary: It jams.",
    ]
    assert drift(shop) == []


def test_a_reworded_message(shop):
    edit(shop, "src/shop/stock.py", "No shelf holds", "No shelf has")
    assert drift(shop) == [
        "EDX321 errors.yaml: - No shelf holds {item}",
        'EDX323 stock.py: raise StockError(f"No shelf has {item}")',
    ]
    assert harvest(shop) == ["-       - No shelf holds {item}", "+       - No shelf has {item}"]
    assert drift(shop) == []


def test_a_new_label_or_layout_is_no_drift_and_a_line_can_be_ignored(shop):
    edit(
        shop,
        "src/shop/stock.py",
        'f"No shelf holds {item}")',
        '"No shelf "\n"holds %s" % name)\n    raise KeyError("Mine")  # errdex: ignore',
    )
    assert drift(shop) == []


def test_what_a_person_wrote_stays(shop):
    edit(
        shop,
        shop.catalog,
        "- The stock is being counted",
        "- {text: The stock is being counted, hint: Wait.}  # Mondays",
    )
    edit(shop, shop.catalog, "  StockError:", "  # Ours.\n  OutOfStock:")
    shop.write("src/shop/stock.py", STOCK.partition("class StockError")[0])
    shop.write("src/shop/shelves.py", "class StockError(KeyError): pass\nraise StockError(f'No shelf holds {x}')")
    harvest(shop)
    error = errdex.load(shop.catalog).errors["OutOfStock"]
    assert error.defined_as.full_name == "shop.shelves.StockError"
    assert [base.full_name for base in error.extends] == ["builtins.KeyError"]
    assert [(message.hint, message.former) for message in error.messages] == [(None, False), ("Wait.", True)]
    assert "# Ours." in shop.read(shop.catalog) and "# Mondays" in shop.read(shop.catalog)
    assert drift(shop) == []


def test_a_class_that_is_gone_is_reported_and_kept(shop):
    shop.write("src/shop/stock.py", STOCK.partition("class StockError")[0])
    assert harvest(shop) == []
    assert "the sources no longer define shop.stock.StockError" in shop.run("harvest").stdout
    assert drift(shop) == ["EDX319 errors.yaml: class: shop.stock.StockError"]


def test_other_bases(shop):
    edit(shop, "src/shop/stock.py", "StockError(ShopError)", "StockError(ShopError, LookupError)")
    assert drift(shop) == ["EDX320 errors.yaml: extends: ShopError"]
    assert harvest(shop) == ["-     extends: ShopError", "+     extends: [ShopError, LookupError]"]


def test_a_file_that_does_not_parse_loses_no_message(shop):
    shop.write("src/shop/stock.py", STOCK + "(")
    assert harvest(shop) == []


def test_a_table_of_codes(shop):
    table = """
        class TillError(Exception):
            def __init__(self, code, message=None):
                self.code = code
        TABLE = {"T-1": Info("T-1", "The till is locked. Sorry.", "Ask for the key."), "T-2": "The till is empty."}
        RETRY = ["T-1", "T-2", "not a message"]
        raise TillError("T-2", "No coins are left")
    """
    shop.write("src/shop/till.py", table)
    edit(shop, shop.catalog, "sources:\n", "sources:\n  code_pattern: T-[0-9]+\n")
    harvest(shop)
    found = {
        code: (error.defined_as.name, error.summary, *(message.template.text for message in error.messages))
        for code, error in errdex.load(shop.catalog).by_code.items()
    }
    assert found == {
        "T-1": ("TillError", "The till is locked.", "The till is locked. Sorry.", "Ask for the key."),
        "T-2": ("TillError", "The till is empty.", "No coins are left", "The till is empty."),
    }
    assert drift(shop) == []
    edit(shop, "src/shop/till.py", "is empty", "is bare")
    assert drift(shop) == ["EDX321 errors.yaml: - The till is empty."]
    assert harvest(shop) == ["-       - The till is empty.", "+       - The till is bare."]


def test_harvest_serves_a_generated_catalog_too(project):
    project.define("sources: {paths: ../src}\nerrors:\n  Base: {summary: s}\n").generate()
    project.write("src/app.py", f"from {project.package} import Base\nclass Mine(Base): pass\nraise Base('Own words')")
    assert errdex.check(project.catalog).coverage == (0, 1, 0, 1, 0)
    harvest(project)
    report = errdex.check(project.catalog)
    assert report.findings == ()
    assert report.coverage == (1, 1, 1, 1, 0)
    assert [error["extends"] for error in json.loads(project.read("errors.json"))["errors"]][1] == ["Base"]


def test_a_module_with_much_else_points_to_the_other_way(project):
    project.write("app.py", "class E(Exception): pass\n" + "".join(f"def f{n}():\n    pass\n" for n in range(20)))
    assert "errdex import FOLDER" in project.run("import", "app.py").stdout
