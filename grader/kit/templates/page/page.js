// What the student sees: choosing files, the progress, and the report.

const MOST_MB = 50;
const find = (id) => document.getElementById(id);
let checker;
let chosen = []; // for each file, a function that gives it as it is now
let isBusy = false;
let isWanted = false; // whether a check is waiting for its turn

class Unreadable extends Error {}

function say(text, state, fraction = null) {
  document.body.dataset.state = state;
  find("status").textContent = text;
  find("progress").hidden = state !== "starting" && state !== "checking";
  if (fraction === null) find("progress").removeAttribute("value");
  else find("progress").value = fraction;
}

function showProgress([text, fraction]) {
  say(text, isBusy ? "checking" : "starting", fraction);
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

function showReport(report, failures = "") {
  URL.revokeObjectURL(find("save").href);
  find("save").hidden = !report;
  find("report")?.remove();
  showReason(failures);
  if (!report) return;
  find("save").href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  const frame = find("frame").content.firstChild.cloneNode();
  // Without a base of its own, a link within the report would lead to this page.
  frame.srcdoc = report.replace("<head>", '<head><base href="about:srcdoc">');
  find("frame").after(frame);
}

async function readChosen() {
  const files = new Map();
  let size = 0;
  for (const { name, get } of chosen) {
    if (files.has(name)) throw new Unreadable(`Two of your files are called ${name}. Choose one.`);
    const unreadable = () => {
      throw new Unreadable(
        `${name} has changed since you chose it, or is not a file. Choose your files again. ` +
          "To check a folder, zip it.",
      );
    };
    const file = await get().catch(unreadable);
    if ((size += file.size) > MOST_MB << 20) {
      throw new Unreadable(`That is over ${MOST_MB} MB. Choose just the files of your work.`);
    }
    files.set(name, new Uint8Array(await file.arrayBuffer().catch(unreadable)));
  }
  return [...files];
}

async function check() {
  isWanted = true;
  if (isBusy || !checker) return;
  isBusy = true;
  while (isWanted) {
    isWanted = false;
    showReport(null);
    say("Checking your work…", "checking");
    try {
      const { summary, report, failures } = await checker.check(await readChosen());
      showReport(report, failures);
      say(summary, report ? "checked" : "refused");
    } catch (error) {
      if (error instanceof Unreadable) say(error.message, "refused");
      else showFailure(error);
    }
  }
  isBusy = false;
}

function choose(files) {
  if (!files.length) return;
  chosen = files;
  find("chosen").textContent = files.map(({ name }) => name).join(", ");
  find("again").hidden = false;
  check();
}

find("files").addEventListener("change", ({ target }) => {
  choose([...target.files].map((file) => ({ name: file.name, get: async () => file })));
  target.value = ""; // so that choosing the same files again counts as a change
});
find("again").addEventListener("click", check);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  choose(items.map((item) => {
    // Where a browser gives a handle, the file can be read again after it has been edited.
    const [file, handle] = [item.getAsFile(), item.getAsFileSystemHandle?.().catch(() => null)];
    return { name: file.name, get: async () => (await handle)?.getFile() ?? file };
  }));
});

// This script comes before the parts that it unpacks, so that the page works while they load.
addEventListener("DOMContentLoaded", () => {
  checker = new Checker(showProgress);
  if (isWanted) return check();
  checker.start().then(
    () => isBusy || document.body.dataset.state !== "starting" || say("Ready.", "ready"),
    showFailure,
  );
});
