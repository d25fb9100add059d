"""Puts the catalog's errors into an app's OpenAPI document."""

from copy import deepcopy
from typing import Any

from ..catalog import _DESCRIPTIONS, WITH
from ..describing import _entries_for
from .answers import _MEDIA_TYPE, _ON_VALIDATION, _SENT

_Json = dict[str, Any]
_SCHEMAS = "#/components/schemas/"
_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_TEXT = {"type": "string"}
_MEMBERS = {"title": _TEXT, "status": {"type": "integer"}, "detail": _TEXT}
_ANY_PROBLEM: _Json = {"type": "object", "properties": _MEMBERS, "required": ["title", "status"]}
_RECORD = {"type": "object", "properties": {"where": _TEXT, "what": _TEXT}, "required": ["where", "what"]}
_PROBLEMS = {"problems": {"type": "array", "items": _RECORD}}
_INVALID_REQUEST = {"type": "object", "properties": _MEMBERS | _PROBLEMS, "required": ["title", "status", "problems"]}


def responses(*errors: type[BaseException] | str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, for these errors and their descendants. Each is a class, or an entry's name."""
    by_status: dict[int, list[str]] = {}
    for name in dict.fromkeys(name for error in errors for name in _family(error)):
        by_status.setdefault(_SENT[name]["status"], []).append(name)
    return {status: _choice(names) for status, names in sorted(by_status.items())}


def _family(error: Any) -> list[str]:
    generated = [cls.__name__ for cls in getattr(error, "__mro__", ()) if "_catalog_entry" in vars(cls)]
    tops = {error} if isinstance(error, str) else set(generated[:1])
    if WITH.handwritten:
        if not tops and isinstance(error, type):
            tops = {entry["name"] for entry in _entries_for(error)}
    if family := [name for name, sent in _SENT.items() if tops & {name, *sent["ancestors"]}]:
        return family
    if WITH.handwritten:
        if unsent := [entry["name"] for entry in _DESCRIPTIONS if entry["name"] in tops]:
            raise TypeError(f"{unsent[0]} is hand-written, and is sent only if its entry has an `http_status`")
    raise TypeError(f"{error!r} is not an error class of this catalog, nor the name of one")


def _names_in(response: _Json) -> list[str]:
    """The errors of a response that `responses` made."""
    return list(response.get("content", {}).get(_MEDIA_TYPE, {}).get("examples", ()))


def _choice(names: list[str]) -> _Json:
    described: list[_Json] = [deepcopy(_SENT[name]["response"]) for name in names]
    if len(described) == 1:
        return described[0]
    headers = {key: header for response in described for key, header in response.get("headers", {}).items()}
    # A status such as 304 has no body.
    contents = [response["content"][_MEDIA_TYPE] for response in described if "content" in response]
    content = {
        "schema": {"oneOf": [content["schema"] for content in contents]},
        "examples": {name: example for content in contents for name, example in content["examples"].items()},
    }
    lines = [f"- `{name}`: {response['description']}" for name, response in zip(names, described, strict=True)]
    return {
        "description": "\n".join(lines),
        **({"headers": headers} if headers else {}),
        **({"content": {_MEDIA_TYPE: content}} if contents else {}),
    }


def _complete(document: _Json) -> None:
    """Adds the failures that no route declares, and gives each error's schema one place."""
    schemas = document.setdefault("components", {}).setdefault("schemas", {})
    for item in document.get("paths", {}).values():
        for operation in (item[method] for method in _METHODS if method in item):
            _complete_operation(operation, schemas)
    for name in ("HTTPValidationError", "ValidationError"):
        if "loc" in repr(schemas.get("ValidationError")) and f"{_SCHEMAS}{name}'" not in repr(document):
            schemas.pop(name, None)


def _complete_operation(operation: _Json, schemas: _Json) -> None:
    described = operation.setdefault("responses", {})
    fastapis_own = {"application/json": {"schema": {"$ref": f"{_SCHEMAS}HTTPValidationError"}}}
    if had_own := described.get("422", {}).get("content") == fastapis_own:
        del described["422"]
    is_validated = had_own or "parameters" in operation or "requestBody" in operation
    declared = {status: [name for name in _names_in(item) if name in _SENT] for status, item in described.items()}
    if WITH.on_validation:
        if is_validated:
            declared.setdefault(str(_SENT[_ON_VALIDATION.__name__]["status"]), []).append(_ON_VALIDATION.__name__)
    # FastAPI drops every null from a document, so the declared responses are written anew.
    for status, names in declared.items():
        if names:
            _add(described, status, _with_references(list(dict.fromkeys(names)), schemas))
    if not WITH.on_validation:
        if is_validated:
            known = described["422"]["content"][_MEDIA_TYPE] if declared.get("422") else {}
            content = deepcopy(known | {"schema": {"anyOf": [_INVALID_REQUEST, known.get("schema", _ANY_PROBLEM)]}})
            _add(described, "422", {"description": "The request is not valid.", "content": {_MEDIA_TYPE: content}})
    described.setdefault("default", {"description": "Any other failure."})
    # A status that the route describes itself no longer falls under `default`.
    for status, response in described.items():
        if str(status).startswith(("4", "5", "default")) and "$ref" not in response:
            response.setdefault("content", {}).setdefault(_MEDIA_TYPE, {"schema": deepcopy(_ANY_PROBLEM)})
    operation["responses"] = dict(sorted(described.items()))


def _add(described: _Json, status: str, ours: _Json) -> None:
    """What the route says itself about this status stays."""
    theirs = described.get(status, {})
    is_described = theirs and not _names_in(theirs)
    described[status] = theirs | ours | {"description": (theirs if is_described else ours)["description"]}
    for key in ("headers", "content"):
        if key in theirs:
            described[status][key] = theirs[key] | ours.get(key, {})


def _with_references(names: list[str], schemas: _Json) -> _Json:
    response = _choice(names)
    content = response["content"][_MEDIA_TYPE]
    inline = content["schema"].get("oneOf", [content["schema"]])
    references = {}
    for name, schema in zip(names, inline, strict=True):
        key = _SENT[name].get("component", name)
        # One of the app's own models may have the name.
        while schemas.setdefault(key, schema) != schema:
            key += "Problem"
        references[name] = _SCHEMAS + key
    options = [{"$ref": reference} for reference in references.values()]
    # Any route may raise an HTTPException with this status, or an error that it does not declare.
    is_declared = {"properties": {"name": {"enum": names}}, "required": ["name"]}
    content["schema"] = {"oneOf": [*options, deepcopy(_ANY_PROBLEM) | {"not": is_declared}]}
    if len(options) > 1:
        content["schema"]["discriminator"] = {"propertyName": "name", "mapping": references}
    return response
