"""What one language adds to the index: further messages for its topics, each with its fix in that language."""

from collections.abc import Iterator
from typing import TypedDict

from errdex.model import Catalog, ErrorClass, Template
from errdex.search.forms import Form, generated_forms
from errdex.search.index import Index, IndexedMessage, index_of, marked, wordings
from errdex.translations.languages import Language, Languages


class TranslatedTopic(TypedDict):
    messages: list[IndexedMessage]
    hints: list[Form]


# By the error's name.
Pack = dict[str, TranslatedTopic]


def pack_of(catalog: Catalog, language: Language) -> Pack:
    errors = [
        error
        for error in catalog.errors.values()
        if error.is_generated or error.hint or error.name in language.messages
    ]
    additions = ((error.name, _addition(catalog, error, language)) for error in errors)
    return {name: addition for name, addition in additions if addition["messages"] or addition["hints"]}


def index_in_all_languages(catalog: Catalog) -> Index:
    index, languages = index_of(catalog), Languages(catalog)
    for name in languages.files:
        _add_pack(index, pack_of(catalog, languages.read(name)))
    return index


def _add_pack(index: Index, pack: Pack) -> None:
    for topic in index["topics"]:
        if topic["kind"] == "error" and (addition := pack.get(topic["name"])):
            topic["messages"] = [*topic.get("messages", ()), *addition["messages"]]
            topic["hints"] = [*topic.get("hints", ()), *addition["hints"]]


def _addition(catalog: Catalog, error: ErrorClass, language: Language) -> TranslatedTopic:
    hints = language.readings(error.hint) if error.hint else []
    messages = list(_messages(catalog, error, language, fix=hints[-1].text if hints else None))
    known = generated_forms(error, error.hint) if error.hint else []
    forms = [form for hint in hints for form in generated_forms(error, hint) if form not in known]
    return TranslatedTopic(messages=marked(error, messages), hints=forms)


def _messages(catalog: Catalog, error: ErrorClass, language: Language, fix: str | None) -> Iterator[IndexedMessage]:
    if error.is_generated:
        summary = Template.literal(language.text(error.summary))
        readings = language.readings(error.message) if error.message else [summary]
        known = generated_forms(error, error.message_or_summary)
        forms = [form for reading in readings for form in generated_forms(error, reading) if form not in known]
        yield IndexedMessage(forms=forms, fix=fix) if fix else IndexedMessage(forms=forms)
    for message, template in language.messages.get(error.name, ()):
        hint = message.hint and language.text(message.hint)
        [indexed] = wordings(catalog, message._replace(template=template, hint=hint, was=()), message.anchor)
        if fix:
            indexed.setdefault("fix", fix)
        yield indexed
