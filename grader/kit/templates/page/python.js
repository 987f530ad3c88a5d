// Starts a plain CPython from Pyodide's build. Pyodide's bridge to JavaScript is never set up,
// so there is no `js` module. The worker is Pyodide's own module, followed by these files.

const BYTECODE = "/bytecode";

class PythonError extends Error {}

// `wrap` may replace any of the functions that the WebAssembly calls, which are its only way out.
async function startPython(runtime, library, bytecode, wrap = (name, real) => real) {
  const python = {
    noInitialRun: true,
    API: { config: {}, runtimeEnv: {} },
    stdin: () => null,
    printErr: (line) => python.complaints.push(line),
    complaints: [],
    preRun: [() => Object.assign(python.ENV, runtime.environment, { PYTHONHOME: "/", PYTHON_COLORS: "0" })],
    instantiateWasm(imports, receive) {
      Object.assign(imports.env, { Jsv_GetError_import: () => null, JsvError_Check: () => 0 });
      for (const [name, real] of Object.entries(imports.env)) {
        if (typeof real === "function") imports.env[name] = Object.assign(wrap(name, real), real);
      }
      receive(new WebAssembly.Instance(runtime.wasm, imports), runtime.wasm);
    },
  };
  await _createPyodideModule(python);
  python.run = (code) => {
    const text = python.stringToNewUTF8(code);
    const failed = python._PyRun_SimpleString(text);
    python._free(text);
    if (failed) throw new PythonError(python.complaints.splice(0).join("\n"));
  };
  python.FS.mkdirTree("/lib/python3.14/lib-dynload");
  writeFiles(python, "/lib", [["python314.zip", runtime.stdlib], ["grader.zip", library]]);
  writeFiles(python, BYTECODE, bytecode);
  python._Py_InitializeEx(1);
  python.run("import sys; sys.path.insert(0, '/lib/grader.zip')");
  python.run("from grader.run.inside.bytecode import keep_bytecode; keep_bytecode()");
  return python;
}

function writeFiles({ FS }, folder, files) {
  FS.mkdirTree(folder);
  for (const [name, content] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content);
  }
}

function readFiles({ FS }, folder) {
  const names = FS.readdir(folder).filter((name) => name !== "." && name !== "..");
  return names.map((name) => [name, FS.readFile(`${folder}/${name}`)]);
}

function emptyFolder({ FS }, folder) {
  FS.mkdirTree(folder);
  if (FS.isMountpoint(FS.lookupPath(folder, { follow_mount: false }).node)) FS.unmount(folder);
  FS.mount(FS.filesystems.MEMFS, {}, folder);
}
