errdex: 1
project: {name: References}
categories: {TRANSIENT: Goes away.}
errors:
  AcmeError: {sumary: Base.}
  A:
    summary: s
    extends: AcmeErorr
    category: transient
  B:
    summary: s
    message: No {pth}
    http_status: 9
    fields: {path: string}
