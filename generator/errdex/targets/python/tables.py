"""The values of the flags and the tables that the helpers declare."""

from collections.abc import Callable

from errdex.model import Catalog, Reference
from errdex.model.frameworks import is_framework_error
from errdex.model.merging import merged
from errdex.targets.problems import is_abort
from errdex.targets.python import descriptions, http_api
from errdex.targets.python.escaping import Expression
from errdex.targets.python.linker import Flags
from errdex.targets.python.marked_texts import MarkedTexts, locale_folder
from errdex.targets.python.scope import Scope, free_name


def flags(catalog: Catalog) -> Flags:
    errors = catalog.known.values()
    holds = {
        "to_dict": "to_dict" in catalog.helpers,
        "to_problem": "to_problem" in catalog.helpers,
        "pickling": "pickling" in catalog.helpers,
        "handwritten": catalog.has_handwritten or any(is_abort(catalog, error) for error in errors),
        "generated": any(error.is_generated for error in errors) or not catalog.has_handwritten,
        "messages": any(error.messages for error in errors),
        "responses": any(map(descriptions.may_be_response, errors)),
        "codes_tell_entries_apart": any(
            entries[1:] or is_framework_error(path) for path, entries in merged(catalog).by_class.items()
        ),
        "handwritten_rules": bool(_rules(catalog, generated=False)),
        "classification": catalog.can_classify,
        "on_validation": bool(catalog.on_validation),
        "translations": bool(catalog.translation_folders),
        "plurals": any(template.counts for error in errors for template in (error.message, error.hint) if template),
    }
    return frozenset(holds.items())


def tables(catalog: Catalog, scope: Scope) -> dict[str, Callable[[], object]]:
    """What gives each value, as data for `escaping.data`."""

    def error(name: str, *, at_run_time: bool = True) -> Expression:
        return Expression(scope.name(Reference.error(name), at_run_time=at_run_time))

    def roots(*, at_run_time: bool) -> tuple[Expression, ...]:
        generated = {item.name: item for item in catalog.known.values() if item.is_generated}
        names = [name for name, item in generated.items() if generated.keys().isdisjoint(item.catalog_ancestors)]
        return tuple(error(name, at_run_time=at_run_time) for name in names)

    def unpacked(used: Catalog) -> Expression:
        return Expression("*" + scope.imported(str(used.import_name), free_name(used, "_ERRORS")))

    return {
        "_AnyError": lambda: Expression(" | ".join(roots(at_run_time=False)) or scope.builtin("BaseException")),
        "_Classified": lambda: Expression(free_name(catalog, "_AnyError") + ("" if catalog.fallback else " | None")),
        "_ROOTS": lambda: roots(at_run_time=True),
        "_ERRORS": lambda: [*map(unpacked, catalog.uses.values()), *map(error, catalog.generated)],
        "_FALLBACK": lambda: catalog.fallback,
        "_ISSUES_URL": lambda: catalog.project.issues_url,
        "_INTERRUPT_STATUS": lambda: catalog.interrupt_status,
        "_UNEXPECTED_STATUS": lambda: catalog.unexpected_status,
        "_RULES": lambda: _rules(catalog, generated=True),
        "_HANDWRITTEN_RULES": lambda: _rules(catalog, generated=False),
        "_OWN_PACKAGES": lambda: ("__main__", "builtins", *sorted(descriptions.own_packages(catalog))),
        "_DESCRIPTIONS": lambda: list(descriptions.descriptions(catalog, scope)),
        "_TEXTS": MarkedTexts(catalog, scope).table,
        "_LANGUAGE": lambda: catalog.project.language,
        "_LOCALEDIR": lambda: locale_folder(catalog),
        "_ON_VALIDATION": lambda: error(str(catalog.on_validation)),
        "_PROBLEMS_FORM": lambda: http_api.problems_form(catalog),
        "_SENT": lambda: http_api.handwritten_problems(merged(catalog)),
        "_RESPONSES": lambda: http_api.responses(merged(catalog)),
    }


def _rules(catalog: Catalog, *, generated: bool) -> list[dict[str, object]]:
    return [
        {"error": error.name} | {key: wanted for key, wanted in rule._asdict().items() if wanted}
        for rule, error in catalog.match_rules
        if error.is_generated == generated
    ]
