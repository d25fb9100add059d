errdex: 1
project: {name: Shop}
outputs: {python: expected/shop_errors.py}
categories:
  TRANSIENT: {summary: Goes away by itself., retryable: true}
errors:
  ShopError: {summary: Base of the shop's errors.}
  OutOfStockError:
    extends: ShopError
    code: SHOP-1
    summary: An item is sold out.
    category: TRANSIENT
    message: "No {item} is left"
    hint: Order it later.
    fields: {item: str}
  ReceiptError: {extends: [ShopError, OSError], code: SHOP-2, summary: The receipt could not be saved.}
