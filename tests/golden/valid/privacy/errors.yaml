errdex: 1
project: {name: Privacy}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
reasons:
  Denial:
    summary: Why a call was denied.
    codes:
      read_only: {summary: Writes are off., trigger: "`--read-only`", hint: Drop the flag.}
      declined: The user declined.
errors:
  AppError: {summary: Base., format: ["[{code}] ", "{message}", "\n  → {hint}"]}
  DeniedError:
    extends: AppError
    code: P-1
    summary: A call was denied.
    message: ["Not allowed to use {tool}", " ({reason})", " with {token!r}", " after a wait of {seconds:.1f} seconds, which is far longer than the policy of this workspace allows"]
    hint: ["Ask {user}."]
    positional: [tool, token]
    args: given
    fields:
      tool: {type: str, summary: The tool's name.}
      reason: {type: Denial | None, private: true}
      token: {type: str | None, secret: true}
      user: {type: str | None, private: true}
      seconds: float | None
