/* A text often shows several errors. Tells them from rival readings of one error, and puts the main one first. */

/* Two runs may share the space between them. */
const isRival = (clue, other) =>
  clue.place.runs.some(([start, end]) => other.place.runs.some(([at, to]) => start + 1 < to && at + 1 < end));

/* Whether another error has the same message. */
const isTied = ({ topic, strength, weight, place: { start } }, all) =>
  strength === MESSAGE &&
  all.some((it) => it.topic !== topic && it.strength === strength && it.weight === weight && it.place.start === start);

/* Whether the other is one of its values, or is all that its class says. A code is never a mere wrapper. */
function quotes(clue, other) {
  const { strength, place, namesClass } = clue;
  if (strength > NAME || !other.place.runs.length || other.isAside || isRival(clue, other)) return false;
  return place.runs.length ? place.start < other.place.start && other.place.start < place.end : namesClass;
}

/* A class that has no message of its own only passes on another error, and a builtin's name says as little. */
function isWrapper(clue, others) {
  const { is_builtin, messages } = topics[clue.topic];
  return (clue.namesClass && !(is_builtin ? clue.message : messages)) || others.some((other) => quotes(clue, other));
}

/* An error that is found without a message is the same as that error with any. */
const isAmong = ({ topic, message }, others) =>
  others.some((other) => other.topic === topic && (!message?.text || message.text === other.message?.text));

/* The sure clues of one segment that rest on text which no better clue has taken. */
function readings(all) {
  const taken = [];
  for (const clue of all.slice(0, thresholds.MOST_READINGS)) {
    /* After the best clue, only a message or a code that stands by itself is a further error. */
    const isFurther = clue.place.isExact || clue.strength === MARKED_CODE;
    if (!taken.length || (isFurther && !taken.some((other) => isRival(clue, other)))) taken.push(clue);
  }
  const sure = taken.filter((clue) => clue.isSure && !isTied(clue, all));
  return [...sure, ...taken.filter((clue) => !clue.isSure && sure.some((frame) => vouchesFor(frame, clue)))];
}

/* A class may put one frame around all its messages. Any other frame vouches only for a long one. */
function vouchesFor(frame, clue) {
  const { is_reported, is_builtin, is_handwritten } = topics[frame.topic];
  const isOfClass = frame.topic === clue.topic && !is_reported && !is_builtin;
  const isLong = is_handwritten && clue.weight >= thresholds.PLENTY && clue.strength >= HINT;
  return (isOfClass || isLong) && quotes(frame, clue);
}

/* Within a segment, a program says first what went wrong, and then what came of it. */
function mainFirst(bySegment) {
  const ranks = bySegment.flatMap((all, number) =>
    all.map((clue) => {
      const start = clue.strength <= NAME ? clue.place.start : 0;
      return { clue, rank: [clue.isAside, isWrapper(clue, all), number, start] };
    }),
  );
  ranks.sort((a, b) => a.rank.map((value, at) => value - b.rank[at]).find(Boolean) ?? 0);
  return ranks.reduce((listed, { clue }) => (isAmong(clue, listed) ? listed : [...listed, clue]), []);
}
