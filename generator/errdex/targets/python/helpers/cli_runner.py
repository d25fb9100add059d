"""Runs a command-line program, and turns whatever it raises into a report and an exit status."""

import sys
from collections.abc import Callable
from typing import Any

from .catalog import _INTERRUPT_STATUS, _ISSUES_URL, _UNEXPECTED_STATUS, WITH
from .describing import _description
from .entries import _fact, _is_generated, _without_secrets
from .matching import _quietly
from .translating import _translated, _translated_str
from .values import _headline, _members, _shown, _unwrapped, _write
from .watching import _Watcher


def run_cli(main: Callable[[], object], verbose: bool | None = None, translations: Any = None) -> int:
    """Run `main`, report what it raises on standard error, and return the exit status."""
    if WITH.messages:
        with _Watcher(translations) as watcher:
            status, report = _outcome(main, verbose, translations)
        report += "" if status in (0, 130, 141) else watcher.hints(report)
    else:
        status, report = _outcome(main, verbose, translations)
    _write(sys.stderr, report)
    return status


def _outcome(main: Callable[[], Any], verbose: bool | None, translations: Any) -> tuple[int, str]:
    """The exit status, and what to say."""
    try:
        result = _watching_click(main) if hasattr(sys.modules.get("click"), "Context") else main()
        if hasattr(result, "__await__"):
            import asyncio

            result = asyncio.run(asyncio.wait_for(result, None))
    except BaseException as exception:
        failures = _failures_in(exception, translations)
        unknown = [failure for failure, report in failures if not report]
        if any(map(_is_interrupt, unknown)):
            return _INTERRUPT_STATUS, ""
        if not all(isinstance(failure, Exception) for failure in unknown):
            raise _unwrapped(exception)  # noqa: B904
        if all(isinstance(item, BrokenPipeError) and not report for item, report in failures) and _reader_has_left():
            return 141, ""  # As if SIGPIPE had ended the program.
        # Tasks often fail alike.
        texts = dict.fromkeys(_told(*pair, verbose) for pair in sorted(failures, key=lambda pair: not pair[1]))
        return next((report[2] for _, report in failures if report), _UNEXPECTED_STATUS), "".join(texts)
    finally:
        _write(sys.stdout, "")
    return int(result) if isinstance(result, int) else 0, ""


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


def _failures_in(exception: BaseException, translations: Any) -> list[tuple[BaseException, Any]]:
    """The exceptions in a group, each with its report. A group that is in the catalog speaks for itself."""
    members = () if (report := _report(exception, translations)) else _members(exception)
    return [failure for member in members for failure in _failures_in(member, translations)] or [(exception, report)]


def _is_interrupt(exception: BaseException | None) -> bool:
    # click and typer turn Ctrl-C into their Abort or Exit, and that into SystemExit.
    signal = exception.__context__ if isinstance(exception, SystemExit) else exception
    if signal is not None and type(signal).__module__.partition(".")[0] in ("click", "typer"):
        exception = signal.__context__
    return isinstance(exception, KeyboardInterrupt) and not _report(exception)


def _reader_has_left() -> bool:
    """Whether the broken pipe is standard output, rather than a socket of the program's."""
    import select

    try:
        watcher = select.poll()
        watcher.register(sys.stdout, select.POLLERR)
        return bool(watcher.poll(0))
    except Exception:
        return not hasattr(select, "poll")


def _report(exception: BaseException, translations: Any = None, depth: int = 20) -> tuple[str, list[Any], int] | None:
    """Its text, its advice and its exit status. None for an exception that the catalog does not know."""
    if WITH.handwritten:
        text, cause = _shown(exception) or type(exception).__name__, exception.__cause__
        if WITH.translations:
            text = _translated_str(exception, translations) or text
        found = _quietly(_description, exception, translations)
        if found and (not found.get("generated") or "quotes_text" in found):
            return text, [found["hint"], found["docs_url"]], int(found["exit_status"])
    if WITH.generated:
        if _is_generated(exception):
            status = _fact(exception, "exit_status")
            if WITH.translations:
                hint = _translated(exception, "hint", _fact(exception, "hint"), translations)
                return _translated_str(exception, translations), [hint], 1 if status is None else int(status)
            else:
                return _shown(exception), [_fact(exception, "hint")], 1 if status is None else int(status)
    if WITH.handwritten:
        report = _report(cause, translations, depth - 1) if cause is not None and depth else None
        return report and (text, report[1], report[2])
    else:
        return None


def _told(exception: BaseException, report: Any, verbose: bool | None) -> str:
    import traceback

    request = _ISSUES_URL and f"Please report it at {_ISSUES_URL}"
    text, advice, _ = report or (f"Unexpected error: {_headline(exception)}", [request], 0)
    is_verbose = "--verbose" in sys.argv if verbose is None else verbose
    trace = "".join(traceback.format_exception(exception)) if is_verbose else ""
    details, cause = [*map(_shown, getattr(exception, "__notes__", ()))], exception.__cause__
    if cause is not None and not (_shown(cause) and _shown(cause) in text):
        details.append(f"Caused by {_headline(cause)}")
    if WITH.generated:
        trace, details = _without_secrets(exception, [trace, details])
    advice = [f"→ {_shown(line)}" for line in advice if line and _shown(line) not in text]
    return "".join([trace, "\n  ".join([text, *details, *advice]), "\n"])
