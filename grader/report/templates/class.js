"use strict";

const table = document.getElementById("students");
const headings = table.tHead.rows[0].cells;
const filters = document.querySelector(".filters");
const search = filters.querySelector("input");
const choice = filters.querySelector("select");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
let sorts = []; // [column, direction], oldest first: an earlier sort breaks a later one's ties

// Unicode does not take these letters apart into a plain one and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

// A download may have "Søren O’Brien" or "obriensøren" where someone types "O'Brien, Soren".
const searchable = (text) => text.normalize("NFKD").toLowerCase()
  .replace(/[\p{M}'’ʼʻ`]/gu, "")
  .replace(/[^a-z0-9]/gu, (letter) => PLAIN[letter] ?? letter)
  .replace(/[^\p{L}\p{N}]+/gu, " ");

// A pending mark has no value, and sorts last in either direction.
function sortKey(cell) {
  if (!("value" in cell.dataset)) return cell.textContent.trim();
  return cell.dataset.value === "" ? null : Number(cell.dataset.value);
}

const students = Array.from(table.tBodies[0].rows, (row) => ({
  row,
  keys: Array.from(row.cells, sortKey),
  tags: row.dataset.tags.split(" "),
  text: searchable(`${row.firstElementChild.textContent} ${row.lastElementChild.textContent}`),
}));

function show() {
  const words = searchable(search.value).split(" ");
  const shown = students.filter(({ tags, text }) =>
    (!choice.value || tags.includes(choice.value)) && words.every((word) => text.includes(word)));
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...shown.map(({ row }) => row));
  filters.querySelector("output").textContent = `${shown.length} of ${students.length} shown`;
  place.keep({ search: search.value, choice: choice.value, sorts });
}

function sortBy(column, direction) {
  sorts = [...sorts.filter(([earlier]) => earlier !== column), [column, direction]];
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  students.sort((one, other) => {
    const [left, right] = [one.keys[column], other.keys[column]];
    if (left === null || right === null) return (left === null) - (right === null);
    return direction * (typeof left === "number" ? left - right : collator.compare(left, right));
  });
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.textContent = heading.textContent.trim();
  button.addEventListener("click", () => {
    sortBy(heading.cellIndex, heading.getAttribute("aria-sort") === "ascending" ? -1 : 1);
    show();
  });
  heading.replaceChildren(button);
}
search.addEventListener("input", show);
choice.addEventListener("change", show);
search.value = place.kept.search ?? "";
choice.value = place.kept.choice ?? "";
for (const [column, direction] of place.kept.sorts ?? []) {
  if (headings[column]) sortBy(column, direction);
}
filters.hidden = false;
show();
