"""Puts the catalog's errors into an app's OpenAPI document."""

from typing import TYPE_CHECKING, Any, TypeAlias

from .answers import _MEDIA_TYPE, _catalog_problem, _Problem
from .catalog import _DESCRIPTIONS, _ON_VALIDATION, _RESPONSES, WITH
from .describing import _entries_for

if TYPE_CHECKING:
    _Json: TypeAlias = dict[str, Any]

_SCHEMAS = "#/components/schemas/"


def _any_problem(*, is_invalid_request: bool = False) -> _Json:
    members: _Json = {"title": {"type": "string"}, "status": {"type": "integer"}, "detail": {"type": "string"}}
    if not is_invalid_request:
        return {"type": "object", "properties": members, "required": ["title", "status"]}
    texts = {"where": {"type": "string"}, "what": {"type": "string"}}
    members["problems"] = {"type": "array", "items": {"type": "object", "properties": texts, "required": [*texts]}}
    return {"type": "object", "properties": members, "required": ["title", "status", "problems"]}


def _responses(errors: tuple[Any, ...]) -> dict[Any, _Json]:
    by_status: dict[int, list[str]] = {}
    for name in dict.fromkeys(name for error in errors for name in _family(error)):
        by_status.setdefault(_RESPONSES[name]["status"], []).append(name)
    return {status: _choice(names) for status, names in sorted(by_status.items())}


def _family(error: Any) -> list[str]:
    generated = [cls.__name__ for cls in getattr(error, "__mro__", ()) if "_catalog_entry" in vars(cls)]
    tops = {error} if isinstance(error, str) else set(generated[:1])
    if WITH.handwritten:
        if not tops and isinstance(error, type):
            tops = {entry["name"] for entry in _entries_for(error)}
    if family := [name for name, sent in _RESPONSES.items() if tops & {name, *sent["ancestors"]}]:
        return family
    if WITH.handwritten:
        if unsent := [entry["name"] for entry in _DESCRIPTIONS if entry["name"] in tops]:
            raise TypeError(f"{unsent[0]} is hand-written, and is sent only if its entry has an `http_status`")
    raise TypeError(f"{error!r} is not an error class of this catalog, nor the name of one")


def _names_in(response: _Json) -> list[str]:
    """The errors of a response that `responses` made."""
    return list(response.get("content", {}).get(_MEDIA_TYPE, {}).get("examples", ()))


def _is_declared(exception: BaseException, problem: _Problem, declared: dict[Any, _Json]) -> bool:
    """Only an error of the catalog needs to be."""
    status, _, body = problem
    if "name" not in body or not _catalog_problem(exception):
        return True
    names = [name for response in declared.values() for name in _names_in(response)]
    return status in declared if status in (204, 205, 304) else body["name"] in names


def _choice(names: list[str]) -> _Json:
    from copy import deepcopy

    described: list[_Json] = [deepcopy(_RESPONSES[name]["response"]) for name in names]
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


def _operations(document: _Json) -> list[_Json]:
    methods = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
    return [item[method] for item in document.get("paths", {}).values() for method in methods if method in item]


def _complete(document: _Json) -> _Json:
    """Adds the failures that no route declares, and gives each error's schema one place."""
    schemas = document.setdefault("components", {}).setdefault("schemas", {})
    for operation in _operations(document):
        _complete_operation(operation, schemas)
    for name in ("HTTPValidationError", "ValidationError"):
        if "loc" in repr(schemas.get("ValidationError")) and f"{_SCHEMAS}{name}'" not in repr(document):
            schemas.pop(name, None)
    return document


def _complete_operation(operation: _Json, schemas: _Json) -> None:
    described = operation.setdefault("responses", {})
    fastapis_own = {"application/json": {"schema": {"$ref": f"{_SCHEMAS}HTTPValidationError"}}}
    if had_own := described.get("422", {}).get("content") == fastapis_own:
        del described["422"]
    is_validated = had_own or "parameters" in operation or "requestBody" in operation
    declared = {status: [name for name in _names_in(item) if name in _RESPONSES] for status, item in described.items()}
    if WITH.on_validation:
        if is_validated:
            declared.setdefault(str(_RESPONSES[_ON_VALIDATION.__name__]["status"]), []).append(_ON_VALIDATION.__name__)
    # FastAPI drops every null from a document, so the declared responses are written anew.
    for status, names in declared.items():
        if names:
            _add(described, status, _with_references(list(dict.fromkeys(names)), schemas))
    if not WITH.on_validation:
        if is_validated:
            known = described["422"]["content"][_MEDIA_TYPE] if declared.get("422") else {}
            options = [_any_problem(is_invalid_request=True), known.get("schema", _any_problem())]
            content = known | {"schema": {"anyOf": options}}
            _add(described, "422", {"description": "The request is not valid.", "content": {_MEDIA_TYPE: content}})
    _allow_problems(operation)


def _allow_problems(operation: _Json) -> None:
    described = operation.setdefault("responses", {})
    described.setdefault("default", {"description": "Any other failure."})
    # A status that the route describes itself no longer falls under `default`.
    for status, response in described.items():
        if str(status).startswith(("4", "5", "default")) and "$ref" not in response:
            response.setdefault("content", {}).setdefault(_MEDIA_TYPE, {"schema": _any_problem()})
    operation["responses"] = dict(sorted(described.items()))


def _add(described: _Json, status: str, ours: _Json) -> None:
    """What the route says itself about this status stays."""
    theirs = described.get(status, {})
    names = [name for name in _names_in(theirs) if name in _RESPONSES]
    is_described = theirs and theirs["description"] != _choice(names)["description"]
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
        key = _RESPONSES[name].get("component", name)
        # One of the app's own models may have the name.
        while schemas.setdefault(key, schema) != schema:
            key += "Problem"
        references[name] = _SCHEMAS + key
    options = [{"$ref": reference} for reference in references.values()]
    content["schema"] = _one_of_or_other(options, names)
    if len(options) > 1:
        content["schema"]["discriminator"] = {"propertyName": "name", "mapping": references}
    return response


def _one_of_or_other(schemas: list[_Json], names: list[str]) -> _Json:
    """Any route may raise one of the framework's errors with this status, or an error that it does not declare."""
    is_declared = {"properties": {"name": {"enum": names}}, "required": ["name"]}
    return {"oneOf": [*schemas, _any_problem() | {"not": is_declared}]}


def _for_openapi_30(schema: Any) -> Any:
    """That version lacks `const`, `prefixItems` and the type `null`."""
    if not isinstance(schema, dict):
        return [*map(_for_openapi_30, schema)] if isinstance(schema, list) else schema
    if schema == {"type": "null"}:
        return {"type": "string", "nullable": True, "enum": [None]}
    older = {key: _for_openapi_30(value) for key, value in schema.items() if key not in ("const", "prefixItems")}
    if "properties" in schema:
        older["properties"] = {name: _for_openapi_30(value) for name, value in schema["properties"].items()}
    items = {"items": older.get("items", {})} if schema.get("type") == "array" else {}
    return older | items | ({"enum": [schema["const"]]} if "const" in schema else {})
