// The chart and the poles. What a user types reaches the page only as text.
const part = Object.fromEntries([...document.querySelectorAll("[id]")].map((it) => [it.id, it]));

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
const signed = (value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1").replace("-", "−");
const button = (label, onclick) => element("button", { type: "button", onclick }, label);

function drawChart({ model, scores, ends, name, spread }) {
  const numbers = [0, ...scores.flatMap(({ score, low, high }) => [score, low, high])].filter(Number.isFinite);
  const step = [0.1, 0.2].find((size) => Math.max(...numbers) - Math.min(...numbers) <= 5 * size) ?? 0.5;
  const least = Math.min(...numbers) - step / 4, most = Math.max(...numbers) + step / 4;
  const share = (value) => (100 * (value - least)) / (most - least);
  const mark = (className, from, to = from, ...text) =>
    element("span", { className, style: `left:${share(from)}%;right:${100 - share(to)}%` }, ...text);
  const lines = [...scores].sort((a, b) => b.score - a.score).map(({ word, score, low, high, inPairs }) => {
    const interval = Number.isNaN(low) ? [] : [mark("interval", low, high)];
    const range = interval.map(() => element("small", {}, `${signed(low)} to ${signed(high)}`));
    return element("tr", { className: word === scores.at(-1).word ? "last" : "" },
      element("th", { scope: "row" }, word + (inPairs ? " *" : "")),
      element("td", { className: "track" }, mark("zero", 0), ...interval, mark("dot", score)),
      element("td", {}, signed(score), " ", ...range));
  });
  const ticks = [];
  for (let at = Math.ceil(least / step); at * step <= most; at++) {
    ticks.push(mark("tick", at * step, at * step, signed(at * step).slice(0, -1)));
  }
  part.lines.replaceChildren(...lines);
  part.ticks.replaceChildren(...ticks);
  part.scale.textContent = `← ${ends[1]} · ${ends[0]} →`;
  part.title.textContent = `Words on the ${name} axis`;
  part.caption.textContent = [
    `Model: ${model.about.name}. A score is a cosine.`,
    spread === WAITING ? "The intervals have not loaded yet."
      : spread ? "Bars are 95% intervals over the pairs." : "One pair gives no intervals, so add a second.",
    scores.some(({ inPairs }) => inPairs) ? "* helped to build the axis." : "",
  ].join(" ");
}

let unfoldedFor; // the axis whose folded words the reader has opened
function drawPoles(view) {
  const { model: { about }, ends, poles, among, key } = view, open = unfoldedFor === key;
  const isOffensive = (word) => about.offensive.includes(word);
  [part.first, part.second].forEach((place, end) => {
    const shown = poles[end].filter((word) => open || !isOffensive(word)), hidden = poles[end].length - shown.length;
    place.replaceChildren(element("strong", {}, `Toward ${ends[end]}: `), shown.join(", "), hidden ? ` (${hidden} folded)` : "");
  });
  const commonest = `the ${among.toLocaleString("en")} commonest words`;
  part.among.textContent = !among ? "The poles have not loaded yet." : among < about.common ? `So far among ${commonest}.` : `Among ${commonest}.`;
  const count = poles.flat().filter(isOffensive).length;
  part.folded.hidden = !count;
  part.why.textContent = `${count} of these words ${count === 1 ? "is" : "are"} sexual, obscene or a slur${open ? "" : ", and folded away"}. `
    + "Such words are a true finding about the web pages that the model learned from.";
  part.unfold.textContent = open ? "Fold them away" : "Show them";
  part.unfold.onclick = () => {
    unfoldedFor = open ? undefined : key;
    drawPoles(view);
  };
}
