"""A file's tables, whatever its format and encoding."""

import csv
import math
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from errdex.adopt.module.exceptions_module import exception_names
from errdex.adopt.table.documents import documents
from errdex.adopt.table.enums import EnumModule
from errdex.adopt.table.grid import Grid, UnreadableTable, limit_size, too_deep
from errdex.adopt.table.records import find_records
from errdex.adopt.table.separated_values import separated_values
from errdex.reading.files import Files
from errdex.reading.source import Source, Unreadable

TABLE_SUFFIXES = (".json", ".yaml", ".yml", ".toml", ".csv", ".tsv", ".md", ".markdown")

# The first that fits is taken. With more code pages, short Western files are taken for Polish or Russian.
_ENCODINGS = {"utf_8": "UTF-8", "utf_32": "UTF-32", "utf_16": "UTF-16", "cp1252": "Windows-1252 (cp1252)"}
# What another alphabet, or damaged UTF-8, looks like as cp1252. The library's measure also refuses Markdown tables.
_GARBLED = re.compile(r"[\xc0-\xff]{4}|[ÂÃ][\xa0-\xbf]|â€")


def is_table(path: Path) -> bool:
    """A Python module is one if it has an Enum and no exception class."""
    if path.suffix != ".py":
        return path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir()
    try:
        enums = EnumModule(_content(path)).enums
        # An Enum that is named like an error may pass for an exception class.
        return bool(enums) and exception_names(path.resolve()) <= enums.keys()
    except UnreadableTable:
        # Too much to look into. Reading it as a table says so.
        return True
    except (OSError, SyntaxError, ValueError, RecursionError):
        # The import of a module names the fault.
        return False


def read_grids(path: Path, is_heading: Callable[[str], bool], skipped: list[str]) -> tuple[list[Grid], str]:
    """The tables in a file, and its encoding. Whatever else it holds is named in `skipped`."""
    try:
        if path.suffix == ".py":
            return EnumModule(_content(path)).grids(skipped), ""
        text, encoding = _decoded(_content(path))
        if path.suffix.lower() in (".csv", ".tsv"):
            return [separated_values(text)], encoding
        if path.suffix.lower() in (".md", ".markdown"):
            from errdex.adopt.table.markdown_tables import markdown_tables

            return markdown_tables(text, skipped), encoding
        rows = [row for each in documents(Source(path, text)) for row in find_records(each, is_heading, skipped)]
        return [Grid.of(rows)], encoding
    except Unreadable as stop:
        line = f"line {stop.finding.place.line}: " if stop.finding.place else ""
        raise UnreadableTable(line + stop.finding.message, stop.finding.hint) from None
    except RecursionError:
        raise too_deep() from None
    except (OSError, ValueError, csv.Error, yaml.YAMLError) as error:
        raise UnreadableTable(f"it cannot be read: {error}") from error


def _content(path: Path) -> bytes:
    limit_size(len(data := Files().read(path)))
    return data


def _decoded(data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    # The library's own ranking takes a short UTF-8 file with a few symbols for cp1252.
    matches = from_bytes(data, cp_isolation=[*_ENCODINGS], threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: [*_ENCODINGS].index(match.encoding), default=None)
    if match is None or (match.encoding == "cp1252" and _GARBLED.search(str(match))):
        raise UnreadableTable("its encoding is not UTF-8, UTF-16 or Windows-1252", "Save it as UTF-8.")
    if "\0" in str(match):
        reason = "it holds a NUL character, as workbooks and UTF-16 without a byte order mark do"
        raise UnreadableTable(reason, "Save it as UTF-8 text, without that character.")
    return str(match), "" if match.encoding == "utf_8" else _ENCODINGS[match.encoding]
