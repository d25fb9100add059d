errdex: 1
project: {name: Shop, docs_url: "https://example.com/docs"}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
exit_codes:
  EXIT_STOCK: {value: 4, summary: The stock is short.}
errors:
  ShopError: {class: shop.exceptions.ShopError, summary: Base of the shop's errors., hint: Ask at the desk.}
  StockError:
    class: shop.stock.StockError
    extends: ShopError
    summary: The stock cannot cover the order.
    exit: EXIT_STOCK
    messages:
      - No shelf holds {item}
      - {text: "Only {count} of {item} are left", hint: Order fewer.}
      - {text: "{item} is sold out", former: true}
  LockedError: {class: shop.exceptions.ShopError, code: SHOP-7, summary: The till is locked., retryable: true}
  ValueError: {class: builtins.ValueError, summary: A value was refused., messages: ["Not a price: {text}"]}
  RefundError: {extends: ShopError, code: SHOP-8, summary: The refund failed., fields: {shortage: StockError | None}}
