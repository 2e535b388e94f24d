// The user's files: those in a folder, and whether they can still be read.

import { counted } from "./dom.js";

export const TABLE = /\.(csv|tsv|tab|psv|xls[xmb]?|ods|jsonl|ndjson)$/i;
// Hidden files and folders, and the lock files that Office keeps beside an open document.
const HIDDEN = /(^|\/)(\.|~\$)/;
const paths = new WeakMap();

/** A file's name, with its folders if it came in one. */
export const nameOf = (file) => paths.get(file) || file.webkitRelativePath || file.name;

export function sizeOf(files) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    // Each call gives some of the entries, and the last gives none.
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found;
    for (const each of entries) if (!HIDDEN.test(each.name)) found.push(...(await filesUnder(each)));
  }
}

/** What was dropped: single files, and all that is in the folders. Call it within the event. */
export async function dropped({ items }) {
  const given = [...items].filter((item) => item.kind === "file").map((item) => [item.getAsFile(), item.webkitGetAsEntry()]);
  const folders = given.map(([, entry]) => entry).filter((entry) => entry?.isDirectory);
  const single = given.filter(([, entry]) => !entry?.isDirectory).map(([file]) => file);
  const inside = await Promise.all(folders.map(filesUnder)).catch(() => {
    throw new Error("The browser may not read everything in that folder. Choose its files instead.");
  });
  return { single, inFolders: folders.length ? inside.flat() : null };
}

/** A folder's files that can be analysed together, and a note on the others. */
export function sift(files, suffixes) {
  const visible = files.filter((file) => !HIDDEN.test(nameOf(file).replace(/^[^/]*\//, "")));
  visible.sort((one, other) => nameOf(one).localeCompare(nameOf(other), "en", { numeric: true }));
  const known = visible.filter(({ name }) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)));
  const documents = known.filter(({ name }) => !TABLE.test(name));
  const kept = new Set(documents.length ? documents : known);
  if (!kept.size) throw new Error("That folder has no document, picture or spreadsheet in it.");
  const others = visible.filter((file) => !kept.has(file)).map(({ name }) => name);
  const names = others.slice(0, 5).join(", ") + (others.length > 5 ? " and others" : "");
  const why = [
    known.length > kept.size && "A spreadsheet is checked on its own.",
    visible.length > known.length && "Some sorts of file cannot be read.",
  ].filter(Boolean).join(" ");
  return { kept: [...kept], note: others.length ? `${counted(others.length, "file")} left out: ${names}. ${why}` : "" };
}

/** A browser refuses a file that has changed since it was chosen, and fetch blames the network. */
export async function checkUnchanged(files) {
  for (const file of files) {
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`${nameOf(file)} has been saved again, moved or deleted since you chose it. Choose it again.`);
    });
  }
}

export async function formWith(files, others = {}) {
  await checkUnchanged(files);
  const body = new FormData();
  for (const file of files) body.append("file", file, nameOf(file));
  for (const [name, value] of Object.entries(others)) body.append(name, value);
  return body;
}
