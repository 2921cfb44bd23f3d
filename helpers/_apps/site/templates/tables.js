// Every table must fit a phone and a sheet of A4. The style sheet does the rest.
const PAPER = 665, LONGEST_LABEL = 40;

function fitToPaper(table) {
  table.classList.add("as-printed");
  table.style.setProperty("--on-paper", Math.min(1, PAPER / table.offsetWidth));
  table.classList.remove("as-printed");
}

function labelCells(table) {
  const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
  const rows = [...table.querySelectorAll("tbody tr")];
  const numbered = rows.every((row) => /^(\d+|\.\.\.)$/.test(row.querySelector("th")?.textContent));
  table.classList.toggle("numbered", numbered && !table.tHead?.rows[1] && !headings[0]);
  table.classList.toggle("in-context", headings.join().includes("before,word,after"));
  for (const cell of table.querySelectorAll("tbody td")) {
    // Counted from the right, since a row's first cells may be merged with those above.
    const heading = headings.at(cell.cellIndex - cell.parentNode.cells.length);
    if (heading) cell.dataset.heading = heading;
    cell.classList.toggle("long", cell.textContent.length > LONGEST_LABEL);
  }
}

// The first of these that fits: plain, with its headings upright, or a block for each row.
function fitToScreen(table) {
  const room = table.closest("article").clientWidth;
  const squeezed = (cell) => cell.offsetWidth < Math.min(200, 2.5 * cell.textContent.length);
  const fits = () => table.scrollWidth <= room && ![...table.querySelectorAll(".long")].some(squeezed);
  table.classList.remove("upright", "in-blocks");
  if (fits()) return;
  // On a wide screen, only text that runs off the edge is worth the loss of the columns.
  if (!matchMedia("(max-width: 600px)").matches) {
    table.classList.toggle("in-blocks", table.scrollWidth > room && !!table.querySelector(".long"));
    return;
  }
  table.classList.toggle("upright", !table.querySelector(".long"));
  if (fits()) return;
  table.classList.remove("upright");
  table.classList.add("in-blocks");
}

const tables = document.querySelectorAll("article table");
tables.forEach(labelCells);
tables.forEach(fitToPaper);
tables.forEach(fitToScreen);
matchMedia("(orientation: portrait)").addEventListener("change", () => tables.forEach(fitToScreen));
