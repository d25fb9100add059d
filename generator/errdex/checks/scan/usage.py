"""What each file does with the catalog's errors and codes, and whether the catalog says so truly."""

from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog, ErrorClass
from errdex.model.names import FUNCTIONS, METHODS
from errdex.sources.entries.index import EntryIndex
from errdex.sources.facts.records import CallShape, FileFacts, Role, Span
from errdex.sources.resolution.names import PACKAGE, SourceIndex

_NO_ARGUMENTS = CallShape(0, (), False, False, 0)


class Usage(NamedTuple):
    raised: dict[str, Span]
    # Put in a table, passed as an argument or named by its code: it may be raised from there.
    handed_on: set[str]


def check_usage(entries: EntryIndex, reporter: Reporter) -> None:
    sources = entries.inventory.sources
    usages = {file: _check_file(entries, file, reporter) for file in sources.files}
    python = {file.path: usage for file, usage in usages.items() if file.module}
    # A source that was not read may raise any error.
    if sources.is_whole:
        _check_raised(entries.catalog, python, reporter)
    _check_components(entries.catalog, python, reporter)


def _check_raised(catalog: Catalog, usages: dict[Path, Usage], reporter: Reporter) -> None:
    used = {name for usage in usages.values() for name in (*usage.raised, *usage.handed_on)}
    used.update(filter(None, [catalog.fallback, catalog.on_validation]))
    for name, error in catalog.generated.items():
        is_exempt = catalog.children[name] or error.match or error.deprecated
        if usages and name not in used and not is_exempt:
            reporter.in_catalog(errors.NeverRaised(error=name), ("errors", name))


def _check_components(catalog: Catalog, usages: dict[Path, Usage], reporter: Reporter) -> None:
    for name, component in catalog.components.items():
        ending = "/" + name.replace("\\", "/").removeprefix("./")
        matching = {file: usage for file, usage in usages.items() if file.as_posix().endswith(ending)}
        raised = {error: (file, span) for file, usage in matching.items() for error, span in usage.raised.items()}
        path: KeyPath = ("components", name)
        # A row that lists a base covers its descendants.
        for error, (file, span) in raised.items():
            if {error, *catalog.known[error].catalog_ancestors}.isdisjoint(component.raises):
                problem = f"does not list {error}, which {short_path(file)} raises on line {span.line}"
                mismatch = errors.ComponentMismatch(component=name, problem=problem)
                reporter.in_catalog(mismatch, path, reporter.place(file, span))
        used = [*raised, *(error for usage in matching.values() for error in usage.handed_on)]
        covered = {listed for error in used for listed in (error, *catalog.known[error].catalog_ancestors)}
        for index, error in enumerate(component.raises):
            if matching and error not in covered:
                mismatch = errors.ComponentMismatch(component=name, problem=f"lists {error}, which it never raises")
                reporter.in_catalog(mismatch, (*path, "raises", index))


def _check_file(entries: EntryIndex, file: FileFacts, reporter: Reporter) -> Usage:
    catalog, index = entries.catalog, entries.inventory.index
    usage = Usage({}, set())
    _check_codes(catalog, file, reporter, usage)
    _check_names(catalog, index, file, reporter, usage)
    _check_subclasses(entries, file, reporter, usage)
    for fact in file.raises:
        # Which of a class's several entries is raised, only its code tells.
        for error in entries.catalogued(index.resolved(fact.address))[:1] if fact.address else ():
            if not (error.is_generated or error.is_builtin):
                usage.raised.setdefault(error.name, fact.span)
            else:
                usage.handed_on.add(error.name)
    return usage


def _check_codes(catalog: Catalog, file: FileFacts, reporter: Reporter, usage: Usage) -> None:
    for fact in file.codes:
        problem: errors.ErrdexError | None
        if fact.code in catalog.all_retired:
            problem = _outdated(fact.code, "retired", catalog.all_retired[fact.code].use)
        elif error := catalog.by_code.get(fact.code):
            usage.handed_on.update(() if fact.is_handled else [error.name])
            # Docs may well go on describing a deprecated code.
            problem = _deprecation(fact.code, error) if file.module else None
        else:
            problem = errors.UnknownCode(found=fact.code)
        if problem:
            reporter.in_source(problem, fact.place, fact.last_line)


def _check_names(catalog: Catalog, index: SourceIndex, file: FileFacts, reporter: Reporter, usage: Usage) -> None:
    for use in sorted(
        (use for use in file.uses if index.resolved(use.address).startswith(PACKAGE)), key=lambda use: use.span
    ):
        name, _, member = index.resolved(use.address).removeprefix(PACKAGE).partition(".")
        error = catalog.by_any_name.get(name)
        error = error if error and error.is_generated else None
        problem = _missing_method(catalog, error, member) or _spelling_problem(catalog, name, error)
        if problem and not (isinstance(problem, errors.UnknownImport) and index.is_optional(use.address, file)):
            reporter.in_source(problem, reporter.place(file.path, use.span))
        if error and use.role is Role.CONSTRUCTED and not member:
            usage.raised.setdefault(error.name, use.span)
            call = use.call or _NO_ARGUMENTS
            for fault in () if error.plain else _call_faults(error, call):
                fields = ", ".join(field.attribute for field in error.fields.values())
                bad_call = errors.BadCall(
                    error=error.name, problem=fault, hint=f"Its fields are: {fields}." if fields else None
                )
                reporter.in_source(bad_call, reporter.place(file.path, use.span), call.last_line)
        elif error and use.role is not Role.HANDLED:
            usage.handed_on.add(error.name)


def _spelling_problem(catalog: Catalog, name: str, error: ErrorClass | None) -> errors.ErrdexError | None:
    if error:
        is_former = name in error.renamed_from
        return _outdated(name, f"renamed to {error.name}", error.name) if is_former else _deprecation(name, error)
    if name in catalog.all_retired:
        return _outdated(name, "retired", catalog.all_retired[name].use)
    is_there = name.startswith("__") or any(name in member.public_names for member in (catalog, *catalog.all_used))
    return None if is_there else _unknown_name(catalog, name)


def _missing_method(catalog: Catalog, error: ErrorClass | None, method: str) -> errors.UnknownImport | None:
    if not error or method not in METHODS or catalog.imported_ancestors(error):
        return None
    is_there = any(method in member.helpers for member in (catalog, *catalog.all_used))
    return None if is_there else _unknown_name(catalog, method)


def _unknown_name(catalog: Catalog, name: str) -> errors.UnknownImport:
    hint = f"Write `{catalog.helpers_line(name)}` in the catalog." if name in (*FUNCTIONS, *METHODS) else None
    return errors.UnknownImport(name=name, hint=hint)


def _check_subclasses(entries: EntryIndex, file: FileFacts, reporter: Reporter, usage: Usage) -> None:
    for cls in file.classes:
        bases = [entries.inventory.index.resolved(base) for base in cls.bases if base]
        parents = [error for base in bases if base.startswith(PACKAGE) for error in entries.catalogued(base)]
        usage.handed_on.update(parent.name for parent in parents)
        # With `complete`, the same class is an error.
        is_reported = "classes" in entries.catalog.complete and file.is_own
        if parents and not is_reported and not entries.catalogued(cls.address) and not entries.is_mixin(cls):
            problem = errors.UncataloguedSubclass(subclass=cls.address.rpartition(".")[2], error=parents[0].name)
            reporter.in_source(problem, reporter.place(file.path, cls.span))


def _call_faults(error: ErrorClass, call: CallShape) -> list[str]:
    known = {"message", "hint", *(field.attribute for field in error.fields.values())}
    by_position = error.constructor.by_position[: call.positional]
    faults = [f"with the unknown field {name}" for name in call.keywords if name not in known]
    faults += [f"with {name} twice" for name in call.keywords if name in by_position]
    if call.positional > len(error.constructor.by_position):
        faults.append(f"with {call.positional} positional arguments, but takes {len(error.constructor.by_position)}")
    # `*values` and `**values` may hold anything.
    if not call.has_double_star:
        given = {*call.keywords, *(error.constructor.by_position if call.has_star else by_position)}
        faults += [f"without its required field {name}" for name in error.constructor.required if name not in given]
    return faults


def _outdated(name: str, state: str, successor: str | None) -> errors.OutdatedUse:
    return errors.OutdatedUse(name=name, state=state, hint=successor and f"Use {successor} instead.")


def _deprecation(name: str, error: ErrorClass) -> errors.OutdatedUse | None:
    return error.deprecated and _outdated(name, "deprecated", error.deprecated.use)
