/* The finder */

/* Whether the text names the class whose message or code it has. */
function isConfirmed(clue, classes) {
  const { name, ancestors = [], is_builtin } = topics[clue.topic];
  /* Python itself has much to say under a builtin's name, and programs imitate it. */
  const isOwn = (clue.isSure || clue.place.isExact) && !matches(clue.message?.text ?? "", patterns.PYTHONS_WORDS);
  if (classes.has(name)) return isOwn || !is_builtin;
  /* `Base: message` is more exactly the descendant that has that message or code. */
  const isFirm = clue.isSure || (clue.place.isExact && !clue.message.is_catch_all);
  return isFirm && ancestors.some((ancestor) => classes.has(ancestor));
}

/* A program may have one text as a warning and as an error. The line's level tells which it is. */
function levelled(clue, segment) {
  const isWarning = Boolean(topics[clue.topic].is_warning);
  const weight = clue.weight - thresholds.TIE_PENALTY * (isWarning !== segment.isWarning);
  return { ...clue, weight, isAside: clue.isAside || isWarning || segment.isWarning };
}

function cluesIn(segment) {
  let fitting = ranked(messageClues(segment.text));
  /* In one of Python's own exceptions, a short message fits by chance. */
  if (isStandardException(segment.text)) fitting = fitting.filter((clue) => clue.isSure && clue.weight > MANY);
  const best = new Map(firstOfEach(fitting).map((clue) => [clue.topic, clue]));
  /* A message picks among the errors that a code or a name leaves. */
  const named = Array.from(identifierClues(segment.text), (clue) => {
    if (!best.has(clue.topic)) return clue;
    const { weight, message, place } = best.get(clue.topic);
    return { ...clue, weight: clue.weight + weight / thresholds.TIE_BREAK, message, place };
  });
  const classes = new Set(named.filter((clue) => clue.namesClass).map((clue) => topics[clue.topic].name));
  const narrowed = [...fitting, ...named.filter((clue) => clue.strength === CODE)].map((clue) => {
    const weight = clue.weight + thresholds.CLASS_BONUS + classes.has(topics[clue.topic].name);
    return isConfirmed(clue, classes) ? { ...clue, strength: NAME, weight, isSure: true } : clue;
  });
  const all = ranked([...named, ...narrowed].map((clue) => levelled(clue, segment)));
  if (all.length && isTied(all[0], all) && !topics[all[0].topic].is_handwritten) {
    /* Two errors say the same. If the text goes on in words rather than values, those words must decide. */
    const words = segment.text.split(/\s+/).filter((word) => /^\p{L}+$/u.test(word));
    if (thresholds.WORDY_RATIO * all[0].weight < words.join("").length)
      return all.map((clue) => ({ ...clue, strength: WORDS, isSure: false }));
  }
  /* Only a best reading fills its hint: a message that fits less well would take wrong values. */
  if (all.length) all[0].segment = segment.text;
  return all;
}

function resultOf({ topic: at, strength, message = {}, segment = "" }, segments, isSure = false) {
  const topic = topics[at];
  const mentioned = topic.reasons ? segments.flatMap(({ clues }) => clues.map((clue) => topics[clue.topic])) : [];
  const reason = mentioned.find(({ anchor }) => topic.reasons.includes(anchor));
  const [page, anchor] = [message.page || topic.page, message.anchor || topic.anchor || ""];
  const hint = message.blanks && strength >= HINT ? filled(message.fix, message.blanks, segment) : message.fix;
  const fix = reason?.fix || hint || topic.fix || "";
  const lacksFix = !fix && !(message.text ? message : topic).needs_no_fix;
  const issueSearch = lacksFix && (message.issue_search || topic.issue_search);
  const text = message.text || topic.message || "";
  return { topic, page, anchor, fix, message: text, isFormer: message.is_former, lacksFix, isSure, issueSearch };
}

function mayGuess({ text }) {
  const isBareCode = loose(text) === loose(unknownCodeIn(text) ?? "") || text.match(EXIT)?.[0] === text;
  return !isBareCode && !isStandardException(text);
}

function guessesIn(segments) {
  /* Among the many messages of an application, some few words fit in the middle of any log. */
  const mayHelp = ({ strength, topic }) => strength > WORDS || !topics[topic].is_handwritten;
  const all = segments.flatMap(({ clues }) => clues.filter(mayHelp));
  for (const segment of segments.filter(mayGuess).slice(0, thresholds.GUESSED_SEGMENTS))
    for (const clue of [...wordClues(segment.text), ...usageClues(segment.text)]) all.push(levelled(clue, segment));
  const quotable = ranked(all).slice(0, thresholds.MOST_READINGS);
  const behind = new Set(all.filter((clue) => clue.strength === WORDS || isWrapper(clue, quotable)));
  return firstOfEach(all.sort((a, b) => a.isAside - b.isAside || behind.has(a) - behind.has(b)));
}

function sureIn({ text, clues }) {
  const best = readings(clues).map((clue) => ({ ...clue, segment: text }));
  /* Beside a code that the catalog lacks, only another code or a name can be trusted. */
  return best.length && unknownCodeIn(text) ? best.filter((clue) => clue.strength >= CODE) : best;
}

/* Once the class is sure, words may pick among its messages, unless two fit alike. */
function withClosestMessage(clue) {
  if (clue.message || !(clue.namesClass && topics[clue.topic].is_handwritten)) return clue;
  const alike = ranked([...wordClues(clue.segment)].filter((item) => item.topic === clue.topic && item.message));
  const isDoubtful = alike.some((item) => item.weight === alike[0].weight && !isAmong(item, [alike[0]]));
  return alike.length && !isDoubtful ? { ...clue, message: alike[0].message, segment: "" } : clue;
}

/* Those that may hold an error which is not sure, and matters more than the sure ones. */
function segmentsAhead(shown, segments, text) {
  if (shown[0].isAside) return segments.filter(hasError);
  const answered = segments.findIndex((segment) => shown.some((clue) => clue.segment === segment.text));
  /* On the JVM, the last of a chain is a cause, which most often is another library's. */
  return text.includes("Caused by:") ? [] : segments.slice(0, answered);
}

return (text) => {
  const segments = segmentsOf(text).map((segment) => ({ ...segment, clues: cluesIn(segment) }));
  const shown = mainFirst(segments.map(sureIn));
  if (!shown.length) {
    const guesses = guessesIn(segments).slice(0, thresholds.MOST_RESULTS);
    const unknown = [unknownCodeIn, unknownExitCodeIn].flatMap((read) => segments.map(({ text }) => read(text)));
    const results = guesses.map((clue) => resultOf(clue, segments));
    return { results, isSure: false, unknownCode: unknown.find(Boolean) || null };
  }
  const ahead = segmentsAhead(shown, segments, text);
  const guess = guessesIn(ahead).find((clue) => !(clue.isSure || clue.isAside || isAmong(clue, shown)));
  const listed = new Set([guess, ...shown].map((clue) => clue?.topic));
  const isOther = (clue) => clue.strength >= HINT && !listed.has(clue.topic);
  const others = firstOfEach(segments.flatMap(({ clues }) => clues.filter(isOther)));
  const results = [
    ...(guess ? [resultOf(guess, segments)] : []),
    ...shown.map((clue) => resultOf(withClosestMessage(clue), segments, true)),
    ...others.slice(0, thresholds.MOST_RESULTS).map((clue) => resultOf(clue, segments)),
  ].slice(0, Math.max(thresholds.MOST_RESULTS, shown.length + 1));
  return { results, isSure: !(guess || (shown[0].isAside && ahead.length)), unknownCode: null };
};
