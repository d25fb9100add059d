"""The outputs that `init` starts with: one module and one reference."""

import inspect
import re
import sys
from importlib import import_module

import errdex
from errdex.model.names import FUNCTIONS, METHODS

from benchmarks import speed
from benchmarks.catalogs import synthetic, write_catalog

OUTPUTS = "outputs: {python: ../one_module.py, markdown: ../reference.md}\n"
BASE_METHODS = """
    def __str__(self):
        return self.message if self.code is None else f"[{self.code}] {self.message}"

    def __reduce__(self):
        return type(self).__new__, (type(self), *self.args), vars(self)
"""


def prepare(folder, text):
    """A generated project, with a module and a reference in place of the catalog's own outputs."""
    text = re.sub(r"(?m)^outputs:.*\n(?: .*\n)*", OUTPUTS, text)
    return errdex.generate(write_catalog(folder, text.encode())).catalog


def checking(folder, path):
    catalog = prepare(folder, path.read_text(encoding="utf-8"))
    speed.check_against_reading(f"{path.name} as a module", catalog)


def checking_starter(folder):
    folder.mkdir()
    speed.process(folder, [*speed.ERRDEX, "init"])
    speed.process(folder, [*speed.ERRDEX, "generate"])
    speed.check_against_imports("the starter", folder)


def by_hand(catalog):
    """A synthetic catalog's names, bases, docstrings, attributes, parameters and texts, with no annotations."""
    lines = ["from enum import Enum", "class Category(str, Enum):"]
    lines += [f"    {name.upper()} = {name!r}" for name in catalog.categories]
    generated = import_module("one_module")
    for error in catalog.parents_first:
        cls = getattr(generated, error.name)
        fields = [field.attribute for field in error.fields.values()]
        pieces = error.message_or_summary.pieces
        template = "".join(piece if isinstance(piece, str) else f"{{{piece.name}}}" for piece in pieces)
        lines += [
            f"class {error.name}({cls.__base__.__name__}):",
            f"    {cls.__doc__!r}",
            f"    code = {cls.code!r}",
            f"    category = {f'Category.{cls.category.name}' if cls.category else None}",
            f"    docs_url = {cls.docs_url!r}",
            f"    hint = {cls.hint!r}",
            f"    def __init__(self, message=None, *, {''.join(f'{field}, ' for field in fields)}hint=None):",
            *(f"        self.{field} = {field}" for field in fields),
            f"        self.message = f{template!r} if message is None else message",
            "        self.hint = self.hint if hint is None else hint",
            "        self.args = (self.message,)",
        ]
        if not error.parents:
            lines += ["    retryable = False", "    http_status = None", "    exit_status = 1", BASE_METHODS]
    return "\n".join(lines)


def behaviour(module, error):
    cls = getattr(import_module(module), error.name)
    instance = cls(**{field.attribute: field.attribute.upper() for field in error.fields.values()})
    return list(inspect.signature(cls).parameters), str(instance), instance.args, instance.hint


def importing(folder):
    catalog = prepare(folder, synthetic(30))
    sys.path.insert(0, str(folder))
    (folder / "by_hand.py").write_text(by_hand(catalog), encoding="utf-8")
    for error in catalog.errors.values():
        assert behaviour("one_module", error) == behaviour("by_hand", error)
    ours, baseline = speed.import_times(folder, "one_module", "by_hand")
    speed.row("importing a module of 30 errors / the same by hand", ours, baseline, "ms")


def importing_helpers(folder):
    folder.mkdir()
    speed.process(folder, [*speed.ERRDEX, "init"])
    starter = (folder / "catalog/errors.yaml").read_text(encoding="utf-8")
    for name, helpers in {"with_all": ", ".join([*FUNCTIONS, *METHODS]), "with_none": ""}.items():
        text = re.sub(
            r"(?m)^outputs:.*\n(?: .*\n)*", f"outputs: {{python: {name}.py}}\nhelpers: [{helpers}]\n", starter
        )
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
        errdex.generate(folder / f"{name}.yaml")
    ours, baseline = speed.import_times(folder, "with_all", "with_none")
    speed.row("importing the starter with every helper / with none", ours, baseline, "ms")
