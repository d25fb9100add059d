"""Finds the rows in a JSON, TOML or YAML document."""

import re
from collections import Counter
from collections.abc import Callable

from errdex.adopt.table.documents import Pairs
from errdex.adopt.table.grid import GROUP, KEY, VALUE, Record, UnreadableTable, as_text, excerpt, is_text, limit_size

_SUB_ERRORS = re.compile(r"sub.?(class|error|code)(e?s)?|children|errors", re.IGNORECASE)
_ABOUT_THE_FILE = re.compile(
    r".*version|name|title|description|comment|meta(data)?|info|project|language|locale|defaults?", re.IGNORECASE
)
_LANGUAGE = re.compile(r"[A-Za-z]{2}([-_][A-Za-z]{2,4})?")


def find_records(node: object, is_heading: Callable[[str], bool], skipped: list[str]) -> list[Record]:
    """The rows of a list of objects or of a map, however deep in the document they are."""
    if isinstance(node, list):
        skipped += [f"an item that is no object: {_cell(item)}" for item in node if not isinstance(item, Pairs)]
        objects = [_by_language(item, is_heading) for item in node if isinstance(item, Pairs)]
        return [row for item in objects for row in _with_sub_errors(item, {})]
    if not isinstance(node, Pairs):
        return []

    key_counts = Counter(key for _, item in node if isinstance(item, Pairs) for key in dict(item))

    def is_record(item: Pairs) -> bool:
        # The keys of a record are headings, which its neighbours share. Those of a group are codes.
        keys = [key for key, value in item if _is_text(value)]
        return bool(keys) and 2 * sum(is_heading(key) or key_counts[key] > 1 for key in keys) >= len(keys)

    # The rows that each key gives, by the key's position.
    texts: dict[int, list[Record]] = {}
    records: dict[int, list[Record]] = {}
    groups: dict[int, list[Record]] = {}
    keys = [key for key, _ in node]
    for at, (key, item) in enumerate(node):
        if key.startswith(("$", "//", "_comment")):
            continue
        if _is_text(item):
            texts[at] = [{KEY: key, VALUE: _cell(item)}]
        elif isinstance(item, Pairs) and is_record(record := _by_language(item, is_heading)):
            records[at] = _with_sub_errors(record, {KEY: key})
        elif rows := find_records(item, is_heading, skipped):
            groups[at] = rows

    if len(groups) > 1:
        groups = {at: [{**row, GROUP: row.get(GROUP, keys[at])} for row in rows] for at, rows in groups.items()}
    # `version` is a code only in a map of texts whose other codes are such words.
    about = {at for at in texts | records if _ABOUT_THE_FILE.fullmatch(keys[at])}
    if records or all(_spelling(keys[at]) == "code" for at in texts.keys() - about):
        texts = {at: rows for at, rows in texts.items() if at not in about}
    taken = records | groups if len(records) > 1 else groups or max(records, texts, key=len)
    # What stands beside the table describes the file, unless its key is spelled as the table's codes are.
    spellings = {"code", *(_spelling(keys[at]) for at in taken if at not in groups)}
    beside = {at: rows for at, rows in (texts | records).items() if at not in about}
    taken = taken | {at: rows for at, rows in beside.items() if _spelling(keys[at]) in spellings}
    skipped += [f"the key {key}" for at, key in enumerate(keys) if at not in taken]
    return [row for at in sorted(taken) for row in taken[at]]


def _spelling(key: str) -> str:
    if key.isupper() or re.search(r"\d", key):
        return "code"
    return "lower case" if key[:1].islower() else "capitalized"


def _by_language(item: Pairs, is_heading: Callable[[str], bool]) -> Pairs:
    """A text in several languages becomes the English `message`, and `message.de` and so on beside it."""
    pairs: list[tuple[str, object]] = []
    for key, value in item:
        if isinstance(value, Pairs) and is_heading(key) and all(map(_LANGUAGE.fullmatch, dict(value))):
            english = min((tag for tag, _ in value if tag.lower().startswith("en")), default=None)
            pairs += [(key if tag == english else f"{key}.{tag}", text) for tag, text in value]
        else:
            pairs.append((key, value))
    return Pairs(pairs)


def _with_sub_errors(item: Pairs, inherited: Record) -> list[Record]:
    """An object's row, then one for each sub-error, whose code and message continue those of its parent."""
    if repeated := [key for key, count in Counter(key for key, _ in item).items() if count > 1]:
        values = [_cell(value) for key, value in item if key == repeated[0]]
        raise UnreadableTable(f"one row has the key {repeated[0]} more than once: {excerpt(values)}")
    nested = {key: value for key, value in item if _SUB_ERRORS.fullmatch(key) and not _is_text(value)}
    row = inherited | {key: _cell(value) for key, value in item if key not in nested}
    if inherited.get("message") and "message" in dict(item):
        row["message"] = f"{as_text(inherited['message'])} {as_text(row['message'])}"
    rows = [row]
    for children in nested.values():
        if isinstance(children, Pairs):
            shared = {key: value for key, value in row.items() if key.lower() not in ("code", "name")}
            limit_size(len(str(shared)) * len(children))
            for key, child in children:
                code = f"{row[KEY]}.{key}" if KEY in row else key
                rows += _with_sub_errors(_as_object(child), shared | {KEY: code})
        elif isinstance(children, list):
            rows += [sub_error for child in children for sub_error in _with_sub_errors(_as_object(child), {})]
    return rows


def _as_object(value: object) -> Pairs:
    return value if isinstance(value, Pairs) else Pairs([("message", value)])


def _is_text(value: object) -> bool:
    return value is None or is_text(value)


def _cell(value: object) -> object:
    if isinstance(value, Pairs):
        return {key: _cell(item) for key, item in value}
    if isinstance(value, list):
        return [_cell(item) for item in value]
    return "" if value is None else value
