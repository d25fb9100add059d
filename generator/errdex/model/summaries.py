"""Whether a summary is worth showing. `import` makes one from the name where a class has no docstring."""

import re
from functools import lru_cache

from errdex.model.error import ErrorClass


def summary_respells_name(error: ErrorClass) -> bool:
    names = [error.name, (error.class_path or "").rpartition(".")[2], f"The error {error.code}"]
    return letters_of(error.summary) in filter(None, map(letters_of, names))


# Each page that shows a summary asks again.
@lru_cache(maxsize=8192)
def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
