errdex: 1
project: {name: Mixins}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
errors:
  ShopError:
    summary: Base of the shop's errors.
    mixin: shop.mixins.Reporting
    attribute_aliases: {advice: hint}
  LegacyError: {summary: Keeps its own constructor., extends: ShopError, plain: true, mixin: shop.mixins.Legacy, code: S-1}
  TypedError:
    summary: Generated again, under a plain parent.
    extends: LegacyError
    plain: false
    message: "No {item}"
    fields: {item: str}
    constants: {LIMIT: 3, UNIT: kg}
  BadJson: {summary: A plain error with an imported base., extends: [LegacyError, json.JSONDecodeError]}
  FileError:
    summary: Keeps its arguments under OSError.
    extends: OSError
    args: given
    positional: [path, tries]
    fields: {path: pathlib.Path, tries: {type: int, default: 1}}
    constants: {LIMIT: null}
  ParseError: {summary: A traceback shows its msg., extends: SyntaxError}
reexports:
  shop.helpers: [retry, explain as why]
unlisted: [why]
