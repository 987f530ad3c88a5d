// What the student sees: the chosen files, the progress, and the report.

const find = (id) => document.getElementById(id);
const isWorking = () => ["starting", "checking"].includes(document.body.dataset.state);
const copyOf = (template) => find(template).content.firstChild.cloneNode(true);
let checker;
let chosen = []; // the earliest first
let lastReport;
let isBusy = false;
let isWanted = false; // whether a check is waiting for its turn

function say(text, state, fraction = null) {
  document.body.dataset.state = state;
  // A screen reader would read the same words out again.
  if (find("status").textContent !== text) find("status").textContent = text;
  find("progress").hidden = !isWorking();
  if (fraction === null) find("progress").removeAttribute("value");
  else find("progress").value = fraction;
  if (state !== "checking" && document.activeElement === find("stop")) find("again").focus();
  find("stop").hidden = state !== "checking";
  find("earlier").hidden = !lastReport || state === "checked";
}

function showProgress({ text, fraction }, isStuck) {
  if (isStuck && isWanted) checker.cancel(); // The student has not waited for this report.
  const stuck =
    " Your program seems stuck, perhaps in a loop that never ends. Wait for the report, or press Stop.";
  if (isWorking()) say(isStuck ? text + stuck : text, document.body.dataset.state, fraction);
}

function showFailure(error) {
  checker?.stop();
  say(
    "This page could not do the check. That is not a mistake in your code. " +
      "Try a newer browser, or ask your instructor for check.pyz.",
    "failed",
  );
  showReason(error.message);
}

function showReason(text) {
  find("failure").hidden = !text;
  find("reason").textContent = text;
}

// The report becomes part of this page, so that it prints, scrolls and takes a drop with the rest.
function showReport({ summary, report, failures }) {
  const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
  const same = report === lastReport ? " That is as before. If you edited a file, did you save it?" : "";
  lastReport = report;
  URL.revokeObjectURL(find("save").href);
  find("save").href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  find("save").hidden = false;
  const { childNodes } = new DOMParser().parseFromString(report, "text/html").querySelector("main");
  find("report").replaceChildren(...childNodes);
  find("report").querySelectorAll(".replay").forEach(setUpReplay);
  find("earlier").textContent = `This is your earlier report, from ${time}. It may be out of date.`;
  showReason(failures);
  say(`Checked at ${time}. ${summary}${same}`, "checked");
}

function setChosen(latest) {
  chosen = latest;
  find("again").hidden = !chosen.length;
  const inOrder = [...chosen].sort((a, b) => a.name.localeCompare(b.name));
  find("chosen").replaceChildren(...inOrder.map((each) => {
    const item = copyOf("item");
    item.prepend(each.children ? `${each.name} (folder)` : each.name);
    for (const name of ["aria-label", "title"]) item.lastChild.setAttribute(name, `Remove ${each.name}`);
    item.lastChild.onclick = () => {
      forget(each);
      find("choose").focus();
      if (chosen.length) check();
      else stop("Choose your files.");
    };
    return item;
  }));
}

function forget(one) {
  setChosen(chosen.filter((each) => each !== one));
}

async function check() {
  isWanted = true;
  showReason("");
  say("Checking your work…", "checking");
  if (isBusy || !checker) return;
  isBusy = true;
  while (isWanted) {
    isWanted = false;
    const done = await checker.check(readChosen(chosen, forget)).catch((error) => ({ error }));
    if (isWanted || !isWorking()) continue; // It has been overtaken, or stopped.
    if (done.report) showReport(done);
    else if (done.summary) say(done.summary, "refused");
    else if (done.error instanceof Unreadable) say(done.error.message, "refused");
    else showFailure(done.error);
  }
  isBusy = false;
}

function stop(text) {
  isWanted = false;
  checker?.cancel();
  say(text, "ready");
}

function choose(added) {
  if (!added.length) return;
  setChosen(withAdded(chosen, added));
  scrollTo(0, 0);
  check();
}

function offer(button, input, askForHandles) {
  button.addEventListener("click", () => askForHandles().then(
    (handles) => choose(handles.map(fromHandle)),
    // Only Chromium gives handles, and not in another site's frame. An AbortError means Cancel.
    (error) => error.name === "AbortError" || input.click(),
  ));
  input.addEventListener("change", () => {
    choose(fromFiles([...input.files]));
    input.value = ""; // so that choosing the same files again counts as a change
  });
}

offer(find("choose"), find("files"), async () => showOpenFilePicker({ multiple: true }));
offer(find("choose-folder"), find("folder"), async () => [await showDirectoryPicker()]);
find("again").addEventListener("click", check);
find("stop").addEventListener("click", () => stop("Stopped. Edit and save your work, then press Check again."));
// Unless both of these are prevented, the browser may open what is dropped in place of this page.
addEventListener("dragenter", (event) => event.preventDefault());
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dropping", event.dataTransfer.types.includes("Files"));
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  choose(await Promise.all(items.map(fromDrop)));
});

// This script comes before the parts that it unpacks, so that the page works while they load.
addEventListener("DOMContentLoaded", () => {
  checker = new Checker(showProgress);
  checker.start().then(() => document.body.dataset.state === "starting" && say("Ready.", "ready"), showFailure);
  if (isWanted) check();
});
