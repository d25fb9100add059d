import json

import errdex
import pytest
from support import HEAD


def dead_links(project, description, outputs="{}"):
    entry = {"summary": "s", "code": "A-1", "hint": "Wait.", "description": description}
    errors = {"Top": entry, "Low": {"summary": "s", "renamed_from": "Old", "messages": ["It broke"]}}
    project.write(project.catalog, f"{HEAD}outputs: {outputs}\nerrors: {json.dumps(errors)}")
    project.generate()
    return [finding.message for finding in errdex.check(project.catalog).findings if finding.code == "EDX329"]


@pytest.mark.parametrize("link", ["gone.md", "#nowhere", "low.md#fields", "../categories.md", "index.md?text=a#b"])
def test_check_reports_a_dead_link(project, link):
    [message] = dead_links(project, f"See [this]({link}).")
    assert link in message


def test_a_link_that_leads_somewhere_or_is_not_ours_passes(project):
    links = (
        "#what-to-do #my-part low.md#messages old.md ../index.md ../../guide.md https://a.example/gone.md ../mine.md"
    )
    project.write("site/mine.md", "# Mine")
    text = " ".join(f"[a]({link})" for link in links.split()) + " `[a](gone.md)`\n\n### My part"
    assert dead_links(project, text, "{site: ../site}") == []


def test_a_link_may_be_for_the_one_file_reference(project):
    project.write("guide.md", "# Guide")
    [message] = dead_links(project, "[a](#error-low) [b](guide.md) [c](#error-gone)", "{markdown: ../errors.md}")
    assert "#error-gone" in message


def test_every_kind_of_description_is_read(project):
    messages = '[One, {text: Two, description: "[a][r]\\n\\n[r]: #gone"}]'
    project.define(
        f"errors: {{Top: {{summary: s, messages: {messages}}}}}", project="{name: A, description: '[a](top.md)'}"
    )
    assert [finding.key_path for finding in project.generate().findings] == [
        ("project", "description"),
        ("errors", "Top", "messages", 1, "description"),
    ]
