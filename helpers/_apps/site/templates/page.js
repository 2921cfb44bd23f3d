const folded = document.querySelectorAll("details.code");
const allCode = document.getElementById("all-code");
allCode.hidden = folded.length === 0;
allCode.addEventListener("change", (event) => {
  for (const code of folded) code.open = event.target.checked;
});

const narrow = matchMedia("screen and (max-width: 600px)");
const FINGER = 24; // how many pixels a tap may miss a mark by
const EDGE = 4; // between a tooltip and the edge of the screen

// Where a tooltip fits on no side of the pointer, Vega lets it run off the screen.
function keepTooltipOnScreen() {
  const tooltip = document.querySelector("#vg-tooltip-element.visible");
  if (!tooltip) return;
  const box = tooltip.getBoundingClientRect(), { clientWidth, clientHeight } = document.documentElement;
  tooltip.style.left = `${Math.max(EDGE, Math.min(box.left, clientWidth - box.width - EDGE))}px`;
  tooltip.style.top = `${Math.max(EDGE, Math.min(box.top, clientHeight - box.height - EDGE))}px`;
}
for (const type of ["pointermove", "mousemove", "click"]) addEventListener(type, keepTooltipOnScreen);

// Vega shows tooltips only to a pointer that moves.
function answerTaps(place, view) {
  place.addEventListener("click", (event) => {
    let nearest = null, least = FINGER;
    for (const mark of place.querySelectorAll(".role-mark > *")) {
      if (!mark.__data__?.tooltip) continue;
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      const across = Math.max(left - event.clientX, 0, event.clientX - right);
      const distance = Math.hypot(across, Math.max(top - event.clientY, 0, event.clientY - bottom));
      if (distance <= least) [nearest, least] = [mark.__data__, distance];
    }
    view.tooltip()(null, event, nearest, nearest?.tooltip);
  });
}

function captionOf({ title = "" }) {
  const caption = document.createElement("figcaption");
  for (const [tag, text] of [["strong", title.text ?? title], ["small", title.subtitle ?? ""]]) {
    caption.appendChild(document.createElement(tag)).textContent = [text].flat().join(" ");
  }
  return caption;
}

// A chart of whatlies' zooms, and would take the wheel and the finger from the page.
const withoutZoom = (key, value) =>
  key === "params" && Array.isArray(value) ? value.filter(({ bind }) => bind !== "scales") : value;

async function draw(figure) {
  const wide = JSON.parse(figure.querySelector("script").textContent, withoutZoom);
  const onPhone = narrow.matches;
  const { spec, panels } = onPhone ? forPhone(wide) : { spec: wide, panels: [] };
  const drawn = figure.appendChild(document.createElement("div"));
  if (onPhone) drawn.append(captionOf(wide));
  const place = drawn.appendChild(document.createElement("div"));
  const options = { ...embedOptions, renderer: "svg", logLevel: 1, ...(onPhone && { actions: false }) };
  const embed = (width) => {
    for (const panel of panels) panel.width = width;
    return vegaEmbed(place, spec, options);
  };
  try {
    let chart = await embed(220);
    if (panels.length) {
      // Only a drawn chart shows how much room its labels take.
      const spare = figure.clientWidth - place.querySelector("svg.marks").getAttribute("width");
      chart.finalize();
      chart = await embed(Math.max(150, 220 + spare));
    }
    answerTaps(place, chart.view);
    for (const old of figure.querySelectorAll(":scope > :not(script)")) if (old !== drawn) old.remove();
    figure.dataset.drawn = onPhone ? "narrow" : "wide";
  } catch (error) {
    drawn.remove();
    console.error(error);
  }
}

async function drawAll() {
  for (const figure of document.querySelectorAll("figure.chart")) {
    if (figure.dataset.drawn === (narrow.matches ? "narrow" : "wide")) continue;
    await draw(figure);
    await new Promise((resolve) => setTimeout(resolve)); // the reader can scroll meanwhile
  }
}

let drawing = drawAll();
// Not at once: a browser changes the width for a moment when it prints.
narrow.addEventListener("change", () => setTimeout(() => (drawing = drawing.then(drawAll)), 500));
addEventListener("scroll", () => document.getElementById("vg-tooltip-element")?.classList.remove("visible"));
