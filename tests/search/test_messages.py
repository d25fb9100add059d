import errdex
import pytest
from errdex.model import Template
from errdex.search.finder import Finder
from errdex.search.index import index_of
from errdex.search.markup import without_markup
from lookup_cases import HANDWRITTEN, MESSAGE_CASES, UNKNOWN_MESSAGES


@pytest.fixture
def find(project):
    project.write(project.catalog, HANDWRITTEN)
    return Finder(index_of(errdex.load(project.catalog))).find


@pytest.mark.parametrize(("text", "name", "opening"), MESSAGE_CASES)
def test_a_paste_leads_to_its_message(find, text, name, opening):
    (best, *others), is_sure, _ = find(text)
    assert best.topic["name"] == name
    assert is_sure
    assert best.message.startswith(opening) if opening else not best.message
    assert name not in [other.topic["name"] for other in others]


@pytest.mark.parametrize("text", UNKNOWN_MESSAGES)
def test_a_builtins_name_alone_is_no_sure_match(find, text):
    assert not find(text).is_sure


def test_explain_prints_the_message_with_its_own_hint_or_else_the_errors(project, find):
    lines = project.run("explain", "Only 2 of pens are left").stdout.splitlines()
    anchor = errdex.load(project.catalog).errors["StockError"].messages[0].anchor
    assert lines[2:6] == [
        "  Message: Only {count} of {item} are left",
        "  → Order fewer.",
        "",
        f"https://example.com/shop/errors/stockerror/#{anchor}",
    ]
    assert project.run("explain", "ink is sold out for good").stdout.splitlines()[2:4] == [
        "  Message of older releases: {item} is sold out for good",
        "  → Ask at the desk.",
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<error>No <b>ink</b></>\n", "No ink"),
        ("<loud>No ink</>", "No ink"),
        ("[bold red]No[/] [link=https://a.example]ink[/link]", "No ink"),
        ("Use <info> or list[int]", "Use <info> or list[int]"),
        ("Expected <price>1</price> in [/tmp]", "Expected <price>1</price> in [/tmp]"),
    ],
)
def test_only_console_tags_are_hidden(text, shown):
    assert without_markup(Template.literal(text)) == [shown]
