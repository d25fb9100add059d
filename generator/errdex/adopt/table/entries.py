"""Turns the rows of a table into a catalog's entries."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import chain, count

from errdex.adopt.table.columns import CodeTable, Row
from errdex.adopt.table.placeholders import hint_template, message_template
from errdex.editing.new_fields import fields_for
from errdex.editing.yaml_writer import Value
from errdex.model.names import FIXED_ENUMS, in_words, slug, why_not_identifier
from errdex.model.standard_library import BUILTIN_ERRORS, STANDARD_TYPES
from errdex.model.template import as_read
from errdex.reading import limits

_MOST_WORDS_IN_A_NAME = 8
_STATUSES = {"http_status": range(100, 600), "exit": range(256)}
_FLAGS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


class Entries:
    """The sections of the catalog, and what the report has to say of the rows."""

    def __init__(self, table: CodeTable, project: str) -> None:
        self.categories: dict[str, Value] = {}
        self.exit_codes: dict[str, Value] = {}
        self.remarks: dict[str, list[str]] = defaultdict(list, skipped=table.skipped)
        self.remarks["columns"] = [f"{role}: {heading}" for role, heading in table.columns.items()]
        self.remarks["without role"] = list(dict.fromkeys(heading for row in table.rows for heading in row.others))
        # The code and the error that have each page.
        self._pages: dict[str, tuple[str, str]] = {}
        # An error without a code has the page of its name, so no name may be like a code.
        codes = (row.values.get("code", "").strip() for row in table.rows)
        self._taken = set(map(slug, [*codes, *BUILTIN_ERRORS, *STANDARD_TYPES, *FIXED_ENUMS]))
        self._numbers: dict[str, Iterator[int]] = {}
        self.base = self._free_name(_class_name(project), "AppError")
        self.errors: dict[str, Value] = {self.base: {"summary": f"The base of every error of {project}."}}
        for row in table.rows:
            self._add(row)

    def _add(self, row: Row) -> None:
        values = {role: text.strip() for role, text in row.values.items() if text.strip()}
        name = self._name(values)
        entry: dict[str, Value] = {"extends": self.base}
        kept: dict[str, Value] = {}
        if values.get("name", name) not in (name, values.get("code")):
            kept["x-name"] = values["name"]
        if code := values.get("code"):
            if self._claim_page(code, name):
                entry["code"] = code
            else:
                kept["x-code"] = code
        entry |= _texts(values, name)
        for role in ("message", "hint"):
            if (text := values.get(role)) and "${" in text and str(entry.get(role, text)).count("$") < text.count("$"):
                kept[f"x-{role}"] = text
                self.remarks["without dollar"].append(f"{name}: {text!r} is under x-{role}")
        for role in ("category", "http_status", "exit", "retryable"):
            if text := values.get(role):
                if (value := self._value(role, text)) is not None:
                    entry[role] = value
                else:
                    kept[f"x-{role}"] = text
                    self.remarks["unsuited"].append(f"{name}: {text!r} is under x-{role}")
        for heading, other in row.others.items():
            kept[_numbered(f"x-{'-'.join(heading.split()).removeprefix('x-')}", kept)] = _as_value(other)
        self.errors[name] = entry | kept

    def _name(self, values: Mapping[str, str]) -> str:
        written, code = values.get("name", ""), values.get("code", "")
        if written[:1].isupper() and not written.isupper() and not why_not_identifier(written):
            return self._free_name(written, _class_name(written))
        text = values.get("summary") or values.get("message") or values.get("description", "")
        words = " ".join(piece for piece in message_template(text).pieces if isinstance(piece, str))
        # A code such as E042 says less than the first words of its text.
        is_number = bool(re.search(r"\d", code)) and not re.search(r"[A-Za-z]{2}[_. -][A-Za-z]{2}", code)
        name = _class_name(written or (words if is_number or not code else "") or code)
        return self._free_name(name, self.base.removesuffix("Error") + name if name in BUILTIN_ERRORS else name)

    def _free_name(self, *choices: str) -> str:
        stem = choices[-1].removesuffix("Error")
        numbered = (f"{stem}{number}Error" for number in self._numbers.setdefault(stem, count(2)))
        name = next(name for name in chain(choices, numbered) if slug(name) not in self._taken)
        self._taken.add(slug(name))
        return name

    def _claim_page(self, code: str, name: str) -> bool:
        page = slug(code)
        if not code.isprintable() or len(page) > limits.SLUG_CHARACTERS:
            self.remarks["unsuited"].append(f"{name}: {code!r} is under x-code")
            return False
        first_code, first_name = self._pages.setdefault(page, (code, name))
        if first_name != name:
            why = "have the same code" if first_code == code else "would share a page"
            self.remarks["clashes"].append(f"{first_name} ({first_code}) and {name} ({code}) {why}")
        return first_name == name

    def _value(self, role: str, text: str) -> int | str | None:
        if role == "retryable":
            return _FLAGS.get(text.lower())
        return self._category(text) if role == "category" else self._status(role, text)

    def _category(self, text: str) -> str | None:
        name = "_".join(_words(text)).lower()
        if why_not_identifier(name.upper()):
            return None
        self.categories.setdefault(name, text)
        return name

    def _status(self, role: str, text: str) -> int | str | None:
        # A spreadsheet may save 404 as 404.0.
        number = re.fullmatch(r"([0-9]{1,3})(\.0+)?", text)
        if not number or (status := int(number[1])) not in _STATUSES[role]:
            return None
        if role == "http_status":
            return status
        name = f"status_{status}"
        self.exit_codes[name] = {"value": status, "summary": f"The program stopped with status {status}."}
        return name


def _texts(values: Mapping[str, str], name: str) -> dict[str, Value]:
    summary, description = values.get("summary", ""), values.get("description", "")
    message = values.get("message", "")
    if not summary and not message and "\n" not in description:
        summary, description = description, ""
    template = message_template(message)
    hint = hint_template(values.get("hint", ""), template.names)
    first_line = (as_read(template.pieces, "…") or description).partition("\n")[0]
    summary = " ".join((summary or (first_line if _words(first_line) else in_words(name))).split())
    texts: dict[str, Value] = {
        "summary": summary,
        "description": description,
        # Without a message of its own, an error says its summary.
        "message": template.source if template.names or message != summary else "",
        "fields": fields_for([*template.pieces, *hint.pieces]),
        "hint": hint.source,
    }
    return {key: value for key, value in texts.items() if value}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\w)['\u2019](?=\w)", "", unicodedata.normalize("NFKC", text)))


def _class_name(text: str) -> str:
    words = [word.capitalize() if word.isupper() else word[0].upper() + word[1:] for word in _words(text)]
    stem = "".join(words[:_MOST_WORDS_IN_A_NAME]).removesuffix("Error")
    choices = (f"{stem}Error", f"Code{stem}Error")
    return next((name for name in choices if stem and not why_not_identifier(name)), "UnnamedError")


def _numbered(key: str, taken: Container[str]) -> str:
    choices = chain([key], (f"{key}-{number}" for number in count(2)))
    return next(choice for choice in choices if choice not in taken)


def _as_value(data: object) -> Value:
    if isinstance(data, Mapping):
        return {str(key): _as_value(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_as_value(item) for item in data]
    return data if isinstance(data, bool) else str(data)
