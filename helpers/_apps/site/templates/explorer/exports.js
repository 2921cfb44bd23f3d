// A view as a table and as Python.
function csvOf({ model, name, scores }) {
  // A spreadsheet would take a text that starts with such a sign for a formula.
  const text = (cell) => `"${cell.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const number = (value) => (Number.isNaN(value) ? "" : value.toFixed(3));
  const lines = scores.map(({ word, score, low, high, inPairs }) =>
    [text(word), ...[score, low, high].map(number), inPairs ? "True" : "False", text(name), model.about.name]);
  return `\ufeff${["word,score,low,high,in_pairs,axis,model", ...lines].join("\r\n")}\r\n`;
}

function pythonOf({ model, named, name, pairs, scores }) {
  const quoted = (word) => JSON.stringify(word);
  const list = (items) => `[${items.join(", ")}]`;
  const given = named ? quoted(name) : list(pairs.map((pair) => `(${pair.map(quoted).join(", ")})`));
  const body = [
    `model = helpers.load_vectors(${quoted(model.about.name)})`,
    `axis = helpers.axis(model, ${given})`,
    `common = [model.words[row] for row in model.common_rows[:${model.about.common}]]`,
    `display(axis.poles(n=${model.about.atAPole}, among=common))`,
  ];
  if (scores.length) {
    body.push(`scores = axis.project(${list(scores.map(({ word }) => quoted(word)))})`);
    body.push("display(scores)", "display(helpers.charts.along(scores))");
  }
  return `import helpers\n\n\ndef explorer_view():\n    ${body.join("\n    ")}\n\n\nexplorer_view()\n`;
}
