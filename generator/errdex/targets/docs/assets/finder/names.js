/* Names and codes */

const TOKEN = /[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*/gu;
const BRACKETED = /\[([^[\]]{1,200})\]/g;
const HEAD = /^(?:E |ERROR: |FATAL: )?[ \t]*([\p{L}\p{N}_.<>-]{1,200}):/gmu;
const LABELLED = /(?:code|sqlstate)["']?\s?[:= ]\s?["']?(\w+(?:[.-]\w+)*)|\((\d{4,})\)/gi;
const EXIT = /\bexit(?:ed)?(?: with)?(?:[ _](?:exit )?(?:code|status))?[ :=]*(\d{1,3})\b/gi;
const STATUS =
  /(?:error code|http|status(?:[ _]code)?|error)["']?[:= ]+["']?([1-5]\d\d)\b|\b([45]\d\d) (?:client|server) error/g;
const isToken = (text) => text.length < 300 && text.match(TOKEN)?.[0] === text;
const isDistinctive = (token) => /[\d_.-]|[A-Za-z][A-Z][a-z]/.test(token) && !/^\d+$/.test(token);
const lastPart = (text, sign) => text.slice(text.lastIndexOf(sign) + 1);

/* Less the ending that any error may have, and the digit that tells two namesakes apart. */
const stemOf = (name) => loose(name.replace(/(?<=[a-z])(?:Error|Failure)?\d?$/, ""));

function familyOf(code) {
  if (code.includes("_") && /^[A-Z_][A-Z\d]*(?:[_.][A-Z\d]+)+$/.test(code)) return "_";
  return /^\d[\dA-Z]{3,}$/.test(code) ? "9".repeat(code.length) : code.match(/^[A-Za-z]+(?=[-\d])/)?.[0] || "";
}

const spelled = Object.fromEntries(
  ["name", "looseName", "stem", "label", "exit", "code", "looseCode", "ending", "family"].map((kind) => [
    kind,
    new Map(),
  ]),
);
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
      family: [familyOf(code)],
    });
  for (const [key, texts] of Object.entries(spellings))
    unique(texts).forEach((text) => text && add(spelled[key], text, at));
});
const oddCodes = [...spelled.code.keys()].filter((code) => !isToken(code));
const find = (kind, spelling) => spelled[kind].get(spelling) || [];
const either = (...choices) => choices.find((found) => found.length) || [];
const codes = (spelling) => spelled.code.get(spelling) || find("looseCode", loose(spelling));
const isStandard = (path) => vocabulary[path.includes(".") ? "standard" : "builtins"].has(path.split(".")[0]);

function isOurs(path) {
  if (path.includes(".")) return index.packages.includes(path.split(".")[0]) || spelled.name.has(path);
  return spelled.name.has(vocabulary.builtins.has(path) && path.endsWith("Error") ? `builtins.${path}` : path);
}

function isPythonsOwn(segment) {
  const [head] = captures(segment.slice(0, 300).split("\n")[0], HEAD);
  return head !== undefined && isStandard(head) && !isOurs(head);
}

function unknownCodeIn(segment) {
  const isUnknown = (code) =>
    isToken(code) &&
    spelled.family.has(familyOf(code)) &&
    !codes(code).length &&
    ["name", "label", "ending"].every((kind) => !spelled[kind].has(code));
  return unique([segment, ...captures(segment, BRACKETED), ...captures(segment, LABELLED)]).find(isUnknown) || null;
}

function asAWhole(text) {
  if (text.length >= 300) return [];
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
    ...readings.flatMap((found, rank) => clues(found, WHOLE, -rank, true)),
    ...clues(shared, WHOLE, -readings.length, shared.length === 1),
  ];
}

function markedCodes(segment, text) {
  const ofBracket = (match) =>
    clues(
      either(codes(match[1]), find("code", match[1].split(".")[0])),
      match.index ? MARKED_CODE : OPENING_CODE,
      0,
      true,
    );
  const ofLabel = (spelling) => {
    const found = either(find("code", spelling), /^\d{4,}$/.test(spelling) ? find("ending", spelling) : []);
    return [
      ...clues(found, MARKED_CODE, -1, found.length === 1),
      ...clues(find("label", spelling).slice(0, 50), WORDS),
    ];
  };
  return [
    ...[...text.matchAll(BRACKETED)].flatMap(ofBracket),
    ...unique(captures(segment, HEAD)).flatMap((head) => clues(codes(head), MARKED_CODE, 0, true)),
    ...unique(captures(text, LABELLED)).flatMap(ofLabel),
    ...captures(text, EXIT).flatMap((status) => clues(find("exit", status), HINT)),
  ];
}

function inTokens(text, tokens) {
  const ofToken = (token) => [
    ...clues(find("code", token), CODE, token.length, true),
    ...clues(spelled.name.get(token) || find("looseCode", loose(token)), HINT),
  ];
  const odd = oddCodes
    .filter((code) => text.includes(code))
    .flatMap((code) => clues(find("code", code), CODE, code.length, true));
  return [...tokens.filter(isDistinctive).flatMap(ofToken), ...odd];
}

function ofClass(path) {
  const name = lastPart(path, ".");
  if (!isOurs(path) && isStandard(path)) return [];
  /* A driver may have the catalog's errors under names of its own. One word, such as `Poetry:`, is a label. */
  const alike = isOurs(path) || wordsOf(path).length === 1 ? [] : find("stem", stemOf(name));
  const exact = either(find("name", path), find("name", name));
  const errors = unique([...exact, ...alike]).filter((at) => topics[at].kind === "error");
  /* Of two namesakes, the one that stopped a program is not the warning. */
  const found = either(
    errors.filter((at) => !topics[at].ancestors?.includes("Warning")),
    errors,
  );
  const isTelling = !wordsOf(name).every((word) => vocabulary.generic.has(word));
  return found
    .filter((at) => isTelling || topics[at].name === name || path.includes("."))
    .map((topic) => {
      const isSure = (isOurs(path) || (isTelling && found.length === 1)) && !topics[topic].is_vague;
      return { topic, ground: isSure ? NAME : HINT, weight: 1, isSure, namesClass: true };
    });
}

function ofRules(text, tokens, classes) {
  if (!index.rules.length) return [];
  const lower = text.toLowerCase();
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

function nameClues(segment, text) {
  const tokens = unique(text.match(TOKEN));
  const marked = unique([
    ...captures(segment, HEAD),
    ...captures(segment, BRACKETED),
    ...tokens.filter((token) => token.includes(".")),
  ]);
  const classes = marked.filter((name) => /(?:^|\.)_?[A-Z]\w*[a-z]\w*$/.test(name) || spelled.name.has(name));
  const foreign = classes.filter((name) => !isOurs(name));
  return [
    asAWhole(text),
    markedCodes(segment, text),
    inTokens(text, tokens),
    classes.flatMap(ofClass),
    ofRules(text, tokens, foreign),
  ].flat();
}
