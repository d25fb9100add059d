"""Checks the user's own code and docs against the catalog."""

from errdex.checks.scan import completeness, components, usage
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import Coverage, Finding, in_file_order
from errdex.reading import Accepted
from errdex.sources import read_sources
from errdex.sources.catalog_comparison import Comparison
from errdex.sources.inventory import Inventory
from errdex.system.disk_cache import DiskCache


def scan(accepted: Accepted, store: DiskCache) -> tuple[list[Finding], Coverage]:
    catalog = accepted.catalog
    sources = read_sources(catalog, store)
    inventory = Inventory(catalog, sources)
    comparison = Comparison(catalog, inventory)
    reporter = Reporter(accepted)
    usages = {file.path: usage.check_file(catalog, inventory, comparison, file, reporter) for file in sources.files}
    python = {file.path: usages[file.path] for file in sources.files if file.module}
    components.check_raised(catalog, python, reporter)
    components.check_components(catalog, python, reporter)
    completeness.check_completeness(catalog, comparison, reporter)
    for problem, key_path, _ in sources.faults:
        reporter.in_catalog(problem, key_path)
    return in_file_order([*sources.unreadable.values(), *reporter.findings]), comparison.coverage
