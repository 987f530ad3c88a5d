"use strict";

// Keeps the reader's place with this page's entry in the history, so that Back and Reload find it.
// The page's own script runs after this one, and can keep its choices there too.
const place = (() => {
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const keys = new Map();
  const elements = new Map();
  let state = history.state ?? {};
  let timer, isPrinting;

  // An element is known by its words, less any numbers, so that a page made again still fits.
  function nameElements() {
    for (const each of all("details, summary, a, button, input, select, #students tr, .roll, .listing, .warnings")) {
      if (keys.has(each)) continue;
      const label = each.matches("details, tr") ? each.firstElementChild : each.matches("summary, button") ? each : null;
      const words = each.getAttribute("href") ?? label?.textContent.replace(each.matches("tr") ? "" : /\d/g, "");
      const stem = `${keys.get(each.parentElement.closest("details, tr")) ?? ""}>${each.tagName} ${words}`;
      let number = 0;
      while (elements.has(stem + number)) number++;
      keys.set(each, stem + number);
      elements.set(stem + number, each);
    }
  }

  function keep(more) {
    state = { ...state, ...history.state, ...more };
    history.replaceState(state, "");
  }

  function note() {
    clearTimeout(timer);
    if (isPrinting) return;
    const scrolled = all(".roll, .warnings, details[open] .listing").filter((box) => box.scrollTop || box.scrollLeft);
    const row = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest("#students tbody tr");
    keep({
      folds: all("details").map((fold) => [keys.get(fold), fold.open]),
      boxes: scrolled.map((box) => [keys.get(box), box.scrollLeft, box.scrollTop]),
      window: [scrollX, scrollY],
      row: [keys.get(row), row?.getBoundingClientRect().top],
      focus: keys.get(document.activeElement),
    });
  }

  function restore({ folds, boxes, window: position, row: [rowKey, rowTop] = [], focus }) {
    if (!folds) return;
    for (const [key, isOpen] of folds) elements.get(key)?.toggleAttribute("open", isOpen);
    for (const [key, left, top] of boxes) elements.get(key)?.scrollTo(left, top);
    elements.get(focus)?.focus({ preventScroll: true });
    scrollTo(...position);
    // Rows have their true heights only once they have been in view, so positions need correcting.
    const row = elements.get(rowKey);
    const correct = (frames) => {
      const box = row.closest(".roll");
      const scroller = getComputedStyle(box).overflowY === "visible" ? window : box;
      scroller.scrollBy(0, row.getBoundingClientRect().top - rowTop);
      if (frames) requestAnimationFrame(() => correct(frames - 1));
    };
    if (row?.isConnected) correct(4);
  }

  nameElements();
  addEventListener("pageshow", () => {
    nameElements();
    restore(state);
    for (const kind of ["scroll", "toggle", "focusin"]) {
      addEventListener(kind, () => (clearTimeout(timer), (timer = setTimeout(note, 300))), true);
    }
    for (const kind of ["click", "hashchange", "beforeunload"]) addEventListener(kind, note, true);
  }, { once: true });
  addEventListener("beforeprint", () => {
    if (isPrinting) return;
    note();
    isPrinting = true;
    for (const fold of all("details.printed")) fold.open = true;
  });
  addEventListener("afterprint", () => requestAnimationFrame(() => {
    restore(state);
    isPrinting = false;
  }));
  return { keep, kept: state };
})();
