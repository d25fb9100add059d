"""Cuts the lines of a log into records, each of which tells of one event. The lookup then reads a record as a paste."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_QUIET = ("TRACE", "DEBUG", "INFO", "NOTICE", "SUCCESS")
_LEVELS = "|".join([*_QUIET, "WARNING", "WARN", "ERROR", "SEVERE", "CRITICAL", "FATAL"])
_LEVEL = re.compile(rf"(?<![\w/.=-])({_LEVELS})(?![\w/.=-])|(?:\[|level=\"?)(?i:({_LEVELS}))(?= *\]|[\" ])")
# How a line without a level says that it is an error. `pkg.SomeError: ` stays part of its text.
_ERROR = re.compile(r"(?:^|: )(?:(?i:error|fatal|abort): |(?=[\w.]+(?:Error|Exception): ))")
_TIME = re.compile(r"\W{0,2}(?:\d{2,4}[-/:]\d\d|[A-Z][a-z]{2} +\d+ \d\d:)")
_CONTAINER = re.compile(r"[a-z][\w.-]{0,80} +\| ")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LOGFMT_MESSAGE = re.compile(r'\b(?:msg|message|event)="((?:[^"\\]|\\.)*)"')
_TRACEBACK = "Traceback (most recent call last)"
_CHAIN = re.compile("During handling of the above exception|The above exception was the direct cause")
_FRAME = re.compile(r'  File "[^"]*", line \d')
_LEVEL_KEYS = ("level", "levelname", "severity", "log.level")
_QUIET_JSON = re.compile(rf'"(?:{"|".join(_LEVEL_KEYS)})": ?"(?i:{"|".join(_QUIET)})"')
_TEXT_KEYS = ("message", "msg", "event", "text", "log", "MESSAGE", "exception", "exc_info", "stack_trace", "traceback")
_PREFIX_LENGTH, _LINE_LENGTH, _MOST_LINES = 200, 2000, 30


@dataclass(slots=True)
class Record:
    # Without the time and a traceback's frames.
    lines: list[str]
    # Its level, or its look, says that it is an error.
    is_error: bool
    # The line that says what went wrong: the first, or that of its last exception.
    headline: str
    # It has a level, so a logger wrote it.
    is_logged: bool = False
    # Whether a line without a level, or a traceback, would belong to it.
    is_open: bool = False
    awaits_traceback: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line[:_LINE_LENGTH])
        if len(self.lines) > _MOST_LINES:
            del self.lines[_MOST_LINES // 2]


def records_in(lines: Iterable[str]) -> Iterator[Record]:
    """All but those of a quiet level."""
    record: Record | None = None
    # Among a traceback's frames, the width of what the log puts before each of its lines.
    margin: int | None = None
    is_quiet = False
    for line in _as_text(lines):
        if record and margin is not None:
            if frame := _FRAME.search(line, 0, _LINE_LENGTH):
                margin = frame.start()
            elif line[margin : margin + 1].strip():
                record.headline, margin = line[margin:], None
                record.add(record.headline)
            continue
        if _TRACEBACK in line:
            if not (record and record.awaits_traceback):
                yield from [record] if record else ()
                record = Record([], is_error=True, headline="")
            record.add(f"{_TRACEBACK}:")
            record.is_error, record.is_open, record.awaits_traceback = True, True, False
            margin, is_quiet = line.index(_TRACEBACK), False
            continue
        level = _LEVEL.search(line, 0, _PREFIX_LENGTH)
        if level and (level[1] or level[2].upper()) in _QUIET:
            yield from [record] if record else ()
            record, is_quiet = None, True
        elif record and _CHAIN.search(line):
            record.awaits_traceback = True
        elif record and _continues(record, line, level):
            record.add(line[level.end() :] if level else line)
        elif line.strip() and (level or not (is_quiet and line[0].isspace())):
            yield from [record] if record else ()
            record, is_quiet = _record(line[:_LINE_LENGTH], level), False
    yield from [record] if record else ()


def _continues(record: Record, line: str, level: re.Match[str] | None) -> bool:
    if level:
        # Some logs repeat their prefix on the empty lines of a chain: a logger's name, and context in brackets.
        return record.is_open and bool(re.fullmatch(r"[]: ]*[\w.]*\s*(\[[^]]*\]\s*)*", line[level.end() :][:500]))
    return not line[:1].strip() or (record.is_open and not _TIME.match(line) and not _ERROR.search(line, 0, 200))


def _record(line: str, level: re.Match[str] | None) -> Record:
    if level:
        quoted = _LOGFMT_MESSAGE.search(line) if "level=" in level[0] else None
        name = (level[1] or level[2]).upper()
        rest = ": " + quoted[1].replace('\\"', '"') if quoted else line[level.end() :]
        # The level tells the finder where the message starts, and whether it is a warning.
        is_error, headline = not name.startswith("WARN"), rest.lstrip(" ]:|-")
        return Record([name + rest], is_error, headline, is_logged=True, is_open=True, awaits_traceback=True)
    mark = _ERROR.search(line, 0, _PREFIX_LENGTH)
    return Record([line], bool(mark), line[mark.end() :] if mark else line)


def _as_text(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if container := _CONTAINER.match(line):
            line = line[container.end() :]
        if line[:1] == "{":
            yield from _json_as_text(line)
        else:
            yield _COLOUR.sub("", line) if "\x1b" in line else line


def _json_as_text(line: str) -> list[str]:
    """The lines that a text log would have."""
    if _TRACEBACK not in line and _QUIET_JSON.search(line):
        return ["INFO"]
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return [line]
    level = next((f"{data[key]} ".upper() for key in _LEVEL_KEYS if key in data), "")
    texts = (data[key].removesuffix("\n") for key in _TEXT_KEYS if isinstance(data.get(key), str))
    return _COLOUR.sub("", level + "\n".join(texts)).split("\n")
