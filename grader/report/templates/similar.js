"use strict";

const hideNames = document.getElementById("hide-names");

// The choice outlasts a reload, and the review page's link can make it.
hideNames.checked = history.state?.hidesNames ?? location.search === "?names=hidden";
hideNames.addEventListener("change", () => {
  history.replaceState({ ...history.state, hidesNames: hideNames.checked }, "");
});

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
for (const button of document.querySelectorAll(".print")) button.hidden = false;
