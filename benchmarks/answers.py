"""How long DRF takes to answer an error with errdex's handler, beside drf-standardized-errors'."""

import sys
import timeit
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings

from benchmarks import speed

CATALOG = """
errdex: 1
project: {name: Till}
outputs: {python: ../till_errors}
helpers: []
integrations: [drf]
errors:
  OutOfStock: {summary: Out., code: T-1, http_status: 409, message: "Only {left} left", fields: {left: int}}
  NoOrder: {class: __main__.NoOrder, summary: No order., code: T-2, http_status: 404}
"""
OTHERS = "".join(f"  E{n}: {{class: till.E{n}, summary: s, http_status: 400}}\n" for n in range(200))


def answering(folder):
    settings.configure(REST_FRAMEWORK={"UNAUTHENTICATED_USER": None, "DEFAULT_AUTHENTICATION_CLASSES": []})
    django.setup()
    from drf_standardized_errors.handler import exception_handler
    from rest_framework import exceptions

    (folder / "catalog").mkdir()
    (folder / "catalog/errors.yaml").write_text(CATALOG + OTHERS, encoding="utf-8")
    speed.process(folder, [*speed.ERRDEX, "generate"])
    sys.path.insert(0, str(folder))
    errors, handler = import_module("till_errors"), import_module("till_errors.drf").exception_handler
    no_order = type("NoOrder", (exceptions.NotFound,), {"__module__": "__main__"})
    sys.modules["__main__"].NoOrder = no_order
    conflict = type("Conflict", (exceptions.APIException,), {"status_code": 409})
    fields = {"items": [{}, {"count": ["Too few."]}], "note": ["This field is required."]}
    # What each side raises. The peer knows only DRF's own classes.
    failures = {
        "a generated error": (lambda: errors.OutOfStock(left=2), lambda: conflict("Only 2 left")),
        "a hand-written error": (no_order,) * 2,
        "one of DRF's errors": (exceptions.PermissionDenied,) * 2,
        "an invalid request": (lambda: exceptions.ValidationError(fields),) * 2,
    }
    for name, (ours, theirs) in failures.items():
        times = speed.best(30, timer(ours, handler), timer(theirs, exception_handler))
        speed.row(f"answering {name} / drf-standardized-errors", *times, "µs")


def timer(failure, handler):
    """From the view's call until the body is ready."""
    from rest_framework.test import APIRequestFactory
    from rest_framework.views import APIView

    class View(APIView):
        def get(self, request):
            raise failure()

        def get_exception_handler(self):
            return handler

    view, request = View.as_view(), APIRequestFactory().get("/")

    def answer():
        response = view(request)
        assert 400 <= response.status_code < 500
        return response.render().content if hasattr(response, "render") else response.content

    return lambda: timeit.timeit(answer, number=200) * 1e6 / 200


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        answering(Path(scratch))
