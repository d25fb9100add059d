errdex: 1
project: {name: Shop, issues_url: "https://example.com/issues"}
outputs: {python: expected/shop_errors.py, markdown: expected/reference.md, json: expected/errors.json}
errors:
  StockError:
    class: shop.stock.StockError
    summary: The stock cannot cover the order.
    messages:
      - No shelf holds {item}
      - {text: "The shelf index is out of order", internal: true}
  UsageError:
    reported_by: [parser.error, shop.ui.die]
    code: SHOP-1
    summary: The command line is wrong.
    messages: ["--resume needs --output"]
  AssertionError:
    class: builtins.AssertionError
    internal: true
    summary: The shop met a state that it thinks impossible.
    messages: ["Unknown till state {state}"]
