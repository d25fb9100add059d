"""How an entry differs in what it says of hand-written code: its `class` or its calls, and its `messages`."""

from collections.abc import Iterator

from errdex.model import ErrorClass, Message, Reference
from errdex.model.ancestry import standard_lineage
from errdex.model.difference import Difference, added, breaking, changed, is_reordered


def is_same_class(first: Reference, second: Reference) -> bool:
    """Whether two paths spell one class: `requests.HTTPError` is `requests.exceptions.HTTPError`."""
    if (lineage := standard_lineage(first)) and (other := standard_lineage(second)):
        return lineage == other
    outer, inner = sorted([first.module, second.module], key=len)
    return (first.kind, first.name) == (second.kind, second.name) and f"{inner}.".startswith(f"{outer}.")


def class_differences(old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    before, after, path = old.defined_as, new.defined_as, ("errors", new.name, "class")
    if old.is_reported or new.is_reported:
        yield from _call_differences(old, new)
        return
    if before == after:
        return
    was, now = (f"`{cls.full_name}`" if cls else "generated" for cls in (before, after))
    text = f"the class of `{new.name}` was {was}, and is now {now}"
    if before and after and is_same_class(before, after):
        yield changed(text, path)
    else:
        yield breaking(text, "code that imports or catches the earlier class", path)


def _call_differences(old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    path = ("errors", new.name, "reported_by")
    if not old.is_reported:
        yield breaking(f"`{new.name}` no longer has a class", "code that imports or catches it", path)
    elif not new.is_reported:
        yield changed(f"`{new.name}` now has a class", path)
    elif set(old.reported_by) != set(new.reported_by):
        yield changed(f"the calls that report `{new.name}`", path)


def message_differences(old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    """None is a break: a link to a lost anchor still opens the error's page."""
    before, after = ({message.template.text: message for message in error.messages} for error in (old, new))
    path = ("errors", new.name, "messages")
    for text in {**before, **after}:
        one_line = " ".join(text.replace("`", "'").split())
        label = f"message `{one_line}` of `{new.name}`"
        if text not in before:
            yield added(f"the {'former ' if after[text].former else ''}{label}", path)
        elif text not in after:
            yield changed(f"the {label} is removed", path)
        else:
            yield from (changed(note, path) for note in _notes(label, before[text], after[text]))
            # A message that only follows its error is reported with that.
            is_internal = after[text].internal
            if before[text].internal != is_internal and old.internal == new.internal:
                yield changed(f"the {label} is {'now' if is_internal else 'no longer'} internal", path)
    if is_reordered(before, after):
        yield changed(f"the order of the messages of `{new.name}`", path)


def _notes(label: str, old: Message, new: Message) -> Iterator[str]:
    if old.former != new.former:
        yield f"the {label} is {'now' if new.former else 'no longer'} former"
    if old.hint != new.hint:
        yield f"the hint of the {label}"
    if (old.description, old.see, old.needs_hint) != (new.description, new.see, new.needs_hint):
        yield f"the advice on the {label}"
    if old.was != new.was:
        yield f"the earlier wordings of the {label}"
