"""Runs a command-line program and turns whatever it raises into a report and an exit status."""

from __future__ import annotations

import os
import sys
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TextIO

from .catalog import catalog, entry_of, fact, is_generated
from .formatting import attribute, hint_of, safe_text
from .groups import members_of

# What a shell reports for a program that SIGPIPE ended.
_CLOSED_PIPE_STATUS = 141


class ExitReport(NamedTuple):
    text: str
    exit_status: int


# It gives None for an exception that the catalog does not know.
Reporter = Callable[[BaseException], ExitReport | None]


def report_of(error: BaseException) -> ExitReport | None:
    if not is_generated(error):
        return None
    text, hint = safe_text(error), current_hint(error)
    return ExitReport(f"{text}\n" if hint in text else f"{text}\n  → {hint}\n", int(fact(error, "exit_status")))


def current_hint(error: BaseException) -> str:
    hint = hint_of(error) if entry_of(error).plain else attribute(error, "hint")
    return "" if hint is None else safe_text(hint)


def run_cli(main: Callable[[], object], verbose: bool | None, reporter: Reporter = report_of) -> int:
    left_click_with: list[BaseException | None] = [None]
    try:
        result = _watching_click(lambda: _completed(main()), left_click_with)
    except BaseException as exception:
        leaves = _leaves(exception, reporter)
        if any(map(_is_interrupt, leaves)) or (isinstance(exception, SystemExit) and _is_interrupt(left_click_with[0])):
            return catalog().interrupt_status
        if isinstance(exception, SystemExit) or not all(
            isinstance(leaf, Exception) or reporter(leaf) for leaf in leaves
        ):
            raise
        if all(map(_is_broken_pipe, leaves)) and _reader_has_left():
            return _CLOSED_PIPE_STATUS
        return _report(exception, leaves, reporter, "--verbose" in sys.argv if verbose is None else verbose)
    finally:
        write(sys.stdout, "")
    return int(result) if isinstance(result, int) else 0


def write(stream: TextIO | None, text: str) -> None:
    """Write and flush, whatever the stream's encoding and whether or not anyone still reads it."""
    if stream is None or getattr(stream, "closed", False):
        return
    encoding = getattr(stream, "encoding", None) or "utf-8"
    if not "→".encode(encoding, "ignore"):
        text = text.replace("→", "->")
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _completed(result: Any) -> object:
    """What an async `main` returns once it has run."""
    if not issubclass(result.__class__, Awaitable):
        return result
    import asyncio

    async def wait() -> object:
        return await result

    return asyncio.run(wait())


def _leaves(exception: BaseException, reporter: Reporter) -> list[BaseException]:
    """The exceptions in a group, at any depth. A group that is in the catalog speaks for itself."""
    members = () if reporter(exception) else members_of(exception)
    return [leaf for member in members for leaf in _leaves(member, reporter)] or [exception]


def _watching_click(main: Callable[[], object], left_with: list[BaseException | None]) -> object:
    """click 8.5 turns Ctrl-C into status 1 and keeps no trace of it. Only its context sees the exception pass."""
    context = getattr(sys.modules.get("click"), "Context", None)
    if context is None:
        return main()
    leave = context.__exit__

    def note_and_leave(self: object, kind: object, exception: BaseException | None, trace: object) -> object:
        left_with[0] = exception
        return leave(self, kind, exception, trace)

    context.__exit__ = note_and_leave
    try:
        return main()
    finally:
        context.__exit__ = leave


def _is_interrupt(exception: BaseException | None) -> bool:
    if isinstance(exception, KeyboardInterrupt):
        return not is_generated(exception)
    # click and typer turn Ctrl-C into their Abort or Exit, and that into SystemExit.
    signal = exception.__context__ if isinstance(exception, SystemExit) else exception
    is_framework_signal = type(signal).__module__.partition(".")[0] in ("click", "typer")
    return signal is not None and is_framework_signal and isinstance(signal.__context__, KeyboardInterrupt)


def _is_broken_pipe(exception: BaseException) -> bool:
    return isinstance(exception, BrokenPipeError) and not is_generated(exception)


def _reader_has_left() -> bool:
    """Whether the broken pipe is standard output, rather than a socket of the program's."""
    import select

    if not hasattr(select, "poll"):
        return True
    try:
        watcher = select.poll()
        watcher.register(sys.stdout, select.POLLERR)
        return bool(watcher.poll(0))
    except (OSError, TypeError, ValueError):
        return False


def _report(exception: BaseException, leaves: list[BaseException], reporter: Reporter, verbose: bool) -> int:
    reports = [*map(reporter, leaves)]
    known = [report for report in reports if report]
    if not known:
        _report_unexpected(exception, verbose)
        return catalog().unexpected_status
    # Tasks often fail alike.
    write(sys.stderr, "".join(dict.fromkeys(report.text for report in known)))
    for leaf, report in zip(leaves, reports, strict=True):
        if report is None:
            _report_unexpected(leaf, verbose)
    return known[0].exit_status


def _report_unexpected(exception: BaseException, verbose: bool) -> None:
    if verbose:
        import traceback

        write(sys.stderr, "".join(traceback.format_exception(exception)))
    first_line = safe_text(exception).strip().partition("\n")[0]
    write(sys.stderr, f"Unexpected error: {type(exception).__name__}{first_line and ': '}{first_line}\n")
    if catalog().issues_url:
        write(sys.stderr, f"  → Please report it at {catalog().issues_url}\n")
