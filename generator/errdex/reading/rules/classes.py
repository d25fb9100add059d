"""Each error must make a class that works, and must have what its ancestors require."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from errdex import errors
from errdex.model import Catalog
from errdex.model.error import ErrorClass, ErrorKind
from errdex.reading.document import Document
from errdex.reading.short_forms import Data, listed, located
from errdex.reading.values import check_constant

_PLAIN_ONLY = {
    "SystemExit": "Python would take the error's `code` for the exit status",
    "BaseExceptionGroup": "an exception group needs its own constructor",
}
_IGNORED_WHEN_PLAIN = ("message", "fields", "format", "positional", "args")


def check_requirements(document: Document, data: Data, catalog: Catalog) -> None:
    demands = {name: listed(entry["require"]) for name, entry in data["errors"].items() if "require" in entry}
    demands |= {name: error.require for name, error in catalog.used_errors.items()}
    for error in catalog.errors.values():
        if not error.require or document.is_damaged("errors", error.name, "inheritance"):
            continue
        required_by = {key: ancestor for ancestor in error.catalog_ancestors for key in demands.get(ancestor, ())}
        if error.internal:
            # Internal errors are not numbered.
            required_by.pop("code", None)
        for key, ancestor in required_by.items():
            if (
                key
                and key not in error.stated
                and not any(document.is_damaged("errors", name, key) for name in (error.name, *error.catalog_ancestors))
            ):
                other = document.place(("errors", ancestor, "require"))
                document.report(
                    errors.UnmetRequirement(error=error.name, key=key, ancestor=ancestor),
                    ("errors", error.name),
                    "key",
                    other=other,
                )


def check_positional(document: Document, data: Data, catalog: Catalog) -> None:
    faulty: set[str] = set()
    for error in catalog.parents_first:
        if (
            "positional" not in error.stated
            or faulty.intersection(error.catalog_ancestors)
            or document.is_damaged("errors", error.name, "inheritance")
        ):
            continue
        path = ("errors", error.name)
        fields = {field.attribute: field for field in error.fields.values()}
        known = ["message", "hint", *fields]
        unknown = [at for at, name in enumerate(error.constructor.positional) if name not in known]
        for at, (name, item_path) in enumerate(located(data["errors"][error.name], path, "positional")):
            if at in unknown:
                document.report_unknown("parameter", name, known, item_path)
        reason = None
        if len(set(error.constructor.positional)) < len(error.constructor.positional):
            reason = f"{max(error.constructor.positional, key=error.constructor.positional.count)} is listed twice"
        elif early := [name for name in error.constructor.required if name in fields and not fields[name].required]:
            reason = f"the optional field {early[0]} comes before a required one"
        if reason and not unknown:
            document.report(errors.BadPositional(error=error.name, reason=reason), (*path, "positional"), "key")
        if reason or unknown:
            faulty.add(error.name)


def check_secret_arguments(document: Document, data: Data, catalog: Catalog) -> None:
    for error in catalog.errors.values():
        entry = data["errors"][error.name]
        for field in error.fields.values() if error.constructor.args == "all" and not error.plain else ():
            is_inherited_whole = any(
                parent.constructor.args == "all" and parent.fields.get(field.name) == field
                for parent in catalog.parents_of(error)
            )
            if field.secret and not is_inherited_whole:
                problem = errors.BadPositional(
                    error=error.name,
                    reason=f"`args: all` would put the secret field {field.name} into `args`",
                    hint="Make the field `private` instead, or give this error `args: message`.",
                )
                key = ("fields", field.name) if field.name in entry.get("fields", ()) else ("args",)
                document.report(problem, ("errors", error.name, *key), "key")


def check_constants(document: Document, data: Data, catalog: Catalog) -> None:
    for name, entry in data["errors"].items():
        for constant, value in entry.get("constants", {}).items():
            if isinstance(value, str):
                check_constant(document, ("errors", name, "constants", constant))


def check_special_bases(document: Document, data: Data, catalog: Catalog) -> None:
    for error in catalog.errors.values():
        for base, reason in _PLAIN_ONLY.items():
            if _hides_constructor(error, base) and not any(
                _hides_constructor(parent, base) for parent in catalog.parents_of(error)
            ):
                problem = errors.ImpossibleBases(
                    error=error.name,
                    bases=base,
                    reason=reason,
                    hint="Set `plain: true`, or extend another class.",
                )
                document.report(problem, ("errors", error.name, "extends"))


def _hides_constructor(error: ErrorClass, base: str) -> bool:
    return error.has_generated_constructor and error.has_builtin_ancestor(base)


def check_inherited_plain(document: Document, data: Data, catalog: Catalog) -> None:
    for name, entry in data["errors"].items():
        error = catalog.errors[name]
        # With a mixin of its own, the keys may well describe that.
        if error.kind is not ErrorKind.PLAIN or "plain" in entry or error.mixin:
            continue
        key = next((key for key in entry if key in _IGNORED_WHEN_PLAIN), None)
        ancestor = next((other for other in error.catalog_ancestors if "plain" in data["errors"].get(other, ())), None)
        if key and ancestor and not document.is_damaged("errors", name, "plain"):
            document.report(
                errors.IneffectiveKey(error=name, ancestor=ancestor, key=key),
                ("errors", name, key),
                "key",
                other=document.place(("errors", ancestor, "plain")),
            )


def check_module_order(document: Document, data: Data, catalog: Catalog) -> None:
    try:
        TopologicalSorter(catalog.module_imports).prepare()
    except CycleError as error:
        modules = error.args[1][::-1]
        links = [(module, needed, catalog.module_imports[module][needed]) for module, needed in pairwise(modules)]
        cycle = "; ".join(
            f"{child.name} in {module or 'the package itself'} extends an error in {needed or 'the package itself'}"
            for module, needed, child in links
        )
        other = document.place(("errors", links[-1][2].name, "extends"))
        document.report(errors.ModuleCycle(cycle=cycle), ("errors", links[0][2].name, "extends"), other=other)
