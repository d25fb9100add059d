"""errdex writes no class for an entry with `class` or `reported_by`, so such an entry can ask for no code."""

from collections.abc import Iterator

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model import Catalog, Kind
from errdex.model.names import is_class_path, is_dotted_name
from errdex.model.references import references_in
from errdex.reading.document import Document
from errdex.reading.short_forms import Data, located

_ONLY_GENERATED = ("message", "format", "fields", "positional", "args", "module", "mixin", "plain", "attribute_aliases")
_ONLY_CLASSES = ("extends", "require", "match", "example")


def check_class_entries(document: Document, data: Data, catalog: Catalog) -> None:
    for name, entry in data["errors"].items():
        if "class" not in entry:
            continue
        path = ("errors", name)
        if not is_class_path(entry["class"]):
            expected = "the dotted path of a class, such as shop.stock.StockError or builtins.ValueError"
            problem = errors.WrongValue(key=f"errors.{name}.class", expected=expected, found=shown(entry["class"]))
            document.report(problem, (*path, "class"))
        hints = {
            "message": "List what its `raise` statements say under `messages`.",
            "reported_by": "An error is either raised or shown by a call. Give the calls an entry of their own.",
        }
        for key in (*_ONLY_GENERATED, "reported_by"):
            if key in entry:
                unfit = errors.NeedsGeneratedClass(error=name, key=key, hint=hints.get(key))
                document.report(unfit, (*path, key), "key")
    fallback = catalog.known.get(catalog.fallback or "")
    if fallback and fallback.defined_as:
        hint = "Name a generated error: errdex cannot make an instance of a hand-written one."
        document.report(errors.NeedsGeneratedClass(error=fallback.name, key="fallback", hint=hint), ("fallback",))


def check_reported_entries(document: Document, data: Data, catalog: Catalog) -> None:
    for name, entry in data["errors"].items():
        if not catalog.errors[name].is_reported:
            continue
        path = ("errors", name)
        for call, call_path in located(entry, path, "reported_by"):
            if not is_dotted_name(call):
                expected = "the dotted name of a call, without brackets, such as parser.error or die"
                problem = errors.WrongValue(key=f"errors.{name}.reported_by", expected=expected, found=shown(call))
                document.report(problem, call_path)
        for key in (*_ONLY_GENERATED, *_ONLY_CLASSES):
            if key in entry:
                hint = "List what its calls say under `messages`." if key == "message" else "Remove the key."
                document.report(_has_no_class(name, key, f"it cannot have `{key}`", hint), (*path, key), "key")


def check_uses_of_reported(document: Document, data: Data, catalog: Catalog) -> None:
    for name, key, role, path in _classes_needed(data, catalog):
        if name in catalog.known and catalog.known[name].is_reported:
            document.report(_has_no_class(name, key, f"it cannot be {role}", "Name an error that has a class."), path)


def _classes_needed(data: Data, catalog: Catalog) -> Iterator[tuple[str, str, str, KeyPath]]:
    """Each error that is named where a class must stand, with the key, what it would be there, and the place."""
    if catalog.fallback:
        yield catalog.fallback, "fallback", "the `fallback`", ("fallback",)
    for name, error in catalog.errors.items():
        for parent in error.parents:
            yield parent, "extends", f"a base of {name}", ("errors", name, "extends")
        for field in data["errors"][name].get("fields", ()):
            for named in dict.fromkeys(references_in(error.fields[field].type.tree)):
                if named.kind is Kind.ERROR:
                    yield named.name, "type", f"the type of the field {field}", ("errors", name, "fields", field)


def _has_no_class(name: str, key: str, consequence: str, hint: str) -> errors.NeedsGeneratedClass:
    message = f"{name} has `reported_by` and no class, so {consequence}"
    return errors.NeedsGeneratedClass(message, error=name, key=key, hint=hint)
