"""Counts how often each error of a catalog, and each unknown one, shows in logs and issues."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from errdex.adopt.reports import inputs
from errdex.adopt.reports.records import Record, records_in
from errdex.adopt.reports.unknown_errors import Hits, UnknownErrors
from errdex.model import Catalog
from errdex.model.merging import as_documented
from errdex.search.finder import Finder
from errdex.search.language_packs import index_in_all_languages
from errdex.search.patterns import WORD
from errdex.system.progress import report

_MOST_SHAPES = 10_000
_LONGEST_SHAPE = 300


class Found(NamedTuple):
    error: str
    # Empty where only the error is sure, and not its message.
    anchor: str
    has_fix: bool


class Tally:
    def __init__(self, catalog: Catalog) -> None:
        index = index_in_all_languages(as_documented(catalog))
        self.known: dict[Found, Hits] = defaultdict(Hits)
        self.unknown = UnknownErrors()
        self.total = 0
        self._finder = Finder(index)
        self._characters = 0
        texts = json.dumps([index["topics"], index["rules"]], ensure_ascii=False)
        self._vocabulary = {word: word for word in WORD.findall(texts.lower())}
        self._by_shape: dict[tuple[object, ...], list[Found]] = {}

    def read(self, path: Path) -> None:
        with inputs.text_blocks(path) as blocks:
            start = next(blocks, "")
            counted = self._counted(chain([start], blocks))
            if inputs.is_list_of_issues(start):
                for text, address in inputs.issues_in(counted):
                    self._count(records_in(text.splitlines()), self._errors_in(text), address)
            else:
                for record in records_in(chain.from_iterable(inputs.lines_in(counted))):
                    self._count([record])

    def _counted(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            yield block
            self._characters += len(block)
            report(f"{self._characters >> 20:,} MB")

    def _count(self, records: Iterable[Record], besides: Iterable[Found] = (), address: str | None = None) -> None:
        """Each error once, however often it stands in them."""
        known, groups = {*besides}, set()
        for record in records:
            if found := self._errors_in_record(record):
                known.add(found[0])
            elif record.is_error:
                groups.add(self.unknown.group_of(record.headline))
        for hits in (*(self.known[item] for item in known), *groups):
            hits.add(address)
            self.total += 1

    def _errors_in_record(self, record: Record) -> list[Found]:
        """A log repeats itself. Records that differ only in words which the catalog lacks get one answer."""
        text = "\n".join(record.lines)
        # Where words are not set apart, a value would hide those around it.
        if not text.isascii() or len(words := WORD.findall(text.lower())) > _LONGEST_SHAPE:
            return self._errors_in(text, record.is_logged)
        if (shape := (record.is_logged, record.is_error, *map(self._vocabulary.get, words))) not in self._by_shape:
            if len(self._by_shape) >= _MOST_SHAPES:
                self._by_shape.clear()
            self._by_shape[shape] = self._errors_in(text, record.is_logged)
        return self._by_shape[shape]

    def _errors_in(self, text: str, is_logged: bool = False) -> list[Found]:
        results = (result for result in self._finder.sure(text, is_logged=is_logged) if result.topic["kind"] == "error")
        # A message may say its own fix. Another message's fix is none for an error that came without one.
        return [
            Found(result.topic["name"], result.anchor, bool(result.fix or (result.anchor and not result.lacks_fix)))
            for result in results
        ]
