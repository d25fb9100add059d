"""A text must have the form that its key calls for, where the schema cannot say what that is."""

import re
import warnings
from collections.abc import Callable

from errdex import errors
from errdex.diagnostics import shown
from errdex.model import Catalog
from errdex.model.names import importable_path, is_class_path, is_dotted_name, is_mixin_path
from errdex.reading.document import Document
from errdex.reading.short_forms import values_at
from errdex.reading.values import check_constant

_PATH = (str.isprintable, "a path without invisible characters")
# The schema's `$` lets a final newline through.
_URL = (str.isprintable, "an http(s) URL")
_FORMS: dict[str, tuple[Callable[[str], object], str]] = {
    **dict.fromkeys(["outputs.*", "outputs.templates.*", "sources.paths", "sources.exclude"], _PATH),
    **dict.fromkeys(["project.docs_url", "project.issues_url", "http.type_url"], _URL),
    "project.package": (is_dotted_name, "a dotted Python name"),
    "project.language": (re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*").fullmatch, "a tag such as pt-BR"),
    "errors.*.class": (is_class_path, "the dotted path of a class, such as shop.StockError or builtins.ValueError"),
    "errors.*.reported_by": (is_dotted_name, "the dotted name of a call, without brackets, such as parser.error"),
    "errors.*.mixin": (is_mixin_path, "the dotted name of a class, such as acme.mixins.Retrying"),
    "errors.*.match.type": (is_dotted_name, "a class name, bare or dotted"),
    "errors.*.match.text": (str.strip, "one or more words"),
}

_HEADERS_OF_THE_BODY = ("content-type", "content-length", "content-encoding", "transfer-encoding")


def check_forms(document: Document, catalog: Catalog) -> None:
    for keys, (is_right, expected) in _FORMS.items():
        for text, path in values_at(document.data, keys):
            if isinstance(text, str) and not is_right(text):
                document.report_wrong(path, expected, text)
    for source in document.data.get("outputs", {}).get("templates", ()):
        if not source.isprintable():
            document.report_wrong(("outputs", "templates", source), _PATH[1], source)


def check_package(document: Document, catalog: Catalog) -> None:
    package, output = document.data["project"].get("package", ""), catalog.output_paths.get("python")
    if output and is_dotted_name(package) and package.rpartition(".")[2] != (name := importable_path(output).name):
        document.report_wrong(("project", "package"), f"a name that ends in {name}, like `outputs.python`", package)


def check_code_pattern(document: Document, catalog: Catalog) -> None:
    if catalog.code_pattern is None:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            pattern = re.compile(catalog.code_pattern)
    except (re.error, OverflowError, RecursionError) as fault:
        document.report_wrong(("sources", "code_pattern"), "a regular expression", f"{catalog.code_pattern} ({fault})")
        return
    for error in catalog.errors.values():
        if error.code and not pattern.fullmatch(error.code):
            problem = errors.OddCode(found=shown(error.code), pattern=shown(catalog.code_pattern))
            document.report(problem, ("errors", error.name, "code"))


def check_constants(document: Document, catalog: Catalog) -> None:
    for value, path in values_at(document.data, "errors.*.constants.*"):
        if isinstance(value, str):
            check_constant(document, path)


def check_headers(document: Document, catalog: Catalog) -> None:
    """They must be ones that HTTP allows (RFC 9110, section 5)."""
    for headers, path in values_at(document.data, "errors.*.headers"):
        earlier: set[str] = set()
        for name, value in headers.items():
            if reason := _why_not_header(name, earlier):
                document.report(errors.BadName(name=shown(name), kind="a header", reason=reason), (*path, name), "key")
            elif not re.fullmatch(r"[\t -~]*", value) or value != value.strip():
                document.report_wrong((*path, name), "one line of ASCII with no space at either end", ascii(value))
            earlier.add(name.lower())


def _why_not_header(name: str, earlier: set[str]) -> str | None:
    if not re.fullmatch(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+", name):
        return "HTTP allows only ASCII letters, digits and a few signs such as `-`"
    if name.lower() in _HEADERS_OF_THE_BODY:
        return "it describes the body, and is set when that is sent"
    return "the error has it already, in another case" if name.lower() in earlier else None
