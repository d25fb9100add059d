# The JSON Schema of the catalog format. `errdex schema` prints it as JSON, with each `<<` filled in.
#
# Two annotations are errdex's own. `x-text` marks what a person types freely: `free` text, a `template`, or a
# `constant` whose type follows from its look. `x-inherit` says that an error takes the `nearest` ancestor's value of
# a key, or all its ancestors' values `merged`.

# What many keys have in common. This section is not printed.
x-shapes:
  - &string {type: string}
  - &strings {type: [string, array], items: *string}
  - &filled {type: string, minLength: 1}
  - &url {type: string, pattern: '^https?://[^\s<>"]+$'}
  - &flag {type: boolean}
  - &status {type: integer, minimum: 100, maximum: 599}
  # errdex reads these as text, but an editor takes `1.10` for a number and `no` for a flag.
  - &text {type: [string, number, boolean], x-text: free}
  - &texts {type: [string, number, boolean, array], x-text: free, items: *text}
  - &code {type: [string, number], x-text: free}
  - &codes {type: [string, number, array], x-text: free, items: *code}
  - &constant {type: [string, number, boolean, "null"], x-text: constant}
  # A mapping that takes only its `properties`, and the user's own `x-` keys.
  - &record {type: object, additionalProperties: false, patternProperties: {^x-: {}}}
  - &text_or_record {<<: *record, type: [string, number, boolean, object], x-text: free}
  - &text_or_plural
    type: [string, number, boolean, object]
    x-text: free
    additionalProperties: false
    required: [count, one, other]
    properties:
      count: {<<: *string, description: "For a plural: the `int` field that chooses the form."}
      one: {<<: *string, x-text: free, description: "For a plural: the template where the count is 1."}
      other: {<<: *string, x-text: free, description: "For a plural: the template for any other count."}
  - &template
    <<: *text_or_plural
    type: [string, number, boolean, array, object]
    x-text: template
    items: *text_or_plural
    minItems: 1

<<: *record
$schema: http://json-schema.org/draft-07/schema#
title: errdex catalog, format 1
description: A project's errors, from which errdex generates code and docs.
properties:
  $schema: {<<: *string, description: The schema that an editor should use. errdex ignores it.}
  errdex: {type: integer, enum: [1], description: The version of the catalog format.}
  project:
    <<: *record
    description: The project that the errors belong to.
    required: [name]
    properties:
      name: {<<: *text, description: "Its name, as the docs show it."}
      description: {<<: *text, description: Markdown for the top of the reference.}
      docs_url: {<<: *url, description: The http(s) URL at which the folder of errdex's pages is published.}
      page_suffix:
        <<: *string
        title: /, or an ending such as .html
        description: "How the address of a published page ends, such as `.html`. Default: `/`."
        pattern: ^[/.][\w./-]*$
      issues_url: {<<: *url, description: The http(s) URL at which users report unexpected errors.}
      header: {<<: *texts, description: "Lines, such as a licence, that follow the banner of each generated file as comments."}
      language: {<<: *filled, description: "The language of the catalog's own texts, as a tag such as `de` or `pt-BR`. Default: `en`."}
      package: {<<: *string, description: "The dotted name by which `outputs.python` is imported. Default: found from the project's layout."}
  include: {<<: *strings, description: "Further files that hold entries of this catalog, in order: paths or globs, relative to it."}
  uses:
    description: Other catalogs, each with its own `outputs.python`. `key.Name` refers to an error, category, reason set or exit code of one.
    type: object
    additionalProperties: {<<: *filled, description: "The path of the catalog, relative to this one."}
  translations:
    <<: *strings
    description: One folder or more, relative to the catalog, with `LANGUAGE/LC_MESSAGES/*.po`, or `*.mo` where there is no `.po`.
  outputs:
    <<: *record
    description: What to generate. Paths are relative to the catalog.
    properties:
      python: {<<: *filled, description: "The Python module. A path that does not end in `.py` gives a folder, which can have submodules."}
      markdown: {<<: *filled, description: The file for the whole reference.}
      json: {<<: *filled, description: The file for the resolved catalog.}
      openapi: {<<: *filled, description: "The JSON file for an OpenAPI 3.1 document, with a schema and a response for each error."}
      typescript: {<<: *filled, description: The file for the errors as TypeScript classes.}
      site: {<<: *filled, description: The folder for the site's Markdown pages.}
      templates:
        description: Your own Jinja templates, each with the file that it writes.
        type: object
        additionalProperties: {<<: *filled, description: The file that the template writes.}
  categories:
    description: Kinds of error. They become the enum `Category`.
    type: object
    additionalProperties:
      <<: *text_or_record
      description: "A category: its summary alone, or these keys."
      required: [summary]
      properties:
        summary: {<<: *text, description: What errors of this kind have in common.}
        retryable: {<<: *flag, description: The default of `retryable` for errors that name this category.}
        examples: {<<: *texts, description: Typical cases.}
  reasons:
    description: Sets of reason codes. Each becomes an enum and a field type.
    type: object
    additionalProperties:
      <<: *record
      description: A set of reason codes. The key is the enum's name.
      required: [codes]
      properties:
        summary: {<<: *text, description: What the codes of this set explain.}
        codes:
          description: The codes, as they appear at run time.
          type: object
          additionalProperties:
            <<: *text_or_record
            description: "A reason code: its summary alone, or these keys."
            required: [summary]
            properties:
              summary: {<<: *text, description: What the code means.}
              trigger: {<<: *text, description: What brings it about.}
              hint: {<<: *text, description: Literal text that replaces the hint of an error that carries this code.}
  exit_codes:
    description: The program's exit statuses. They become the enum `ExitCode` and constants.
    type: object
    additionalProperties:
      <<: *record
      description: An exit code. The key is the constant's name.
      required: [value, summary]
      properties:
        value: {type: integer, minimum: 0, maximum: 255, description: "The status, from 0 to 255."}
        summary: {<<: *text, description: What the status tells the caller.}
  cli:
    <<: *record
    description: What `run_cli` returns for exceptions that are not in the catalog.
    properties:
      on_interrupt: {<<: *string, description: "The exit code for Ctrl-C. Without it, the status is 130."}
      on_unexpected: {<<: *string, description: "The exit code for any other exception. Without it, the status is 1."}
  helpers:
    description: Functions and methods to add to the generated Python. By default, one module has none, and a folder has all but `to_log`, `log_filter` and `describe`. Both also get `describe` if an entry has `class`.
    type: array
    items:
      <<: *string
      enum: [run_cli, describe, to_dict, to_problem, from_dict, lookup, classify_exception, is_retryable, format_error, to_log, log_filter, pickling]
  integrations:
    description: Frameworks that get a submodule, for which `outputs.python` must be a folder. `drf` is Django REST framework.
    type: array
    items: {<<: *string, enum: [drf, fastapi, flask]}
  http:
    <<: *record
    description: How errors are answered over HTTP.
    properties:
      on_validation: {<<: *string, description: "The error for an invalid request. Its field `problems`, if it has one, says where and what."}
      type_url: {<<: *url, description: "The base of a problem's `type`, in place of `project.docs_url`."}
  fallback: {<<: *string, description: The error for exceptions and codes that nothing else matches.}
  errors:
    description: The exception classes, in any order.
    type: object
    additionalProperties:
      <<: *record
      description: An exception class. The key is its name.
      required: [summary]
      properties:
        summary: {<<: *text, description: One line on what happened. Never a template. Not inherited.}
        description: {<<: *text, description: "A longer explanation, in Markdown. Not inherited."}
        class:
          <<: *string
          description: The dotted path of a hand-written class. errdex documents and checks it, and writes no code for it. Not inherited.
        reported_by:
          <<: *strings
          description: The calls that show this error, such as `parser.error`. Each is compared with the end of a call's dotted name. The error has no class, and errdex writes no code for it. Not inherited.
          minItems: 1
        internal:
          <<: *flag
          description: Only a bug in the program causes this error. It keeps its page and the lookup finds it, but it is not listed or numbered, and `diff` lets it change. Descendants are internal too, unless they say `false`.
          x-inherit: nearest
        raised:
          <<: *flag
          description: "`false` if the program only returns or prints the error, as a linter does its findings. Its page then shows no `except`. Default: `true`."
          x-inherit: nearest
        messages:
          description: What the `raise` statements or the calls of this error say. Placeholders are only labels. Not inherited.
          type: array
          items:
            <<: *text_or_record
            description: "A message: its text alone, or these keys."
            required: [text]
            properties:
              text: {<<: *text, description: "The message, with a `{label}` where a value goes."}
              hint: {<<: *text, description: "What to do about this message, in place of the error's hint. It may use the message's placeholders."}
              description: {<<: *text, description: "Markdown for a fix that needs more than a line, such as links or code."}
              see: {<<: *texts, description: Where to read more. An http(s) URL becomes a link.}
              needs_hint: {<<: *flag, description: False if the message says its own fix. Then `todo` and the pages do not ask for one.}
              was:
                description: Earlier wordings of this message. The lookup and old links still lead here.
                type: array
                items: *text
              former: {<<: *flag, description: "Only older releases said this. The lookup finds it, and `check` does not look for it."}
              internal: {<<: *flag, description: "Only a bug in the program causes this message. Default: as its error."}
        extends:
          <<: *strings
          description: "The bases: errors of the catalog, builtin exceptions or dotted paths. Write `builtins.X` if the catalog has an X of its own. Default: `Exception`."
          minItems: 1
        code: {<<: *code, description: "A stable, unique code, kept as typed. It names the error's page. Not inherited."}
        message:
          <<: *template
          description: "What happened: a template that may use the fields, a plural, or a list of such parts. Default: the parent's message, or else the summary."
          x-inherit: nearest
        hint:
          <<: *template
          description: What to do about the error, in any form that `message` may have.
          x-inherit: nearest
        format:
          <<: *texts
          description: "A template for `str(error)`, which may use `{message}`, `{code}`, `{hint}` and `{docs_url}`. Default: `{message}`."
          x-text: template
          x-inherit: nearest
          minItems: 1
        fields:
          description: The constructor's parameters, which become attributes. A child adds to its parents' fields.
          type: object
          x-inherit: merged
          additionalProperties:
            <<: *record
            description: "A field: its type alone, or these keys."
            type: [string, object]
            required: [type]
            properties:
              type:
                <<: *string
                description: "A Python type: builtins, `typing` names, reason sets, errors and dotted names, with subscripts and `|`."
              summary: {<<: *text, description: What the field holds.}
              default:
                <<: *constant
                description: The value when the caller gives none. A field is required unless it has a default or its type has a top-level `| None`.
              private:
                <<: *flag
                description: Leave the field, and each part of the message or hint that uses it, out of `to_dict` and `to_problem`.
              secret: {<<: *flag, description: "Private, and also shown as `***` in the message, hint, `str`, `repr`, `args` and tracebacks."}
        positional:
          <<: *strings
          description: "The parameters that may be given by position, in order: `message`, `hint` or fields. Default: `[message]`."
          x-inherit: nearest
        args:
          <<: *string
          description: "What `error.args` holds: `message` (the default); `given`, the positional arguments as passed; or `all`, every parameter, each of which may then be given by position."
          x-inherit: nearest
          enum: [message, given, all]
        category: {<<: *code, x-inherit: nearest, description: The name of one of `categories`.}
        exit:
          <<: *string
          description: The name of one of `exit_codes`. Without it, the exit status is 1.
          x-inherit: nearest
        http_status:
          <<: *status
          description: The status that `to_problem` answers with. Without it, 500.
          x-inherit: nearest
        headers:
          description: "Fixed headers of the HTTP response, such as `{WWW-Authenticate: Bearer}`. They are added to the inherited ones, and replace those of the same name, ignoring case."
          type: object
          x-inherit: merged
          additionalProperties: {<<: *string, x-text: free, description: "The header's value, as one line of ASCII."}
        retryable:
          <<: *flag
          description: "Whether trying again may help. Default: the value of the category that the error names, else its parent's, else false."
          x-inherit: nearest
        require:
          description: Keys that every descendant must have, its own or inherited. An internal error needs no `code`.
          type: array
          x-inherit: merged
          items:
            <<: *string
            enum: [code, description, message, hint, format, fields, category, exit, http_status, retryable, module, constants, match, troubleshooting, example, since]
        module:
          <<: *string
          description: 'The submodule that holds the class, if `outputs.python` is a folder. Default, or `""`: the top module.'
          x-inherit: nearest
        constants:
          description: Class constants, also shown in the docs.
          type: object
          x-inherit: merged
          additionalProperties: {<<: *constant, description: "A plain `true`, `false`, `null` or number has that type; all else is text."}
        attribute_aliases:
          description: "Other names for attributes, such as `{guidance: hint}`."
          type: object
          x-inherit: merged
          additionalProperties: {<<: *string, description: The attribute that the new name stands for.}
        mixin: {<<: *string, description: "The dotted name of a hand-written class, put first in the bases. This is how an error gets methods."}
        plain:
          <<: *flag
          description: "Write no `__init__` or `__str__`: the constructor and text come from the mixin and the bases."
          x-inherit: nearest
        match:
          description: Rules by which `classify_exception` turns other exceptions into this error. Not inherited.
          type: array
          items:
            <<: *record
            minProperties: 1
            properties:
              provider_code: {<<: *codes, minItems: 1, description: The code that the provider's response gives.}
              status:
                <<: *status
                description: The HTTP status of the response.
                type: [integer, array]
                minItems: 1
                items: *status
              type:
                <<: *strings
                description: A class name, bare or dotted, compared with the exception's class and its ancestors. Never imported.
                minItems: 1
              text: {<<: *texts, minItems: 1, description: "Whole words in the exception's text, ignoring case."}
        troubleshooting:
          description: Entries for this error's page. Not inherited.
          type: array
          items:
            <<: *record
            required: [symptom]
            properties: &troubleshooting
              symptom: {<<: *text, description: What the user sees.}
              cause: {<<: *text, description: Why it usually happens.}
              fix: {<<: *text, description: What to do about it.}
              see: {<<: *texts, description: Where to read more. An http(s) URL becomes a link.}
        example:
          <<: *string
          description: Python that must end by raising this error. Shown in the docs; run only by `check --examples`. Not inherited.
        since: {<<: *code, description: The version that added the error. Not inherited.}
        deprecated:
          <<: *record
          description: Marks the error as on its way out. Not inherited.
          properties:
            since: {<<: *code, description: The version that deprecated it.}
            use: {<<: *string, description: The error to use instead.}
            note: {<<: *text, description: Anything else that callers should know.}
        aliases: {<<: *strings, description: Other names for the same class. Not inherited.}
        renamed_from:
          <<: *strings
          description: Former names. Each still imports, with a `DeprecationWarning`, and its page redirects. Not inherited.
        redirects: {<<: *codes, description: "Earlier slugs of the error's page, as when it gains a code. Not inherited."}
  troubleshooting:
    description: Entries that belong to several errors, or to none.
    type: array
    items:
      <<: *record
      required: [symptom]
      properties:
        <<: *troubleshooting
        errors: {<<: *strings, description: The errors whose pages show this entry.}
  components:
    description: Which part of the program raises what.
    type: object
    additionalProperties:
      <<: *record
      description: A component. The key is the end of a file's path.
      properties:
        raises: {<<: *strings, description: The errors that the file raises.}
        actionability: {<<: *text, description: "How well its errors tell the user what to do, such as `high`."}
        note: {<<: *text, description: Anything else worth knowing.}
  sources:
    <<: *record
    description: What `check` reads for drift in your own code and docs.
    required: [paths]
    properties:
      paths: {<<: *strings, description: "Files, folders and globs, relative to the catalog."}
      exclude: {<<: *strings, description: "Files, folders and globs to leave out, relative to the catalog."}
      complete:
        description: Makes `check` fail if the catalog lacks one of the sources' exception `classes`, their `messages`, the messages of error calls and tables (`reports`), or `warnings`.
        type: array
        items: {<<: *string, enum: [classes, messages, reports, warnings]}
      message_tables:
        description: The names of further variables, attributes, keywords or classes that hold error messages, as `default_error_messages` does.
        type: [string, array]
        items: {<<: *string, pattern: '^(?!\d)\w+$'}
      code_pattern: {<<: *string, description: "A Python regular expression that matches any error code of yours, known or not."}
  retired:
    description: Codes or names that are gone. They are never reused, and their pages stay.
    type: object
    additionalProperties:
      <<: *text_or_record
      description: "A retired code or name: its summary alone, or these keys."
      required: [summary]
      properties:
        summary: {<<: *text, description: What became of it.}
        use: {<<: *string, description: The error that took its place.}
        since: {<<: *code, description: The version that removed it.}
  accepted_breaks:
    description: The breaks that you mean. `errdex diff --accept` writes them.
    type: array
    items:
      description: An accepted break.
      type: object
      required: [change, reason]
      additionalProperties: false
      properties:
        change: {<<: *string, x-text: free, description: "The change, in the words of `diff`."}
        reason: {<<: *text, description: "Why, for the release notes."}
  reexports:
    description: Hand-written names to import into the generated module, after the classes. The key is a dotted module.
    type: object
    additionalProperties: {<<: *strings, description: "The names to import, each as `name` or `name as other`."}
  unlisted: {<<: *strings, description: Names to leave out of the generated module's `__all__`. They still import by name.}
$comment: A part has none of these keys, and needs nothing.
if: {anyOf: [{required: [errdex]}, {required: [project]}, {required: [outputs]}]}
then:
  required: [errdex, project]
  anyOf: [{required: [errors], properties: {errors: {minProperties: 1}}}, {required: [include]}, {required: [uses]}]
