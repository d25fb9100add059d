# It uses tests/fixtures/format-1.yaml, which the tests put beside it as errors.yaml.
errdex: 1
project:
  name: Shop
  docs_url: https://docs.example.com/shop/
  header: ["SPDX-License-Identifier: MIT"]
  package: shop_errors
include: [handwritten.yaml]
uses: {acme: errors.yaml}
outputs:
  python: ../shop_errors
  markdown: ../shop.md
  json: ../shop.json
  openapi: ../shop.openapi.json
  typescript: ../shop.ts
  site: ../shop_site
sources:
  paths: [../shop]
  complete: [classes, messages]
fallback: acme.UnexpectedError
errors:
  RefundDeniedError:
    extends: acme.DeniedError
    code: SHOP-100
    summary: The refund is not allowed.
    message: ["No refund of {order} through {tool}", " to {card}"]
    fields:
      order: int
      card: {type: str | None, secret: true}
  CheckoutError:
    extends: acme.AcmeError
    code: SHOP-101
    summary: The checkout failed.
    category: acme.TRANSIENT
    exit: acme.EXIT_DENIED
    http_status: 502
    args: all
    fields: {step: str | None, why: acme.DenialReason | None, after: Exception | None}
    messages: [{text: "The till {number} is closed", hint: Try another till.}]
    match: [{provider_code: card_declined}]
