"""Random edits of a catalog. A new key of the schema needs one line in `VALUES`."""

import copy

import yaml
from compound_edits import COMPOUND

CATALOG = yaml.safe_load("""
errdex: 1
project: {name: Shop, docs_url: "https://example.com/docs"}
outputs: {python: ../shop/errors, typescript: ../web/errors.ts, openapi: ../web/api.json, json: ../web/errors.json}
uses: {core: core.yaml}
categories: {NET: {summary: Net., retryable: true}, USER: {summary: User.}, SPARE: {summary: Spare.}}
reasons: {Why: {codes: {late: {summary: Late., hint: Hurry.}, lost: {summary: Lost.}}}}
exit_codes: {EXIT_BAD: {value: 4, summary: Bad.}, EXIT_ODD: {value: 5, summary: Odd.}}
cli: {on_unexpected: EXIT_ODD}
fallback: Base
errors:
  Base: {summary: Base., code: S-0, hint: Retry., constants: {FATAL: false}}
  Slow:
    summary: Slow.
    extends: [Base, TimeoutError]
    code: S-1
    category: NET
    hint: Wait.
    fields: {status: {type: int | None}, tries: {type: int, default: 3}}
    match: [{text: [timed out]}, {status: [408, 504]}, {type: [TimeoutError]}]
  Down:
    summary: Down.
    extends: [Base]
    module: net
    renamed_from: [Offline]
    match: [{text: [refused]}, {status: [503]}, {type: [OSError]}, {provider_code: [busy], status: [429]}]
  Login:
    summary: Login.
    extends: [Base]
    code: S-2
    message: "{user} with {key}"
    exit: EXIT_BAD
    http_status: 401
    headers: {WWW-Authenticate: Bearer}
    aliases: [Denied]
    attribute_aliases: {who: user}
    positional: [user, key]
    args: given
    fields: {user: {type: str}, key: {type: str, secret: true}, why: {type: Why | None}}
  Expired: {summary: Expired., extends: [Login], code: S-3, deprecated: {since: "1"}}
  Task: {summary: Task., extends: [ValueError], args: all, fields: {job: {type: str}, note: {type: str | None, private: true}}}
  Parent: {summary: Parent., code: S-4}
  Child: {summary: Child., extends: [Parent]}
  Bare: {summary: Bare., http_status: 400, troubleshooting: [{symptom: It fails.}]}
  Old: {summary: Old., class: shop.legacy.Old, hint: Ask., messages: [{text: "No {item}", hint: Order.}, {text: Shut}]}
  Usage: {summary: Usage., reported_by: [sys.exit], messages: [{text: Bad flag}]}
  Locked: {summary: Locked., class: shop.legacy.Old, code: S-10, retryable: true, exit: EXIT_BAD}
  Ledger: {summary: Ledger., class: shop.books.Ledger}
  Unpaid: {summary: Unpaid., class: shop.books.Unpaid, extends: [Ledger], http_status: 500, aliases: [Owing]}
  Price: {summary: Price., extends: [ValueError], plain: true, hint: Count again.}
troubleshooting: [{symptom: It hangs.}]
components: {app.py: {raises: [Base]}}
sources: {paths: [../shop]}
retired: {S-9: {summary: Gone.}}
accepted_breaks: [{change: Something old., reason: It was time.}]
reexports: {json: [loads]}
unlisted: [Bare]
""")

# The catalogs that it uses or may use. No error extends theirs, so that `uses` can go.
USED = {
    "core": "reasons: {Limit: {codes: {daily: Daily.}}}\nerrors: {Quota: {summary: Quota., code: C-1, http_status: 429}}",
    "bank": "errors: {Declined: {summary: Declined., http_status: 402}}",
}

TEXT = ["Other words.", "More words."]
FLAG = [True, False]
ERROR = ["Base", "Slow", "Down", "Bare"]
EXIT = ["EXIT_BAD", "EXIT_ODD"]
ADVICE = {"symptom": TEXT, "cause": TEXT, "fix": TEXT, "see": [["https://example.com/help"]]}
RULES = [{"text": ["timed"]}, {"status": [429]}, {"type": ["Exception"]}, {"status": [503], "text": ["refused"]}]

# Each key of the schema, with values to give it. `*` is any name or item. For a path that ends in `*`, the values are
# entries to add. Removing a key, and removing or reordering its items, need no values.
VALUES = {
    "$schema": ["schema.json"],
    "errdex": ["1"],
    "project.name": ["Store"],
    "project.description": TEXT,
    "project.docs_url": ["https://example.com/docs/", "https://example.org"],
    "project.page_suffix": ["/", ".html"],
    "project.language": ["de"],
    "translations": ["../locale", ["../locale", "../more"]],
    "project.issues_url": ["https://example.com/issues"],
    "project.header": [["A licence."]],
    "include": [[]],
    "uses.*": [{"bank": "bank.yaml"}, {"core": "bank.yaml"}],
    "project.package": ["shop.errors"],
    "outputs.python": ["../shop/core/errors", "../src/shop/errors", "../shop/faults"],
    "outputs.markdown": ["../errors.md"],
    "outputs.json": ["../errors.json", "../web/all.json"],
    "outputs.openapi": ["../errors.openapi.json"],
    "outputs.typescript": ["../errors.ts", "../web/faults.ts"],
    "outputs.site": ["../pages"],
    "outputs.templates.*": [{"list.j2": "../list.txt"}],
    "categories.*": [{"DISK": {"summary": "Disk."}}],
    "categories.*.summary": TEXT,
    "categories.*.retryable": FLAG,
    "categories.*.examples": [TEXT],
    "reasons.*": [{"How": {"codes": {"fast": {"summary": "Fast."}}}}],
    "reasons.*.summary": TEXT,
    "reasons.*.codes.*": [{"early": {"summary": "Early."}}],
    **{f"reasons.*.codes.*.{key}": TEXT for key in ("summary", "trigger", "hint")},
    "exit_codes.*": [{"EXIT_NEW": {"value": 9, "summary": "New."}}],
    "exit_codes.*.value": [1, 7],
    "exit_codes.*.summary": TEXT,
    "cli.on_interrupt": EXIT,
    "cli.on_unexpected": EXIT,
    "fallback": ERROR,
    "helpers": [
        [],
        ["run_cli", "describe"],
        ["to_dict", "to_problem", "from_dict", "lookup"],
        ["describe", "classify_exception", "is_retryable", "format_error", "pickling"],
    ],
    "integrations": [["fastapi"]],
    "http.on_validation": ["Bare"],
    "http.type_url": ["https://example.com/docs/", "https://example.com/problems"],
    "accepted_breaks.*": [{"change": "`Gone` is removed", "reason": "Nobody used it."}],
    **{f"accepted_breaks.*.{key}": TEXT for key in ("change", "reason")},
    "errors.*": [
        {"New": {"summary": "New.", "extends": ["Base"]}},
        {"TimeoutError": {"summary": "Ours."}},
        {"Busy": {"summary": "Busy.", "match": [{"status": [429]}]}},
    ],
    **{f"errors.*.{key}": TEXT for key in ("summary", "description", "since")},
    "errors.*.extends": [
        *([name] for name in (*ERROR, "KeyError", "OSError", "ValueError", "KeyboardInterrupt", "UserWarning")),
        ["Base", "ValueError"],
        ["Base", "Bare"],
        ["json.JSONDecodeError"],
    ],
    "errors.*.class": ["shop.legacy.Other", "shop.moved.Old"],
    "errors.*.messages.*": [{"text": "Sold out"}],
    "errors.*.messages.*.text": [*TEXT, "No {thing}"],
    "errors.*.messages.*.hint": TEXT,
    "errors.*.messages.*.description": TEXT,
    "errors.*.messages.*.see": ADVICE["see"],
    "errors.*.messages.*.needs_hint": FLAG,
    "errors.*.messages.*.former": FLAG,
    "errors.*.messages.*.internal": FLAG,
    "errors.*.messages.*.was": [["Nothing of {item}"]],
    "errors.*.internal": FLAG,
    "errors.*.raised": FLAG,
    "errors.*.reported_by": [["parser.error"]],
    "errors.*.code": ["S-7", "S-9", "Denied", "bare"],
    "errors.*.message": [
        *TEXT,
        "{user}",
        "{key}",
        "{note}",
        {"count": "tries", "one": "Once", "other": "{tries} times"},
    ],
    "errors.*.hint": [*TEXT, "Retry."],
    "errors.*.format": ["[{code}] {message}", "{message} {hint}"],
    "errors.*.fields.*": [
        {"extra": {"type": "int"}},
        {"extra": {"type": "int | None"}},
        {"code": {"type": "str | None"}},
    ],
    "errors.*.fields.*.type": ["str", "int", "str | None", "None | int", "Why | None", "Base | None"],
    "errors.*.fields.*.summary": TEXT,
    "errors.*.fields.*.default": [4, "four", None],
    "errors.*.fields.*.private": FLAG,
    "errors.*.fields.*.secret": FLAG,
    "errors.*.positional": [
        [],
        ["hint"],
        ["message", "hint"],
        ["message", "job"],
        ["message", "tries"],
        ["user", "key", "why"],
    ],
    "errors.*.args": ["message", "given", "all"],
    "errors.*.category": ["NET", "USER"],
    "errors.*.exit": EXIT,
    "errors.*.http_status": [404, 500],
    "errors.*.headers.*": [{"WWW-Authenticate": "Basic"}, {"Cache-Control": "no-store"}],
    "errors.*.retryable": FLAG,
    "errors.*.require": [["code"], ["hint"]],
    "errors.*.module": ["", "net", "auth"],
    "errors.*.constants.*": [{"FATAL": True}, {"FATAL": 0}, {"LIMIT": 3}],
    "errors.*.attribute_aliases.*": [{"who": "key"}, {"tip": "hint"}, {"tip": "message"}],
    "errors.*.mixin": ["shop.mixins.Logged", "shop.mixins.Timed"],
    "errors.*.plain": FLAG,
    "errors.*.match.*": RULES,
    "errors.*.match.*.provider_code": [["busy"], ["busy", "full"]],
    "errors.*.match.*.status": [[408], [503, 504], [408, 429, 504]],
    "errors.*.match.*.type": [["OSError"], ["ConnectionError"], ["builtins.TimeoutError"], ["sdk.Failure"]],
    "errors.*.match.*.text": [["out"], ["Timed  Out"], ["refused", "timed out"], ["was refused"]],
    "errors.*.troubleshooting.*": [{"symptom": "It stops."}],
    **{f"errors.*.troubleshooting.*.{key}": values for key, values in ADVICE.items()},
    "errors.*.example": ["raise Bare()"],
    "errors.*.deprecated.since": ["2"],
    "errors.*.deprecated.use": ERROR,
    "errors.*.deprecated.note": TEXT,
    "errors.*.aliases": [["Second"], ["Denied", "Second"]],
    "errors.*.renamed_from": [["Former"], ["Offline", "Former"]],
    "errors.*.redirects": [["earlier"]],
    "troubleshooting.*": [{"symptom": "It stops."}],
    **{f"troubleshooting.*.{key}": values for key, values in ADVICE.items()},
    "troubleshooting.*.errors": [["Base"]],
    "components.*": [{"cli.py": {"raises": ["Base"]}}],
    "components.*.raises": [["Slow"]],
    "components.*.actionability": ["high"],
    "components.*.note": TEXT,
    "sources.paths": [["../catalog"]],
    "sources.exclude": [["../catalog/old/**"]],
    "sources.code_pattern": ["S-[0-9]+"],
    "sources.complete": [["classes"], ["classes", "messages"]],
    "sources.message_tables": [["TEXTS"]],
    "retired.*": [{"S-8": {"summary": "Gone."}}],
    "retired.*.summary": TEXT,
    "retired.*.use": ERROR,
    "retired.*.since": ["2"],
    "reexports.*": [{"json": ["dumps as loads"]}, {"json": ["loads", "dumps"]}, {"shop.mixins": ["Logged"]}],
    "unlisted": [["Denied"], ["Bare", "lookup"], []],
}


def schema_paths(schema, path=()):
    """Each key that holds a value, and each mapping or list of entries as `key.*`."""
    if schema.get("x-text") == "template":
        yield ".".join(path)
        return
    entry = schema.get("additionalProperties") or schema.get("items", {})
    is_collection = "properties" in entry or bool(schema.get("additionalProperties"))
    if is_collection:
        yield ".".join((*path, "*"))
        if "properties" in entry:
            yield from schema_paths(entry, (*path, "*"))
    elif "properties" not in schema:
        yield ".".join(path)
    for key, child in schema.get("properties", {}).items():
        yield from schema_paths(child, (*path, key))


def edit_key(data, path, random):
    *parents, key = path.split(".")
    node = data
    for step, following in zip(parents, [*parents[1:], key], strict=False):
        if step == "*":
            entries = list(node.values() if isinstance(node, dict) else node)
            # Mostly one that has the key already, since only that can lose or change it.
            having = [entry for entry in entries if following in entry]
            if not entries:
                return
            node = random.choice(having if having and random.random() < 0.6 else entries)
        else:
            node = node.setdefault(step, [] if step in ("match", "messages", "troubleshooting") else {})
    value = copy.deepcopy(random.choice(VALUES[path]))
    action = random.choice(["give", "give", "remove", "rearrange"])
    if key == "*" and action != "give" and node:
        _rearrange(node, random, drop=action == "remove")
    elif key == "*":
        node.update(value) if isinstance(node, dict) else node.insert(random.randint(0, len(node)), value)
    elif action == "remove" and key in node:
        del node[key]
    elif action == "rearrange" and node.get(key) and isinstance(node[key], list):
        _rearrange(node[key], random, drop=random.random() < 0.5)
    else:
        node[key] = value


def _rearrange(node, random, drop):
    items = list(node.items() if isinstance(node, dict) else node)
    items.pop(random.randrange(len(items))) if drop else random.shuffle(items)
    node.clear()
    node.update(items) if isinstance(node, dict) else node.extend(items)


EDITS = [*VALUES, *COMPOUND]


def edited(data, edit, random):
    """A copy with one edit, which may well be invalid."""
    data = copy.deepcopy(data)
    COMPOUND[edit](data, random) if edit in COMPOUND else edit_key(data, edit, random)
    return data
