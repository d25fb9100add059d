"""Decides the problem that answers a failure, whatever the web framework."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from .catalog import _LANGUAGE, _ON_VALIDATION, _PROBLEMS_FORM, _SENT, WITH
from .classifying import _matched, classify_exception
from .describing import _description
from .entries import _entry, _fact, _name
from .finding import _build
from .matching import _quietly
from .sending import _problem, _PublicView, _with_retry_after
from .values import _members

if TYPE_CHECKING:
    # A status, headers and a body.
    _Problem: TypeAlias = tuple[int, dict[str, str], dict[str, Any]]

if TYPE_CHECKING:
    # Gives what the framework says of one of its own errors, and None for any other.
    _Convert: TypeAlias = Callable[[Any], _Problem | None]

_MEDIA_TYPE = "application/problem+json"


def _answer(exception: BaseException, convert: _Convert, request: str, translations: Any) -> _Problem | None:
    """None for a crash. A group is answered as its first member, unless it holds a crash."""
    first, *others = _leaves(exception)
    if not (problem := _known_problem(first, convert, translations)) or not all(
        _known_problem(item, convert, translations) for item in others
    ):
        return None
    is_unforeseen = problem[0] >= 500
    if WITH.classification:
        is_unforeseen = is_unforeseen or not (_entry(first) or convert(first) or _catalog_problem(first, translations))
    if is_unforeseen and not convert(first):
        _log_failure(request, exception, problem)
    return problem


def _crash_problem(exception: BaseException, convert: _Convert, translations: Any = None) -> _Problem:
    """A framework also takes for a crash what was raised where it calls no handler."""
    if not _members(exception) and (problem := _known_problem(exception, convert, translations)):
        return problem
    if WITH.classification:
        crashes = [leaf for leaf in _leaves(exception) if not _known_problem(leaf, convert, translations)]
        if crashes and (fallback := classify_exception(crashes[0])) is not None:
            return _problem(fallback, translations)
    return _bare_problem(500)


def _leaves(exception: BaseException) -> list[BaseException]:
    members = () if _entry(exception) else _members(exception)
    return [leaf for member in members for leaf in _leaves(member)] or [exception]


def _known_problem(exception: BaseException, convert: _Convert, translations: Any) -> _Problem | None:
    """The catalog's fallback does not count."""
    refusal = convert(exception)
    problem = _catalog_problem(exception, translations, is_refusal=bool(refusal))
    if refusal and _entry(exception):
        # A generated error gave its base a text that may show a private field.
        refusal = _bare_problem(_fact(exception, "http_status") or refusal[0], refusal[1])
    if refusal:
        return _with_entry(refusal, problem, translations)
    if WITH.classification:
        if problem is None and (matched := _matched(exception)) is not None:
            return _problem(matched, translations)
    return problem


def _with_entry(refusal: _Problem, entry: _Problem | None, translations: Any) -> _Problem:
    """A framework's error keeps its status, its words and its headers. Its entry adds the rest."""
    status, headers, body = refusal
    if WITH.on_validation:
        if "problems" in body and not (entry and entry[2]["code"]):
            return _as_validation_error(body["problems"], translations)
    if entry is None:
        return refusal
    added = {name: value for name, value in entry[1].items() if name.lower() not in map(str.lower, headers)}
    return status, added | headers, entry[2] | body | {"title": entry[2]["title"]}


def _catalog_problem(exception: BaseException, translations: Any = None, is_refusal: bool = False) -> _Problem | None:
    """None unless the exception is itself an error of the catalog."""
    problem = _problem(exception, translations) if "summary" in _entry(exception) else None
    if WITH.handwritten:
        found = "_catalog_entry" not in vars(type(exception)) and _quietly(_description, exception, translations)
        sent = found and _SENT.get(found["name"])
        if found and sent and (problem is None or _name(exception) in sent["ancestors"]):
            # A hand-written class's text may hold anything, so its body starts from its entry's.
            status, headers, body = sent["problem"]
            if WITH.translations:
                body = _PublicView().translated(body, None, translations, found["name"])
            # A hint with values would send a part of a text that is not sent itself.
            hint = None if found.get("quotes_text") and not is_refusal else found["hint"]
            if problem:
                # Any hint but the entry's fixed one may show a private field.
                hint = hint if hint == body["hint"] else problem[2]["hint"]
                body = body | {"detail": problem[2]["detail"], "fields": problem[2]["fields"]}
            return status, _with_retry_after(headers, body["fields"].get("retry_after")), body | {"hint": hint}
    return problem


def _bare_problem(status: int, headers: Any = None, detail: object = None) -> _Problem:
    from http.client import responses

    body: dict[str, Any] = {"title": responses.get(status, "Error"), "status": status}
    if detail is not None:
        # A problem's `detail` must be text.
        data = _PublicView().data(str(detail) if isinstance(detail, str) else detail)
        body["detail" if isinstance(data, str) else "details"] = data
    return status, dict(headers or {}), body


def _invalid_request(status: int, faults: list[tuple[Any, str]]) -> _Problem:
    """Each fault has the keys that lead to it, and what is wrong there."""
    records = [{"where": ".".join(map(str, keys)), "what": what} for keys, what in faults]
    return status, {}, _bare_problem(status)[2] | {"detail": "The request is not valid.", "problems": records}


def _as_validation_error(records: list[dict[str, str]], translations: Any) -> _Problem:
    lines = [": ".join(filter(None, record.values())) for record in records]
    mapping: dict[str, str] = {}
    for where, what in (record.values() for record in records):
        mapping[where] = f"{mapping[where]}; {what}" if where in mapping else what
    forms = {"records": records, "lines": lines, "text": "; ".join(lines), "mapping": mapping}
    return _problem(_build(_ON_VALIDATION, {"problems": forms[_PROBLEMS_FORM]}), translations)


def _log_failure(request: str, exception: BaseException, problem: _Problem) -> None:
    import logging

    # Sentry and its like take each record of the level ERROR for a fault of the server.
    level, code = logging.ERROR if problem[0] >= 500 else logging.WARNING, problem[2].get("code")
    logging.getLogger(__name__).log(level, "%s failed", request, exc_info=exception, extra={"error_code": code})


def _encoded(problem: _Problem, translations: Any) -> tuple[bytes, int, dict[str, str]]:
    """The content, the status and the headers of a response."""
    import json

    status, headers, body = problem
    kept = {name: value for name, value in headers.items() if name.lower() != "content-type"}
    if WITH.translations:
        varies = [kept.pop(name) for name in headers if name.lower() == "vary"]
        kept["Vary"] = ", ".join([*varies, "Accept-Language"])
        if "content-language" not in map(str.lower, kept):
            kept["Content-Language"] = (translations.get_language() or _LANGUAGE).replace("_", "-")
    if status < 200 or status in (204, 205, 304):
        return b"", status, kept
    return json.dumps(body).encode(), status, kept | {"Content-Type": _MEDIA_TYPE}
