// The reader's answers, in this browser and in a file. docs/editions.md describes the format.
// Each answer is stored under a key of its own, so that two tabs never write over each other's.

const FORMAT = 1;
const PREFIX = "kernel-pca/answer/";
const KIND = "kernel-pca answers";
const MAX_FILE_BYTES = 5e6;

const unsaved = new Map(); // what the browser would not store, until the page is closed
const listeners = [];
const notify = () => listeners.forEach((listener) => listener());

const isAnswer = (value) => typeof value?.code === "string" && typeof value.solved === "boolean";

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined; // storage can be blocked or full, and JSON can be damaged
  }
}

export function read(name) {
  const stored = unsaved.get(name) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
  return isAnswer(stored) ? { code: stored.code.replace(/\r\n?/g, "\n"), solved: stored.solved } : null;
}

export function write(name, { code, solved }) {
  unsaved.set(name, { code, solved });
  attempt(() => {
    localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, code, solved }));
    unsaved.delete(name);
  });
  notify();
}

export function remove(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
  notify();
}

export const isUnsaved = (name) => unsaved.has(name);

export function readAll() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const names = [...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return new Map(names.map((name) => [name, read(name)]).filter(([, answer]) => answer));
}

// Now, and after each change here or in another tab. A tab that slept has missed its events.
export function watch(listener) {
  listeners.push(listener);
  listener();
}
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, notify);

export function toFile() {
  const content = { kind: KIND, format: FORMAT, answers: Object.fromEntries(readAll()) };
  return new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
}

export async function fromFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error("It is over 5 MB, too large for a file of answers.");
  const text = await file.text();
  const content = attempt(() => JSON.parse(text));
  if (content?.kind !== KIND) throw new Error("It is not a whole file of answers from this book.");
  if (content.format !== FORMAT) {
    throw new Error(`It has format ${content.format}, and this edition of the book reads format ${FORMAT}.`);
  }
  const answers = new Map(Object.entries(content.answers ?? {}));
  for (const [name, answer] of answers) {
    if (!isAnswer(answer)) throw new Error(`Its answer to ${name} is damaged.`);
  }
  return answers;
}
