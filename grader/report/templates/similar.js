"use strict";

const hideNames = document.getElementById("hide-names");
const unmasked = new Map();

// Students sign their comments, and a copy may keep the signature, so names are masked there too.
function mask() {
  const names = Array.from(document.querySelectorAll("[data-names]"), (each) => each.dataset.names);
  const words = new Set(names.join(" ").toLowerCase().match(/[\p{L}\p{N}]{2,}/gu));
  const hidden = (text) =>
    text.replace(/[\p{L}\p{N}]+/gu, (word) => (words.has(word.toLowerCase()) ? "███" : word));
  for (const element of document.querySelectorAll(".listing .c, .listing .s, .reasons li")) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const masked = element.matches("li") ? node.data.replace(/“.*”/s, hidden) : hidden(node.data);
      if (masked !== node.data) {
        unmasked.set(node, node.data);
        node.data = masked;
      }
    }
  }
}

function showOrHideNames() {
  for (const [node, text] of unmasked) node.data = text;
  unmasked.clear();
  if (hideNames.checked) mask();
}

function light(line) {
  for (const lit of document.querySelectorAll(".current")) lit.classList.remove("current");
  const both = line?.closest(".programs").querySelectorAll(`[data-part="${line.dataset.part}"]`);
  for (const each of both ?? []) each.classList.add("current");
}

// Brings the other program's part level with this one, and moves the focus to it.
function follow(link) {
  const other = document.getElementById(link.hash.slice(1));
  if (!other) return;
  const top = (element) => element.getBoundingClientRect().top - element.closest(".listing").getBoundingClientRect().top;
  other.closest(".listing").scrollTop += top(other) - top(link);
  other.focus();
}

function unchoose() {
  document.querySelector(".chosen")?.classList.remove("chosen");
}

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, (event) => light(event.target.closest("[data-part]")));
}
document.addEventListener("click", (event) => {
  if (event.target.matches(".listing a")) {
    event.preventDefault();
    follow(event.target);
  } else if (event.target.matches(".print")) {
    unchoose();
    event.target.closest(".pair").classList.add("chosen");
    print();
  }
});
addEventListener("afterprint", unchoose);
addEventListener("pageshow", showOrHideNames);
hideNames.addEventListener("change", showOrHideNames);
for (const button of document.querySelectorAll(".print")) button.hidden = false;
