"""Checks the user's own code and docs against the catalog."""

from errdex.checks.scan.difference import report_classes, report_codes_and_statuses, report_messages
from errdex.checks.scan.reporter import Reporter
from errdex.checks.scan.usage import check_usage
from errdex.diagnostics import Coverage, Finding, in_file_order
from errdex.reading import Accepted
from errdex.sources import read_sources
from errdex.sources.entries import CatalogDifference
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
    difference = CatalogDifference(catalog, Inventory(catalog, sources))
    reporter = Reporter(accepted)
    check_usage(difference.entries, reporter)
    for report in (report_classes, report_messages, report_codes_and_statuses):
        report(difference, reporter)
    # What was not read may hold any fault, so it fails the check.
    for problem, key_path, _ in sources.faults:
        reporter.in_catalog(problem, key_path)
    findings = [*sources.unreadable.values(), *reporter.findings]
    return in_file_order([item for item in findings if item.path not in sources.excluded]), difference.coverage
