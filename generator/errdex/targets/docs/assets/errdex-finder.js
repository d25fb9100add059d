/* Ranks the index's entries for a pasted text. `errdex explain` has the same steps in Python, in errdex/search. */
window.errdexFinder = (index) => {
  "use strict";

  const MOST_RESULTS = 8;
  const MOST_SEGMENTS = 4;
  const TAIL = 2000;
  const ENOUGH_CHARACTERS = 10;
  /* Hand-written messages often begin alike, so a part of one must be longer to count. */
  const ENOUGH_OF_A_WORDING = 20;
  const MENTION = 8;
  const TIER = 1e6;
  const [EXACT_CODE, NAMED, MARKED_CODE, OPENING_CODE, WHOLE, WHOLE_EXACT] = [1, 2, 3, 4, 5, 6].map((n) => n * TIER);
  const TOKEN = /[\p{L}\p{N}_]+(?:(?:\.<locals>)?[.-][\p{L}\p{N}_]+)*/gu;
  const EXIT = /\bexit(?:ed)?(?: with)?(?: (?:exit )?(?:code|status))?[ :=]*(\d{1,3})\b/gi;
  const STOP_WORDS = new Set(
    ("a an and are as at be but by can do does error for from get got has have how i if in is it me my no not of on " +
      "or so that the this to was what when why with").split(" "),
  );

  const collapse = (text) => text.replace(/\s+/g, " ").trim();
  const loose = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const isDistinctive = (token) => /[\d_.-]|[A-Za-z][A-Z][a-z]/.test(token) && !/^\d{1,4}$/.test(token);
  const add = (map, key, value) => (map.has(key) ? map.get(key).push(value) : map.set(key, [value]));

  function stems(text) {
    const words = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().match(/[\p{L}\p{N}]+/gu) || [];
    return [...new Set(words)]
      .filter((word) => !STOP_WORDS.has(word))
      .map((word) => (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, "") : word));
  }

  const blank = { code: "", anchor: "", summary: "", fix: "", other_names: [], ancestors: [], messages: [], hints: [], wordings: [], words: "" };
  const entries = index.map((entry, order) => ({ ...blank, ...entry, order }));
  const [codes, looseCodes, names, looseNames, exits, postings] = Array.from({ length: 6 }, () => new Map());
  for (const entry of entries) {
    if (entry.kind === "exit") add(exits, entry.code, entry);
    else if (entry.code) {
      add(codes, entry.code, entry);
      add(looseCodes, loose(entry.code), entry);
    }
    for (const name of [entry.name, ...entry.other_names]) {
      add(names, name, entry);
      add(looseNames, loose(name), entry);
    }
    const weights = new Map();
    const forms = [...entry.messages, ...entry.wordings.flatMap((wording) => wording.forms.slice(0, 1))];
    const minor = [entry.fix, entry.words, ...forms.flat()].join(" ");
    for (const stem of stems(minor)) weights.set(stem, 1);
    for (const stem of stems(`${entry.name} ${entry.code} ${entry.summary}`)) weights.set(stem, 2);
    for (const [stem, weight] of weights) add(postings, stem, [entry, weight]);
    /* A run's first and last word may be joined to a value, so only those between spaces are sure. */
    const withWords = (runs) => ({ runs, words: runs.map((run) => run.split(" ").slice(1, -1)) });
    entry.messages = entry.messages.map(withWords);
    entry.hints = entry.hints.map(withWords);
    entry.wordings = entry.wordings.map((wording) => ({ ...wording, forms: wording.forms.map(withWords) }));
  }
  const oddCodes = [...codes.keys()].filter((code) => code.match(TOKEN)?.[0] !== code);

  /* The texts between the frames of tracebacks, last first. */
  function segments(text) {
    const found = [[]];
    let margin = -1;
    for (const line of text.replace(/\x1b\[[\d;]*m/g, "").split(/\r\n?|\n/)) {
      const frame = line.search(/File "[^"]*", line \d/);
      if (frame >= 0 || /Traceback \(most recent call|During handling of the above|The above exception was/.test(line)) {
        found.push([]);
        margin = frame;
      } else if (margin < 0 || line.slice(Math.max(0, margin - 2), margin + 1).trim()) {
        found.at(-1).push(line);
        margin = -1;
      }
    }
    const texts = found.map((lines) => lines.join("\n").trim()).filter(Boolean);
    return (texts.length ? texts : [text]).reverse().slice(0, MOST_SEGMENTS);
  }

  /* An empty value leaves one space for two runs. */
  const after = (run, at) => at + run.length - (run.endsWith(" ") ? 1 : 0);

  /* How many literal characters the text has in order, and whether that is all of them. */
  function fit(runs, text) {
    let position = 0;
    let characters = 0;
    for (const run of runs) {
      const at = text.indexOf(run, position);
      if (at < 0) {
        /* The text may be cut inside this run. */
        let start = text.indexOf(run[0], Math.max(position, text.length - run.length));
        while (start >= 0 && !run.startsWith(text.slice(start))) start = text.indexOf(run[0], start + 1);
        return [characters + (start < 0 ? 0 : text.length - start), false];
      }
      characters += run.length;
      position = after(run, at);
    }
    return [characters, true];
  }

  /* For a long text: like `fit`, but it looks for a run only where the run's rarest word is, and takes no partial fit. */
  function wholeFitter(text) {
    const places = new Map();
    let place = 0;
    for (const word of text.split(" ")) {
      add(places, word, place);
      place += word.length + 1;
    }
    const locate = (run, words, from) => {
      if (!words.length) return text.indexOf(run, from);
      const count = (word) => places.get(word)?.length || 0;
      const rarest = words.reduce((best, word) => (count(word) < count(best) ? word : best));
      const lead = run.indexOf(` ${rarest} `) + 1;
      const at = places.get(rarest)?.find((at) => at - lead >= from && text.startsWith(run, at - lead));
      return at === undefined ? -1 : at - lead;
    };
    return ({ runs, words }) => {
      if (!words.every((list) => list.every((word) => places.has(word)))) return [0, false];
      let position = 0;
      for (const [n, run] of runs.entries()) {
        const at = locate(run, words[n], position);
        if (at < 0) return [0, false];
        position = after(run, at);
      }
      return [runs.join("").length, true];
    };
  }

  /* The scores and, for an entry that fits best by one of its wordings, that one. */
  function templateScores(text) {
    const fitWhole = text.length > TAIL ? wholeFitter(text) : (form) => fit(form.runs, text);
    const tail = text.slice(-TAIL).replace(/ ?(\.\.\.|…)$/, "");
    const afterName = text.replace(/^[\p{L}\p{N}_.<>]+: /u, "");
    const score = (form, mayBeCut, isWording) => {
      let [characters, isWhole] = fitWhole(form);
      if (!isWhole) [characters] = mayBeCut ? fit(form.runs, tail) : [0];
      const opens = text.startsWith(form.runs[0].slice(0, text.length)) || (isWording && afterName.startsWith(form.runs[0]));
      const enough = isWording && !isWhole ? ENOUGH_OF_A_WORDING : ENOUGH_CHARACTERS;
      if (characters < enough && !(isWhole && opens && characters >= 4)) return 0;
      return characters + (isWhole ? 2 : 0) + (opens ? 3 : 0);
    };
    const scores = new Map();
    const wordings = new Map();
    const best = (forms, ...how) => forms.reduce((most, form) => Math.max(most, score(form, ...how)), 0);
    for (const entry of entries) {
      let message = best(entry.messages, true);
      for (const wording of entry.wordings) {
        const fitting = best(wording.forms, true, true);
        /* Of two that fit alike, today's message wins over a former one and over the error's own. */
        const ranked = fitting + (wording.is_former ? 0.25 : 0.5);
        if (fitting && ranked > message) {
          message = ranked;
          wordings.set(entry, wording);
        }
      }
      const total = message + best(entry.hints, false);
      if (total) scores.set(entry, total);
    }
    return [scores, wordings];
  }

  /* What the codes and names in the text point to: a tier, or a mere mention. A common class is named only if it is `fitting` too. */
  function spellingScores(segment, text, fitting) {
    const scores = new Map();
    const counts = (entry, score) => fitting.has(entry) || !entry.is_common || (score !== NAMED && score !== MENTION);
    const raise = (found, score) =>
      found?.forEach((entry) => counts(entry, score) && scores.set(entry, Math.max(score, scores.get(entry) || 0)));
    const errors = (name) => names.get(name)?.filter((entry) => entry.kind === "error");
    const codesFor = (spelling) => codes.get(spelling) || (loose(spelling) ? looseCodes.get(loose(spelling)) : undefined);

    for (const token of new Set(text.match(TOKEN))) {
      const last = token.slice(token.lastIndexOf(".") + 1);
      const isSure = isDistinctive(token);
      raise(codes.get(token), isSure ? EXACT_CODE : 1);
      raise(names.get(token), isSure ? MENTION : 1);
      if (isSure) raise(looseCodes.get(loose(token)), MENTION);
      if (last !== token && !codes.has(token)) {
        raise(errors(token)?.length ? errors(token) : errors(last), NAMED);
        raise(looseNames.get(loose(last))?.filter((entry) => entry.kind !== "error"), token === text ? WHOLE : 1);
        raise(codes.get(token.slice(0, token.indexOf("."))), MENTION);
      }
    }
    for (const code of oddCodes) if (text.includes(code)) raise(codes.get(code), EXACT_CODE);
    for (const match of text.matchAll(/\[([^[\]]{1,200})\]/g)) {
      raise(codesFor(match[1]), match.index ? MARKED_CODE : OPENING_CODE);
      raise(errors(match[1]), NAMED);
    }
    for (const [, head] of segment.matchAll(/^(?:E )?[ \t]*([\p{L}\p{N}_.-]{1,200}):/gmu)) {
      raise(codesFor(head), MARKED_CODE);
      /* `Error:` opens many lines that have nothing to do with an alias of that name. */
      raise(errors(head)?.filter((entry) => entry.name === head || isDistinctive(head)), NAMED);
    }
    for (const match of text.matchAll(EXIT)) raise(exits.get(match[1]), match[0] === text ? WHOLE : MENTION);
    if (text.length < 300 && loose(text)) {
      raise(looseCodes.get(loose(text)), WHOLE + 1);
      raise(looseNames.get(loose(text)), WHOLE);
      raise(exits.get(text), WHOLE);
    }
    raise(codes.get(text), WHOLE_EXACT + 1);
    raise(names.get(text), WHOLE_EXACT);
    return scores;
  }

  function identify(segment) {
    const text = collapse(segment);
    const [scores, wordings] = templateScores(text);
    const spellings = spellingScores(segment, text, scores);
    for (const [entry, score] of spellings) {
      /* An ordinary word that happens to be a name only breaks ties; of two codes, the longer wins. */
      if (score > 1 || scores.has(entry)) scores.set(entry, score + (scores.get(entry) || 0) + (score >= TIER ? entry.code.length / 1000 : 0));
    }
    /* `Base: message` is more exactly the descendant that has that message or code. */
    const named = new Set([...spellings].filter(([, score]) => score === NAMED).map(([entry]) => entry.name));
    for (const [entry, score] of scores) {
      if (score < NAMED && entry.ancestors.some((name) => named.has(name))) {
        scores.set(entry, NAMED + Math.min(score, TIER - 2) - 1);
      }
    }
    return [scores, wordings];
  }

  function byWords(text) {
    const asked = [...new Set(stems(text.slice(-TAIL)))];
    const scores = new Map();
    const counts = new Map();
    for (const stem of asked) {
      const holders = postings.get(stem) || [];
      for (const [entry, weight] of holders) {
        scores.set(entry, (scores.get(entry) || 0) + weight * Math.round(100 * Math.log(1 + entries.length / holders.length)));
        counts.set(entry, (counts.get(entry) || 0) + 1);
      }
    }
    /* An unknown code shares its prefix with every known one. */
    const needed = /^\S{1,200}$/.test(text) && /\d/.test(text) ? asked.length : Math.min(3, asked.length / 2);
    return new Map([...scores].filter(([entry]) => counts.get(entry) >= needed));
  }

  const ranked = (scores) => [...scores].sort((a, b) => b[1] - a[1] || a[0].order - b[0].order).map(([entry]) => entry);
  const narrowed = (entry, found) => (found ? { ...entry, found, anchor: found.anchor, fix: found.fix || entry.fix } : entry);

  return (text) => {
    const texts = segments(text);
    const found = [];
    const meant = new Map();
    let isSure = false;
    for (const segment of texts) {
      const [scores, wordings] = identify(segment);
      /* The first segment to find an entry says which of its wordings is meant. */
      for (const entry of scores.keys()) if (!meant.has(entry)) meant.set(entry, wordings.get(entry));
      isSure ||= [...scores.values()].some((score) => score >= TIER);
      found.push(...ranked(scores).slice(0, MOST_RESULTS));
    }
    const isGuess = !found.length;
    if (!isSure) found.push(...ranked(byWords(texts[0])).slice(0, MOST_RESULTS));
    const best = [...new Set(found)].slice(0, MOST_RESULTS);
    return Object.assign(best.map((entry) => narrowed(entry, meant.get(entry))), { isGuess });
  };
};
