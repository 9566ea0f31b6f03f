// Loads fewest.wasm, and passes values to it and back. The other side is web/wasm/page.h.
import { keyOf, unicode } from "./letters.js";

/** @typedef {Uint8Array | Uint32Array | Float64Array} Cells */
/**
 * An argument of a call. Text, lists of text and arrays are copied in and passed as pointers.
 * An array given as `{ output }` is copied back after the call.
 * @typedef {number | boolean | null | string | string[] | Cells | { output: Cells }} Argument
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What one call reported: for each key, its values in order. */
export class Report {
  /** @type {Record<string, string[]>} */
  texts = {};
  /** @type {Record<string, number[]>} */
  numbers = {};
}

export class Library {
  /** The content of the file that the next call reads. @type {Uint8Array} */
  file = new Uint8Array();
  #report = new Report();
  /** @type {WebAssembly.Exports} */
  #exports = {};

  static async load() {
    const library = new Library();
    const bytes = await download("fewest.wasm");
    const { instance } = await WebAssembly.instantiate(bytes, {
      page: library.#pageImports(),
      wasi_snapshot_preview1: library.#systemImports(),
    });
    library.#exports = instance.exports;
    library.#raw("_initialize");
    library.call("web_start");
    return library;
  }

  /**
   * Calls a function of web/wasm. If it fails, this throws the library's message.
   * @param {string} name
   * @param {Argument[]} args
   */
  call(name, ...args) {
    this.#report = new Report();
    if (this.#withArguments(name, args) !== 0) {
      throw new Error(this.#text(this.#raw("web_error")));
    }
    return this.#report;
  }

  /** @param {string} name @param {Argument[]} args */
  #withArguments(name, args) {
    /** @type {number[]} */
    const blocks = [];
    try {
      const passed = args.map((value) => this.#pass(value, blocks));
      const status = this.#raw(name, ...passed);
      args.forEach((value, at) => {
        if (value instanceof Object && "output" in value) {
          bytesOf(value.output).set(this.#bytes(passed[at], value.output.byteLength));
        }
      });
      return status;
    } finally {
      blocks.forEach((block) => this.#raw("web_free", block));
    }
  }

  /**
   * @param {Argument} value
   * @param {number[]} blocks receives what must be freed after the call
   * @returns {number}
   */
  #pass(value, blocks) {
    if (typeof value === "string") {
      if (value.includes("\0")) throw new Error("a word or a code cannot hold a zero byte");
      return this.#pass(encoder.encode(value + "\0"), blocks);
    }
    if (Array.isArray(value)) {
      return this.#pass(Uint32Array.from(value, (text) => this.#pass(text, blocks)), blocks);
    }
    if (!(value instanceof Object)) return Number(value);
    const bytes = bytesOf("output" in value ? value.output : value);
    const block = this.#raw("web_allocate", bytes.length + 1);
    if (block === 0) throw new Error("the browser has no more memory for this page");
    blocks.push(block);
    this.#bytes(block, bytes.length).set(bytes);
    return block;
  }

  /** @param {string} name @param {number[]} numbers @returns {number} */
  #raw(name, ...numbers) {
    return /** @type {CallableFunction} */ (this.#exports[name])(...numbers);
  }

  /**
   * A view of the library's memory, which lasts only until the memory next grows.
   * @param {number} pointer
   * @param {number} [size]
   */
  #bytes(pointer, size) {
    const { buffer } = /** @type {WebAssembly.Memory} */ (this.#exports.memory);
    return new Uint8Array(buffer, pointer >>> 0, size);
  }

  /** @param {number} pointer */
  #text(pointer) {
    const rest = this.#bytes(pointer);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #pageImports() {
    return {
      report_text: (key, text) =>
        (this.#report.texts[this.#text(key)] ??= []).push(this.#text(text)),
      report_number: (key, number) => (this.#report.numbers[this.#text(key)] ??= []).push(number),
      file_size: () => this.file.length,
      copy_file: (to) => this.#bytes(to).set(this.file),
      fold_word: (word, to, room) => {
        const key = keyOf(this.#text(word));
        if (key.length <= room) this.#bytes(to).set(key);
        return key.length;
      },
      read_json: (reader, text) => this.#readJson(reader, this.#text(text)),
      utf8proc_encode_char: (code, to) =>
        encoder.encodeInto(String.fromCodePoint(code), this.#bytes(to, 4)).written,
      ...unicode,
    };
  }

  /** See read_json in web/wasm/formats.c. @param {number} reader @param {string} text */
  #readJson(reader, text) {
    let list;
    try {
      list = JSON.parse(text.trimEnd().replace(/;$/, ""));
    } catch {
      return -1;
    }
    const counted = !Array.isArray(list);
    for (const [key, value] of Object.entries(list)) {
      if (counted ? typeof value !== "number" : typeof value !== "string") return -1;
      const entry = counted ? [key, true, value] : [value, false, 0];
      const status = this.#withArguments("web_add_word", [reader, ...entry]);
      if (status !== 0) return status;
    }
    return 0;
  }

  /**
   * The system calls that wasi-libc links: a clock, an empty environment, and no files.
   * @returns {Record<string, CallableFunction>}
   */
  #systemImports() {
    const view = () => new DataView(this.#bytes(0).buffer);
    const BAD_FILE = 8;
    return {
      /** @param {number} _clock @param {bigint} _precision @param {number} to */
      clock_time_get: (_clock, _precision, to) => {
        view().setBigUint64(to, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      /** @param {number} count @param {number} size */
      environ_sizes_get: (count, size) => {
        view().setUint32(count, 0, true);
        view().setUint32(size, 0, true);
        return 0;
      },
      environ_get: () => 0,
      fd_close: () => BAD_FILE,
      fd_seek: () => BAD_FILE,
      fd_write: () => BAD_FILE,
      proc_exit: () => {
        throw new Error("the library could not start");
      },
    };
  }
}

/** @param {Cells} cells */
function bytesOf(cells) {
  return new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
}

/** A file from the site's top folder. @param {string} name */
export async function download(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be loaded (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}
