"""Puts the catalog's errors into an app's OpenAPI document."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from .catalog import entry_of, is_generated, is_generated_class
from .serialisation import to_problem, with_retry_after

Json = dict[str, Any]
Problem = tuple[int, dict[str, str], Json]

MEDIA_TYPE = "application/problem+json"
_SCHEMAS = "#/components/schemas/"
_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_TEXT = {"type": "string"}
_ANY_PROBLEM: Json = {
    "type": "object",
    "properties": {"title": _TEXT, "status": {"type": "integer"}, "detail": _TEXT},
    "required": ["title", "status"],
}
_RECORD = {"type": "object", "properties": {"where": _TEXT, "what": _TEXT}, "required": ["where", "what"]}
_INVALID_REQUEST: Json = {
    "type": "object",
    "properties": {**_ANY_PROBLEM["properties"], "problems": {"type": "array", "items": _RECORD}},
    "required": ["title", "status", "problems"],
}
_FASTAPIS_OWN = {"application/json": {"schema": {"$ref": f"{_SCHEMAS}HTTPValidationError"}}}


class Sent(NamedTuple):
    """An error as the API sends it."""

    status: int
    # Its key under `components.schemas`.
    component: str
    ancestors: tuple[str, ...]
    response: Json
    headers: Mapping[str, str] = {}


class Api(NamedTuple):
    errors: Mapping[str, Sent]
    on_validation: str | None = None
    problems_form: str = "records"
    # The entries of each hand-written class, by its dotted path.
    classes: Mapping[str, tuple[str, ...]] = {}


def responses_for(api: Api, errors: Iterable[type | str]) -> dict[int | str, Json]:
    """The schemas stand inline, so they are right with or without `complete`."""
    names = [name for error in errors for name in _family_of(api, error)]
    by_status: dict[int, list[str]] = {}
    for name in dict.fromkeys(names):
        by_status.setdefault(api.errors[name].status, []).append(name)
    return {status: _choice(api, group) for status, group in sorted(by_status.items())}


def _family_of(api: Api, error: type | str) -> list[str]:
    tops = _entries_of(api, error)
    family = [name for name, sent in api.errors.items() if any(top in (name, *sent.ancestors) for top in tops)]
    if family:
        return family
    if any(top in names for top in tops for names in api.classes.values()):
        raise TypeError(f"{tops[0]} is hand-written, and is sent only if its entry has an `http_status`")
    raise TypeError(f"{error!r} is not an error class of this catalog, nor the name of one")


def _entries_of(api: Api, error: type | str) -> list[str]:
    if isinstance(error, str):
        return [error]
    if is_generated_class(error):
        return [entry_of(error).name]
    return [name for path, names in api.classes.items() if _leads_to(path, error) for name in names]


def _leads_to(path: str, cls: type) -> bool:
    """A package may re-export the class, as `fastapi` does its `HTTPException`."""
    module, _, name = path.rpartition(".")
    own_path = f"{getattr(cls, '__module__', '')}.{getattr(cls, '__qualname__', '')}"
    return path == own_path or getattr(sys.modules.get(module), name, None) is cls


def own_problem(api: Api, exception: BaseException, described: Mapping[str, Any] | None) -> Problem | None:
    """None unless the exception is itself an error of the catalog. `described` is what `describe` says of it."""
    inherited = to_problem(exception) if is_generated(exception) else None
    sent = api.errors.get(described["name"]) if described else None
    if not described or not sent or (inherited and entry_of(exception).name not in sent.ancestors):
        return inherited
    # A hand-written class's text may hold anything, so its body starts from its entry's example.
    name = described["name"]
    example = sent.response["content"][MEDIA_TYPE]["examples"][name]["value"] if "content" in sent.response else {}
    body = example | {"name": name, "hint": described["hint"]}
    if inherited:
        public = inherited[2]
        # Any hint but the entry's fixed one may show a private field.
        hint = body["hint"] if body["hint"] == example.get("hint") else public["hint"]
        body |= {"detail": public["detail"], "hint": hint, "fields": public["fields"]}
    return sent.status, with_retry_after(sent.headers, body.get("fields", {})), body


def names_in(response: Mapping[str, Any]) -> list[str]:
    """The errors of a response that `responses_for` made."""
    return list(response.get("content", {}).get(MEDIA_TYPE, {}).get("examples", ()))


def _choice(api: Api, names: list[str]) -> Json:
    responses = [deepcopy(api.errors[name].response) for name in names]
    if len(responses) == 1:
        return responses[0]
    headers = {key: header for response in responses for key, header in response.get("headers", {}).items()}
    # A status such as 304 has no body.
    contents = [response["content"][MEDIA_TYPE] for response in responses if "content" in response]
    content = {
        "schema": {"oneOf": [content["schema"] for content in contents]},
        "examples": {name: example for content in contents for name, example in content["examples"].items()},
    }
    lines = [f"- `{name}`: {response['description']}" for name, response in zip(names, responses, strict=True)]
    return {
        "description": "\n".join(lines),
        **({"headers": headers} if headers else {}),
        **({"content": {MEDIA_TYPE: content}} if contents else {}),
    }


def complete(api: Api, document: Json) -> None:
    """Adds the failures that no route declares, and gives each error's schema one place."""
    schemas = document.setdefault("components", {}).setdefault("schemas", {})
    for item in document.get("paths", {}).values():
        for operation in (item[method] for method in _METHODS if method in item):
            _complete_operation(api, operation, schemas)
    for name in ("HTTPValidationError", "ValidationError"):
        if "loc" in repr(schemas.get("ValidationError")) and f"{_SCHEMAS}{name}'" not in repr(document):
            schemas.pop(name, None)


def _complete_operation(api: Api, operation: Json, schemas: Json) -> None:
    responses = operation.setdefault("responses", {})
    had_own = responses.get("422", {}).get("content") == _FASTAPIS_OWN
    if had_own:
        del responses["422"]
    is_validated = had_own or "parameters" in operation or "requestBody" in operation
    declared = {status: [name for name in names_in(item) if name in api.errors] for status, item in responses.items()}
    if is_validated and api.on_validation:
        declared.setdefault(str(api.errors[api.on_validation].status), []).append(api.on_validation)
    # FastAPI drops every null from a document, so the declared responses are written anew.
    for status, names in declared.items():
        if names:
            _add(responses, status, _with_references(api, list(dict.fromkeys(names)), schemas))
    if is_validated and not api.on_validation:
        known = responses["422"]["content"][MEDIA_TYPE] if declared.get("422") else {}
        schema = {"anyOf": [_INVALID_REQUEST, known.get("schema", _ANY_PROBLEM)]}
        _add(responses, "422", _problem("The request is not valid.", known | {"schema": schema}))
    responses.setdefault("default", {"description": "Any other failure."})
    # A status that the route describes itself no longer falls under `default`.
    for status, response in responses.items():
        if str(status).startswith(("4", "5", "default")) and "$ref" not in response:
            response.setdefault("content", {}).setdefault(MEDIA_TYPE, {"schema": deepcopy(_ANY_PROBLEM)})
    operation["responses"] = dict(sorted(responses.items()))


def _problem(description: str, content: Json) -> Json:
    return {"description": description, "content": {MEDIA_TYPE: deepcopy(content)}}


def _add(responses: Json, status: str, ours: Json) -> None:
    """What the route says itself about this status stays."""
    theirs = responses.get(status, {})
    is_described = theirs and not names_in(theirs)
    responses[status] = theirs | ours | {"description": (theirs if is_described else ours)["description"]}
    for key in ("headers", "content"):
        if key in theirs:
            responses[status][key] = theirs[key] | ours.get(key, {})


def _with_references(api: Api, names: list[str], schemas: Json) -> Json:
    response = _choice(api, names)
    content = response["content"][MEDIA_TYPE]
    inline = content["schema"].get("oneOf", [content["schema"]])
    references = {}
    for name, schema in zip(names, inline, strict=True):
        key = api.errors[name].component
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
