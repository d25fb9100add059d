"""The catalog and its sections."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from errdex.model.error import ErrorClass, ErrorKind, MatchRule, Troubleshooting
from errdex.model.names import (
    CLASSIFYING,
    FIXED_ENUMS,
    FOLDER_FUNCTIONS,
    FUNCTIONS,
    LIGHT_HELPERS,
    METHODS,
    member_name,
)
from errdex.model.references import Kind, Reference

FORMAT_VERSION = 1


class Project(NamedTuple):
    name: str
    description: str | None = None
    docs_url: str | None = None
    issues_url: str | None = None
    # Lines for the top of each generated file.
    header: tuple[str, ...] = ()
    page_suffix: str = "/"
    # That of the catalog's own texts.
    language: str = "en"

    @property
    def docs_address(self) -> str:
        """`docs_url` without a final slash, or empty."""
        return (self.docs_url or "").rstrip("/")

    def page_url(self, page: str) -> str | None:
        """The published address of a page such as `errors/app-001`. None without a `docs_url`."""
        return self.docs_url and f"{self.docs_address}/{page}{self.page_suffix}"


class Category(NamedTuple):
    name: str
    summary: str
    retryable: bool | None
    examples: tuple[str, ...]


class Reason(NamedTuple):
    name: str
    summary: str
    trigger: str | None = None
    hint: str | None = None


class ReasonSet(NamedTuple):
    name: str
    summary: str | None
    codes: Mapping[str, Reason]


class ExitCode(NamedTuple):
    name: str
    value: int
    summary: str


class Component(NamedTuple):
    name: str
    raises: tuple[str, ...]
    actionability: str | None
    note: str | None


class Retired(NamedTuple):
    name: str
    slug: str
    summary: str
    use: str | None
    since: str | None


class AcceptedBreak(NamedTuple):
    # In the words of `diff`. Each is on one line.
    change: str
    reason: str


@dataclass(frozen=True)
class Catalog:
    """A valid catalog. Every section holds its own entries, in the order of its files."""

    path: Path
    # The files that it includes.
    parts: tuple[Path, ...]
    # The catalogs that it names under `uses`.
    uses: Mapping[str, "Catalog"]
    # The errors of those, and of all that they use.
    used_errors: Mapping[str, ErrorClass]
    # The user's own `x-` keys, by the key path of the mapping that they stand in.
    extras: Mapping[tuple[str | int, ...], Mapping[str, object]]
    project: Project
    # Each key under `outputs` that names one path, whichever target it belongs to.
    output_paths: Mapping[str, Path]
    # The user's own templates, each with the path of its output.
    output_templates: Mapping[Path, Path]
    # The generated package's dotted name.
    import_name: str | None
    categories: Mapping[str, Category]
    reasons: Mapping[str, ReasonSet]
    exit_codes: Mapping[str, ExitCode]
    on_interrupt: str | None
    on_unexpected: str | None
    fallback: str | None
    # None without the key.
    named_helpers: tuple[str, ...] | None
    # The frameworks that get a submodule in the package.
    integrations: tuple[str, ...]
    # The error that answers an invalid HTTP request.
    on_validation: str | None
    # The base of a problem's `type`, where that is not `docs_url`. Without a final slash.
    type_url: str | None
    errors: Mapping[str, ErrorClass]
    troubleshooting: tuple[Troubleshooting, ...]
    components: Mapping[str, Component]
    source_paths: tuple[Path, ...]
    source_excludes: tuple[Path, ...]
    code_pattern: str | None
    # What the catalog must hold all of: the sources' `classes`, their `messages`, and the `reports` of error calls.
    complete: tuple[str, ...]
    message_tables: tuple[str, ...]
    retired: Mapping[str, Retired]
    accepted_breaks: tuple[AcceptedBreak, ...]
    # Module, then the name in the package, then the name in that module.
    reexports: Mapping[str, Mapping[str, str]]
    unlisted: tuple[str, ...]
    translation_folders: tuple[Path, ...]
    # The `.po` and `.mo` files in those, by language.
    translation_files: Mapping[str, tuple[Path, ...]]

    @property
    def interrupt_status(self) -> int:
        return self.exit_code(self.on_interrupt).value if self.on_interrupt else 130

    @property
    def unexpected_status(self) -> int:
        return self.exit_code(self.on_unexpected).value if self.on_unexpected else 1

    def exit_code(self, name: str) -> ExitCode:
        """A name of this catalog, or `alias.name` of a used one."""
        alias, _, bare = name.partition(".")
        return self.exit_codes.get(name) or self.uses[alias].exit_codes[bare]

    @cached_property
    def known(self) -> Mapping[str, ErrorClass]:
        """The catalog's own errors and those of all that it uses."""
        return {**self.used_errors, **self.errors} if self.used_errors else self.errors

    @cached_property
    def all_used(self) -> list["Catalog"]:
        """Each catalog that it uses, directly or not, after those that that one uses."""
        reached = (catalog for used in self.uses.values() for catalog in (*used.all_used, used))
        return list({catalog.path: catalog for catalog in reached}.values())

    @cached_property
    def all_retired(self) -> Mapping[str, Retired]:
        return {name: item for catalog in (*self.all_used, self) for name, item in catalog.retired.items()}

    def spelling(self, name: str) -> str:
        """How this catalog's text refers to an error that it knows."""
        aliases = (alias for alias, used in self.uses.items() if name in used.errors and name not in self.errors)
        return next((f"{alias}.{name}" for alias in aliases), name)

    def parents_of(self, error: ErrorClass) -> list[ErrorClass]:
        return [self.known[name] for name in error.parents]

    def ancestors_of(self, error: ErrorClass) -> list[ErrorClass]:
        """Nearest first."""
        return [self.known[name] for name in error.catalog_ancestors]

    def imported_ancestors(self, error: ErrorClass) -> list[Reference]:
        """The hand-written classes that the error inherits from, mixins included."""
        mixins = (member.mixin for member in (error, *self.ancestors_of(error)))
        bases = (ancestor for ancestor in error.lineage if ancestor.kind is Kind.IMPORTED)
        return [*map(Reference.imported, filter(None, mixins)), *bases]

    @cached_property
    def generated(self) -> Mapping[str, ErrorClass]:
        """The errors whose classes errdex writes."""
        return {name: error for name, error in self.errors.items() if error.is_generated}

    @cached_property
    def user_facing(self) -> list[ErrorClass]:
        """The errors that are not internal."""
        return [error for error in self.errors.values() if not error.internal]

    @cached_property
    def by_class(self) -> Mapping[str, list[ErrorClass]]:
        """The entries for each hand-written class, by its dotted path. The first is the class's own."""
        entries: dict[str, list[ErrorClass]] = {}
        for error in self.errors.values():
            if error.class_path:
                entries.setdefault(error.class_path, []).append(error)
        return entries

    def is_further_entry(self, error: ErrorClass) -> bool:
        """Whether it describes a class that an earlier entry does too."""
        return bool(error.class_path and self.by_class[error.class_path][0].name != error.name)

    @cached_property
    def has_handwritten(self) -> bool:
        """Those of the catalogs that it uses count too."""
        return any(error.kind is ErrorKind.HANDWRITTEN for error in self.known.values())

    @cached_property
    def is_one_module(self) -> bool:
        """Whether `outputs.python` is a single file, and not a package."""
        return "python" in self.output_paths and self.output_paths["python"].suffix == ".py"

    @cached_property
    def can_classify(self) -> bool:
        return bool(self.fallback) or any(error.is_generated for _, error in self.match_rules)

    @cached_property
    def _has_everything(self) -> bool:
        """A folder whose catalog names no helpers has them all, and both enums whatever they hold."""
        is_folder = self.import_name is not None and not self.is_one_module
        return self.named_helpers is None and is_folder

    @cached_property
    def helpers(self) -> tuple[str, ...]:
        """Those that it names or has by default, and those that its integrations need."""
        names = {*(self.named_helpers or ())}
        if self._has_everything:
            names |= {*FOLDER_FUNCTIONS, *METHODS}
        if self.named_helpers is None and self.has_handwritten:
            names.add("describe")
        if self.integrations:
            names |= {"to_problem", "classify_exception"} if self.can_classify else {"to_problem"}
        return tuple(name for name in (*FUNCTIONS, *METHODS) if name in names)

    @cached_property
    def functions(self) -> list[str]:
        return [name for name in self.helpers if name in FUNCTIONS]

    @cached_property
    def has_methods(self) -> bool:
        return any(name in METHODS for name in self.helpers)

    def helpers_line(self, *further: str) -> str:
        """The catalog's line that gives these helpers too."""
        return f"helpers: [{', '.join([*self.helpers, *further])}]"

    def offers(self, *helpers: str) -> bool:
        """Whether its readers have one of these. A catalog without Python speaks for those that it uses."""
        owners = [self] if self.import_name else self.all_used
        return all(not set(helpers).isdisjoint(owner.helpers) for owner in owners)

    @cached_property
    def is_translated(self) -> bool:
        """Whether it, or a catalog that it uses, has gettext files."""
        return any(member.translation_files for member in (self, *self.all_used))

    @cached_property
    def prints_links(self) -> bool:
        """Whether the program itself shows the address of a message."""
        return bool(self.project.docs_url and {"describe", "run_cli", "log_filter"}.intersection(self.helpers))

    @cached_property
    def has_classification(self) -> bool:
        return self.offers(*CLASSIFYING)

    @cached_property
    def has_class_entries(self) -> bool:
        """Whether a helper, here or in a used catalog, needs to know the classes' fields."""
        return any(name not in LIGHT_HELPERS for member in (self, *self.all_used) for name in member.helpers)

    @cached_property
    def fixed_enums(self) -> list[str]:
        members = {"Category": self.categories, "ExitCode": self.exit_codes}
        return [name for name in FIXED_ENUMS if members[name] or self._has_everything]

    @cached_property
    def roots(self) -> list[ErrorClass]:
        return [error for error in self.errors.values() if not error.parents]

    @cached_property
    def children(self) -> Mapping[str, list[ErrorClass]]:
        children: dict[str, list[ErrorClass]] = {name: [] for name in self.known}
        for error in self.known.values():
            for parent in error.parents:
                children[parent].append(error)
        return children

    @cached_property
    def parents_first(self) -> list[ErrorClass]:
        """The catalog's order, except that a parent moves up before its first child."""
        ordered: dict[str, ErrorClass] = {}
        for error in self.errors.values():
            for name in (*reversed(error.catalog_ancestors), error.name):
                if name in self.errors:
                    ordered.setdefault(name, self.errors[name])
        return list(ordered.values())

    @cached_property
    def module_imports(self) -> Mapping[str, Mapping[str, ErrorClass]]:
        """For each module, the other modules that hold its errors' parents, with the first error to need each."""
        needs: dict[str, dict[str, ErrorClass]] = {error.module: {} for error in self.generated.values()}
        for error in self.generated.values():
            for parent in error.parents:
                if parent in self.generated and self.errors[parent].module != error.module:
                    needs[error.module].setdefault(self.errors[parent].module, error)
        return needs

    @cached_property
    def match_rules(self) -> list[tuple[MatchRule, ErrorClass]]:
        """Every rule, in the order in which they are tried."""
        errors = (*self.errors.values(), *self.used_errors.values())
        rules = [(rule, error) for error in errors for rule in error.match]
        return sorted(rules, key=lambda pair: pair[0].strength, reverse=True)

    @cached_property
    def advice(self) -> Mapping[str, list[Troubleshooting]]:
        """For each error, its own troubleshooting entries and the shared ones that name it."""
        advice = {name: list(error.troubleshooting) for name, error in self.known.items()}
        for entry in self.troubleshooting:
            for name in entry.errors:
                advice[name].append(entry)
        return advice

    @cached_property
    def public_names(self) -> list[str]:
        """Every name that imports from the generated module without a warning."""
        errors = [name for error in self.generated.values() for name in (error.name, *error.aliases)]
        return list(dict.fromkeys([*errors, *self.fixed_enums, *self.functions, *self._other_names]))

    @cached_property
    def taken_names(self) -> set[str]:
        """The catalog's own names in the generated module, which win over errdex's."""
        errors = self.generated.values()
        attributes = (name for error in errors for name in (*error.fields, *error.constants, *error.attribute_aliases))
        private = (name for name in attributes if name.startswith("_"))
        return {*self._other_names, *private, *(name for error in errors for name in (*error.names, error.module))}

    @property
    def _other_names(self) -> list[str]:
        reexports = (name for names in self.reexports.values() for name in names)
        return [*self.reasons, *map(member_name, self.exit_codes), *reexports]

    @cached_property
    def by_any_name(self) -> Mapping[str, ErrorClass]:
        """Errors by their names, aliases and former names."""
        return {name: error for error in self.known.values() for name in error.names}

    @cached_property
    def by_code(self) -> Mapping[str, ErrorClass]:
        return {error.code: error for error in self.known.values() if error.code}
