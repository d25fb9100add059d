"""Which texts reach the user as an error, and through what."""

import sys
import textwrap

import errdex
import pytest
from errdex.sources import read_sources
from errdex.sources.facts import error_calls, translation_calls
from errdex.sources.texts import message_calls
from errdex.sources.texts.inventory import Inventory

HELPERS = """
import sys
class ShopError(Exception):
    @staticmethod
    def saying(words):
        return ShopError(words)
def die(text):
    sys.exit(f"{text}")
def give_up(why):
    die(why)
def show_warning(message):
    log.error(message) if STRICT else print(message)
def fatal(text, status=1):
    print(text)
    sys.exit(status)
def refuse(status, message):
    raise ShopError(message)
def find(name):
    raise ShopError(f"No shelf holds {name}")
def wrap(kind, words):
    return kind(words)
class Screen:
    Kind = ShopError
    class Interrupted(Exception): pass
    def complain(self, message):
        log.error("%s", message)
"""
OPENING = """import logging, sys
from fastapi import HTTPException
from django.core.exceptions import ValidationError
from sdk import ApiError
from .helpers import *
"""
METHOD = "class Till(Screen):\n    def run(self, x, parser, max_size):\n"


def inventory(project, source, entry="summary: Other."):
    for name, text in {"__init__": "", "helpers": HELPERS, "app": OPENING + textwrap.dedent(source)}.items():
        project.write(f"src/shop/{name}.py", text.encode())
    opening = "errdex: 1\nproject: {name: shop}\nsources: {paths: [src/shop]}\n"
    project.write("errors.yaml", f"{opening}errors:\n  Other:\n    {entry}\n".encode())
    catalog = errdex.load(project.root / "errors.yaml")
    return Inventory(catalog, read_sources(catalog))


def in_method(project, body, **more):
    return inventory(project, METHOD + textwrap.indent(body, " " * 8), **more)


def said(found):
    return [
        f"{item.owner.rpartition('.')[2] if item.owner else item.calls[0]}: {item.template.source}"
        for item in found.messages
        if item.file.name == "app.py"
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    {
        "parser.error('No file')": ["parser.error: No file"],
        "parser.exit(2, 'No file')": ["parser.exit: No file"],
        "sys.exit('Stopped')\nsys.exit(1)": ["sys.exit: Stopped"],
        "log.error('no %s', x)\nlog.error('no {} here', x)": ["log.error: no {x}", "log.error: no {x} here"],
        "log.error('100%s sure')": ["log.error: 100%s sure"],
        "log.log(logging.ERROR, 'No file')\nlog.log(logging.INFO, 'A file')": ["log.log: No file"],
        "logging.getLogger(x).critical('No file')": ["logging.getLogger.critical: No file"],
        "self.report_error(f'No {x}')": ["self.report_error: No {x}"],
        "abort(404, 'No page')\nabort(404, description='No item')": ["abort: No page", "abort: No item"],
        "x.fail_json(name='a lamp', msg='No item')": ["x.fail_json: No item"],
        "die('No file')\ngive_up('No way')": ["die: No file", "give_up: No way"],
        "self.complain('No file')\nx.complain('No way')": ["self.complain: No file", "x.complain: No way"],
        "refuse('not this', 'No way')\nfind('red lamp')": ["ShopError: No way"],
        "log.info('Low stock')\nprint('Low stock')\nreturn Record('Low stock')": [],
        "fatal('No file')\nfatal('No way', 2)": ["fatal: No file", "fatal: No way"],
        "show_warning('Low stock')": ["show_warning: Low stock"],
        "raise t.cast(ShopError, x)\nt.cast('dict[str, int]', x)": [],
        "raise cast('ShopError', ShopError('No way').with_traceback(x))": ["ShopError: No way"],
        "y = ShopError('No way')\nraise cast(ShopError, y)": ["ShopError: No way"],
        "return ShopError('No way')": ["ShopError: No way"],
        "raise ShopError.saying('No way')": ["ShopError: No way"],
        "raise wrap(ShopError, 'No way')": ["ShopError: No way"],
        "x.set_exception(ShopError('No way'))": ["ShopError: No way"],
        "raise ExceptionGroup('Both', [ShopError('One')])": ["ExceptionGroup: Both", "ShopError: One"],
        "raise self.Interrupted('Stop')\nraise self.Kind('No way')": ["Interrupted: Stop", "ShopError: No way"],
        "raise HTTPException(403, 'No way')": ["HTTPException: No way"],
        "raise ApiError(status_code=404, detail='No way')": ["ApiError: No way"],
        "raise ApiError('no_way', 'No way')": ["ApiError: No way"],
        "raise HTTPException(400, detail={'at': 'a b', 'message': 'No way'})": ["HTTPException: No way"],
        "raise ValidationError({'name': 'Too long', 'age': ['Too low']})": [
            "ValidationError: Too long",
            "ValidationError: Too low",
        ],
        "raise ApiError(domain='lamp')": [],
        "raise ValidationError('No %(name)s', params={'name': x})": ["ValidationError: No {name}"],
        "raise ShopError('No {name}', name=x)": ["ShopError: No {name}"],
        "raise ShopError('Write {name}', code=x)": ["ShopError: Write {{name}}"],
        "sys.exit('Mine')  # errdex: ignore\ndie(\n    'Mine too'  # errdex: ignore\n)": [],
    }.items(),
)
def test_a_text_becomes_an_error(project, body, expected):
    assert said(in_method(project, body)) == expected


RECOGNISED = {
    "sets_up_its_own_class": (
        "class Sold(ShopError):\n    def __init__(self): super().__init__('No way')",
        "Sold: No way",
    ),
    "calls_exception_class": ("x.set_exception(ShopError('No way'))", "ShopError: No way"),
    "raises_foreign_class": ("import web\nraise web.Gone('No way')", "Gone: No way"),
    "calls_factory_method": ("class Sold(ShopError): pass\nraise Sold.saying('No way')", "Sold: No way"),
    "is_in_the_table": ("parser.error('No way')", "parser.error: No way"),
    "is_listed": ("ui.tell('No way')", "ui.tell: No way"),
    "calls_wrapper": ("refuse(400, 'No way')", "ShopError: No way"),
    "is_given_exception_class": ("raise x.make(ShopError, 'No way')", "ShopError: No way"),
    "has_its_result_raised": ("raise x.make('No way')", "x.make: No way"),
    "is_weak_in_the_table": ("problems.append('No way')", "errors.append: No way"),
    "calls_weak_wrapper": ("def grumble(text): log.warning(text)\ngrumble('No way')", "log.warning: No way"),
    "makes_record_of_problem": ("class RowError: pass\nx = RowError(3, 'No way')", "errors.append: No way"),
}


@pytest.mark.parametrize("recogniser", message_calls.RECOGNISERS)
def test_each_recogniser_knows_a_call_that_no_other_does(project, monkeypatch, recogniser):
    source, expected = RECOGNISED[recogniser.__name__]
    entry = "summary: Other.\n    reported_by: [ui.tell]"
    assert said(inventory(project, source, entry)) == [expected]
    monkeypatch.setattr(message_calls, "RECOGNISERS", [row for row in message_calls.RECOGNISERS if row != recogniser])
    assert said(inventory(project, source, entry)) != [expected]


def test_one_row_teaches_an_error_call(project, monkeypatch, request):
    row = error_calls.ErrorCall("showerror", message=("message", 1), package="tkinter")
    monkeypatch.setattr(error_calls, "ERROR_CALLS", (*error_calls.ERROR_CALLS, row))
    request.addfinalizer(error_calls.rows_named.cache_clear)
    source = "from tkinter import messagebox as box\nbox.showerror('The till', 'No way')\nx.showerror('Not', 'this')"
    assert said(inventory(project, source)) == ["box.showerror: No way"]


def test_one_row_teaches_a_translation(project, monkeypatch, request):
    row = translation_calls.TranslationCall(("context", "message"))
    monkeypatch.setitem(translation_calls.TRANSLATION_CALLS, "i18nc", row)
    request.addfinalizer(translation_calls.translation_call.cache_clear)
    assert said(inventory(project, "die(i18nc('the till', 'No %(item)s', item=x))")) == ["die: No {item}"]


def test_a_listed_call_counts(project):
    entry = "summary: Other.\n    reported_by: [log.info]"
    found = in_method(project, "self.log.info('Low stock')\nblog.info('New post')", entry=entry)
    assert said(found) == ["self.log.info: Low stock"]


@pytest.mark.parametrize(
    "base",
    [
        "def __init__(self, **values):\n        super().__init__(self.form % values)",
        "def __str__(self):\n        return self.render()\n    def render(self):\n        return self.form()",
        "def __str__(self):\n        return type(self).__doc__ % self.values",
    ],
)
def test_a_subclass_overrides_the_template(project, base):
    text = "'No %(item)s here'"
    member = text if "__doc__" in base else f"def form(self): return {text}" if "form()" in base else f"form = {text}"
    found = inventory(
        project, f"class Base(Exception):\n    {base}\nclass Gone(Base):\n    {member}\n    other = 'a b'"
    )
    assert said(found) == ["Gone: No {item} here"]


def test_a_class_has_its_message_in_a_field_or_in_bytes(project):
    source = """
        @dataclass
        class Coded(Exception):
            place: str
            message: str
        class Raw(Exception):
            def __bytes__(self):
                return b"No bytes"
        class Quiet(Exception):  # errdex: ignore
            msg_fmt = "Not listed"
        raise Coded("top shelf", "No way")
        raise Quiet("Not listed")
    """
    found = inventory(project, source)
    assert said(found) == ["Raw: No bytes", "Coded: No way"]
    assert "shop.app.Quiet" not in found.classes


@pytest.mark.parametrize(
    ("source", "expected"),
    {
        "from shop.helpers import die as stop\nstop, other = make()\nstop('No way')": [],
        "try:\n    from sdk import Error as E\nexcept ImportError:\n    E = Exception\nraise E('No')": ["Error: No"],
        "from shop.helpers import die as stop\ntry: pass\nexcept* OSError as stop: stop('No way')": [],
    }.items(),
)
def test_what_a_name_is_bound_to(project, source, expected):
    assert said(inventory(project, source)) == expected


@pytest.mark.skipif(sys.version_info < (3, 14), reason="t-strings came with Python 3.14")
def test_a_t_string_binds_no_name(project):
    assert said(in_method(project, "t'{ShopError}'\nraise ShopError('No way')")) == ["ShopError: No way"]


@pytest.mark.parametrize(
    ("body", "expected"),
    {
        "raise AssertionError('No way')": True,
        "log.error('This should never happen')": True,
        "raise ShopError('Lost the cart. Please report this as a bug.')": True,
        "raise RuntimeError('BUG: two carts')": True,
        "raise TypeError('Unreachable')": True,
        "raise NotImplementedError('A subclass must weigh it')": False,
        "raise TypeError('Expected a string')": False,
        "raise KeyError('No such node')": False,
        "raise SystemError('No clock')": False,
        "if not isinstance(x, int):\n    raise ValueError('max_size must not be None')": False,
        "if x == 1: pass\nelse: raise ValueError('Call open() first')": False,
        "raise ShopError('cart_not_found')": False,
        "raise ShopError('The till cannot be reached')": False,
        "raise ShopError('Payment cannot happen twice')": False,
        "raise ShopError('Bug 12 is closed')": False,
        "raise ShopError('No such size. If you think this is a bug, tell us.')": False,
    }.items(),
)
def test_only_what_says_so_is_a_bug(project, body, expected):
    found = in_method(project, body)
    assert [item.is_internal for item in found.messages if item.file.name == "app.py"] == [expected]


def test_a_text_that_is_made_at_run_time_is_unread(project):
    body = "raise ShopError(x.y)\nlog.error(x.y)\nsys.exit(x.y)\nabort(404)\nraise ShopError\nrefuse(1, 'No way')"
    unread = [item for item in in_method(project, body).unread if item.file.name == "app.py"]
    assert [item.owner or item.calls[0] for item in unread] == ["shop.helpers.ShopError", "log.error"]


def test_listing_a_call_that_was_found_changes_nothing(project):
    source = """
        def raise_conflict(action):
            raise ShopError(f"Cannot do the {action} now")
        def report_error(message):
            raise ShopError(message)
        raise_conflict("reboot")
        report_error("No way")
    """
    expected = ["ShopError: Cannot do the {action} now", "report_error: No way"]
    assert said(inventory(project, source)) == expected
    entry = "summary: Other.\n    reported_by: [raise_conflict, report_error]"
    assert said(inventory(project, source, entry)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "class Sold(ShopError):\n  def __init__(self):\n    a = 'No way'\n    super().__init__(a.format(**vars(self)))",
            "Sold: No way",
        ),
        (
            "def print_usage_and_exit(text): sys.exit(text)\nprint_usage_and_exit('No way')",
            "print_usage_and_exit: No way",
        ),
        ("WAY = 'Missing way: %s'\nprint(WAY % x)", "text.error: Missing way: {value}"),
    ],
)
def test_a_text_is_found_behind_a_name(project, source, expected):
    assert said(inventory(project, source)) == [expected]


@pytest.mark.parametrize("body", ["print('Error: no way')", "way = 'Unknown way'", "print('Warning: no way')"])
def test_a_printed_or_stored_text_is_no_call_of_a_method_named_error(project, body):
    methods = "".join(f"    def {name}(self, text): raise SyntaxError(text)\n" for name in ("error", "warning"))
    found = inventory(project, f"class Parser:\n{methods}{body}")
    assert [item.owner for item in found.messages if item.file.name == "app.py"] == [None]
