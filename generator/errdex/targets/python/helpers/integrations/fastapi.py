"""Makes a FastAPI app answer its failures with problems, and leaves its crashes for others to see."""

from functools import partial
from typing import Any, get_args

from fastapi import FastAPI, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from pydantic_core.core_schema import ErrorType
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from ..answers import _answer, _bare_problem, _crash_problem, _encoded, _invalid_request, _log_failure
from ..asgi import _answering, _can_answer
from ..catalog import WITH
from ..languages import _Languages
from ..openapi import _complete, _is_declared, _responses

_INVALID = (RequestValidationError, WebSocketRequestValidationError)
# What pydantic fills a message with from the model. Anything else, such as a validator's text, may quote the input.
_FROM_THE_MODEL = """gt ge lt le multiple_of max_digits decimal_places whole_digits pattern min_length max_length
    actual_length field_type class_name discriminator expected expected_schemes expected_version"""


def install(
    app: FastAPI,
    *,
    strict: bool = False,
    validator_messages: bool = False,
    localedir: Any = None,
    domain: str = "messages",
) -> None:
    """Answer the app's failures as `application/problem+json`, and say so in its OpenAPI.

    With `strict`, which is for tests, an error that its route does not declare is raised again.
    With `validator_messages`, a validator's own text is sent, though it may quote the input.
    """
    if app.middleware_stack is not None:
        raise RuntimeError("The app has started, so its handlers are fixed. Call install(app) where you create it.")
    answers, build_stack = _Answers(strict, validator_messages), app.build_middleware_stack
    if WITH.translations:
        answers.languages = _Languages(localedir, domain)
    for cls in (HTTPException, *_INVALID):
        app.add_exception_handler(cls, answers.handle)
    if not app.exception_handlers.keys() & {Exception, 500}:
        app.add_exception_handler(Exception, answers.handle_crash)

    def build_answering_stack() -> Any:
        # The inner one's answers pass through the app's middleware. The outer one answers what that middleware raises.
        answering, own = Middleware(lambda app: partial(_answering, answers.respond, app)), app.user_middleware
        app.user_middleware = [answering, *own, answering]
        try:
            return build_stack()
        finally:
            app.user_middleware = own

    def set_attribute(self: FastAPI, name: str, value: Any) -> None:
        base.__setattr__(self, name, (lambda: _complete(value())) if name == "openapi" else value)

    # Middleware may be added later, and FastAPI's manual has users assign `app.openapi`. Only this notices both.
    base: Any = app.__class__
    app.__class__ = type(base.__name__, (base,), {"__setattr__": set_attribute})
    set_attribute(app, "openapi", app.openapi)
    set_attribute(app, "build_middleware_stack", build_answering_stack)


def responses(*errors: type[BaseException] | str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, for these errors and their descendants. Each is a class, or an entry's name."""
    return _responses(errors)


class _Answers:
    def __init__(self, strict: bool, validator_messages: bool) -> None:
        self.strict, self.validator_messages = strict, validator_messages
        if WITH.translations:
            self.languages: Any = None

    def convert(self, exception: Any) -> Any:
        if isinstance(exception, _INVALID):
            return _invalid_request(422, [(item.get("loc", ()), self.fault(item)) for item in exception.errors()])
        is_own = isinstance(exception, HTTPException)
        return _bare_problem(exception.status_code, exception.headers, exception.detail) if is_own else None

    def fault(self, item: Any) -> str:
        is_pydantics = (kind := item.get("type")) in get_args(ErrorType) and kind != "value_error"
        is_safe = is_pydantics and {*(item.get("ctx") or ())} <= {*_FROM_THE_MODEL.split()}
        return str(item.get("msg")) if is_safe or self.validator_messages else f"The value is not valid ({kind})"

    async def respond(self, scope: Any, exception: Exception) -> Response:
        if WITH.translations:
            translations = self.languages.chosen(Headers(scope=scope))
        problem = _answer(exception, self.convert, _request(scope), translations)
        # Newer releases of FastAPI keep what `include_router` adds apart from the route.
        route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
        is_checked = self.strict and scope["type"] == "http"
        if not problem or (is_checked and not _is_declared(exception, problem, getattr(route, "responses", {}))):
            raise exception
        if problem[0] < 400 and "name" not in (body := problem[2]):
            plain = HTTPException(problem[0], body.get("detail", body.get("details")), problem[1])
            return await http_exception_handler(scope, plain)
        return Response(*_encoded(problem, translations))

    async def handle(self, connection: Any, exception: Exception) -> Any:
        is_accepted = connection.scope["type"] == "websocket" and connection.application_state.name != "CONNECTING"
        if isinstance(exception, _INVALID) and (is_accepted or not _can_answer(connection.scope)):
            return await connection.close(1008)  # FastAPI would give the client's input as the reason.
        return await self.respond(connection.scope, exception)

    async def handle_crash(self, request: Any, exception: Exception) -> Any:
        """Starlette calls this outside all middleware, once that has seen the crash, and then raises it again."""
        if WITH.translations:
            translations = self.languages.chosen(request.headers)
        problem = _crash_problem(exception, self.convert, translations)
        _log_failure(_request(request.scope), exception, problem)
        response: Any = Response(*_encoded(problem, translations))
        # Without its CORS headers, a browser would hide the answer from the page.
        for middleware, args, options in request.app.user_middleware:
            if CORSMiddleware in getattr(middleware, "__mro__", ()):
                response = middleware(response, *args, **options)
        return response


def _request(scope: Any) -> str:
    return f"{scope.get('method', 'WebSocket')} {scope['path']!r}"
