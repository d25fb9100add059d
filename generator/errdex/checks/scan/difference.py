"""Reports how the catalog differs from the sources. What `harvest` would only fill in, such as a hint, is no fault."""

from collections.abc import Collection

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import shown
from errdex.model import Template
from errdex.sources.entries import changes
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import SourceMessage


def report_change(change: changes.Change, complete: Collection[str], reporter: Reporter) -> None:
    if isinstance(change, changes.EntryAdded | changes.ClassLost) and (cls := change.cls) and "classes" in complete:
        reporter.in_source(errors.UncataloguedClass(path=cls.fact.address), reporter.place(cls.file, cls.fact.span))
    match change:
        case changes.ClassLost(entry, path):
            reporter.in_catalog(errors.GoneClass(path=path), ("errors", entry, "class"))
        case changes.BasesChanged(error, cls):
            bases = errors.OtherBases(
                path=cls.fact.address,
                found=", ".join(map(_short, cls.exception_bases)),
                expected=", ".join(base.short_name for base in error.extends),
            )
            reporter.in_catalog(bases, ("errors", error.name, "extends"), reporter.place(cls.file, cls.fact.span))
        case changes.CallAdded(message=message):
            _report_message(message, reporter)
        case changes.MessageAdded(missing=missing):
            for message in missing:
                if message.calls or "messages" in complete:
                    _report_message(message, reporter)
        case changes.MessageLost(listed, with_its_class=False):
            reporter.in_catalog(errors.GoneMessage(text=_one_line(listed.message.template)), listed.path)
        case changes.CodeConflict(entry, coded, place):
            code = errors.OtherCode(error=entry, found=str(place.code), owner=coded)
            reporter.in_source(code, reporter.place(place.file, place.span), place.span.last_line)
        case changes.StatusConflict(entry, key, expected, found, place):
            kind = "exit status" if key == "exit" else "HTTP status"
            status = errors.OtherStatus(error=entry, kind=kind, found=found, expected=expected)
            reporter.in_catalog(status, ("errors", entry, key), reporter.place(place.file, place.span))


def _report_message(message: SourceMessage, reporter: Reporter) -> None:
    source = f"{message.calls[0]}()" if message.calls else _short(str(message.owner))
    problem = errors.UncataloguedMessage(text=_one_line(message.template), error=source)
    reporter.in_source(problem, reporter.place(message.file, message.span), message.span.last_line)


def _short(address: str) -> str:
    return address.removeprefix(PACKAGE).removeprefix("builtins.")


def _one_line(template: Template) -> str:
    return shown(" ".join(template.text.split()))
