errdex: 1
project: {name: Clashes}
errors:
  DbError: {summary: s, code: X}
  DBError: {summary: s}
  Other: {summary: s, code: X, aliases: [DbError]}
  class: {summary: s}
retired: {Other: Gone.}
