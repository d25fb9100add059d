"""Checks the user's own code and docs against the catalog."""

from errdex.checks.scan import components, usage
from errdex.checks.scan.difference import report_change
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import Coverage, Finding, in_file_order
from errdex.reading import Accepted
from errdex.sources import read_sources
from errdex.sources.entries import find_difference
from errdex.sources.texts.inventory import Inventory
from errdex.system.disk_cache import DiskCache
from errdex.system.garbage_collection import without_collections
from errdex.system.progress import stage
from errdex.system.workers import Meanwhile


@without_collections()
@stage("Scanning the sources")
def scan(accepted: Accepted, store: DiskCache, meanwhile: Meanwhile = None) -> tuple[list[Finding], Coverage]:
    catalog = accepted.catalog
    sources = read_sources(catalog, store, meanwhile)
    difference = find_difference(catalog, Inventory(catalog, sources))
    reporter = Reporter(accepted)
    usages = {file.path: usage.check_file(difference.entries, file, reporter) for file in sources.files}
    python = {file.path: usages[file.path] for file in sources.files if file.module}
    # A source that was not read may raise any error.
    if sources.is_whole:
        components.check_raised(catalog, python, reporter)
    components.check_components(catalog, python, reporter)
    for change in difference.changes:
        report_change(change, catalog.complete, reporter)
    # What was not read may hold any fault, so it fails the check.
    for problem, key_path, _ in sources.faults:
        reporter.in_catalog(problem, key_path)
    for cls in difference.entries.unnameable if catalog.complete else ():
        reporter.in_source(cls.as_unnameable(), reporter.place(cls.file, cls.fact.span))
    findings = [*sources.unreadable.values(), *reporter.findings]
    return in_file_order([item for item in findings if item.path not in sources.excluded]), difference.coverage
