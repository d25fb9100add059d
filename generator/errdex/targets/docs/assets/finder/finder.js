/* The finder */

/* Whether the text names the class whose message or code it has. */
function isConfirmed(clue, classes) {
  const { name, ancestors = [], is_builtin } = topics[clue.topic];
  /* Python itself has much to say under a builtin's name. */
  if (classes.has(name)) return !is_builtin || clue.isSure || (clue.isWhole && clue.opens);
  /* `Base: message` is more exactly the descendant that has that message or code. */
  return (clue.isSure || clue.strength === MESSAGE) && ancestors.some((ancestor) => classes.has(ancestor));
}

function cluesIn(segment) {
  const text = collapsed(segment);
  const isStandard = isStandardException(segment);
  const byMessage = new Map(
    messageClues(segment)
      .filter((clue) => !isStandard || (clue.isSure && clue.weight > thresholds.MANY))
      .map((clue) => [clue.topic, clue]),
  );
  /* A message picks among the errors that a code or a name leaves. */
  const named = identifierClues(segment, text).map((clue) => {
    const fitting = byMessage.get(clue.topic);
    if (!fitting) return clue;
    return { ...clue, weight: clue.weight + fitting.weight / thresholds.TIE_BREAK, message: fitting.message };
  });
  const hasSureName = named.some((clue) => clue.strength === NAME);
  const classes = new Set(named.filter((clue) => clue.namesClass).map((clue) => topics[clue.topic].name));
  const narrowed = [...byMessage.values(), ...named.filter((clue) => clue.strength === CODE)].map((clue) => {
    const weight = clue.weight + thresholds.CLASS_BONUS + classes.has(topics[clue.topic].name);
    if (isConfirmed(clue, classes)) return { ...clue, strength: NAME, weight, isSure: true };
    /* The class that is named only wraps this message. */
    const isWrapped = hasSureName && clue.isSure && clue.isWhole && clue.weight >= MANY;
    return isWrapped ? { ...clue, strength: NAME } : clue;
  });
  const best = ranked([...named, ...narrowed]);
  const [first, second] = best;
  if (second && first.strength === MESSAGE && second.strength === MESSAGE && first.weight === second.weight) {
    /* Two errors say the same. If the text goes on in words rather than values, those words must decide. */
    const words = text.split(" ").filter((word) => /^\p{L}+$/u.test(word));
    if (thresholds.WORDY_RATIO * first.weight < words.join("").length)
      return best.map((clue) => ({ ...clue, strength: WORDS, isSure: false }));
    first.isSure = false;
  }
  /* Only the best clue fills its hint: a message that fits less well would take wrong values. */
  if (first) first.segment = segment;
  return best;
}

/* An error that is found without its message may have its fixes with its messages. */
function needsFix({ kind, messages = [] }, message) {
  const hasOtherFixes = !message.text && messages.some((other) => other.fix);
  return !["exit", "retired"].includes(kind) && !hasOtherFixes;
}

function resultOf({ topic: at, strength, message = {}, segment = "" }, reasons) {
  const topic = topics[at];
  const reason = reasons.find(({ anchor }) => topic.reasons?.includes(anchor));
  const [page, anchor] = [message.page || topic.page, message.anchor || topic.anchor || ""];
  const hint = message.blanks && strength > WORDS ? filled(message.fix, message.blanks, segment) : message.fix;
  const fix = reason?.fix || hint || topic.fix || "";
  const lacksFix = !fix && needsFix(topic, message);
  return {
    topic,
    page,
    anchor,
    fix,
    message: message.text || topic.message || "",
    isFormer: Boolean(message.is_former),
    lacksFix,
    issueSearch: lacksFix ? message.issue_search || topic.issue_search || "" : "",
  };
}

/* Among the many messages of an application, some few words fit in the middle of any log. */
function mayHelp(clue) {
  const isChance = clue.strength === WORDS && !(clue.opens && clue.weight >= thresholds.HELPFUL_WEIGHT);
  return !(isChance && topics[clue.topic].is_handwritten);
}

function guesses(segments, found, unknown) {
  const bareCodes = unknown.filter(Boolean).map(loose);
  const isBareCode = (segment) => bareCodes.includes(loose(segment)) || segment.match(EXIT)?.[0] === segment;
  const guessable = segments.filter((segment) => !isStandardException(segment) && !isBareCode(segment));
  const byWords = guessable.slice(0, thresholds.GUESSED_SEGMENTS).flatMap(wordClues);
  return ranked([...found.flat().filter(mayHelp), ...byWords]);
}

/* A class that has no message of its own only passes on another error. */
const isWrapper = (clue) => Boolean(clue.namesClass && !topics[clue.topic].messages);

function sureFirst(sure, segments, found, unknown) {
  const bests = sure.map(([best]) => best).sort((a, b) => isWrapper(a) - isWrapper(b));
  const last = sure.includes(found[0]) ? [] : guesses(segments.slice(0, 1), found.slice(0, 1), unknown).slice(0, 1);
  return firstOfEach([...bests, ...last, ...sure.flat().filter((clue) => clue.strength > WORDS)]);
}

return (text) => {
  const segments = segmentsOf(text);
  const found = segments.map(cluesIn);
  const unknown = segments.map(unknownCodeIn);
  /* Beside a code that the catalog lacks, only another code or a name can be trusted. */
  const sure = found.filter(([best], at) => best?.isSure && (!unknown[at] || best.strength >= CODE));
  const ordered = sure.length ? sureFirst(sure, segments, found, unknown) : guesses(segments, found, unknown);
  const mentioned = found.flat().map((clue) => topics[clue.topic]);
  const reasons = mentioned.filter((topic) => topic.kind === "reason");
  const results = ordered.slice(0, thresholds.MOST_RESULTS).map((clue) => resultOf(clue, reasons));
  const missing = sure.length ? [] : [...unknown, ...segments.map(unknownExitCodeIn)];
  return { results, isSure: sure.length > 0, unknownCode: missing.find(Boolean) || null };
};
