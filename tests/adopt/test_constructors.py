"""`errdex import MODULE.py`: which constructors go into the catalog. Either way, callers see no change."""

import textwrap

import pytest
from adopt.test_module import adopt

from scripts.compare_exceptions import compare

OPENING = """\
from __future__ import annotations
import typing as t
from collections.abc import Callable
from pathlib import Path
from typing import Optional
"""
TYPES = {
    "int | None": "int | None",
    "Optional[Path]": "pathlib.Path | None",
    "'list[str]'": "list[str]",
    "dict[str, tuple[int, ...]]": "dict[str, tuple[int, ...]]",
    "t.Literal['a', 'b c']": "Literal['a', 'b c']",
    "t.Union[int, str]": "Union[int, str]",
    "Callable[[int], str]": "Callable[[int], str]",
}
STORES = "def __init__(self, item): self.item = item; super().__init__(f'No {item}')"
# The members of a class, and the words that say why they stay hand-written.
KEPT = {
    f"{STORES}\nhint = property(lambda self: 'Look again')": "it has its own `hint`",
    "def __init__(self, item): self.thing = item; super().__init__('No')": "not simply its parameters",
    "def __init__(self, code): self.code = code; super().__init__('No')": "its own meaning for `code`",
    "def __init__(self, message=None): super().__init__(message)": "not simply text",
    "def __init__(self, message: str, at): self.message = message; self.at = at; super().__init__(message)\n"
    "def __str__(self): return f'{self.message} at {self.at}'": "mixes the message",
    "def __init__(self, a, b): self.a = a; self.b = b; super().__init__(b, a)": "neither the message",
    "def __init__(self, item): self.item = item; super().__init__(item)": "may not be text",
    "def __init__(self, name: str): self.name = name; super().__init__(name)": "may not be text",
    "def __init__(self, items=()): self.items = items; super().__init__('No')": "not a plain value",
    f"{STORES}\ndef __str__(self): text = 'No'; return text": "more than fill a template",
    "def __init__(this, item): this.item = item": "not an ordinary method",
    "def __init__(self, item): self.item = item; assert item": "more than store",
    "def __init__(self, n): self.n = n; super().__init__(f'{1:{n}}')": "more than a template",
    "def __init__(self, item: 'a thing'): self.item = item; super().__init__('No')": "is not a type",
}
FAMILIES = """
    class Local(Exception):
        def __init__(self, item):
            text = f"No {item!r}"
            self.item = item
            super().__init__(text)
    class Sized(Exception):
        def __init__(self, size: int):
            self.size = size
            super().__init__(f"{size} is too many")
    class Retyped(Sized):
        def __init__(self, size: str):
            super().__init__(size)
    class Left(Exception):
        def __init__(self): super().__init__("left")
    class Right(Exception):
        def __init__(self, message: str = "right"): super().__init__(message)
    class Both(Left, Right): pass
"""


def classes(bodies):
    return "".join(f"class E{at}(Exception):\n{textwrap.indent(body, '    ')}\n" for at, body in enumerate(bodies))


@pytest.fixture(params=[[], ["--full"]], ids=["minimal", "full"])
def adopted(project, request):
    def adopted(source):
        report, entries = adopt(project, source, "lib/errors.py", *request.param)
        differences, calls, _, _ = compare(project.root / "old", project.root / "new", "lib.errors")
        assert differences == []
        assert calls
        return dict(line.strip().partition(": ")[::2] for line in report.splitlines()), entries

    return adopted


def test_annotations_become_the_types_of_fields(adopted):
    bodies = (f"def __init__(self, item: {typed} = None): self.item = item; super().__init__('No')" for typed in TYPES)
    _, entries = adopted(OPENING + classes(bodies))
    fields = [entry["fields"]["item"] for entry in entries.values()]
    assert [field if isinstance(field, str) else field["type"] for field in fields] == list(TYPES.values())


def test_what_the_catalog_cannot_say_stays_in_a_mixin(adopted):
    reasons, _ = adopted(classes(KEPT))
    for at, words in enumerate(KEPT.values()):
        assert words in reasons[f"E{at}"]


def test_a_constructor_goes_into_the_catalog_only_if_its_descendants_do(adopted):
    reasons, entries = adopted(FAMILIES)
    assert entries["Local"]["message"] == "No {item!r}"
    assert "its descendant Retyped needs it" in reasons["Sized"]
    assert "several parents" in reasons["Left"]
