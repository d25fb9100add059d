# yaml-language-server: $schema=errdex.schema.json
errdex: 1
project:
  name: @@name
  # With docs_url set, every error knows the address of its page.
  # docs_url: https://docs.example.com/

outputs:
@@outputs

categories:
  INPUT: Something that the user gave is wrong.
  TRANSIENT: { summary: It may go away by itself., retryable: true }

errors:
  AppError:
    summary: Base of all errors of this project.
    format: ["[{code}] ", "{message}", "\n  -> {hint}"]

  ConfigNotFoundError:
    extends: AppError
    code: APP-001
    summary: The configuration file does not exist.
    category: INPUT
    message: "No configuration file at {path}"
    hint: Create the file, or point `--config` at another.
    fields:
      path: str

  RateLimitError:
    extends: AppError
    code: APP-002
    summary: A service refused the request because there were too many.
    category: TRANSIENT
    http_status: 429
    message: ["Too many requests", "; try again in {retry_after:.0f} s"]
    hint: Wait, then send the request again.
    fields:
      retry_after: float | None@@match
