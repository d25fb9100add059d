"""Writes `.po` files as a translator's editor saves them."""

import json

PLURAL_FORMS = {
    "pl": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    "ja": "nplurals=1; plural=0;",
}


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def po_text(language, texts, fuzzy=(), charset="UTF-8"):
    """A plural's key is its two msgids, and its value has each form."""
    plural_forms = PLURAL_FORMS.get(language, "nplurals=2; plural=(n != 1);")
    header = [f"Content-Type: text/plain; charset={charset}\n", f"Plural-Forms: {plural_forms}\n"]
    paragraphs = [['msgid ""', 'msgstr ""', *map(quoted, header)]]
    for msgid, text in texts.items():
        if isinstance(msgid, str):
            lines = [f"msgid {quoted(msgid)}", f"msgstr {quoted(text)}"]
        else:
            lines = [f"msgid {quoted(msgid[0])}", f"msgid_plural {quoted(msgid[1])}"]
            lines += [f"msgstr[{at}] {quoted(form)}" for at, form in enumerate(text)]
        paragraphs.append(["#, fuzzy", *lines] if msgid in fuzzy else lines)
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def write_po(project, language, texts, **options):
    return project.write(f"locale/{language}/LC_MESSAGES/messages.po", po_text(language, texts, **options).encode())


class Texts:
    """The least that `translations=` takes."""

    def __init__(self, texts):
        self.texts = texts

    def gettext(self, msgid):
        return self.texts.get(msgid, msgid)

    def ngettext(self, one, other, count):
        return self.texts.get((one, other), (one, other))[count != 1]
