"""Reports how the catalog differs from the sources. What `harvest` would only fill in, such as a hint, is no fault."""

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import shown
from errdex.model import Template
from errdex.sources.entries import CatalogDifference
from errdex.sources.entries.changes import MessageLost
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import unnameable_class


def report_classes(difference: CatalogDifference, reporter: Reporter) -> None:
    entries, catalog = difference.entries, difference.entries.catalog
    new = (*(entry.cls for entry in entries.by_name.values()), *difference.lost_classes.values())
    for cls in filter(None, new if "classes" in catalog.complete else ()):
        reporter.in_source(errors.UncataloguedClass(path=cls.address), reporter.place(cls.file, cls.span))
    for cls in entries.unnameable if catalog.complete else ():
        reporter.in_source(unnameable_class(cls), reporter.place(cls.file, cls.span))
    for path in difference.lost_classes:
        reporter.in_catalog(errors.GoneClass(path=path), ("errors", catalog.by_class[path][0].name, "class"))
    for error, cls in difference.with_other_bases:
        found = ", ".join(map(_short, entries.hierarchy.exception_bases(cls.address)))
        expected = ", ".join(base.short_name for base in error.extends)
        bases = errors.OtherBases(path=cls.address, found=found, expected=expected)
        reporter.in_catalog(bases, ("errors", error.name, "extends"), reporter.place(cls.file, cls.span))


def report_messages(difference: CatalogDifference, reporter: Reporter) -> None:
    entries = difference.entries
    for entry in entries.by_name.values():
        for message in (*(entry.added_calls.values() if entry.error else ()), *entry.missing):
            if message.calls or "messages" in entries.catalog.complete:
                source = f"{message.calls[0]}()" if message.calls else _short(str(message.owner))
                problem = errors.UncataloguedMessage(text=_one_line(message.template), error=source)
                reporter.in_source(
                    problem, reporter.place(message.file, message.text_span), message.text_span.last_line
                )
    for change in difference.changes:
        if isinstance(change, MessageLost) and not change.with_its_class:
            reporter.in_catalog(errors.GoneMessage(text=_one_line(change.listed.message.template)), change.listed.path)


def report_codes_and_statuses(difference: CatalogDifference, reporter: Reporter) -> None:
    entries = difference.entries
    for place in entries.places:
        coded = entries.catalog.by_code.get(place.code or "")
        if coded and place.wording not in entries.by_name[coded.name].wordings and (listing := entries.listing(place)):
            code = errors.OtherCode(error=listing[0].name, found=str(place.code), owner=coded.name)
            reporter.in_source(code, reporter.place(place.file, place.span), place.span.last_line)
    # A source that was not read may state another status.
    conflicts = difference.statuses.conflicts() if entries.inventory.sources.is_whole else ()
    for entry, key, expected, found, place in conflicts:
        kind = "exit status" if key == "exit" else "HTTP status"
        status = errors.OtherStatus(error=entry.name, kind=kind, found=found, expected=expected)
        reporter.in_catalog(status, ("errors", entry.name, key), reporter.place(place.file, place.span))


def _short(address: str) -> str:
    return address.removeprefix(PACKAGE).removeprefix("builtins.")


def _one_line(template: Template) -> str:
    return shown(" ".join(template.text.split()))
