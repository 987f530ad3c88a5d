"use strict";

const table = document.getElementById("students");
const filters = document.querySelector(".filters");
const search = filters.querySelector("input");
const choice = filters.querySelector("select");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A pending mark has no value, and sorts last in either direction.
function sortKey(cell) {
  if (!("value" in cell.dataset)) return cell.textContent.trim();
  return cell.dataset.value === "" ? null : Number(cell.dataset.value);
}

const students = Array.from(table.tBodies[0].rows, (row) => ({
  row,
  keys: Array.from(row.cells, sortKey),
  tags: row.dataset.tags.split(" "),
  text: withoutAccents(`${row.firstElementChild.textContent} ${row.lastElementChild.textContent}`),
}));

function show() {
  const words = withoutAccents(search.value).split(/\s+/);
  const shown = students.filter(({ tags, text }) =>
    (!choice.value || tags.includes(choice.value)) && words.every((word) => text.includes(word)));
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...shown.map(({ row }) => row));
  filters.querySelector("output").textContent = `${shown.length} of ${students.length} shown`;
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  students.sort((one, other) => {
    const [left, right] = [one.keys[column], other.keys[column]];
    if (left === null || right === null) return (left === null) - (right === null);
    return direction * (typeof left === "number" ? left - right : collator.compare(left, right));
  });
  show();
}

for (const heading of table.tHead.rows[0].cells) {
  const button = document.createElement("button");
  button.textContent = heading.textContent.trim();
  button.addEventListener("click", () => sortBy(heading));
  heading.replaceChildren(button);
}
search.addEventListener("input", show);
choice.addEventListener("change", show);
filters.hidden = false;
show();

addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll(".printed")) folded.open = true;
});
