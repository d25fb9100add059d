"""Runs a command-line program, and turns whatever it raises into a report and an exit status."""

import os
import sys
from collections.abc import Callable
from typing import Any

from .catalog import _INTERRUPT_STATUS, _ISSUES_URL, _UNEXPECTED_STATUS, WITH_HANDWRITTEN
from .describing import _described_report
from .entries import _fact, _is_generated
from .values import _members, _shown


def run_cli(main: Callable[[], object], verbose: bool | None = None) -> int:
    """Run `main`, report what it raises on standard error, and return the exit status."""
    try:
        result = _result_of(main)
    except BaseException as exception:
        failures = _failures_in(exception)
        if any(map(_is_interrupt, failures)):
            return _INTERRUPT_STATUS
        unknown = [failure for failure in failures if not _report(failure)]
        if isinstance(exception, SystemExit) or not all(isinstance(failure, Exception) for failure in unknown):
            raise
        if all(isinstance(item, BrokenPipeError) and item in unknown for item in failures) and _reader_has_left():
            return 141  # As if SIGPIPE had ended the program.
        # Tasks often fail alike.
        reports = list(dict.fromkeys(filter(None, map(_report, failures))))
        _write(sys.stderr, "".join(text for text, _ in reports))
        for failure in unknown if reports else [exception]:
            _report_unexpected(failure, "--verbose" in sys.argv if verbose is None else verbose)
        return reports[0][1] if reports else _UNEXPECTED_STATUS
    finally:
        _write(sys.stdout, "")
    return int(result) if isinstance(result, int) else 0


def _result_of(main: Callable[[], Any]) -> object:
    result = _watching_click(main) if hasattr(sys.modules.get("click"), "Context") else main()
    if not hasattr(result, "__await__"):
        return result
    import asyncio

    return asyncio.run(asyncio.wait_for(result, None))


def _watching_click(main: Callable[[], Any]) -> Any:
    """click makes status 1 of Ctrl-C and keeps no trace of it. Only its context sees the exception pass."""
    context = sys.modules["click"].Context
    leave = context.__exit__
    left_with: list[Any] = []

    def note_and_leave(self: object, *failure: Any) -> object:
        left_with[:] = [failure[1]]
        return leave(self, *failure)

    context.__exit__ = note_and_leave
    try:
        return main()
    except SystemExit:
        if any(map(_is_interrupt, left_with)):
            raise KeyboardInterrupt from None
        raise
    finally:
        context.__exit__ = leave


def _failures_in(exception: BaseException) -> list[BaseException]:
    """The exceptions in a group, at any depth. A group that is in the catalog speaks for itself."""
    members = () if _report(exception) else _members(exception)
    return [failure for member in members for failure in _failures_in(member)] or [exception]


def _is_interrupt(exception: BaseException | None) -> bool:
    # click and typer turn Ctrl-C into their Abort or Exit, and that into SystemExit.
    signal = exception.__context__ if isinstance(exception, SystemExit) else exception
    if signal is not None and type(signal).__module__.partition(".")[0] in ("click", "typer"):
        exception = signal.__context__
    return isinstance(exception, KeyboardInterrupt) and not _is_generated(exception)


def _reader_has_left() -> bool:
    """Whether the broken pipe is standard output, rather than a socket of the program's."""
    import select

    try:
        watcher = select.poll()
        watcher.register(sys.stdout, select.POLLERR)
        return bool(watcher.poll(0))
    except Exception:
        return not hasattr(select, "poll")


def _report(exception: BaseException) -> tuple[str, int] | None:
    """What to print, and the exit status. None for an exception that the catalog does not know."""
    if WITH_HANDWRITTEN:
        if report := _described_report(exception):
            return report
    if not _is_generated(exception):
        return None
    text, hint, status = _shown(exception), _fact(exception, "hint"), _fact(exception, "exit_status")
    advice = "" if hint is None or _shown(hint) in text else f"  → {_shown(hint)}\n"
    return f"{text}\n{advice}", 1 if status is None else int(status)


def _report_unexpected(exception: BaseException, verbose: bool) -> None:
    import traceback

    first_line = _shown(exception).strip().partition("\n")[0]
    lines = traceback.format_exception(exception) if verbose else []
    lines.append(f"Unexpected error: {type(exception).__name__}{first_line and ': '}{first_line}\n")
    if _ISSUES_URL:
        lines.append(f"  → Please report it at {_ISSUES_URL}\n")
    _write(sys.stderr, "".join(lines))


def _write(stream: Any, text: str) -> None:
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
