"""What text an expression gives, seen through the catalog that `errdex import FOLDER` writes."""

import sys

import errdex
import pytest
from errdex.api.adopting import import_path
from errdex.model import Template
from errdex.sources.facts.records import ConstantReference, InnerText
from errdex.sources.resolution.constants import TextResolver

TEXTS = """
import re, textwrap
__all__ = ["SOLD"]
__all__ += ["tidy"]
SOLD = "It is sold"
HIDDEN = "It is hidden"
APP = "shop"
FRAME = "Cannot order: %s"
def tidy(text): return textwrap.dedent(text).strip()
def squeeze(text): return re.sub(" +", " ", text)
def gone(item): return f"{item} is gone"
def sorry(why): return f"Sorry, {why}"
def either(x):
    if x:
        return "Too many items"
    return "Too few items"
def built(x):
    out = "Built for %s" % x
    return out
def relayed(x): return gone(x)
def size(x): return f"{x} kB" if x else f"{x} MB"
def fill_in(template, x): return template % x
def name_of(x): return x.name if x else "no name"
def endless(x): return endless(x) + endless(x)
class Base:
    def why(self, x): return "Shelf %s is empty" % x
"""
APP = """
import os, click
from rich.text import Text
from . import texts
from .texts import *
class E(Exception): pass
class Shelf(texts.Base):
    @property
    def closed(self): return "The shelf is closed"
    def take(self, x, y):
        """
CASES = {
    "raise E(tidy('''\\n  No {}\\n  here'''.format(x)))": ["No {x}\nhere"],
    "raise E(tidy('Gone'))": ["Gone"],
    "raise E(x or 'No such item')": ["No such item"],
    "raise E(text := f'No {x} here')": ["No {x} here"],
    "raise E(f'No {x} here\\n'.rstrip('\\n'))": ["No {x} here"],
    "raise E(texts.squeeze('No %s here') % x)": ["No {value} here"],
    "raise E(Text(f'No {x}'))": ["No {x}"],
    "raise E(click.style(f'No {x}', fg='red'))": ["No {x}"],
    "raise E(f'No way into {x}'.replace(y, '***'))": ["No way into {x}"],
    "raise E(y.paint('No such item'))": ["No such item"],
    "raise E(texts.gone(x))": ["{item} is gone"],
    "raise E(texts.sorry(why='we are closed'))": ["Sorry, we are closed"],
    "raise E(texts.either(x))": ["Too many items", "Too few items"],
    "raise E(texts.built(x))": ["Built for {x}"],
    "raise E(texts.relayed(x))": ["{item} is gone"],
    "def inner(): return 'From inside'\nraise E(inner())": ["From inside"],
    "a = 'No such item'\nraise E(y.paint(a))": ["No such item"],
    "raise E(' '.join('No stock'.split()))": ["No stock"],
    "raise E(texts.fill_in('No %s left', x))": ["No {value} left"],
    "raise E(f'{texts.FRAME}, sorry' % x)": ["Cannot order: {value}, sorry"],
    "raise E(self.why(x))": ["Shelf {x} is empty"],
    "raise E(self.closed)": ["The shelf is closed"],
    "raise E(os.linesep.join(('One line', f'and {x}')))": ["One line\nand {x}"],
    "a = ['No stock']\na.append(f'of {x}')\na += ['today']\nraise E(' '.join(a))": ["No stock of {x} today"],
    "a = ['No stock:']\nfor i in x:\n    a.append(i)\nraise E(' '.join(a))": ["No stock:{value}"],
    "a = []\nif x:\n    a.append('No x')\nif y:\n    a.append('No y')\nraise E('; '.join(a))": ["No x", "No y"],
    "a = []\nif x:\n    a.append('an x')\nraise E(f'Lacks {\" \".join(a)}')": ["Lacks {a}"],
    "raise E(f'{_(\"Invalid\")}: {x}')": ["Invalid: {x}"],
    "raise E(f'{SOLD}: {x}')": ["It is sold: {x}"],
    "why = f'no {x} left'\nraise E(f'Failed: {why}')": ["Failed: no {x} left"],
    "raise E('Failed: %s' % SOLD)": ["Failed: It is sold"],
    "raise E('Failed: %(why)s' % {'why': SOLD})": ["Failed: It is sold"],
    "raise E('Failed: {why}'.format(why=texts.gone(x)))": ["Failed: {item} is gone"],
    "raise E(texts.FRAME % _('no stock'))": ["Cannot order: no stock"],
    "raise E(b'No %s here' % x)": ["No {x} here"],
    "raise E('No stock'.encode('utf-8'))": ["No stock"],
    "a, b = 'First one', 'Second one'\nraise E(b)": ["Second one"],
    "try:\n    a = 'Tried it'\nexcept OSError:\n    a = 'It broke'\nraise E(a)": ["Tried it", "It broke"],
    "a = 'Stale text'\nif x:\n    a = 'Left early'\n    return\nelse:\n    a = 'Went on'\nraise E(a)": ["Went on"],
    # These stay values.
    "raise E(f'Run {texts.APP} with {SOLD!r}')": ["Run {APP} with {SOLD}"],
    "raise E(f'Over {texts.size(x)}')": ["Over {size}"],
    "raise E('No ' + texts.name_of(x))": ["No {name_of}"],
    "if y:\n    x = 'no name'\nraise E(f'Bad {x}')": ["Bad {x}"],
    "raise E(x.get('some key'))\nraise E(os.getenv('HOME'))\nraise E(y['a name'])\nraise E(y.find('a b c'))": [],
    "raise E(texts.endless(x))": [],
    "raise E(HIDDEN)": [],
    "a = 'Stale text'\na, b = x\nraise E(a)": [],
    "a = 'Stale text'\nfor a in x:\n    raise E(a)": [],
    "a = 'Stale text'\ntry:\n    x()\nexcept* OSError as a:\n    raise E(a)": [],
}
if sys.version_info >= (3, 14):
    CASES["raise E(t'No {x} here')"] = ["No {x} here"]


@pytest.mark.parametrize(("body", "expected"), CASES.items())
def test_the_text_of_an_expression(project, body, expected):
    app = APP + body.replace("\n", "\n        ")
    for name, text in {"__init__": "", "texts": TEXTS, "app": app}.items():
        project.write(f"src/shop/{name}.py", text.encode())
    import_path(project.root / "src/shop", project.catalog)
    project.generate()
    assert not errdex.check(project.catalog).findings
    assert [message.template.source for message in errdex.load(project.catalog).errors["E"].messages] == expected


def test_inner_texts_and_calls_are_filled_in():
    call = ConstantReference("shop.tidy", arguments=((0, (("try again",),)),), label="tidy")
    pieces = ("Failed: ", InnerText("why", (("no stock",),)), ", ", call)
    texts = TextResolver([], str)
    assert [Template.of(form).source for form in texts.forms(pieces)] == ["Failed: no stock, try again"]
