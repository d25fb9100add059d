"""Text that `import` took from a docstring for Sphinx."""

import json

import errdex
import pytest
from support import HEAD

CATALOG = HEAD + "outputs: {markdown: ../errors.md}\nerrors:\n  Late: %s\n"


@pytest.mark.parametrize(
    ("written", "shown"),
    {
        "See :py:class:`~a.b.Base`, :exc:`.Other` and :meth:`!a.run`.": "See `Base`, `Other` and `a.run`.",
        "See :ref:`the guide <guide>`.": "See the guide.",
        "Write `` :ref:`x` `` or a:b:`c`.": "Write <code>&#58;ref:&#96;x&#96;</code> or a:b:`c`.",
        ".. versionchanged:: 2.0\n    Has a\n    :attr:`zone`.\n\nMore.": "Changed in version 2.0: Has a\n`zone`.\n\nMore.",
        ".. deprecated:: 3 Use another.": "Deprecated since version 3: Use another.",
        ".. seealso::\n\n   The guide.": "See also: The guide.",
        ".. code-block:: python\n\n   if a:\n       b": "```python\nif a:\n    b\n```",
        ":param int age: In seconds.\n:ivar zone: A name.": "- `age`: In seconds.\n- `zone`: A name.",
        "```rst\n.. note:: :ref:`x`\n```": "```rst\n.. note:: :ref:`x`\n```",
    }.items(),
)
def test_a_description_reads_as_text(project, written, shown):
    project.write(project.catalog, (CATALOG % json.dumps({"summary": "s", "description": written})).encode())
    project.generate()
    assert f"\n{shown}\n" in project.read("errors.md")


def test_summaries_read_as_text_and_a_hint_stays_as_it_is(project):
    fields = {"age": {"type": "int", "summary": "See :func:`now`."}}
    entry = {"summary": "Like :exc:`Base`.", "hint": "Write :ref:`x`.", "fields": fields}
    project.write(project.catalog, (CATALOG % json.dumps(entry)).encode())
    assert project.generate().catalog.errors["Late"].summary == entry["summary"]
    assert all(text in project.read("errors.md") for text in ("Like `Base`.", "See `now`.", "ref:`x`."))
    assert errdex.explain("Late", project.catalog).matches[0].summary == "Like `Base`."
