"""What `errdex import` and `errdex harvest` print."""

import shlex
from collections.abc import Mapping

from errdex.adopt.folder import Harvested
from errdex.adopt.gone_messages import MessageChange
from errdex.adopt.module import Adoption
from errdex.adopt.table import ImportedTable
from errdex.cli.findings import print_findings
from errdex.cli.terminal import counted, say, visible
from errdex.diagnostics import short_path
from errdex.editing.yaml_writer import Style
from errdex.sources.entries.changes import Keys

_MOST_CALLS_NAMED = 4
_MESSAGE_HEADINGS = {
    "hinted": "gave a message of {} the hint that the sources have",
    "former": "marked a message of {} as former",
    "returned": "a former message of {} is back",
    "removed": "removed a message of {} that is gone",
    "left": "left a message in {}, whose class is gone",
}
_TABLE_HEADINGS = {
    "columns": "Columns (choose others with --column ROLE=COLUMN):",
    "without role": "These columns have no role, and are kept under x- keys:",
    "clashes": "The later of each pair keeps its code only under x-code:",
    "unsuited": "These values do not suit their role:",
    "without dollar": "The $ of a placeholder was dropped. Put it back if it is a currency sign:",
    "skipped": "Skipped:",
}


def numbering_report(codes: Mapping[str, str]) -> str:
    if not codes:
        return "Every error that needs a code has one already."
    first, *later = (f"{code} ({name})" for name, code in codes.items())
    return visible(f"numbered {counted(len(codes), 'error')}: {' to '.join([first, *later[-1:]])}")


def show_imported(result: Adoption | ImportedTable | Harvested) -> None:
    if isinstance(result, Adoption):
        say(_adoption_report(result))
    elif isinstance(result, ImportedTable):
        say(visible(_table_report(result)))
    else:
        print_findings(result.findings, "text")
        say(_folder_report(result))


def _adoption_report(adoption: Adoption) -> str:
    lines = [f"created {short_path(path)}" for path in adoption.files]
    lines += ["", f"Imported {counted(adoption.class_count, 'error')}."]
    lines += _section("These need a hand-written mixin, for:", adoption.with_mixin)
    lines += _section("These stay hand-written as a whole, and are re-exported:", adoption.by_hand)
    lines += _section("Note:", adoption.notes)
    option = f"-c {shlex.quote(short_path(adoption.catalog))}"
    steps = [
        f"Next: delete {short_path(adoption.module)}, then run `errdex generate {option}`.",
        f"For the lookup to know your code's messages, then add this to the catalog and run `errdex harvest {option}`:",
        f"sources: {Style().inline({'paths': [adoption.source_path], 'complete': ['messages']})}",
    ]
    return "\n".join([*lines, "", *steps])


def _table_report(result: ImportedTable) -> str:
    lines = [f"created {short_path(result.catalog)}", ""]
    lines += [f"Imported {counted(result.row_count, 'error')}, under the base {result.base}."]
    if result.encoding:
        lines += [f"Read as {result.encoding}. If letters look wrong, save the table as UTF-8 and import it again."]
    for kind, heading in _TABLE_HEADINGS.items():
        lines += _section(heading, result.remarks[kind])
    command = f"errdex generate -c {shlex.quote(short_path(result.catalog))}"
    return "\n".join([*lines, "", f"Next: run `{command}`, and `errdex init` to set up CI."])


def _folder_report(result: Harvested) -> str:
    entries = result.harvest.new_entries
    messages = sum(len(keys.get("messages", ())) for keys in entries.values())
    lines = [f"created {short_path(result.catalog)}", ""]
    lines += [f"Imported {counted(len(entries), 'error')} and {counted(messages, 'message')}. No source file changed."]
    if internal := sum(map(_internal_messages, entries.values())):
        lines.append(f"Marked as `internal`, being assertions or saying they are bugs: {counted(internal, 'message')}.")
    reported = [f"{name}: {_calls(keys)}" for name, keys in entries.items() if "reported_by" in keys]
    lines += _section("Errors that a call shows:", reported)
    lines += _unread(result)
    if result.most_raised:
        lines += ["", "Worth writing first: a `hint` for the errors that are raised most. `errdex todo` lists all."]
        for name, count in result.most_raised:
            lack = "; it has no docstring, so it needs a `summary` too" * (name in result.harvest.unsummarised)
            lines.append(f"  {name}: raised in {counted(count, 'place')}{lack}")
    if count := len(result.harvest.unsummarised):
        lines += ["", f"Summaries made from the class's name, for want of a docstring: {count:,}."]
    return "\n".join([*lines, "", "Next: run `errdex init` to set up CI, and `errdex serve` to see the reference."])


def _internal_messages(entry: Keys) -> int:
    messages = entry.get("messages", ())
    return sum("internal" in entry or (isinstance(message, dict) and "internal" in message) for message in messages)


def _calls(entry: Keys) -> str:
    named, others = entry["reported_by"][:_MOST_CALLS_NAMED], entry["reported_by"][_MOST_CALLS_NAMED:]
    more = f" and {len(others):,} more" if others else ""
    return f"{counted(len(entry.get('messages', ())), 'message')} of {', '.join(named)}{more}"


def harvest_report(result: Harvested) -> str:
    harvest = result.harvest
    lines = [f"added {name}" for name in harvest.new_entries]
    lines += [f"added the call {item} to {name}" for name, items in harvest.new_calls.items() for item in items]
    followed = {
        (change.new.entry, change.new.message.template.source) for change in result.message_changes if change.new
    }
    for name, items in harvest.new_messages.items():
        texts = [item if isinstance(item, str) else item["text"] for item in items]
        if count := sum((name, text) not in followed for text in texts):
            lines.append(f"added {counted(count, 'message')} to {name}")
    lines += [f"set the {key} of {name} to {value}" for (_, name, *_, key), value in harvest.new_values.items()]
    lines += [line for change in result.message_changes for line in _message_change(change)]
    if not result.is_whole:
        lines.append("Some sources were not read, so no message was removed or marked as former.")
    return "\n".join([*(lines or ["The catalog has all that the sources have."]), *_unread(result)])


def _message_change(change: MessageChange) -> list[str]:
    old, new = change.old, change.new
    details = [("text", old.message.template.text)]
    if new is None:
        heading = _MESSAGE_HEADINGS[change.kind].format(old.entry)
    elif new.entry == old.entry:
        heading = f"followed a rewording in {old.entry}"
    else:
        heading = f"moved a message from {old.entry} to {new.entry}"
    if new and new.message.wording != old.message.wording:
        details = [("was", old.message.template.text), ("now", new.message.template.text)]
    details += [("hint", old.message.hint)] if old.message.hint else []
    return [heading, *(f"  {label}: {' '.join(text.split())}" for label, text in details)]


def _unread(result: Harvested) -> list[str]:
    calls = sum(bool(place.calls) for place in result.harvest.unread)
    counts = [
        (len(result.harvest.unread) - calls, "raise", "whose text is made at run time"),
        (calls, "error call", "whose text is made at run time"),
        (result.left_out, "file", "of tests or vendored code; name their folder in `sources.paths` to take it in"),
    ]
    return _section("Not read:", [f"{counted(count, noun)} {what}" for count, noun, what in counts if count])


def _section(heading: str, items: list[str]) -> list[str]:
    return ["", heading, *(f"  {item}" for item in items)] if items else []
