"use strict";

// The server renders every page. This script sends forms, and swaps the page for a fresh one.

const statusLine = document.getElementById("status");
const NO_SERVER = "The grader is not running. Start it again, and open its new address here.";
const waiting = []; // each with its `task`, and the `key` that was pressed, if one was
let isBusy = false;
let fading;

// The tone is "trouble", "caution" or "typing". Only a message with none fades.
function say(message, tone = "") {
  statusLine.textContent = message;
  statusLine.className = tone;
  clearTimeout(fading);
  if (!tone) fading = setTimeout(() => statusLine.classList.add("old"), 4000);
}

function isInTrouble() {
  return statusLine.classList.contains("trouble");
}

// One thing at a time, in the order of the keys. After a failure the rest are refused, so that
// a quick "2, next" never moves on from a mark that was not saved.
async function inTurn(task, key) {
  waiting.push({ task, key });
  if (isBusy) return;
  isBusy = true;
  document.body.setAttribute("aria-busy", "true");
  while (waiting.length) {
    try {
      // A task that is done at once leaves the next key to the browser.
      const pending = waiting.shift().task();
      if (pending) await pending;
    } catch (error) {
      say(error.message, "trouble");
      holdTheKeys(waiting.splice(0).map((each) => each.key ?? "(a click)"));
    }
  }
  isBusy = false;
  document.body.removeAttribute("aria-busy");
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => null);
  const isOurs = /json|html/.test(response?.headers.get("Content-Type"));
  if (!isOurs) throw new Error(options ? `Not saved. ${NO_SERVER}` : NO_SERVER);
  return response;
}

async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function fetchAgain() {
  return pageIn(await ask(location.href));
}

function show(fresh, isSamePage, sentForm, wasSaved) {
  const focused = document.activeElement;
  const place = focused.form && [...focused.form.elements].indexOf(focused);
  const opened = [...document.querySelectorAll("details[id][open]")].map((each) => each.id);
  const scrolled = document.querySelector(".beside")?.scrollTop;
  document.title = fresh.title;
  document.getElementById("page").replaceWith(fresh.getElementById("page"));
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  prepare(sentForm, wasSaved);
  if (!isSamePage) window.scrollTo(0, 0);
  else document.querySelector(".beside")?.scrollTo(0, scrolled);
  const form = isSamePage && document.getElementById(focused.form?.getAttribute("id"));
  // After a save the keys are free again, unless the person is typing somewhere else by now.
  // No button keeps the focus, or Space would press it again. Tab goes on from its form.
  const isTyping = form && form.getAttribute("id") !== sentForm && focused.matches(TEXT_FIELDS);
  if (form) form.tabIndex = -1;
  const target = (isTyping && form.elements[place]) || form || document.querySelector("main");
  target.focus({ preventScroll: true });
  if (isTyping && focused.selectionStart != null) {
    target.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
  }
}

function prepare(sentForm, wasSaved) {
  const zone = document.querySelector("[name=zone]");
  if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const form of document.forms) drafts.restore(form, form.getAttribute("id") === sentForm);
  markChosenLine();
  chooseTheKeyedItem(wasSaved && sentForm);
  const current = document.querySelector(".index [aria-current]");
  current?.parentElement.scrollTo(0, current.offsetTop - current.parentElement.clientHeight / 2);
}

async function go(address) {
  const response = await ask(address);
  const fresh = await pageIn(response);
  history.pushState(null, "", response.url);
  show(fresh, false);
  if (isInTrouble()) say("");
}

// A browser says nothing of a download that fails, so the link is tried first.
async function download(address) {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) {
    response.body.cancel();
    return Object.assign(document.createElement("a"), { href: address, download: "" }).click();
  }
  const reason = response && (await pageIn(response)).getElementById("reason")?.textContent;
  show(await fetchAgain(), true);
  throw new Error(`Not downloaded. ${reason}`);
}

// `value` is a number that was typed outside the form's field.
async function send(form, button, value) {
  const id = form.getAttribute("id");
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  if (value) body.set("value", value);
  const draft = drafts.of(form);
  say("Saving…");
  const response = await ask(form.getAttribute("action"), { method: "POST", body });
  const { message, is_caution: isCaution } = await response.json();
  if (response.status === 409) {
    const fresh = await fetchAgain();
    const now = fresh.getElementById(id);
    if (!now && form.classList.contains("unsaved")) {
      throw new Error(`Not saved. ${message} Copy what you typed, and reload the page.`);
    }
    const theirs = now && drafts.savedText(now);
    show(fresh, true, id);
    const state = theirs ? `It is now: ${theirs}.` : "The page now shows how it stands.";
    throw new Error(`Not saved. ${message} ${state} Do it again if you still mean to.`);
  }
  if (!response.ok) throw new Error(`Not saved. ${message}`);
  const usedAnother = button?.name === "use" && form.elements.comment.value;
  const typedOn = drafts.of(form) !== draft;
  if (!usedAnother && !typedOn) drafts.forgetWhatWasSaved(form);
  const fresh = await fetchAgain().catch((error) => {
    throw new Error(`${message} ${error.message}`);
  });
  show(fresh, true, id, true);
  say(message, isCaution ? "caution" : "");
}

// A form that waits its turn is looked up again, as the page may have been swapped meanwhile.
function sendInTurn(form, button) {
  const place = [...form.elements].indexOf(button);
  const sent = form.getAttribute("id");
  inTurn(() => {
    const now = document.getElementById(sent);
    if (!now) throw new Error("Not saved. The page had moved on by then.");
    return send(now, now.elements[place]);
  });
}

function markChosenLine() {
  const line = document.querySelector("[data-comments] [name=line]")?.value.trim();
  for (const row of document.querySelectorAll(".code [data-line]")) {
    row.classList.toggle("current", row.dataset.line === line);
  }
}

function plain(text) {
  const spelt = { ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };
  const letters = [...text.toLowerCase().normalize("NFKD")];
  return letters.map((letter) => spelt[letter] ?? letter).join("").replace(/[\p{M}'’]/gu, "");
}

function filterStudents(query) {
  const words = plain(query).split(/[\s,]+/);
  for (const row of document.querySelectorAll(".list tbody tr")) {
    row.hidden = !words.every((word) => plain(row.textContent).includes(word));
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  sendInTurn(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "find") filterStudents(target.value);
  else if (target.type === "file") sendInTurn(target.form);
  else if (target.form) drafts.keep(target.form);
  if (target.name === "line") markChosenLine();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  const row = event.target.closest(".code [data-line]");
  // The second click of a double click would land on the next student's button.
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
  } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const [address, follow] = [link.href, link.hasAttribute("download") ? download : go];
    inTurn(() => follow(address));
  } else if (row && getSelection().isCollapsed) {
    const form = document.querySelector("[data-comments]");
    form.elements.line.value = row.dataset.line;
    drafts.keep(form);
    markChosenLine();
    form.elements.comment.focus();
  }
});

window.addEventListener("popstate", () => {
  // A number is saved while the page that it is for is still there.
  inTurn(async () => {
    try {
      if (number) await saveNumber();
    } finally {
      show(await fetchAgain(), false);
    }
  });
});
document.addEventListener("DOMContentLoaded", () => prepare());
