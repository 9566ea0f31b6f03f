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
 * The user's file. `bytes` is null if a link names a file that it does not hold.
 * @type {{ name: string, bytes: Uint8Array | null, packed: string } | null}
 */
let file = null;
/** What the worker has read; null if it has no list. @type {unknown[] | null} */
let loaded = null;

/**
 * @param {File | null} chosen null for the site's own list
 * @returns {Promise<boolean>} false if it is the file that a link was waiting for
 */
export async function chooseList(chosen) {
  if (chosen && chosen.size > MOST_BYTES) {
    throw new Error(`${chosen.name} is larger than 64 MiB, which is the most that this page reads`);
  }
  const bytes = chosen && new Uint8Array(await chosen.arrayBuffer());
  const packed = bytes && bytes.length <= MOST_BYTES_IN_LINK ? await pack(bytes) : "";
  const isNew = !chosen || file?.bytes !== null;
  if (isNew) header.value = column.value = "";
  file = chosen && { name: chosen.name, bytes, packed };
  return isNew;
}

/** @param {URLSearchParams} query */
export async function openList(query) {
  const name = query.get("list");
  const packed = query.get("words") ?? "";
  resize.checked = query.has("resize");
  header.value = String(wholeNumber(query, "header", MOST_LINES) ?? "");
  column.value = String(wholeNumber(query, "column", MOST_LINES) ?? "");
  if (!name) {
    file = null;
  } else if (name !== file?.name || packed !== file.packed) {
    file = { name, bytes: packed ? await unpack(packed, MOST_BYTES_IN_LINK) : null, packed };
  }
}

/** @returns {[string, string | false][]} */
export function listLink() {
  return [
    ["resize", resize.checked && "1"],
    ["list", file?.name ?? ""],
    ["header", file ? header.value : ""],
    ["column", file ? column.value : ""],
    ["words", file?.packed ?? ""],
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
  const list = await solver.run("readWords", {
    ...request,
    file: bytes ? { name: title, bytes } : null,
  });
  loaded = wanted;
  about.textContent = `${title}, ${counted(list.count, "word")}`;
  const linkNotes = file && !file.packed
    ? ["a link names this list, but is too short to hold it"]
    : [];
  notes.textContent = [...list.notes, ...linkNotes].map(sentence).join(" ");
}
