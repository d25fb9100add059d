"""Summaries and descriptions that were docstrings for Sphinx. The catalog keeps them so, for autodoc."""

import re
from dataclasses import replace
from textwrap import dedent

from errdex.model.catalog import Catalog
from errdex.model.error import ErrorClass

_MARKUP = re.compile(
    r"""
      (?<![\w:]) :[\w:+-]+: `(?P<target>[^`]+)`
    | ^\.\.\ (?P<directive>[\w-]+):: \ *(?P<argument>.*) (?P<body>(?:\n+[ \t]+\S.*)*)
    | ^:(?:param|ivar|cvar|var)\ (?:[^:\n]*\ )?(?P<name>\w+):
    | (?P<ticks>`+) (?s:.+?) (?P=ticks)  # code, in which all of that is text
    """,
    re.VERBOSE | re.MULTILINE,
)
_VERSION_LABELS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "deprecated": "Deprecated since version",
}


def has_sphinx_markup(text: str) -> bool:
    return ":" in text and not all(match["ticks"] for match in _MARKUP.finditer(text))


def without_sphinx_markup(catalog: Catalog) -> Catalog:
    project = catalog.project._replace(description=_as_markdown(catalog.project.description))
    return replace(catalog, project=project, errors={name: _error(error) for name, error in catalog.errors.items()})


def _error(error: ErrorClass) -> ErrorClass:
    texts = (error.summary, error.description, *(field.summary for field in error.fields.values()))
    if not any(map(has_sphinx_markup, filter(None, texts))):
        return error
    error = error.with_fields(lambda field: field._replace(summary=_as_markdown(field.summary)))
    return error._replace(summary=str(_as_markdown(error.summary)), description=_as_markdown(error.description))


def _as_markdown(text: str | None) -> str | None:
    return text and _MARKUP.sub(_replacement, text)


def _replacement(match: re.Match[str]) -> str:
    if target := match["target"]:
        title, has_title, _ = target.rpartition(" <")
        name = target.rpartition(".")[2] if target.startswith("~") else target
        return title if has_title and target.endswith(">") else f"`{name.lstrip('~!.')}`"
    if match["directive"]:
        return _directive(match["directive"], match["argument"], dedent(match["body"]).strip("\n"))
    return f"- `{match['name']}`:" if match["name"] else match[0]


def _directive(name: str, argument: str, body: str) -> str:
    if name in ("code", "code-block", "sourcecode"):
        return f"```{argument}\n{body}\n```"
    if name in _VERSION_LABELS:
        version, _, argument = argument.partition(" ")
        label = f"{_VERSION_LABELS[name]} {version}"
    else:
        label = name.replace("seealso", "see also").capitalize()
    text = _as_markdown(f"{argument}\n{body}".strip())
    return f"{label}: {text}" if text else f"{label}."
