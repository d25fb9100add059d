"""Makes a FastAPI app answer every failure with a problem."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from http.client import responses as phrases
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from pydantic_core.core_schema import ErrorType
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .building import build
from .catalog import catalog, entry_of, is_generated
from .classifying import classify
from .openapi import MEDIA_TYPE, Api, names_in
from .validation import problems_of
from .wire import to_problem

_logger = logging.getLogger(__name__.rsplit(".", 2)[0])
_UNDECLARED = "errdex.undeclared"


def answer_with_problems(app: FastAPI, api: Api, *, strict: bool) -> None:
    async def invalid_request(request: Request, exception: Any) -> Response:
        problems = problems_of(exception.errors(), api.problems_form, get_args(ErrorType))
        if api.on_validation is None:
            return _bare(422, detail="The request is not valid.", problems=problems)
        return _response(*to_problem(build(catalog().by_name[api.on_validation], {"problems": problems})))

    app.add_exception_handler(RequestValidationError, invalid_request)
    app.add_exception_handler(HTTPException, _answer_to_framework)
    # This handler runs outside all middleware, so it is left only the failures of the middleware itself.
    app.add_exception_handler(Exception, _answer)
    app.user_middleware.append(Middleware(_Innermost, strict=strict))


class _Innermost:
    """Answers inside the app's middleware, so that the answer gets its CORS headers."""

    def __init__(self, app: ASGIApp, strict: bool) -> None:
        self._app = app
        self._is_strict = strict

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        can_answer = scope["type"] == "http"

        async def noting_the_start(message: Message) -> None:
            nonlocal can_answer
            can_answer = False
            await send(message)

        try:
            await self._app(scope, receive, noting_the_start)
        except Exception as exception:
            if not can_answer:
                raise
            if self._is_strict and is_generated(exception) and entry_of(exception).name not in _declared(scope):
                scope[_UNDECLARED] = True
                raise
            response = await _answer(Request(scope), exception)
            await response(scope, receive, send)


def _declared(scope: Scope) -> set[str]:
    # Newer releases of FastAPI keep what `include_router` adds apart from the route.
    route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
    return {name for response in getattr(route, "responses", {}).values() for name in names_in(response)}


async def _answer(request: Request, exception: Exception) -> Response:
    if isinstance(exception, HTTPException):
        return await _answer_to_framework(request, exception)
    error = None if _UNDECLARED in request.scope else classify(exception)
    response = _bare(500) if error is None else _response(*to_problem(error))
    if error is not exception or response.status_code >= 500:
        _logger.error("%s %r failed", request.method, request.scope["path"], exc_info=exception)
    return response


async def _answer_to_framework(request: Request, exception: Any) -> Response:
    if exception.status_code < 400:
        return await http_exception_handler(request, exception)
    # A problem's `detail` must be text, and FastAPI's may be any JSON.
    key = "detail" if isinstance(exception.detail, str) else "details"
    return _bare(exception.status_code, exception.headers, **{key: exception.detail})


def _bare(status: int, headers: Mapping[str, str] | None = None, /, **members: object) -> Response:
    kept = {name: value for name, value in (headers or {}).items() if name.lower() != "content-type"}
    return _response(status, kept, {"title": phrases.get(status, "Error"), "status": status, **members})


def _response(status: int, headers: Mapping[str, str], body: object) -> Response:
    return Response(json.dumps(body, default=str), status, headers, MEDIA_TYPE)
