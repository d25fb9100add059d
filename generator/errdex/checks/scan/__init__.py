"""Checks the user's own code and docs against the catalog. Python is parsed, never imported."""

from collections.abc import Iterator

from errdex import errors
from errdex.checks.scan.codes import CodeSearch
from errdex.checks.scan.files import IGNORE_MARK, SourceFile, read_sources
from errdex.checks.scan.names import Resolver
from errdex.checks.scan.usage import Usage
from errdex.diagnostics import Finding, KeyPath, in_file_order, short_path
from errdex.reading import Accepted


def scan(accepted: Accepted) -> list[Finding]:
    catalog = accepted.catalog
    files, findings = read_sources(accepted)
    resolver = Resolver(catalog, files)
    codes = CodeSearch(catalog)
    usages = {}
    for file in files:
        if file.tree is None:
            codes.search_markdown(file)
        else:
            usages[file] = Usage(catalog, resolver, codes, file)
        findings += file.findings
    about_catalog = [*_never_raised(accepted, usages), *_component_mismatches(accepted, usages)]
    findings += [item for item in about_catalog if not (item.place and IGNORE_MARK.search(str(item.place.source_line)))]
    return in_file_order(findings)


def _never_raised(accepted: Accepted, usages: dict[SourceFile, Usage]) -> Iterator[Finding]:
    catalog = accepted.catalog
    used = {name for usage in usages.values() for name in (*usage.raised, *usage.handed_on)}
    for name, error in catalog.errors.items():
        is_exempt = catalog.children[name] or error.match or name == catalog.fallback or error.deprecated
        if usages and name not in used and not is_exempt:
            yield accepted.finding(errors.NeverRaised(error=name), ("errors", name))


def _component_mismatches(accepted: Accepted, usages: dict[SourceFile, Usage]) -> Iterator[Finding]:
    catalog = accepted.catalog
    for name, component in catalog.components.items():
        ending = "/" + name.replace("\\", "/").removeprefix("./")
        matching = [usage for file, usage in usages.items() if file.path.as_posix().endswith(ending)]
        raised = {error: place for usage in matching for error, place in usage.raised.items()}
        path: KeyPath = ("components", name)
        # A row that lists a base covers its descendants.
        for error, place in raised.items():
            if {error, *catalog.errors[error].catalog_ancestors}.isdisjoint(component.raises):
                problem = f"does not list {error}, which {short_path(place.path)} raises on line {place.line}"
                mismatch = errors.ComponentMismatch(component=name, problem=problem)
                yield accepted.finding(mismatch, path, other=place)
        used = [*raised, *(error for usage in matching for error in usage.handed_on)]
        covered = {listed for error in used for listed in (error, *catalog.errors[error].catalog_ancestors)}
        for index, error in enumerate(component.raises):
            if matching and error not in covered:
                mismatch = errors.ComponentMismatch(component=name, problem=f"lists {error}, which it never raises")
                yield accepted.finding(mismatch, (*path, "raises", index))
