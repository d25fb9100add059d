"""How the catalog's names become Python names and page addresses."""

import keyword
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

ERROR_ATTRIBUTES = (
    "message",
    "hint",
    "code",
    "category",
    "retryable",
    "http_status",
    "exit_status",
    "docs_url",
)
ERROR_MEMBERS = ("args", "to_dict", "to_problem", "add_note", "with_traceback")
# The helpers that are functions of the module, and those that give the classes methods.
FOLDER_FUNCTIONS = ("classify_exception", "format_error", "from_dict", "is_retryable", "lookup", "run_cli")
FUNCTIONS = (*FOLDER_FUNCTIONS, "describe", "to_log", "log_filter")
METHODS = ("to_dict", "to_problem", "pickling")
CLASSIFYING = ("classify_exception", "format_error", "is_retryable")
# These need no more of a generated class than its attributes.
LIGHT_HELPERS = ("describe", "run_cli")
FIXED_ENUMS = ("Category", "ExitCode")
# What errdex may add to a catalog's own names. Which of them it does depends on the catalog.
SUPPLIED_NAMES = (*FIXED_ENUMS, *FOLDER_FUNCTIONS, "describe")
# What the generated modules call their own parts.
INTERNAL_NAMES = ("TYPE_CHECKING", "annotations", "_enums", "_runtime")

_TAKEN_ON_ERRORS = frozenset({*ERROR_ATTRIBUTES, *ERROR_MEMBERS, "self", *keyword.kwlist})

# The last part of the name of a call that gives a warning, less leading underscores.
WARNING_CALL = r"(?!filter|ignore|suppress|assert|expect|is_|has_)(\w+_)?warn(ing)?(_once)?|deprecat(ed?|ion)"
# What `reported_by` lists for the texts that read like a failure, and that no known call shows.
UNTRACED = "text.error"


@cache
def is_warning_call(name: str) -> bool:
    return bool(re.fullmatch(WARNING_CALL, name.rpartition(".")[2].lstrip("_")))


def importable_path(output: Path) -> Path:
    """`outputs.python` as Python imports it, which is the same for a module and for a package."""
    return output.with_suffix("") if output.suffix == ".py" else output


def attribute_name(field: str) -> str:
    return f"{field}_" if field in _TAKEN_ON_ERRORS else field


def member_name(value: str) -> str:
    return re.sub(r"\W", "_", value.upper())


def slug(code_or_name: str) -> str:
    text = re.sub(r"[^a-z0-9_-]+", "-", code_or_name.lower())
    return "index-error" if text == "index" else text


# Each page that shows a summary asks again.
@lru_cache(maxsize=8192)
def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def why_not_identifier(name: str) -> str | None:
    if not name:
        return "it is empty"
    if name[0].isdigit():
        return "it starts with a digit"
    if not name.isidentifier():
        stray = next((character for character in name if not f"a{character}".isidentifier()), name[0])
        return f"it contains {stray!r}"
    if keyword.iskeyword(name):
        return "it is a Python keyword"
    if name.startswith("__"):
        return "Python treats names that start with two underscores specially"
    if not unicodedata.is_normalized("NFKC", name):
        return f"Python would read it as {unicodedata.normalize('NFKC', name)}"
    return None


def is_class_path(text: str) -> bool:
    """A module and a class in it. One that a function defines has `<locals>` in its path, as Python shows it."""
    return "." in text and is_dotted_name(text.replace(".<locals>.", "."))


def is_mixin_path(text: str) -> bool:
    return "." in text and is_dotted_name(text) and not text.startswith("builtins.")


def is_dotted_name(text: str) -> bool:
    segments = text.split(".")
    return all(segment.isidentifier() and not keyword.iskeyword(segment) for segment in segments)


def in_words(name: str) -> str:
    """A summary made from a name: `HTTPQuotaError` gives "HTTP quota error."."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", name).split()
    text = " ".join(word if word.isupper() else word.lower() for word in words)
    return f"{text[:1].upper()}{text[1:]}."
