"""Which column of a table has which role."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from errdex.adopt.table.formats import KEY, VALUE, Grid, as_text, read_grids, refusal

# The headings that name each role, the surest first, as `_plain` spells them.
_HEADINGS = {
    "code": "code codes",
    "name": "name identifier class classname exception symbol constant",
    "message": "message msg messagetemplate template text messagetext title",
    "summary": "summary meaning shortdescription",
    "description": "description desc explanation details detail cause",
    "hint": "hint fix recovery solution resolution remedy remediation action suggestion howtofix whattodo help",
    "category": "category group area",
    "http_status": "httpstatus httpstatuscode httpcode http statuscode status",
    "exit": "exit exitcode exitstatus",
    "retryable": "retryable retriable isretryable canretry",
}
ROLES = tuple(_HEADINGS)
# These hold the code only if nothing else could.
_LIKELY_CODE = ("id", "key", "number", "no", "errno", "error")
_TEXT_ROLES = ("message", "summary", "description")

_MARKUP = re.compile(r"`(.+)`|\*\*(.+)\*\*|\[(.+)\]\(.*\)|<a [^>]*></a>\s*(.+)|<code>(.+)</code>")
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


@dataclass(frozen=True)
class _Column:
    position: int
    heading: str
    cells: list[object]

    def mostly(self, pattern: str) -> bool:
        texts = self.texts()
        return 2 * sum(bool(re.fullmatch(pattern, text, re.DOTALL)) for text in texts) > len(texts)

    def texts(self) -> list[str]:
        return [_without_markup(as_text(cell)) for cell in self.cells if as_text(cell)]

    def tells_rows_apart(self) -> bool:
        return 2 * len(set(self.texts())) > len(self.texts())

    def could_be_code(self) -> bool:
        return self.mostly(r"\S+") and self.tells_rows_apart()


def read_table(path: Path, chosen: Mapping[str, str]) -> CodeTable:
    """The rows of every table of codes in a file. `chosen` gives a role its heading, key or position from 1."""
    known = {*" ".join(_HEADINGS.values()).split(), *_LIKELY_CODE}
    known |= {_plain(choice) for choice in chosen.values() if not choice.isdecimal()}

    def is_heading(text: str) -> bool:
        return _plain(text) in known

    skipped: list[str] = []
    tables = [_columns(path, grid, is_heading, skipped) for grid in read_grids(path, is_heading, skipped)]
    tables = [columns for columns in tables if len(columns) > 1]
    if not tables:
        raise refusal(path, "it holds no table of codes", "Give a table with a code and a text in each row.")
    for role, choice in chosen.items():
        if not any(_find(columns, choice) for columns in tables):
            raise _question(path, f"it has no column {choice}", tables[0], role)

    # A page may have tables of other things. Where some name their code, those are the tables of codes.
    of_codes = [columns for columns in tables if _names_code(columns, chosen)] or tables
    with_roles = [(columns, _roles(columns, chosen)) for columns in of_codes]
    usable = [(columns, roles) for columns, roles in with_roles if not _missing_role(roles)]
    if not usable:
        columns, roles = with_roles[0]
        missing = _missing_role(roles)
        raise _question(path, f"it is not clear which column holds the {missing}", columns, missing)

    rows: list[Row] = []
    taken: dict[str, dict[str, None]] = {role: {} for role in ROLES}
    for columns, roles in usable:
        rows += _rows(columns, roles, skipped)
        for role, column in roles.items():
            taken[role][column.heading] = None
    skipped += [_described(columns) for columns in tables if all(columns is not used for used, _ in usable)]
    if not rows:
        raise _question(path, "no row has a code", usable[0][0], "code")
    return CodeTable(rows, {role: ", ".join(headings) for role, headings in taken.items() if headings}, skipped)


def _columns(path: Path, grid: Grid, is_heading: Callable[[str], bool], skipped: list[str]) -> list[_Column]:
    rows = [row for row in grid.rows if _filled(row)]
    headings = grid.headings
    if headings is None:
        headings, rows = _split_at_heading(rows, is_heading, skipped)
    for row in rows:
        if headings and _filled(row[len(headings) :]):
            reason = f"a row has more cells than the heading: {_shown(row)}"
            raise refusal(path, reason, "Put quotation marks around text that holds the separator.")

    columns: list[_Column] = []
    for position, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1):
        heading = _without_markup(headings[position - 1]) if position <= len(headings) else ""
        if not heading and not _filled(list(cells)):
            continue
        if not heading or any(heading == column.heading for column in columns):
            heading = f"{heading or 'column'} {position}"
        columns.append(_Column(position, heading, list(cells)))
    return columns


def _split_at_heading(
    rows: list[list[object]], is_heading: Callable[[str], bool], skipped: list[str]
) -> tuple[list[str], list[list[object]]]:
    """The headings, if a row names roles, and the rows below them. What stands above is a title."""

    def roles_named(row: list[object]) -> int:
        cells = _filled(row)
        names = [cell for cell in cells if is_heading(cell)]
        # Rows such as `500, Help`, `ERROR, It failed` and `BUSY, Wait, retryable` are data.
        has_number = any(re.fullmatch(r"\S*\d", cell) for cell in cells)
        if len(names) == 1 and (has_number or _plain(names[0]) in (*_LIKELY_CODE, "retryable", "retriable")):
            return 0
        return len(names)

    first = next((index for index, row in enumerate(rows) if len(_filled(row)) > 1), len(rows))
    start = next((index for index, row in enumerate(rows[:10]) if roles_named(row) > 1), first)
    skipped += [f"above the table: {_shown(row)}" for row in rows[:start]]
    rows = rows[start:]
    if rows and roles_named(rows[0]):
        return [as_text(cell) for cell in rows[0]], [row for row in rows if row != rows[0]]
    return [], rows


def _roles(columns: list[_Column], chosen: Mapping[str, str]) -> dict[str, _Column]:
    roles = {role: column for role, choice in chosen.items() if (column := _find(columns, choice))}

    def free() -> list[_Column]:
        return [column for column in columns if column not in roles.values()]

    for role in ROLES:
        named = [column for name in _HEADINGS[role].split() for column in free() if _plain(column.heading) == name]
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
        if column.heading == KEY and column.could_be_code():
            roles.setdefault("name", column)

    if not any(role in roles for role in _TEXT_ROLES):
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
    repeats = _plain(column.heading) == "codes" or not column.tells_rows_apart()
    return repeats and any(other.could_be_code() for other in columns if other is not column)


def _unnamed_code(free: list[_Column], roles: Mapping[str, _Column]) -> _Column | None:
    """The column of codes where no heading says so, unless several could be it."""
    candidates = [column for column in free if column.could_be_code()]
    by_heading = {column.heading: column for column in candidates}
    if VALUE in by_heading and by_heading[VALUE].mostly(r"-?\d+|0[xX]\w+"):
        return by_heading[VALUE]
    if KEY in by_heading and not any(_plain(column.heading) in _LIKELY_CODE for column in candidates[1:]):
        return by_heading[KEY]
    if "name" in roles and roles["name"].could_be_code():
        likely = [column for column in candidates if _plain(column.heading) in _LIKELY_CODE]
        candidates = candidates if likely else [*candidates, roles["name"]]
    return candidates[0] if len(candidates) == 1 else None


def _rows(columns: list[_Column], roles: Mapping[str, _Column], skipped: list[str]) -> list[Row]:
    rest = [column for column in columns if column not in roles.values()]
    rows = []
    for index, cells in enumerate(zip(*(column.cells for column in columns), strict=True)):
        values = {role: text for role, column in roles.items() if (text := as_text(column.cells[index]))}
        values |= {role: _without_markup(values[role]) for role in values if role not in (*_TEXT_ROLES, "hint")}
        others = {column.heading: column.cells[index] for column in rest if as_text(column.cells[index])}
        code = values.get("code", "")
        is_note = " " in code and len(_filled(list(cells))) == 1
        if is_note or not any(map(str.isalnum, code)):
            skipped.append(f"a row without a code: {_shown(list(cells))}")
        elif _PATTERN.search(code):
            skipped.append(f"a pattern, not a code: {code}")
        else:
            rows.append(Row(values, others))
    return rows


def _names_code(columns: list[_Column], chosen: Mapping[str, str]) -> bool:
    if "code" in chosen:
        return _find(columns, chosen["code"]) is not None
    return any(_plain(column.heading) == "code" for column in columns)


def _missing_role(roles: Mapping[str, _Column]) -> str:
    if "code" not in roles:
        return "code"
    return "" if any(role in roles for role in _TEXT_ROLES) else "message"


def _find(columns: list[_Column], choice: str) -> _Column | None:
    matches = [column for column in columns if column.heading == choice]
    matches += [column for column in columns if str(column.position) == choice]
    matches += [column for column in columns if _plain(column.heading) == _plain(choice)]
    return matches[0] if matches else None


def _question(path: Path, reason: str, columns: list[_Column], role: str) -> Exception:
    listed = ", ".join(f"{column.position} {column.heading} ({_shown(column.cells[:1])})" for column in columns)
    hint = f"Say which with --column {role}=HEADING, or by position: --column {role}={columns[0].position}."
    return refusal(path, f"{reason}. Its columns are: {listed}", hint)


def _described(columns: list[_Column]) -> str:
    headings = ", ".join(column.heading for column in columns)
    return f"a table with no column of codes or of text ({headings}): {', '.join(columns[0].texts())}"


def _plain(heading: str) -> str:
    """A heading without case, punctuation or a leading qualifier: `Error_Code` is `code`, `Common fix` is `fix`."""
    letters = re.sub(r"[\W_]", "", heading.casefold())
    return re.sub(r"^(error|common|typical|likely|possible|suggested|recommended)", "", letters) or letters


def _without_markup(text: str) -> str:
    while found := _MARKUP.fullmatch(text):
        text = next(inner for inner in found.groups() if inner)
    return text


def _filled(cells: list[object]) -> list[str]:
    return [text for text in map(as_text, cells) if text]


def _shown(cells: list[object]) -> str:
    text = " | ".join(_filled(cells)).replace("\n", " ")
    return text if len(text) <= 60 else text[:57] + "..."
