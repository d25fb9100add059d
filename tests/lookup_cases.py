"""What a user pastes, and the entry of the repository's catalog that must come first: in the site and in `explain`."""

import json

TRACEBACK = """Traceback (most recent call last):
  File "/app/llm.py", line 8, in ask
    raise AuthenticationError()
agent_errors.provider.AuthenticationError: [LA-401] The provider did not accept the credentials.

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/app/main.py", line 3, in <module>
    raise wrap("[LA-500]")
          ^^^^^^^^^^^^^^^^
agent_errors.harness.RunCancelledError: stopped
"""

CASES = [
    *(
        (text, "AuthenticationError")
        for text in ("[LA-401]", "LA-401", "la401", "la 401", "[la_401] x", "code=LA-401", "401")
    ),
    *((text, "ToolCallJSONError") for text in ("la-json", "toolcalljsonerror", "RateLimitError: [LA-JSON] x")),
    ("agent_errors.sdk.TimeoutError", "TimeoutError"),
    ("Error", "ClaudeAgentError"),
    ("Error: Budget exceeded", "BudgetExceededError"),
    ("ProcessError: my own words", "ProcessError"),
    ("ClaudeAgentError: The CLI failed with exit code 3", "ProcessError"),
    *(
        (text, "jit_no_approval")
        for text in ("jit_no_approval", "DenialReasonCode.JIT_NO_APPROVAL", "denied: jit_no_approval")
    ),
    *((text, "EXIT_USAGE") for text in ("2", "exit code 2", "EXIT_USAGE", "Process finished with exit code 2")),
    ("Tool permission denied (read_only_mode)", "ToolPermissionError"),
    ("The audit chain could not be written to /var/log/AbortError/x.jsonl", "AuditDurabilityError"),
    ("The CLI failed with exit code 1: <img src=x onerror=alert(1)> 100% & more", "ProcessError"),
    ("A control request   timed\nout after 30.0 s (request r-17)", "TimeoutError"),
    ("The CLI's message has an unkn", "MessageParseError"),
    ('2025-01-02 10:00:01 ERROR [worker-3] The CLI\'s output is not valid JSON: {"a" pid=4', "JSONDecodeError"),
    ("my own words\n  → Upgrade the CLI with `claude update`.", "CLIVersionError"),
    (TRACEBACK, "RunCancelledError"),
    ("".join(f"web-1 | {line}\r\n" for line in TRACEBACK.splitlines()), "RunCancelledError"),
    (TRACEBACK.replace("agent_errors.harness.RunCancelledError", "ValueError"), "AuthenticationError"),
    ("\x1b[31m[LA-503]\x1b[0m", "ProviderUnavailableError"),
    # Far enough from the end that only the search of the whole text sees it.
    ("(The CLI failed with exit code 1: boom)" + "\nThe worker with id 7 is done" * 200, "ProcessError"),
    ("requests.exceptions.RetryError: ResponseError('too many 429 error responses')", "RateLimitError"),
    *((f"index.md:3: WARNING: zebra [{code}]", "AuthenticationError") for code in ("agent.LA-401", "my-tool/LA-401")),
    *(
        (text, "AuthenticationError")
        for text in ("AgentErrors::AuthenticationError", "a.rb:1: x (AgentErrors::AuthenticationError)")
    ),
    ("Run not found", "Run not found"),
    ("json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)", "ToolCallJSONError"),
    ("openai.NotFoundError: Error code: 404 - {'error': {'message': 'No such thing'}}", "ModelNotFoundError"),
    ("urllib.error.HTTPError: HTTP Error 502: Oops", "ProviderServerError"),
    ("TimeoutError: timed out", "RequestTimeoutError"),
    ("shutil.Error: 'a' and 'b' are the same", None),
    ("TypeError: the tool is not callable", None),
    ("exit_code=2", "EXIT_USAGE"),
    ("TRANSIENT", "RequestTimeoutError"),
    ("A long task shows nothing until it ends", "LightAgentError"),
    ("Tool permission denied (multisig_no_quorum)", "ToolPermissionError"),
    (
        "[LA-TOOL] failed\n\tat a.b.C.run(C.java:1)\nCaused by: a.b.Wrapped: [LA-429] slow down\n\t... 3 more",
        "RateLimitError",
    ),
    (
        '[LA-TOOL] The worker raised: Traceback (most recent call last):\n  File "a.py", line 1\n    f()\nKeyError: 1',
        "ToolFailedError",
    ),
    ("INFO ready\n" + json.dumps({"level": "ERROR", "exception": TRACEBACK}), "RunCancelledError"),
    ("[LA-999] The provider is unavailable for now.", "ProviderUnavailableError"),
    ("your audit chain was not written", "AuditDurabilityError"),
    ("quota billing", "RateLimitError"),
    ("api key missing for the provider", "LLMConfigurationError"),
    *((text, None) for text in ("zebra crossing", "LA-999", "[LA-999]")),
]

HANDWRITTEN = r"""
errdex: 1
project: {name: Shop, docs_url: "https://example.com/shop/"}
outputs: {markdown: ../errors.md, site: ../site}
errors:
  ShopError: {class: shop.base.ShopError, summary: Something went wrong in the shop., hint: Ask at the desk.}
  LockedError: {class: shop.base.ShopError, code: SHOP-7, summary: s, messages: ["The till {n} is locked"]}
  StockError:
    class: shop.stock.StockError
    extends: ShopError
    summary: s
    messages:
      - {text: "Only {count} of {item} are left", hint: Order fewer.}
      - {text: "{item} is sold out for good", former: true}
      - "No shelf holds <c1>{item}</c1>; run <fg=red>shop add <name></>"
      - "The count is off:\n  expected {a}\n  counted {b}"
      - "The same words in two errors"
  OtherStockError: {class: shop.depot.StockError, extends: ShopError, summary: s}
  Jam: {class: shop.till.Drawer.Jam, extends: ShopError, summary: s}
  Torn: {class: shop.till.ReçuDéchiré, extends: ShopError, summary: s}
  Hidden: {class: shop.till.opened.<locals>.Stuck, extends: ShopError, summary: s}
  ValueError:
    class: builtins.ValueError
    summary: A value was refused.
    messages:
      - "Cannot read the price {text} of {item}"
      - "Cannot read the weight {text} of {item}"
      - "Bad {unit}"
      - "The same words in two errors"
      - "[red]Closed[/red] on {day}, see [hours]"
"""

# What is pasted, the entry of HANDWRITTEN that comes first, and how the message that it leads to begins.
MESSAGE_CASES = [
    ("Only 2 of pens are left", "StockError", "Only"),
    ("shop.base.ShopError: Only 2 of pens are left\nwhile packing order 7", "StockError", "Only"),
    ("ink is sold out for good", "StockError", "{item} is sold"),
    ("No shelf holds ink; run shop add <name>", "StockError", "No shelf holds {item}; run shop add <name>"),
    ("No shelf holds <c1>ink</c1>; run <fg=red>shop add <name></>", "StockError", "No shelf"),
    ("web-1 | The count is off:\nweb-1 |   expected 3\nweb-1 |   counted 2", "StockError", "The count"),
    ("shop.stock.StockError: The same words in two errors", "StockError", "The same"),
    ("ValueError: The same words in two errors", "ValueError", "The same"),
    ("ValueError: Cannot read the weight x of ink", "ValueError", "Cannot read the weight"),
    ("\n  ValueError\n\n  Cannot read the price x of ink\n\n  at a.py:3 in f", "ValueError", "Cannot read the price"),
    ("ValueError: Bad furlong", "ValueError", "Bad"),
    ("Closed on Monday, see [hours]", "ValueError", "Closed on {day}, see [hours]"),
    ("Shop: Only 2 of pens are left", "StockError", "Only"),
    ("Stock: Cannot read the price x of ink", "ValueError", "Cannot read the price"),
    ("shop.base.ShopError: The till 2 is locked", "LockedError", "The till"),
    ("shop.stock.StockError: No shelf ho", "StockError", "No shelf"),
    ("shop.stock.StockError: sorry, but ink was sold out, and for good", "StockError", "{item} is sold"),
    ("shop.base.ShopError: zebra", "ShopError", None),
    ("shop.stock.StockError: zebra", "StockError", None),
    ("shop.depot.StockError: zebra", "OtherStockError", None),
    ("shop.till.Drawer.Jam: zebra", "Jam", None),
    ("driver.ReçuDéchiré: zebra", "Torn", None),
    ("shop.till.opened.<locals>.Stuck: zebra", "Hidden", None),
]
UNKNOWN_MESSAGES = [
    "ValueError",
    "ValueError: some unknown text",
    "ValueError: Cannot read the zebra",
    "got a ValueError today",
]

APPLICATION = """
errdex: 1
project: {name: Mill, issues_url: "https://example.com/mill/issues"}
exit_codes:
  EXIT_USAGE: {value: 2, summary: The command line is wrong.}
errors:
  AssertionError:
    class: builtins.AssertionError
    internal: true
    summary: s
    messages: ["The hopper {name} was filled twice", "The wheel turns backwards at {speed}"]
  JobError: {class: mill.JobError, summary: s}
  Error: {class: mill.Error, summary: s}
  GateError:
    class: mill.GateError
    summary: s
    messages: ["{gate} would not budge: {reason}", "The loft is neither dry nor aired, and holds no spare sack"]
  GrainError:
    class: mill.GrainError
    summary: s
    messages:
      - "The grain in {bin} is too damp to grind"
      - "The hopper {name} was filled twice"
      - "Run `mill sift` before the flour is packed"
      - 'The sack "{name}" is not on the café list'
      - "No stone fits {name}"
      - "failed to weigh {a} against the {b}"
      - "Unexpected error"
      - "Wanted {a}, but found {b}."
      - "invalid {kind} file: {e} [{path}]"
      - "The {kind} file of the session is invalid or was not found"
      - "Could not finish the order for {name}: {error}"
      - "Bin full"
      - "The millrace is frozen over. Break the ice, open the sluice, and wait until the wheel has made ten turns"
      - "No such file or directory: {path}"
      - "Neither loft {a} nor loft {b} holds a spare leather belt"
      - "袋が見つかりません: {name}"
      - {text: "The sieve has a negative mesh of {size}", internal: true}
  SieveError: {class: mill.SieveError, summary: s, messages: ["Mill {kind} Fault: {text}", "Expecting {what}"]}
  LoggedWarning:
    reported_by: [logger.warning]
    summary: s
    messages: ["HTTP {status} {reason}", "The brake is worn, and should be changed before the winter", "Bin full"]
  AttributeError: {class: builtins.AttributeError, summary: s, messages: ["{x} has no attribute {y}"]}
  TypeError: {class: builtins.TypeError, summary: s, messages: ["'{x}' object is not callable"]}
  UsageError:
    reported_by: [parser.error]
    summary: The command line makes no sense.
    messages:
      - "--resume needs --output"
      - "--auth required"
      - "The mill stopped for this reason:"
      - "See the ledger in {path} for all the details"
      - "ERROR: {reason}"
      - "The ledger is old and will be rewritten when the mill next starts"
      - "Stopped grinding after {n} failures in this run"
      - "Please tell the miller about this, and attach the whole ledger"
  OtherError: {reported_by: [text.error], summary: s, messages: ["The tally stick does not exist yet, so one is cut"]}
  Unpaid: {code: LA-401, summary: Nobody paid the miller., constants: {STATE: "22012"}}
"""
DAMP = "The grain in bin 4 is too damp to grind"
OLD_LEDGER = "The ledger is old and will be rewritten when the mill next starts"
BRAKE = "The brake is worn, and should be changed before the winter"


def chain(*errors):
    frames = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    g()\n'
    return "\n\nDuring handling of the above exception, another exception occurred:\n\n".join(
        frames + error for error in errors
    )


# What is pasted, the entries of APPLICATION that are listed first, and whether the answer is sure.
RANKING_CASES = [
    (f"mill.JobError: {DAMP}", ["GrainError", "JobError"], True),
    (chain(f"mill.GrainError: {DAMP}", "mill.JobError: job 7"), ["GrainError", "JobError"], True),
    (f"{DAMP}\nStopped grinding after 2 failures in this run", ["GrainError", "UsageError"], True),
    ("$ mill\nStopped grinding after 2 failures in this run", ["UsageError"], True),
    (f"WARNING: {OLD_LEDGER}\nERROR: {DAMP}", ["GrainError"], True),
    (f"WARNING: {OLD_LEDGER}\nERROR: zebra crossing", ["UsageError"], False),
    (f"WARNING: {OLD_LEDGER}", ["UsageError"], True),
    (
        chain(f"mill.GrainError: {DAMP}", "The old ledger gets rewritten at next start"),
        ["UsageError", "GrainError"],
        False,
    ),
    ("unexpected error", ["GrainError"], False),
    ("mill.GrainError: Unexpected error", ["GrainError"], True),
    ("'Sack' has no attribute 'x'", ["AttributeError"], False),
    ("AttributeError: 'NoneType' object has no attribute 'x'", ["AttributeError"], False),
    ("AttributeError", ["AttributeError"], False),
    ("mill: error: that grain is much too damp for grinding, sorry", ["GrainError"], False),
    ("Run mill sift before the flour is packed", ["GrainError"], True),
    (f"{DAMP}. Please tell the miller about this, and attach the whole ledger", ["GrainError"], True),
    ("╭─ Error ─────────────╮\n│ The grain in bin 4 is │\n│ too damp to grind     │\n╰─────╯", ["GrainError"], True),
    ("[12:00:01] ERROR    The grain in bin 4 is too    run.py:12\n          damp to grind", ["GrainError"], True),
    (json.dumps({"msg": 'The sack "a" is not on the café list'}), ["GrainError"], True),
    ("failed to weigh it\n" + "step 1 is done\n" * 30 + "leaning against the wall", ["GrainError"], False),
    ("the packed lunch was left in the car before the trip", [], False),
    ("mill: error: --resume needs --output", ["UsageError"], True),
    ("click.UsageError: zebra crossing ahead of us all", [], False),
    ("The hopper A was filled twice", ["GrainError", "AssertionError"], True),
    ("The wheel turns backwards at 3 rpm", ["AssertionError"], True),
    ("mill: warning: HTTP 404 Not Found", ["LoggedWarning"], False),
    ("--auth required", ["UsageError"], True),
    ("usage: mill [-h]\nmill: error: the following arguments are required: bin", ["UsageError"], False),
    (f"{BRAKE}\nERROR: zebra crossing", ["LoggedWarning"], False),
    ("ERROR: zebra crossing\nSee the ledger in /a for all the details", ["UsageError"], False),
    ('It says "The millrace is frozen over." each morning, and I do not know why', ["GrainError"], False),
    ("The millrace is frozen over. Ask the miller what can be done about it", ["GrainError"], False),
    ("Neither upper loft 'a' nor lower loft 'b' holds a spare leather belt", ["GrainError"], False),
    ("the north gate would not budge: No stone fits the upper floor", ["GrainError", "GateError"], False),
    ("> The grain in bin 4 is too\n> damp to grind", ["GrainError"], True),
    ("`mill: that grain is much too damp for grinding`", ["GrainError"], False),
    ("TypeError: 'NoneType' object is not callable", ["TypeError"], False),
    ("The tally stick does not exist yet, so one is cut", ["OtherError"], True),
    ("The tally stick does not exist yet, so one is cut\nerror: zebra crossing", ["OtherError"], False),
    (f"The tally stick does not exist yet, so one is cut\nerror: {DAMP}", ["GrainError", "OtherError"], True),
    (f"Could not finish the order for Ann. {DAMP}", ["GrainError"], True),
    ("# No stone fits rye", ["GrainError"], True),
    ("Error: zebra crossing", ["Error"], False),
    ("IOError: [Errno 2] No such file or directory: 'a'", [], False),
    *((text, ["Unpaid"], True) for text in ("22012", "SQLSTATE: 22012")),
]
PREFIXES = [
    "2025-01-02 10:00:01.123 4711 ERROR mill.stones [None req-7f3a admin admin - - default] ",
    "2025-01-02 10:00:01,123 - mill - ERROR - ",
    "2025-01-02T10:00:01Z ERROR mill.stones ",
    "ERROR:mill.stones:",
    "Jan  2 10:00:01 host mill[12]: error: ",
]
# What follows a log's prefix, and how the message of APPLICATION that it surely is begins.
RECORDS = [
    (DAMP, ["The grain"]),
    ("Bin full", ["Bin full"]),
    ("Unexpected error", ["Unexpected"]),
    ("Wanted rye, but found oats.", ["Wanted"]),
    ("袋が見つかりません: rye", ["袋"]),
    *((text, []) for text in ("Bin full of mice", "Cabin full", "Could not tip the cart: Bin full", "Bin full: 7")),
    *((text, []) for text in ("Unexpected error in the loft", "Expecting a cart from the farm", "zebra crossing")),
]
# What is pasted, and how the messages that it surely shows begin, the main one first.
SEVERAL_ERRORS = [
    *((prefix + text, shown) for prefix in PREFIXES for text, shown in RECORDS),
    ("mill: warning: invalid session file: not found at line 1 [a.json]", ["invalid"]),
    (f"ERROR: No stone fits rye\nERROR: {DAMP}", ["No stone", "The grain"]),
    (f"{BRAKE}\nNo stone fits rye", ["No stone", "The brake"]),
    (f"No stone fits rye\nWARNING: {OLD_LEDGER}", ["No stone", "The ledger"]),
    (f"Could not finish the order for Ann: {DAMP}", ["The grain", "Could not"]),
    ("Mill Mesh Fault: The millrace is frozen over. Break the ice, op", ["The millrace", "Mill"]),
    ("Mill Mesh Fault: Expecting a cloth, or a net of wire", ["Expecting", "Mill"]),
    ("See the ledger in /a for all the details\nNo stone fits rye", ["No stone", "See"]),
    (chain(f"mill.GrainError: {DAMP}", "mill.GrainError: No stone fits rye"), ["No stone", "The grain"]),
    ("The mill stopped for this reason:\nNo stone fits rye", ["No stone", "The mill stopped"]),
    (OLD_LEDGER[:30], ["The ledger"]),
]
# What is pasted, and the code that APPLICATION is said to lack.
UNKNOWN_CODES = [
    *((text, text) for text in ("LA-999", "la-999", "la999", "la 999")),
    ("[la_999] zebra", "la_999"),
    ("LA-402: zebra", "LA-402"),
    ("it stopped with LA-402 today", "LA-402"),
    ("exit code 137", "137"),
    ("exit code 2", None),
    ("la-carte", None),
]
