errdex: 1
project: {name: Inheritance}
errors:
  A: {summary: s, extends: B}
  B: {summary: s, extends: A}
  C: {summary: s, extends: [Exception, ValueError]}
  D: {summary: s, require: [hint], fields: {x: str}}
  E: {summary: s, extends: D, fields: {x: int}}
