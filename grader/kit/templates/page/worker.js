// Runs the engine in one interpreter, and its jobs in another. The engine asks for something by
// writing JSON to /dev/worker (grader/run/browser.py), and the write returns when it is done.

Error.stackTraceLimit = 0; // Each file that Python looks for in vain makes an Error.

const processes = new Processes();
let engine;
let history = []; // how each job of this check ended, if an earlier worker began it
let chosen = []; // the names of its files and folders, the latest choice first

const requests = {
  chosen: () => chosen,
  tell: (message) => postMessage(message),
  prepare: (job) => void processes.prepared(job),
  launch(job) {
    const ended = history.shift() ?? launch(job);
    writeFiles(engine, "/job", [["output", ended.output], ["log", ended.log]]);
    return ended.ending;
  },
};

function launch(job) {
  const ended = processes.run(job, engine.FS.readFile("/job/input"), {
    alive: (spentMs) => postMessage({ running: { spentMs, stepMs: job.stepMs, stuckMs: job.stuckMs } }),
    lines: (lines) => postMessage({ lines }), // for the page to keep, in case this job gets stuck
  });
  postMessage({ ended });
  return ended;
}

async function start({ runtime, kit, harness, bytecode }) {
  runtime.wasm = await WebAssembly.compile(runtime.wasm);
  engine = await startPython(runtime, kit, bytecode);
  const { FS } = engine;
  const device = FS.makedev(90, 0);
  FS.registerDevice(device, {
    write(stream, heap, offset, length) {
      const [name, given] = JSON.parse(new TextDecoder().decode(heap.slice(offset, offset + length)));
      FS.writeFile("/job/reply", JSON.stringify(requests[name](given) ?? null));
      return length;
    },
  });
  FS.mkdev("/dev/worker", device);
  FS.mkdir("/job");
  engine.run("from grader.browser import checking; checking.warm_up()");
  const compiled = readFiles(engine, BYTECODE);
  const isLibrary = ([name]) => !name.includes("grader.zip-grader-") || name.includes("-libraries-");
  await processes.start(runtime, harness, compiled.filter(isLibrary));
  const isFirstWorker = !bytecode.length; // For a later one, a check is already waiting.
  if (isFirstWorker) engine.run("checking.warm_up_launchers()");
  // The page keeps the bytecode, so that another worker would start sooner. No program has run yet.
  postMessage({ ready: [...new Map([...compiled, ...readFiles(processes.python, BYTECODE)])] });
}

function check(asked) {
  history = asked.history;
  chosen = [...new Set(asked.files.map(([path]) => path.split("/")[0]))];
  engine.FS.chdir("/");
  emptyFolder(engine, "/work");
  writeFiles(engine, "/work", asked.files);
  engine.FS.chdir("/work");
  engine.run("checking.check_the_chosen()");
}

onmessage = async ({ data }) => {
  try {
    await (data.start ? start(data.start) : check(data.check));
  } catch (error) {
    postMessage({ broke: String(error.message ?? JSON.stringify(error)) });
  }
};
