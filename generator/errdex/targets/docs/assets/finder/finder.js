/* The finder */

const isWarning = (clue) => Boolean(topics[clue.topic].is_warning);
/* A message from the source that fits whole says more than that, however short it is. */
const onlySharesWords = ({ strength, place, topic }) =>
  strength === WORDS && !(place.isExact && topics[topic].is_handwritten);

/* Whether the text names the class whose message or code it has. */
function isConfirmed(clue, classes) {
  const { name, ancestors = [], is_builtin } = topics[clue.topic];
  /* Python itself has much to say under a builtin's name, and programs imitate it. */
  const isOwn = (clue.isSure || clue.place.isExact) && !matches(clue.message?.text ?? "", patterns.PYTHONS_WORDS);
  if (classes.has(name)) return isOwn || !is_builtin;
  /* `Base: message` is more exactly the descendant that has that message or code. */
  const isFirm = clue.isSure || clue.strength === MESSAGE || (clue.place.isExact && !clue.message.is_catch_all);
  return isFirm && ancestors.some((ancestor) => classes.has(ancestor));
}

/* A program may have one text as a warning and as an error. The line's level tells which it is. */
function levelled(clue, segment) {
  const weight = clue.weight - thresholds.TIE_PENALTY * (isWarning(clue) !== segment.isWarning);
  return { ...clue, weight, isAside: clue.isAside || isWarning(clue) || segment.isWarning };
}

function cluesIn(segment) {
  let fitting = ranked(messageClues(segment.text));
  /* In one of Python's own exceptions, a short message fits by chance. */
  if (isStandardException(segment.text)) fitting = fitting.filter((clue) => clue.isSure && clue.weight > MANY);
  const best = new Map(firstOfEach(fitting).map((clue) => [clue.topic, clue]));
  /* A message picks among the errors that a code or a name leaves. */
  const named = identifierClues(segment.text).map((clue) => {
    if (!best.has(clue.topic)) return clue;
    const { weight, message, place } = best.get(clue.topic);
    return { ...clue, weight: clue.weight + weight / thresholds.TIE_BREAK, message, place };
  });
  const classes = new Set(named.filter((clue) => clue.namesClass).map((clue) => topics[clue.topic].name));
  const narrowed = [...fitting, ...named.filter((clue) => clue.strength === CODE)].map((clue) => {
    const weight = clue.weight + thresholds.CLASS_BONUS + classes.has(topics[clue.topic].name);
    const isNamed = (clue.isSure || clue.place.isExact || clue === best.get(clue.topic)) && isConfirmed(clue, classes);
    return isNamed ? { ...clue, strength: NAME, weight, isSure: true } : clue;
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

/* An error that is found without its message may have its fixes with its messages. */
function needsFix({ kind, messages = [] }, message) {
  const hasOtherFixes = !message.text && messages.some((other) => other.fix);
  return !["exit", "retired"].includes(kind) && !hasOtherFixes && !message.needs_no_fix;
}

function resultOf({ topic: at, strength, message = {}, segment = "" }, reasons, isSure = false) {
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
    isSure,
    issueSearch: lacksFix ? message.issue_search || topic.issue_search || "" : "",
  };
}

/* Among the many messages of an application, some few words fit in the middle of any log. */
function mayHelp(clue) {
  return !(onlySharesWords(clue) && topics[clue.topic].is_handwritten);
}

function mayGuess({ text }) {
  const isBareCode = loose(text) === loose(unknownCodeIn(text) ?? "") || text.match(EXIT)?.[0] === text;
  return !isBareCode && !isStandardException(text);
}

function guessesIn(segments, found) {
  const byWords = (segment) =>
    [...wordClues(segment.text), ...usageClues(segment.text)].map((clue) => ({
      ...clue,
      isAside: segment.isWarning || isWarning(clue),
    }));
  const guessable = segments.filter(mayGuess).slice(0, thresholds.GUESSED_SEGMENTS);
  const all = ranked([...found.flat().filter(mayHelp), ...guessable.flatMap(byWords)]);
  const quotable = all.slice(0, thresholds.MOST_READINGS);
  const behind = new Set(all.filter((clue) => onlySharesWords(clue) || isWrapper(clue, quotable)));
  return firstOfEach(all.sort((a, b) => a.isAside - b.isAside || behind.has(a) - behind.has(b)));
}

function sureIn({ text }, all) {
  const best = readings(all).map((clue) => ({ ...clue, segment: text }));
  /* Beside a code that the catalog lacks, only another code or a name can be trusted. */
  return best.length && unknownCodeIn(text) ? best.filter((clue) => clue.strength >= CODE) : best;
}

/* Once the class is sure, words may pick among its messages, unless two fit alike. */
function withClosestMessage(clue) {
  if (clue.message || !(clue.namesClass && topics[clue.topic].is_handwritten)) return clue;
  const said = clue.segment.slice(Math.max(0, clue.segment.search(patterns.HEAD)));
  const alike = ranked(wordClues(said).filter((item) => item.topic === clue.topic && item.message));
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
  const segments = segmentsOf(text);
  const found = segments.map(cluesIn);
  const reasons = found.flatMap((all) => all.map((clue) => topics[clue.topic]));
  const shown = mainFirst(segments.map((segment, at) => sureIn(segment, found[at])));
  if (!shown.length) {
    const guesses = guessesIn(segments, found).slice(0, thresholds.MOST_RESULTS);
    const unknown = [unknownCodeIn, unknownExitCodeIn].flatMap((read) => segments.map(({ text }) => read(text)));
    const results = guesses.map((clue) => resultOf(clue, reasons));
    return { results, isSure: false, unknownCode: unknown.find(Boolean) || null };
  }
  const ahead = segmentsAhead(shown, segments, text);
  const foundAhead = found.filter((_, at) => ahead.includes(segments[at]));
  const guess = guessesIn(ahead, foundAhead).find((clue) => !(clue.isSure || clue.isAside || isAmong(clue, shown)));
  const listed = new Set([guess, ...shown].map((clue) => clue?.topic));
  const others = firstOfEach(found.flat().filter((clue) => clue.strength > WORDS && !listed.has(clue.topic)));
  const results = [
    ...(guess ? [resultOf(guess, reasons)] : []),
    ...shown.map((clue) => resultOf(withClosestMessage(clue), reasons, true)),
    ...others.slice(0, thresholds.MOST_RESULTS).map((clue) => resultOf(clue, reasons)),
  ].slice(0, Math.max(thresholds.MOST_RESULTS, shown.length + 1));
  return { results, isSure: !(guess || (shown[0].isAside && ahead.length)), unknownCode: null };
};
