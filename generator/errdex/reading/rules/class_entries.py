"""An entry with `class` describes a class that errdex does not write, so it can ask for no code."""

from errdex import errors
from errdex.diagnostics import shown
from errdex.model import Catalog
from errdex.model.names import is_class_path
from errdex.reading.document import Document
from errdex.reading.short_forms import Data

_ONLY_GENERATED = ("message", "format", "fields", "positional", "args", "module", "mixin", "plain", "attribute_aliases")


def check_class_entries(document: Document, data: Data, catalog: Catalog) -> None:
    for name, entry in data["errors"].items():
        if "class" not in entry:
            continue
        path = ("errors", name)
        if not is_class_path(entry["class"]):
            expected = "the dotted path of a class, such as shop.stock.StockError or builtins.ValueError"
            problem = errors.WrongValue(key=f"errors.{name}.class", expected=expected, found=shown(entry["class"]))
            document.report(problem, (*path, "class"))
        for key in _ONLY_GENERATED:
            if key in entry:
                hint = "List what its `raise` statements say under `messages`." if key == "message" else None
                document.report(errors.NeedsGeneratedClass(error=name, key=key, hint=hint), (*path, key), "key")
    fallback = catalog.known.get(catalog.fallback or "")
    if fallback and not fallback.is_generated:
        hint = "Name a generated error: errdex cannot make an instance of a hand-written one."
        document.report(errors.NeedsGeneratedClass(error=fallback.name, key="fallback", hint=hint), ("fallback",))
