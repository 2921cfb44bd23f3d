// The fields. Every change, and every file that arrives, ends in `update`.
const PAUSE_MS = 800;
const opened = new Map(); // for each language, its model and the work in it
let model, work, view, addressTimer, pauseTimer;
let midWord = false, mostWanted = 0;

function showNotes(place, notes) {
  // Only if they change: a screen reader reads them out, and a finger may be on their button.
  const shown = JSON.stringify(notes.map((note) => note.text ?? note));
  if (place.shown === shown) return;
  place.shown = shown;
  place.replaceChildren(...notes.map(({ text, label, act }, at) =>
    act ? element("p", {}, text, " ", button(label, act)) : element("p", {}, notes[at])));
}

// Gives a note on nouns the button that puts their capitals into the field.
const withButton = (field) => (note) => !note.nouns ? note : {
  text: note.text,
  label: `Use ${listed(note.nouns.map(({ noun }) => noun))}`,
  act() {
    field.value = field.value.replace(/[\p{L}\p{M}]+/gu, (typed) => note.nouns.find(({ word }) => word === folded(typed))?.noun ?? typed);
    field.oninput({});
  },
};

function lostWordsNotes() {
  const act = () => {
    work.typeWords([work.words, ...work.lostWords].filter(Boolean).join(", "));
    work.setAside = [];
    changed();
  };
  return work.lostWords.length ? [{ text: "The link took the place of your words.", label: "Bring them back", act }] : [];
}

function fillFields() {
  const { axes, start } = model.about;
  work.axis ??= start.axis;
  work.words ??= start.words.join(", ");
  const nameOf = (text) => work.lists.length > 1 && text.trim() ? `Your pairs: ${text.trim().split("\n")[0].slice(0, 30)} …` : "Your own pairs";
  const options = [...work.lists.map((text, at) => [nameOf(text), `#${at}`]), ...axes.map((name) => [name, name])];
  if (part.axis.shown !== `${options}`) part.axis.replaceChildren(...options.map((it) => new Option(...it)));
  part.axis.shown = `${options}`;
  const named = model.files.get(`axis-${work.axis}`);
  const values = { axis: work.axis || `#${work.list}`, pairs: work.axis ? linesOf(named?.pairs ?? []) : work.pairs, words: work.words };
  for (const [name, value] of Object.entries(values)) if (part[name].value !== value) part[name].value = value;
  part.pairs.lang = part.words.lang = part.lines.lang = model.language;
}

function showView() {
  showNotes(part.pairNotes, view.pairNotes.map(withButton(part.pairs)));
  showNotes(part.wordNotes, [...view.wordNotes.map(withButton(part.words)), ...lostWordsNotes()]);
  // While a pair is on its way, the last view stays, and is dimmed.
  part.result.inert = Boolean(view.waiting);
  if (view.waiting) return;
  part.result.hidden = !view.scores;
  if (!view.scores) return;
  part.chart.hidden = part.csv.hidden = !view.scores.length;
  part.csv.disabled = part.copyPython.disabled = !view.complete;
  part.python.textContent = pythonOf(view);
  part.link.href = work.toAddress();
  drawPoles(view);
  drawChart(view);
}

function loadWhatIsWanted() {
  // The files for a word's first letters, one after another, would spell it out to the host.
  const wanted = [...model.wanted].filter((name) => !(midWord && name.startsWith("words-")));
  const lost = wanted.filter((name) => failed.has(pathOf(model, name))), coming = wanted.filter((name) => !lost.includes(name));
  // The large files leave the line to the small ones that the chart waits for.
  const small = coming.filter((name) => /^(start|axis|words)/.test(name));
  const large = coming.sort((a, b) => a.startsWith("common") - b.startsWith("common"));
  if (small.length) load(model, small, AT_ONCE, update);
  else if (!lost.length) load(model, large, 1, update);
  mostWanted = coming.length && Math.max(mostWanted, coming.length);
  part.failure.hidden = !lost.length;
  part.loading.hidden = lost.length || !coming.length;
  Object.assign(part.progress, { max: mostWanted + 1, value: mostWanted + 1 - coming.length });
  part.what.textContent = small.length ? "Loading words" : { typical: "Loading the intervals", spellings: "Loading spellings" }[large[0]] ?? "Loading the poles";
}

function update() {
  if (!model) return;
  model.wanted.clear();
  part.fields.disabled = !model.about;
  if (model.about) {
    fillFields();
    view = answer(model, work);
    showView();
  }
  loadWhatIsWanted();
  document.body.ariaBusy = model.wanted.size > 0;
  keepChartInSight();
}

// On a phone, the field in use sticks to the top of the screen, and the chart moves up under it.
function keepChartInSight() {
  const field = document.activeElement.closest(".field");
  if (!document.activeElement.matches("textarea") || getComputedStyle(field).position !== "sticky") return;
  if (part.result.hidden || part.chart.hidden) return;
  const top = (it) => it.getBoundingClientRect().top, last = part.lines.querySelector(".last");
  const toStart = top(part.lines) - field.offsetHeight - 8;
  const toLast = field.contains(part.words) ? top(last) + last.offsetHeight + part.scale.closest("tfoot").offsetHeight - visualViewport.height : -Infinity;
  scrollBy(0, Math.max(toStart, toLast));
}

function writeAddress(how = "replaceState") {
  clearTimeout(addressTimer);
  history[how](null, "", work.toAddress());
  work.address = location.hash;
  work.keep();
}

function changed() {
  work.keep();
  part.copied.textContent = "";
  update();
  // Safari refuses a page that changes its address at every key.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 300);
}

function typed({ inputType, data }) {
  midWord = inputType?.startsWith("delete") || (/^insert.*Text$/.test(inputType) && /[\p{L}\p{N}'-]$/u.test(data ?? ""));
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => ((midWord = false), update()), PAUSE_MS);
  changed();
}

function openLanguage(language) {
  const offered = [...part.language.options].some(({ value }) => value === language);
  if (offered && !opened.has(language)) opened.set(language, [new Model(language), new Work(language)]);
  [model, work] = opened.get(language) ?? [];
  clearTimeout(addressTimer);
  part.language.value = language;
  part.fields.disabled = part.result.hidden = part.loading.hidden = part.failure.hidden = true;
  part.noLanguage.hidden = offered;
}

function followAddress() {
  openLanguage(new URLSearchParams(location.hash.slice(1)).get("language") ?? part.language.options[0]?.value);
  work?.follow(location.hash);
  work?.keep();
  update();
}

async function copy(text, otherwise) {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  part.copied.textContent = copied ? "Copied." : otherwise();
}

part.language.onchange = () => {
  if (work) writeAddress();
  openLanguage(part.language.value);
  writeAddress("pushState");
  update();
};
part.axis.onchange = () => {
  const { value } = part.axis;
  Object.assign(work, value.startsWith("#") ? { axis: "", list: Number(value.slice(1)) } : { axis: value });
  changed();
};
part.pairs.oninput = (event) => (work.typePairs(part.pairs.value), typed(event));
part.words.oninput = (event) => (work.typeWords(part.words.value), typed(event));
part.retry.onclick = () => (failed.clear(), update());
addEventListener("online", part.retry.onclick);
part.link.onclick = (event) => {
  event.preventDefault();
  writeAddress();
  copy(location.href, () => "Copy it from the address bar.");
};
part.copyPython.onclick = () => copy(part.python.textContent, () => {
  part.python.parentNode.open = true;
  getSelection().selectAllChildren(part.python);
  return "Copy the text that is selected below.";
});
part.csv.onclick = () => {
  const href = URL.createObjectURL(new Blob([csvOf(view)], { type: "text/csv" }));
  element("a", { href, download: `${view.name}.csv` }).click();
};
visualViewport.onresize = keepChartInSight;
addEventListener("hashchange", followAddress);
followAddress();
