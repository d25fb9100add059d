errors:
  StockError:
    class: shop.stock.StockError
    code: SHOP-200
    summary: The stock cannot cover the order.
    hint: Check the stock.
    http_status: 409
    exit: acme.EXIT_DENIED
    messages:
      - {text: "Only {count} of {item} are left", hint: Order fewer.}
      - "No shelf has {item}"
      - {text: "Sold out: {item}", former: true}
  StockLockedError:
    class: shop.stock.StockError
    code: SHOP-201
    summary: The stock is being counted.
    http_status: 503
    retryable: true
    messages: ["The shelf {shelf} is being counted"]
  RecalledError:
    class: shop.stock.RecalledError
    extends: StockError
    summary: The item was recalled.
    messages: ["{item} was recalled — don't sell it"]
  ValueError:
    class: builtins.ValueError
    summary: An argument is wrong.
    messages: [{text: "The count must be positive, not {count}", hint: Order at least one.}]
