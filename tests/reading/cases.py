"""Faulty catalogs: the text, then each finding as `code line:column`, then words that the report must have."""

from support import HEAD


def error(*lines):
    """One error, `A`, whose keys start on line 6."""
    return HEAD + "errors:\n  A:\n    summary: s\n" + "".join(f"    {line}\n" for line in lines)


def errors(*entries, more=""):
    """One error a line, from line 4."""
    return HEAD + "errors:\n" + "".join(f"  {entry}\n" for entry in entries) + more


def bomb(merge):
    levels = [
        f"k{n}: &a{n} " + (f"{{<<: [{f'*a{n - 1}, ' * 9}]}}" if merge else f"[{f'*a{n - 1}, ' * 9}]")
        for n in range(1, 12)
    ]
    return "k0: &a0 {x: y}\n" + "\n".join(levels)


S = "summary: s"
CHAIN = [f"E{n}: {{{S}, extends: E{n + 1}}}" for n in range(100)]

CASES = {
    "key twice": (error("hint: a", "hint: b"), ["EDX107 7:5"], "line 6", "line 7"),
    "error twice": (errors(f"A: {{{S}}}", f"A: {{{S}}}"), ["EDX107 5:3"], "A is given twice"),
    "comment in text": (error("hint: see issue #12"), ["EDX110 6:21"], "#12", "comment"),
    "value is a comment": (error("hint: #12 has it"), ["EDX204 6:5"], "quote"),
    "null as text": (error("hint: null"), ["EDX111 6:11"], "'null'"),
    "windows path": (error(r'hint: "C:\temp\new"'), ["EDX111 6:11"], "single quotes"),
    "bad escape": (error(r'hint: "C:\Users"'), ["EDX103 6:14"], "single quotes"),
    "leading placeholder": (error("message: {path} is gone"), ["EDX103 6:14"], "quote"),
    "only a placeholder": (error("message: {path}"), ["EDX103 6:14"], "quote"),
    "placeholder in a list": (error("format:", "  - {message}"), ["EDX103 7:9"], "quote"),
    "colon": (error("message: Failed: retry"), ["EDX103 6:14"], "quote"),
    "final colon": (error("message: Failed:"), ["EDX103 6:14"], "quote"),
    "colon in a part": (error("message:", "  - Failed: retry"), ["EDX103 7:9"], "quote"),
    "leading bracket": (error("message: [AC-1] x"), ["EDX103 6:14"], "quote"),
    "only brackets": (error("message: [AC-1]"), ["EDX103 6:14"], "quote"),
    "brackets in a summary": (errors("A:", "  summary: [AC-1]"), ["EDX103 5:14"], "quote"),
    "leading backtick": (error("hint: `run` it"), ["EDX103 6:11"], "quote"),
    "leading percent": (error("hint: %s failed"), ["EDX103 6:11"], "quote"),
    "leading quote": (error('hint: "x" is wrong'), ["EDX103 6:11"], "quote"),
    "leading bang": (error("hint: !important do it"), ["EDX103 6:11"], "quote"),
    "leading star": (error("hint: *bold* text"), ["EDX103 6:11"], "quote"),
    "leading ampersand": (error("hint: &more text"), ["EDX111 6:11"], "anchor"),
    "comma in braces": (errors("A: {summary: slow, retry later}"), ["EDX103 4:22"], "quote", "retry later"),
    "comma before a key's name": (errors("A: {summary: bad, code}"), ["EDX103 4:21"], "quote"),
    "placeholder in braces": (errors(f"A: {{{S}, message: no {{x}} here}}"), ["EDX103 4:28"], "quote"),
    "subscript in braces": (error("fields: {x: list[str]}"), ["EDX103 6:17"], "quote"),
    "three unquoted values": (
        error("message: a: b", "hint: `x` y", "code: [1] z"),
        ["EDX103 6:14", "EDX103 7:11", "EDX103 8:11"],
    ),
    "unclosed quote": (error('hint: "open', "code: X"), ["EDX102 7:12"], "line 6"),
    "tab": (HEAD + "errors:\n\tA: {summary: s}\n", ["EDX104 4:1"], "tab"),
    "no-break space": (error("hint:\u00a0x"), ["EDX104 6:10"], "no-break space"),
    "no-break space, first key": (errors("A:", "  summary:\u00a0x"), ["EDX104 5:13"], "no-break space"),
    "no-break space, then a key": (errors("A:", "  summary:\u00a0x", "  code: B"), ["EDX104 5:13"], "no-break space"),
    "no-break indent": (errors("A:", "\u00a0\u00a0summary: x"), ["EDX104 5:3"], "no-break space"),
    "fence": ("```yaml\n" + error() + "```\n", ["EDX104 1:1", "EDX104 7:1"], "Markdown fence"),
    "conflict": (error() + "<<<<<<< HEAD\n    code: A\n", ["EDX104 6:1"], "conflict"),
    "control character": (error("hint: é\x01"), ["EDX104 6:12"], "U+0001"),
    "latin-1": (error("hint: café").encode("latin-1"), ["EDX101 6:14"], "Latin-1", "UTF-8"),
    "second document": (error() + "---\nerrors: {}\n", ["EDX105 6:1"], "second"),
    "empty": ("", ["EDX106 1:1"], "empty"),
    "only comments": ("# soon\n---\n", ["EDX106 1:1"], "empty"),
    "not a mapping": ("- a\n", ["EDX204 1:1"], "mapping"),
    "missing alias": (error("hint: *other"), ["EDX109 6:11"], "*other"),
    "merge of text": (error("<<: text"), ["EDX109 6:9"], "merge"),
    "misspelled key": (errors("A: {sumary: s}"), ["EDX201 4:7"], "summary?"),
    "misspelled section": (HEAD + "erors:\n  A: {summary: s}\n", ["EDX201 3:1"], "errors?"),
    "misspelled fields": (error("feilds: {x: str}", "message: '{x}'"), ["EDX201 6:5"], "fields?"),
    "misspelled parent": (
        errors(f"AcmeError: {{{S}, fields: {{x: str}}}}", f"B: {{{S}, extends: AcmeErorr, hint: '{{x}}'}}"),
        ["EDX203 5:28"],
        "AcmeError?",
    ),
    "misspelled category": (
        error("category: transient") + "categories: {TRANSIENT: t}\n",
        ["EDX203 6:15"],
        "TRANSIENT?",
    ),
    "misspelled placeholder": (error("fields: {path: str}", "message: No {pth}"), ["EDX203 7:18"], "path?"),
    "misspelled type": (error("fields: {x: strr}"), ["EDX203 6:17"], "str?"),
    "misspelled args": (error("args: gven"), ["EDX204 6:11"], "given?"),
    "field in a format": (error("fields: {x: str}", "format: '{x}'"), ["EDX203 7:15"], "{message}"),
    "no summary": (errors("A: {code: X}"), ["EDX202 4:3"], "summary"),
    "entry is text": (errors("A: text", f"B: {{{S}, extends: A, hint: '{{x}}'}}"), ["EDX204 4:6"], "mapping"),
    "section is a list": (error("category: X") + "categories: [X]\n", ["EDX204 7:13"], "mapping"),
    "newer format": (error().replace("errdex: 1", "errdex: 2"), ["EDX204 1:9"], "upgrade"),
    "large wrong value": (error("code:", *["  - long text"] * 5000), ["EDX204 6:5"], "a list"),
    "flag": (error("retryable: maybe"), ["EDX204 6:16"], "true or false"),
    "exit 256": (error() + "exit_codes: {X: {value: 256, summary: s}}\n", ["EDX204 6:25"], "0 to 255"),
    "exit -1": (error() + "exit_codes: {X: {value: -1, summary: s}}\n", ["EDX204 6:25"], "0 to 255"),
    "url with a newline": (
        error().replace("Acme}", 'Acme, docs_url: "https://a.example/\\n"}'),
        ["EDX204 2:33"],
        "URL",
    ),
    "pattern": (error() + "sources: {paths: [.], code_pattern: 'A('}\n", ["EDX204 6:37"], "regular expression"),
    "name with a newline": (errors(f'"A\\n": {{{S}}}'), ["EDX205 4:3"], r"'\n'"),
    "code with a newline": (error('code: "X\\n"'), ["EDX205 6:11"]),
    "keyword": (errors(f"class: {{{S}}}"), ["EDX205 4:3"], "keyword"),
    "digit": (errors(f"3xx: {{{S}}}"), ["EDX205 4:3"], "digit"),
    "Category": (errors(f"Category: {{{S}}}"), ["EDX205 4:3"], "module uses"),
    "lookup": (errors(f"lookup: {{{S}}}", more="helpers: [lookup]\n"), ["EDX205 4:3"], "module uses"),
    "enum member": (error() + "reasons: {R: {codes: {2fa: s}}}\n", ["EDX205 6:23"], "2FA"),
    "private enum member": (error() + "categories: {_x_: s}\n", ["EDX205 6:14"], "underscore"),
    "constant hides code": (error("constants: {code: 1}"), ["EDX205 6:17"], "attribute"),
    "package name": (error() + "outputs: {python: my-errors}\n", ["EDX205 6:19"], "'-'"),
    "names differ in case": (errors(f"DbError: {{{S}}}", f"DBError: {{{S}}}"), ["EDX206 5:3"], "DbError", "DBError"),
    "codes differ in case": (errors(f"A: {{{S}, code: E.1}}", f"B: {{{S}, code: e.1}}"), ["EDX206 5:25"], "E.1", "e.1"),
    "same code": (errors(f"A: {{{S}, code: X}}", f"B: {{{S}, code: X}}"), ["EDX206 5:25"], "of A", "of B"),
    "reason codes": (error() + "reasons: {R: {codes: {no-key: s, NO_KEY: s}}}\n", ["EDX206 6:34"], "no-key", "NO_KEY"),
    "fields": (error("fields: {from: str, from_: str}"), ["EDX206 6:25"], "from ", "from_"),
    "alias is a name": (errors(f"A: {{{S}}}", f"B: {{{S}, aliases: [A]}}"), ["EDX206 5:29"], "alias A"),
    "same exit value": (
        error() + "exit_codes: {X: {value: 1, summary: s}, Y: {value: 1, summary: s}}\n",
        ["EDX206 6:52"],
        "X",
        "Y",
    ),
    "retired code reused": (error("code: X") + "retired: {X: Gone.}\n", ["EDX206 6:5"], "never reused"),
    "redirect hides a page": (errors(f"A: {{{S}}}", f"B: {{{S}, redirects: [a]}}"), ["EDX206 5:31"], "errors/a.md"),
    "cycle": (
        errors(f"A: {{{S}, extends: B}}", f"B: {{{S}, extends: A}}", f"C: {{{S}, extends: A}}"),
        ["EDX207 5:28"],
        "A → B → A",
    ),
    "own builtin": (errors(f"Warning: {{{S}, extends: Warning}}"), ["EDX207 4:34"], "builtins."),
    "module cycle": (
        errors(f"A: {{{S}, module: m}}", f"B: {{{S}, extends: A, module: n}}", f"C: {{{S}, extends: B, module: m}}"),
        ["EDX208 6:28"],
        "C in m",
        "B in n",
    ),
    "base order": (error("extends: [Exception, ValueError]"), ["EDX209 6:14"], "order"),
    "layout": (error("extends: [OSError, ImportError]"), ["EDX209 6:14"], "layout"),
    "inherited layout": (
        errors(f"A: {{{S}, extends: OSError}}", f"B: {{{S}, extends: [A, SyntaxError]}}"),
        ["EDX209 5:28"],
        "layout",
    ),
    "SystemExit": (error("extends: SystemExit"), ["EDX209 6:14"], "plain"),
    "attribute access": (error("fields: {x: str}", "message: '{x.y}'"), ["EDX210 7:14"], "plain field name"),
    "single brace": (error("message: a }"), ["EDX210 6:14"], "brace"),
    "type in words": (error("fields: {x: integer}"), ["EDX203 6:17"], "int?"),
    "code as a type": (error("""fields: {x: "__import__('os')"}"""), ["EDX211 6:17"]),
    "another type": (
        errors(f"A: {{{S}, fields: {{x: str}}}}", f"B: {{{S}, extends: A, fields: {{x: int}}}}"),
        ["EDX212 5:40"],
        "int",
        "str",
    ),
    "less privacy": (
        errors(
            f"A: {{{S}, fields: {{x: {{type: str, secret: true}}}}}}", f"B: {{{S}, extends: A, fields: {{x: str}}}}"
        ),
        ["EDX212 5:40"],
        "secret",
    ),
    "optional first": (error("fields: {x: int | None, y: int}", "positional: [x, y]"), ["EDX213 7:5"], "x"),
    "requirement": (errors(f"A: {{{S}, require: [hint]}}", f"B: {{{S}, extends: A}}"), ["EDX214 5:3"], "B has no hint"),
    "required field in a match": (error("fields: {x: str}", "match: [{status: 400}]"), ["EDX215 7:5"], "x"),
    "same rule": (
        errors(f"A: {{{S}, match: [{{status: [400, 401]}}]}}", f"B: {{{S}, match: [{{status: 401}}]}}"),
        ["EDX216 5:27"],
        "of A",
    ),
    "wider words": (
        errors(f"A: {{{S}, match: [{{text: limit}}]}}", f"B: {{{S}, match: [{{text: Rate Limit}}]}}"),
        ["EDX216 5:27"],
    ),
    "wider type": (
        errors(f"A: {{{S}, match: [{{type: OSError}}]}}", f"B: {{{S}, match: [{{type: builtins.TimeoutError}}]}}"),
        ["EDX216 5:27"],
    ),
    **{
        f"{key} under an inherited plain": (
            errors(f"A: {{{S}, plain: true}}", f"B: {{{key}: {value}, {S}, extends: A}}"),
            ["EDX217 5:7"],
            f"from A, so its class ignores `{key}`",
        )
        for key, value in {"message": "Gone", "fields": "{x: str}", "format": "'! {message}'"}.items()
    },
    "default of another type": (error("fields: {x: {type: float, default: 1.50}}"), ["EDX111 6:40"], "'1.50'"),
    "default for a path": (error("fields: {x: {type: pathlib.Path, default: app.toml}}"), ["EDX111 6:47"], "| str"),
    "default outside a Literal": (error("""fields: {x: {type: "Literal['a']", default: b}}"""), ["EDX111 6:49"]),
    "default for a list": (error("fields: {x: {type: 'list[str]', default: a}}"), ["EDX111 6:46"]),
    **{
        f"constant {typed}": (error(f"constants: {{fatal: {typed}}}"), ["EDX111 6:24"], f"`{meant}`", "quote")
        for typed, meant in {"False": "false", "TRUE": "true", "yes": "true", "~": "null", "None": "null"}.items()
    },
    "default ~": (error("fields: {x: {type: str | None, default: ~}}"), ["EDX111 6:45"], "`null`", "quote"),
    "default False for any type": (error("fields: {x: {type: Any, default: False}}"), ["EDX111 6:38"], "`false`"),
    "tagged list": (error("hint: !ENV [A, b]"), ["EDX111 6:11"], "!ENV", "quote"),
    "tagged mapping": (error("fields: !custom {x: str}"), ["EDX111 6:13"], "tag"),
    "misspelled standard type": (error("fields: {x: decimal.Decimel}"), ["EDX111 6:17"], "Decimal?"),
    "too many parameters": (error("fields: {x: 'list[int, str]'}"), ["EDX111 6:17"], "takes 1"),
    "bare Optional": (error("fields: {x: Optional}"), ["EDX111 6:17"], "without its parameters"),
    "standard base after its own": (error("extends: [ValueError, json.JSONDecodeError]"), ["EDX209 6:14"], "order"),
    "standard base under two names": (error("extends: [socket.error, OSError]"), ["EDX209 6:14"], "repeated"),
    "layout of a standard base": (error("extends: [ssl.SSLError, ImportError]"), ["EDX209 6:14"], "layout"),
    "base that needs its constructor": (
        errors(f"A: {{extends: urllib.error.HTTPError, {S}}}", f"B: {{{S}, extends: A}}"),
        ["EDX218 4:7"],
        "plain: true",
    ),
    "base with its own code": (error("extends: xml.etree.ElementTree.ParseError"), ["EDX218 6:5"], "`code`"),
    "base that is no exception": (error("extends: json.JSONDecodeEror"), ["EDX218 6:5"], "no exception"),
    "field that a base uses": (error("extends: SyntaxError", "fields: {lineno: str}"), ["EDX218 7:14"], "int | None"),
    "field that a base refuses": (error("extends: SyntaxError", "fields: {text: int}"), ["EDX209 7:14"], "str | None"),
    "secret in all arguments": (
        error("args: all", "fields: {x: {type: str, secret: true}}"),
        ["EDX213 7:14"],
        "secret",
    ),
    "code outside the pattern": (
        error("code: SHPO-13") + "sources: {paths: [.], code_pattern: 'SHOP-[0-9]+'}\n",
        ["EDX220 6:11"],
        "SHPO-13",
    ),
    "package of another name": (
        error().replace("Acme}", "Acme, package: a.b}") + "outputs: {python: c}\n",
        ["EDX204 2:32"],
        "ends in c",
    ),
    "submodule of one module": (
        error("module: extra") + "outputs: {python: e.py}\n",
        ["EDX225 6:5"],
        "`module`",
        ".py",
    ),
    "integration of one module": (
        error() + "outputs: {python: e.py}\nintegrations: [fastapi]\n",
        ["EDX225 7:1"],
        "`integrations`",
        ".py",
    ),
    "message beside class": (error("class: shop.A", "message: Gone"), ["EDX221 7:5"], "`messages`"),
    "fields beside class": (error("class: shop.A", "fields: {x: str}"), ["EDX221 7:5"], "fields"),
    "hand-written fallback": (error("class: shop.A") + "fallback: A\n", ["EDX221 7:11"], "generated"),
    "class without a module": (error("class: KeyError"), ["EDX204 6:12"], "builtins.ValueError"),
    "a builtin's entry as a parent": (
        errors(f"A: {{{S}, class: builtins.KeyError}}", f"B: {{{S}, extends: A}}"),
        ["EDX203 5:28"],
    ),
    "bad label in messages": (error("messages: ['a {b.c}']"), ["EDX210 6:16"], "plain field name"),
    "conversion": (error("fields: {x: str}", "message: '{x!z}'"), ["EDX210 7:14"], "!r, !s or !a"),
    "nested format": (error("fields: {x: str, n: int}", "message: '{x:{n}}'"), ["EDX210 7:14"]),
    "special name": (errors(f"__A: {{{S}}}"), ["EDX205 4:3"], "two underscores"),
    "name that Python respells": (errors(f"\ufb01le: {{{S}}}"), ["EDX205 4:3"], "read it as file"),
    "positional twice": (error("fields: {x: str}", "positional: [x, x]"), ["EDX213 7:5"], "x is listed twice"),
    "mixin twice": (
        errors(f"A: {{{S}, mixin: m.M}}", f"B: {{{S}, extends: A, mixin: m.M}}"),
        ["EDX209 5:38"],
        "through A",
    ),
    "plain parent's constant": (
        errors(f"A: {{{S}, plain: true, constants: {{code: 1}}}}", f"B: {{{S}, extends: A, plain: false}}"),
        ["EDX209 5:38"],
        "constant code",
    ),
    "integration without Python": (error() + "integrations: [flask]\n", ["EDX202 6:1"], "python"),
    "name of a used catalog": (error() + "uses: {a-b: other.yaml}\n", ["EDX205 6:8"], "a-b"),
    "long type": (error(f"fields: {{x: {'int | ' * 400}str}}"), ["EDX108 6:17"], "length"),
    "long page name": (error(f"code: {'A' * 300}"), ["EDX108 6:11"], "page name"),
    "nesting": ("a: " + "[" * 100_000, ["EDX108 1:1003"], "32 levels"),
    "block nesting": ("- " * 100_000, ["EDX108 1:65"], "32 levels"),
    "alias bomb": (bomb(merge=False), ["EDX108 7:20"], "1,000,000"),
    "merge bomb": (bomb(merge=True), ["EDX108 7:25"], "1,000,000"),
    "recursive alias": ("a: &a [*a]\n", ["EDX108 1:8"], "recursive"),
    "depth": (errors(*CHAIN, f"E100: {{{S}}}"), ["EDX108 40:30"], "64 levels"),
    "width": (error("fields: {x: str}", "message: '{x:999999999}'"), ["EDX108 7:14"], "10,000"),
    "independent faults": (
        errors("A: {sumary: s}", f"B: {{{S}, extends: Z}}", f"C: {{{S}, http_status: 9, hint: '{{y}}'}}"),
        ["EDX201 4:7", "EDX203 5:28", "EDX204 6:32", "EDX203 6:43"],
    ),
}
