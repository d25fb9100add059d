"""The table of calls that show an error or a warning, and the names of the arguments and attributes with its text."""

import re
from functools import cache
from typing import NamedTuple

from errdex.model.names import WARNING_CALL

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
    # Its argument may be a key in a table of messages, so only prose is its text.
    takes_key: bool = False
    # It counts only if it is a method of something whose name fits this pattern.
    holder: str = ""
    # What `reported_by` lists for it, where its own name would also fit calls that show no error.
    counts_as: str = ""
    # It is given other things too, so only prose counts, and only if no surer place has the same text.
    is_weak: bool = False


# The first that fits counts. An exception class needs a row only if its message is not its likeliest argument.
ERROR_CALLS = (
    ErrorCall("FileError", message=("hint", 1), package="click"),
    ErrorCall("BadOptionUsage|NoSuchOption", message=("message", 1), package="click"),
    ErrorCall("fail", holder="self", takes_key=True),
    ErrorCall("error|exception|critical|fatal|fail|fail_json|die|abort"),
    ErrorCall("exit|quit", takes_status=True),
    ErrorCall(r"\w*log", levels=("ERROR", "CRITICAL", "FATAL")),
    ErrorCall("(report|log|print|show|display|render|send|fatal|usage)_(error|exception)"),
    ErrorCall(r"(exit|fail|die|abort)_with_\w+"),
    ErrorCall(r"raise_\w+"),
    ErrorCall("(add|emit|exit|handle|notify|record)_error|error_(exit|out)|err|bail|panic", is_weak=True),
    ErrorCall("append|add", holder=r"(\w*_)?(err(or)?s|prob(lem)?s|failures)", counts_as="errors.append", is_weak=True),
    ErrorCall(WARNING_CALL, is_weak=True),
    ErrorCall(r"\w*log", levels=("WARNING", "WARN"), counts_as="logging.warning", is_weak=True),
    ErrorCall("append|add", holder=r"(\w*_)?warnings", counts_as="warnings.warn", is_weak=True),
)


def lone_text(counts_as: str) -> ErrorCall:
    """The row for a text that is printed or stored."""
    return ErrorCall("", message=(0,), counts_as=counts_as, is_weak=True)


# A class with an unknown base is taken for an exception if its name ends like this.
ERROR_ENDINGS = ("Error", "Exception", "Warning")
# Another package's class has only its name to go by, so more endings count.
FOREIGN_ERROR_ENDINGS = (*ERROR_ENDINGS, "Exit", "Interrupt", "Timeout", "Fault", "Abort", "NotFound")
# A function of such a name shows no error, even if it has a branch that hands its text to a logger's `error`.
LESSER_REPORT = re.compile(
    r"(?!.*(error|exit)).*(warn|debug|deprecat|stderr|stdout|(\b|_)(info|notice|print|write)(\b|_))"
)
# Of those, only these show a warning.
WARNING_REPORT = re.compile("warn|deprecat")

# A parameter of such a name is the message, whatever it is given. The likeliest first.
MESSAGE_PARAMETERS = ("message", "msg", "error_message", "error_msg", "err_msg", "errmsg", "detail")
MESSAGE_ARGUMENTS = (*MESSAGE_PARAMETERS, "explanation", "description", "text", "reason", "error", "errors")
_MESSAGE_VARIABLE = re.compile(r"(\w*_|err)?(message|msg|reason|details?|explanation|text)|errnote", re.IGNORECASE)
MESSAGE_ATTRIBUTE = re.compile(r"_?(default_|error_)?(message|msg|detail)(_fmt|_format|_template)?", re.IGNORECASE)
# What to do about an error is shown with it, but is not what went wrong.
ADVICE_NAME = re.compile("hint|help|suggestion|remedy|advice", re.IGNORECASE)

# Every name in the sources is tried on every row, and the cache of `re` is much slower than this.
compiled = cache(re.compile)


@cache
def rows_named(name: str) -> tuple[ErrorCall, ...]:
    name = name.lstrip("_")
    return tuple([row for row in ERROR_CALLS if compiled(row.name).fullmatch(name)])


def error_call(name: str, address: str | None = None, first_argument: str = "", holder: str = "") -> ErrorCall | None:
    for row in rows_named(name):
        is_from_package = not row.package or (address or "").startswith(f"{row.package}.")
        is_of_holder = not row.holder or compiled(row.holder).fullmatch(holder)
        if is_from_package and is_of_holder and (not row.levels or first_argument in row.levels):
            return row
    return None


@cache
def is_message_name(name: str) -> bool:
    return bool(_MESSAGE_VARIABLE.fullmatch(name))


def is_class_name(name: str) -> bool:
    return name.rpartition(".")[2].lstrip("_")[:1].isupper()


def is_prose(text: str) -> bool:
    """Whether it reads like words for a person, and not like a key or a name."""
    return " " in text or not text.isascii() or text.rstrip(".!").istitle()
