// What was typed: how it is split, how the address holds it, and how it is kept.
const cleaned = (text) =>
  text.normalize("NFC").replace(/[\u00ad\u200b-\u200d\ufeff]/g, "").replaceAll("’", "'").replace(/\s+/g, " ").trim()
    .replace(/^(?:[-•*]|\d+[.)]) /, "").replace(/^["'“„‘]+|["'”“.]+$/g, "");
const linesOf = (pairs) => pairs.map((pair) => pair.join(" / ")).join("\n");
// What may stand between the two words of a pair, the plainest sign first.
const BETWEEN = [/ (?:-+|vs\.?|versus) |[/,:–—↔]/, / /, /-/];

function splitPairs(text) {
  // Several pairs may share a line, as they do in the address.
  const lines = text.split("\n").flatMap((line) => line.split(line.includes("/") ? /[,;]/ : /;/));
  return lines.map(cleaned).filter(Boolean).map((line) =>
    line.split(BETWEEN.find((sign) => sign.test(line)) ?? "\n").map(cleaned));
}
const splitWords = (text) => [...new Set(text.split(/[,;\n\t]/).map(cleaned))].filter(Boolean);

const encoded = (items, between) => items.map((item) => encodeURIComponent(item.toWellFormed?.() ?? item)).join(between);
const encodedPairs = (text) => splitPairs(text).map((pair) => encoded(pair, "/")).join(",");

// The work in one language. It lasts as long as the tab, so the next user of a computer finds none.
class Work {
  axis = null; // a named axis, or "" for `lists[list]`; null until the language says what to start with
  lists = [""]; // each list of pairs that was typed or came by a link
  list = 0;
  words = null;
  wordsAreOwn = false;
  setAside = []; // the typed words that a link replaced
  address = null; // the last that was written for this work

  constructor(language) {
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(`explorer-${language}`)));
    } catch {} // a browser may forbid storage
    this.language = language;
  }

  keep() {
    try {
      sessionStorage.setItem(`explorer-${this.language}`, JSON.stringify(this));
    } catch {}
  }

  get pairs() {
    return this.lists[this.list];
  }

  // A change to a named axis starts a list of its own.
  typePairs(text) {
    if (this.axis) this.#startList();
    this.lists[this.list] = text;
  }

  typeWords(text) {
    [this.words, this.wordsAreOwn] = [text, true];
  }

  #startList() {
    const empty = this.lists.findIndex((text) => !text.trim());
    [this.axis, this.list] = ["", empty < 0 ? this.lists.length : empty];
  }

  // The words set aside that are not in the field.
  get lostWords() {
    const present = splitWords(this.words);
    return this.setAside.filter((word) => !present.includes(word));
  }

  // Takes the view of an address, and overwrites nothing that was typed.
  follow(address) {
    if (address === this.address) return;
    const asked = new URLSearchParams(address.slice(1));
    if (asked.has("words")) {
      if (this.wordsAreOwn) this.setAside = [...new Set([...this.setAside, ...splitWords(this.words)])];
      [this.words, this.wordsAreOwn] = [splitWords(asked.get("words")).join(", "), false];
    }
    if (asked.has("pairs")) {
      const text = linesOf(asked.get("pairs").split(",").flatMap(splitPairs));
      const same = this.lists.findIndex((list) => encodedPairs(list) === encodedPairs(text));
      if (same >= 0) [this.axis, this.list] = ["", same];
      else this.#startList(), this.typePairs(text);
    } else if (asked.has("axis")) this.axis = asked.get("axis").toLowerCase().replace("–", "-");
    this.address = address;
  }

  toAddress() {
    const axis = this.axis ? `axis=${encoded([this.axis])}` : `pairs=${encodedPairs(this.pairs)}`;
    const view = this.words === null || this.axis === null ? "" : `&${axis}&words=${encoded(splitWords(this.words), ",")}`;
    return `#language=${this.language}${view}`;
  }
}
