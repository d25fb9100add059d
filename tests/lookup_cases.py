"""What a user pastes, and the entry of the repository's catalog that must come first: in the site and in `explain`."""

TRACEBACK = """Traceback (most recent call last):
  File "/app/llm.py", line 8, in ask
    raise AuthenticationError()
agent_errors.provider.AuthenticationError: [LA-401] The provider did not accept the credentials.

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/app/main.py", line 3, in <module>
    raise wrap("[LA-500]")
          ^^^^^^^^^^^^^^^^
agent_errors.harness.RunCancelledError: stopped
"""

CASES = [
    *(
        (text, "AuthenticationError")
        for text in ("[LA-401]", "LA-401", "la401", "la 401", "[la_401] x", "code=LA-401", "401")
    ),
    *((text, "ToolCallJSONError") for text in ("la-json", "toolcalljsonerror", "RateLimitError: [LA-JSON] x")),
    ("agent_errors.sdk.TimeoutError", "TimeoutError"),
    ("Error", "ClaudeAgentError"),
    ("Error: Budget exceeded", "BudgetExceededError"),
    ("ProcessError: my own words", "ProcessError"),
    ("ClaudeAgentError: The CLI failed with exit code 3", "ProcessError"),
    *(
        (text, "jit_no_approval")
        for text in ("jit_no_approval", "DenialReasonCode.JIT_NO_APPROVAL", "denied: jit_no_approval")
    ),
    *((text, "EXIT_USAGE") for text in ("2", "exit code 2", "EXIT_USAGE", "Process finished with exit code 2")),
    ("Tool permission denied (read_only_mode)", "ToolPermissionError"),
    ("The audit chain could not be written to /var/log/AbortError/x.jsonl", "AuditDurabilityError"),
    ("The CLI failed with exit code 1: <img src=x onerror=alert(1)> 100% & more", "ProcessError"),
    ("A control request   timed\nout after 30.0 s (request r-17)", "TimeoutError"),
    ("The CLI's message has an unkn", "MessageParseError"),
    ('2025-01-02 10:00:01 ERROR [worker-3] The CLI\'s output is not valid JSON: {"a" pid=4', "JSONDecodeError"),
    ("my own words\n  → Upgrade the CLI with `claude update`.", "CLIVersionError"),
    (TRACEBACK, "RunCancelledError"),
    ("".join(f"web-1 | {line}\r\n" for line in TRACEBACK.splitlines()), "RunCancelledError"),
    (TRACEBACK.replace("agent_errors.harness.RunCancelledError", "ValueError"), "AuthenticationError"),
    ("\x1b[31m[LA-503]\x1b[0m", "ProviderUnavailableError"),
    # Far enough from the end that only the search of the whole text sees it.
    ("(The CLI failed with exit code 1: boom)" + "\nThe worker with id 7 is done" * 200, "ProcessError"),
    ("Run not found", "Run not found"),
    ("quota billing", "RateLimitError"),
    ("api key missing for the provider", "LLMConfigurationError"),
    *((text, None) for text in ("zebra crossing", "LA-999", "[LA-999]")),
]
