// The word list in use: the site's own or the user's file, and the moves allowed in it.
import { byId } from "../page/dom.js";
import { pack, unpack, wholeNumber } from "../page/link.js";
import { counted, sentence } from "../page/text.js";

/** @import { Solver } from "../page/solver.js" */

const MOST_BYTES = 64 << 20;
const MOST_BYTES_IN_LINK = 32 << 10;
const MOST_LINES = 1e6;

const resize = byId("ladder-resize", HTMLInputElement);
const header = byId("ladder-header", HTMLInputElement);
const column = byId("ladder-column", HTMLInputElement);

/**
 * A user's file. `bytes` is null if a link names a file that it does not hold.
 * @typedef {{ name: string, bytes: Uint8Array | null, packed: string }} ListFile
 */

/** The one in use; null for the site's own list. @type {ListFile | null} */
let file = null;
/** The last that was chosen, in case Back returns to a link that names it. @type {ListFile | null} */
let lastChosen = null;
/** What the worker has read; null if it has no list. @type {unknown[] | null} */
let loaded = null;

/** Whether a link has named a file, which the user has yet to choose. */
export function isAwaitingFile() {
  return file?.bytes === null;
}

/** @param {File | null} chosen null for the site's own list */
export async function chooseList(chosen) {
  if (chosen && chosen.size > MOST_BYTES) {
    throw new Error(`${chosen.name} is larger than 64 MiB, which is the most that this page reads`);
  }
  const bytes = chosen && new Uint8Array(await chosen.arrayBuffer());
  const packed = bytes && bytes.length <= MOST_BYTES_IN_LINK ? await pack(bytes) : "";
  if (!isAwaitingFile()) header.value = column.value = "";
  file = chosen && { name: chosen.name, bytes, packed };
  lastChosen = file ?? lastChosen;
}

/** @param {URLSearchParams} query */
export async function openList(query) {
  const name = query.get("list");
  const packed = query.get("words") ?? "";
  resize.checked = query.has("resize");
  header.value = String(wholeNumber(query, "header", MOST_LINES) ?? "");
  column.value = String(wholeNumber(query, "column", MOST_LINES) ?? "");
  file = [file, lastChosen].find((known) => known?.name === name && known.packed === packed) ??
    null;
  if (name && !file) {
    file = { name, bytes: packed ? await unpack(packed, MOST_BYTES_IN_LINK) : null, packed };
  }
}

/** @returns {import("../page/link.js").Entries} */
export function listLink() {
  return [
    ["resize", resize.checked && "1"],
    ["list", file && file.name],
    ["header", file && (header.value || null)],
    ["column", file && (column.value || null)],
    ["words", file && (file.packed || null)],
  ];
}

/** @param {HTMLInputElement} input @returns {number} -1 if it is not given */
function layoutNumber(input) {
  if (!file || (input.value === "" && input.validity.valid)) return -1;
  if (!input.validity.valid) throw new Error(`${input.name} takes a whole number, from 0`);
  return input.valueAsNumber;
}

/** Has the worker read the list, unless it has that one already. @param {Solver} solver */
export async function loadList(solver) {
  const about = byId("ladder-list", HTMLElement);
  const notes = byId("ladder-notes", HTMLElement);
  const request = {
    header: layoutNumber(header),
    column: layoutNumber(column),
    resize: resize.checked,
  };
  const wanted = [file, ...Object.values(request)];
  if (loaded?.every((part, at) => part === wanted[at])) return;

  loaded = null;
  const title = file?.name ?? "English";
  about.textContent = title;
  notes.textContent = "";
  byId("ladder-own", HTMLElement).hidden = !file;
  byId("ladder-notice", HTMLElement).hidden = file !== null;
  const bytes = file?.bytes;
  if (bytes === null) {
    throw new Error(
      `the word list ${title} was too large to go in this link; choose that file below`,
    );
  }
  about.textContent = `reading ${title}…`;
  const list = await solver.run("readWords", {
    ...request,
    file: bytes ? { name: title, bytes } : null,
  }).finally(() => about.textContent = title);
  loaded = wanted;
  about.textContent = `${title}, ${counted(list.count, "word")}`;
  const linkNotes = file && !file.packed
    ? ["this list is too large to go in a link, so a link only names it"]
    : [];
  notes.textContent = [...list.notes, ...linkNotes].map(sentence).join(" ");
}
