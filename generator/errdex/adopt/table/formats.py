"""A file's tables as rows of cells, whatever its format. Every number stays the text that was written."""

import csv
import io
import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import markdown  # type: ignore[import-untyped]
import yaml

from errdex import errors
from errdex.diagnostics import short_path
from errdex.system.decoding import decoded

TABLE_SUFFIXES = (".json", ".yaml", ".yml", ".toml", ".csv", ".tsv", ".md", ".markdown")

# The headings of the columns that a map gives no name.
KEY, VALUE, GROUP = "(key)", "(value)", "(group)"

_SUB_ERRORS = re.compile(r"sub.?(class|error|code)(e?s)?|children|errors", re.IGNORECASE)
_TOML_TEXT_OR_INTEGER = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|=[ \t]*(0[xob]\w+)''', re.DOTALL
)

Record = dict[str, object]


@dataclass(frozen=True)
class Grid:
    """One table. Without `headings`, the format does not say whether one of the rows holds them."""

    rows: list[list[object]]
    headings: list[str] | None = None


@dataclass(frozen=True)
class _Map:
    """A map in which a key may come twice."""

    pairs: list[tuple[str, object]]


def read_grids(path: Path, is_heading: Callable[[str], bool], skipped: list[str]) -> list[Grid]:
    """The tables in a file. Whatever else it holds is named in `skipped`."""
    suffix = path.suffix.lower()
    try:
        text = io.StringIO(decoded(path.read_bytes()), newline=None).read()
        if suffix in (".csv", ".tsv"):
            return [_separated_values(text)]
        if suffix in (".md", ".markdown"):
            return list(_markdown_tables(text, skipped))
        records = [record for document in _documents(text, suffix) for record in _rows(document, is_heading, skipped)]
    except UnicodeError as error:
        raise refusal(path, "it is not UTF-8 or UTF-16 text", "Save it as UTF-8.") from error
    except (OSError, ValueError, RecursionError, csv.Error, yaml.YAMLError) as error:
        raise refusal(path, f"it cannot be read: {error}", "Correct the file, and import it again.") from error
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    return [Grid([[record.get(heading, "") for heading in headings] for record in records], headings)]


def as_text(cell: object) -> str:
    """A cell as text, with a list of lines joined."""
    return "\n".join(map(str, cell)).strip() if isinstance(cell, list) else str(cell).strip()


def refusal(path: Path, reason: str, hint: str) -> errors.CannotAdoptError:
    return errors.CannotAdoptError(path=short_path(path), reason=reason, hint=hint)


def _separated_values(text: str) -> Grid:
    def rows(delimiter: str, strict: bool = False) -> list[list[object]]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
        return [[cell.strip() for cell in row] for row in reader]

    def rows_of_one_width(delimiter: str) -> int:
        return max(Counter(len(row) for row in rows(delimiter) if len(row) > 1).values(), default=0)

    # csv.Sniffer is misled by a title, and by apostrophes in the text.
    delimiter = max("\t;,|", key=rows_of_one_width)
    try:
        return Grid(rows(delimiter, strict=True))
    except csv.Error as error:
        if delimiter != "\t":
            raise csv.Error(f"a cell's quotation marks do not pair up ({error})") from error
        # Only spreadsheets quote cells between tabs; elsewhere a quotation mark is text.
        return Grid([[cell.strip() for cell in line.split("\t")] for line in text.split("\n")])


def _markdown_tables(text: str, skipped: list[str]) -> Iterator[Grid]:
    reader = markdown.Markdown(extensions=["tables", "fenced_code"])
    lines = reader.preprocessors["fenced_code_block"].run([line.strip() for line in text.split("\n")])
    # Each run of lines is parsed alone, because GitHub needs no empty line around a table and this parser does.
    for has_cells, run in groupby(lines, key=lambda line: "|" in line):
        if not has_cells:
            continue
        block = list(run)
        parsed = reader.parser.parseDocument(block)
        rows = [[(cell.text or "").replace("\\|", "|") for cell in row] for row in parsed.iter("tr")]
        if rows:
            yield Grid([[*row] for row in rows[1:]], rows[0])
        else:
            skipped += [f"a line outside any table: {line}" for line in block if line.startswith("|")]


def _documents(text: str, suffix: str) -> list[object]:
    if suffix == ".json":
        return [json.loads(text, object_pairs_hook=_Map, parse_int=str, parse_float=str)]
    if suffix == ".toml":
        # tomllib has no hook for integers, and would turn 0x1F into 31.
        quoted = _TOML_TEXT_OR_INTEGER.sub(lambda found: f'= "{found[1]}"' if found[1] else found[0], text)
        return [_from_toml(tomllib.loads(quoted, parse_float=str))]
    return [_from_yaml(node) for node in yaml.compose_all(text, yaml.SafeLoader)]


def _from_toml(value: object) -> object:
    if isinstance(value, dict):
        return _Map([(key, _from_toml(item)) for key, item in value.items()])
    if isinstance(value, list):
        return [_from_toml(item) for item in value]
    return value if isinstance(value, bool) else str(value)


def _from_yaml(node: yaml.Node) -> object:
    if isinstance(node, yaml.MappingNode):
        yaml.SafeLoader("").flatten_mapping(node)
        return _Map([(str(key.value), _from_yaml(item)) for key, item in node.value])
    if isinstance(node, yaml.SequenceNode):
        return [_from_yaml(item) for item in node.value]
    # NULL in capitals is more likely a code than a missing value.
    return None if node.tag.endswith(":null") and not node.value.isupper() else node.value


def _rows(node: object, is_heading: Callable[[str], bool], skipped: list[str]) -> list[Record]:
    """The rows of a list of objects or of a map, however deep in the document they are."""
    if isinstance(node, list):
        skipped += [f"an item that is no object: {_cell(item)}" for item in node if not isinstance(item, _Map)]
        return [row for item in node if isinstance(item, _Map) for row in _with_sub_errors(item, {})]
    if not isinstance(node, _Map):
        return []

    key_counts = Counter(key for _, item in node.pairs if isinstance(item, _Map) for key in dict(item.pairs))

    def is_record(item: _Map) -> bool:
        # The keys of a record are headings, which its neighbours share. Those of a group are codes.
        keys = [key for key, value in item.pairs if _is_text(value)]
        return bool(keys) and 2 * sum(is_heading(key) or key_counts[key] > 1 for key in keys) >= len(keys)

    texts: list[tuple[str, list[Record]]] = []
    records: list[tuple[str, list[Record]]] = []
    groups: list[tuple[str, list[Record]]] = []
    for key, item in node.pairs:
        if key.startswith(("$", "//", "_comment")):
            skipped.append(f"the key {key}")
        elif _is_text(item):
            texts.append((key, [{KEY: key, VALUE: _cell(item)}]))
        elif isinstance(item, _Map) and is_record(item):
            records.append((key, _with_sub_errors(item, {KEY: key})))
        elif rows := _rows(item, is_heading, skipped):
            groups.append((key, rows))
        else:
            skipped.append(f"the key {key}")

    if len(groups) > 1:
        groups = [(key, [{**row, GROUP: row.get(GROUP, key)} for row in rows]) for key, rows in groups]
    # What stands beside the table, such as a version, describes the file.
    taken = records + groups if len(records) > 1 else groups or max(records, texts, key=len)
    taken_keys = {key for key, _ in taken}
    skipped += [f"the key {key}" for key, _ in texts + records if key not in taken_keys]
    return [row for _, rows in taken for row in rows]


def _with_sub_errors(item: _Map, inherited: Record) -> list[Record]:
    """An object's row, then one for each sub-error, whose code and message continue those of its parent."""
    nested = {key: value for key, value in item.pairs if _SUB_ERRORS.fullmatch(key) and not _is_text(value)}
    row = inherited | {key: _cell(value) for key, value in item.pairs if key not in nested}
    if inherited.get("message") and "message" in dict(item.pairs):
        row["message"] = f"{as_text(inherited['message'])} {as_text(row['message'])}"
    rows = [row]
    for children in nested.values():
        if isinstance(children, _Map):
            shared = {key: value for key, value in row.items() if key.lower() not in ("code", "name")}
            for key, child in children.pairs:
                code = f"{row[KEY]}.{key}" if KEY in row else key
                rows += _with_sub_errors(_as_object(child), shared | {KEY: code})
        elif isinstance(children, list):
            rows += [sub_error for child in children for sub_error in _with_sub_errors(_as_object(child), {})]
    return rows


def _as_object(value: object) -> _Map:
    return value if isinstance(value, _Map) else _Map([("message", value)])


def _is_text(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(line, str) for line in value)
    return not isinstance(value, _Map)


def _cell(value: object) -> object:
    if isinstance(value, _Map):
        return {key: _cell(item) for key, item in value.pairs}
    if isinstance(value, list):
        return [_cell(item) for item in value]
    return "" if value is None else value
