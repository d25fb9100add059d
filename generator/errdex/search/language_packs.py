"""What one language adds to the index: further messages for its topics, each with its fix in that language."""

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
    pack = {}
    for name, error in catalog.errors.items():
        if error.is_generated or error.hint or name in language.messages:
            pack[name] = _addition(catalog, error, language)
    return {name: addition for name, addition in pack.items() if addition["messages"] or addition["hints"]}


def index_in_all_languages(catalog: Catalog) -> Index:
    index, languages = index_of(catalog), Languages(catalog)
    topics = {topic["name"]: topic for topic in index["topics"] if topic["kind"] == "error"}
    for language in map(languages.read, languages.files):
        for name, addition in pack_of(catalog, language).items():
            topics[name].setdefault("messages", []).extend(addition["messages"])
            topics[name].setdefault("hints", []).extend(addition["hints"])
    return index


def _addition(catalog: Catalog, error: ErrorClass, language: Language) -> TranslatedTopic:
    def new_forms(original: Template, readings: list[Template]) -> list[Form]:
        known = generated_forms(error, original)
        return [form for reading in readings for form in generated_forms(error, reading) if form not in known]

    messages = []
    if error.is_generated:
        summary = Template.literal(language.text(error.summary))
        readings = language.readings(error.message) if error.message else [summary]
        messages.append(IndexedMessage(forms=new_forms(error.message_or_summary, readings)))
    for message, template in language.messages.get(error.name, ()):
        hint = message.hint and language.text(message.hint)
        messages += wordings(catalog, message._replace(template=template, hint=hint, was=()), message.anchor)
    hints = language.readings(error.hint) if error.hint else []
    for indexed in messages if hints else ():
        indexed.setdefault("fix", hints[-1].text)
    return TranslatedTopic(messages=marked(error, messages), hints=new_forms(error.hint, hints) if error.hint else [])
