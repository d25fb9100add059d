"""YAML as a tree that knows where each node stands and keeps every scalar as typed."""

from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

import yaml

from errdex import errors
from errdex.diagnostics import Finding, Place
from errdex.reading import limits
from errdex.reading.source import Source, Unreadable

_STANDARD_TAG = "tag:yaml.org,2002:"

# From each key of a mapping to the nodes of that key and its value.
Entries = dict[str, tuple["Node", "Node"]]
# The parser's events, numbered.
_Events = Iterator[tuple[int, Any]]


class Node(NamedTuple):
    # Text, a list of nodes, or `Entries`.
    value: Any
    start: int
    end: int
    # A scalar's quote or block sign, a flow collection's bracket, or "" for neither.
    style: str
    source: Source
    # The node as it stands in the text, if an alias or a merge has made this one another.
    written: "Node | None" = None

    @property
    def typed(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.end)

    @property
    def is_blank(self) -> bool:
        return self.value == "" and not self.style


class Budget:
    """What the files of one catalog have used, so far, of the limits on their total."""

    bytes = 0
    alias_values = 0
    alias_characters = 0


class TreeBuilder:
    """Builds the tree from the C parser's events, which is many times faster than composing nodes."""

    def __init__(self, source: Source, budget: Budget, *, takes_several_documents: bool = False) -> None:
        self.source, self.budget, self.takes_several_documents = source, budget, takes_several_documents
        self.findings: list[Finding] = []
        self._anchors: dict[str, tuple[Node, int, int] | None] = {}
        self._unused_anchors: dict[str, Node] = {}

    def build(self, text: str) -> Node | None:
        """Raises YAML's own errors. `text` is the source's, or a repair of the same length."""
        events: _Events = enumerate(iter(yaml.CBaseLoader(text).get_event, None))
        top: list[Node] = []
        for _, event in events:
            if type(event) is yaml.DocumentStartEvent:
                top += (node for node in self._items(events, depth=0)[0] if not node.is_blank)
            if len(top) > 1 and not self.takes_several_documents:
                marker = text.rfind("\n---", top[0].start, top[1].start) + 1
                self._stop(errors.SecondDocument(), marker, marker + 3)
        for name, node in self._unused_anchors.items():
            reading = "is read as an anchor, not as part of the text"
            self._report_doubt(node, f"&{name}", reading, "Quote the whole value, or remove the anchor.")
        return top[0] if top else None

    def _items(self, events: _Events, depth: int) -> tuple[list[Node], int, Any]:
        """The nodes of a document or a collection, then the number of the event that ends it, and that event."""
        items = []
        for number, event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                node = Node(event.value, event.start_mark.index, event.end_mark.index, event.style, self.source)
                if event.style in ("|", ">") or event.anchor or event.tag:
                    node = self._unusual_scalar(node, event)
                items.append(node)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                items.append(self._collection(events, number, event, depth + 1))
            elif kind is yaml.AliasEvent:
                items.append(self._follow(event))
            else:
                break
        return items, number, event

    def _unusual_scalar(self, node: Node, event: Any) -> Node:
        if node.style in ("|", ">"):
            node = node._replace(value=node.value.removesuffix("\n"))
        if event.tag == f"{_STANDARD_TAG}str":
            node = node._replace(style=node.style or "'")
        elif event.tag and not event.tag.startswith(_STANDARD_TAG):
            problem = errors.NeedsQuotes(value=node.typed, reason="YAML reads a leading ! as a tag")
            self.findings.append(Finding.of(problem, node.place))
            node = node._replace(value=node.typed)
        if event.anchor:
            self._anchors[event.anchor] = (node, 1, len(node.value))
            if not node.style:
                self._unused_anchors[event.anchor] = node
        return node

    def _collection(self, events: _Events, first_number: int, opening: Any, depth: int) -> Node:
        if depth > limits.NESTING:
            self._refuse(opening, "nesting", f"{limits.NESTING} levels")
        if opening.anchor:
            self._anchors[opening.anchor] = None
        values_before, characters_before = self.budget.alias_values, self.budget.alias_characters
        items, last_number, closing = self._items(events, depth)
        start, end = opening.start_mark.index, closing.end_mark.index
        if type(closing) is yaml.MappingEndEvent:
            node = self._mapping(items, start, end, "{" if opening.flow_style else "")
        else:
            node = Node(items, start, end, "[" if opening.flow_style else "", self.source)
        if opening.tag and not opening.tag.startswith(_STANDARD_TAG):
            reading = "is a tag, which errdex ignores: it reads what follows as it stands"
            hint = "Remove the tag and write the value itself, or quote the whole to make it text."
            self._report_doubt(node._replace(end=start + len(opening.tag)), opening.tag, reading, hint)
        if opening.anchor:
            size = last_number - first_number + self.budget.alias_values - values_before
            characters = end - start + self.budget.alias_characters - characters_before
            self._anchors[opening.anchor] = (node, size, characters)
        return node

    def _mapping(self, items: list[Node], start: int, end: int, style: str) -> Node:
        entries: Entries = {}
        merges: list[Node] | None = None
        for pair in zip(items[::2], items[1::2], strict=True):
            key = pair[0]
            name = key.value if type(key.value) is str else key.typed
            if name == "<<" and not key.style:
                merges = [*(merges or ()), *(pair[1].value if type(pair[1].value) is list else [pair[1]])]
            elif name in entries:
                here, there = key.place, entries[name][0].place
                problem = errors.DuplicateKey(key=name, first_line=there.line, second_line=here.line)
                self.findings.append(Finding.of(problem, here, other=there))
            entries.setdefault(name, pair)
        node = Node(entries, start, end, style, self.source)
        return node if merges is None else node._replace(value=self._merged(entries, merges), written=node)

    def _merged(self, own: Entries, merges: list[Node]) -> Entries:
        """The merged keys stand where `<<` does. Its own keys win, and then those of the earlier mapping."""
        inherited: Entries = {}
        for mapping in merges:
            if type(mapping.value) is not dict:
                problem = errors.BadAlias(reason="<< can merge only a mapping or a list of mappings")
                self._stop(problem, mapping.start, mapping.end)
            inherited |= {name: entry for name, entry in mapping.value.items() if name not in inherited}
        names = (name for key in own for name in (inherited if key == "<<" else [key]))
        return {name: own.get(name) or inherited[name] for name in names}

    def _follow(self, event: Any) -> Node:
        name = event.anchor
        if name not in self._anchors:
            reason = f"*{name} is read as an alias, and no anchor &{name} comes before it"
            self._stop(errors.BadAlias(reason=reason), event.start_mark.index, event.end_mark.index)
        target = self._anchors[name]
        if target is None:
            what = f"the recursive alias *{name}, which would nest without end,"
            self._refuse(event, what, f"{limits.NESTING} levels")
        self._unused_anchors.pop(name, None)
        node, size, characters = target
        self.budget.alias_values += size
        self.budget.alias_characters += characters
        if self.budget.alias_values > limits.ALIAS_VALUES:
            self._refuse(event, "what aliases and merges expand to", f"{limits.ALIAS_VALUES:,} values")
        if self.budget.alias_characters > limits.ALIAS_CHARACTERS:
            self._refuse(event, "what aliases and merges expand to", f"{limits.ALIAS_CHARACTERS:,} characters")
        return node._replace(written=Node(name, event.start_mark.index, event.end_mark.index, "", self.source))

    def _report_doubt(self, node: Node, key: str, reading: str, hint: str) -> None:
        self.findings.append(Finding.of(errors.DoubtfulValue(key=key, reading=reading, hint=hint), node.place))

    def _stop(self, problem: errors.ErrdexError, start: int, end: int) -> NoReturn:
        raise Unreadable(Finding.of(problem, self.source.place(start, end)))

    def _refuse(self, event: Any, what: str, limit: str) -> NoReturn:
        self._stop(errors.LimitExceeded(what=what, limit=limit), event.start_mark.index, event.end_mark.index)
