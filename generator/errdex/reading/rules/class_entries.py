"""errdex writes no class for an entry with `class` or `reported_by`, so such an entry can ask for no code."""

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Kind
from errdex.model.references import references_in
from errdex.reading.document import Document

_ONLY_GENERATED = ("message", "format", "fields", "positional", "args", "module", "mixin", "plain", "attribute_aliases")
_NOT_WITH_CLASS = (*_ONLY_GENERATED, "reported_by")
_NOT_WITH_REPORTED_BY = (*_ONLY_GENERATED, "extends", "require", "match", "example")
_HINTS = {
    "message": "List what its `raise` statements or its calls say under `messages`.",
    "reported_by": "An error is either raised or shown by a call. Give the calls an entry of their own.",
}


def check_class_entries(document: Document, catalog: Catalog) -> None:
    for name, entry in document.data["errors"].items():
        for key in _NOT_WITH_CLASS if "class" in entry else _NOT_WITH_REPORTED_BY if "reported_by" in entry else ():
            if key in entry:
                problem = _cannot(catalog.errors[name], f"have `{key}`", _HINTS.get(key))
                document.report(problem, ("errors", name, key), "key")


def check_needed_classes(document: Document, catalog: Catalog) -> None:
    fallback = catalog.known.get(catalog.fallback or "")
    if fallback and not fallback.is_generated:
        hint = "Name a generated error: errdex cannot make an instance of any other."
        document.report(_cannot(fallback, "be the `fallback`", hint), ("fallback",))

    def need(name: str, role: str, path: KeyPath) -> None:
        if name in catalog.known and catalog.known[name].is_reported:
            document.report(_cannot(catalog.known[name], f"be {role}", "Name an error that has a class."), path)

    for name, error in catalog.errors.items():
        for parent in error.parents:
            need(parent, f"a base of {name}", ("errors", name, "extends"))
        for field in document.data["errors"][name].get("fields", ()):
            for named in references_in(error.fields[field].type.tree):
                if named.kind is Kind.ERROR:
                    need(named.name, f"the type of the field {field}", ("errors", name, "fields", field))


def _cannot(error: ErrorClass, action: str, hint: str | None) -> errors.NeedsGeneratedClass:
    key = "reported_by" if error.is_reported else "class"
    return errors.NeedsGeneratedClass(error=error.name, key=key, action=action, hint=hint)
