import inspect
import json
import re
import shutil
from html.parser import HTMLParser

import cmarkgfm
import markdown
import pytest
from cmarkgfm.cmark import Options
from errdex.targets.docs import escaping
from errdex.targets.docs.description import description
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from support import ROOT, Project

NASTY = [
    *[
        "<script>alert(1)</script>",
        "<provider>",
        "__init__",
        "[x](javascript:alert(1))",
        "{: .x}",
        "{: onclick=x}",
        "# h",
        "C:\\temp\\new",
        '"""',
    ],
    *[
        "1. ",
        "- ",
        "&amp;",
        "&#x41;",
        "<!--",
        "-->",
        "https://a.example/_x_",
        "www.a.example",
        "git@github.com:o/r.git",
        "@",
        ":smile:",
        "    ",
        "```",
        "~~~",
        "!!! note",
        "---",
        "[a]: b",
    ],
    *"|\\`*_[](){}<>#+-.!~^$=:&\"' \n\t%/😀é\u2028\u00a0a1",
]
TEXT = st.lists(st.sampled_from(NASTY), min_size=1, max_size=7).map("".join)
EXTENSIONS = [
    "tables",
    "attr_list",
    "admonition",
    "md_in_html",
    "pymdownx.superfences",
    "pymdownx.tilde",
    "pymdownx.caret",
    "pymdownx.mark",
]
RENDERERS = {
    "site": lambda text: markdown.markdown(text, extensions=["tables", "fenced_code"]),
    "site with extensions": lambda text: markdown.markdown(text, extensions=EXTENSIONS),
    "GitHub": lambda text: cmarkgfm.github_flavored_markdown_to_html(text, Options.CMARK_OPT_UNSAFE),
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes
        self.text += "\n" * (tag == "br")

    def handle_data(self, data):
        self.text += data


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("renderer", RENDERERS)
@settings(max_examples=250)
@given(TEXT.filter(str.strip))
def test_text_shows_as_typed_in_any_position(renderer, text):
    unmarked = escaping.CODE_SPAN.sub(lambda match: escaping.unpadded(match["span"]), text)
    for escaped, shown in ((escaping.text(text), text), (escaping.code(text), text), (escaping.prose(text), unmarked)):
        for frame, tags in (
            ("{}", "p"),
            ("## {}", "h2"),
            ("> {}", "blockquote p"),
            ("- {}", "ul li"),
            ("| |\n| --- |\n| {} |", "table thead tr th tbody tr td"),
        ):
            page = Page(RENDERERS[renderer](frame.format(escaped)))
            assert squeezed(page.text) == squeezed(shown), frame.format(escaped)
            assert [tag for tag in page.tags if tag not in ("br", "code")] == tags.split()
            assert page.attributes == []


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize(
    "text", ["git@github.com:o/r.git", "a_b+c@d-e_f.example.", "mailto:a@b.example", "xmpp:a@b.example/c", "a@b@c.de"]
)
def test_an_address_is_no_mail_link(renderer, text):
    for escaped in (escaping.text(text), escaping.template([text]), escaping.reference(text)):
        page = Page(RENDERERS[renderer](escaped))
        assert page.tags == ["p"]
        assert page.text.strip() == text


@pytest.mark.parametrize("renderer", RENDERERS)
@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*NASTY, "\n\n", "\n```\n", "> ", "](", "]: ", "javascript:x"]), max_size=10).map("".join)
)
@example("[x][r]\n\n[r]: javascript:alert(1)")
@example("[x](java&#115;cript:alert(1))")
@example("> ```\n<script>\n> ```")
def test_a_description_holds_no_html_and_no_script(renderer, text):
    page = Page(RENDERERS[renderer](description(text)))
    assert {"script", "provider"}.isdisjoint(page.tags)
    assert [
        item
        for item in page.attributes
        if item[0] == "onclick" or str(item[1]).startswith("javascript:") or item == ("class", "x")
    ] == []


def test_a_description_is_otherwise_markdown():
    text = "**A** [b](https://a.example/?x=1) `<c>` <d>\n\n- e\n\n```python\nf = '<g>'\n```\n\n    h < i\n"
    page = Page(RENDERERS["site"](description(text)))
    assert squeezed(page.text) == "A b <c> <d> e f = '<g>' h < i"
    assert page.tags == ["p", "strong", "a", "code", "ul", "li", "pre", "code", "pre", "code"]


def catalog_of(texts):
    """Each text in every position that takes free text."""
    errors, codes = {}, {}
    for at, text in enumerate(texts):
        literal = text.replace("{", "{{").replace("}", "}}")
        advice = {"symptom": text, "cause": text, "fix": text, "see": [text]}
        fields = {"x": {"type": "str", "default": text, "summary": text}, "y": "str | None"}
        errors[f"A{at}"] = {
            "summary": text,
            "hint": literal,
            "constants": {"C": text},
            "troubleshooting": [advice],
            "since": text,
        }
        errors[f"B{at}"] = {
            "summary": "s",
            "description": text,
            "message": [f"{literal}{{x}}", "{y}"],
            "format": f"{literal}{{message}}",
            "fields": fields,
        }
        errors[f"C{at}"] = {"summary": text, "example": text}
        codes[f"r{at}"] = {"summary": text, "trigger": text, "hint": text}
    sections = {
        "errors": errors,
        "reasons": {"R": {"codes": codes}},
        "components": {text: {"note": text} for text in texts},
    }
    escaped = {
        key: re.sub(
            "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]",
            lambda match: f"\\u{ord(match[0]):04x}",
            json.dumps(value, ensure_ascii=False),
        )
        for key, value in sections.items()
    }
    return "".join(f"{key}: {value}\n" for key, value in escaped.items())


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(TEXT | st.text(max_size=150) | TEXT.map(lambda text: f"{text} word " * 12), min_size=10, max_size=10))
def test_any_text_comes_back_exactly_from_python(tmp_path_factory, texts):
    project = Project(tmp_path_factory.mktemp("text"))
    package = project.define(
        catalog_of(texts),
        project=json.dumps({"name": texts[0], "description": texts[1]}, ensure_ascii=False).translate(
            dict.fromkeys((*range(127, 160), 65534, 65535), " ")
        ),
    ).imported()
    for at, text in enumerate(texts):
        first, second, third = (getattr(package, f"{letter}{at}") for letter in "ABC")
        reason = package.R(f"r{at}")
        assert {
            first().message,
            first().hint,
            first.C,
            second().x,
            reason.summary,
            reason.hint,
            first().to_problem()[2]["title"],
        } == {text}
        assert str(second()) == text * 3
        assert second().to_dict()["message"] == text * 2
        assert text in (third.__doc__, inspect.getdoc(third))


@settings(max_examples=2, suppress_health_check=list(HealthCheck))
@given(
    st.lists(TEXT.filter(lambda text: "`" not in text and "](" not in text and text.strip()), min_size=12, max_size=12)
)
def test_any_text_stays_text_on_the_built_page(tmp_path_factory, texts):
    project = Project(tmp_path_factory.mktemp("text"))
    texts = [*texts, *NASTY[:9]]
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    result = project.define(catalog_of(texts)).run("build")
    assert result.returncode == 0, result.stderr
    for at, text in enumerate(texts):
        page = Page(
            re.search("<article.*</article>", project.read(f"build/site/errors/a{at}/index.html"), re.DOTALL)[0]
        )
        assert squeezed(page.text).count(squeezed(text)) >= 8, text
    for file in project.root.glob("build/site/**/*.html"):
        assert not re.search(
            r"<script>alert|<provider|href=\"javascript|onclick=\"x", file.read_text(encoding="utf-8")
        ), file


def test_the_references_handlers_are_valid_python_with_children_first():
    import agent_errors

    reference = (ROOT / "generated/error-reference.md").read_text(encoding="utf-8")
    caught = []
    for snippet in re.findall(r"```python\n(.*?)```", reference.partition("## Handling errors")[2], re.DOTALL):
        exec(snippet, {})
        caught += [getattr(agent_errors, name) for name in re.findall(r"except (\w+):", snippet)]
    assert len(caught) == 37
    assert not any(issubclass(later, cls) for at, cls in enumerate(caught) for later in caught[at + 1 :])
    assert set(re.findall(r"\]\(#(.*?)\)", reference)) <= set(re.findall(r'<a id="(.*?)"', reference))
