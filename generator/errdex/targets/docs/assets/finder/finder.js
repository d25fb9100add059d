/* The finder */

const [MOST_RESULTS, GUESSED_SEGMENTS, OWN_WORDS] = [8, 3, 24];

function cluesIn(segment) {
  const text = collapsed(segment);
  const isOwn = isPythonsOwn(segment);
  const said = new Map(
    messageClues(text)
      .filter((clue) => !isOwn || (clue.isSure && clue.weight > OWN_WORDS))
      .map((clue) => [clue.topic, clue]),
  );
  /* A message picks among the errors that a code or a name leaves. */
  const named = nameClues(segment, text).map((clue) => {
    const message = said.get(clue.topic);
    return message ? { ...clue, weight: clue.weight + message.weight / 1000, saying: message.saying } : clue;
  });
  /* `Base: message` is more exactly the descendant that has that message or code. */
  const classes = new Set(named.filter((clue) => clue.namesClass).map((clue) => topics[clue.topic].name));
  const narrowed = [...said.values(), ...named.filter((clue) => clue.ground === CODE)].map((clue) => {
    const { name, ancestors = [] } = topics[clue.topic];
    const isFirm = clue.isSure || clue.ground === MESSAGE;
    const isNamed = classes.has(name) || (isFirm && ancestors.some((ancestor) => classes.has(ancestor)));
    return isNamed ? { ...clue, ground: NAME, weight: clue.weight + 2 + classes.has(name), isSure: true } : clue;
  });
  const best = ranked([...named, ...narrowed]);
  const [first, second] = best;
  if (second && first.ground === MESSAGE && second.ground === MESSAGE && first.weight === second.weight) {
    /* Two errors say the same. If the text goes on in words rather than values, those words must decide. */
    const words = text.split(" ").filter((word) => /^\p{L}+$/u.test(word));
    if (1.5 * first.weight < words.join("").length)
      return best.map((clue) => ({ ...clue, ground: WORDS, isSure: false }));
    first.isSure = false;
  }
  return best;
}

function resultOf({ topic: at, saying = {} }, reasons) {
  const topic = topics[at];
  const reason = reasons.find(({ anchor }) => topic.reasons?.includes(anchor));
  const [page, anchor] = [saying.page || topic.page, saying.anchor || topic.anchor || ""];
  return {
    topic,
    page,
    anchor,
    fix: reason?.fix || saying.fix || topic.fix || "",
    message: saying.text || topic.message || "",
    isFormer: Boolean(saying.is_former),
  };
}

return (text) => {
  const segments = segmentsOf(text);
  const found = segments.map(cluesIn);
  const unknown = segments.map(unknownCodeIn);
  /* Beside a code that the catalog lacks, only another code or a name can be trusted. */
  const sure = found.filter(([best], at) => best?.isSure && (!unknown[at] || best.ground >= CODE));
  const bareCodes = unknown.filter(Boolean).map(loose);
  const isGuessable = (segment) =>
    !isPythonsOwn(segment) && !(bareCodes.length && bareCodes.includes(loose(segment)));
  const ordered = sure.length
    ? firstOfEach([...sure.map(([best]) => best), ...sure.flat().filter((clue) => clue.ground > WORDS)])
    : ranked([...found.flat(), ...segments.filter(isGuessable).slice(0, GUESSED_SEGMENTS).flatMap(wordClues)]);
  const reasons = found
    .flat()
    .map((clue) => topics[clue.topic])
    .filter((topic) => topic.kind === "reason");
  const results = ordered.slice(0, MOST_RESULTS).map((clue) => resultOf(clue, reasons));
  return { results, isSure: sure.length > 0, unknownCode: sure.length ? null : unknown.find(Boolean) || null };
};
