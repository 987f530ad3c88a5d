"use strict";

// A key works the button, link or field whose `data-key` it is. Keys wait their turn, so each
// acts on the page that the keys before it have led to, however fast they are pressed.

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox])";
let lastDigit = null; // the form that it was sent to, and the digit

function obey(key) {
  const digitBefore = lastDigit;
  lastDigit = null;
  if (document.activeElement.matches(TEXT_FIELDS)) return typeInto(document.activeElement, key);
  // Someone who types 1.5 or 10 means one number, and not a key for each digit.
  if (/[.,]/.test(key) && digitBefore) {
    const form = document.getElementById(digitBefore.form);
    return startTyping(form?.querySelector("[name=value][inputmode]"), digitBefore.key + key);
  }
  const wide = /\d/.test(key) && document.querySelector("[data-takes-digits]");
  if (wide) return startTyping(wide, key);
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control?.tagName === "A") return go(control.href);
  if (control?.tagName === "INPUT") {
    control.focus();
    control.select();
  } else if (control) {
    if (/\d/.test(key)) lastDigit = { form: control.form.getAttribute("id"), key };
    return send(control.form, control);
  }
}

function startTyping(field, text) {
  field?.focus();
  field?.select();
  if (field) typeInto(field, text);
}

// For a key that was pressed before the field had the focus.
function typeInto(field, key) {
  if (key === "Enter" && field.name === "line") return field.form.elements.comment.focus();
  if (key === "Enter" && field.tagName === "INPUT") return field.form && send(field.form);
  const text = key === "Enter" ? "\n" : key;
  field.setRangeText?.(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (key === "Escape" && isInTrouble()) say("");
  if (target.matches(TEXT_FIELDS)) {
    if (key === "Escape") document.querySelector("main").focus({ preventScroll: true });
    else if (key === "Enter" && isCommand) target.form?.requestSubmit();
    else if (key === "Enter" && target.name === "line") target.form.elements.comment.focus();
    else return;
    return event.preventDefault();
  }
  const isOurs = key === "Enter" || key === " " ? isBusy : key.length === 1;
  if (!isOurs || isCommand || event.altKey || event.repeat) return;
  event.preventDefault();
  // Someone who marks quickly must not run on past a refusal.
  if (!isInTrouble()) inTurn(() => obey(key));
});
