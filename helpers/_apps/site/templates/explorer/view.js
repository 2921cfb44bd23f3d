// From what was typed to what the page shows. A note is a text, or has a `text` and `nouns` to put in.
const MOST_PAIRS = 100, MOST_WORDS = 200, LONGEST_PHRASE = 3, MOST_NAMED = 8;
const inQuotes = (text) => `“${text}”`;
const listed = (words) =>
  words.slice(-MOST_NAMED).join(", ") + (words.length > MOST_NAMED ? ` and ${words.length - MOST_NAMED} more` : "");

// `found` holds each typed word or phrase with its entry, or with null.
function notesOn(model, found) {
  const notes = [], { name, languageName } = model.about;
  const missing = found.filter(([, entry]) => !entry).map(([typed]) => typed);
  const entries = [...new Set(found.map(([, entry]) => entry).filter(Boolean))];
  if (missing.length) {
    // The last word is the one being typed.
    const near = model.suggestions(missing.at(-1));
    const advice = missing.at(-1).includes(" ") ? " It has single words, and few phrases." : near.length ? ` Did you mean ${near.join(" or ")}?` : "";
    notes.push(`Not in ${name}: ${listed(missing)}.${advice}`);
  }
  const joined = found.filter(([typed, entry]) => entry && typed.includes(" "));
  if (joined.length) notes.push(`Taken as one word: ${listed(joined.map(([, { word }]) => word))}.`);
  const nouns = entries.filter(({ noun }) => noun && !entries.some(({ word }) => word === noun));
  if (nouns.length) {
    const text = `Scored in lower case, as typed: ${listed(nouns.map(({ word }) => word))}. A noun needs its capital.`;
    notes.push({ text, nouns });
  }
  const slips = entries.filter((entry) => model.correction(entry));
  if (slips.length) {
    notes.push(`Perhaps misspelt, and used as typed: ${listed(slips.map((it) => `${it.word} for ${model.correction(it)}`))}.`);
  }
  if (entries.length > 1 && entries.filter(({ unlisted }) => unlisted).length > 0.6 * entries.length) {
    notes.push(`Most of these are not in the ${languageName} dictionary. Is the language right?`);
  }
  return notes;
}

function usablePairs(model, text) {
  const typed = splitPairs(text), pairs = [], notes = [], found = [], seen = new Set();
  let waiting = false;
  if (typed.length > MOST_PAIRS) notes.push(`Only the first ${MOST_PAIRS} pairs are used.`);
  if (!typed.length) notes.push("Type a pair of opposite words.");
  for (const words of typed.slice(0, MOST_PAIRS)) {
    const named = inQuotes(words.join(" / "));
    if (words.length !== 2 || words.includes("")) {
      notes.push(`${named} is not a pair. Write two words, as in a / b.`);
      continue;
    }
    const [a, b] = words.map((word) => model.find(word));
    if (a === WAITING || b === WAITING) {
      waiting = true;
      continue;
    }
    found.push([words[0], a], [words[1], b]);
    if (!a || !b) continue;
    if (!(dot(a.vector, b.vector) < 0.9999)) notes.push(`${named} is one word twice to this model, so it is left out.`);
    else if (seen.has(`${a.word} ${b.word}`) || seen.has(`${b.word} ${a.word}`)) notes.push(`${named} repeats an earlier pair, so it is left out.`);
    else pairs.push([a, b]), seen.add(`${a.word} ${b.word}`);
  }
  return { pairs, waiting, notes: [...notes.slice(0, 5), ...notesOn(model, found)] };
}

function usableWords(model, text) {
  const found = [], apart = [], notes = [];
  for (const typed of splitWords(text)) {
    if (found.length > MOST_WORDS) break;
    const parts = typed.split(" ").map(cleaned).filter(Boolean), isShort = parts.length <= LONGEST_PHRASE;
    const whole = isShort ? model.find(typed) : null;
    // A space separates words too, except in a phrase that the model knows.
    if (whole || parts.length === 1) found.push([typed, whole]);
    else found.push(...parts.slice(0, MOST_WORDS + 1 - found.length).map((word) => [word, model.find(word)]));
    if (!whole && isShort && parts.length > 1) apart.push(inQuotes(typed));
  }
  if (found.splice(MOST_WORDS).length) notes.push(`Only the first ${MOST_WORDS} words are used.`);
  if (apart.length) notes.push(`Scored word by word, since the model has no such phrase: ${listed(apart)}.`);
  const here = found.filter(([, entry]) => entry !== WAITING);
  const entries = new Map(here.filter(([, entry]) => entry).map(([, entry]) => [entry.word, entry]));
  return { entries: [...entries.values()], waiting: here.length < found.length, notes: [...notesOn(model, here), ...notes] };
}

// Among the common words that have arrived, which come in order of frequency.
function polesOf(model, direction, parts) {
  const entries = parts.flatMap(({ entries }) => entries), most = model.about.atAPole;
  const scores = Float32Array.from(entries, ({ vector }) => dot(vector, direction));
  const poles = [1, -1].map((sign) => {
    const best = [];
    scores.forEach((score, at) => {
      if (best.length === most && sign * score <= sign * scores[best.at(-1)]) return;
      best.push(at);
      best.sort((a, b) => sign * (scores[b] - scores[a])).splice(most);
    });
    return best.map((at) => entries[at].word);
  });
  return { poles, among: entries.length };
}

let latest = {}; // most keys change a word, or half a pair, and not the axis
function typedAxis(model, entries) {
  const pairs = entries.map((pair) => pair.map(({ word }) => word)), key = model.language + linesOf(pairs);
  if (latest.key !== key) {
    const vectors = entries.map((pair) => pair.map(({ vector }) => vector));
    const axis = { pairs, ends: pairs[0], name: pairs[0].join("–"), own: pairs.flat() };
    latest = { key, vectors, ...axis, direction: directionOf(vectors), spread: pairs.length > 1 ? WAITING : null };
  }
  if (!latest.direction) return null;
  const typical = latest.spread === WAITING && model.file("typical");
  if (typical) {
    const words = new Map(entries.flat().map(({ word, vector }) => [word, vector]));
    latest.spread = spreadOf(latest.vectors, [...words.values()], typical.entries.map(({ vector }) => vector), model.about);
  }
  const parts = Array.from({ length: model.about.parts }, (_, at) => model.file(`common-${at}`));
  const here = parts.includes(undefined) ? parts.slice(0, parts.indexOf(undefined)) : parts;
  if (latest.parts !== here.length) Object.assign(latest, polesOf(model, latest.direction, here), { parts: here.length });
  return latest;
}

function chosenAxis(model, { axis: name, pairs: text }) {
  if (name && !model.about.axes.includes(name)) {
    return { notes: [`There is no axis ${inQuotes(name)} in this language. Choose one, or type pairs.`] };
  }
  if (name) {
    const file = model.file(`axis-${name}`), key = model.language + name;
    return { notes: [], waiting: !file, axis: file && { ...file, name, key, named: true, own: file.words, among: model.about.common } };
  }
  const { pairs, waiting, notes } = usablePairs(model, text);
  if (waiting || !pairs.length) return { notes, waiting };
  const axis = typedAxis(model, pairs);
  for (const at of reversedPairs(pairs.map((pair) => pair.map(({ vector }) => vector)), model.about).slice(0, MOST_NAMED)) {
    const [a, b] = pairs[at].map(({ word }) => word);
    notes.unshift(`${inQuotes(`${a} / ${b}`)} points against the other pairs. Did you mean ${b} / ${a}?`);
  }
  if (!axis) notes.push("The pairs cancel each other out. Put the same end first in each.");
  return { notes, axis };
}

// Has `scores` if there is an axis. `complete` is false while a word or an interval is on its way.
function answer(model, work) {
  const { axis, notes: pairNotes, waiting } = chosenAxis(model, work), words = usableWords(model, work.words);
  const view = { model, pairNotes, wordNotes: words.notes, waiting };
  if (!axis) return view;
  const scores = words.entries.map(({ word, vector }) => ({ word, ...scoreOf(axis, vector, model.about), inPairs: axis.own.includes(word) }));
  return { ...axis, ...view, scores, complete: !words.waiting && axis.spread !== WAITING };
}
