/* Codes and class names */

const { TOKEN, BRACKETED, HEAD, LABELLED, EXIT, STATUS, TOOL_NAME } = patterns;
const isToken = (text) => text.length < thresholds.LONGEST_NAME && text.match(TOKEN)?.[0] === text;
const isDistinctive = (token) => matches(token, patterns.DISTINCTIVE);
const lastPart = (text, sign) => text.slice(text.lastIndexOf(sign) + 1);
const stemOf = (name) => loose(name.replace(patterns.CLASS_SUFFIX, ""));

function codeShape(code) {
  if (matches(code, patterns.UPPERCASE_CODE)) return "_";
  if (matches(code, patterns.NUMERIC_CODE)) return "9".repeat(code.length);
  return code.match(patterns.CODE_PREFIX)?.[0] || "";
}

/* `la999` for `LA-401` and `la 402` alike. */
const codeMask = (code) => (matches(code, patterns.LETTERS_AND_DIGITS) ? loose(code).replace(/[0-9]/g, "9") : "");

const spellingKinds = ["name", "looseName", "stem", "label", "exit", "code", "looseCode", "ending", "shape", "mask"];
const bySpelling = Object.fromEntries(spellingKinds.map((kind) => [kind, new Map()]));
topics.forEach(({ kind, name, code, other_names = [], labels = [], ancestors = [] }, at) => {
  const names = [name, ...other_names];
  /* A driver may put the base's name in front: `PostgresSyntaxError` is PostgresError's `SyntaxError`. */
  const stems = ["", ...ancestors.map(stemOf)].flatMap((prefix) => names.map((name) => prefix + stemOf(name)));
  const spellings = { name: names, looseName: names.map(loose), stem: stems, label: labels };
  if (kind === "exit") spellings.exit = [code];
  else if (code)
    Object.assign(spellings, {
      code: [code],
      looseCode: [loose(code)],
      ending: [lastPart(code, "-")],
      shape: [codeShape(code)],
      mask: [codeMask(code)],
    });
  for (const [key, texts] of Object.entries(spellings))
    unique(texts).forEach((text) => text && add(bySpelling[key], text, at));
});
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
  const isUnknown = (code) =>
    !codes(code).length && ["name", "label", "ending"].every((kind) => !bySpelling[kind].has(code));
  return alike.find(isUnknown) || null;
}

/* Only a catalog that lists exit codes can lack one. */
const unknownExitCodeIn = (segment) =>
  bySpelling.exit.size > 0 && captures(segment, EXIT).find((status) => !bySpelling.exit.has(status));
const isBuiltinName = (at, text) => topics[at].is_builtin && loose(text) !== loose(topics[at].code || "");

function wholeTextClues(text) {
  if (text.length >= thresholds.LONGEST_NAME) return [];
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
  const shared = find("label", text);
  return [
    ...readings.flatMap((found, rank) => found.flatMap((at) => clues([at], WHOLE, -rank, !isBuiltinName(at, text)))),
    ...clues(shared, WHOLE, -readings.length, shared.length === 1),
  ];
}

function markedCodes(segment, text) {
  const ofBracket = (match) =>
    clues(
      either(codes(match[1]), find("code", match[1].split(".")[0]), find("code", match[1].replace(TOOL_NAME, ""))),
      match.index ? MARKED_CODE : OPENING_CODE,
      0,
      true,
    );
  const ofLabel = (spelling) => {
    const found = either(
      find("code", spelling),
      matches(spelling, patterns.LONG_NUMBER) ? find("ending", spelling) : [],
    );
    return [
      ...clues(found, MARKED_CODE, -1, found.length === 1),
      ...clues(find("label", spelling).slice(0, thresholds.MOST_LABEL_MATCHES), WORDS),
    ];
  };
  return [
    ...[...text.matchAll(BRACKETED)].flatMap(ofBracket),
    ...unique(captures(segment, HEAD)).flatMap((head) => clues(codes(head), MARKED_CODE, 0, true)),
    ...unique(captures(text, LABELLED)).flatMap(ofLabel),
    ...captures(text, EXIT).flatMap((status) => clues(find("exit", status), HINT)),
  ];
}

function tokenClues(text, tokens) {
  const ofToken = (token) => [
    ...clues(find("code", token), CODE, token.length, true),
    ...clues(bySpelling.name.get(token) || find("looseCode", loose(token)), HINT),
  ];
  const punctuated = punctuatedCodes
    .filter((code) => text.includes(code))
    .flatMap((code) => clues(find("code", code), CODE, code.length, true));
  return [...tokens.filter(isDistinctive).flatMap(ofToken), ...punctuated];
}

function classClues(path) {
  const name = lastPart(path, ".");
  if (!isOurs(path) && isStandard(path)) return [];
  /* A driver may have the catalog's errors under names of its own. One word, such as `Poetry:`, is a label. */
  const alike = isOurs(path) || wordsOf(path).length === 1 ? [] : find("stem", stemOf(name));
  const exact = either(find("name", path), find("name", name));
  const errors = unique([...exact, ...alike]).filter((at) => topics[at].kind === "error" && !topics[at].is_reported);
  /* Of two classes of one name, the one that stopped a program is not the warning. */
  const found = either(
    errors.filter((at) => !topics[at].ancestors?.includes("Warning")),
    errors,
  );
  const isSpecific = !wordsOf(name).every((word) => vocabulary.generic.has(word));
  const isLabel = path.match(patterns.LEVEL)?.[0] === path;
  return found
    .filter((at) => isSpecific || topics[at].name === name || path.includes("."))
    .map((topic) => {
      const isSure = (isOurs(path) || (isSpecific && found.length === 1)) && !(isLabel || topics[topic].is_vague);
      return { topic, strength: isSure ? NAME : HINT, weight: 1, isSure, namesClass: true, place: NOWHERE };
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

function identifierClues(pasted) {
  const segment = pasted.replace(patterns.SCOPE, ".");
  const text = collapsed(segment);
  const tokens = unique(text.match(TOKEN));
  const marked = unique([
    ...captures(segment, HEAD),
    ...captures(segment, BRACKETED),
    ...tokens.filter((token) => token.includes(".")),
  ]);
  const classes = marked.filter((name) => matches(name, patterns.CLASS) || bySpelling.name.has(name));
  const foreign = classes.filter((name) => !isOurs(name));
  return [
    wholeTextClues(text),
    markedCodes(segment, text),
    tokenClues(text, tokens),
    classes.flatMap(classClues),
    ruleClues(text, tokens, foreign),
  ].flat();
}
