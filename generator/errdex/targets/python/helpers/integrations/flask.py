"""Makes a Flask app answer its failures with problems, and leaves its crashes for others to see."""

from typing import Any

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException

from ..answers import _answer, _bare_problem, _crash_problem, _encoded
from ..catalog import WITH
from ..languages import _Languages


def install(app: Flask, *, localedir: Any = None, domain: str = "messages") -> None:
    """Answer the app's failures as `application/problem+json`. Your own handlers come first."""
    leave_to_flask = app.handle_user_exception
    if WITH.translations:
        app.extensions[__name__] = _Languages(localedir, domain)

    def handle_user_exception(*arguments: Any) -> Any:
        exception = arguments[-1]
        is_ours = not _is_left_to_flask(app, exception)
        if WITH.translations:
            translations = current_app.extensions[__name__].chosen(request.headers)
        problem = is_ours and _answer(exception, _convert, f"{request.method} {request.path!r}", translations)
        return Response(*_encoded(problem, translations)) if problem else leave_to_flask(*arguments)

    # A handler for `Exception` would keep crashes from `got_request_exception`, the log and the debugger.
    app.handle_user_exception = handle_user_exception  # type: ignore[assignment, method-assign, unused-ignore]
    if not app.error_handler_spec[None][500]:
        app.register_error_handler(500, _answer_crash)


def _is_left_to_flask(app: Flask, exception: Exception) -> bool:
    """A redirect, a response that is ready, and what a handler names more closely than `Exception`."""
    if isinstance(exception, HTTPException) and (not _convert(exception) or app.trap_http_exception(exception)):
        return True
    by_status = [app.error_handler_spec[name] for name in (*request.blueprints, None)]
    handled = {cls for statuses in by_status for handlers in statuses.values() for cls in handlers}
    return isinstance(exception, tuple(handled - {Exception}))


def _convert(exception: BaseException) -> Any:
    if not isinstance(exception, HTTPException) or exception.response or (exception.code or 0) < 400:
        return None
    headers: dict[str, str] = {}
    for name, value in exception.get_headers():
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return _bare_problem(int(exception.code or 500), headers, exception.description)


def _answer_crash(error: Any) -> Response:
    """Flask has reported and logged it by now."""
    if WITH.translations:
        translations = current_app.extensions[__name__].chosen(request.headers)
    return Response(*_encoded(_crash_problem(error.original_exception or error, _convert, translations), translations))
