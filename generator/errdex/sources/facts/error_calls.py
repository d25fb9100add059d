"""The table of names: which calls show an error, and which arguments and attributes hold its text."""

import re
from functools import cache

# A class with an unknown base is taken for an exception if its name ends like this.
ERROR_ENDINGS = ("Error", "Exception", "Warning")
# Another package's class has only its name to go by, so more endings count.
FOREIGN_ERROR_ENDINGS = (*ERROR_ENDINGS, "Exit", "Interrupt", "Timeout", "Fault", "Abort", "NotFound")

# These mostly take a status, so one whose argument is unknown has no text that is missed.
EXIT_CALLS = frozenset({"exit", "quit"})
_ERROR_CALL = re.compile(
    r"error|exception|critical|fatal|fail|die|abort|exit|quit|fail_json|raise_\w+"
    r"|(report|log|print|show|display|render|send|fatal|usage)_(error|exception)|(exit|fail|die|abort)_with_\w+"
)
# A function of such a name shows no error, even if it has a branch that hands its text to a logger's `error`.
LESSER_REPORT = re.compile(r"(?!.*error).*(warn|debug|deprecat|stderr|stdout|(\b|_)(info|notice|print|write)(\b|_))")
# `log(logging.ERROR, …)` is an error call by its first argument.
ERROR_LEVELS = frozenset({"ERROR", "CRITICAL", "FATAL"})
# Calls that only work on a text, or store it.
TEXT_CALLS = frozenset(
    {
        *(name for kind in (str, list, dict, set) for name in dir(kind) if not name.startswith("_")),
        *("_", "gettext", "str", "len", "isinstance", "getattr", "hasattr", "setattr", "super"),
        *("compile", "match", "search", "sub", "findall", "finditer", "add_argument", "add_option"),
    }
)

# The likeliest first.
MESSAGE_ARGUMENTS = (
    *("message", "msg", "error_message", "error_msg", "err_msg", "errmsg", "detail", "explanation"),
    *("description", "text", "reason", "error", "errors"),
)
_MESSAGE_VARIABLE = re.compile(r"(\w*_|err)?(message|msg|reason|details?|explanation|text)|errnote", re.IGNORECASE)
MESSAGE_ATTRIBUTE = re.compile(r"_?(default_|error_)?(message|msg|detail)(_fmt|_format|_template)?", re.IGNORECASE)


@cache
def is_error_call(name: str) -> bool:
    return bool(_ERROR_CALL.fullmatch(name.lstrip("_")))


@cache
def is_message_name(name: str) -> bool:
    return bool(_MESSAGE_VARIABLE.fullmatch(name))


def is_class_name(name: str) -> bool:
    return name.rpartition(".")[2].lstrip("_")[:1].isupper()


def is_prose(text: str) -> bool:
    """Whether it reads like words for a person, and not like a key or a name."""
    return " " in text or not text.isascii() or text.rstrip(".!").istitle()
