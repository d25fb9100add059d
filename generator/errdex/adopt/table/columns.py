"""Which column of a table has which role."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from errdex.adopt.table.formats import read_grids
from errdex.adopt.table.grid import KEY, VALUE, Grid, UnreadableTable, as_text, excerpt, filled, is_text
from errdex.adopt.table.odd_rows import is_like_heading, is_total, traits_of_most

# The headings that name each role, the surest first, as `_plain` spells them.
_HEADINGS = {
    "code": "code codes",
    "name": "name identifier class classname exception symbol constant member",
    "message": "message msg messages messagetemplate template text messagetext title",
    "summary": "summary meaning shortdescription",
    "description": "description desc explanation details detail cause",
    "hint": "hint hints fix fixes recovery solution solutions resolution resolutions remedy remedies remediation "
    "remediations action actions suggestion suggestions mitigation mitigations advice recommendation recommendations "
    "workaround workarounds howtofix whattodo nextsteps help",
    "category": "category group area",
    "http_status": "httpstatus httpstatuscode httpcode statushttp codehttp http statuscode status",
    "exit": "exit exitcode exitstatus",
    "retryable": "retryable retriable isretryable canretry",
}
ROLES = tuple(_HEADINGS)
# These hold the code only if nothing else could.
_LIKELY_CODE = ("id", "key", "number", "no", "errno", "error")
_TEXT_ROLES = ("message", "summary", "description")

_MARKUP = re.compile(r"`(.+)`|\*\*(.+)\*\*|\[([^]]+)\]\(.*\)|<code>(.+)</code>")
_IDENTIFIER = r"[A-Z]+|\S*(\d|_|[a-z][A-Z])\S*"
_PATTERN = re.compile(r"<.+>|\{.+\}|\*")


@dataclass(frozen=True)
class Row:
    values: dict[str, str]  # by role
    others: dict[str, object]  # by heading


@dataclass(frozen=True)
class CodeTable:
    rows: list[Row]
    columns: dict[str, str]  # the heading taken for each role
    skipped: list[str]
    encoding: str  # empty for UTF-8


class _Column:
    def __init__(self, position: int, heading: str, cells: list[object]) -> None:
        self.position, self.heading, self.cells = position, heading, cells
        self.texts = [_without_markup(text) for text in filled(cells)]
        self.tells_rows_apart = 2 * len(set(self.texts)) > len(self.texts)
        self.could_be_code = self.tells_rows_apart and self.mostly(r"\S+")

    def mostly(self, pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, text, re.DOTALL)) for text in self.texts) > len(self.texts)

    def counts_rows(self) -> bool:
        return any(all(text == str(at) for at, text in enumerate(self.texts, first)) for first in (0, 1))


class _Table:
    def __init__(self, grid: Grid) -> None:
        rows = [row for row in grid.rows if filled(row)]
        headings = grid.headings or []
        shortest = min((len(row) for row in rows if len(filled(row)) > 1), default=0)
        width = max((position for position, heading in enumerate(headings, start=1) if heading), default=shortest)
        # Even an empty cell too many shows that a text was split, unless every row has it.
        most = max(shortest, len(headings))
        self.long_rows = [row for row in rows if width and (filled(row[width:]) or len(row) > most)]

        columns: dict[str, _Column] = {}
        for position, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1):
            heading = _without_markup(headings[position - 1]) if position <= len(headings) else ""
            if not heading and not filled(list(cells)):
                continue
            if not heading or heading in columns:
                heading = f"{heading or 'column'} {position}"
            columns[heading] = _Column(position, heading, list(cells))
        self.columns, self.has_headings = list(columns.values()), bool(headings)


def read_table(path: Path, chosen: Mapping[str, str]) -> CodeTable:
    """The rows of every table of codes in a file. `chosen` gives a role its heading, key or position from 1."""
    named = {_plain(choice) for choice in chosen.values() if not choice.isdecimal()}
    known = {*" ".join(_HEADINGS.values()).split(), *_LIKELY_CODE, *named}

    def is_heading(text: str) -> bool:
        return _plain(text) in known

    skipped: list[str] = []
    grids, encoding = read_grids(path, is_heading, skipped)
    headed = (grid if grid.headings is not None else _headed(grid, is_heading, named, skipped) for grid in grids)
    tables = [_Table(grid) for grid in headed]
    skipped += [_described(table.columns) for table in tables if len(table.columns) == 1]
    tables = [table for table in tables if len(table.columns) > 1]
    if not tables:
        reason = "it holds no table of codes" + (f", only {excerpt([*skipped])}" if skipped else "")
        raise UnreadableTable(reason, "Give a table with a code and a text in each row.")
    for role, choice in chosen.items():
        if not any(_find(table.columns, choice) for table in tables):
            raise _question(f"it has no column {choice}", tables[0].columns, role)

    # A page may have tables of other things. Where some name their code, those are the tables of codes.
    of_codes = [table for table in tables if _find(table.columns, chosen.get("code", "code"))] or tables
    if long_rows := [row for table in of_codes for row in table.long_rows]:
        hint = "Quote a text that holds the separator (in Markdown, write \\|), or give each column a heading."
        raise UnreadableTable(f"a row has more cells than the table has columns: {excerpt(long_rows[0])}", hint)
    roles_of = {table: _roles(table.columns, chosen) for table in of_codes}
    usable = {table: roles for table, roles in roles_of.items() if "code" in roles and roles.keys() & _TEXT_ROLES}
    if not usable:
        missing = "message" if "code" in roles_of[of_codes[0]] else "code"
        raise _question(f"it is not clear which column holds the {missing}", of_codes[0].columns, missing)

    rows: list[Row] = []
    taken: dict[str, dict[str, None]] = {role: {} for role in ROLES}
    for table, roles in usable.items():
        rows += _rows(table, roles, skipped)
        for role, column in roles.items():
            taken[role][column.heading] = None
    skipped += [_described(table.columns) for table in tables if table not in usable]
    if not rows:
        raise _question("no row has a code", next(iter(usable)).columns, "code")
    columns = {role: ", ".join(headings) for role, headings in taken.items() if headings}
    return CodeTable(rows, columns, skipped, encoding)


def _headed(grid: Grid, is_heading: Callable[[str], bool], chosen: set[str], skipped: list[str]) -> Grid:
    """The headings, if a row names roles, and the rows below them. What stands above is a title."""
    rows = [row for row in grid.rows if filled(row)]
    also_data = {*_LIKELY_CODE, "retryable", "retriable"} - chosen

    def roles_named(row: list[object]) -> int:
        cells = filled(row)
        names = [cell for cell in cells if is_heading(cell)]
        # Rows such as `500, Help`, `ERROR, It failed` and `BUSY, Wait, retryable` are data.
        has_number = any(re.fullmatch(r"\S*\d", cell) for cell in cells)
        if len(names) == 1 and (has_number or _plain(names[0]) in also_data):
            return 0
        return len(names)

    first = next((index for index, row in enumerate(rows) if len(filled(row)) > 1), len(rows))
    start = next((index for index, row in enumerate(rows[:10]) if roles_named(row) > 1), first)
    skipped += [f"above the table: {excerpt(row)}" for row in rows[:start]]
    rows = rows[start:]
    if rows and roles_named(rows[0]):
        return Grid([row for row in rows if row != rows[0]], [as_text(cell) for cell in rows[0]])
    return Grid(rows)


def _roles(columns: list[_Column], chosen: Mapping[str, str]) -> dict[str, _Column]:
    roles = {role: column for role, choice in chosen.items() if (column := _find(columns, choice))}

    def free() -> list[_Column]:
        return [column for column in columns if column not in roles.values()]

    for role in ROLES:
        names = _HEADINGS[role].split()
        named = [column for column in free() if _plain(column.heading) in names]
        named.sort(key=lambda column: names.index(_plain(column.heading)))
        if role == "code" and len(named) > 1:
            continue
        if role == "code" and named and _is_shared_by_errors(named[0], free()):
            if named[0].mostly(r"[1-5]\d\d\b.*"):
                roles.setdefault("http_status", named[0])
            continue
        if named:
            roles.setdefault(role, named[0])

    if "code" not in roles and (code := _unnamed_code(free(), roles)):
        if code is roles.get("name"):
            del roles["name"]
        roles["code"] = code
    for column in free():
        if column.heading == KEY and column.could_be_code and not column.mostly(r"\d+"):
            roles.setdefault("name", column)

    if not roles.keys() & _TEXT_ROLES:
        texts = [column for column in free() if column.mostly(r".*\s.*")] or free()
        if len(texts) == 1:
            roles["message"] = texts[0]
        elif not texts and "name" in roles:
            roles["message"] = roles["name"]
    # An error needs a message, so a table's only text is that.
    for role in ("summary", "description"):
        if "message" not in roles and role in roles and role not in chosen:
            roles["message"] = roles.pop(role)
    return roles


def _is_shared_by_errors(column: _Column, columns: list[_Column]) -> bool:
    """Whether a column headed as the code only classifies the errors, which another column identifies."""
    repeats = _plain(column.heading) == "codes" or not column.tells_rows_apart
    # Different words in each row, such as those of a column of owners, do not yet make names.
    headings = (*_LIKELY_CODE, *_HEADINGS["name"].split(), _plain(KEY), _plain(VALUE))
    others = (other for other in columns if other is not column and other.could_be_code)
    return repeats and any(_plain(other.heading) in headings or other.mostly(_IDENTIFIER) for other in others)


def _unnamed_code(free: list[_Column], roles: Mapping[str, _Column]) -> _Column | None:
    """The column of codes where no heading says so, unless several could be it."""
    candidates = [column for column in free if column.could_be_code]
    # A serial number gives way to what is headed or spelled like a code, such as an identifier E-101.
    rivals = [column for column in [*candidates, roles.get("name")] if column and not column.counts_rows()]
    if any(_plain(column.heading) in _LIKELY_CODE or column.mostly(r"[A-Za-z]\S*\d") for column in rivals):
        candidates = [column for column in candidates if not column.counts_rows()]
    by_heading = {column.heading: column for column in candidates}
    if VALUE in by_heading and by_heading[VALUE].mostly(r"-?\d+|0[xX]\w+"):
        return by_heading[VALUE]
    if KEY in by_heading and not any(_plain(column.heading) in _LIKELY_CODE for column in candidates[1:]):
        return by_heading[KEY]
    if "name" in roles and roles["name"].could_be_code:
        likely = [column for column in candidates if _plain(column.heading) in _LIKELY_CODE]
        candidates = candidates if likely else [*candidates, roles["name"]]
    return candidates[0] if len(candidates) == 1 else None


def _rows(table: _Table, roles: Mapping[str, _Column], skipped: list[str]) -> list[Row]:
    all_cells = [list(cells) for cells in zip(*(column.cells for column in table.columns), strict=True)]
    candidates = [_row(table.columns, roles, index) for index in range(len(all_cells))]
    usual = traits_of_most([row.values for row in candidates[1:]])
    if not table.has_headings and is_like_heading(candidates[0].values, usual):
        raise UnreadableTable(
            f"it is not clear whether the first row holds headings or an error: {excerpt(all_cells[0])}",
            f"If headings, add --column {shlex.quote('code=' + candidates[0].values['code'])}. "
            "If an error, put a row of headings above it.",
        )
    usual = traits_of_most([row.values for row in candidates[:-1]])
    rows = []
    for row, cells in zip(candidates, all_cells, strict=True):
        code = row.values.get("code", "")
        is_note = " " in code and len(filled(cells)) == 1
        if is_note or not any(map(str.isalnum, code)):
            skipped.append(f"a row without a code: {excerpt(cells)}")
        elif _PATTERN.search(code):
            skipped.append(f"a pattern, not a code: {code}")
        elif is_total(row.values, filled(cells), usual, is_last=row is candidates[-1]):
            skipped.append(f"a total: {excerpt(cells)}")
        else:
            rows.append(row)
    return rows


def _row(columns: list[_Column], roles: Mapping[str, _Column], index: int) -> Row:
    others = {column.heading: column.cells[index] for column in columns if as_text(column.cells[index])}
    values = {}
    for role, column in roles.items():
        if is_text(others.get(column.heading)):
            text = as_text(others.pop(column.heading))
            values[role] = text if role in (*_TEXT_ROLES, "hint") else _without_markup(text)
        elif column.heading in others and role in ("code", "message"):
            reason = f"the {role} in row {index + 1} is not plain text: {excerpt([others[column.heading]])}"
            raise UnreadableTable(reason, f"Write it as one text, or choose another with --column {role}=HEADING.")
    # In a map of objects, a text alone is short for an object with that message.
    if VALUE in others and "message" not in values:
        values["message"] = as_text(others.pop(VALUE))
    return Row(values, others)


def _find(columns: list[_Column], choice: str) -> _Column | None:
    matches = [column for column in columns if column.heading == choice]
    matches += [column for column in columns if str(column.position) == choice]
    matches += [column for column in columns if _plain(column.heading) == _plain(choice)]
    return matches[0] if matches else None


def _question(reason: str, columns: list[_Column], role: str) -> Exception:
    listed = ", ".join(f"{column.position} {column.heading} ({excerpt(column.cells[:1])})" for column in columns)
    hint = f"Say which with --column {role}=HEADING, or by position: --column {role}={columns[0].position}."
    return UnreadableTable(f"{reason}. Its columns are: {listed}", hint)


def _described(columns: list[_Column]) -> str:
    headings = ", ".join(column.heading for column in columns)
    return f"a table with no column of codes or of text ({headings}): {', '.join(columns[0].texts)}"


def _plain(heading: str) -> str:
    """A heading without case, punctuation or a leading qualifier: `Error_Code` is `code`, `Common fix` is `fix`."""
    letters = re.sub(r"[\W_]", "", heading.casefold())
    return re.sub(r"^(error|default|common|typical|likely|possible|suggested|recommended)", "", letters) or letters


def _without_markup(text: str) -> str:
    while found := _MARKUP.fullmatch(text):
        text = next(inner for inner in found.groups() if inner)
    return text
