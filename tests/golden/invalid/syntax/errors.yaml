errdex: 1
project: {name: Syntax}
errors:
  A:
    summary: Failed: retry
    hint: `run` it
    code: A-1
    code: A-2
    description: see issue #12
