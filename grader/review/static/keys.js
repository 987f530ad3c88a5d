"use strict";

// A key works the button, link or field whose `data-key` it is. Keys wait their turn, so each
// acts on the page that the keys before it have led to, however fast they are pressed. A key that
// cannot act is refused aloud, and so is every key after it, until Esc.

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=file])";
const STOPS = "a[href], button, summary, input:not([type=hidden]), select, textarea, [tabindex='0']";
const IS_A_NUMBER = /^[\d.,%+-]$/;
const IS_NO_KEY = /^[^acdfghjklmnpruz/\d.,%+\- ]$/u;
const OPENS_A_FIELD = /^[cm/]$/;
const WORD_PAUSE_MS = 250;

let number = ""; // It is saved only once it is whole, so no part of it can count alone.
let keyed = { form: null, states: [] };
let heldField = null; // the field that a refusal took the focus from

function control(selector) {
  const all = [...document.querySelectorAll(selector)];
  return all.find((each) => !each.closest(".item:not(.keyed)"));
}

// The rubric item that the keys mark stays the same, until it is marked or a mark is undone.
function chooseTheKeyedItem(savedForm) {
  const items = [...document.querySelectorAll(".item")];
  const formOf = (item) => item.querySelector("form");
  const idOf = (item) => formOf(item).getAttribute("id");
  const stateOf = (item) => `${idOf(item)} ${formOf(item).elements.seen.value}`;
  const next = items.findIndex((item) => idOf(item) === savedForm) + 1;
  const inOrder = [...items.slice(next), ...items.slice(0, next)];
  const undone = savedForm === "undo" && items.find((item) => !keyed.states.includes(stateOf(item)));
  const same = !next && items.find((item) => idOf(item) === keyed.form);
  const chosen = undone || same || inOrder.find((item) => item.matches(".open")) || inOrder[0];
  chosen?.classList.add("keyed");
  keyed = { form: chosen && idOf(chosen), states: items.map(stateOf) };
}

function obey(key, time) {
  const focused = document.activeElement;
  if (focused.matches(TEXT_FIELDS)) return typeInto(focused, key);
  if (IS_A_NUMBER.test(key) || (key === "g" && !number)) return setNumber(number + key);
  if (number && key === "Backspace") return setNumber(number.slice(0, -1));
  if (number && key === "Escape") return setNumber("");
  if (number && IS_NO_KEY.test(key)) return refuseNumber(`"${number}${key}" is not a number.`);
  if (number) {
    if (key !== " " && key !== "Enter") waiting.unshift({ task: () => obey(key, time), key });
    return saveNumber();
  }
  if (key.endsWith("Tab")) return moveFocus(key === "Tab" ? 1 : -1);
  if (key === "Control+Enter") return focused.form && send(focused.form);
  if (key === " " || key === "Enter") return focused.matches(STOPS) ? focused.click() : null;
  if (!isCharacter(key)) return null;
  const target = control(`[data-key="${CSS.escape(key)}"]`);
  if (!target) throw new Error(`The key "${key}" does nothing on this page.`);
  if (target.tagName === "A") return go(target.href);
  if (target.tagName === "BUTTON") return pressUnlessInAWord(target, key, time);
  target.focus();
  target.select();
}

// Someone who writes "use sum" with no field in focus does not mean "undo".
async function pressUnlessInAWord(button, key, time) {
  await new Promise((wake) => setTimeout(wake, time + WORD_PAUSE_MS - performance.now()));
  const next = waiting.map((each) => each.key ?? "").find((each) => !/^[a-z]$/.test(each) ||
    OPENS_A_FIELD.test(each) || IS_NO_KEY.test(each));
  if (!IS_NO_KEY.test(next ?? "")) return send(button.form, button);
  waiting.unshift({ key });
  throw new Error("That looks like text, and no field has the focus.");
}

// A number is a mark if the page takes one, and otherwise names a choice or a saved comment.
function targetOfNumber() {
  const field = !number.startsWith("g") && control("[data-takes-digits]");
  return field || control(`[data-key="${CSS.escape(number)}"]`);
}

function setNumber(text) {
  const field = document.querySelector("input.named");
  if (field) field.value = field.dataset.before;
  document.querySelector(".named")?.classList.remove("named");
  number = text;
  const target = number && targetOfNumber();
  if (target) target.classList.add("named");
  if (target?.tagName === "INPUT") [target.dataset.before, target.value] = [target.value, number];
  say(number && `${number}: not saved yet. Enter or the next key saves it, and Esc drops it.`, "typing");
}

function refuseNumber(reason) {
  setNumber("");
  throw new Error(`Not saved. ${reason}`);
}

function saveNumber() {
  const [text, target] = [number, targetOfNumber()];
  if (!target) refuseNumber(`"${text}" names nothing on this page.`);
  setNumber("");
  return target.tagName === "INPUT" ? send(target.form, null, text) : send(target.form, target);
}

// Does what the browser would have done, for a key that had to wait its turn.
function typeInto(field, key) {
  if (key === "Escape") return document.querySelector("main").focus({ preventScroll: true });
  if (key.endsWith("Tab")) return moveFocus(key === "Tab" ? 1 : -1);
  if (key === "Enter" && field.name === "line") return field.form.elements.comment.focus();
  const sends = key === "Control+Enter" || (key === "Enter" && field.tagName === "INPUT");
  if (sends) return field.form && send(field.form);
  const command = { Backspace: "delete", Delete: "forwardDelete", Enter: "insertLineBreak" }[key];
  const isText = command || isCharacter(key);
  if (!isText || field.tagName === "SELECT") throw new Error(`"${key}" came before the page was ready.`);
  document.execCommand(command ?? "insertText", false, key);
}

function moveFocus(step) {
  const from = document.activeElement;
  const stops = [...document.querySelectorAll(`${STOPS}, :focus`)].filter((e) => e.checkVisibility());
  const next = stops[stops.indexOf(from) + step];
  next?.focus();
  if (next?.tagName === "INPUT") next.select();
}

function isCharacter(key) {
  return [...key].length === 1;
}

// Out of its field, what a quick typist goes on with cannot be added to what was refused.
function holdTheKeys(keys) {
  if (document.activeElement.matches(TEXT_FIELDS)) heldField = document.activeElement;
  document.querySelector("main").focus({ preventScroll: true });
  listAsUnused(keys);
}

function listAsUnused(keys) {
  if (!keys.length) return;
  if (!statusLine.querySelector("kbd")) statusLine.append(" Not used: ", document.createElement("kbd"));
  statusLine.lastChild.append(keys.map((key) => (isCharacter(key) ? key : ` ${key} `)).join(""));
}

// Its name, or nothing for a key that is the browser's own or only changes another.
function nameOfKey(event) {
  const { key } = event;
  const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  if (isCommand) return key === "Enter" ? "Control+Enter" : "";
  if (event.isComposing || (event.altKey && /^([a-z\d]|Arrow.*)$/i.test(key))) return "";
  if (key === "Tab" && event.shiftKey) return "Shift+Tab";
  return isCharacter(key) || /^(Enter|Escape|Tab|Backspace|Delete|Arrow.*|Home|End)$/.test(key) ? key : "";
}

document.addEventListener("keydown", (event) => {
  const key = nameOfKey(event);
  const isInAField = event.target.matches(TEXT_FIELDS);
  if (!key) return;
  if (key === "Escape" && isInTrouble()) {
    say("");
    if (!isInAField) heldField?.focus();
    heldField = null;
    return;
  }
  const sends = key === "Control+Enter" || (key === "Enter" && event.target.matches("input"));
  const isCommand = isInAField ? sends || key === "Escape" : (isCharacter(key) && key !== " ") || sends;
  // A key that is held down acts once.
  if (event.repeat && (isCommand || (key === "Enter" && !isInAField))) return event.preventDefault();
  if (isInTrouble() && !isInAField && (isCharacter(key) || key.endsWith("Enter"))) {
    event.preventDefault();
    return listAsUnused([key]);
  }
  if (!isCommand && !isBusy && !number) return;
  event.preventDefault();
  inTurn(() => obey(key, event.timeStamp), key);
});

document.addEventListener("paste", (event) => {
  if (!isBusy) return;
  event.preventDefault();
  const text = event.clipboardData.getData("text");
  inTurn(() => void document.execCommand("insertText", false, text), "(a paste)");
});

// A click ends a number as a key does. On the number's own field or buttons, it takes its place.
document.addEventListener("click", ({ target }) => {
  if (!number) return;
  const form = targetOfNumber()?.form;
  const text = number;
  if (!form?.contains(target)) return void inTurn(() => number && saveNumber());
  const field = form.querySelector("input.named");
  setNumber("");
  if (field) Object.assign(field, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
}, true);

window.addEventListener("beforeunload", (event) => {
  if (number || waiting.length) event.preventDefault();
});
