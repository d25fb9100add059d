"""The addresses that links rely on."""

import re


def addresses(built_site):
    """Each page of a built site, with the anchors in its text."""
    return {
        page.parent.relative_to(built_site).as_posix(): dict.fromkeys(
            re.findall(r' id="([^"_][^"]*)"', re.search("<article.*</article>", page.read_text("utf-8"), re.DOTALL)[0]),
            True,
        )
        for page in sorted(built_site.rglob("index.html"))
    }
