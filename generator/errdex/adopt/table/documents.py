"""JSON, TOML and YAML as lists, maps and texts, within a catalog's limits."""

import json
import re
import tomllib
from itertools import accumulate, islice

import yaml

from errdex import errors
from errdex.adopt.table.grid import limit_cells, too_deep
from errdex.reading import limits
from errdex.reading.source import Source, Unreadable
from errdex.reading.tree import Budget, TreeBuilder
from errdex.system.garbage_collection import without_collections

# TOML's strings, which include JSON's, and comments. One that is never closed must match too, or it is scanned anew.
_TEXT = r""""{3}(?:\\.|[^"\\]|"(?!""))*+"{0,5}|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n]++)*+"?|'[^'\n]*+'?|#[^\n]*"""
_TEXT_OR_INTEGER = rf"{_TEXT}|=[ \t]*(0[xob]\w+)"
_LONG_DOTTED_KEY = rf"\.(?:[\w \t-]++\.){{{limits.NESTING - 1}}}"


class Pairs(tuple[tuple[str, object], ...]):
    """A map in which a key may come twice."""


@without_collections()
def documents(source: Source) -> list[object]:
    text, suffix = source.text, source.path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        limit_cells(sum(1 for _ in islice(yaml.parse(text, yaml.CBaseLoader), limits.TABLE_CELLS + 1)))
        # The catalog's reader holds YAML to the limits. Its tree would lose a code that comes twice.
        builder = TreeBuilder(source, Budget(), takes_several_documents=True)
        builder.build(text)
        if tagged := [finding for finding in builder.findings if finding.code == errors.NeedsQuotes.code]:
            raise Unreadable(tagged[0])
        return [_from_yaml(node) for node in yaml.compose_all(text, yaml.CSafeLoader)]
    _check_limits(text)
    if suffix == ".toml":
        # tomllib has no hook for integers, and would turn 0x1F into 31.
        text = re.sub(_TEXT_OR_INTEGER, lambda found: f'= "{found[1]}"' if found[1] else found[0], text, flags=re.S)
        text = json.dumps(tomllib.loads(text, parse_float=str), default=str)
    return [json.loads(text, object_pairs_hook=Pairs, parse_int=str, parse_float=str, parse_constant=str)]


def _check_limits(text: str) -> None:
    """Before parsing, because neither parser has a limit, and tomllib's cost grows with the square of a key's parts."""
    structure = re.sub(_TEXT, "_", text, flags=re.DOTALL)
    limit_cells(max(map(structure.count, ",=")))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.sub(r"[^][{}]+", "", structure))
    if re.search(_LONG_DOTTED_KEY, structure) or limits.NESTING + 1 in depths:
        raise too_deep()


def _from_yaml(node: yaml.Node, depth: int = 0) -> object:
    # Aliases can nest what is written flat.
    if depth > limits.NESTING:
        raise too_deep()
    if isinstance(node, yaml.MappingNode):
        pairs = [(str(key.value), _from_yaml(item, depth + 1)) for key, item in node.value]
        own = [pair for pair in pairs if pair[0] != "<<"]
        # flatten_mapping would leave an overridden key beside its override, like a key that was typed twice.
        merges = [each for key, item in pairs if key == "<<" for each in (item if isinstance(item, list) else [item])]
        merged = dict(pair for each in reversed(merges) if isinstance(each, Pairs) for pair in each)
        overridden = dict(own)
        return Pairs([pair for pair in merged.items() if pair[0] not in overridden] + own)
    if isinstance(node, yaml.SequenceNode):
        return [_from_yaml(item, depth + 1) for item in node.value]
    # NULL in capitals is more likely a code than a missing value.
    return None if node.tag.endswith(":null") and not node.value.isupper() else node.value
