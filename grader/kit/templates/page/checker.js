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
  // `show` is given each step of the progress, and whether the student's program seems stuck.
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
        else if (data.progress) this.advance(data.progress);
        else if (heard(data)) resolve(data);
      };
      this.worker.postMessage(message);
    });
  }

  advance(progress) {
    // A new worker goes over the same ground, which is no news.
    if (progress.fraction <= (this.progress?.fraction ?? -1)) return;
    [this.progress, this.hasHung] = [progress, false];
    this.show(progress, false);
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

  cancel() {
    this.isCancelled = true;
  }

  // `reading` is a promise of the files. The result is empty if the check was cancelled.
  async check(reading) {
    [this.isCancelled, this.progress] = [false, null];
    const [files, history] = [await reading, []];
    for (;;) {
      await this.start();
      if (this.isCancelled) return {};
      const { done, stuck } = await this.attempt({ files, history });
      if (done) return done;
      this.stop();
      history.push(stuck);
    }
  }

  async attempt(check) {
    let job = null; // while one is running
    let silentMs = 0;
    let lines = [];
    let watchdog;
    // It counts its own turns and not the time, which also passes while a laptop sleeps.
    const silence = new Promise((resolve) => {
      watchdog = setInterval(() => {
        silentMs += WATCH_MS;
        const isSlow = job?.stuckMs && job.spentMs + silentMs > job.stuckMs;
        if (this.progress) this.show(this.progress, this.hasHung || isSlow);
        if (this.isCancelled || (job && silentMs > job.stepMs + GRACE_MS)) resolve({});
      }, WATCH_MS);
    });
    const answer = this.ask({ check }, (data) => {
      silentMs = 0;
      if (data.running) job = data.running;
      if (data.lines) {
        lines.push(data.lines);
        job.spentMs = 0;
      }
      if (data.ended) {
        check.history.push(data.ended);
        this.hasHung ||= job.stuckMs && data.ended.ending.limit === "timeout";
        [job, lines] = [null, []];
      }
      return data.done;
    });
    const { done } = await Promise.race([answer, silence]).finally(() => clearInterval(watchdog));
    if (done) return { done };
    this.worker.onmessage = null;
    this.hasHung ||= job?.stuckMs;
    const log = new Uint8Array(await new Blob(lines).arrayBuffer());
    const times = { totalMs: job?.stepMs, longestMs: 0, answersMs: [] };
    return { stuck: { ending: { limit: "timeout", exitCode: 0, lacks: "", ...times }, output: "", log } };
  }
}
