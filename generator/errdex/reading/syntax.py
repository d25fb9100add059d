"""Names the cause when YAML will not parse, and repairs the line so that the next fault can be found."""

import re
from typing import NamedTuple

import yaml

from errdex import errors
from errdex.diagnostics import Finding
from errdex.reading import limits
from errdex.reading.source import Source, Unreadable
from errdex.reading.tree import Budget, Node, TreeBuilder

# Each repair parses the file again, so the budget is in characters parsed.
_REPAIR_BUDGET = 20_000_000
_MOST_REPAIRS = 100

_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]"
_ODD_SPACE_NAME = "a no-break space or another unusual space"
_STRAYS = (
    (r"^ *(```.*|~~~.*)", "a Markdown fence", "Remove the lines that open and close the fence.", "#"),
    (r"^(<{7} .*|={7}$|>{7} .*)", "a merge conflict marker", "Resolve the conflict.", None),
    (r"^ *(?:- *)?(\t+)", "a tab", "Indent with spaces.", None),
    (rf"^ *({_ODD_SPACE}+)", _ODD_SPACE_NAME, "Indent with ordinary spaces.", " "),
    (rf"^ *(?:-|(?:- +)?[^\s:]+:)({_ODD_SPACE}+)", _ODD_SPACE_NAME, "Type an ordinary space instead.", " "),
)
_KEY_AND_VALUE = r" *(?:(?:- +)*[\w$./-]+: +|(?:- +)+)(\S.*?) *$"
_FLOW_VALUE = r"[{,] *[\w-]+: +([^\s,'\"\[{][^,}]*?[\[{].*?|[`@%].*?|[^\s,'\"\[{][^,}]*?: .*?) *(?:, +[\w-]+: |\} *$)"

Parsed = tuple[Node | None, list[Finding]]


class Repair(NamedTuple):
    problem: errors.ErrdexError
    start: int
    end: int
    # The character to overwrite the span with; None where no repair can be trusted.
    filler: str | None


def parse(source: Source, budget: Budget | None = None) -> Parsed:
    if not yaml.__with_libyaml__:
        raise errors.NoLibyamlError
    text = source.text
    findings: list[Finding] = []
    for _ in range(max(1, min(_MOST_REPAIRS, _REPAIR_BUDGET // (len(text) + 1)))):
        builder = TreeBuilder(source, budget or Budget())
        try:
            root = builder.build(text)
        except Unreadable as stop:
            findings.append(stop.finding)
            break
        except yaml.YAMLError as error:
            problem, start, end, filler = _diagnose(Source(source.path, text), error)
        else:
            if root is None:
                findings.append(Finding.of(errors.EmptyCatalog(), source.place(0, 0)))
            return root, findings + builder.findings
        findings.append(Finding.of(problem, source.place(start, end)))
        if filler is None:
            break
        text = text[:start] + filler * (end - start) + text[end:]
        if filler == "x":
            source.overwritten.append((start, end))
    return None, findings


def stray_character(source: Source, line: int) -> Repair | None:
    start, end = source.line_span(line)
    for pattern, what, fix, filler in _STRAYS:
        if match := re.match(pattern, source.text[start:end]):
            problem = errors.StrayCharacter(what=what, hint=fix)
            return Repair(problem, start + match.start(1), start + match.end(1), filler)
    return None


def _diagnose(source: Source, error: yaml.YAMLError) -> Repair:
    if isinstance(error, yaml.reader.ReaderError):
        offset = len(source.text.encode()[: error.position].decode(errors="ignore"))
        what = f"the control character U+{ord(source.text[offset]):04X}"
        stray = errors.StrayCharacter(what=what, hint="Delete it, or escape it in double quotes.")
        return Repair(stray, offset, offset + 1, " ")
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    offset = min(error.problem_mark.index, len(source.text.rstrip()))
    # An enclosing block's start says nothing, but an unclosed quote or bracket is the cause itself.
    opened = error.context_mark.index if error.context_mark and "a block " not in str(error.context) else offset
    if "nesting depth" in str(error.problem):
        # The scanner reads ahead, so it can meet its own limit before the builder meets ours.
        return Repair(errors.LimitExceeded(what="nesting", limit=f"{limits.NESTING} levels"), offset, offset + 1, None)
    if re.search(r"escape|hexdecimal", str(error.problem)):
        escape = source.text.rfind("\\", opened, offset + 1)
        problem = errors.NeedsQuotes(
            f"{source.text[escape : escape + 2]} does not start a valid escape in double quotes",
            value="",
            reason="",
            hint="Quote the value with single quotes, in which a backslash is an ordinary character.",
        )
        return Repair(problem, escape, escape + 1, "/")
    line, opening_line = source.line_number(offset), source.line_number(opened)
    for suspect in dict.fromkeys([opening_line, line, max(1, line - 1)]):
        if repair := stray_character(source, suspect) or _unquoted_value(source, suspect):
            return repair
    context = f" {error.context} that starts on line {opening_line}" if opening_line != line else ""
    return Repair(errors.BadSyntax(reason=f"{error.problem}{context}"), offset, offset + 1, None)


def _unquoted_value(source: Source, line: int) -> Repair | None:
    start, end = source.line_span(line)
    text = source.text[start:end]
    match = re.match(_KEY_AND_VALUE, text)
    if not match or _parses(text):
        return None
    if re.match(r"\{ *[\w-]+: ", match[1]):
        match = re.search(_FLOW_VALUE, text)
    if not match or not (reason := _why_quotes(match[1])):
        return None
    return Repair(errors.NeedsQuotes(value=match[1], reason=reason), start + match.start(1), start + match.end(1), "x")


def _why_quotes(value: str) -> str | None:
    first = value[0]
    if first in "{[":
        is_closed = value.count("{") + value.count("[") <= value.count("}") + value.count("]")
        collection = "mapping" if first == "{" else "list"
        return f"YAML reads a leading {first} as the start of a {collection}" if is_closed else None
    if first in "'\"":
        return "its quotes end before the text does" if value.count(first) > 1 else None
    if first in "`@%*&!|>,]}" or value[:2] in ("- ", "? ", "-", "?"):
        return f"plain text cannot start with {first}"
    if ": " in value or value.endswith(":"):
        return "YAML reads its colon as the end of a key"
    return "brackets and braces are syntax inside {...}" if re.search(r"[\[{]", value) else None


def _parses(line: str) -> bool:
    try:
        list(yaml.parse(line, Loader=yaml.CBaseLoader))
    except yaml.YAMLError:
        return False
    return True
