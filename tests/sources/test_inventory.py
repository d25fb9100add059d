"""What is found in the sources, seen through the catalog that `errdex import FOLDER` writes."""

from dataclasses import replace

import errdex
import pytest
from errdex.api.adopting import import_path

BASE = "class ShopError(Exception):\n    '''Base.'''\n"


def imported(project, files, folder="src/shop"):
    for path, text in {"__init__.py": "", "base.py": BASE, **files}.items():
        if text is not None:
            project.write(f"{folder}/{path}", text)
    report = import_path(project.root / folder, project.catalog)
    project.generate()
    # `import` sets `complete`, so what it warns of fails the check.
    failures = tuple(replace(finding, severity="error") for finding in report.findings)
    assert errdex.check(project.catalog).findings == failures
    return errdex.load(project.catalog), report


def texts(error):
    return [message.template.source for message in error.messages]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("raise E('Plain {text} ' 'joined')", ["Plain {{text}} joined"]),
        ("raise E(f'No {x.name!r} in {len(y):>3}')", ["No {name} in {len}"]),
        ("raise E('No %s at %(row)d, 100%%' % (x, y))", ["No {x} at {row}, 100%"]),
        ("raise E('No {} or {1} in {shelf.name}'.format(x, y, shelf=1))", ["No {x} or {y} in {shelf}"]),
        ("raise E('No ' + str(x) + ' here')", ["No {x} here"]),
        ("raise E(_('No %s') % x)", ["No {x}"]),
        ("raise E(ngettext('One item', '{} items', x).format(x))", ["One item", "{x} items"]),
        ("msg = 'Stale'\nmsg = f'No {x}'\nraise E(msg)", ["No {x}"]),
        ("if x:\n    msg = 'First'\n    raise E(msg)\nmsg = 'Second'\nraise E(msg)", ["First", "Second"]),
        ("if x:\n    msg = 'One way'\nelse:\n    msg = 'Another'\nraise E(msg)", ["One way", "Another"]),
        ("msg = 'Start'\nif x:\n    msg += ' maybe'\nmsg += ' end'\nraise E(msg)", ["Start{value} end"]),
        ("raise E('Yes' if x else 'No')", ["Yes", "No"]),
        ("raise E(GONE % x)", ["{value} is gone"]),
        ("from .texts import SOLD\nraise E(SOLD.format(item=x))", ["{item} is sold"]),
        ("error = E('Made first')\nraise error from None", ["Made first"]),
        ("raise E('\\n'.join(['Two', f'lines {x}']))", ["Two\nlines {x}"]),
        ("raise E(404, message='By name')", ["By name"]),
        ("raise E(str(x))\nraise E(f'{x}: {y}')", []),
    ],
)
def test_the_text_of_a_raise(project, body, expected):
    source = "from .base import ShopError as E\nGONE = '%s is gone'\ndef f(x, y):\n    " + body.replace("\n", "\n    ")
    catalog, _ = imported(project, {"app.py": source.encode(), "texts.py": "SOLD = '{item} is sold'"})
    assert texts(catalog.errors["ShopError"]) == expected


def test_a_class_says_which_argument_is_its_message_and_may_build_its_own(project):
    source = """
        class Coded(Exception):
            def __init__(self, code, msg="It failed"):
                super().__init__(msg)
            @classmethod
            def wrapping(cls, reason):
                return cls(1, reason)
        class Child(Coded): pass
        class Built(Exception):
            def __init__(self, item):
                super().__init__(f"{item} is out of stock")
        class Printed(Exception):
            template = "Only %d left"
            def __str__(self):
                return self.template % self.count
        raise Child("ignored words", "Second argument")
        raise Coded.wrapping("From a factory")
        raise OSError(2, "After the errno")
    """
    found = {name: texts(error) for name, error in imported(project, {"app.py": source})[0].errors.items()}
    assert found == {
        "Coded": ["It failed", "From a factory"],
        "Child": ["Second argument"],
        "Built": ["{item} is out of stock"],
        "Printed": ["Only {value} left"],
        "ShopError": [],
        "OSError": ["After the errno"],
    }


def test_bases_are_followed_and_classes_found_wherever_they_stand(project):
    files = {
        "__init__.py": "from .base import *",
        "deep/stock.py": """
            import json, enum, requests, typing
            import shop as s
            from .. import ShopError as Base
            Alias = Base
            class Mixin: pass
            class A(Mixin, Alias, typing.Generic[T]): pass
            class B(s.ShopError, json.JSONDecodeError): pass
            class C(requests.HTTPError): pass
            class TimeoutError(TimeoutError): pass
            class LevelError(enum.Enum): pass
            class ShopError(KeyError): pass
            Made = type("Made", (A,), {})
            class Outer:
                class Inner(A): pass
            def function():
                class Local(Exception): pass
        """,
    }
    catalog, _ = imported(project, files)
    found = {
        name: tuple(cls.full_name for cls in (error.defined_as, *error.extends))
        for name, error in catalog.errors.items()
    }
    assert found == {
        "ShopError": ("shop.base.ShopError", "builtins.Exception"),
        "A": ("shop.deep.stock.A", "ShopError"),
        "B": ("shop.deep.stock.B", "ShopError", "json.JSONDecodeError"),
        "C": ("shop.deep.stock.C", "requests.HTTPError"),
        "StockTimeoutError": ("shop.deep.stock.TimeoutError", "builtins.TimeoutError"),
        "StockShopError": ("shop.deep.stock.ShopError", "builtins.KeyError"),
        "Made": ("shop.deep.stock.Made", "A"),
        "Inner": ("shop.deep.stock.Outer.Inner", "A"),
        "Local": ("shop.deep.stock.function.<locals>.Local", "builtins.Exception"),
    }


@pytest.mark.parametrize(
    ("folder", "package"), [("src/shop", "shop"), ("shop", "shop"), ("lib/acme/shop", "acme.shop")]
)
def test_a_namespace_package_has_its_real_path(project, folder, package):
    files = {"__init__.py": None, "app.py": f"from {package}.base import ShopError\nclass Mine(ShopError): pass"}
    assert list(imported(project, files, folder)[0].by_class) == [f"{package}.app.Mine", f"{package}.base.ShopError"]


def test_what_is_not_read_is_counted_and_nothing_is_run(project):
    files = {
        "app.py": "open('ran', 'w')\ndef f(self, text):\n    raise self.error('Lost')\n    raise ValueError(text)\nclient = make()\nraise client.LostError('Lost')",
        "broken.py": "def broken(:",
        "tests/test_app.py": "class Fake(Exception): pass",
        "_vendor/lib.py": "class Theirs(Exception): pass\nsyntax error",
        "latin.py": "# coding: latin-1\r\nraise KeyError('No café')".encode("latin-1"),
    }
    catalog, report = imported(project, files)
    assert list(catalog.errors) == ["ShopError", "KeyError", "ReportedError"]
    assert texts(catalog.errors["ReportedError"]) == ["Lost"]
    assert texts(catalog.errors["KeyError"]) == ["No café"]
    assert (len(report.harvest.unread), report.left_out) == (1, 2)
    assert [finding.path.name for finding in report.findings] == ["broken.py"]
    assert not (project.root / "ran").exists()
