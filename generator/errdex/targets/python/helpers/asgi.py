"""Answers an ASGI app's failure, for as long as the protocol allows an answer."""

from typing import Any


def _can_answer(scope: Any) -> bool:
    return scope["type"] == "http" or "websocket.http.response" in (scope.get("extensions") or ())


async def _answering(respond: Any, app: Any, scope: Any, receive: Any, send: Any) -> None:
    """ASGI middleware. `respond` gives the response to an exception, or raises that again."""
    can_answer = _can_answer(scope)

    async def noting_the_start(message: Any) -> None:
        nonlocal can_answer
        can_answer = can_answer and not message["type"].startswith(("http.response.start", "websocket."))
        await send(message)

    try:
        await app(scope, receive, noting_the_start)
    except Exception as exception:
        if not can_answer:
            raise
        await (await respond(scope, exception))(scope, receive, send)
