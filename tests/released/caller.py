"""What the callers share. Each prints, as JSON, all that it can see of the generated code.

A release's folder has what `store`, `behaviour` and `reopen` printed under that release.
"""

import base64
import enum
import inspect
import json
import pickle
import sys
import warnings

FACTS = ("message", "hint", "code", "category", "retryable", "http_status", "exit_status", "docs_url", "args")


def seen(error):
    return {
        "class": f"{type(error).__module__}.{type(error).__name__}",
        "text": str(error),
        "facts": {name: repr(getattr(error, name, None)) for name in FACTS},
        "attributes": {name: repr(value) for name, value in vars(error).items() if name[0] != "_" or name[1] == "_"},
        "slots": {name: repr(getattr(error, name, None)) for name in ("errno", "filename")},
        **sent(error),
    }


def sent(error):
    if not hasattr(error, "to_dict"):
        return {}
    return {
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


def behaviour(package, samples, answers):
    return {
        "names": {name: declared(getattr(package, name)) for name in package.__all__},
        "errors": {name: seen(error) for name, error in samples.items()},
        "answers": answers,
    }


def store(samples):
    return {
        name: {"pickle": base64.b64encode(pickle.dumps(error)).decode()}
        | ({"dict": error.to_dict(), "problem": error.to_problem()[2]} if sent(error) else {})
        for name, error in samples.items()
    }


def reopen(package):
    def opened(form, data):
        return pickle.loads(base64.b64decode(data)) if form == "pickle" else package.from_dict(data)

    return {
        name: {form: seen(opened(form, data)) for form, data in forms.items()}
        for name, forms in json.load(sys.stdin).items()
    }


def main(package, samples, answers):
    warnings.simplefilter("ignore", DeprecationWarning)
    actions = {
        "behaviour": lambda: behaviour(package, samples(), answers()),
        "store": lambda: store(samples()),
        "reopen": lambda: reopen(package),
    }
    print(json.dumps(actions[sys.argv[1]](), indent=1))
