// As much of a model as has arrived. What is asked for and is not here yet goes into `wanted`.
const folded = (word) => word.normalize("NFKC").toLowerCase();
const WAITING = Symbol("waiting");
const FAR_COMMONER = 20_000; // a misspelling that the model knows stands for one of the commonest words

function crc32(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function unpacked({ words, unlisted, nouns, bytes, lastBits }) {
  const high = atob(bytes), low = atob(lastBits), size = high.length / words.length;
  const notInDictionary = new Set(unlisted);
  return words.map((word, row) => {
    const vector = new Float32Array(size);
    for (let at = 0, of = row * size; at < size; at++, of++) {
      vector[at] = 2 * high.charCodeAt(of) + ((low.charCodeAt(of >> 3) >> (7 - (of & 7))) & 1) - 256;
    }
    const [, noun, onlyNoun] = nouns.find(([lower]) => lower === word) ?? [];
    return { word, vector: unit(vector), unlisted: notInDictionary.has(word), noun, onlyNoun };
  });
}

// The Damerau–Levenshtein distance, in which two swapped letters are one edit.
function editsBetween(a, b) {
  let twoAbove, above = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 0; i < a.length; i++) {
    const line = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = i && j && a[i] === b[j - 1] && a[i - 1] === b[j] ? twoAbove[j - 1] + 1 : Infinity;
      line.push(Math.min(line[j] + 1, above[j + 1] + 1, above[j] + (a[i] !== b[j]), swap));
    }
    [twoAbove, above] = [above, line];
  }
  return above[b.length];
}

class Model {
  files = new Map();
  wanted = new Set();
  #entries = new Map();
  #near = new Map();

  constructor(language) {
    this.language = language;
  }

  add(name, { bytes, lastBits, ...content }) {
    if (bytes !== undefined) content.entries = unpacked({ ...content, bytes, lastBits });
    for (const entry of content.entries ?? []) this.#entries.set(entry.word, entry);
    this.files.set(name, content);
  }

  // A file's content, or undefined until it has come.
  file(name) {
    if (!this.files.has(name)) this.wanted.add(name);
    return this.files.get(name);
  }

  get about() {
    return this.file("start");
  }

  // A word as typed, or else its commonest variant in case. A phrase is looked up with hyphens.
  // Gives an entry, null if the model lacks it, or WAITING.
  find(typed) {
    const word = typed.replaceAll(" ", "-"), key = folded(word);
    let entry = this.#entries.get(word) ?? (this.about.capitalNouns ? null : this.#entries.get(key));
    if (!entry) {
      const shard = this.file(`words-${crc32(key) % this.about.shards}`);
      if (!shard) return WAITING;
      entry = shard.entries.find((it) => folded(it.word) === key) ?? null;
    }
    return entry?.onlyNoun ? this.find(entry.noun) : entry;
  }

  // Up to three dictionary words that are spelt nearly alike, the likeliest first.
  suggestions(word) {
    return this.#nearTo(word).slice(0, 3).map(({ known }) => known);
  }

  // What a word that the model knows and the dictionary lacks may be a misspelling of.
  correction({ word, unlisted }) {
    if (!unlisted || word.length < 5 || word.includes("-")) return undefined;
    return this.#nearTo(word).find(({ edits, rank }) => edits === 1 && rank < FAR_COMMONER)?.known;
  }

  #nearTo(word) {
    const file = this.file("spellings"), typed = folded(word);
    if (!file) return [];
    file.list ??= file.spellings.split(" ").map((known) => [known, folded(known)]);
    if (!this.#near.has(typed)) {
      const most = typed.length > 5 ? 2 : 1, end = typed.slice(-2), near = new Map();
      file.list.forEach(([known, lower], rank) => {
        // A slip seldom changes both ends of a word.
        if (Math.abs(lower.length - typed.length) > most || (lower[0] !== typed[0] && !lower.endsWith(end))) return;
        const edits = editsBetween(typed, lower);
        if (edits <= most && !near.has(lower)) near.set(lower, { known, edits, rank });
      });
      this.#near.set(typed, [...near.values()].sort((a, b) => a.edits - b.edits));
    }
    return this.#near.get(typed);
  }
}
