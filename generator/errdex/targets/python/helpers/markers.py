"""What `pybabel extract`, `xgettext` and `makemessages` look for. Only the table of texts calls these."""


def _(text: str) -> str:
    """Only marks a text for translators. It is translated where it is shown."""
    return text


def ngettext(one: str, other: str, count: str) -> dict[str, str]:
    """Only marks a plural. `count` names the field that chooses its form."""
    return {"count": count, "one": one, "other": other}
