"""A message's fix may be longer than a line, or may be the message itself."""

import errdex
import markdown
import pytest
from errdex.adopt.todo import todo_list
from errdex.api.catalogs import read
from markdown_it import MarkdownIt

CATALOG = """
    errors:
      StockError:
        class: shop.StockError
        summary: The stock cannot cover the order.
        messages:
          - text: No shelf has {item} in stock
            description: |
              Fill the shelves, as [the guide](https://example.com/guide) says:

              ```sh
              shop restock <item>
              ```

              - <b>Then</b> order again.
            see: [https://example.com/stock]
          - {text: "Run `shop login` before you order", needs_hint: false}
          - The stock list is locked
"""


@pytest.fixture
def shop(project):
    project.define(CATALOG).generate()
    return project


@pytest.mark.parametrize("page", ["reference.md", "site/errors/stockerror.md"])
@pytest.mark.parametrize(
    "render", [MarkdownIt().render, lambda text: markdown.markdown(text, extensions=["fenced_code"])]
)
def test_a_description_is_markdown_and_ends_before_the_next_message(shop, page, render):
    html = render(shop.read(page))
    assert '<a href="https://example.com/guide">the guide</a>' in html
    assert 'href="https://example.com/stock"' in html
    assert '<code class="language-sh">shop restock &lt;item&gt;' in html
    assert html.index("&lt;b") < html.index("<hr", html.index("&lt;b")) < html.index("before you order")


def test_only_the_message_without_any_fix_is_asked_for_one(shop):
    assert [item.message for item in todo_list(read(shop.catalog)).items] == ["The stock list is locked"]
    assert shop.read("site/errors/stockerror.md").count("No fix is written yet") == 1
    texts = ["No shelf has tea in stock", "Run `shop login` before you order", "The stock list is locked"]
    assert [errdex.explain(text, shop.catalog).matches[0].lacks_fix for text in texts] == [False, False, True]


def test_explain_prints_the_description(shop):
    printed = shop.run("explain", "No shelf has tea in stock").stdout
    assert "shop restock <item>" in printed
    assert "https://example.com/stock" in printed
