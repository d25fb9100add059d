"""Makes a FastAPI app answer its failures with problems, and leaves its crashes for others to see."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from functools import partial
from http.client import responses as phrases
from typing import Any, get_args

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from pydantic_core.core_schema import ErrorType
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketState

from .catalog import catalog, is_generated
from .classifying import classify
from .construction import build
from .groups import members_of
from .json_writer import JsonWriter
from .openapi import MEDIA_TYPE, Api, Problem, names_in, own_problem
from .request_validation import problems_of
from .serialisation import to_problem

_logger = logging.getLogger(__name__.rsplit(".", 2)[0])
_WITHOUT_BODY = (204, 205, 304)

_Describe = Callable[[BaseException], Mapping[str, Any] | None]


def answer_with_problems(app: FastAPI, api: Api, *, strict: bool, describe: _Describe | None = None) -> None:
    if app.middleware_stack is not None:
        raise RuntimeError("The app has started, so its handlers are fixed. Call install(app) where you create it.")
    answers = _Answers(api, describe, strict)
    app.add_exception_handler(RequestValidationError, answers.to_invalid_request)
    app.add_exception_handler(WebSocketRequestValidationError, answers.to_invalid_handshake)
    app.add_exception_handler(HTTPException, answers.to_http_exception)
    if not app.exception_handlers.keys() & {Exception, 500}:
        app.add_exception_handler(Exception, partial(_answer_to_crash, app, answers))
    build_stack = app.build_middleware_stack

    def build_answering_stack() -> ASGIApp:
        # The inner one's answers pass through the app's middleware. The outer one answers what that middleware raises.
        answering, own = Middleware(_Answering, answers=answers), app.user_middleware
        app.user_middleware = [answering, *own, answering]
        try:
            return build_stack()
        finally:
            app.user_middleware = own

    app.build_middleware_stack = build_answering_stack  # type: ignore[method-assign, unused-ignore]


class _Answers:
    def __init__(self, api: Api, describe: _Describe | None, strict: bool) -> None:
        self._api = api
        self._describe = describe
        self._is_strict = strict

    async def to_invalid_request(self, request: object, exception: Any) -> Response:
        problems = problems_of(exception.errors(), self._api.problems_form, get_args(ErrorType))
        if self._api.on_validation is None:
            return _bare(422, detail="The request is not valid.", problems=problems)
        return _response(*to_problem(build(catalog().by_name[self._api.on_validation], {"problems": problems})))

    async def to_invalid_handshake(self, socket: WebSocket, exception: Exception) -> None:
        is_unanswered = socket.application_state is WebSocketState.CONNECTING
        if is_unanswered and "websocket.http.response" in (socket.scope.get("extensions") or ()):
            await socket.send_denial_response(await self.to_invalid_request(socket, exception))
        else:
            # FastAPI would give the client's input as the reason.
            await socket.close(1008)

    async def to_http_exception(self, request: Request, exception: Any) -> Response:
        response = await self._to_http_exception(request.scope, exception)
        if response is None:
            raise exception
        return response

    async def _to_http_exception(self, scope: Any, exception: Any) -> Response | None:
        """It keeps its status, its `detail` and its headers. Its entry, if it has one, adds the rest."""
        status, detail = exception.status_code, JsonWriter().write(exception.detail)
        # A problem's `detail` must be text, and FastAPI's may be any JSON.
        said = {"detail" if isinstance(detail, str) else "details": detail}
        problem = self._own_problem(exception)
        if problem is None or problem[0] != status:
            if status < 400:
                return await http_exception_handler(scope, HTTPException(status, detail, exception.headers))
            return _bare(status, exception.headers, **said)
        if self._is_strict and not _is_declared(scope, problem):
            return None
        _, headers, body = problem
        merged = {name.lower(): value for name, value in (*headers.items(), *(exception.headers or {}).items())}
        return _response(status, merged, body | said)

    async def to_exception(self, scope: Scope, exception: Exception) -> Response | None:
        """None for what must be raised again. A group is answered as its first member, unless it holds a crash."""
        if self.crash_in(exception) is not None:
            return None
        first = _leaves(exception)[0]
        is_expected = True
        if isinstance(first, HTTPException):
            response = await self._to_http_exception(scope, first)
            if response is None:
                return None
        elif problem := self._own_problem(first):
            if self._is_strict and not _is_declared(scope, problem):
                return None
            response = _response(*problem)
        else:
            response, is_expected = _response(*to_problem(classify(first))), False
        if not is_expected or response.status_code >= 500:
            _log(scope, exception)
        return response

    def crash_in(self, exception: Exception) -> BaseException | None:
        """The exception, or the first in its group, that no entry or rule answers. The fallback does not count."""
        for leaf in _leaves(exception):
            is_matched = classify(leaf, default=leaf) is not leaf
            if not (is_matched or isinstance(leaf, HTTPException) or self._own_problem(leaf)):
                return leaf
        return None

    def _own_problem(self, exception: BaseException) -> Problem | None:
        return own_problem(self._api, exception, self._describe(exception) if self._describe else None)


class _Answering:
    """Middleware that answers what the catalog knows. A crash passes through it untouched."""

    def __init__(self, app: ASGIApp, answers: _Answers) -> None:
        self.app = app
        self._answers = answers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        can_answer = scope["type"] == "http" or "websocket.http.response" in (scope.get("extensions") or ())

        async def noting_the_start(message: Message) -> None:
            nonlocal can_answer
            if message["type"].startswith(("http.response.start", "websocket.")):
                can_answer = False
            await send(message)

        try:
            await self.app(scope, receive, noting_the_start)
        except Exception as exception:
            response = await self._answers.to_exception(scope, exception) if can_answer else None
            if response is None:
                raise
            await response(scope, receive, send)


async def _answer_to_crash(app: FastAPI, answers: _Answers, request: Request, exception: Exception) -> Any:
    """Starlette calls this outside all middleware, once that has seen the crash, and then raises it again."""
    _log(request.scope, exception)
    crash = answers.crash_in(exception)
    fallback = None if crash is None else classify(crash)
    response: ASGIApp = _bare(500) if fallback is None else _response(*to_problem(fallback))
    # Without its CORS headers, a browser would hide the answer from the page.
    for middleware, args, options in app.user_middleware:
        if CORSMiddleware in getattr(middleware, "__mro__", ()):
            response = middleware(response, *args, **options)
    return response


def _leaves(exception: BaseException) -> list[BaseException]:
    members = () if is_generated(exception) else members_of(exception)
    return [leaf for member in members for leaf in _leaves(member)] or [exception]


def _is_declared(scope: Scope, problem: Problem) -> bool:
    if scope["type"] == "websocket":
        return True  # Its route has no `responses` to declare anything in.
    # Newer releases of FastAPI keep what `include_router` adds apart from the route.
    route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
    responses, (status, _, body) = getattr(route, "responses", {}), problem
    if status in _WITHOUT_BODY:
        return status in responses
    return any(body["name"] in names_in(response) for response in responses.values())


def _log(scope: Scope, exception: Exception) -> None:
    _logger.error("%s %r failed", scope.get("method", "WebSocket"), scope["path"], exc_info=exception)


def _bare(status: int, headers: Mapping[str, str] | None = None, /, **members: object) -> Response:
    return _response(status, headers or {}, {"title": phrases.get(status, "Error"), "status": status, **members})


def _response(status: int, headers: Mapping[str, str], body: object) -> Response:
    kept = {name: value for name, value in headers.items() if name.lower() != "content-type"}
    if status < 200 or status in _WITHOUT_BODY:
        return Response(None, status, kept)
    return Response(json.dumps(body), status, kept, MEDIA_TYPE)
