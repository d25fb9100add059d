"""Each error must make a class that works, in a module that imports, and must have what its ancestors require."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog, Reference
from errdex.model.ancestry import linearise
from errdex.model.error import ErrorKind
from errdex.model.names import is_mixin_path
from errdex.model.standard_library import standard_lineage
from errdex.reading.document import Document
from errdex.reading.short_forms import listed, values_at

_PLAIN_ONLY = {
    "SystemExit": "Python would take the error's `code` for the exit status",
    "BaseExceptionGroup": "an exception group needs its own constructor",
}
_IGNORED_WHEN_PLAIN = ("message", "fields", "format", "positional", "args")


def check_requirements(document: Document, catalog: Catalog) -> None:
    demands = {name: listed(entry["require"]) for name, entry in document.data["errors"].items() if "require" in entry}
    demands |= {name: error.require for name, error in catalog.used_errors.items()}
    for error in catalog.errors.values():
        if not error.require or error.name in document.broken_lineages:
            continue
        required_by = {key: ancestor for ancestor in error.catalog_ancestors for key in demands.get(ancestor, ())}
        if error.internal:
            # Internal errors are not numbered.
            required_by.pop("code", None)
        for key, ancestor in required_by.items():
            may_be_lost = (document.is_damaged("errors", name, key) for name in (error.name, *error.catalog_ancestors))
            if key and key not in error.stated and not any(may_be_lost):
                problem = errors.UnmetRequirement(error=error.name, key=key, ancestor=ancestor)
                other = document.place(("errors", ancestor, "require"))
                document.report(problem, ("errors", error.name), "key", other=other)


def check_positional(document: Document, catalog: Catalog) -> None:
    faulty: set[str] = set()
    for error in catalog.parents_first:
        if "positional" not in error.stated or error.name in document.broken_lineages:
            continue
        if faulty.intersection(error.catalog_ancestors):
            continue
        path, positional = ("errors", error.name), error.constructor.positional
        fields = {field.attribute: field for field in error.fields.values()}
        known = ["message", "hint", *fields]
        unknown = [at for at, name in enumerate(positional) if name not in known]
        for at, (name, item_path) in enumerate(values_at(document.data["errors"][error.name], "positional", path)):
            if at in unknown:
                document.report_unknown("parameter", name, known, item_path)
        reason = None
        if len(set(positional)) < len(positional):
            reason = f"{max(positional, key=positional.count)} is listed twice"
        elif early := [name for name in error.constructor.required if name in fields and not fields[name].required]:
            reason = f"the optional field {early[0]} comes before a required one"
        if reason and not unknown:
            document.report(errors.BadPositional(error=error.name, reason=reason), (*path, "positional"), "key")
        if reason or unknown:
            faulty.add(error.name)


def check_secret_arguments(document: Document, catalog: Catalog) -> None:
    for error in catalog.errors.values():
        for field in error.fields.values() if error.constructor.args == "all" and not error.plain else ():
            is_inherited_whole = any(
                parent.constructor.args == "all" and parent.fields.get(field.name) == field
                for parent in catalog.parents_of(error)
            )
            if field.secret and not is_inherited_whole:
                reason = f"`args: all` would put the secret field {field.name} into `args`"
                hint = "Make the field `private` instead, or give this error `args: message`."
                is_own = field.name in document.data["errors"][error.name].get("fields", ())
                key = ("fields", field.name) if is_own else ("args",)
                problem = errors.BadPositional(error=error.name, reason=reason, hint=hint)
                document.report(problem, ("errors", error.name, *key), "key")


def check_mixins(document: Document, catalog: Catalog) -> None:
    for mixin, path in values_at(document.data, "errors.*.mixin"):
        error = catalog.errors[str(path[1])]
        sources = [mixin] if Reference.imported(mixin) in error.lineage else []
        sources += (ancestor.name for ancestor in catalog.ancestors_of(error) if ancestor.mixin == mixin)
        if sources and is_mixin_path(mixin):
            reason = f"it has that class already, through {sources[0]}"
            problem = errors.ImpossibleBases(error=error.name, bases=mixin, reason=reason, hint="Remove this `mixin`.")
            document.report(problem, path)


def check_added_bases(document: Document, catalog: Catalog) -> None:
    """A mixin, and a root's base with the helpers' methods, come first. That may leave a descendant no order."""
    if document.has_errors or not any(error.extends[1:] for error in catalog.generated.values()):
        return
    owners = {"": catalog, **{str(used.import_name): used for used in catalog.all_used}}
    orders: dict[Reference, tuple[Reference, ...]] = {}
    for error in sorted(catalog.known.values(), key=lambda error: len(error.lineage)):
        is_root = error.is_generated and not any(item.is_generated for item in catalog.ancestors_of(error))
        methods = f"{error.package}._CatalogError" if is_root and owners[error.package].has_methods else None
        bases = [*map(Reference.imported, filter(None, [error.mixin, methods])), *error.extends]
        order = linearise([orders.get(base) or standard_lineage(base) or (base,) for base in bases])
        orders[Reference.error(error.name)] = (Reference.error(error.name), *(order or ()))
        if order is None and error.name in catalog.generated:
            listed_bases = f"[{', '.join(base.short_name for base in error.extends)}]"
            reason = "Python finds no order for them and for the mixins and methods that come before their builtins"
            hint = "In each of its ancestors, list the errors of the catalog before other bases."
            problem = errors.ImpossibleBases(error=error.name, bases=listed_bases, reason=reason, hint=hint)
            document.report(problem, ("errors", error.name, "extends"))


def check_special_bases(document: Document, catalog: Catalog) -> None:
    for name, reason in _PLAIN_ONLY.items():
        base = Reference.builtin(name)
        descendants = (error for error in catalog.known.values() if base in error.lineage)
        unfit = {error.name for error in descendants if error.kind is ErrorKind.GENERATED}
        for error in catalog.errors.values():
            if error.name in unfit and unfit.isdisjoint(error.parents):
                hint = "Set `plain: true`, or extend another class."
                problem = errors.ImpossibleBases(error=error.name, bases=name, reason=reason, hint=hint)
                document.report(problem, ("errors", error.name, "extends"))


def check_inherited_plain(document: Document, catalog: Catalog) -> None:
    for name, entry in document.data["errors"].items():
        error = catalog.errors[name]
        # With a mixin of its own, the keys may well describe that.
        if error.kind is not ErrorKind.PLAIN or "plain" in entry or error.mixin:
            continue
        key = next((key for key in entry if key in _IGNORED_WHEN_PLAIN), None)
        stating = (other for other in error.catalog_ancestors if "plain" in document.data["errors"].get(other, ()))
        ancestor = next(stating, None)
        if key and ancestor and not document.is_damaged("errors", name, "plain"):
            problem = errors.IneffectiveKey(error=name, ancestor=ancestor, key=key)
            document.report(problem, ("errors", name, key), "key", other=document.place(("errors", ancestor, "plain")))


def check_submodules(document: Document, catalog: Catalog) -> None:
    if catalog.is_one_module:
        needs = [("`module`", path) for module, path in values_at(document.data, "errors.*.module") if module]
        needs += [("`integrations`", ("integrations",))] if catalog.integrations else []
        for what, path in needs:
            problem = errors.NeedsPackage(what=what, module=short_path(catalog.output_paths["python"]))
            document.report(problem, path, "key")
    elif catalog.integrations and "python" not in catalog.output_paths and not document.is_damaged("outputs"):
        hint = "An integration is a submodule, so name a folder for the generated Python."
        document.report(errors.MissingKey(owner="`outputs`", key="python", hint=hint), ("integrations",), "key")


def check_module_order(document: Document, catalog: Catalog) -> None:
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
