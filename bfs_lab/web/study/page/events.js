// The one store. Each event has a storage key of its own, so two tabs never write over each other.
import { eventsOfFormat1 } from "./format1.js";
import { EVENTS, newId, shaped } from "./shapes.js";

const [APP, FORMAT] = ["bfs-lab", 2];
const PREFIX = `${APP}:${FORMAT}:`;

/**
 * @typedef {keyof typeof EVENTS} Type
 * @typedef {{id: string, at: number, type: string}} Stamp
 */

/** @type {Map<string, Stamp>} */
const events = new Map();
/** @type {Set<string>} */
const unsaved = new Set();
/** Events that a newer version replaces. They stay in the storage until that is saved. @type {Set<string>} */
const replaced = new Set();
/** The storage of format 1, until its events are saved. @type {string | null} */
let olderText = null;
let latestTime = 0;

/** @param {any} value @returns {Stamp} */
function checked(value) {
  const fields = Object.hasOwn(EVENTS, value?.type) && EVENTS[/** @type {Type} */ (value.type)];
  if (!fields || typeof value.id !== "string") throw new RangeError("not an event");
  return shaped({ id: "", at: 0, type: "", ...fields }, value);
}

/** @param {string} text @returns {Stamp[]} */
function eventsIn(text) {
  const stored = JSON.parse(text);
  if (stored?.app !== APP || ![1, FORMAT].includes(stored.format)) throw new RangeError("another format");
  return (stored.format === 1 ? eventsOfFormat1(stored) : stored.events).map(checked);
}

/** @param {Stamp} event */
function keep(event) {
  if (events.has(event.id)) return;
  events.set(event.id, event);
  unsaved.add(event.id);
}

function save() {
  const written = [];
  try {
    if (olderText) localStorage.removeItem(APP); // There may not be room for both formats.
    for (const id of [...unsaved]) {
      localStorage.setItem(PREFIX + id, JSON.stringify(events.get(id)));
      unsaved.delete(id);
      written.push(id);
    }
    for (const id of replaced) localStorage.removeItem(PREFIX + id);
    replaced.clear();
    olderText = null;
  } catch {
    for (const id of olderText ? written : []) {
      localStorage.removeItem(PREFIX + id);
      unsaved.add(id);
    }
    if (olderText) localStorage.setItem(APP, olderText);
  }
  dispatchEvent(new Event("saved"));
}

export function hasUnsaved() {
  return unsaved.size > 0;
}

/** Read one key of the storage again. Return whether it is ours. @param {string} key */
function read(key) {
  if (!key.startsWith(PREFIX)) return false;
  const [id, text] = [key.slice(PREFIX.length), localStorage.getItem(key)];
  try {
    if (text === null) events.delete(id);
    else if (!replaced.has(id)) events.set(id, checked(JSON.parse(text)));
  } catch {
    // What we cannot read is left as it is.
  }
  return true;
}

/** @param {() => void} changed is called when another tab has changed the events */
export function load(changed) {
  addEventListener("storage", ({ key }) => key && read(key) && changed());
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
  try {
    Object.keys(localStorage).forEach(read);
    const text = localStorage.getItem(APP);
    if (text) eventsIn(text).forEach(keep);
    olderText = text;
    save();
  } catch {
    // There is no storage, or it holds a later format, which is never changed.
  }
}

/** List the events of one type, oldest first. @type {<T extends Type>(type: T) => (Stamp & (typeof EVENTS)[T])[]} */
export const all = (type) =>
  /** @type {any[]} */ ([...events.values()]).filter((event) => event.type === type).sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));

/** Add an event, unless its id is known. @type {<T extends Type>(type: T, fields: (typeof EVENTS)[T] & Partial<Stamp>, replaces?: Stamp) => string} */
export const add = (type, fields, replaces) => {
  latestTime = Math.max(Date.now(), latestTime + 1);
  const event = { id: newId(), type, ...fields, at: Math.max(latestTime, fields.at ?? 0) };
  keep(event);
  if (replaces) {
    events.delete(replaces.id);
    if (!unsaved.delete(replaces.id)) replaced.add(replaces.id);
  }
  save();
  return event.id;
};

/** @param {Stamp[]} unwanted */
export function remove(unwanted) {
  for (const { id } of unwanted) {
    events.delete(id);
    unsaved.delete(id);
    try {
      localStorage.removeItem(PREFIX + id);
    } catch {
      // Without a storage, there is nothing more to delete.
    }
  }
  save();
}

export function exportedText() {
  return JSON.stringify({ app: APP, format: FORMAT, events: [...events.values()] });
}

/** Add the events of an exported file, and return how many were new. It throws if the text is not such a file. @param {string} text */
export function importText(text) {
  const before = events.size;
  eventsIn(text).filter((event) => /** @type {any} */ (event).name !== "lang").forEach(keep);
  save();
  return events.size - before;
}
