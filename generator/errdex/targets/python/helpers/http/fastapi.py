"""Makes a FastAPI app answer its failures with problems, and leaves its crashes for others to see."""

import json
import logging
from functools import partial
from typing import Any

from fastapi import FastAPI, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketState

from ..catalog import WITH
from ..classifying import _matched, classify_exception
from ..sending import _problem, _PublicView
from .answers import _MEDIA_TYPE, _bare_problem, _invalid_request, _leaves, _own_problem, _Problem
from .openapi import _complete, _names_in

_WITHOUT_BODY = (204, 205, 304)


def install(app: FastAPI, *, strict: bool = False) -> None:
    """Answer the app's failures as `application/problem+json`, and say so in its OpenAPI.

    With `strict`, which is for tests, an error that its route does not declare is raised again.
    """
    if app.middleware_stack is not None:
        raise RuntimeError("The app has started, so its handlers are fixed. Call install(app) where you create it.")
    app.add_exception_handler(RequestValidationError, _answer_invalid_request)
    app.add_exception_handler(WebSocketRequestValidationError, _refuse_invalid_handshake)
    app.add_exception_handler(HTTPException, partial(_answer_http_exception, strict))
    if not app.exception_handlers.keys() & {Exception, 500}:
        app.add_exception_handler(Exception, partial(_answer_crash, app))
    build_stack = app.build_middleware_stack

    def build_answering_stack() -> ASGIApp:
        # The inner one's answers pass through the app's middleware. The outer one answers what that middleware raises.
        answering, own = Middleware(_Answering, strict=strict), app.user_middleware
        app.user_middleware = [answering, *own, answering]
        try:
            return build_stack()
        finally:
            app.user_middleware = own

    # Only this puts ours around middleware that is added later.
    app.build_middleware_stack = build_answering_stack  # type: ignore[method-assign, unused-ignore]
    _document_problems(app)


def _document_problems(app: Any) -> None:
    completed = None

    def with_problems(describe_app: Any) -> Any:
        nonlocal completed
        # FastAPI keeps its document, and hands the same one out again.
        if (document := describe_app()) is not completed:
            _complete(completed := document)
        return document

    def set_attribute(self: FastAPI, name: str, value: Any) -> None:
        base.__setattr__(self, name, partial(with_problems, value) if name == "openapi" else value)

    # FastAPI's manual has users assign `app.openapi`, which they may do later. Only a subclass can notice that.
    base = app.__class__
    app.__class__ = type(base.__name__, (base,), {"__setattr__": set_attribute})
    set_attribute(app, "openapi", app.openapi)


class _Answering:
    """Middleware that answers what the catalog knows. A crash passes through it untouched."""

    def __init__(self, app: ASGIApp, strict: bool) -> None:
        self.app = app
        self.strict = strict

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        can_answer = _can_answer(scope)

        async def noting_the_start(message: Message) -> None:
            nonlocal can_answer
            if message["type"].startswith(("http.response.start", "websocket.")):
                can_answer = False
            await send(message)

        try:
            await self.app(scope, receive, noting_the_start)
        except Exception as exception:
            # A group is answered as its first member, unless it holds a crash.
            first = _leaves(exception)[0]
            response = await _answer(scope, first, self.strict) if can_answer and not _crashes(exception) else None
            if response is None:
                raise
            if response.status_code >= 500 or not (isinstance(first, HTTPException) or _own_problem(first)):
                _log(scope, exception)
            await response(scope, receive, send)


async def _answer(scope: Any, exception: BaseException, strict: bool) -> Response | None:
    """None for what must be raised again."""
    problem = _own_problem(exception)
    if isinstance(exception, HTTPException):
        # It keeps its status, its `detail` and its headers. Its entry, if it has one, adds the rest.
        status, detail, own_headers = exception.status_code, _PublicView().data(exception.detail), exception.headers
        # A problem's `detail` must be text, and FastAPI's may be any JSON.
        said = {"detail" if isinstance(detail, str) else "details": detail}
        if problem is None or problem[0] != status:
            if status < 400:
                return await http_exception_handler(scope, HTTPException(status, detail, own_headers))
            return _response(_bare_problem(status, own_headers, **said))
        headers = {name.lower(): value for name, value in (*problem[1].items(), *(own_headers or {}).items())}
        problem = status, headers, problem[2] | said
    if WITH.classification:
        if problem is None:
            return _response(_problem(classify_exception(exception)))
    return _response(problem) if problem and (not strict or _is_declared(scope, problem)) else None


def _crashes(exception: Exception) -> list[BaseException]:
    """The exception, or those in its group, that no entry or rule answers. The fallback does not count."""
    crashes = [leaf for leaf in _leaves(exception) if not (isinstance(leaf, HTTPException) or _own_problem(leaf))]
    if WITH.classification:
        crashes = [crash for crash in crashes if _matched(crash) is None]
    return crashes


async def _answer_http_exception(strict: bool, request: Any, exception: Exception) -> Response:
    if (response := await _answer(request.scope, exception, strict)) is None:
        raise exception
    return response


async def _answer_invalid_request(request: object, exception: Any) -> Response:
    return _response(_invalid_request(exception.errors()))


async def _refuse_invalid_handshake(socket: Any, exception: Any) -> None:
    if socket.application_state is WebSocketState.CONNECTING and _can_answer(socket.scope):
        await socket.send_denial_response(_response(_invalid_request(exception.errors())))
    else:
        await socket.close(1008)  # FastAPI would give the client's input as the reason.


async def _answer_crash(app: FastAPI, request: Any, exception: Exception) -> Any:
    """Starlette calls this outside all middleware, once that has seen the crash, and then raises it again."""
    _log(request.scope, exception)
    response: ASGIApp = _response(_bare_problem(500))
    if WITH.classification:
        if (crashes := _crashes(exception)) and (fallback := classify_exception(crashes[0])) is not None:
            response = _response(_problem(fallback))
    # Without its CORS headers, a browser would hide the answer from the page.
    for middleware, args, options in app.user_middleware:
        if CORSMiddleware in getattr(middleware, "__mro__", ()):
            response = middleware(response, *args, **options)
    return response


def _can_answer(scope: Scope) -> bool:
    return scope["type"] == "http" or "websocket.http.response" in (scope.get("extensions") or ())


def _is_declared(scope: Scope, problem: _Problem) -> bool:
    if scope["type"] == "websocket":
        return True  # Its route has no `responses` to declare anything in.
    # Newer releases of FastAPI keep what `include_router` adds apart from the route.
    route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
    declared, (status, _, body) = getattr(route, "responses", {}), problem
    if status in _WITHOUT_BODY:
        return status in declared
    return any(body["name"] in _names_in(response) for response in declared.values())


def _log(scope: Scope, exception: Exception) -> None:
    logger = logging.getLogger(__name__.rpartition(".")[0])
    logger.error("%s %r failed", scope.get("method", "WebSocket"), scope["path"], exc_info=exception)


def _response(problem: _Problem) -> Response:
    status, headers, body = problem
    kept = {name: value for name, value in headers.items() if name.lower() != "content-type"}
    if status < 200 or status in _WITHOUT_BODY:
        return Response(None, status, kept)
    return Response(json.dumps(body), status, kept, _MEDIA_TYPE)
