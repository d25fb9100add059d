"""The values of the flags and the tables that the helpers declare."""

from collections.abc import Callable

from errdex.model import Catalog, Reference
from errdex.model.frameworks import is_framework_error
from errdex.model.merging import merged
from errdex.system.paths import relative
from errdex.targets.problems import is_abort
from errdex.targets.python import descriptions, http_api
from errdex.targets.python.escaping import Expression
from errdex.targets.python.marked_texts import marked_texts
from errdex.targets.python.scope import Scope, free_name


def flags(catalog: Catalog) -> dict[str, Callable[[], object]]:
    """What tells whether each holds."""
    errors = catalog.known.values()
    return {
        "to_dict": lambda: "to_dict" in catalog.helpers,
        "to_problem": lambda: "to_problem" in catalog.helpers,
        "pickling": lambda: "pickling" in catalog.helpers,
        "handwritten": lambda: catalog.has_handwritten or any(is_abort(catalog, error) for error in errors),
        "generated": lambda: any(error.is_generated for error in errors) or not catalog.has_handwritten,
        "messages": lambda: any(error.messages for error in errors),
        "responses": lambda: any(map(descriptions.may_be_response, errors)),
        "codes_tell_entries_apart": lambda: any(
            entries[1:] or is_framework_error(path) for path, entries in merged(catalog).by_class.items()
        ),
        "handwritten_rules": lambda: _rules(catalog, generated=False),
        "classification": lambda: catalog.can_classify,
        "on_validation": lambda: catalog.on_validation,
        "translations": lambda: catalog.translation_folders,
        "plurals": lambda: any(text.counts for error in errors for text in (error.message, error.hint) if text),
    }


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
        "_TEXTS": lambda: marked_texts(catalog, scope),
        "_LANGUAGE": lambda: catalog.project.language,
        "_LOCALEDIR": lambda: relative(catalog.translation_folders[0], catalog.output_paths["python"]),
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
