"""How the `messages` of the entries differ: their texts, their advice, and the class that each is raised with."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from errdex.checks.compatibility.class_changes import is_caught_as
from errdex.model import Catalog, ErrorClass, Message
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed, is_reordered
from errdex.model.message import wording_of


class MessageComparison:
    def __init__(self, catalogs: CatalogPair) -> None:
        self._catalogs = catalogs

    @cached_property
    def _raisers(self) -> list[dict[str, dict[str, ErrorClass]]]:
        """In the old catalog and in the new. A catalog that lists no messages never needs them."""
        return [*map(_raisers, self._catalogs)]

    def differences(self, old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
        """A lost message is no break: a link to its anchor still opens the error's page."""
        before, after = ({message.template.text: message for message in error.messages} for error in (old, new))
        path, successors = ("errors", new.name, "messages"), _successors(new)
        heirs = {text: successors.get(message.wording) for text, message in before.items() if text not in after}
        reworded = {heir.template.text for heir in heirs.values() if heir}
        for text in {**before, **after}:
            label = _label(text, new)
            if text not in before:
                if text not in reworded:
                    yield added(f"the {'former ' if after[text].former else ''}{label}", path)
            elif moves := [*self._moves(before[text], old, new)]:
                yield from moves
            elif heir := heirs.get(text):
                yield changed(f"the {label} now reads {_quoted(heir.template.text)}", path)
            elif text not in after:
                yield changed(f"the {label} is removed", path)._replace(hint=new.docs_url and _keeping(before[text]))
            else:
                yield from (changed(note, path) for note in _notes(label, before[text], after[text]))
                # A message that only follows its error is reported with that.
                is_internal = after[text].internal
                if before[text].internal != is_internal and old.internal == new.internal:
                    yield changed(f"the {label} is {'now' if is_internal else 'no longer'} internal", path)
        if is_reordered(before, after):
            yield changed(f"the order of the messages of `{new.name}`", path)

    def _moves(self, message: Message, old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
        had, raisers = (by_wording[message.wording] for by_wording in self._raisers)
        if message.former or new.name in raisers:
            return
        could_be_caught = old.raised and not (old.is_reported or message.internal)
        earlier = set(map(self._catalogs.new_name, had))
        for taker in (error for name, error in raisers.items() if name not in earlier):
            text, path = f"the {_label(message.template.text, new)} has moved to `{taker.name}`", ("errors", taker.name)
            if could_be_caught and not is_caught_as(self._catalogs.new, taker, new):
                yield breaking(text, f"code that catches it as `{new.name}`", path)
            else:
                yield changed(text, path)


def _raisers(catalog: Catalog) -> dict[str, dict[str, ErrorClass]]:
    """The errors that say each wording, or a later wording of it."""
    found: dict[str, dict[str, ErrorClass]] = defaultdict(dict)
    for error in catalog.errors.values():
        own = [wording_of(error.message.pieces)] if error.message else []
        for words in {*own, *(words for words, message in _successors(error).items() if not message.former)}:
            found[words][error.name] = error
    return found


def _successors(error: ErrorClass) -> dict[str, Message]:
    """By each wording that a message has had."""
    earlier = {wording_of(template.pieces): message for message in error.messages for template in message.was}
    return earlier | {message.wording: message for message in error.messages}


def _keeping(message: Message) -> str:
    text = json.dumps(message.template.source, ensure_ascii=False)
    return f"If it was reworded, give it `was: [{text}]`. If it is gone, list `{{text: {text}, former: true}}`."


def _label(text: str, error: ErrorClass) -> str:
    return f"message {_quoted(text)} of `{error.name}`"


def _quoted(text: str) -> str:
    one_line = " ".join(text.replace("`", "'").split())
    return f"`{one_line}`"


def _notes(label: str, old: Message, new: Message) -> Iterator[str]:
    if old.former != new.former:
        yield f"the {label} is {'now' if new.former else 'no longer'} former"
    if old.hint != new.hint:
        yield f"the hint of the {label}"
    if (old.description, old.see, old.needs_hint) != (new.description, new.see, new.needs_hint):
        yield f"the advice on the {label}"
    if old.was != new.was:
        yield f"the earlier wordings of the {label}"
