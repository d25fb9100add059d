"""Tells the errors that say they are bugs. Any other may be the fault of a user, or of a library's caller."""

import re

ASSERTION = "builtins.AssertionError"
_ADMITS_A_BUG = re.compile(
    r"\bshould (never|not ever) (happen|get here)|(^|\bthis )(should|can) ?(not|never|n't|'t) (happen|be reached)\b"
    r"|^unreachable( code| state)?\W*$|\bthis is a bug|^bug:|\breport (this |it )?as a bug",
    re.IGNORECASE,
)
# As in "If you think this is a bug".
_DOUBTS = re.compile(r"\b(if|unless|whether|otherwise|or)\b", re.IGNORECASE)


def is_internal_message(owner: str | None, wording: str) -> bool:
    return owner == ASSERTION or bool(_ADMITS_A_BUG.search(wording) and not _DOUBTS.search(wording))
