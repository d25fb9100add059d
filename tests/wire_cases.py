"""One catalog and one set of cases, for Python, TypeScript and the OpenAPI schemas."""

OUTPUTS = ", typescript: ../web/errors.ts, openapi: ../errors.openapi.json"
PROJECT = "{name: Acme, docs_url: 'https://example.com/', header: ['Licence */ text']}"
CATALOG = r"""
fallback: Base
http: {type_url: 'https://example.com/v1'}
categories: {net: {summary: "Ends */ a @comment", retryable: true}}
reasons:
  Why: {codes: {late: {summary: Late., hint: Hurry.}, constructor: Odd.}}
  Record: {codes: {kept: Kept.}}
errors:
  Base: {summary: Base.}
  Stock:
    summary: "Too few of <item> */ @see"
    extends: Base
    code: A-1
    http_status: 409
    message: "Only {left} of {item!r}"
    hint: "Order {left:>3} or fewer"
    fields: {item: str, left: {type: int, default: 0, summary: What is left.}}
    aliases: [Shortage]
    renamed_from: [Empty]
  Later: {summary: Later., extends: Stock, category: net, fields: {left: {type: int, default: 7}}}
  Quiet: {summary: Quiet., extends: Stock, fields: {item: {type: str, private: true}, left: {type: int, private: true}}}
  Vague: {summary: Vague., extends: Stock, fields: {item: {type: str, default: null}}}
  Parts:
    summary: Parts.
    message: ["Failed", " in {step}", " for {user}", " with {token}", " after {tries} tries"]
    hint: ["Ask {owner}"]
    fields:
      step: str | None
      owner: str | None
      tries: {type: int, default: 1}
      user: {type: str, private: true, default: nobody}
      token: {type: str, secret: true, default: unset}
  Hushed: {summary: Hushed., message: ["{user}", "{note}"], fields: {user: {type: str, private: true}, note: str | None}}
  Denied: {summary: Denied., extends: Base, hint: Ask., fields: {why: Why, record: Record | None, hidden: {type: Why | None, private: true}}}
  Slow: {summary: Slow., http_status: 429, message: "Wait {retry_after} s", fields: {retry_after: float}, deprecated: {since: "2", use: Later}}
  Whole: {summary: Whole., message: "Wait {time} s", fields: {time: {type: float, default: 2}}}
  Both: {summary: Both., extends: [Denied, Slow], code: __proto__}
  Under: {summary: Under., extends: Both}
  Shapes:
    summary: Shapes.
    message: "{names} {counts} {flag} {anything} {mode!r}"
    fields:
      names: list[str]
      counts: dict[str, int | None]
      flag: bool
      anything: Any
      mode: Literal["r", "w"]
      pair: tuple[int, str] | None
      grid: list[list[float]] | None
      day: datetime.date | None
      call: Callable | None
  Text: {summary: Text., message: "`${{x}}` \\ \"q\" \u2028 </script>\n{x}${x}", fields: {x: str}}
  Error: {summary: Hides a global., extends: builtins.Exception, message: "{class} {__proto__} {toString}", fields: {class: str, __proto__: str, toString: str | None, fields: int | None, message: str | None}}
  TypeError: {summary: So does this., extends: Error}
  Response: {summary: And this.}
  Object: {summary: And this.}
  Problem: {summary: Hides one of ours.}
  CatalogFailure: {summary: Has our name too., aliases: [CatalogError, pick]}
  delete: {summary: A keyword.}
  Größe: {summary: Not ASCII., fields: {maß: int | None}}
"""
SHAPES = {"names": ["a", "it's"], "counts": {"k": 1, "n": None}, "flag": True, "anything": [1.5, {}], "mode": "r"}

# The error, its fields, and the message and hint that go out.
CASES = [
    ("Base", {}, "Base.", None),
    ("Stock", {"item": "pen"}, "Only 0 of 'pen'", "Order   0 or fewer"),
    (
        "Stock",
        {"item": "it's \"\\\n\xa0é😀\u200b", "left": 2},
        "Only 2 of 'it\\'s \"\\\\\\n\\xa0é😀\\u200b'",
        "Order   2 or fewer",
    ),
    ("Later", {"item": "ink"}, "Only 7 of 'ink'", "Order   7 or fewer"),
    ("Quiet", {"item": "s3cret", "left": 1}, "Quiet.", None),
    ("Vague", {}, "Only 0 of None", "Order   0 or fewer"),
    ("Parts", {}, "Failed after 1 tries", None),
    ("Parts", {"step": "", "owner": "ops", "user": "s3cret", "token": "s3cret"}, "Failed in  after 1 tries", "Ask ops"),
    ("Hushed", {"user": "s3cret"}, "Hushed.", None),
    ("Hushed", {"user": "s3cret", "note": "n"}, "n", None),
    ("Denied", {"why": "late"}, "Denied.", "Hurry."),
    ("Denied", {"why": "constructor", "hidden": "late"}, "Denied.", "Ask."),
    ("Slow", {"retry_after": 2.0}, "Wait 2.0 s", None),
    ("Whole", {}, "Wait 2 s", None),
    ("Under", {"why": "late", "retry_after": 1e-5}, "Wait 1e-05 s", "Hurry."),
    ("Both", {"why": "late", "retry_after": 0.25}, "Wait 0.25 s", "Hurry."),
    ("Shapes", SHAPES | {"pair": [1, "b"]}, "['a', \"it's\"] {'k': 1, 'n': None} True [1.5, {}] 'r'", None),
    ("Text", {"x": "${y}"}, '`${x}` \\ "q" \u2028 </script>\n${y}$${y}', None),
    ("TypeError", {"class": "c", "__proto__": "p", "fields": 1, "message": "m"}, "c p None", None),
    *((name, {}, "And this.", None) for name in ("Response", "Object")),
    ("Problem", {}, "Hides one of ours.", None),
    ("delete", {}, "A keyword.", None),
    ("Größe", {"maß": 1}, "Not ASCII.", None),
]
CALLS = [case[:2] for case in CASES]
