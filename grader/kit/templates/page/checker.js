// The page's side of the worker. A job that is stuck inside one operation of Python's can be
// stopped only by ending the worker. A new one is then told how each job so far ended, and so
// comes back to the same place.

const WATCH_MS = 250;
const GRACE_MS = 1000;

async function unpacked(id) {
  const part = document.getElementById(id);
  const text = atob(part.textContent);
  part.remove(); // It is megabytes of text.
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

async function unpackParts() {
  const bytes = async (id) => new Uint8Array(await (await unpacked(id)).arrayBuffer());
  const reader = new FileReader();
  // A page opened from disk may start a module worker from a data URL, and not from a blob's.
  reader.readAsDataURL(new Blob([await unpacked("worker")], { type: "text/javascript" }));
  await new Promise((resolve) => (reader.onload = resolve));
  return {
    url: reader.result,
    runtime: {
      wasm: await bytes("wasm"),
      stdlib: await bytes("stdlib"),
      environment: JSON.parse(document.getElementById("environment").textContent),
    },
    kit: await bytes("kit"),
    harness: await bytes("harness"),
    bytecode: [],
  };
}

class Checker {
  // `show` is given each step of the progress.
  constructor(show) {
    this.show = show;
    this.parts = unpackParts();
  }

  // Resolves with the first message from the worker for which `heard` returns something.
  ask(message, heard) {
    return new Promise((resolve, reject) => {
      this.worker.onerror = (event) => reject(new Error(event.message ?? "No worker would start."));
      this.worker.onmessage = ({ data }) => {
        if (data.broke !== undefined) reject(new Error(data.broke));
        else if (data.progress) this.show(data.progress);
        else if (heard(data)) resolve(data);
      };
      this.worker.postMessage(message);
    });
  }

  start() {
    return (this.started ??= this.parts.then(async ({ url, ...start }) => {
      this.worker = new Worker(url, { type: "module" });
      (await this.parts).bytecode = (await this.ask({ start }, (data) => data.ready)).ready;
    }));
  }

  stop() {
    this.worker?.terminate();
    this.started = null;
  }

  async check(files) {
    const history = [];
    for (;;) {
      await this.start();
      const { done, stuck } = await this.attempt({ files, history });
      if (done) return done;
      this.stop();
      history.push(stuck);
    }
  }

  async attempt(check) {
    let stepMs = null; // while a job is running
    let silentMs = 0;
    let lines = [];
    let watchdog;
    // It counts its own turns and not the time, which also passes while a laptop sleeps.
    const silence = new Promise((resolve) => {
      watchdog = setInterval(() => {
        if (stepMs !== null && (silentMs += WATCH_MS) > stepMs + GRACE_MS) resolve({});
      }, WATCH_MS);
    });
    const answer = this.ask({ check }, (data) => {
      silentMs = 0;
      if (data.running) stepMs = data.running;
      if (data.lines) lines.push(data.lines);
      if (data.ended) {
        check.history.push(data.ended);
        [stepMs, lines] = [null, []];
      }
      return data.done;
    });
    const { done } = await Promise.race([answer, silence]).finally(() => clearInterval(watchdog));
    if (done) return { done };
    this.worker.onmessage = null;
    const log = new Uint8Array(await new Blob(lines).arrayBuffer());
    const ending = { limit: "timeout", exitCode: 0, lacks: "", totalMs: stepMs, longestMs: 0 };
    return { stuck: { ending, output: "", log } };
  }
}
