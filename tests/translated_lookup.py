"""A translated catalog, and what the lookup must find in it, in Python and in the browser."""

CATALOG = """
    translations: ../locale
    errors:
      Unreadable:
        summary: Unreadable.
        fields: {path: str}
        message: Cannot read the list {path}
        hint: Check the path.
      TooMany:
        summary: Too many.
        fields: {books: int}
        message: {count: books, one: "You have borrowed {books} book", other: "You have borrowed {books} books"}
      Faulty:
        class: shop.Faulty
        summary: Faulty.
        messages: [{text: "Found {count} faults in the file {name}", hint: "Mend {name}."}]
"""
BOOKS = ("You have borrowed {books} book", "You have borrowed {books} books")
TEXTS = {
    "de": {
        "Cannot read the list {path}": "Die Liste {path} ist unlesbar",
        "Check the path.": "Prüfen Sie den Pfad.",
        "Found %(count)d faults in the file %(name)s": "Die Datei %(name)s enthält %(count)d schwere Fehler",
        "Mend {name}.": "Reparieren Sie {name}.",
        BOOKS: ("Sie haben {books} Buch ausgeliehen", "Sie haben {books} Bücher ausgeliehen"),
    },
    "ja": {
        "Cannot read the list {path}": "一覧{path}を読めません",
        "Found %(count)d faults in the file %(name)s": "ファイル%(name)sに%(count)d個の誤りがあります。",
    },
    "pl": {
        BOOKS: ("Wypożyczono już {books} książkę", "Wypożyczono już {books} książki", "Wypożyczono już {books} książek")
    },
}
CASES = [
    ("Cannot read the list a.txt", "Unreadable", "Check the path."),
    ("You have borrowed 1 book", "TooMany", None),
    ("Fehler: Die Liste a.txt ist unlesbar", "Unreadable", "Prüfen Sie den Pfad."),
    ("Die Datei a.txt enthält 3 schwere Fehler", "Faulty", "Reparieren Sie a.txt."),
    ("Sie haben 1 Buch ausgeliehen", "TooMany", None),
    ("一覧a.txtを読めません", "Unreadable", "Check the path."),
    ("ファイルa.txtに3個の誤りがあります。", "Faulty", "Mend a.txt."),
    ("Wypożyczono już 5 książek", "TooMany", None),
]
