"""Decides the problem that answers a failure. `tables.py` gives the values at the end."""

import http
from typing import Any, get_args

from pydantic_core.core_schema import ErrorType

from ..catalog import WITH
from ..describing import _description, _response_status
from ..entries import _entry, _name
from ..finding import _build
from ..matching import _quietly
from ..sending import _problem, _with_retry_after
from ..values import _members

_MEDIA_TYPE = "application/problem+json"
# A status, headers and a body.
_Problem = tuple[int, dict[str, str], dict[str, Any]]


def _bare_problem(status: int, headers: Any = None, /, **members: object) -> _Problem:
    title = next((known.phrase for known in http.HTTPStatus if known == status), "Error")
    return status, dict(headers or {}), {"title": title, "status": status, **members}


def _own_problem(exception: BaseException) -> _Problem | None:
    """None unless the exception is itself an error of the catalog."""
    problem = _problem(exception) if "summary" in _entry(exception) else None
    if WITH.handwritten:
        described = _quietly(_description, exception)
        sent = _SENT.get(described["name"], {}) if described else {}
        if described and sent and (problem is None or _name(exception) in sent["ancestors"]):
            if described.get("quotes_text") and not _response_status(exception):
                described["hint"] = None  # It would send a part of the exception's text.
            return _handwritten_problem(described, sent, problem and problem[2])
    return problem


def _handwritten_problem(described: dict[str, Any], sent: dict[str, Any], inherited: Any) -> _Problem:
    """A hand-written class's text may hold anything, so its body starts from its entry's example."""
    name, content = described["name"], sent["response"].get("content")
    example = content[_MEDIA_TYPE]["examples"][name]["value"] if content else {}
    body = example | {"name": name, "hint": described["hint"]}
    if inherited:
        # Any hint but the entry's fixed one may show a private field.
        hint = body["hint"] if body["hint"] == example.get("hint") else inherited["hint"]
        body |= {"detail": inherited["detail"], "hint": hint, "fields": inherited["fields"]}
    return sent["status"], _with_retry_after(sent.get("headers", {}), body.get("fields", {}).get("retry_after")), body


def _leaves(exception: BaseException) -> list[BaseException]:
    members = () if _entry(exception) else _members(exception)
    return [leaf for member in members for leaf in _leaves(member)] or [exception]


def _invalid_request(failures: list[Any]) -> _Problem:
    """Says where the request is invalid and what is wrong there, without the values that were sent."""
    records = [{"where": ".".join(map(str, item.get("loc", ()))), "what": _what_is_wrong(item)} for item in failures]
    if WITH.on_validation:
        lines = [f"{record['where']}: {record['what']}" for record in records]
        mapping = {record["where"]: record["what"] for record in records}
        forms = {"records": records, "lines": lines, "text": "; ".join(lines), "mapping": mapping}
        return _problem(_build(_ON_VALIDATION, {"problems": forms[_PROBLEMS_FORM]}))
    else:
        return _bare_problem(422, detail="The request is not valid.", problems=records)


def _what_is_wrong(failure: dict[str, Any]) -> str:
    # What pydantic fills a message with from the model. Anything else, such as a validator's text, may quote the input.
    from_the_model = {
        *("gt", "ge", "lt", "le", "multiple_of", "max_digits", "decimal_places", "whole_digits", "pattern"),
        *("min_length", "max_length", "actual_length", "field_type", "class_name", "discriminator"),
        *("expected", "expected_schemes", "expected_version"),
    }
    kind = failure.get("type")
    is_safe = kind in get_args(ErrorType) and kind != "value_error" and from_the_model >= {*(failure.get("ctx") or ())}
    return str(failure.get("msg")) if is_safe else f"The value is not valid ({kind})"


_ON_VALIDATION: type[BaseException] = BaseException
_PROBLEMS_FORM: str = ""
# What the API sends for each error.
_SENT: dict[str, dict[str, Any]] = {}
