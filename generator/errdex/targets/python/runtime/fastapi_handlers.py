"""Makes a FastAPI app answer every failure with a problem."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from functools import partial
from http.client import responses as phrases
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from pydantic_core.core_schema import ErrorType
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .catalog import catalog, is_generated
from .classifying import classify
from .construction import build
from .openapi import MEDIA_TYPE, Api, hand_written_problem, names_in
from .request_validation import problems_of
from .serialisation import to_problem

_logger = logging.getLogger(__name__.rsplit(".", 2)[0])
_UNDECLARED = "errdex.undeclared"

_Problem = tuple[int, dict[str, str], dict[str, Any]]
_Describe = Callable[[BaseException], Mapping[str, Any] | None]
_OwnProblem = Callable[[Exception], _Problem | None]


def answer_with_problems(app: FastAPI, api: Api, *, strict: bool, describe: _Describe | None = None) -> None:
    own_problem = partial(_own_problem, api, describe)

    async def invalid_request(request: Request, exception: Any) -> Response:
        problems = problems_of(exception.errors(), api.problems_form, get_args(ErrorType))
        if api.on_validation is None:
            return _bare(422, detail="The request is not valid.", problems=problems)
        return _response(*to_problem(build(catalog().by_name[api.on_validation], {"problems": problems})))

    app.add_exception_handler(RequestValidationError, invalid_request)
    app.add_exception_handler(HTTPException, _answer_to_framework)
    # This handler runs outside all middleware, so it is left only the failures of the middleware itself.
    app.add_exception_handler(Exception, partial(_answer, own_problem))
    app.user_middleware.append(Middleware(_Innermost, own_problem=own_problem, strict=strict))


def _own_problem(api: Api, describe: _Describe | None, exception: Exception) -> _Problem | None:
    """None unless the exception is itself an error of the catalog."""
    if is_generated(exception):
        return to_problem(exception)
    described = describe(exception) if describe else None
    body = hand_written_problem(api, described) if described else None
    return (body["status"], {}, body) if body else None


class _Innermost:
    """Answers inside the app's middleware, so that the answer gets its CORS headers."""

    def __init__(self, app: ASGIApp, own_problem: _OwnProblem, strict: bool) -> None:
        self._app = app
        self._own_problem = own_problem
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
            problem = self._own_problem(exception) if self._is_strict else None
            if problem and problem[2]["name"] not in _declared(scope):
                scope[_UNDECLARED] = True
                raise
            response = await _answer(self._own_problem, Request(scope), exception)
            await response(scope, receive, send)


def _declared(scope: Scope) -> set[str]:
    # Newer releases of FastAPI keep what `include_router` adds apart from the route.
    route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
    return {name for response in getattr(route, "responses", {}).values() for name in names_in(response)}


async def _answer(own_problem: _OwnProblem, request: Request, exception: Exception) -> Response:
    if isinstance(exception, HTTPException):
        return await _answer_to_framework(request, exception)
    if _UNDECLARED in request.scope:
        return _bare(500)
    own = own_problem(exception)
    classified = None if own else classify(exception)
    problem = own if classified is None else to_problem(classified)
    response = _response(*problem) if problem else _bare(500)
    if not own or response.status_code >= 500:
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
