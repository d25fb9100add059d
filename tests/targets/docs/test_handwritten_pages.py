import json
import re
import shutil

import errdex
import pytest
from browser import serving_folder
from errdex.search.finder import Finder
from errdex.search.index import index_of
from lookup_cases import HANDWRITTEN, MESSAGE_CASES, UNKNOWN_MESSAGES
from support import ROOT

SOURCES = {
    "base": "class ShopError(Exception): ...",
    "stock": "from shop.base import ShopError\nclass StockError(ShopError): ...",
    "depot": "from shop.base import ShopError\nclass StockError(ShopError): ...",
    "till": "from shop.base import ShopError\nclass Drawer:\n    class Jam(ShopError): ...\n"
    "class ReçuDéchiré(ShopError): ...",
}
NASTY = "<script>alert(1)</script> *a* [b](c) `d` | {{: .e}}"


@pytest.fixture
def shop(project):
    project.write(project.catalog, HANDWRITTEN)
    for module, source in SOURCES.items():
        project.write(f"shop/{module}.py", source)
    project.generate()
    return project


def run_snippet(shop, page, raised):
    """Runs the page's first snippet with a `raise` in its `try`. A bare handler prints its own clause."""
    snippet = re.search(r"```python\n(.*?)```", shop.read(f"site/{page}.md"), re.DOTALL)[1]
    snippet = snippet.replace("try:\n    ...", f"try:\n    raise {raised}")
    snippet = re.sub(r"except (\S+):\n", r"\g<0>    print('\1')\n", snippet)
    return shop.python("-c", f"import shop.base, shop.depot, shop.stock, shop.till\n{snippet}")


@pytest.mark.parametrize(
    ("page", "raised", "printed"),
    [
        ("errors/otherstockerror", "shop.depot.StockError('x')", "x"),
        ("errors/jam", "shop.till.Drawer.Jam('x')", "x"),
        ("errors/valueerror", "ValueError('x')", "x"),
        ("errors/shop-7", "shop.base.ShopError('[SHOP-7] x')", "[SHOP-7] x"),
        ("hierarchy", "shop.depot.StockError()", "shop.depot.StockError"),
        ("hierarchy", "shop.stock.StockError()", "shop.stock.StockError"),
        ("hierarchy", "shop.till.Drawer.Jam()", "Drawer.Jam"),
    ],
)
def test_a_snippet_catches_the_real_class(shop, page, raised, printed):
    assert run_snippet(shop, page, raised).stdout.strip() == printed


def test_a_further_entrys_snippet_lets_other_codes_pass(shop):
    assert "ShopError: SHOP-70" in run_snippet(shop, "errors/shop-7", "shop.base.ShopError('SHOP-70')").stderr


@pytest.mark.parametrize(
    ("messages", "raised"),
    [
        ([], "carrying(errcode='X-1', code=403)"),
        (['Say "a.b" (twice)\\ to {name}'], r"""shop.base.ShopError('Say "a.b" (twice)\\ to me')"""),
        ([f"Rule {n}" for n in range(20)], "shop.base.ShopError('Rule 19')"),
        (["{reason}"], "shop.base.ShopError('anything')"),
    ],
)
def test_a_further_entrys_snippet_catches_it_though_its_text_lacks_the_code(shop, messages, raised):
    entry = {"class": "shop.base.ShopError", "summary": "s", "code": "X-1", "messages": messages}
    shop.define(f"errors: {json.dumps({'Top': {'class': entry['class'], 'summary': 's'}, 'Low': entry})}").generate()
    carrying = "def carrying(**facts):\n    error = ShopError()\n    vars(error).update(facts)\n    return error"
    shop.write("shop/base.py", f"{SOURCES['base']}\n{carrying}")
    result = run_snippet(shop, "errors/x-1", raised.replace("carrying", "shop.base.carrying"))
    assert result.returncode == 0, result.stderr


def test_a_page_names_the_class_and_makes_nothing_up(shop):
    page = shop.read("site/errors/hidden.md")
    assert "- Class: `shop.till.opened.<locals>.Stuck`" in page
    assert re.findall("^## (.*)", page, re.MULTILINE) == ["What to do", "Details"]


def test_anchors_are_unique_though_wordings_repeat(project):
    project.write(project.catalog, HANDWRITTEN + '      - {text: "Bad {size}", hint: Measure it.}\n')
    project.generate()
    for path, count in (("site/errors/valueerror.md", 5), ("errors.md", 11)):
        anchors = re.findall(r'<span id="(.*?)"', project.read(path))
        assert len(set(anchors)) == len(anchors) == count
        link = f" [Link](#{next(name for name in anchors if '-bad-' in name)})" if "site" in path else ""
        assert f"Bad `{{unit}}`<br/>Bad `{{size}}`</span>{link}\n    - **What to do:** Measure it." in project.read(
            path
        )


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_lookup_leads_to_the_highlighted_message_on_a_long_page(project, builder, browser):
    texts = [NASTY, *(f"Rule {n} refuses {{value}}:\n  {'because of reasons ' * 50}" for n in range(80))]
    project.write(project.catalog, HANDWRITTEN + "".join(f"      - {json.dumps(text)}\n" for text in texts))
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    project.generate()
    result = project.python("-m", builder, "build", "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    finder = Finder(index_of(errdex.load(project.catalog)))
    with serving_folder(project.root / "build/site") as url:
        page = browser.new_page(viewport={"width": 390, "height": 700})
        page.goto(url)
        for text in [*(case[0] for case in MESSAGE_CASES), *UNKNOWN_MESSAGES, "Only 2 of pens are left"]:
            page.fill("#errdex-lookup", text)
            found, is_sure, _ = finder.find(text)
            links = page.locator("#errdex-results a").evaluate_all("links => links.map(link => link.href)")
            assert links == [f"{url}{item.page}/#{item.anchor}".rstrip("#") for item in found], text
            assert ("shared words" in page.text_content("#errdex-status")) == bool(found and not is_sure), text
        shown = page.locator("#errdex-results li").first.locator("p").all_text_contents()
        assert shown == ["Only {count} of {item} are left", "→ Order fewer."]

        page.fill("#errdex-lookup", texts[40].format(value=1))
        page.locator("#errdex-results a").first.click()
        page.wait_for_url("**/valueerror/#message-rule-39-*")
        target, header = page.locator(":target"), page.locator(".md-header").bounding_box()
        assert header["y"] + header["height"] <= target.bounding_box()["y"] < 350
        assert target.evaluate("span => getComputedStyle(span.parentElement).backgroundColor") != "rgba(0, 0, 0, 0)"
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.locator("article h2").count() < 10
        assert NASTY.format() in page.locator("article li > span").all_text_contents()
