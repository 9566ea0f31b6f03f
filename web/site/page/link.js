// Keeps what is shown in the address, as #view?name=value&…, so that a link reproduces it.
import { byId } from "./dom.js";

const MOST_CHARACTERS = 1_000_000;

/** @param {string} hash */
export function parseLink(hash) {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view, query };
}

/** @param {string} query */
export function parseQuery(query) {
  if (query.length > MOST_CHARACTERS) throw new Error("the link is too long");
  return new URLSearchParams(query);
}

/** The tab of a view. Its address is the view's link, even while another view is shown. @param {string} view */
export function tabOf(view) {
  return byId(`${view}-tab`, HTMLAnchorElement);
}

/** The link that is yet to be put in the address bar, or "". */
let unwritten = "";

function writeAddress() {
  if (unwritten) history.replaceState(null, "", unwritten);
  unwritten = "";
}

// Before a click leads elsewhere, so that Back returns to the latest state.
addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement) writeAddress();
}, { capture: true });
for (const event of ["popstate", "hashchange"]) addEventListener(event, () => unwritten = "");

/** @typedef {[string, string | number | false | null][]} Entries false and null are left out */

/** @param {string} view @param {Entries} entries */
export function saveLink(view, entries) {
  const given = entries.filter(([, value]) => value !== false && value !== null);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const tab = tabOf(view);
  tab.hash = `${view}?${query}`.replaceAll("%2C", ",");
  if (!tab.ariaCurrent) return;
  // Browsers refuse a page that changes its address many times a second.
  if (!unwritten) setTimeout(writeAddress, 350);
  unwritten = tab.href;
}

/**
 * A number from a link, or null if the link has none.
 * @param {URLSearchParams} query
 * @param {string} name
 * @param {number} most
 */
export function wholeNumber(query, name, most) {
  const text = query.get(name);
  if (text === null) return null;
  if (!/^[0-9]+$/.test(text) || Number(text) > most) {
    throw new Error(`the link's “${name}” must be a whole number from 0 to ${most}`);
  }
  return Number(text);
}

/** Bytes as text for a link: zlib, then base64url. @param {Uint8Array} bytes */
export async function pack(bytes) {
  const stream = new Blob([bytes.slice()]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undoes pack, and stops at `most` bytes. @param {string} text @param {number} most */
export async function unpack(text, most) {
  const bytes = new Uint8Array(most);
  let size = 0;
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, size); // throws past the end
      size += part.value.length;
    }
  } catch {
    throw new Error("the link is damaged; it may have been cut short when it was copied");
  }
  return bytes.slice(0, size);
}
