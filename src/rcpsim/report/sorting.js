// Sorts a table by the column whose heading is clicked, and the other way at a second click.

const collator = new Intl.Collator("en", { numeric: true });

function compare(first, second, direction) {
  const [a, b] = [first.dataset.number, second.dataset.number];
  if (a !== undefined && b !== undefined) return direction * (a - b);
  // A missing mean goes last in both directions.
  if (a !== b) return a === undefined ? 1 : -1;
  return direction * collator.compare(first.textContent, second.textContent);
}

for (const heading of document.querySelectorAll(".sortable th")) {
  heading.addEventListener("click", () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const column = heading.cellIndex;
    body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column], direction)));
  });
}
