/* Codes and class names */

const { TOKEN, BRACKETED, HEAD, LABELLED, EXIT, STATUS, TOOL_NAME } = patterns;
const isToken = (text) => text.length < thresholds.LONGEST_NAME && text.match(TOKEN)?.[0] === text;
const lastPart = (text, sign) => text.slice(text.lastIndexOf(sign) + 1);
const stemOf = (name) => loose(name.replace(patterns.CLASS_SUFFIX, ""));

function codeShape(code) {
  if (matches(code, patterns.UPPERCASE_CODE)) return "_";
  if (matches(code, patterns.NUMERIC_CODE)) return "9".repeat(code.length);
  return code.match(patterns.CODE_PREFIX)?.[0] || "";
}

/* `la999` for `LA-401` and `la 402` alike. */
const codeMask = (code) => (matches(code, patterns.LETTERS_AND_DIGITS) ? loose(code).replace(/[0-9]/g, "9") : "");

function spellingsOfTopic({ kind, name, code = "", other_names = [], labels = [], ancestors = [] }) {
  const names = [name, ...other_names];
  /* A driver may put the base's name in front: `PostgresSyntaxError` is PostgresError's `SyntaxError`. */
  const stems = ["", ...ancestors.map(stemOf)].flatMap((prefix) => names.map((name) => prefix + stemOf(name)));
  const byName = { name: names, looseName: names.map(loose), stem: stems, label: labels };
  if (kind === "exit") return { ...byName, exit: [code] };
  const byCode = { code: [code], looseCode: [loose(code)], ending: [lastPart(code, "-")] };
  return { ...byName, ...byCode, shape: [codeShape(code)], mask: [codeMask(code)] };
}

const spellingKinds = ["name", "looseName", "stem", "label", "exit", "code", "looseCode", "ending", "shape", "mask"];
const bySpelling = Object.fromEntries(spellingKinds.map((kind) => [kind, new Map()]));
for (const [at, topic] of topics.entries())
  for (const [kind, texts] of Object.entries(spellingsOfTopic(topic)))
    for (const text of unique(texts).filter(Boolean)) add(bySpelling[kind], text, at);
const packages = new Set(index.packages.map(loose));
const punctuatedCodes = [...bySpelling.code.keys()].filter((code) => !isToken(code));
const find = (kind, spelling) => bySpelling[kind].get(spelling) || [];
const either = (...choices) => choices.find((found) => found.length) || [];
const codes = (spelling) => bySpelling.code.get(spelling) || find("looseCode", loose(spelling));
const isStandard = (path) => vocabulary[path.includes(".") ? "standard" : "builtins"].has(path.split(".")[0]);

function isOurs(path) {
  if (path.includes(".")) return packages.has(loose(path.split(".")[0])) || bySpelling.name.has(path);
  return bySpelling.name.has(vocabulary.builtins.has(path) && path.endsWith("Error") ? `builtins.${path}` : path);
}

function isStandardException(segment) {
  const [head] = captures(segment.slice(0, thresholds.LONGEST_NAME).split("\n")[0], HEAD);
  return head !== undefined && isStandard(head) && !isOurs(head);
}

function unknownCodeIn(segment) {
  const marked = unique([segment, ...[BRACKETED, HEAD, LABELLED].flatMap((pattern) => captures(segment, pattern))]);
  const alike = [
    ...marked.filter((text) => isToken(text) && bySpelling.shape.has(codeShape(text))),
    ...unique([...marked, ...(segment.match(TOKEN) || [])]).filter((text) => bySpelling.mask.has(codeMask(text))),
  ];
  const isNamed = (text) => ["name", "label", "ending"].some((kind) => bySpelling[kind].has(text));
  return alike.find((text) => !isNamed(text) && !codes(text).length);
}

/* Only a catalog that lists exit codes can lack one. */
const unknownExitCodeIn = (segment) =>
  bySpelling.exit.size > 0 && captures(segment, EXIT).find((status) => !bySpelling.exit.has(status));

function* wholeTextClues(text) {
  const [exit] = text.matchAll(EXIT);
  const member = find("looseName", loose(lastPart(text, "."))).filter((at) => topics[at].kind !== "error");
  const readings = [
    find("code", text),
    find("name", text),
    find("looseCode", loose(text)),
    either(find("looseName", loose(text)), member),
    find("exit", exit?.[0] === text ? exit[1] : text),
    /^\d+$/.test(text) ? find("ending", text) : [],
  ];
  for (const [rank, found] of readings.entries())
    for (const at of found) yield clueOf(at, WHOLE, -rank, !topics[at].is_builtin || codes(text).includes(at));
  const shared = find("label", text);
  yield* clues(shared, WHOLE, -readings.length, shared.length === 1);
}

function* markedCodes(segment, text) {
  for (const { 1: code, index: at } of text.matchAll(BRACKETED)) {
    const found = either(codes(code), find("code", code.split(".")[0]), find("code", code.replace(TOOL_NAME, "")));
    yield* clues(found, MARKED_CODE, at ? 0 : 1, true);
  }
  for (const head of unique(captures(segment, HEAD))) yield* clues(codes(head), MARKED_CODE, 0, true);
  for (const code of unique(captures(text, LABELLED))) {
    const found = either(find("code", code), matches(code, patterns.LONG_NUMBER) ? find("ending", code) : []);
    yield* clues(found, MARKED_CODE, -1, found.length === 1);
  }
  for (const status of captures(text, EXIT)) yield* clues(find("exit", status), HINT);
}

function* tokenClues(text, tokens) {
  for (const token of tokens.filter((token) => matches(token, patterns.DISTINCTIVE))) {
    yield* clues(find("code", token), CODE, token.length, true);
    yield* clues(either(find("name", token), find("looseCode", loose(token))), HINT);
  }
  for (const code of punctuatedCodes) if (text.includes(code)) yield* clues(find("code", code), CODE, code.length, true);
}

function classClues(path) {
  const name = lastPart(path, ".");
  if (!isOurs(path) && isStandard(path)) return [];
  /* A driver may have the catalog's errors under names of its own. One word, such as `Poetry:`, is a label. */
  const alike = isOurs(path) || wordsOf(path).length === 1 ? [] : find("stem", stemOf(name));
  const exact = either(find("name", path), find("name", name));
  const errors = unique([...exact, ...alike]).filter((at) => topics[at].kind === "error" && !topics[at].is_reported);
  /* Of two classes of one name, the one that stopped a program is not the warning. */
  const stoppers = errors.filter((at) => !topics[at].ancestors?.includes("Warning"));
  const found = either(stoppers, errors);
  const isSpecific = !wordsOf(name).every((word) => vocabulary.generic.has(word));
  const isLabel = path.match(patterns.LEVEL)?.[0] === path;
  return found.map((topic) => {
    const isSure = (isOurs(path) || (isSpecific && found.length === 1)) && !(isLabel || topics[topic].is_vague);
    return { ...clueOf(topic, isSure ? NAME : HINT, 1, isSure), namesClass: true };
  });
}

function ruleClues(text, tokens, classes) {
  if (!index.rules.length) return [];
  const lower = flattened(text);
  const spellingsOf = (path) =>
    path.split(".").map((_, depth, parts) => [...parts.slice(0, depth), parts.at(-1)].join("."));
  const seen = {
    provider_code: new Set(tokens),
    status: new Set(captures(lower, STATUS)),
    type: new Set(classes.flatMap(spellingsOf)),
  };
  const hasWords = (words) =>
    lower.includes(words) && new RegExp(`(?<!\\w)${words.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`).test(lower);
  const keysOf = (rule) => Object.keys(seen).filter((key) => key in rule);
  const holds = (rule) =>
    keysOf(rule).every((key) => rule[key].some((value) => seen[key].has(value))) &&
    (!rule.text || rule.text.some(hasWords));
  const rule = index.rules.find(holds);
  const isSure = Boolean(rule && keysOf(rule).length);
  return rule ? clues(find("name", rule.error).slice(0, 1), isSure ? RULE : HINT, 0, isSure) : [];
}

/* The parser has many messages that no catalog lists. */
const parserTopics = topics.flatMap((topic, at) => (topic.is_usage ? [at] : []));
const usageClues = (segment) =>
  clues(matches(segment, patterns.USAGE) ? parserTopics : [], WORDS, thresholds.USAGE_WEIGHT);

function* identifierClues(pasted) {
  const segment = pasted.replace(patterns.SCOPE, ".");
  const text = collapsed(segment);
  const tokens = unique(text.match(TOKEN));
  const dotted = tokens.filter((token) => token.includes("."));
  const marked = unique([...captures(segment, HEAD), ...captures(segment, BRACKETED), ...dotted]);
  const classes = marked.filter((name) => matches(name, patterns.CLASS) || bySpelling.name.has(name));
  const foreign = classes.filter((name) => !isOurs(name));
  if (text.length < thresholds.LONGEST_NAME) yield* wholeTextClues(text);
  yield* markedCodes(segment, text);
  yield* tokenClues(text, tokens);
  yield* classes.flatMap(classClues);
  yield* ruleClues(text, tokens, foreign);
}
