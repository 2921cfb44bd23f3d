// The files of site/explorer_words.py. The page says at each change which it wants now, so no step
// ever waits for a download that Back or another language has made pointless.
const AT_ONCE = 4, PATIENCE_MS = 60_000;
const underWay = new Set(), failed = new Set();

// Each file calls this.
function arrived(content) {
  document.currentScript.content = content;
}

// A script element, since a page that is opened from disk may fetch nothing.
function download(path) {
  const script = Object.assign(document.createElement("script"), { src: path });
  return new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    setTimeout(resolve, PATIENCE_MS);
    document.head.append(script);
  }).then(() => (script.remove(), script.content));
}

const pathOf = (model, name) => `explore/${model.language}/${encodeURIComponent(name)}.js`;

// Starts the next downloads, up to `most` at a time, and calls `changed` after each.
function load(model, names, most, changed) {
  for (const name of names) {
    const path = pathOf(model, name);
    if (underWay.size >= most || underWay.has(path) || failed.has(path)) continue;
    underWay.add(path);
    download(path).then((content) => {
      underWay.delete(path);
      if (content) model.add(name, content);
      else failed.add(path);
      changed();
    });
  }
}
