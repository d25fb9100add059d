"""A program written for one catalog, which notes all that it sees of a generated package."""

import contextlib
import importlib
import io
import itertools
import pkgutil
import warnings
from functools import partial
from typing import NamedTuple

from errdex.model.names import member_name
from errdex.model.standard_library import BUILTIN_ERRORS

TEXTS = ("message", "hint")


class Seen(NamedTuple):
    # What programs branch on. Losing a fact is a failure; gaining one is only a difference.
    facts: frozenset = frozenset()
    # What people read.
    wording: str = ""


def observe(catalog):
    """For each question, as a tuple of words, the answer of the package that is importable now."""
    seen = {}
    for question, ask in Caller(catalog).questions():
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            try:
                facts, wording = ask()
                seen[question] = Seen(frozenset({"works", *facts}), repr((wording, [str(w.message) for w in warned])))
            except Exception as error:
                seen[question] = Seen(wording=type(error).__name__)
    return seen


class Caller:
    def __init__(self, catalog):
        self.catalog = catalog

    def get(self, name, module=""):
        return getattr(importlib.import_module(f"{self.catalog.import_name}.{module}".rstrip(".")), name)

    def class_of(self, error):
        return pkgutil.resolve_name(error.defined_as.full_name) if error.defined_as else self.get(error.name)

    def hand_written(self, error, text):
        exception = self.class_of(error)(text)
        exception.code = error.code
        return exception

    def described(self, error, call):
        found = self.get("describe")(call())
        return {(key, found[key]) for key in ("code", "retryable") if found[key] is not None}, found

    def names_of(self, cls, related=lambda cls, other: cls is other):
        """The names that this program has for the class, so that a rename changes nothing."""
        package = importlib.import_module(self.catalog.import_name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return {name for name in self.catalog.generated if related(cls, getattr(package, name, ()))}

    def questions(self):
        catalog = self.catalog
        if not catalog.import_name:
            return
        for module in {"", *(error.module for error in catalog.generated.values())}:
            yield ("import *", module), partial(self.star, module)
        for name in catalog.public_names:
            yield ("import", name), lambda name=name: ((), getattr(self.get(name), "__qualname__", None))
        enums = {"Category": catalog.categories, "ExitCode": catalog.exit_codes}
        for enum, members in (enums | {name: each.codes for name, each in catalog.reasons.items()}).items():
            for name in members:
                yield ("member", enum, name), partial(self.member, enum, name)
        for error in catalog.errors.values():
            if error.defined_as:
                yield ("except", error.name), partial(self.handlers, error)
                for text in ("", *(message.template.text for message in error.messages)):
                    call = partial(self.hand_written, error, text)
                    for look in (self.described, self.run):
                        yield (look.__name__, error.name, text), partial(look, error, call)
        for error in catalog.generated.values():
            yield ("except", error.name), partial(self.handlers, error)
            for name, module in itertools.product(error.names, {"", error.module}):
                yield ("from", module, name, error.name), lambda at=(name, module): (self.names_of(self.get(*at)), "")
            for key in filter(None, (*error.names, error.code)):
                yield ("lookup", key, error.name), lambda key=key: (self.names_of(self.get("lookup")(key)), "")
            yield ("from_dict", error.name), partial(self.received, {"name": error.name, "code": error.code})
            for label, call in self.calls(error):
                for look in (self.attributes, self.wire, self.run):
                    yield (look.__name__, error.name, label), partial(look, error, call)
        yield ("from_dict", "unknown"), partial(self.received, {"code": "?"})
        for exception in (KeyboardInterrupt, RuntimeError):
            yield ("run", exception.__name__), partial(self.run, None, exception)
        cases = [
            {key: value for key, value in zip(rule._fields, values, strict=True) if value}
            for rule, _ in catalog.match_rules
            for values in itertools.product(*(alternatives or [None] for alternatives in rule))
        ]
        for case in cases:
            yield ("classify", repr(case)), partial(self.classified, case)
        pairs = [
            first | second | {"text": f"{first.get('text', '')}, {second.get('text', '')}"}
            for first, second in itertools.combinations(cases, 2)
        ]
        for case in (*pairs, {}, {"status": 429}, {"type": "ConnectionResetError"}, {"text": "sold out"}):
            yield ("classify another", repr(case)), partial(self.classified, case)

    def star(self, module):
        names = {}
        exec(f"from {self.catalog.import_name}.{module}".rstrip(".") + " import *", names)
        return names, ""

    def member(self, enum, name):
        member = self.get(enum)[member_name(name)]
        facts = {("value", member.value), ("retryable", bool(getattr(member, "retryable", None)))}
        return facts, (member.summary, getattr(member, "hint", None), list(self.get(enum)))

    def handlers(self, error):
        cls = self.class_of(error)
        foreign = [base for base in cls.__mro__ if not base.__module__.startswith(self.catalog.import_name)]
        facts = self.names_of(cls, issubclass) | {f"{base.__module__}.{base.__name__}" for base in foreign}
        return facts, (cls.__mro__, cls.__doc__)

    def calls(self, error):
        def call(by_position, by_name):
            return self.get(error.name)(*map(value, by_position), **{name: value(name) for name in by_name})

        def value(name):
            return "late" if name == "why" else f"<{name}>"

        if error.plain:
            yield "text", partial(call, ["message"], [])
            return
        required = error.constructor.required
        yield "fewest", partial(call, [], required)
        yield "all", partial(call, [], [*TEXTS, *(field.attribute for field in error.fields.values())])
        given = error.constructor.by_position
        yield "by position", partial(call, given, [name for name in required if name not in given])

    def attributes(self, error, call):
        made = call()
        if error.plain:
            names = (*TEXTS, "retryable", "http_status", "exit_status")
            return {repr(made.args), *(("has", name) for name in names if hasattr(made, name))}, str(made)
        names = [*(field.attribute for field in error.fields.values()), *error.constants, "retryable"]
        facts = {(name, repr(getattr(made, name))) for name in names}
        facts |= {(name, str(value)) for name in ("code", "category") if (value := getattr(made, name))}
        facts |= {("http_status", made.http_status or 500)}
        facts |= {(name, "as given") for name in TEXTS if getattr(made, name) == f"<{name}>"}
        facts |= {(alias, getattr(made, alias) is getattr(made, to)) for alias, to in error.attribute_aliases.items()}
        held = ["message"] if error.constructor.args == "message" else error.constructor.by_position
        facts |= {("args", name, repr(item)) for name, item in zip(held, made.args, strict=False) if name not in TEXTS}
        facts |= {("args", len(made.args))}
        shown = f"{made} {made!r} {made.hint}"
        facts |= {("hidden", name) for name, field in error.fields.items() if field.secret and f"<{name}>" not in shown}
        return facts, (shown, made.docs_url, made.args)

    def wire(self, error, call):
        data, (status, headers, body) = call().to_dict(), call().to_problem()
        facts = {(key, data[key]) for key in ("code", "category", "retryable") if data[key] is not None}
        facts |= {("status", status), *(("field", name, repr(value)) for name, value in data["fields"].items())}
        facts |= {("header", name.lower(), value) for name, value in headers.items()}
        facts |= {("unsent", name) for name in error.fields if name not in data["fields"]}
        return facts, (data, headers, body)

    def received(self, data):
        error = self.get("from_dict")(data)
        return self.names_of(type(error)), str(error)

    def run(self, error, call):
        def main():
            raise call()

        with contextlib.redirect_stderr(io.StringIO()) as report:
            return {self.get("run_cli")(main, False)}, report.getvalue()

    def classified(self, case):
        module, _, name = case.get("type", "Exception").rpartition(".")
        cls = BUILTIN_ERRORS.get(name) or type(name, (Exception,), {"__module__": module})
        exception = cls(case.get("text", ""))
        exception.status_code, exception.code = case.get("status"), case.get("provider_code")
        error = self.get("classify_exception")(exception)
        return self.names_of(type(error)), (type(error).__name__, self.get("is_retryable")(exception))
