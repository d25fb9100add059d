"""What `errdex todo` prints."""

import json

from errdex.adopt.todo import TodoItem
from errdex.cli.terminal import counted, visible
from errdex.diagnostics import short_path

_MOST_PLACES_NAMED = 3
# For each lack, its heading and what to do about it.
_SECTIONS = {
    "hint": (
        "Hints to write",
        'Write a message as `- {text: "...", hint: "..."}`, or give its entry one `hint` for all of its messages.',
    ),
    "entry": (
        "Errors that fit no entry",
        "Give each an entry or a troubleshooting item. `…` stands for what may be a value.",
    ),
    "status": (
        "HTTP statuses to give",
        "Without an `http_status`, a generated error is sent as a 500, and a hand-written one is a crash.",
    ),
    "summary": ("Summaries to write", "Say in one sentence what went wrong, in place of the entry's `summary`."),
    "text": (
        "Texts that could not be read",
        "These are made at run time, so the lookup cannot find them. Put the text into the call, and run\n"
        "`errdex harvest`. `# errdex: ignore` on its line takes a place off this list.",
    ),
    "translation": (
        "Languages to complete",
        "These lack translations, or have them as fuzzy. Extract and update your `.po` files to get the newest texts.",
    ),
}


def todo_json(items: list[TodoItem], *, has_hits: bool) -> str:
    listed = [
        {
            "name": item.name or None,
            "message": item.message,
            "lacks": item.lacks,
            "places": [{"path": short_path(place.path), "line": place.line} for place in item.places],
            **({"hits": item.hits} if has_hits else {}),
            **({"reports": list(item.reports)} if item.reports else {}),
        }
        for item in items
    ]
    return json.dumps(listed, indent=2)


def todo_text(items: list[TodoItem]) -> str:
    sections = []
    for lack, (heading, advice) in _SECTIONS.items():
        if lacking := [item for item in items if item.lacks == lack]:
            lines = (line for item in lacking for line in _item_lines(item))
            sections.append("\n".join([f"{heading}: {len(lacking):,}", advice, "", *lines]))
    return visible("\n\n".join(sections or ["Nothing is left to write."]))


def share_with_fix(hits: int, hits_with_fix: int) -> str:
    if not hits:
        return "No error was found in what was read."
    return f"{100 * hits_with_fix // hits}% of {counted(hits, 'hit')} already have a fix."


def _item_lines(item: TodoItem) -> list[str]:
    where = f"{short_path(item.in_catalog.path)}:{item.in_catalog.line}: " if item.in_catalog else ""
    title = where + ": ".join(filter(None, [item.name, " ".join((item.message or "").split())]))
    hits = f"    {counted(item.hits, 'hit')}" + (f", as in {', '.join(item.reports)}" if item.reports else "")
    return [title, *([hits] if item.hits else []), *([_places(item)] if item.places else [])]


def _places(item: TodoItem) -> str:
    # Each unread text is a task of its own, so all are named.
    named = item.places if item.lacks == "text" else item.places[:_MOST_PLACES_NAMED]
    places = ", ".join(f"{short_path(place.path)}:{place.line}" for place in named)
    others = len(item.places) - len(named)
    return f"    at {places}" + (f" and {counted(others, 'other place')}" if others else "")
