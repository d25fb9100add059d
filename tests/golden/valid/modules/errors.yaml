errdex: 1
project: {name: Modules}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
categories:
  TRANSIENT: {summary: Goes away by itself., retryable: true, examples: [a timeout]}
  INPUT: The input is wrong.
exit_codes:
  EXIT_OK: {value: 0, summary: Finished.}
  EXIT_NETWORK: {value: 69, summary: The network failed.}
cli: {on_interrupt: EXIT_OK, on_unexpected: EXIT_NETWORK}
fallback: Middle
errors:
  Last: {summary: Needs the package itself., extends: Middle, module: last, category: INPUT, http_status: 400}
  Middle: {summary: Lives in the package., extends: First, module: ""}
  First: {summary: The first root., module: first}
  NetworkError:
    summary: The second root.
    module: net
    category: TRANSIENT
    exit: EXIT_NETWORK
    match: [{status: [502, 503]}, {type: ConnectionError, text: refused}]
  Both: {summary: Has two parents., extends: [NetworkError, First], retryable: false}
components:
  net/client.py: {raises: [NetworkError], actionability: high, note: Names the host.}
