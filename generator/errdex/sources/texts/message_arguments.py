"""Picks the message among a call's arguments or a class's members, and fills it as the program will."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from errdex.model import Placeholder, Template
from errdex.sources.facts.classes import is_message_member
from errdex.sources.facts.error_calls import (
    ADVICE_NAME,
    MESSAGE_ARGUMENTS,
    MESSAGE_PARAMETERS,
    ArgumentKey,
    is_message_name,
    is_prose,
)
from errdex.sources.facts.records import Argument, CallFact, FileFacts, Signature, Span, StringValue
from errdex.sources.facts.text_pieces import LETTER, as_template, template_style, written_text
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import SourceIndex

_Text = list[str | Placeholder]

_SENTENCE_WORDS = 4
_PREFIX = re.compile(r"([^\s%]+: )?%s")


def declared_message(signature: Signature) -> str | None:
    return next((name for name in MESSAGE_PARAMETERS if name in signature.names), None)


def given_for(fact: CallFact, signature: Signature, parameter: str) -> ArgumentKey | None:
    position = signature.positional.index(parameter) if parameter in signature.positional else parameter
    return fact.key_among((parameter, position))


class ArgumentReader:
    def __init__(self, index: SourceIndex, classes: ClassHierarchy, files: list[FileFacts]) -> None:
        self._index = index
        self._classes = classes
        # The classes whose constructor gives its base a text.
        self._worded = {
            fact.function.address.rpartition(".")[0]
            for file in files
            for fact in file.calls
            if fact.function and fact.name.endswith(".__init__") and any(map(self._is_prose, fact.arguments.values()))
        }
        self.builds_its_own = cache(self._builds_its_own)

    def named_message(self, fact: CallFact, signature: Signature) -> ArgumentKey | None:
        """A `reason` or the like, which the class puts into its own text."""
        names = [name for name in (*signature.names, *fact.arguments) if isinstance(name, str)]
        likely = (name for name in names if name in MESSAGE_ARGUMENTS or is_message_name(name))
        keys = (given_for(fact, signature, name) for name in likely)
        return next((key for key in keys if key is not None and self._is_prose(fact.arguments[key])), None)

    def sentence(self, fact: CallFact) -> ArgumentKey | None:
        """Where a class words its own text, its arguments are values, unless one is too long to be a name."""
        for key, argument in fact.arguments.items():
            is_hint = ADVICE_NAME.search(str(key))
            if not is_hint and any(len(self._literal(item).split()) >= _SENTENCE_WORDS for item in argument.strings):
                return key
        return None

    def likely_message(self, fact: CallFact, needs_prose: bool) -> ArgumentKey | None:
        """For a call whose parameters are unknown. A keyword counts only if it is named like a message."""
        arguments = fact.arguments
        named = [name for name in MESSAGE_ARGUMENTS if name in arguments]
        positions = [key for key in arguments if isinstance(key, int) and arguments[key].may_be_text]
        keys: list[ArgumentKey] = (
            [*named[:1], *positions] if named[:1] in (["message"], ["msg"]) else [*positions, *named]
        )
        if len(keys) == 1 and not needs_prose:
            return keys[0]
        tests = (
            self._is_prose,
            lambda item: is_message_name(item.parameter or ""),
            lambda item: not needs_prose and self.has_words(item),
            lambda item: not needs_prose and item.parameter,
        )
        return next((key for test in tests for key in keys if test(arguments[key])), None)

    def passed_parameter(self, fact: CallFact, key: ArgumentKey) -> str | None:
        """The parameter that gives the message, also as the value in `log.error("failed: %s", reason)`."""
        argument = fact.arguments[key]
        if argument.parameter or not isinstance(key, int) or key + 1 not in fact.arguments:
            return argument.parameter
        is_prefix = _PREFIX.fullmatch("".join(map(self._literal, argument.strings)))
        return fact.arguments[key + 1].parameter if is_prefix else None

    def has_words(self, argument: Argument) -> bool:
        return any(LETTER.search(self._literal(string)) for string in argument.strings)

    def texts(self, fact: CallFact, key: ArgumentKey, signature: Signature | None) -> Iterator[tuple[Template, Span]]:
        """`signature` is that of the project's own function, if one is called."""
        others = {other: item for other, item in fact.arguments.items() if other != key}
        after = key if isinstance(key, int) else len(fact.arguments)
        labels = [item.label for other, item in others.items() if isinstance(other, int) and other > after]
        # A function that fills the text has one parameter left for the values, such as `*args`.
        labels = [] if signature and len(signature.positional) > after + 2 else labels
        for pieces, span in self._forms(fact.arguments[key].strings):
            style = template_style(written_text(pieces), bool(labels), others) if others else ""
            yield _template(pieces, style, labels), span

    def own_texts(self, address: str) -> Iterator[tuple[Template, Span]]:
        """What a class says by itself, and the templates of its bases that it overrides."""
        cls, *ancestors = self._classes.lineage(address)
        found = [*self._templates(item for name in cls.texts if is_message_member(name) for item in cls.texts[name])]
        # Where its own members are shown by its own text, that text has them already.
        shown = {name for base in (ancestors if found else (cls, *ancestors)) for name in base.shown_members}
        overridden = [
            item for name in cls.texts if name in shown and not is_message_member(name) for item in cls.texts[name]
        ]
        if "__doc__" in shown and cls.docstring and not (found or overridden):
            overridden.append(StringValue((cls.docstring,), cls.span))
        yield from found
        yield from self._templates(overridden)

    def _builds_its_own(self, address: str) -> bool:
        lineage = self._classes.lineage(address)
        return any(cls.address in self._worded or any(self.own_texts(cls.address)) for cls in lineage)

    def _templates(self, strings: Iterable[StringValue]) -> Iterator[tuple[Template, Span]]:
        """A class's text is mostly filled in by a base, with `%` or with `.format`."""
        for pieces, span in self._forms(strings):
            if LETTER.search(text := written_text(pieces)):
                yield _template(pieces, template_style(text, True, ["**"]), []), span

    def _forms(self, strings: Iterable[StringValue]) -> Iterator[tuple[_Text, Span]]:
        return ((form, string.span) for string in strings for form in self._index.forms(string.pieces))

    def _is_prose(self, argument: Argument) -> bool:
        return any(is_prose(text) and LETTER.search(text) for text in map(self._literal, argument.strings))

    def _literal(self, string: StringValue) -> str:
        text = written_text(string.pieces)
        return text if LETTER.search(text) else written_text(self._index.filled(string.pieces))


def _template(pieces: _Text, style: str, labels: list[str]) -> Template:
    filled = as_template(tuple(pieces), style, labels) if style else pieces
    return Template.of([piece for piece in filled if isinstance(piece, str | Placeholder)])
