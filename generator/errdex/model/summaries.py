"""Whether a summary is worth showing. `import` makes one from the name where a class has no docstring."""

import re
from functools import lru_cache

from errdex.model.error import ErrorClass


def summary_respells_name(error: ErrorClass) -> bool:
    names = [error.name, (error.class_path or "").rpartition(".")[2], f"The error {error.code}"]
    return _letters(error.summary) in filter(None, map(_letters, names))


# Each page that shows a summary asks again.
@lru_cache(maxsize=8192)
def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
