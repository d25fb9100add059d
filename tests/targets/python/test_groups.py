"""Async programs, and the exception groups that they raise."""

import asyncio

import pytest
from support import with_helpers

pytestmark = [pytest.mark.usefixtures("form"), with_helpers]


@pytest.fixture
def errors(project):
    return project.define("""
        exit_codes: {BUSY: {value: 75, summary: s}}
        errors:
          Busy: {summary: Busy., hint: Wait., exit: BUSY, retryable: true, match: [{type: TimeoutError}]}
    """).imported()


def raising(exception):
    def main():
        raise exception

    return main


def test_an_async_main_is_run(errors):
    async def main():
        await asyncio.sleep(0)
        return 7

    assert errors.run_cli(main) == 7
    assert errors.run_cli(lambda: main()) == 7


def test_an_error_in_a_task_group_gives_its_text_and_status(errors, capsys):
    async def fail():
        raise errors.Busy

    async def main():
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(fail())
            tasks.create_task(fail())

    assert errors.run_cli(main) == 75
    assert capsys.readouterr().err == "Busy.\n  → Wait.\n"


def test_a_bug_beside_a_catalog_error_is_reported_too(errors, capsys):
    group = ExceptionGroup("outer", [KeyError("k"), ExceptionGroup("inner", [errors.Busy()])])
    assert errors.run_cli(raising(group), verbose=False) == 75
    assert capsys.readouterr().err == "Busy.\n  → Wait.\nUnexpected error: KeyError: 'k'\n"


def test_an_interrupt_in_a_group_is_an_interrupt(errors):
    assert errors.run_cli(raising(BaseExceptionGroup("g", [KeyboardInterrupt()]))) == 130


def test_classification_looks_inside_groups(errors):
    busy = errors.Busy()
    assert errors.classify_exception(ExceptionGroup("g", [KeyError(), busy])) is busy
    group = ExceptionGroup("g", [KeyError(), ExceptionGroup("h", [TimeoutError()])])
    assert errors.classify_exception(group).__cause__ is group
    assert errors.is_retryable(group)
    assert errors.classify_exception(ExceptionGroup("g", [KeyError()])) is None
