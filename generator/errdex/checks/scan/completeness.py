"""The catalog's hand-written classes and messages must be those of the sources."""

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.diagnostics import shown
from errdex.model import Catalog, Template
from errdex.sources.entries.comparison import Comparison
from errdex.sources.resolution.names import PACKAGE


def check_completeness(catalog: Catalog, comparison: Comparison, reporter: Reporter) -> None:
    for path in comparison.gone_classes:
        reporter.in_catalog(errors.GoneClass(path=path), ("errors", catalog.by_class[path][0].name, "class"))
    for error, cls in comparison.rebased():
        found, expected = (
            ", ".join(map(_short, cls.exception_bases)),
            ", ".join(base.short_name for base in error.extends),
        )
        problem = errors.OtherBases(path=cls.fact.address, found=found, expected=expected)
        reporter.in_catalog(problem, ("errors", error.name, "extends"), reporter.place(cls.file, cls.fact.span))
    for error, index in comparison.gone_messages(comparison.gone_classes):
        gone = errors.GoneMessage(text=_one_line(error.messages[index].template))
        reporter.in_catalog(gone, ("errors", error.name, "messages", index))
    for cls in comparison.new_classes if "classes" in catalog.complete else ():
        reporter.in_source(errors.UncataloguedClass(path=cls.fact.address), reporter.place(cls.file, cls.fact.span))
    for message in comparison.new_messages:
        if message.calls or "messages" in catalog.complete:
            source = f"{message.calls[0]}()" if message.calls else _short(str(message.owner))
            new = errors.UncataloguedMessage(text=_one_line(message.template), error=source)
            reporter.in_source(new, reporter.place(message.file, message.span), message.span.last_line)


def _short(address: str) -> str:
    return address.removeprefix(PACKAGE).removeprefix("builtins.")


def _one_line(template: Template) -> str:
    return shown(" ".join(template.text.split()))
