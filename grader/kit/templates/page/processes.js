// The second interpreter, which runs students' programs. A "process" is its memory, put back as it
// was before any program ran. It ends when we throw through it, which Python cannot catch.

// All that it may call: files in its own memory, the clock, and random numbers.
const PERMITTED = new RegExp(`^(${[
  "fd_\\w+|environ_\\w+|clock_\\w+|random_get",
  "__syscall_(?!accept|bind|connect|get(peer|sock)|listen|recv|send|socket)\\w+",
  "_(tzset|timegm|mktime|localtime|gmtime|mmap|munmap|msync)_js",
  "emscripten_(date_now|get_now|get_heap_max|resize_heap)",
  "_emscripten_get_progname|_Py_emscripten_runtime|_PyEM_TrampolineCall_JS",
  "_try_fcntl64|_maybe_poll_async", // These do nothing where there is no socket.
].join("|")})$`);
const MOST_IMAGES = 4;
const HEARTBEAT_MS = 250;
const FILE_TOO_LARGE = 22;
const CRASHED = -11;

class Ending {
  constructor(fields) {
    Object.assign(this, { limit: "", exitCode: 0, lacks: "" }, fields);
  }
}

// Decides when a process has had its time. Each line on the log starts a new step.
class Meter {
  constructor(job, output, log, tell) {
    Object.assign(this, { job, output, log, tell });
    this.reported = this.stepMs = this.longestMs = this.totalMs = 0;
    this.answersMs = []; // for each step that ended in an observation
    this.looked = this.told = performance.now();
  }

  startAgain() {
    this.stepMs = 0;
    this.looked = performance.now();
  }

  look() {
    const { job, log } = this;
    const now = performance.now();
    // A tab that the browser froze for a while has not been computing.
    const spent = Math.min(now - this.looked, job.stepMs / 2);
    this.looked = now;
    this.stepMs += spent;
    this.totalMs += spent;
    if (log.usedBytes > this.reported) {
      this.tell.lines(log.contents.slice(this.reported, log.usedBytes));
      if (log.contents[this.reported] !== "#".charCodeAt(0)) this.answersMs.push(this.stepMs);
      this.reported = log.usedBytes;
      this.longestMs = Math.max(this.longestMs, this.stepMs);
      this.stepMs = 0;
    }
    if (now - this.told > HEARTBEAT_MS) {
      this.told = now;
      this.tell.alive(this.stepMs);
    }
    if (this.output.usedBytes > job.outputBytes) throw new Ending({ limit: "output_limit" });
    if (this.stepMs > job.stepMs || this.totalMs > job.totalMs) {
      throw new Ending({ limit: "timeout" });
    }
  }
}

class Processes {
  images = new Map();
  meter = null;
  mostBytes = Infinity;

  async start(runtime, library, bytecode) {
    const python = await startPython(runtime, library, bytecode, (...call) => this.confined(...call));
    const { MEMFS } = python.FS.filesystems;
    for (const name of ["expandFileStorage", "resizeFileStorage"]) {
      const real = MEMFS[name];
      MEMFS[name] = (node, size) => {
        // A library has just been compiled, which is no part of the program's time.
        if (this.meter && node.parent.name === "bytecode") this.meter.startAgain();
        if (size <= (this.meter?.job.fileBytes ?? Infinity)) return real(node, size);
        if (node === this.meter.output || node === this.meter.log) {
          throw new Ending({ limit: "output_limit" });
        }
        throw new python.FS.ErrnoError(FILE_TOO_LARGE);
      };
    }
    python.HEAPU8[python._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    this.python = python;
    this.stack = python.stackSave();
    this.blank = this.image();
  }

  confined(name, real) {
    const end = (fields) => {
      throw new Ending(fields);
    };
    const own = {
      // Python asks this, every few instructions, whether Ctrl-C was pressed.
      _Py_CheckEmscriptenSignals_Helper: () => (this.meter?.look(), 0),
      exit: (exitCode) => end({ exitCode }),
      proc_exit: (exitCode) => end({ exitCode }),
      _abort_js: () => end({ exitCode: CRASHED }),
      emscripten_resize_heap: (size) => {
        const hasGrown = size >>> 0 <= this.mostBytes && real(size);
        this.isOutOfMemory ||= !hasGrown;
        return hasGrown;
      },
    };
    if (Object.hasOwn(own, name)) return own[name];
    if (!PERMITTED.test(name)) {
      return (...args) => (this.python ? end({ exitCode: CRASHED, lacks: "system" }) : real(...args));
    }
    return (...args) => {
      const result = real(...args);
      this.meter?.look();
      return result;
    };
  }

  image() {
    return this.python.HEAPU8.slice(0, this.python._sbrk(0));
  }

  // Returns the files that are its three standard streams.
  restore(image, scratch, input) {
    const { python } = this;
    const { FS } = python;
    python.HEAPU8.set(image);
    python.__emscripten_stack_restore(this.stack);
    FS.streams.length = 0;
    FS.chdir("/");
    for (const folder of [scratch, "/streams"]) emptyFolder(python, folder);
    FS.chdir(scratch);
    writeFiles(python, "/streams", [[0, input], [1, ""], [2, ""]]);
    return [0, 1, 2].map((number) => FS.open(`/streams/${number}`, "r+").node);
  }

  // The memory as `setup` leaves it, which is Python code. The most recently used are kept.
  prepared({ setup, scratch }) {
    let image = this.images.get(setup);
    if (!image) {
      this.mostBytes = Infinity;
      this.restore(this.blank, scratch, "");
      try {
        this.python.run(setup);
      } catch (error) {
        throw new Error(this.python.FS.readFile("/streams/2", { encoding: "utf8" }) || JSON.stringify(error));
      }
      image = this.image();
    }
    this.images.delete(setup);
    if (this.images.size >= MOST_IMAGES) this.images.delete(this.images.keys().next().value);
    this.images.set(setup, image);
    return image;
  }

  endingOf(error) {
    // A browser's own stack is far smaller than the one that Python expects.
    if (/call stack|too much recursion/i.test(error.message)) {
      return new Ending({ exitCode: CRASHED, lacks: "stack" });
    }
    if (this.isOutOfMemory) return new Ending({ limit: "memory" });
    return new Ending({ exitCode: error instanceof PythonError ? 1 : CRASHED });
  }

  run(job, input, tell) {
    const image = this.prepared(job);
    const [, output, log] = this.restore(image, job.scratch, input);
    this.mostBytes = image.length + job.memoryBytes;
    this.isOutOfMemory = false;
    tell.alive(0);
    const meter = (this.meter = new Meter(job, output, log, tell));
    let ending = new Ending();
    try {
      this.python.run("run()");
    } catch (error) {
      ending = error instanceof Ending ? error : this.endingOf(error);
    }
    this.meter = null;
    const start = (node, most) => node.contents.slice(0, Math.min(node.usedBytes, most));
    return {
      ending: { ...ending, totalMs: meter.totalMs, longestMs: meter.longestMs, answersMs: meter.answersMs },
      output: start(output, job.outputBytes + 1),
      log: start(log, Infinity),
    };
  }
}
