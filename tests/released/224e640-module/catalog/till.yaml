errdex: 1
project: {name: Till}
outputs: {python: ../till_errors.py, json: ../till.json}
categories: {BUSY: {summary: It passes., retryable: true}}
exit_codes: {EXIT_BUSY: {value: 75, summary: Try again.}}
reasons: {Why: {codes: {jammed: {summary: It is jammed., hint: Open the lid.}}}}
errors:
  TillError: {summary: The till failed., format: ["[{code}] ", "{message}"]}
  DrawerError:
    extends: [TillError, OSError]
    code: TILL-1
    summary: The drawer is stuck.
    category: BUSY
    exit: EXIT_BUSY
    message: ["The drawer {number:02} is stuck", " with {token}"]
    fields: {number: int, why: Why | None, token: {type: str | None, secret: true}}
    renamed_from: [StuckError]
  PriceError: {extends: ValueError, summary: No such price., plain: true, code: TILL-2}
  KeyError: {class: builtins.KeyError, summary: No such key., messages: [{text: "No key {name}", hint: Cut one.}]}
