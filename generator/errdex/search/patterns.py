r"""The lookup's regular expressions. The index carries each to the browser under the same name.

They keep to the syntax that JavaScript shares. The index translates only `[^\W_]` and `\w`, which must come first
in a character class.
"""

import re

# Tracebacks
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
ESCAPED_LINES = re.compile(r'"\s*:\s*".*\\n|\\n(?: {2}|\\t)')
PYTHON_FRAME = re.compile(r'File "[^"]*", line [0-9]')
JVM_FRAME = re.compile(r"(?:^|\s)at [A-Za-z0-9_$./<>]+\([^()]*\)|^\s*\.\.\. [0-9]+ more")
BOUNDARY = re.compile(
    r"Traceback \(most recent call last\):?|During handling of the above.*|The above exception was.*|Caused by:"
)

# Codes and class names
TOKEN = re.compile(r"\w+(?:[.-]\w+)*")
# A number alone may count anything.
DISTINCTIVE = re.compile(r"^(?![0-9]+$).*?(?:[0-9_.-]|[A-Za-z][A-Z][a-z])")
BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
HEAD = re.compile(r"^(?:E |ERROR: |FATAL: )?[ \t]*([\w.<>-]{1,200}):", re.MULTILINE)
LABELLED = re.compile(r"""(?:code|sqlstate)["']?\s?[:= ]\s?["']?(\w+(?:[.-]\w+)*)|\(([0-9]{4,})\)""", re.IGNORECASE)
# Three digits are more likely an HTTP status.
LONG_NUMBER = re.compile(r"^[0-9]{4,}$")
EXIT = re.compile(r"\bexit(?:ed)?(?: with)?(?:[ _](?:exit )?(?:code|status))?[ :=]*([0-9]{1,3})\b", re.IGNORECASE)
STATUS = re.compile(
    r"""(?:error code|http|status(?:[ _]code)?|error)["']?[:= ]+["']?([1-5][0-9]{2})\b"""
    r"|\b([45][0-9]{2}) (?:client|server) error"
)
CLASS = re.compile(r"(?:^|\.)_?[A-Z]\w*[a-z]\w*$")
# The ending that any error may have, and the digit that tells two classes of one name apart.
CLASS_SUFFIX = re.compile(r"(?<=[a-z])(?:Error|Failure)?[0-9]?$")
UPPERCASE_CODE = re.compile(r"^(?=.*_)[A-Z_][A-Z0-9]*(?:[_.][A-Z0-9]+)+$")
NUMERIC_CODE = re.compile(r"^[0-9][0-9A-Z]{3,}$")
CODE_PREFIX = re.compile(r"^[A-Za-z]+(?=[-0-9])")

# Messages and words
ELLIPSIS = re.compile(r" ?(?:\.\.\.|…)$")
BEFORE_MESSAGE = re.compile(r"(?:^|[:\]] )$")
WORD = re.compile(r"[^\W_]+")
CAMEL_CASE_BREAK = re.compile(r"([a-z])([A-Z])|([A-Z])([A-Z][a-z])")
INFLECTION = re.compile(r"(?:ing|ed|es|e|s)$")
# Class paths, quoted values, file names and positions differ each time that a message is given.
VARIABLE_PART = re.compile(
    r"(?:[a-z_][a-z0-9_]*\.){2,}[A-Za-z0-9_$]+:?|^[A-Za-z0-9_.]+(?:Error|Exception):"
    r"""|(?<![A-Za-z0-9_])(["'`]).*?\1|\S*[/#]\S*|line [0-9]+,? pos [0-9]+"""
)
# What a database prints under its message: details, the query, or its plan.
DATABASE_DETAILS = re.compile(r"\n(?:== |LINE [0-9]|DETAIL:|HINT:|CONTEXT:|.*\n[+:]- )")
