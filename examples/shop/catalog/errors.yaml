errdex: 1
project:
  name: Shop
  docs_url: https://example.com/shop/

outputs:
  python: ../shop_errors
  openapi: ../errors.openapi.json
  typescript: ../web/errors.ts

helpers: []
integrations: [fastapi]
http: {on_validation: RequestInvalidError}
fallback: ShopError

sources:
  paths: [../service.py, ../web/**/*.ts]
  code_pattern: SHOP-[0-9]+

categories:
  REQUEST: The request cannot be met as it is.
  TRANSIENT: {summary: The same request may work later., retryable: true}

reasons:
  DeclineReason:
    summary: Why the bank refused a card.
    codes:
      expired: {summary: The card has expired., hint: Use a newer card.}
      no_funds: The account cannot cover the amount.

errors:
  ShopError:
    summary: Something went wrong in the shop.

  RequestInvalidError:
    extends: ShopError
    code: SHOP-100
    category: REQUEST
    http_status: 422
    summary: The request is not valid.
    fields:
      problems: {type: "list[dict[str, str]]", summary: Where each fault is and what it is.}

  ItemNotFoundError:
    extends: ShopError
    code: SHOP-101
    category: REQUEST
    http_status: 404
    summary: The shop does not sell this item.
    message: The shop sells no {item!r}
    fields: {item: str}

  OutOfStockError:
    extends: ShopError
    code: SHOP-102
    category: REQUEST
    http_status: 409
    summary: The stock cannot cover the order.
    message: Only {left} of {item} are left
    hint: Order fewer.
    fields:
      item: str
      left: {type: int, default: 0, summary: How many can still be ordered.}

  PaymentError:
    extends: ShopError
    code: SHOP-200
    http_status: 402
    summary: The payment failed.

  CardDeclinedError:
    extends: PaymentError
    code: SHOP-201
    category: REQUEST
    summary: The bank declined the card.
    message: ["The bank declined the card", " {card}"]
    hint: Ask your bank.
    fields:
      reason: DeclineReason
      card: {type: str, private: true}

  BankUnavailableError:
    extends: PaymentError
    code: SHOP-202
    category: TRANSIENT
    http_status: 503
    summary: The bank did not answer.
    fields:
      retry_after: {type: float, default: 30.0}
    match: [{type: TimeoutError}]
