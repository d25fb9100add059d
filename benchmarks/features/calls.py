"""Times the helpers and integrations of one generated module, and writes the seconds of each call to calls.json."""

import asyncio
import json
import logging
import os
import pickle
import sys
import time
import timeit
from importlib import import_module
from pathlib import Path


def generated(errors):
    error = errors.TimedError()
    data, foreign = error.to_dict(), OSError("lost")
    record = {"msg": "failed", "exc_info": (type(error), error, None)}

    def fail():
        raise errors.TimedError

    return {
        "Constructing an error": errors.TimedError,
        "`run_cli`": lambda: errors.run_cli(fail),
        "`describe`": lambda: errors.describe(error),
        "`to_dict`": error.to_dict,
        "`to_problem`": error.to_problem,
        "`from_dict`": lambda: errors.from_dict(data),
        "`lookup`": lambda: errors.lookup("T-1"),
        "`classify_exception`": lambda: errors.classify_exception(foreign),
        "`is_retryable`": lambda: errors.is_retryable(foreign),
        "`format_error`": lambda: errors.format_error(foreign),
        "`to_log`": lambda: errors.to_log(error),
        "`log_filter`": lambda: errors.log_filter(logging.makeLogRecord(record)),
        "`pickling`, there and back": lambda: pickle.loads(pickle.dumps(error)),
        **{f"An answer in {name}": request(errors.__name__, fail) for name, request in REQUESTS.items()},
    }


def described(errors, text):
    def fail():
        print(f"app: error: {text}", file=sys.stderr)
        return 1

    return {
        "`describe` of a message": lambda: errors.describe(text),
        "`log_filter` of a message": lambda: errors.log_filter(logging.makeLogRecord({"msg": text})),
        "`run_cli` of a printed message": lambda: errors.run_cli(fail),
    }


def fastapi_request(package, fail):
    from fastapi import FastAPI

    app = FastAPI()
    import_module(f"{package}.fastapi").install(app)

    @app.get("/")
    async def route():
        fail()

    async def send(message):
        assert message.get("status", 409) == 409

    scope = {"type": "http", "method": "GET", "path": "/", "headers": [], "query_string": b""}
    loop = asyncio.new_event_loop()
    return lambda: loop.run_until_complete(app({**scope}, None, send))


def drf_request(package, fail):
    import django
    from django.conf import settings

    settings.configure(
        REST_FRAMEWORK={
            "EXCEPTION_HANDLER": f"{package}.drf.exception_handler",
            "UNAUTHENTICATED_USER": None,
            "DEFAULT_AUTHENTICATION_CLASSES": [],
        }
    )
    django.setup()
    from rest_framework.decorators import api_view
    from rest_framework.test import APIRequestFactory

    view, request = api_view()(lambda request: fail()), APIRequestFactory().get("/")
    assert view(request).status_code == 409
    return lambda: view(request)


def flask_request(package, fail):
    from flask import Flask

    app = Flask("app")
    import_module(f"{package}.flask").install(app)
    app.get("/")(fail)
    client = app.test_client()
    assert client.get("/").status_code == 409
    return lambda: client.get("/")


REQUESTS = {"FastAPI": fastapi_request, "DRF": drf_request, "Flask": flask_request}


def main(kind, module, *arguments):
    sys.path.insert(0, os.path.dirname(module))
    start = time.process_time()
    errors = import_module(Path(module).stem)
    seconds = {f"Importing the module of {kind} errors": time.process_time() - start}
    for label, call in {"generated": generated, "described": described}[kind](errors, *arguments).items():
        first = timeit.timeit(call, timer=time.process_time, number=1)
        if kind == "described":
            # It builds the index of the messages.
            seconds.setdefault("The first message that a helper looks up", first)
        seconds[label] = min(timeit.repeat(call, timer=time.process_time, number=100, repeat=7)) / 100
    Path("calls.json").write_text(json.dumps(seconds), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
