"""Makes Django REST framework answer its failures with problems, and leaves its crashes to Django."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.http import Http404, HttpResponse
from django.utils import translation
from rest_framework import exceptions
from rest_framework.fields import get_error_detail
from rest_framework.views import set_rollback

from ..answers import _MEDIA_TYPE, _answer, _bare_problem, _catalog_problem, _crash_problem, _encoded, _invalid_request
from ..openapi import _allow_problems, _any_problem, _for_openapi_30, _one_of_or_other, _operations, _responses


def exception_handler(exception: Exception, context: dict[str, Any]) -> Any:
    """For the setting `EXCEPTION_HANDLER`. None leaves a crash to Django."""
    request = context.get("request")
    line = f"{request.method} {request.path!r}" if request else "A request"
    if not (problem := _answer(_as_catalogued(exception), _convert, line, translation)):
        return None
    set_rollback()
    return _response(problem)


def handler400(request: Any, exception: Exception) -> Any:
    return _refused(exception, exceptions.ParseError())


def handler403(request: Any, exception: Exception) -> Any:
    return _refused(exception, exceptions.PermissionDenied())


def handler404(request: Any, exception: Exception) -> Any:
    return _refused(exception, exceptions.NotFound())


def handler500(request: Any) -> Any:
    """Django has reported the crash by now, and logs it next."""
    return _response(_crash_problem(sys.exc_info()[1] or Exception(), _convert, translation))


def responses(*errors: type[BaseException] | str) -> dict[Any, Any]:
    """For drf-spectacular's `extend_schema`: these errors and their descendants, and any other problem."""
    from drf_spectacular.settings import spectacular_settings
    from drf_spectacular.utils import OpenApiExample, OpenApiResponse

    described = {("default", _MEDIA_TYPE): OpenApiResponse(_any_problem(), "Any other failure.")}
    for status, response in _responses(errors).items():
        content = response.get("content", {}).get(_MEDIA_TYPE, {"schema": {}, "examples": {}})
        schema = _one_of_or_other(content["schema"].get("oneOf", [content["schema"]]), [*content["examples"]])
        schema = _for_openapi_30(schema) if str(spectacular_settings.OAS_VERSION).startswith("3.0") else schema
        examples = [OpenApiExample(name, **example) for name, example in content["examples"].items()]
        described[status, _MEDIA_TYPE] = OpenApiResponse(
            schema if examples else None, response["description"], examples
        )
    return described


def document_problems(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """For drf-spectacular's `POSTPROCESSING_HOOKS`: says that every operation may answer with a problem."""
    for operation in _operations(result):
        _allow_problems(operation)
    return result


def _refused(exception: Exception, stand_in: Any) -> Any:
    """Outside DRF, Django does not show an exception's text, which may list the project's URLs."""
    known = exception if _catalog_problem(exception, translation) else stand_in
    return _response(_crash_problem(known, lambda _: _convert(stand_in), translation))


def _as_catalogued(exception: Exception) -> Any:
    """An entry may name one of Django's errors, or the one that DRF makes of it."""
    drfs = _as_drfs(exception)
    return exception if drfs is exception or _catalog_problem(exception, translation) else drfs


def _as_drfs(exception: BaseException) -> Any:
    if isinstance(exception, ValidationError):
        return exceptions.ValidationError(get_error_detail(exception))
    if isinstance(exception, (Http404, PermissionDenied)):
        cls = exceptions.NotFound if isinstance(exception, Http404) else exceptions.PermissionDenied
        # The resolver's 404 holds every pattern that it tried.
        return cls(*(text for text in exception.args[:1] if not isinstance(text, dict)))
    return exceptions.ParseError() if isinstance(exception, BadRequest) else exception


def _convert(exception: BaseException) -> Any:
    if not isinstance(error := _as_drfs(exception), exceptions.APIException):
        return None
    if isinstance(error, exceptions.ValidationError):
        return _invalid_request(error.status_code, list(_faults(error.detail, ())))
    wait = getattr(error, "wait", None)
    headers = {"WWW-Authenticate": getattr(error, "auth_header", None), "Retry-After": wait and f"{int(wait)}"}
    return _bare_problem(error.status_code, {name: value for name, value in headers.items() if value}, error.detail)


def _faults(detail: Any, keys: tuple[Any, ...]) -> Iterator[tuple[Any, str]]:
    """A list holds the texts for one place, or else what is wrong with each item."""
    if isinstance(detail, dict | list):
        for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            is_text_in_list = isinstance(detail, list) and isinstance(inner, str)
            yield from _faults(inner, keys if is_text_in_list else (*keys, key))
    else:
        yield keys, str(detail)


def _response(problem: Any) -> Any:
    """DRF's own `Response` would be a web page for a browser. Tests read `data` from it."""
    content, status, headers = _encoded(problem, translation)
    response: Any = HttpResponse(content, status=status, headers=headers)
    response.data = problem[2]
    return response
