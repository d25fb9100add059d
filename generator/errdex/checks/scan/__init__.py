"""Checks the user's own code and docs against the catalog."""

from errdex.checks.scan import completeness, components, stated, usage
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import Coverage, Finding, in_file_order
from errdex.reading import Accepted
from errdex.sources import read_sources
from errdex.sources.entries.comparison import Comparison
from errdex.sources.entries.stated_comparison import StatedComparison
from errdex.sources.texts.inventory import Inventory
from errdex.system.disk_cache import DiskCache


def scan(accepted: Accepted, store: DiskCache) -> tuple[list[Finding], Coverage]:
    catalog = accepted.catalog
    sources = read_sources(catalog, store)
    inventory = Inventory(catalog, sources)
    comparison = Comparison(catalog, inventory)
    reporter = Reporter(accepted)
    usages = {file.path: usage.check_file(catalog, inventory, comparison, file, reporter) for file in sources.files}
    python = {file.path: usages[file.path] for file in sources.files if file.module}
    # A source that was not read may raise any error.
    if sources.is_whole:
        components.check_raised(catalog, python, reporter)
    components.check_components(catalog, python, reporter)
    completeness.check_completeness(catalog, comparison, reporter)
    stated.check_stated(StatedComparison(catalog, inventory, comparison), sources.is_whole, reporter)
    findings = [*_unread(accepted, inventory), *reporter.findings]
    return in_file_order([item for item in findings if item.path not in sources.excluded]), comparison.coverage


def _unread(accepted: Accepted, inventory: Inventory) -> list[Finding]:
    """What was not read may hold any fault, so it fails the check."""
    reporter = Reporter(accepted)
    for problem, key_path, _ in inventory.sources.faults:
        reporter.in_catalog(problem, key_path)
    for cls in inventory.unnameable if accepted.catalog.complete else ():
        reporter.in_source(cls.as_unnameable(), reporter.place(cls.file, cls.fact.span))
    return [*reporter.findings, *inventory.sources.unreadable.values()]
