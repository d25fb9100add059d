r"""The lookup's regular expressions. The index carries each to the browser under the same name.

They keep to the syntax that JavaScript shares. The index translates only `[^\W_]` and `\w`, which must come first
in a character class.
"""

import re

# Tracebacks
# A line of source in a rich traceback, colours, Markdown's quoting, the borders of a panel, and the place that a rich
# log puts at the end of a line.
DECORATION = re.compile(r"^│ [ ❱] +[0-9]+ .*|\x1b\[[0-9;]*m|^>(?!>)|[│┃║╭╮╰╯┌┐└┘─━═]+|(?<= )[\w-]+\.py:[0-9]+ *$")
ESCAPED_LINE = re.compile(r'"\s*:\s*"|\\n(?: {2}|\\t)')
ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\/nrt]))+')
LINE_BREAK = re.compile(r"\r\n?|\n")
ERROR_LINE = re.compile(r"\b(?:ERROR|FATAL|CRITICAL|Traceback)\b|(?:[Ee]rror|Exception):")
WARNING_LINE = re.compile(
    r"^(?:[^A-Za-z]|(?<=[0-9])[TZ])*(?:[A-Za-z][\w.-]{0,80}[ :|\[-]{1,40})?"
    r"(?:WARN(?:ING)?\b|DEPRECATION:|INFO\b|DEBUG\b|[Ww]arning:|debug\]|notice\])"
    r"|^\S+:[0-9]+: \w*Warning:"
)
# A tally, or a footer, which only speaks of the errors before it.
CLOSING = re.compile(
    r"^(?:[\w.]+: )*(?:[a-z]+ ){0,4}(?:(?:, )?[0-9]+ (?:[a-z]+ )?(?:error|failure|problem)(?:s|\(s\))?){1,4}"
    r"(?: [a-z]+){0,5}[.!]?\s*$"
    r"|^(?:note|hint|help|tip):"
    r"|^(?:\w+: )?(?:please (?:see|report)|see|re-?run|ask for help|for (?:more|further|help,)) ",
    re.IGNORECASE,
)
USAGE = re.compile(r"^ ?usage:(?:.*\n){1,60}?.*\berror:", re.IGNORECASE | re.MULTILINE)
PYTHON_FRAME = re.compile(r'File "[^"]*", line [0-9]')
JVM_FRAME = re.compile(r"(?:^|\s)at [A-Za-z0-9_$./<>]+\([^()]*\)|^\s*\.\.\. [0-9]+ more")
BOUNDARY = re.compile(
    r"Traceback \(most recent call last\):?|During handling of the above.*|The above exception was.*|Caused by:"
)

# Codes and class names
TOKEN = re.compile(r"\w+(?:[.-]\w+)*")
# Ruby, Rust and C++ write a path with two colons.
SCOPE = re.compile(r"::(?=[A-Z])")
# A number alone may count anything.
DISTINCTIVE = re.compile(r"^(?![0-9]+$).*?(?:[0-9_.-]|[A-Za-z][A-Z][a-z])")
BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
TOOL_NAME = re.compile(r"^[a-z][\w-]*[.:/](?=[A-Z])")
HEAD = re.compile(r"^(?:E |ERROR: |FATAL: )?[ \t]*([\w.<>-]{1,200}):", re.MULTILINE)
LABELLED = re.compile(r"""(?:code|sqlstate)["']?\s?[:= ]\s?["']?(\w+(?:[.-]\w+)*)|\(([0-9]{4,})\)""", re.IGNORECASE)
# Three digits are more likely an HTTP status.
LONG_NUMBER = re.compile(r"^[0-9]{4,}$")
EXIT = re.compile(r"\bexit(?:ed)?(?: with)?(?:[ _](?:exit )?(?:code|status))?[ :=]*([0-9]{1,3})\b", re.IGNORECASE)
STATUS = re.compile(
    r"""(?:error code|http|status(?:[ _]code)?|error)["']?[:= ]+["']?([1-5][0-9]{2})\b"""
    r"|\b([45][0-9]{2}) (?:client |server )?error"
)
CLASS = re.compile(r"(?:^|\.)_?[A-Z]\w*[a-z]\w*$")
# The ending that any error may have, and the digit that tells two classes of one name apart.
CLASS_SUFFIX = re.compile(r"(?<=[a-z])(?:Error|Failure)?[0-9]?$")
UPPERCASE_CODE = re.compile(r"^(?=.*_)[A-Z_][A-Z0-9]*(?:[_.][A-Z0-9]+)+$")
NUMERIC_CODE = re.compile(r"^[0-9][0-9A-Z]{3,}$")
LETTERS_AND_DIGITS = re.compile(r"^[A-Za-z]+[-_ ]?[0-9]+$")
LABEL_OF_LONE_CODE = re.compile(r"^(?:(?:error )?code|sqlstate)[:= ]+(?=[\w.-]*[0-9][\w.-]*$)", re.IGNORECASE)
CODE_PREFIX = re.compile(r"^[A-Za-z]+(?=[-0-9])")

# Messages and words
ELLIPSIS = re.compile(r" ?(?:\.\.\.|…)$")
# A line up to its message: a separator, a sentence, an opening quote, or a level and a logger's name.
PREFIX = re.compile(
    r"""^.*(?:[:\]×✗✘❌>|#-] |["'(](?=.$)|[a-z)]\. |[Ee]rror (?=.$)"""
    r"|\b(?:ERROR|FATAL|CRITICAL|WARNING|WARN|INFO|DEBUG|^E)"
    r"(?::[\w.]*:| [\w-]+(?:[.:][\w-]+)+ | [a-z]\S* (?=[A-Z])| ))(?=.)"
)
LEVEL = re.compile(r"\b(?:error|exception|fatal|critical|warning|abort)\b", re.IGNORECASE)
# A prefix that makes a message part of another error: a sentence that no level follows, or the path of a class.
QUOTING = re.compile(
    r"(?:^|\s)[A-Za-z][a-z]* [a-z]+ (?!.*(?:ERROR|CRITICAL|WARNING|(?:[Ee]rror|Exception|[Ww]arning): $))"
    r"|\.[A-Z]\w*(?:Error|Exception): $"
)
# The sentence is longer than the template.
GOES_ON = re.compile(r"^(?:[A-Za-z0-9]|,? [A-Za-z0-9]+(?![\w=]))")
PYTHONS_WORDS = re.compile(r"has no attribute|object (?:is not|does not support) ")
SENTENCE_END = re.compile(r"[.?!]")
CONTINUATION = re.compile(r"^[.;](?!\w)")
# Within a value: what is quoted, and any further sentence.
QUOTED = re.compile(r"""(?<!\w)(["']).*?\1|[.;] .*""")
PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]*(?=[,.:]?(?:\s|$))")
WORD = re.compile(r"[^\W_]+")
# Kana, Chinese characters and Hangul.
WIDE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
CAMEL_CASE_BREAK = re.compile(r"([a-z])([A-Z])|([A-Z])([A-Z][a-z])")
INFLECTION = re.compile(r"(?:ing|ed|es|e|s)$")
# Class paths, file names and numbers differ each time that a message is given.
VARIABLE_PART = re.compile(
    r"(?:[a-z_][a-z0-9_]*\.){2,}[A-Za-z0-9_$]+:?|^[A-Za-z0-9_.]+(?:Error|Exception):"
    r"|\S*[/#]\S*|line [0-9]+,? pos |[0-9]+"
)
# What a database prints under its message: details, the query, or its plan.
DATABASE_DETAILS = re.compile(r"\n(?:== |LINE [0-9]|DETAIL:|HINT:|CONTEXT:|.*\n[+:]- )")

# Filling hints
HINT_LABEL = re.compile(r"\{\{[^{}]*\}\}|\{([^{}]+)\}")
# A quote or bracket without its partner belongs to what surrounds the message. A backtick would be Markdown.
HINT_VALUE = re.compile(
    r"""^(?=[^`]{1,200}$)(?:[^"'()\[\]{}]|(?<=\w)'(?=\w)|(?<!\w)'[^']*'|"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})+$"""
)
# It is padded, was shortened, or runs on into another sentence.
HINT_DOUBT = re.compile(r"^ | $|  |\.\.\.|…|\.$|[.;] ")
# Anything more at the start of a paste may hold a prefix, as in `prog: error: ` or `ERROR:root:`.
HINT_LONE_WORD = re.compile(r"""^["']?[\w./\\@~-]+["']?$""")
# What a log may put after a message.
HINT_SUFFIX = re.compile(r" [\w.]+=[^<>]*$| [(\[].*[)\]]$| \| ")
