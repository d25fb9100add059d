/* The finder */

function cluesIn(segment) {
  const text = collapsed(segment);
  const isStandard = isStandardException(segment);
  const byMessage = new Map(
    messageClues(text)
      .filter((clue) => !isStandard || (clue.isSure && clue.weight > thresholds.MANY))
      .map((clue) => [clue.topic, clue]),
  );
  /* A message picks among the errors that a code or a name leaves. */
  const named = identifierClues(segment, text).map((clue) => {
    const fitting = byMessage.get(clue.topic);
    if (!fitting) return clue;
    return { ...clue, weight: clue.weight + fitting.weight / thresholds.TIE_BREAK, message: fitting.message };
  });
  /* `Base: message` is more exactly the descendant that has that message or code. */
  const classes = new Set(named.filter((clue) => clue.namesClass).map((clue) => topics[clue.topic].name));
  const narrowed = [...byMessage.values(), ...named.filter((clue) => clue.strength === CODE)].map((clue) => {
    const { name, ancestors = [] } = topics[clue.topic];
    const isFirm = clue.isSure || clue.strength === MESSAGE;
    const isNamed = classes.has(name) || (isFirm && ancestors.some((ancestor) => classes.has(ancestor)));
    const weight = clue.weight + thresholds.CLASS_BONUS + classes.has(name);
    return isNamed ? { ...clue, strength: NAME, weight, isSure: true } : clue;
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
  return best;
}

function resultOf({ topic: at, message = {} }, reasons) {
  const topic = topics[at];
  const reason = reasons.find(({ anchor }) => topic.reasons?.includes(anchor));
  const [page, anchor] = [message.page || topic.page, message.anchor || topic.anchor || ""];
  return {
    topic,
    page,
    anchor,
    fix: reason?.fix || message.fix || topic.fix || "",
    message: message.text || topic.message || "",
    isFormer: Boolean(message.is_former),
  };
}

return (text) => {
  const segments = segmentsOf(text);
  const found = segments.map(cluesIn);
  const unknown = segments.map(unknownCodeIn);
  /* Beside a code that the catalog lacks, only another code or a name can be trusted. */
  const sure = found.filter(([best], at) => best?.isSure && (!unknown[at] || best.strength >= CODE));
  const bareCodes = unknown.filter(Boolean).map(loose);
  const isGuessable = (segment) =>
    !isStandardException(segment) && !(bareCodes.length && bareCodes.includes(loose(segment)));
  const guessed = segments.filter(isGuessable).slice(0, thresholds.GUESSED_SEGMENTS);
  const ordered = sure.length
    ? firstOfEach([...sure.map(([best]) => best), ...sure.flat().filter((clue) => clue.strength > WORDS)])
    : ranked([...found.flat(), ...guessed.flatMap(wordClues)]);
  const mentioned = found.flat().map((clue) => topics[clue.topic]);
  const reasons = mentioned.filter((topic) => topic.kind === "reason");
  const results = ordered.slice(0, thresholds.MOST_RESULTS).map((clue) => resultOf(clue, reasons));
  return { results, isSure: sure.length > 0, unknownCode: sure.length ? null : unknown.find(Boolean) || null };
};
