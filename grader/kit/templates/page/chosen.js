// The files and folders that the student has chosen. Each is read from the disk for every check.
// One is a `name`, and either `file()` or `children()`, whichever way the browser handed it over.

const MOST_MB = 50;
const MOST_FILES = 2000;
const CLUTTER = /^(\.|~\$|(__pycache__|node_modules|site-packages)$)/;

class Unreadable extends Error {}

const tooMuch = ({ name }, most) =>
  new Unreadable(`With ${name}, there are over ${most}. Remove it, and choose just your work.`);

function fromHandle(handle) {
  if (handle.kind === "file") return { name: handle.name, file: () => handle.getFile() };
  async function children() {
    const found = [];
    for await (const child of handle.values()) found.push(fromHandle(child));
    return found;
  }
  return { name: handle.name, children };
}

function fromEntry(entry) {
  if (entry.isFile) return { name: entry.name, file: () => new Promise(entry.file.bind(entry)) };
  async function children(reader = entry.createReader()) {
    const some = await new Promise(reader.readEntries.bind(reader));
    return some.length ? [...some.map(fromEntry), ...(await children(reader))] : [];
  }
  return { name: entry.name, children };
}

// What an <input> gives. The files of a folder come as one list, each with its path.
function fromFiles(files, depth = 0) {
  const folderOf = (file) => file.webkitRelativePath.split("/").slice(0, -1)[depth];
  const within = (name) => files.filter((file) => folderOf(file) === name);
  const folders = [...new Set(files.map(folderOf))].filter(Boolean);
  return [
    ...within(undefined).map((file) => ({ name: file.name, file: async () => file })),
    ...folders.map((name) => ({ name, children: async () => fromFiles(within(name), depth + 1) })),
  ];
}

// Chromium reads a file that has been edited only through a handle, so that is the first choice.
async function fromDrop(item) {
  const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle ? fromHandle(handle) : entry?.isDirectory ? fromEntry(entry) : fromFiles([file])[0];
}

// A notebook that is downloaded again is saved as "p2 (1).ipynb".
const original = (name) => name.replace(/ ?\(\d+\)(?=(\.\w+)?$)/, "");

function withAdded(chosen, added) {
  const names = new Set(added.map(({ name }) => original(name)));
  return [...chosen.filter(({ name }) => !names.has(original(name))), ...added];
}

async function* filesIn(node, path = node.name) {
  if (node.file) return yield [path, node];
  const children = await node.children().catch(() => {
    throw new Unreadable(`This browser cannot read the folder ${path}. Choose its files, or remove it.`);
  });
  // Beginners do save their work at the top of a virtual environment.
  const isVenv = children.some(({ name }) => name === "pyvenv.cfg");
  for (const child of children) {
    if (!CLUTTER.test(child.name) && (child.file || !isVenv)) yield* filesIn(child, `${path}/${child.name}`);
  }
}

async function listChosen(chosen, forget) {
  const files = new Map();
  for (const top of chosen.filter((each) => each.children)) {
    for await (const [path, node] of filesIn(top)) {
      files.set(path, { node, top });
      if (files.size > MOST_FILES) throw tooMuch(top, `${MOST_FILES} files`);
    }
  }
  // A file that is also in a folder has to run there, beside its neighbours. The later choice counts.
  for (const top of chosen.filter((each) => each.file)) {
    if (files.has(top.name)) throw new Unreadable(`Two of your files are called ${top.name}. Remove one.`);
    const namesakes = [...files].filter(([path]) => path.endsWith(`/${top.name}`));
    const [path, there] = namesakes.length === 1 ? namesakes[0] : [top.name];
    if (chosen.indexOf(top) > chosen.indexOf(there?.top)) files.set(path, { node: top, top });
    else forget(top);
  }
  return files;
}

// Pairs of a path and its bytes, with the latest choice first. `forget` is given what was replaced.
async function readChosen(chosen, forget) {
  const listed = [...(await listChosen(chosen, forget))];
  listed.sort(([, a], [, b]) => chosen.indexOf(b.top) - chosen.indexOf(a.top));
  const [files, unread] = [[], new Set()];
  let size = 0;
  for (const [path, { node, top }] of listed) {
    const file = await node.file().catch(() => null);
    size += file?.size ?? 0;
    if (size > MOST_MB << 20) throw tooMuch(top, `${MOST_MB} MB`);
    const bytes = await file?.arrayBuffer().catch(() => null);
    if (bytes) files.push([path, new Uint8Array(bytes)]);
    else unread.add(top.name);
  }
  if (!unread.size) return files;
  const them = unread.size > 1 ? "them" : "it";
  throw new Unreadable(
    `Choose ${new Intl.ListFormat("en").format(unread)} again, or remove ${them}. ` +
      "This browser cannot read a file that has changed or moved. Your other files are kept.",
  );
}
