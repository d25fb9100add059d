"""The table of calls that show an error, and the names of the arguments and attributes that hold its text."""

import re
from functools import cache
from typing import NamedTuple

# A position, or a keyword.
ArgumentKey = int | str


class ErrorCall(NamedTuple):
    # A pattern for the last part of its name, less leading underscores.
    name: str
    # The keyword and the position of its message. Without them, the likeliest argument is taken.
    message: tuple[ArgumentKey, ...] = ()
    # It counts only if it is imported from there.
    package: str = ""
    # It counts only if its first argument is named as one of these.
    levels: tuple[str, ...] = ()
    # Its argument is mostly a status, so one that is unknown is no text that was missed.
    takes_status: bool = False


# The first that fits counts. An exception class needs a row only if its message is not its likeliest argument.
ERROR_CALLS = (
    ErrorCall("FileError", message=("hint", 1), package="click"),
    ErrorCall("BadOptionUsage|NoSuchOption", message=("message", 1), package="click"),
    ErrorCall("error|exception|critical|fatal|fail|fail_json|die|abort"),
    ErrorCall("exit|quit", takes_status=True),
    ErrorCall(r"\w*log", levels=("ERROR", "CRITICAL", "FATAL")),
    ErrorCall("(report|log|print|show|display|render|send|fatal|usage)_(error|exception)"),
    ErrorCall(r"(exit|fail|die|abort)_with_\w+"),
    ErrorCall(r"raise_\w+"),
)

# A class with an unknown base is taken for an exception if its name ends like this.
ERROR_ENDINGS = ("Error", "Exception", "Warning")
# Another package's class has only its name to go by, so more endings count.
FOREIGN_ERROR_ENDINGS = (*ERROR_ENDINGS, "Exit", "Interrupt", "Timeout", "Fault", "Abort", "NotFound")
# A function of such a name shows no error, even if it has a branch that hands its text to a logger's `error`.
LESSER_REPORT = re.compile(r"(?!.*error).*(warn|debug|deprecat|stderr|stdout|(\b|_)(info|notice|print|write)(\b|_))")

# A parameter of such a name is the message, whatever it is given. The likeliest first.
MESSAGE_PARAMETERS = ("message", "msg", "error_message", "error_msg", "err_msg", "errmsg", "detail")
MESSAGE_ARGUMENTS = (*MESSAGE_PARAMETERS, "explanation", "description", "text", "reason", "error", "errors")
_MESSAGE_VARIABLE = re.compile(r"(\w*_|err)?(message|msg|reason|details?|explanation|text)|errnote", re.IGNORECASE)
MESSAGE_ATTRIBUTE = re.compile(r"_?(default_|error_)?(message|msg|detail)(_fmt|_format|_template)?", re.IGNORECASE)
# What to do about an error is shown with it, but is not what went wrong.
ADVICE_NAME = re.compile("hint|help|suggestion|remedy|advice", re.IGNORECASE)


@cache
def rows_named(name: str) -> tuple[ErrorCall, ...]:
    return tuple(row for row in ERROR_CALLS if re.fullmatch(row.name, name.lstrip("_")))


def error_call(name: str, address: str | None = None, first_argument: str = "") -> ErrorCall | None:
    for row in rows_named(name):
        is_from_package = not row.package or (address or "").startswith(f"{row.package}.")
        if is_from_package and (not row.levels or first_argument in row.levels):
            return row
    return None


def is_error_call(name: str) -> bool:
    """Whether its name alone says so."""
    return bool(error_call(name))


@cache
def is_message_name(name: str) -> bool:
    return bool(_MESSAGE_VARIABLE.fullmatch(name))


def is_class_name(name: str) -> bool:
    return name.rpartition(".")[2].lstrip("_")[:1].isupper()


def is_prose(text: str) -> bool:
    """Whether it reads like words for a person, and not like a key or a name."""
    return " " in text or not text.isascii() or text.rstrip(".!").istitle()
