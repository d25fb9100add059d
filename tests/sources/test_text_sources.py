"""The ways in which a text gets its values, its place among a call's arguments, and its layout."""

import textwrap

import errdex
import pytest
from errdex.api.adopting import harvest, import_path
from errdex.model import Template
from errdex.model.message import Message

OPENING = """\
import click, flask_babel, gettext
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, ngettext, npgettext_lazy, pgettext_lazy as in_context
FULL = "The %(shelf)s is full"
class ShopError(Exception): pass
"""


def imported(project, source):
    project.write("src/shop/__init__.py", b"")
    project.write("src/shop/app.py", (OPENING + textwrap.dedent(source)).encode())
    import_path(project.root / "src/shop", project.catalog)
    project.generate()
    assert not errdex.check(project.catalog).findings
    return errdex.load(project.catalog).errors


def messages(project, source):
    return [message.template.source for error in imported(project, source).values() for message in error.messages]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "_('No %(item)s at 5%% off', item=x)": ["No {item} at 5% off"],
        "_('No %s here', x)": ["No {x} here"],
        "_('No {item} here', item=x)": ["No {item} here"],
        "_('No %(domain)s: %(message)s', **x)": ["No {domain}: {message}"],
        "_('Failed: %(message)s', message=_('no stock'))": ["Failed: no stock"],
        "flask_babel.lazy_gettext(FULL, shelf=x)": ["The {shelf} is full"],
        "flask_babel.ngettext('%(num)d lamp left', '%(num)d lamps left', x)": ["{num} lamp left", "{num} lamps left"],
        "format_lazy('No {} in {shop}', x, shop=y)": ["No {x} in {shop}"],
        "format_lazy(_('No {item} left'), item=x)": ["No {item} left"],
        "npgettext_lazy('the till', 'One lamp', 'Many lamps', 'n')": ["One lamp", "Many lamps"],
        "gettext.dpgettext('the shop', 'the till', 'No lamp')": ["No lamp"],
        "gettext.dnpgettext('the shop', 'the till', 'One lamp', 'Many lamps', x)": ["One lamp", "Many lamps"],
        "x.udngettext('the shop', 'One lamp', 'Many lamps', y)": ["One lamp", "Many lamps"],
        "in_context('the till', 'No lamp')": ["No lamp"],
        "in_context(message='No lamp', context='the till')": ["No lamp"],
        # These fill nothing in themselves.
        "_('Write {name} at 5% off', locale=x)": ["Write {{name}} at 5% off"],
        "ngettext('%(num)d%% of one', '%(num)d%% of all', x) % y": ["{num}% of one", "{num}% of all"],
    }.items(),
)
def test_a_translation(project, text, expected):
    assert messages(project, f"def run(x, y):\n    raise ShopError({text})") == expected


@pytest.mark.parametrize("conversion", ["%08X", "%u", "%c", "%ld", "%.3E", "%#o", "%.f", "%-5hi"])
def test_a_logged_value_is_read_as_the_operator_reads_it(project, conversion):
    source = f"def run(x):\n    log.error('Logged {conversion} here', x)\n    log.error('Made {conversion} here' % x)"
    assert messages(project, source) == ["Logged {x} here", "Made {x} here"]


@pytest.mark.parametrize(
    ("call", "expected"),
    {
        "log.error('Row %*d of %s', width, x, y)": "Row {x} of {y}",
        "def need(msg, one, other): log.error(msg)\n    need('Write %c here', x, y)": "Write %c here",
        "def need(msg, *more): log.error(msg, *more)\n    need('No %c in %u', x, y)": "No {x} in {y}",
        "raise ShopError('The disk is 100% full', x)": "The disk is 100% full",
        "raise ShopError('Write dates as %Y-%m-%d', x)": "Write dates as %Y-%m-%d",
    }.items(),
)
def test_what_a_percent_sign_takes(project, call, expected):
    assert messages(project, f"def run(width, x, y):\n    {call}") == [expected]


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("Lost %ld of %08X", "message-lost-d-of-912b69"),
        ("100% sure of %%s", "message-100-sure-of-4aab12"),
        ("Took %5.f s for %(name)s", "message-took-5-f-s-for-c915bf"),
    ],
)
def test_an_anchor_is_as_it_was_published(text, anchor):
    assert Message(Template.literal(text)).anchor == anchor


def test_a_listed_text_with_a_length_modifier_still_fits_its_source(project):
    imported(project, "def run(x):\n    log.error('Lost %ld lamps', x)")
    project.catalog.write_text(project.catalog.read_text().replace("Lost {x} lamps", "Lost %ld lamps"))
    project.generate()
    assert not errdex.check(project.catalog).findings


@pytest.mark.parametrize(
    "source",
    [
        "raise click.FileError('my prices.csv', 'It is locked')",
        "raise click.exceptions.FileError(hint='It is locked', filename='my prices.csv')",
        "raise click.BadOptionUsage('--one or --all', 'It is locked')",
        "class PricesError(click.FileError): pass\nraise PricesError('my prices.csv', hint='It is locked')",
        """
        class PricesError(click.FileError):
            def __init__(self):
                super().__init__('my prices.csv', hint='It is locked')
        """,
    ],
)
def test_a_library_class_has_its_message_where_the_table_says(project, source):
    errors = imported(project, source).values()
    found = [(item.template.source, item.hint or error.hint) for error in errors for item in error.messages]
    assert found == [("It is locked", None)]


@pytest.mark.parametrize(
    ("base", "method"),
    [
        ("def __str__(self): return self.form().format(**vars(self))", "def form(): return 'No {item} left'"),
        (
            "def __init__(self, **x): super().__init__(type(self).form() % x)",
            "def form(): return _('No %(item)s left')",
        ),
        ("def __str__(self): return self.form(*self.args)", "def form(item, shelf): return f'No {item} left'"),
        ("def __str__(self): return self.form() % self.x", "def form(): x = 'No %(item)s left'; return x"),
    ],
)
def test_a_template_from_a_static_method(project, base, method):
    source = f"class StockError(Exception):\n    {base}\nclass Gone(StockError):\n    @staticmethod\n    {method}"
    assert [item.template.source for item in imported(project, source)["Gone"].messages] == ["No {item} left"]


@pytest.mark.parametrize(
    "source",
    [
        "def run(): return [Problem('The shelf is empty', hint='Order more lamps.', id='SH-001')]",
        "def run(): return {'id': 'SH-001', 'suggestion': 'Order more lamps.', 'text': 'The shelf is empty'}",
        "class Empty:\n    id = 'SH-001'\n    hint = 'Order more lamps.'\n    text = 'The shelf is empty'",
    ],
)
def test_advice_beside_a_code_is_not_what_went_wrong(project, source):
    project.write("src/shop/app.py", source.encode())
    opening = "errdex: 1\nproject: {name: shop}\nsources: {code_pattern: 'SH-[0-9]+', paths: [../src/shop]}\n"
    project.catalog.parent.mkdir(exist_ok=True)
    project.catalog.write_text(f"{opening}errors:\n  Other:\n    summary: Other.\n")
    harvest(project.catalog)
    error = errdex.load(project.catalog).by_code["SH-001"]
    assert error.summary == "The shelf is empty"
    assert "Order more lamps." not in [message.template.source for message in error.messages]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        '"""No lamp is left,\n        so none is sold."""': "No lamp is left,\nso none is sold.",
        'f"""\n        Not sold:\n          {x}\n        Try later.\n    """': "Not sold:\n  {x}\nTry later.",
        "_('''\\\n\t\tNot sold:\n\t\t\t%s''') % x": "Not sold:\n\t{x}",
        # Indentation that is spelled out is meant.
        '"Not sold:\\n"\n        "  a lamp"': "Not sold:\n  a lamp",
    }.items(),
)
def test_the_indentation_of_the_code_is_no_part_of_a_text(project, text, expected):
    assert messages(project, f"def run(x):\n    raise ShopError({text})") == [expected]


def test_a_failure_that_a_call_named_error_takes_in_is_not_gone(project):
    source = "def run(error):\n    error('No way')\n    why = 'no lamp left'\n    return f'Cannot sell: {why}'"
    assert messages(project, source) == ["No way", "Cannot sell: no lamp left"]
