# yaml-language-server: $schema=errdex.schema.json
errdex: 1
project:
  name: Agent errors
  description: |
    The errors of three agent libraries in one catalog: the **harness** of TeaAgent, the model
    **provider** layer of LightAgent, and the **sdk** of the claude_agent gem. The facts come from each
    project's published error reference. This is errdex's worked example, and none of those projects
    maintains it.
  docs_url: https://example.com/agent-errors/
  issues_url: https://example.com/agent-errors/issues

outputs:
  python: ../generated/agent_errors
  markdown: ../generated/error-reference.md
  json: ../generated/errors.json
  site: ../site

categories:
  TRANSIENT:
    summary: A passing condition; the same call may work later.
    retryable: true
    examples: [a network timeout, a rate limit, a provider that is down]
  MODEL_LOGIC:
    summary: The model's answer made no sense to the program.
    examples: [JSON that does not parse, a required field left out, a malformed tool call]
  PERMISSION:
    summary: A policy refused the tool or the operation.
    examples: [read-only mode, the file policy, a refused just-in-time approval, too few signatures]
  SYSTEM:
    summary: Something failed inside the harness itself.
    examples: [a broken audit chain, configuration that does not load, an unforeseen exception]

reasons:
  DenialReasonCode:
    summary: Why a tool call was refused. The approval pipeline writes these codes to its audit trail.
    codes:
      read_only_mode:
        summary: The whole run is read-only, and the tool would write.
        trigger: The run was started with `--permission-mode read-only`.
        hint: Start the run with a permission mode that allows writing.
      workspace_write_mode:
        summary: Workspace-write mode does not let shell commands change anything.
        trigger: A shell command was classed as mutating.
        hint: Make the change with the file tools, or choose a wider permission mode.
      file_policy_denied:
        summary: The file policy in `~/.config/teaagent/file_policy.toml` forbids the path.
        trigger: The path matches none of the allowed globs.
        hint: Use an allowed path, or add a glob for it to `~/.config/teaagent/file_policy.toml`.
      plan_contract_denied:
        summary: The call goes beyond the scope of the active plan.
        trigger: The plan's contract does not cover the tool.
        hint: Keep to the plan, or widen the plan to cover this tool.
      jit_user_denied:
        summary: The user turned down the just-in-time approval.
        trigger: The answer at the prompt was "no".
        hint: Run it again and approve the prompt, if the call is wanted.
      jit_no_approval:
        summary: No just-in-time approval arrived in time, or none was collected.
        trigger: "`JITApprovalServer` timed out."
        hint: Run it again, and answer the approval prompt before it expires.
      multisig_no_quorum:
        summary: The multi-signature approval fell short of its quorum.
        trigger: Too few peers approved.
        hint: Collect approvals from more peers, then try again.
      auto_mode_blocked:
        summary: Auto mode judged the tool unsafe.
        trigger: The call failed one of auto mode's heuristic checks.
        hint: Look the call over, and run it outside auto mode if it is safe.
      missing_state:
        summary: State that the run needs is not there.
        trigger: The run was never initialised, or its state is corrupt.
        hint: Start a new run.
      full_access_not_acknowledged:
        summary: The `danger-full-access` mode has not been acknowledged yet.
        trigger: The user skipped the acknowledgement.
        hint: Acknowledge `danger-full-access` first, or choose a narrower mode.
      skill_write_blocked:
        summary: An active skill cannot be written to directly.
        trigger: The skill writer tried to change a managed skill.
        hint: Leave the managed skill as it is, and make the change in a copy.

exit_codes:
  EXIT_SUCCESS: {value: 0, summary: The command finished normally.}
  EXIT_ERROR: {value: 1, summary: "The harness failed, or the user made a mistake."}
  EXIT_USAGE: {value: 2, summary: The command line could not be parsed.}
cli: {on_interrupt: EXIT_SUCCESS, on_unexpected: EXIT_ERROR}

fallback: UnknownProviderError

errors:
  # TeaAgent

  AgentHarnessError:
    module: harness
    summary: Base of the harness's errors, each of which carries a hint.
    description: |
      The command line's `main()` prints such an error with its hint on the next line, and exits with
      status 1. Ctrl-C is a clean exit with status 0. Any other exception gives status 1 and the address of
      the issue tracker; `--verbose` adds its traceback.
    format: ["{message}", "\n  → {hint}"]
    hint: Run the command again with `--verbose` for more detail.
    exit: EXIT_ERROR
    require: [hint]
  BudgetExceededError:
    extends: AgentHarnessError
    summary: The run reached its cost cap.
    message: Budget exceeded
    hint: Raise `--max-estimated-cost-cents`, or choose a higher effort.
    troubleshooting:
      - symptom: Budget exceeded
        cause: The task cost more than the cap allows.
        fix: Give `--max-estimated-cost-cents` a larger value, or pick a higher effort level.
        see: ["`teaagent run --help`", "`/effort` in the TUI"]
  ToolValidationError:
    extends: AgentHarnessError
    summary: A tool call's arguments do not fit the tool's schema.
    category: MODEL_LOGIC
    hint: Compare the argument that the message names with the tool's schema.
  ToolPermissionError:
    extends: AgentHarnessError
    summary: The permission mode refused a tool call.
    category: PERMISSION
    message: ["Tool permission denied", " ({reason_code})"]
    hint: If you trust the task, run it with `--permission-mode allow`.
    fields:
      reason_code: {type: DenialReasonCode | None, summary: Why the call was refused. Its hint replaces the error's.}
    troubleshooting:
      - symptom: Tool permission denied
        cause: The permission mode in force does not allow this tool.
        fix: For a task that you trust, pass `--permission-mode allow`.
        see: ["`teaagent run --help`", "`/permission` in the TUI"]
    example: |
      from agent_errors import DenialReasonCode, ToolPermissionError

      raise ToolPermissionError(reason_code=DenialReasonCode.READ_ONLY_MODE)
  ToolExecutionError:
    extends: AgentHarnessError
    summary: A tool failed while it ran.
    hint: Read the tool's own error, mend its cause, and run the step again.
  InvalidToolDecision:
    extends: AgentHarnessError
    summary: The model decided on something that the harness has no route for.
    category: MODEL_LOGIC
    hint: Try the step again, and check that the tool the model asked for is registered.
  RunCancelledError:
    extends: AgentHarnessError
    summary: An operator or the user cancelled the run.
    hint: Start the run again when you are ready.
  AuditDurabilityError:
    extends: AgentHarnessError
    summary: In compliance mode, the audit chain could not be written.
    category: SYSTEM
    message: ["The audit chain could not be written", " to {path}"]
    hint: Make sure that the audit path is writable and has free space, then run again.
    fields:
      path: {type: str | None, summary: The file that could not be written.}

  LLMAdapterError:
    module: harness
    summary: Base of the errors of the harness's model adapters.
    description: The details depend on the adapter, and some of these errors carry the provider's response.
    format: ["{message}", "\n  → {hint}"]
    exit: EXIT_ERROR
  LLMConfigurationError:
    extends: LLMAdapterError
    summary: The model adapter is not set up for the chosen provider.
    hint: Run `teaagent wizard`, or set the provider's API key in the environment.
    troubleshooting:
      - symptom: Provider not configured
        cause: There is no API key for the provider that you chose.
        fix: Go through `teaagent wizard`, or put the key in that provider's environment variable.
        see: ["`teaagent doctor model <provider>`"]
  LLMProviderError:
    extends: LLMAdapterError
    summary: The model's provider reported a failure.
    hint: Read the provider's response for the reason.
  LLMHTTPError:
    extends: LLMAdapterError
    summary: An HTTP request to the model's provider failed.
    hint: Check the network and the provider's status, then try again.
  LLMResponseFormatError:
    extends: LLMAdapterError
    summary: The provider's response is not in the form that the adapter expects.
    category: MODEL_LOGIC
    hint: Check that the endpoint and the model belong to the adapter that you chose.

  # LightAgent

  LightAgentError:
    module: provider
    summary: Base of the failures of model providers, tools and parsing, each with a stable code.
    description: |
      `agent.run()` hands most provider failures back as a string that starts with the code, instead of
      raising. Pass such a string to `lookup` to get its class; pass any other exception to
      `classify_exception` or `format_error`.

      For more than a string:

      - `result_format="object"` returns a result with `content`, `tool_calls`, `trace_id`, `trace` and `error`.
      - `trace=True` records the run's events in `result.trace`, and `agent.export_trace()` returns them later.
      - `stream=True` yields chunks; with `result_format="event"` it yields events that have `type` and `data`.
    format: ["[{code}] ", "{message}", "\n  → {hint}"]
    attribute_aliases: {guidance: hint}
    require: [code, hint]
    fields:
      status: {type: int | None, summary: The HTTP status of the provider's response.}
      provider_code: {type: str | None, summary: The provider's own code for the failure.}
    troubleshooting:
      - symptom: A long task fails and does not say where
        cause: Debug logging is off.
        fix: Create the agent with `debug=True` and `log_level="debug"`.
      - symptom: A long task shows nothing until it ends
        cause: Without streaming, the answer arrives in one piece.
        fix: Pass `stream=True` to see the model's chunks and the tool events as they come.
      - symptom: Partial work is lost when a long task fails
        cause: The result lived only in the tool's return value.
        fix: Have the tool save it somewhere durable, and return the path or identifier.
  InvalidRequestError:
    extends: LightAgentError
    code: LA-400
    summary: The provider rejected the request as invalid.
    http_status: 400
    hint: Look over the request's parameters, the format of the messages, the tool schemas and the model's name.
    match:
      - status: 400
      - text: [bad request, invalid request]
  AuthenticationError:
    extends: LightAgentError
    code: LA-401
    summary: The provider did not accept the credentials.
    http_status: 401
    hint: Make sure that `api_key` or `OPENAI_API_KEY` holds a valid key.
    match:
      - status: 401
      - text: [unauthorized, invalid api key, incorrect api key, authentication failed]
  AccessDeniedError:
    extends: LightAgentError
    code: LA-403
    summary: The account lacks permission, or a policy of the provider refused the request.
    category: PERMISSION
    http_status: 403
    hint: Confirm that the account may use this model, and review the provider's policy settings.
    match:
      - status: 403
      - text: [forbidden, content policy]
  ModelNotFoundError:
    extends: LightAgentError
    code: LA-404
    summary: The endpoint or the model does not exist.
    http_status: 404
    hint: Compare `base_url` and the model's name, letter for letter, with the provider's.
    match:
      - status: 404
      - text: [model not found, no such model]
  RequestTimeoutError:
    extends: LightAgentError
    code: LA-408
    summary: The request ran out of time.
    category: TRANSIENT
    http_status: 408
    hint: Try again, send less input, or allow a longer timeout.
    match:
      - status: 408
      - type:
          - TimeoutError
          - requests.Timeout
          - TimeoutException
          - APITimeoutError
          - ConnectTimeoutError
          - ReadTimeoutError
      - text: timed out
  PayloadTooLargeError:
    extends: LightAgentError
    code: LA-413
    summary: The request or the response is too large.
    http_status: 413
    hint: Shorten the prompt, the history or the tool output, or ask for a shorter completion.
    match:
      - provider_code: context_length_exceeded
      - status: 413
      # Providers answer an overlong prompt with 400, and only the wording tells.
      - {status: 400, text: [context length, context window]}
      - text: [context length, context window, payload too large]
    troubleshooting:
      - symptom: A long task fails after a tool call
        cause: A large tool response pushed the request over the limit.
        fix: Have tools return short results.
  RateLimitError:
    extends: LightAgentError
    code: LA-429
    summary: The rate limit or the quota is used up.
    category: TRANSIENT
    http_status: 429
    hint: Wait before the next try. If it goes on, look at the account's quota and billing.
    fields:
      retry_after: {type: float | None, summary: The seconds that the provider asks you to wait.}
    match:
      - status: 429
      - text: [rate limit, too many requests, quota exceeded]
    example: |
      from urllib.error import HTTPError

      from agent_errors import classify_exception

      raise classify_exception(HTTPError("https://example.com", 429, "Slow down", {}, None))
  ProviderServerError:
    extends: LightAgentError
    code: LA-500
    summary: The provider's server failed.
    category: TRANSIENT
    http_status: 500
    hint: Try again later, or send the request to another endpoint.
    match:
      - status: [500, 502]
      - text: [internal server error, bad gateway]
  ProviderUnavailableError:
    extends: LightAgentError
    code: LA-503
    summary: The provider is unavailable for now.
    category: TRANSIENT
    http_status: 503
    hint: Try again later, or move to another model or provider.
    fields:
      retry_after: {type: float | None, summary: The seconds that the provider asks you to wait.}
    match:
      - status: [503, 504]
      - text: [service unavailable, overloaded]
  ToolCallJSONError:
    extends: LightAgentError
    code: LA-JSON
    summary: The JSON of a tool call could not be parsed.
    category: MODEL_LOGIC
    hint: Compare the tool's arguments with the schema that it was registered with.
    match:
      - type: JSONDecodeError
    example: |
      import json

      from agent_errors import classify_exception

      try:
          json.loads('{"city": ')
      except ValueError as error:
          raise classify_exception(error)
  ToolFailedError:
    extends: LightAgentError
    code: LA-TOOL
    summary: A tool raised an error.
    description: The failure goes back to the model under this code, so that it can explain it or call the tool again with better arguments.
    hint: Look at the tool's code, what it depends on, its arguments and its credentials.
  UnknownProviderError:
    extends: LightAgentError
    code: LA-UNKNOWN
    summary: Something failed that no other code describes.
    hint: Turn on debug logging, and read the original exception, which is this error's `__cause__`.

  # claude_agent

  ClaudeAgentError:
    module: sdk
    summary: Base of the SDK's errors; catch it to catch them all.
    aliases: [Error]
    require: [hint]
  CLINotFoundError:
    extends: ClaudeAgentError
    summary: The Claude Code CLI is not where the SDK expects it.
    hint: Install the CLI, or add its folder to `PATH`.
  CLIVersionError:
    extends: ClaudeAgentError
    summary: The version that `claude -v` reports is older than 2.0.0.
    hint: Upgrade the CLI with `claude update`.
    constants: {MINIMUM_VERSION: 2.0.0}
  CLIConnectionError:
    extends: ClaudeAgentError
    summary: The connection to the CLI's process failed.
    description: The pipe broke, standard input or output was closed, or the client was already connected or not connected yet.
    hint: The connection is lost; check that the CLI's process is alive, then connect again.
  ProcessError:
    extends: ClaudeAgentError
    summary: The CLI's process exited with a status other than 0.
    message: ["The CLI failed", " with exit code {exit_code}", ": {stderr}"]
    hint: Read `exit_code` and `stderr` for the cause.
    fields:
      exit_code: {type: int | None, summary: The status of the process.}
      stderr: {type: str | None, summary: What the process wrote to standard error., private: true}
    example: |
      from agent_errors import ProcessError

      raise ProcessError(exit_code=2, stderr="unknown option")
  JSONDecodeError:
    extends: ClaudeAgentError
    summary: The CLI sent malformed JSON, or more than the buffer holds.
    message: ["The CLI's output is not valid JSON", ": {raw_content:.200}"]
    hint: Look at the start of `raw_content` to see how the output is damaged.
    fields:
      raw_content: {type: str | None, summary: The text that did not parse.}
  MessageParseError:
    extends: ClaudeAgentError
    summary: A message from the CLI has a structure that the SDK does not know.
    message: ["The CLI's message has an unknown structure", ": {raw_message!r}"]
    hint: Inspect `raw_message` to see what arrived.
    fields:
      raw_message: {type: Any | None, summary: The message as it arrived.}
  TimeoutError:
    extends: ClaudeAgentError
    summary: A request of the control protocol passed its deadline.
    message: ["A control request timed out", " after {timeout_seconds} s", " (request {request_id})"]
    hint: Find the request by `request_id`, and see whether `timeout_seconds` gives it long enough.
    fields:
      request_id: {type: str | None, summary: The request that got no answer.}
      timeout_seconds: {type: float | None, summary: How long the SDK waited.}
  ConfigurationError:
    extends: ClaudeAgentError
    summary: An option has a value that is not allowed.
    description: It is raised when `Options` is constructed, for example for an unknown `permission_mode` or a `can_use_tool` that cannot be called.
    hint: Correct the option that the message names.
  NotFoundError:
    extends: ClaudeAgentError
    summary: A resource, such as a session, does not exist.
    hint: Check the session ID that you gave to `Session.retrieve` or `Session.info`.
  AbortError:
    extends: ClaudeAgentError
    summary: The turn was cancelled through `AbortController`, or its session was closed before it ended.
    description: |
      `partial_turn` is a `TurnResult` with all that had arrived: the assistant's `text` so far, the
      `tool_uses`, and the raw `messages`. It is `None` if no message had arrived, so test it first.

      ```python
      try:
          turn = conversation.say("Tidy up the tests")
      except AbortError as error:
          if (turn := error.partial_turn) is not None:
              print(turn.text, [tool.name for tool in turn.tool_uses], len(turn.messages))
      ```
    hint: If `partial_turn` is not `None`, it holds what arrived before the abort.
    fields:
      partial_turn: {type: Any | None, summary: The turn as far as it got., private: true}

troubleshooting:
  - symptom: Run not found
    cause: The run ID is mistyped, or belongs to another workspace.
    fix: Find the right ID with `teaagent runs` or `teaagent audit list`.
    see: ["`teaagent runs --help`"]

components:
  runner/_core.py:
    raises: [AgentHarnessError, ToolPermissionError, InvalidToolDecision]
    actionability: high
    note: Every one comes with a hint.
  audit.py:
    raises: [AuditDurabilityError]
    actionability: high
    note: Gives the path that failed, and a way to recover.
  approval/manager.py:
    raises: [ToolPermissionError]
    actionability: high
    note: Sets a `DenialReasonCode`, and each code has guidance of its own.
  tools.py:
    raises: [ToolValidationError]
    actionability: medium
    note: Says which argument is at fault.
  tool_permissions.py:
    raises: [ToolPermissionError]
    actionability: medium
    note: Says which rule refused the call.
  llm/_types.py:
    raises: [LLMAdapterError, LLMConfigurationError, LLMProviderError, LLMHTTPError, LLMResponseFormatError]
    actionability: medium
    note: Depends on the adapter; some carry the provider's response.
