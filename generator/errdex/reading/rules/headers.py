"""An error's `headers` must be ones that HTTP allows (RFC 9110, section 5)."""

import re

from errdex import errors
from errdex.diagnostics import shown
from errdex.model import Catalog
from errdex.reading.document import Document
from errdex.reading.short_forms import Data

_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_VALUE = re.compile(r"[\t -~]*")
_OF_THE_BODY = ("content-type", "content-length", "content-encoding", "transfer-encoding")


def check_headers(document: Document, data: Data, catalog: Catalog) -> None:
    for error, entry in data["errors"].items():
        earlier: set[str] = set()
        for name, value in entry.get("headers", {}).items():
            path = ("errors", error, "headers", name)
            if reason := _why_not_header(name, earlier):
                document.report(errors.BadName(name=shown(name), kind="a header", reason=reason), path, "key")
            elif not _VALUE.fullmatch(value) or value != value.strip():
                expected = "one line of ASCII with no space at either end"
                document.report(errors.WrongValue(key=f"`{name}`", expected=expected, found=shown(ascii(value))), path)
            earlier.add(name.lower())


def _why_not_header(name: str, earlier: set[str]) -> str | None:
    if not _NAME.fullmatch(name):
        return "HTTP allows only ASCII letters, digits and a few signs such as `-`"
    if name.lower() in _OF_THE_BODY:
        return "it describes the body, and is set when that is sent"
    return "the error has it already, in another case" if name.lower() in earlier else None
