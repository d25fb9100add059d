errdex: 1
project: {name: "Awkward <names> & *text*", description: "Raw <b>HTML</b> is text, and **this** is bold."}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
reasons: {Why: {codes: {because: b, no-key: "A | in a cell"}}}
errors:
  Exception: {summary: s, fields: {str: str | None, type: Any | None, super: int | None, format: "list | None"}}
  Warning: {summary: 'Quotes """ and a \ backslash', extends: builtins.Warning, message: "{Exception}", fields: {Exception: {type: int, default: 1}}}
  SyntaxError: {summary: s, extends: [Exception, builtins.SyntaxError], constants: {int: 1, N: null}}
  Enum: {summary: s, extends: SyntaxError, constants: {N: 2}, attribute_aliases: {property: str, bool: N}}
  Any: {summary: s, fields: {Why: Why | None, datetime: datetime.datetime | None, builtins: str | None, str: int | None}}
  Index: {summary: s, extends: Any, module: json, fields: {other: Enum | None, kind: "Literal['a', '{}', -1] | None"}}
  Callable: {summary: s, fields: {call: "collections.abc.Callable[[int], str]", pair: "tuple[int, ...]", nothing: "tuple[()]", table: dict}}
  _Hidden: {summary: s, message: "{class} {message!r:>8} {{braces}}", fields: {class: str | None, message: str | None, text: str | None}}
