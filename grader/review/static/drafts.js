"use strict";

// What has been typed and not yet saved. Each tab keeps its own, by form, so that it outlasts a
// move to another student, a refusal by the server, and a reload.
const drafts = (() => {
  const prefix = `grader-draft ${document.body.dataset.drafts} `;
  const fields = (form) =>
    [...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file])")];
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const nameOf = (field) => field.name + (field.dataset.keeps ?? "");
  const keyOf = (form) => prefix + form.getAttribute("id");
  const seenIn = (form) => form.querySelector("[name=seen]");
  const of = (form) => sessionStorage.getItem(keyOf(form));

  function keep(form, chosen = fields(form)) {
    const values = Object.fromEntries(chosen.map((field) => [nameOf(field), valueOf(field)]));
    // The draft goes with the state that it was typed against, so it cannot replace a later one.
    sessionStorage.setItem(keyOf(form), JSON.stringify({ values, seen: seenIn(form)?.value }));
    const holdsText = (field) => !field.closest("[data-keeps]") && field.value !== field.defaultValue;
    form.classList.toggle("unsaved", chosen.some((f) => f.matches("input, textarea") && holdsText(f)));
  }

  function restore(form, hasSeenTheLatest) {
    const draft = JSON.parse(of(form));
    if (!draft) return;
    const shown = JSON.stringify(fields(form).map(valueOf));
    for (const field of fields(form).filter((each) => nameOf(each) in draft.values)) {
      field[field.type === "checkbox" ? "checked" : "value"] = draft.values[nameOf(field)];
    }
    if (shown === JSON.stringify(fields(form).map(valueOf))) return forget(form);
    if (seenIn(form) && !hasSeenTheLatest) seenIn(form).value = draft.seen;
    keep(form);
  }

  function forget(form) {
    sessionStorage.removeItem(keyOf(form));
  }

  // What is marked `data-keeps` outlasts a save too, such as who is ticked to be spared.
  function forgetWhatWasSaved(form) {
    const kept = fields(form).filter((field) => field.closest("[data-keeps]"));
    if (kept.length) keep(form, kept);
    else forget(form);
  }

  // What the server holds in a form, to tell the person when their draft stands in its place.
  function savedText(form) {
    const texts = fields(form).filter((field) => ["text", "textarea"].includes(field.type));
    return texts.map((field) => field.defaultValue).filter(Boolean).join(", ");
  }

  return { of, keep, restore, forgetWhatWasSaved, savedText };
})();
