errdex: 1
project: {name: Renames, docs_url: "https://docs.example.com/", issues_url: "https://example.com/issues"}
outputs: {python: expected/shop_errors, markdown: expected/reference.md, json: expected/errors.json, site: expected/site}
errors:
  DeniedError:
    summary: A policy said no.
    code: R-403
    hint: Ask for access.
    since: 1.10
    aliases: [Denied]
    renamed_from: [ForbiddenError]
    redirects: [deniederror]
    troubleshooting:
      - {symptom: Every call is denied, cause: The token has expired., fix: Log in again., see: ["https://example.com/login"]}
  QuotaError:
    summary: The quota is spent.
    extends: DeniedError
    code: R-402
    deprecated: {since: 2.0, use: DeniedError, note: Quotas are policies now.}
    example: raise QuotaError
troubleshooting:
  - {symptom: Nothing happens, cause: The job is queued., fix: Wait.}
  - {symptom: It worked yesterday, fix: Read the change log., errors: [DeniedError, QuotaError]}
retired:
  R-418: {summary: Folded into R-403., use: DeniedError, since: 1.5}
  OldError: Gone.
