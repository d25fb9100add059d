"""The web frameworks' own exception classes, and the statuses that they are answered with."""

# Each raise gives its own status.
_ANY_STATUS = (
    *("fastapi.HTTPException", "fastapi.exceptions.HTTPException", "starlette.exceptions.HTTPException"),
    "werkzeug.exceptions.HTTPException",
)
# By package, since each gives its classes out from several modules.
_CLASSES = {
    "django": "BadRequest=400 PermissionDenied=403 Http404=404 Resolver404=404",
    "fastapi": "RequestValidationError=422",
    "rest_framework": """
        APIException=500 ValidationError=400 ParseError=400 AuthenticationFailed=401 NotAuthenticated=401
        PermissionDenied=403 NotFound=404 MethodNotAllowed=405 NotAcceptable=406 UnsupportedMediaType=415 Throttled=429
    """,
    "werkzeug": """
        BadRequest=400 BadRequestKeyError=400 Unauthorized=401 Forbidden=403 NotFound=404 MethodNotAllowed=405
        NotAcceptable=406 RequestTimeout=408 Conflict=409 Gone=410 LengthRequired=411 PreconditionFailed=412
        RequestEntityTooLarge=413 RequestURITooLarge=414 UnsupportedMediaType=415 RequestedRangeNotSatisfiable=416
        ExpectationFailed=417 UnprocessableEntity=422 Locked=423 FailedDependency=424 PreconditionRequired=428
        TooManyRequests=429 RequestHeaderFieldsTooLarge=431 UnavailableForLegalReasons=451 InternalServerError=500
        NotImplemented=501 BadGateway=502 ServiceUnavailable=503 GatewayTimeout=504 HTTPVersionNotSupported=505
    """,
}
STATUSES = {
    (package, name): int(status)
    for package, classes in _CLASSES.items()
    for name, _, status in (item.partition("=") for item in classes.split())
}


def framework_status(path: str | None) -> int | None:
    names = (path or "").split(".")
    return STATUSES.get((names[0], names[-1]))


def is_framework_error(path: str | None) -> bool:
    """The entries of such a class are told apart by the status of the response."""
    return path in _ANY_STATUS or bool(framework_status(path))
