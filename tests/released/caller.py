"""A program written against the first release. It prints, as JSON, all that it can see of `acme_errors`."""

import base64
import enum
import inspect
import json
import pickle
import sys
import warnings

import acme_errors as errors

FACTS = ("message", "hint", "code", "category", "retryable", "http_status", "exit_status", "docs_url", "args")


def samples():
    noted = errors.RateLimitError(retry_after=1.5)
    noted.__notes__ = ["a note"]
    foreign = type("Foreign", (Exception,), {"status_code": 429, "code": "insufficient_quota"})("text")
    return {
        "base": errors.AcmeError(),
        "denied": errors.DeniedError("shell", reason="read_only_mode", token="hunter2", user="ada"),
        "own words": errors.DeniedError("shell", "Own {words}", hint="Own hint.", reason="new"),
        "noted": noted,
        "plain": errors.LegacyError("a", 1),
        "given": errors.PairError(1),
        "classified": errors.classify_exception(foreign),
        "fallback": errors.classify_exception(ValueError()),
    }


def seen(error):
    return {
        "class": f"{type(error).__module__}.{type(error).__name__}",
        "text": str(error),
        "facts": {name: repr(getattr(error, name, None)) for name in FACTS},
        "attributes": {name: repr(value) for name, value in vars(error).items() if name[0] != "_" or name[1] == "_"},
        "dict": error.to_dict(),
        "problem": dict(zip(("status", "headers", "body"), error.to_problem(), strict=True)),
    }


def declared(value):
    if isinstance(value, enum.EnumMeta):
        return {item.name: [item.value, item.summary, getattr(item, "hint", None)] for item in value}
    if isinstance(value, type):
        bases = [base.__name__ for base in value.__mro__ if issubclass(base, BaseException)]
        return {"bases": bases, "constructor": declared(value.__init__)}
    if callable(value):
        return [f"{item.name} {item.kind} {item.default!r}" for item in inspect.signature(value).parameters.values()]
    return repr(value)


def behaviour():
    names = {name: declared(getattr(errors, name)) for name in (*errors.__all__, "ForbiddenError")}
    return {"names": names, "errors": {name: seen(error) for name, error in samples().items()}}


def store():
    return {
        name: {
            "pickle": base64.b64encode(pickle.dumps(error)).decode(),
            "dict": error.to_dict(),
            "problem": error.to_problem()[2],
        }
        for name, error in samples().items()
    }


def reopen():
    return {
        name: {
            "pickle": seen(pickle.loads(base64.b64decode(forms["pickle"]))),
            "dict": seen(errors.from_dict(forms["dict"])),
            "problem": seen(errors.from_dict(forms["problem"])),
        }
        for name, forms in json.load(sys.stdin).items()
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore", DeprecationWarning)
    print(json.dumps({"behaviour": behaviour, "store": store, "reopen": reopen}[sys.argv[1]](), indent=1))
