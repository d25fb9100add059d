"""Checks the user's own code and docs against the catalog."""

from dataclasses import replace

from errdex.checks.scan import completeness, components, stated, usage
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import Coverage, Finding, in_file_order
from errdex.reading import Accepted
from errdex.sources import read_sources
from errdex.sources.catalog_comparison import Comparison
from errdex.sources.inventory import Inventory
from errdex.sources.stated_comparison import StatedComparison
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
    """With `complete`, whatever may hide a class or a message is an error."""
    sources, complete = inventory.sources, accepted.catalog.complete
    reporter = Reporter(accepted)
    for problem, key_path, _ in sources.faults:
        reporter.in_catalog(problem, key_path)
    for cls in inventory.unnameable if complete else ():
        reporter.in_source(cls.as_unnameable(), reporter.place(cls.file, cls.fact.span))
    modules = sources.unreadable_modules
    hiding = [*reporter.findings, *(sources.unreadable[path] for path in modules)]
    others = [finding for path, finding in sources.unreadable.items() if path not in modules]
    return [*(replace(finding, severity="error") if complete else finding for finding in hiding), *others]
