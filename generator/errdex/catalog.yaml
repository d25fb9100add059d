# yaml-language-server: $schema=../../catalog/errdex.schema.json
errdex: 1
project:
  name: errdex
  description: The exceptions that errdex raises and the findings that it reports.

outputs:
  python: errors
helpers: [run_cli]

sources:
  paths: [., ../../docs, ../../README.md]
  code_pattern: EDX[0-9]{3}

categories:
  error: The command fails.
  warning: The command goes on; `check --strict` fails.
  note: For information.

exit_codes:
  EXIT_OK: {value: 0, summary: All is well.}
  EXIT_DRIFT: {value: 1, summary: "Drift, a breaking change, or nothing found."}
  EXIT_UNUSABLE: {value: 2, summary: Wrong usage or an unusable environment.}
  EXIT_INVALID: {value: 3, summary: The catalog is invalid.}
  EXIT_INTERRUPTED: {value: 130, summary: Stopped by Ctrl-C.}

errors:
  ErrdexError:
    summary: Base of everything that errdex raises or reports.
    format: ["[{code}] ", "{message}", "\n  → {hint}"]
    category: error
    exit: EXIT_UNUSABLE

  # Faults that stop a command

  Failure:
    extends: ErrdexError
    summary: Faults that stop a command
    fields:
      findings: {type: "Sequence[errdex.diagnostics.Finding] | None", summary: The findings behind the failure.}
    require: [code, hint]
  CatalogNotFoundError:
    extends: Failure
    code: EDX001
    summary: There is no catalog where errdex looked.
    message: no catalog found {where}
    hint: Name one with `-c PATH`, or make one with `errdex init`.
    fields: {where: str}
  InvalidCatalogError:
    extends: Failure
    code: EDX002
    summary: The catalog has faults, so nothing was written.
    message: "the catalog is invalid: {first}"
    hint: Run `errdex validate` to see every fault.
    fields: {first: str}
    exit: EXIT_INVALID
  FileAccessError:
    extends: Failure
    code: EDX003
    summary: A file could not be read or written.
    message: "cannot {action} {path}: {reason}"
    hint: Check the path, its permissions and the free space, then run the command again.
    fields: {action: str, path: str, reason: str}
  OverwriteRefusedError:
    extends: Failure
    code: EDX004
    summary: An output would replace a file that this catalog did not generate.
    message: "nothing was written, as these files were not generated from this catalog: {paths}"
    hint: Move them away or change `outputs`. If you have moved the catalog or these files, run `errdex generate --force`.
    fields: {paths: str}
  UserTemplateError:
    extends: Failure
    code: EDX005
    summary: One of your Jinja templates cannot be rendered.
    message: "the template {name} is broken: {reason}"
    hint: A template sees `catalog` (the JSON export) and must print `{{{{ banner }}}}` in its first five lines.
    fields: {name: str, reason: str}
  OutputClashError:
    extends: Failure
    code: EDX006
    summary: Two outputs, or an output and an input, need the same path.
    message: "{first} and {second} both need the path {path}"
    hint: Give each its own path under `outputs`.
    fields: {first: str, second: str, path: str}
  SiteSetupError:
    extends: Failure
    code: EDX007
    summary: The site cannot be built as it is set up.
    message: "cannot build the site: {reason}"
    hint: Put `outputs.site` inside the `docs_dir` of a mkdocs.yml at or above the catalog; `-f` names another.
    fields: {reason: str}
  UnsafeSiteDirError:
    extends: Failure
    code: EDX008
    summary: Building would erase files, because MkDocs empties its `site_dir`.
    message: building would erase {site_dir}, which holds {victim}
    hint: "Set `site_dir: build/site` in mkdocs.yml, or name another folder that holds nothing else."
    fields: {site_dir: str, victim: str}
  SiteBuildError:
    extends: Failure
    code: EDX009
    summary: MkDocs could not build or serve the site.
    message: "MkDocs stopped: {reason}"
    hint: Mend what it reported. A broken link in one of errdex's own pages comes from a `description` in the catalog.
    fields: {reason: str}
  UnknownBaselineError:
    extends: Failure
    code: EDX010
    summary: What `--against` names is neither a file nor a git ref, or it is not clear which catalog it had.
    message: "{against} is neither a file nor a git ref: {reason}"
    hint: Give a branch, tag or commit of the catalog's repository, or the path of another catalog.
    fields: {against: str, reason: str}
  ShallowCloneError:
    extends: Failure
    code: EDX011
    summary: A shallow clone lacks the ref to compare with.
    message: this is a shallow clone, and it does not have {against}
    hint: "Run `git fetch --unshallow --tags`, or set `fetch-depth: 0` on actions/checkout."
    fields: {against: str}
  CannotAdoptError:
    extends: Failure
    code: EDX012
    summary: A module, a folder or a table cannot be turned into a catalog.
    message: "cannot import {path}: {reason}"
    hint: Give a module or a folder that has exceptions, or a table of codes, and a catalog path that is free.
    fields: {path: str, reason: str}
  NothingFoundError:
    extends: Failure
    code: EDX013
    summary: Nothing in the catalog fits the text.
    message: nothing in the catalog fits that text
    hint: Try the error's code, its class name, or a few words of its message.
    exit: EXIT_DRIFT
  InterruptedRunError:
    extends: Failure
    code: EDX014
    summary: The command was stopped by Ctrl-C.
    message: interrupted; every file is whole
    hint: Run the command again to finish.
    exit: EXIT_INTERRUPTED
  NoLibyamlError:
    extends: Failure
    code: EDX015
    summary: PyYAML was installed without its C parser.
    message: this PyYAML was built without libyaml, which errdex needs to read a catalog
    hint: "Install a wheel with `pip install --force-reinstall --only-binary :all: PyYAML`, or install libyaml and rebuild it."
  CannotEditError:
    extends: Failure
    code: EDX016
    summary: errdex cannot make a change in the catalog's text.
    message: "nothing was changed in {path}: {reason}"
    hint: Make this change by hand, then run the command again.
    fields: {path: str, reason: str}

  # The catalog as YAML

  YamlFault:
    extends: ErrdexError
    summary: The catalog as YAML
    raised: false
    exit: EXIT_INVALID
    require: [code, hint]
  BadEncoding:
    extends: YamlFault
    code: EDX101
    summary: The file is not Unicode text.
    message: byte 0x{byte:02X} is not valid {encoding}; the file may be saved as Latin-1 or Windows-1252
    hint: Save the file with the encoding UTF-8.
    fields: {byte: int, encoding: str}
  BadSyntax:
    extends: YamlFault
    code: EDX102
    summary: The file is not valid YAML.
    message: "this is not valid YAML: {reason}"
    hint: Check the indentation, quotes and brackets here and on the line above.
    fields: {reason: str}
  NeedsQuotes:
    extends: YamlFault
    code: EDX103
    summary: YAML takes part of an unquoted value for its own syntax.
    message: "{value} must be quoted, because {reason}"
    hint: Quote the value, as in 'text', and write a ' inside it twice.
    fields: {value: str, reason: str}
  StrayCharacter:
    extends: YamlFault
    code: EDX104
    summary: A tab, a no-break space, a Markdown fence or another stray character breaks the YAML.
    message: "{what} cannot stand here"
    hint: Replace it with ordinary spaces, or delete it.
    fields: {what: str}
  SecondDocument:
    extends: YamlFault
    code: EDX105
    summary: The file holds more than one YAML document.
    message: a second YAML document starts here, and a catalog is one document
    hint: Remove this `---`, and join the sections that the two halves share.
  EmptyCatalog:
    extends: YamlFault
    code: EDX106
    summary: The file is empty.
    message: the catalog is empty
    hint: It needs `errdex`, `project` and `errors`; `errdex init` writes a small one.
  DuplicateKey:
    extends: YamlFault
    code: EDX107
    summary: A key is given twice.
    message: "{key} is given twice, on line {first_line} and on line {second_line}"
    hint: Remove or rename one of them.
    fields: {key: str, first_line: int, second_line: int}
  LimitExceeded:
    extends: YamlFault
    code: EDX108
    summary: The catalog is past one of errdex's limits.
    message: "{what} is over the limit of {limit}"
    hint: The limits are far above real use, so look for a mistake here.
    fields: {what: str, limit: str}
  BadAlias:
    extends: YamlFault
    code: EDX109
    summary: A YAML alias or merge cannot be followed.
    message: "{reason}"
    hint: An alias `*name` follows its whole `&name` value, and `<<` merges mappings. If this is text, quote it.
    fields: {reason: str}
  CommentInText:
    extends: YamlFault
    code: EDX110
    summary: A `#` cuts a value short.
    message: the rest of the line, {rest}, is read as a comment and is not part of {key}
    hint: Quote the whole value. If it is a comment, put a space after the `#`.
    fields: {rest: str, key: str}
    category: warning
  DoubtfulValue:
    extends: YamlFault
    code: EDX111
    summary: A value is probably not read as it was meant.
    message: "{key} {reading}"
    hint: Put the value in single quotes if it is meant as text.
    fields: {key: str, reading: str}
    category: warning

  # Keys, names and references

  CatalogFault:
    extends: ErrdexError
    summary: Keys, names and references
    raised: false
    exit: EXIT_INVALID
    require: [code, hint]
  UnknownKey:
    extends: CatalogFault
    code: EDX201
    summary: The format has no such key.
    message: "{owner} has an unknown key {key}"
    hint: Correct its spelling or its indentation.
    fields: {owner: str, key: str}
  MissingKey:
    extends: CatalogFault
    code: EDX202
    summary: A required key is missing.
    message: "{owner} has no {key}"
    hint: Add the key.
    fields: {owner: str, key: str}
  UnknownName:
    extends: CatalogFault
    code: EDX203
    summary: An entry refers to something that the catalog does not have.
    message: no {kind} is named {name} (in {owner})
    hint: Correct the name, or add it to the catalog.
    fields: {kind: str, name: str, owner: str}
  WrongValue:
    extends: CatalogFault
    code: EDX204
    summary: A value has the wrong type or is out of range.
    message: "{key} must be {expected}, not {found}"
    hint: "`errdex schema` describes every key."
    fields: {key: str, expected: str, found: str}
  BadName:
    extends: CatalogFault
    code: EDX205
    summary: A name cannot be used in Python or as a page address.
    message: "{name} cannot name {kind}: {reason}"
    hint: Choose another name.
    fields: {name: str, kind: str, reason: str}
  NameClash:
    extends: CatalogFault
    code: EDX206
    summary: Two entries would get the same name, value or page.
    message: "{second} clashes with {first} (line {first_line}): {reason}"
    hint: Change one of them.
    fields: {first: str, second: str, first_line: int, reason: str}
  InheritanceCycle:
    extends: CatalogFault
    code: EDX207
    summary: An error is its own ancestor.
    message: "`extends` goes round in a cycle: {cycle}"
    hint: Remove one of these bases. To extend the builtin of the same name, write `builtins.Name`.
    fields: {cycle: str}
  ModuleCycle:
    extends: CatalogFault
    code: EDX208
    summary: Modules would have to import each other.
    message: "modules would import each other in a cycle: {cycle}"
    hint: Move an error with `module`, so that parents lie in one direction.
    fields: {cycle: str}
  ImpossibleBases:
    extends: CatalogFault
    code: EDX209
    summary: Python cannot make a working class from these bases.
    message: "{error} cannot extend {bases}: {reason}"
    hint: List a child before its parent, or drop one of the bases.
    fields: {error: str, bases: str, reason: str}
  BadTemplate:
    extends: CatalogFault
    code: EDX210
    summary: A message, hint or format is not a valid template.
    message: "{key} is not a valid template: {reason}"
    hint: A placeholder is a plain name, as in `{{path}}` or `{{n:.1f}}`. Write `{{{{` and `}}}}` for a brace.
    fields: {key: str, reason: str}
  BadType:
    extends: CatalogFault
    code: EDX211
    summary: A field's type is not a Python type.
    message: "{text} is not a type (in {owner})"
    hint: Use names, dotted names, subscripts, `|` and literals, as in `list[str] | None`.
    fields: {text: str, owner: str}
  FieldConflict:
    extends: CatalogFault
    code: EDX212
    summary: A field disagrees with the one that the error inherits.
    message: field {field} of {error} is {here}, but in {parent} it is {there}
    hint: Repeat an inherited field only with the same type and no less privacy.
    fields: {field: str, error: str, here: str, parent: str, there: str}
  BadPositional:
    extends: CatalogFault
    code: EDX213
    summary: The positional parameters cannot stand in this order.
    message: "the positional parameters of {error} cannot work: {reason}"
    hint: List each parameter once, with required fields before optional ones.
    fields: {error: str, reason: str}
  UnmetRequirement:
    extends: CatalogFault
    code: EDX214
    summary: An error lacks a key that an ancestor requires.
    message: "{error} has no {key}, which {ancestor} requires of its descendants"
    hint: Add the key to the error.
    fields: {error: str, key: str, ancestor: str}
  Unclassifiable:
    extends: CatalogFault
    code: EDX215
    summary: An error that classification can produce has a required field.
    message: "{error} can come from classification, which has no value for its required field {field}"
    hint: Give the field a default, or add `| None` to its type.
    fields: {error: str, field: str}
  UnreachableRule:
    extends: CatalogFault
    code: EDX216
    summary: A match rule can never win.
    message: this rule of {error} can never win, because a rule of {winner} (line {winner_line}) matches all that it does
    hint: Remove the rule, or add a key to make it the stronger one.
    fields: {error: str, winner: str, winner_line: int}
    category: warning
  IneffectiveKey:
    extends: CatalogFault
    code: EDX217
    summary: An error inherits `plain`, so a key for its constructor or text does not change the class.
    message: "{error} inherits `plain` from {ancestor}, so its class ignores `{key}`"
    hint: "Add `plain: false` to generate its constructor and text, or `plain: true` if the key only describes hand-written code."
    fields: {error: str, ancestor: str, key: str}
    category: warning
  UnusableClass:
    extends: CatalogFault
    code: EDX218
    summary: An error's class would fail in use, or under a type checker.
    message: "{error} would not work as it stands: {reason}"
    hint: Change the key, or the error's base.
    fields: {error: str, reason: str}
    category: warning
  UnportablePath:
    extends: CatalogFault
    code: EDX219
    summary: A generated file would have a name that Windows refuses.
    message: Windows cannot check out {path}, as {reason}
    hint: Choose another code, name, module or path.
    fields: {path: str, reason: str}
    category: warning
  OddCode:
    extends: CatalogFault
    code: EDX220
    summary: An error's code does not fit `code_pattern`.
    message: the code {found} does not fit the code_pattern {pattern}
    hint: Correct the code, or widen the pattern so that the scan sees codes like it.
    fields: {found: str, pattern: str}
    category: warning
  NeedsGeneratedClass:
    extends: CatalogFault
    code: EDX221
    summary: An entry with `class` or `reported_by` is asked for what only a generated class can do.
    message: "{error} has `{key}` and no generated class, so it cannot {action}"
    hint: Remove this key, or remove `{key}` to have errdex write the class.
    fields: {error: str, key: str, action: str}
  UnusableFile:
    extends: CatalogFault
    code: EDX222
    summary: A file that `include` or `uses` names cannot serve.
    message: "cannot {action} {path}: {reason}"
    hint: Correct the path, which is relative to this catalog, or mend that file.
    fields: {action: str, path: str, reason: str}
  UndeclaredUse:
    extends: CatalogFault
    code: EDX223
    summary: A dotted base is a generated class of another catalog, so the child inherits none of its keys.
    message: "{base} is generated from {path}, and as a dotted base it passes on no field, status, hint or format"
    hint: Name that catalog under `uses`, as in `core`, and extend `core.Name`.
    fields: {base: str, path: str}
    category: warning
  UnprintableFormat:
    extends: CatalogFault
    code: EDX224
    summary: TypeScript would print a placeholder differently from Python.
    message: "TypeScript cannot print {placeholder}, whose type is {type}, as Python does"
    hint: Use a plainer format or type. An error from the server keeps its message; only one made in TypeScript differs.
    fields: {placeholder: str, type: str}
    category: warning
  NeedsPackage:
    extends: CatalogFault
    code: EDX225
    summary: The catalog asks for a submodule, but `outputs.python` is one file.
    message: "{what} needs a folder, but {module} is one module"
    hint: Drop `.py` from `outputs.python`, then run `errdex generate`.
    fields: {what: str, module: str}
  MissingHelper:
    extends: CatalogFault
    code: EDX226
    summary: A used catalog lacks a helper that this catalog has.
    message: "the used catalog {catalog} lacks what this one needs of it: {helpers}"
    hint: "Write `{line}` there, and generate it again."
    fields: {helpers: str, catalog: str, line: str}

  # Drift

  Drift:
    extends: ErrdexError
    summary: Drift in generated files, code and docs
    raised: false
    exit: EXIT_DRIFT
    require: [code, hint]
  StaleFile:
    extends: Drift
    code: EDX301
    summary: A generated file differs from what the catalog gives.
    message: "{path} differs from what the catalog generates"
    hint: Run `{command}`. To change the file, edit the catalog.
    fields: {path: str, command: str}
  MissingFile:
    extends: Drift
    code: EDX302
    summary: A generated file is missing.
    message: "{path} is missing"
    hint: Run `{command}`.
    fields: {path: str, command: str}
  OrphanedFile:
    extends: Drift
    code: EDX303
    summary: A generated file is no longer part of the output.
    message: "{path} is an orphan: the catalog no longer generates it"
    hint: Run `{command}` to remove it.
    fields: {path: str, command: str}
  ForeignFile:
    extends: Drift
    code: EDX304
    summary: A file without this catalog's banner, or a copy of another generated file, stands where an output belongs.
    message: "{path} is foreign: an output belongs there, but this catalog did not write that file"
    hint: Move it away, or replace it with `{command} --force`.
    fields: {path: str, command: str}
  ShadowedModule:
    extends: Drift
    code: EDX305
    summary: A module has the same import path as the generated package.
    message: "{path} clashes with the generated package beside it, which Python imports instead"
    hint: Delete the old module.
    fields: {path: str}
    category: warning
  UncommittedFile:
    extends: Drift
    code: EDX306
    summary: A generated file would be left out of the commit.
    message: "{path} is generated, but the commit would not hold it"
    hint: Add it with `git add`.
    fields: {path: str}
  NothingGenerated:
    extends: Drift
    code: EDX307
    summary: None of the catalog's outputs exists.
    message: nothing has been generated yet; run `{command}`
    hint: Commit the generated files with the catalog.
    fields: {command: str}
  UnclaimedFile:
    extends: Drift
    code: EDX308
    summary: A file that is no output has an earlier errdex's banner, which does not say whether it is a copy.
    message: "{path} has this catalog's banner, but is no output: it is either left over or your copy"
    hint: Delete the file. To keep it, remove its banner.
    fields: {path: str, command: str}
  UnknownCode:
    extends: Drift
    code: EDX310
    summary: Code or docs mention an error code that the catalog lacks.
    message: the code {found} is not in the catalog
    hint: "Add it to the catalog or correct it; `errdex: ignore` in a comment silences the line."
    fields: {found: str}
  BadCall:
    extends: Drift
    code: EDX311
    summary: A catalog error is constructed with a missing or unknown field.
    message: "{error} is constructed {problem}"
    hint: Pass the fields that the catalog declares, or declare them there.
    fields: {error: str, problem: str}
  NeverRaised:
    extends: Drift
    code: EDX312
    summary: Nothing in the sources raises an error.
    message: nothing in the sources raises {error}
    hint: "Raise it or retire it; `# errdex: ignore` on this line says that it is raised elsewhere."
    fields: {error: str}
    category: warning
  UncataloguedSubclass:
    extends: Drift
    code: EDX313
    summary: A hand-written subclass of a catalog error is not in the catalog.
    message: "{subclass} extends {error} but is not in the catalog"
    hint: Move it into the catalog; its methods can go in a `mixin`.
    fields: {subclass: str, error: str}
    category: warning
  OutdatedUse:
    extends: Drift
    code: EDX314
    summary: Code or docs use a deprecated, renamed or retired entry.
    message: "{name} is {state}"
    hint: Use what took its place.
    fields: {name: str, state: str}
    category: warning
  ComponentMismatch:
    extends: Drift
    code: EDX315
    summary: A `components` row disagrees with what its file raises.
    message: the component {component} {problem}
    hint: Bring its `raises` in line with the code.
    fields: {component: str, problem: str}
    category: warning
  UnreadableSource:
    extends: Drift
    code: EDX316
    summary: A source file or folder could not be scanned.
    message: "{path} was not scanned: {reason}"
    hint: Mend it, or list it under `sources.exclude`.
    fields: {path: str, reason: str}
  FailedExample:
    extends: Drift
    code: EDX317
    summary: An example does not end by raising its error.
    message: the example of {error} must raise {error}, but it {outcome}
    hint: Mend the example, or the code that it calls.
    fields: {error: str, outcome: str}
  UnknownImport:
    extends: Drift
    code: EDX318
    summary: Code asks the generated module for a name that it lacks.
    message: the generated module has no {name}
    hint: Add it to the catalog, or correct the name.
    fields: {name: str}
  GoneClass:
    extends: Drift
    code: EDX319
    summary: The `class` of an entry is not in the sources.
    message: the sources no longer define {path}
    hint: If it has moved, run `errdex harvest`. If it is gone, remove the entry and list it under `retired`.
    fields: {path: str}
  OtherBases:
    extends: Drift
    code: EDX320
    summary: A hand-written class has other bases than its entry says.
    message: "{path} extends {found}, but its entry says {expected}"
    hint: Run `errdex harvest`.
    fields: {path: str, found: str, expected: str}
  GoneMessage:
    extends: Drift
    code: EDX321
    summary: The sources no longer give one of an error's `messages` for that error.
    message: 'the sources no longer give "{text}" for this error'
    hint: "Run `errdex harvest`, or mark the message `former: true`."
    fields: {text: str}
  UncataloguedClass:
    extends: Drift
    code: EDX322
    summary: The sources have an exception class that a `complete` catalog lacks.
    message: the exception class {path} is not in the catalog
    hint: Run `errdex harvest`.
    fields: {path: str}
  UncataloguedMessage:
    extends: Drift
    code: EDX323
    summary: The sources have a message that a `complete` catalog lacks.
    message: 'the message "{text}" of {error} is not in the catalog'
    hint: Run `errdex harvest`.
    fields: {text: str, error: str}
  OtherStatus:
    extends: Drift
    code: EDX324
    summary: The sources give an error another HTTP status or exit status than its entry does.
    message: "the sources give {error} the {kind} {found}, but its entry says {expected}"
    hint: Correct the entry or the code.
    fields: {error: str, kind: str, found: int, expected: int}
  OtherCode:
    extends: Drift
    code: EDX325
    summary: A raise or an error call carries the code of another entry than the one that lists its message.
    message: "this message is listed under {error}, but carries {found}, the code of {owner}"
    hint: Correct the code, or move the message to that entry.
    fields: {error: str, found: str, owner: str}
  MissedLinks:
    extends: Drift
    code: EDX326
    summary: The links that errors carry would miss the pages that are being built.
    message: "links to the errors' pages would miss, because {reason}"
    hint: Correct `project.docs_url` or `project.page_suffix`.
    fields: {reason: str}
    category: warning
  BadTranslation:
    extends: Drift
    code: EDX327
    summary: A translation of one of the catalog's texts has a placeholder that its original lacks.
    message: 'the translation of "{text}" has {placeholders}, which its original lacks'
    hint: Copy each placeholder as it is, with its format. Until then, readers get the original.
    fields: {text: str, placeholders: str}
  DoubtfulTranslation:
    extends: Drift
    code: EDX328
    summary: A translation of a hand-written message asks for a value that its original lacks.
    message: 'the translation of "{text}" has {placeholders}, which its original lacks'
    hint: Copy each placeholder as it is. The program may fail when it fills this one.
    fields: {text: str, placeholders: str}
    category: warning
  DeadLink:
    extends: Drift
    code: EDX329
    summary: A description links to a page or an anchor that the reference does not have.
    message: "the link to {link} is dead, because {reason}"
    hint: A link starts from the page that shows it, as in `app-001.md#what-to-do` or `../categories.md`.
    fields: {link: str, reason: str}
    category: warning

  # Changes between two catalogs

  Change:
    extends: ErrdexError
    summary: Changes that `errdex diff` reports
    raised: false
    require: [code]
    fields: {change: str}
  BreakingChange:
    extends: Change
    code: EDX401
    summary: A change breaks users of the earlier catalog.
    message: "breaking: {change}; this breaks {who}"
    hint: Undo it. If you mean it, run this command again with `--accept "The reason."`
    fields: {who: str}
    exit: EXIT_DRIFT
  IntendedBreak:
    extends: Change
    code: EDX402
    summary: A change breaks users, and the catalog says that it is meant.
    message: ["breaking but intended: {change}; this breaks {who}", ". {reason}"]
    fields: {who: str, reason: str | None}
    category: warning
  Addition:
    extends: Change
    code: EDX403
    summary: Something is new.
    message: "added: {change}"
    category: note
  CompatibleChange:
    extends: Change
    code: EDX404
    summary: Wording or another detail changed in a way that keeps callers working.
    message: "changed: {change}"
    category: note
