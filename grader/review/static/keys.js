"use strict";

// A key works the button, link or field whose `data-key` it is. Keys wait their turn, so each
// acts on the page that the keys before it have led to, however fast they are pressed.

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox])";
const ONE_NUMBER_MS = 1000; // Digits that follow one another as quickly as this are one number.
let lastDigit = null; // the form that it was sent to, the digit, and when it was pressed

function obey(key, time) {
  const before = lastDigit;
  lastDigit = null;
  if (document.activeElement.matches(TEXT_FIELDS)) return typeInto(document.activeElement, key);
  const isDigit = /\d/.test(key);
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  // Someone who types 1.5 or 100% means one number, and not a key for each digit.
  const goesOn = before && (/[.,%]/.test(key) || (isDigit && time - before.time < ONE_NUMBER_MS));
  const form = goesOn && document.getElementById(before.form);
  const isForTheNextItem = form && control?.form && control.form !== form;
  if (goesOn && !isForTheNextItem) {
    if (!form) lastDigit = { ...before, time }; // The rest of it must not reach the next student.
    return startTyping(form?.querySelector("[name=value][inputmode]"), before.key + key);
  }
  if (/[.,]/.test(key)) return startTyping(document.querySelector("[data-key=m]"), `0${key}`);
  const wide = isDigit && document.querySelector("[data-takes-digits]");
  if (wide) return startTyping(wide, key);
  if (control?.tagName === "A") return go(control.href);
  if (control?.tagName === "INPUT") {
    control.focus();
    control.select();
  } else if (control) {
    if (isDigit) lastDigit = { form: control.form.getAttribute("id"), key, time };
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
  if (key === "Enter" && isCommand && target.form && target.tagName !== "BUTTON") {
    target.form.requestSubmit();
    return event.preventDefault();
  }
  if (target.matches(TEXT_FIELDS)) {
    if (key === "Escape") document.querySelector("main").focus({ preventScroll: true });
    else if (key === "Enter" && target.name === "line") target.form.elements.comment.focus();
    else return;
    return event.preventDefault();
  }
  const isOurs = key === "Enter" || key === " " ? isBusy : key.length === 1;
  if (!isOurs || isCommand || event.altKey || event.repeat) return;
  event.preventDefault();
  // Someone who marks quickly must not run on past a refusal.
  if (!isInTrouble()) inTurn(() => obey(key, event.timeStamp));
});
