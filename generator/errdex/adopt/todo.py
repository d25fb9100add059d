"""The hints, summaries and texts that a catalog lacks, the most used first."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from errdex.adopt.uses import SourceLine, Uses
from errdex.diagnostics import Finding, KeyPath, Place
from errdex.model import Catalog, ErrorClass
from errdex.model.message import wording
from errdex.reading import Accepted
from errdex.sources.entries.call_sorts import is_summary_of_sort
from errdex.system.progress import stage
from errdex.targets.problems import has_clients
from errdex.translations.languages import Languages

Lack = Literal["hint", "entry", "status", "summary", "text", "translation"]

_MADE_UP_SUMMARY = re.compile(
    r"(Python's|The class) `[^`]+`, as .+ raises it\.|[A-Z][\w' -]+ \(HTTP \d+\)\.|It exits with status \d+\."
)


class TodoItem(NamedTuple):
    # An entry's, or a language's.
    name: str
    message: str | None
    lacks: Lack
    places: list[SourceLine]
    # Where to write it. None for a text, which is mended in the sources.
    in_catalog: Place | None = None
    # That of its message.
    anchor: str = ""
    # Set by `ranked_by_hits`.
    hits: int = 0
    reports: Sequence[str] = ()


class Todo(NamedTuple):
    items: list[TodoItem]
    # The sources that could not be read, whose places are missing.
    findings: list[Finding]


@stage("Scanning the sources")
def todo_list(accepted: Accepted) -> Todo:
    catalog = accepted.catalog
    uses = Uses(catalog)
    parents = {parent for error in catalog.errors.values() for parent in error.parents}
    # Among equally used ones, users most surely see what a call shows, and least surely what a builtin says.
    entries = sorted(catalog.user_facing, key=lambda error: (not error.is_reported, error.is_builtin))
    items = [item for error in entries for item in _items_of(accepted, error, uses, error.name in parents)]
    items += [TodoItem(name, None, "text", places) for name, places in uses.unread.items()]
    return Todo([*sorted(items, key=lambda item: -len(item.places)), *_untranslated(catalog)], uses.findings)


def _untranslated(catalog: Catalog) -> Iterator[TodoItem]:
    """Only what gettext's tools extract can be translated: what the generated Python marks, or some file has."""
    languages = Languages(catalog)
    read = {name: languages.read(name) for name in catalog.translation_files}
    listed = {entry.msgids[0] for language in read.values() for entry in language.entries}
    texts = languages.own_texts if catalog.import_name else languages.own_texts & listed
    messages = languages.wordings & set(map(wording, listed - texts))
    for name, language in read.items():
        lacking = language.count_missing(texts, messages)
        if lacking and not f"{name}_".startswith(f"{catalog.project.language.replace('-', '_')}_"):
            yield TodoItem(name, f"{lacking:,} of {len(texts) + len(messages):,} texts", "translation", [])


def _items_of(accepted: Accepted, error: ErrorClass, uses: Uses, is_parent: bool) -> Iterator[TodoItem]:
    catalog, places = accepted.catalog, uses.of_error(error)
    path: KeyPath = ("errors", error.name)
    current = {at: message for at, message in enumerate(error.messages) if not (message.former or message.internal)}
    if error.messages and all(message.internal for message in error.messages):
        return
    # Nobody meets a class that is only a base.
    is_only_base = is_parent and not (places or error.code or error.message)
    if not is_only_base and _lacks_status(catalog, error, uses):
        yield TodoItem(error.name, None, "status", places, accepted.place_of(path))
    if not (error.hint or any(advice.fix for advice in catalog.advice[error.name])):
        for at, message in current.items():
            if not message.has_fix:
                # As the catalog has it, so that `errdex add --message` takes it.
                text = "".join(part.source for part in message.template.parts)
                line = accepted.place_of((*path, "messages", at))
                yield TodoItem(error.name, text, "hint", uses.of_message(error, message), line, message.anchor)
        if not current and not is_only_base:
            yield TodoItem(error.name, None, "hint", places, accepted.place_of(path))
    if _lacks_summary(catalog, error):
        yield TodoItem(error.name, None, "summary", places, accepted.place_of((*path, "summary")))


def _lacks_status(catalog: Catalog, error: ErrorClass, uses: Uses) -> bool:
    """Another package's error is the API's only if it has a code. The fallback stands for a crash."""
    path = None if error.is_builtin else error.class_path
    is_the_apis = error.is_generated or (path and (error.code or uses.is_own_class(path)))
    return bool(is_the_apis and not error.http_status and error.name != catalog.fallback and has_clients(catalog))


def _lacks_summary(catalog: Catalog, error: ErrorClass) -> bool:
    # "Disk full." says no more than DiskFullError does.
    completed = (error._replace(summary=error.summary + ending) for ending in ("", "Error", "Exception"))
    return (
        any(member.summary_respells_name for member in completed)
        or bool(_MADE_UP_SUMMARY.fullmatch(error.summary))
        or is_summary_of_sort(error.summary, catalog.project.name)
    )
