"""The generated enums, and the table of facts that the helpers read."""

from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, MatchRule, Scalar, Template
from errdex.model.names import member_name
from errdex.targets.python.escaping import call, docstring, literal, sequence
from errdex.targets.python.runtime.catalog import Plain


class EnumView(NamedTuple):
    name: str
    base: str
    docstring: list[str]
    members: list[str]


def enums(catalog: Catalog) -> list[EnumView]:
    categories = [(item.name, item.name, item.summary, item.retryable) for item in catalog.categories.values()]
    exit_codes = [(item.name, item.value, item.summary) for item in catalog.exit_codes.values()]
    return [
        _enum("Category", "CategoryEnum", "The kinds of error.", [*categories]),
        _enum("ExitCode", "ExitCodeEnum", "The program's exit statuses.", [*exit_codes]),
        *(
            _enum(
                reasons.name,
                "ReasonEnum",
                reasons.summary or "Reason codes.",
                [(code.name, code.name, code.summary, code.hint) for code in reasons.codes.values()],
            )
            for reasons in catalog.reasons.values()
        ),
    ]


def _enum(name: str, base: str, summary: str, members: list[tuple[Scalar, ...]]) -> EnumView:
    lines = []
    for member, *values in members:
        lines += call(
            f"{member_name(str(member))} = ", [literal(value) for value in values if value is not None], "", 1
        )
    return EnumView(name, base, docstring(summary), lines)


def entry(error: ErrorClass) -> list[str]:
    arguments = [literal(error.name), literal(error.summary)]
    if error.code:
        arguments.append(f"code={literal(error.code)}")
    if other_names := error.names[1:]:
        arguments.append(f"other_names={sequence([*map(literal, other_names)])}")
    if error.fields:
        opening, *rest = call("fields=", [*map(_field, error.fields.values())], "", 3)
        # A tuple of one needs its comma, which the long form has already.
        arguments.append("\n    ".join([opening, *rest]) if rest or len(error.fields) > 1 else f"{opening[:-1]},)")
    for key, template in (("message", error.message), ("hint", error.hint)):
        if template and (template.names or error.plain):
            arguments.append(f"{key}={_template(template)}")
    if error.plain:
        facts = {name: getattr(error, name) for name in Plain._fields}
        stated = {name: value for name, value in facts.items() if value != Plain._field_defaults[name]}
        arguments.append(f"plain=Plain({_keywords(stated)})")
    return call("Entry", arguments, ",", 2)


def rule(match: MatchRule, error: ErrorClass) -> list[str]:
    keys = [f"{key}={sequence([*map(literal, values)])}" for key, values in match._asdict().items() if values]
    return call("Rule", [literal(error.name), *keys], ",", 2)


def _field(field: Field) -> str:
    keys: dict[str, Scalar] = {
        "renamed": field.attribute != field.name and field.attribute,
        "required": field.required,
        "private": field.private,
        "secret": field.secret,
    }
    keywords = _keywords({key: value for key, value in keys.items() if value})
    return f"Field({literal(field.name)}{keywords and ', '}{keywords})"


def _keywords(values: dict[str, Scalar]) -> str:
    return ", ".join(f"{name}={literal(value)}" for name, value in values.items())


def _template(template: Template) -> str:
    parts = [literal(part.source) for part in template.parts]
    return sequence(parts) if template.is_list else parts[0]
